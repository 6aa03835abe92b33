package answer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// A Setting is a parameter's value, spelled as --set takes it.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Settings pick out a cell or a slice of a grid.
type Settings []Setting

// String returns "a.weapon=katana, a.str=50".
func (s Settings) String() string {
	parts := make([]string, len(s))
	for i, setting := range s {
		parts[i] = setting.Name + "=" + setting.Value
	}
	return strings.Join(parts, ", ")
}

// CellSettings returns the values of the varied parameters in one cell.
func CellSettings(result *montecarlo.Result, cell int) Settings {
	settings := make(Settings, len(result.Varied))
	for i, name := range result.Varied {
		settings[i] = Setting{name, digits.Value(result.Value(cell, name))}
	}
	return settings
}

// Without returns the settings other than that at index i.
func (s Settings) Without(i int) Settings { return slices.Concat(s[:i], s[i+1:]) }

// Key returns a string that only equal settings share.
func (s Settings) Key() string {
	var key []byte
	for _, setting := range s {
		key = append(append(append(append(key, setting.Name...), 0), setting.Value...), 0)
	}
	return string(key)
}

// Clause returns " with a.weapon=katana", or nothing.
func (s Settings) Clause() string {
	if len(s) == 0 {
		return ""
	}
	return " with " + s.String()
}

// List returns "weapon=katana, armour=plate and str=50". It names more than [List] does, since a build needs them all.
func (s Settings) List() string {
	const most = 12
	parts := make([]string, len(s))
	for i := range s {
		parts[i] = s[i : i+1].String()
	}
	return listOf(parts, most)
}

// Called returns a choice as people speak of it: "katana". A value that says nothing alone keeps its name: "str=50".
func (s Setting) Called() string {
	first, _ := utf8.DecodeRuneInString(s.Value)
	vague := []string{"true", "false", "none", "default", "yes", "no", "on", "off", "all", "any", "both", "low", "high"}
	if !unicode.IsLetter(first) || utf8.RuneCountInString(s.Value) == 1 || slices.Contains(vague, strings.ToLower(s.Value)) {
		return Settings{s}.String()
	}
	return s.Value
}

package answer

import (
	"slices"
	"strings"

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

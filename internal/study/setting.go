package study

import (
	"errors"
	"fmt"
	"strings"

	"github.com/swingset/swingset/model"
)

// A Setting is a NAME=VALUE from a flag or a study file. Its value stays text
// until the parameter, and so its kind, is known.
type Setting struct {
	Name, Text string
	// Where starts an error about it: "--set crit=x" or "study.yaml:3".
	Where string
	// isList marks a study's list, which Text has in brackets.
	isList bool
}

// ParseSetting reads a flag's argument, which has a form such as "NAME=VALUE".
func ParseSetting(flag, form, arg string) (Setting, error) {
	where := flag + " " + Shorten(arg)
	name, text, found := strings.Cut(arg, "=")
	if name = TidyName(name); !found || name == "" {
		return Setting{}, fmt.Errorf("%s: write it as %s %s, with no spaces around the =", where, flag, form)
	}
	return Setting{Name: name, Text: text, Where: where}, nil
}

// TidyName returns a name as it was meant, without what an editor may have added.
func TidyName(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(name, "\u00a0", " "))
}

// Errorf returns an error that starts with the setting's place.
func (s Setting) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", s.Where, fmt.Errorf(format, args...))
}

// Param finds the parameter that the setting names.
func (s Setting) Param(params []model.Param) (model.Param, error) {
	p, err := model.Find(params, s.Name)
	if err != nil {
		return p, s.Errorf("%w", err)
	}
	return p, nil
}

// Value returns the setting's value, checked against its parameter.
func (s Setting) Value(params []model.Param) (any, error) {
	p, err := s.Param(params)
	if err != nil {
		return nil, err
	}
	if s.isList && !p.IsList() {
		return nil, s.Errorf("%s: needs a single value; a list of values to try belongs under vary", s.Name)
	}
	value, err := ParseValue(p, s.Text)
	if err != nil {
		return nil, s.Errorf("%w", err)
	}
	return value, nil
}

// ParseValue reads text as the kind of the parameter's default, and checks it
// against the parameter's range and choices.
func ParseValue(p model.Param, text string) (any, error) {
	value, err := parseKind(p, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.Name, err)
	}
	coerced, err := p.Coerce(value)
	if err != nil && p.Max != nil && *p.Max == 1 {
		if share, notShare := ParseNumber(text + "%"); notShare == nil && share > 0.01 && share <= 1 {
			err = fmt.Errorf("%w; did you mean %s%%?", err, Tidy(text))
		}
	}
	return coerced, err
}

func parseKind(p model.Param, text string) (any, error) {
	switch p.Default.(type) {
	case string:
		return TidyName(text), nil
	case bool:
		return ParseBool(text)
	}
	switch {
	case p.IsList():
		return parseList(p, text)
	case p.Default == model.None:
		return parseAnyKind(p, text), nil
	}
	return parseNumeric(text)
}

// parseNumeric keeps a whole number as an int64, which has more digits than a float64.
func parseNumeric(text string) (any, error) {
	if Tidy(text) == "" {
		return nil, errors.New("the value is missing")
	}
	exact, err := parseExact(text)
	if err != nil {
		if strings.Contains(text, ":") || strings.Count(text, ",") > 1 {
			err = fmt.Errorf("%w; to try several values, use vary instead of set", err)
		}
		return nil, err
	}
	if exact.IsInt() && exact.Num().IsInt64() {
		return exact.Num().Int64(), nil
	}
	return toFloat(exact), nil
}

// Settings reads a map of names to values. Nested maps are groups:
// {a: {hp: 10}} sets a.hp.
func (f Field) Settings() ([]Setting, error) {
	leaves, err := f.leaves("", func(Field) bool { return false })
	if err != nil {
		return nil, err
	}
	settings := make([]Setting, len(leaves))
	for i, leaf := range leaves {
		text, err := leaf.valueText()
		if err != nil {
			return nil, err
		}
		settings[i] = Setting{Name: leaf.Key, Text: text, Where: leaf.Where(), isList: leaf.IsList()}
	}
	return settings, nil
}

// leaves flattens nested maps into fields with dotted keys, stopping at the maps that whole accepts.
func (f Field) leaves(prefix string, whole func(Field) bool) ([]Field, error) {
	entries, err := f.Entries()
	if err != nil {
		return nil, err
	}
	var leaves []Field
	for _, entry := range entries {
		entry.Key = prefix + entry.Key
		if !entry.IsMap() || whole(entry) {
			leaves = append(leaves, entry)
			continue
		}
		inner, err := entry.leaves(entry.Key+".", whole)
		if err != nil {
			return nil, err
		}
		leaves = append(leaves, inner...)
	}
	return leaves, nil
}

package model

import (
	"fmt"
	"maps"
	"slices"
)

// Values maps parameter names to int64, float64, bool, string, [List] or [None] values.
// Its methods panic if the name is missing or its value is of another kind.
type Values map[string]any

// Resolve returns every parameter's value: its override, passed through
// [Param.Coerce], or else its default. Of the cells of sheets, it has those that are overridden.
func Resolve(params []Param, overrides Values) (Values, error) {
	values := make(Values, len(params))
	declared, _ := Declared(params)
	for _, p := range declared {
		if _, repeated := values[p.Name]; repeated {
			return nil, fmt.Errorf("parameter %q is declared twice", p.Name)
		}
		if values[p.Name] = plain(p.Default); values[p.Name] == nil {
			return nil, fmt.Errorf("the default of %s must be a number, a bool or a string, a list of those or None, not %T", p.Name, p.Default)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		p, err := Find(params, name)
		if err != nil {
			return nil, err
		}
		if values[name], err = p.Coerce(overrides[name]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Float returns a numeric parameter.
func (v Values) Float(name string) float64 {
	if x, ok := number(v[name]); ok {
		return x
	}
	return valueAs[float64](v, name, "a number")
}

// Int returns a parameter that is a whole number.
func (v Values) Int(name string) int { return int(valueAs[int64](v, name, "a whole number")) }

// Bool returns a parameter that is true or false.
func (v Values) Bool(name string) bool { return valueAs[bool](v, name, "true or false") }

// Text returns a parameter that is a string.
func (v Values) Text(name string) string { return valueAs[string](v, name, "text") }

// List returns the items of a parameter that is a list.
func (v Values) List(name string) []any { return valueAs[List](v, name, "a list").Items() }

func valueAs[T any](v Values, name, kind string) T {
	value, found := v[name]
	if !found {
		params := make([]Param, 0, len(v))
		for _, known := range slices.Sorted(maps.Keys(v)) {
			params = append(params, Param{Name: known})
		}
		_, err := Find(params, name)
		panic(err)
	}
	typed, ok := value.(T)
	if !ok {
		panic(fmt.Errorf("%s must be %s, not %s", name, kind, quote(value)))
	}
	return typed
}

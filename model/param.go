package model

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/internal/suggest"
)

// A Param describes one parameter. Its values are int64, float64, bool, string, [List] or [None].
type Param struct {
	Name     string // dotted within groups: "a.hp"
	Default  any
	Doc      string
	Min, Max *float64 // nil when unbounded
	Choices  []any    // nil when any value will do
	Origin   string   // where the default comes from: "stated", "recovered", "assumed" or free text
	Whole    bool     // fractions are refused
	// Cell is set if it is a cell of a sheet, and says where: "units.csv, row 3, column B".
	Cell string
	// Sheets is set on the entry that stands for all such cells, which has no other field and comes last.
	Sheets Sheets
}

// mostListed is how many parameters an error may list.
const mostListed = 12

// Find returns the named parameter, or an error that suggests what was meant.
func Find(params []Param, name string) (Param, error) {
	params, sheets := Declared(params)
	if i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name }); i >= 0 {
		return params[i], nil
	}
	var cellHint string
	if sheets != nil {
		cell, hint, found := sheets.Cell(name)
		if found {
			return cell, nil
		}
		cellHint = hint
	}
	names := make([]string, len(params))
	for i, p := range params {
		if strings.HasPrefix(p.Name, name+".") {
			return Param{}, fmt.Errorf("%q is a group of parameters; name one of them, such as %q", name, p.Name)
		}
		names[i] = p.Name
	}
	hint := suggest.Hint(name, names)
	if hint == "" || cellHint != "" && strings.Count(name, ".") > 1 {
		hint = cellHint
	}
	if hint == "" && len(names) > 0 && len(names) <= mostListed {
		hint = "; the parameters are " + strings.Join(names, ", ")
	}
	return Param{}, fmt.Errorf("unknown parameter %q%s", name, hint)
}

// Coerce checks v, a Go number, bool, string or slice, or None, against p's kind, range and choices,
// and returns it in the kind of p's default. Where that is an int, a whole value
// becomes an int64 and a fraction stays a float64, unless p is Whole. It parses no text.
// A list's items are each coerced by [Param.Item].
func (p Param) Coerce(v any) (any, error) {
	value, ok := inKindOf(plain(p.Default), plain(v))
	if !ok {
		return nil, fmt.Errorf("%s must be %s, not %s", p.Name, kindName(plain(p.Default)), quote(v))
	}
	if list, isList := value.(List); isList {
		var err error
		value, err = p.coerceItems(list)
		if err != nil {
			return nil, err
		}
	}
	if value == None || p.IsList() && !p.choosesLists() {
		return value, nil
	}
	if x, isNumber := number(value); isNumber {
		switch {
		case p.Whole && x != math.Trunc(x):
			return nil, fmt.Errorf("%s must be a whole number, not %s", p.Name, quote(value))
		case p.Min != nil && x < *p.Min:
			return nil, fmt.Errorf("%s must be at least %s, not %s", p.Name, quote(*p.Min), quote(value))
		case p.Max != nil && x > *p.Max:
			return nil, fmt.Errorf("%s must be at most %s, not %s", p.Name, quote(*p.Max), quote(value))
		}
	}
	isValue := func(choice any) bool {
		choice, _ = inKindOf(plain(p.Default), plain(choice))
		return choice == value
	}
	if len(p.Choices) > 0 && !slices.ContainsFunc(p.Choices, isValue) {
		return nil, p.notAChoice(value)
	}
	return value, nil
}

func (p Param) notAChoice(value any) error {
	const shown = 12
	names := make([]string, len(p.Choices))
	for i, choice := range p.Choices {
		names[i] = fmt.Sprint(choice)
	}
	list, hint := strings.Join(names[:min(len(names), shown)], ", "), ""
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	if text, ok := value.(string); ok {
		hint = suggest.Hint(text, names)
	}
	return fmt.Errorf("%s must be one of %s, not %s%s", p.Name, list, quote(value), hint)
}

// plain returns v as an int64, float64, bool, string, List or None, or else nil.
func plain(v any) any {
	switch v.(type) {
	case int64, float64, bool, string, List, none:
		return v
	}
	if items, isSlice := itemsOf(v); isSlice {
		if list, ok := NewList(items...); ok {
			return list
		}
	}
	switch r := reflect.ValueOf(v); {
	case r.CanInt():
		return r.Int()
	case r.CanUint() && r.Uint() <= math.MaxInt64:
		return int64(r.Uint())
	case r.CanFloat():
		return r.Float()
	case r.Kind() == reflect.Bool:
		return r.Bool()
	case r.Kind() == reflect.String:
		return r.String()
	}
	return nil
}

func inKindOf(example, v any) (any, bool) {
	x, isNumber := number(v)
	isNumber = isNumber && !math.IsNaN(x) && !math.IsInf(x, 0)
	switch example.(type) {
	case int64:
		if _, isFloat := v.(float64); isFloat && x == math.Trunc(x) && math.Abs(x) < 1<<63 {
			return int64(x), true
		}
		return v, isNumber
	case float64:
		return x + 0, isNumber // −0 becomes 0
	case none:
		_, isList := v.(List)
		_, isFloat := v.(float64)
		return v, v != nil && !isList && (isNumber || !isFloat)
	}
	return v, v != nil && reflect.TypeOf(v) == reflect.TypeOf(example)
}

func number(v any) (float64, bool) {
	if n, ok := v.(int64); ok {
		return float64(n), true
	}
	x, ok := v.(float64)
	return x, ok
}

func kindName(example any) string {
	switch example.(type) {
	case bool:
		return "true or false"
	case string:
		return "text"
	case List:
		return fmt.Sprintf("a list of at most %d numbers, bools or strings", MaxListItems)
	case none:
		return "a number, a bool, text or None"
	case nil:
		return "given a default that is a number, a bool or a string"
	}
	return "a number"
}

// quote writes a value for a message.
func quote(v any) string {
	switch v := v.(type) {
	case nil:
		return "empty"
	case string:
		return strconv.Quote(v)
	case float64:
		if size := math.Abs(v); size >= 1e-6 && size < 1e15 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	}
	return fmt.Sprint(v)
}

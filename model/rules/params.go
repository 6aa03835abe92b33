package rules

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
)

// A group is p, or a group of parameters inside it.
type group struct {
	shape   *builtins.Shape
	members []member
}

// A member is a group or, if that is nil, an index into Model.params.
type member struct {
	group *group
	param int
}

// parameters returns the p that trial is given. A missing value is the default.
func (m *Model) parameters(values model.Values) (*builtins.Record, error) {
	return m.record(m.root, values)
}

func (m *Model) record(g *group, values model.Values) (*builtins.Record, error) {
	fields := make([]starlark.Value, len(g.members))
	for i, member := range g.members {
		var err error
		if member.group != nil {
			fields[i], err = m.record(member.group, values)
		} else {
			fields[i], err = valueOf(m.params[member.param], values)
		}
		if err != nil {
			return nil, err
		}
	}
	return g.shape.Record(fields), nil
}

func valueOf(p model.Param, values model.Values) (starlark.Value, error) {
	v, given := values[p.Name]
	if !given {
		return fromGo(p.Default), nil
	}
	// Ranges and choices are the caller's to check; the kind decides what the rules compute.
	v, err := model.Param{Name: p.Name, Default: p.Default, Whole: p.Whole}.Coerce(v)
	return fromGo(v), err
}

// fromGo converts a parameter's or a cell's value.
func fromGo(v any) starlark.Value {
	switch v := v.(type) {
	case int64:
		return starlark.MakeInt64(v)
	case float64:
		return starlark.Float(v)
	case bool:
		return starlark.Bool(v)
	case string:
		return starlark.String(v)
	}
	return starlark.None
}

// toGo returns nil for a value that no parameter can have.
func toGo(v starlark.Value) any {
	switch v := v.(type) {
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			return n
		}
	case starlark.Float:
		if x := float64(v); math.Abs(x) <= math.MaxFloat64 {
			return x + 0 // −0 becomes 0
		}
	case starlark.Bool:
		return bool(v)
	case starlark.String:
		if utf8.ValidString(string(v)) {
			return string(v)
		}
	}
	return nil
}

func (l *loader) findParams() error {
	v := l.program.Global("params")
	if v == nil {
		for _, name := range l.program.GlobalNames() {
			_, isDict := l.program.Global(name).(*starlark.Dict)
			misspelt := name == "parameters" || suggest.Hint(name, []string{"params"}) != ""
			if isDict && misspelt {
				return &tree.Error{Place: l.definition(name), Message: fmt.Sprintf("there is no params; did you mean to call %s that?", name)}
			}
		}
		v = new(starlark.Dict)
	}
	declared, ok := v.(starlark.IterableMapping)
	if !ok {
		return &tree.Error{Place: l.definition("params"), Message: `params must be a dict, such as {"hp": 100}, not ` + builtins.Describe(v)}
	}
	var err error
	l.root, err = (&declaration{loader: l}).group("", declared, interp.MaxGroupDepth)
	_, placed := errors.AsType[*tree.Error](err)
	if err != nil && !placed {
		return &tree.Error{Place: l.definition("params"), Message: err.Error()}
	}
	return err
}

// A declaration reads params.
type declaration struct {
	*loader
	members int
}

func (d *declaration) group(prefix string, declared starlark.IterableMapping, depth int) (*group, error) {
	if depth == 0 {
		return nil, fmt.Errorf("groups of parameters are nested over %d deep, which is the limit", interp.MaxGroupDepth)
	}
	g := new(group)
	var names []string
	for _, item := range declared.Items() {
		name, err := paramName(prefix, item[0])
		if err != nil {
			return nil, err
		}
		d.members++
		if d.members > maxParams {
			return nil, fmt.Errorf("there are over %d parameters, which is the limit", maxParams)
		}
		next := member{param: len(d.params)}
		if inner, ok := item[1].(starlark.IterableMapping); ok {
			next.group, err = d.group(prefix+name+".", inner, depth-1)
		} else {
			err = d.param(prefix+name, item[1])
		}
		if err != nil {
			return nil, err
		}
		g.members = append(g.members, next)
		names = append(names, name)
	}
	g.shape = builtins.NewShape(strings.TrimSuffix("p."+prefix, "."), names)
	return g, nil
}

func paramName(prefix string, key starlark.Value) (string, error) {
	name, ok := starlark.AsString(key)
	switch {
	case !ok:
		return "", fmt.Errorf("a parameter's name must be a string, not %s", builtins.Describe(key))
	case strings.Contains(name, "."):
		return "", fmt.Errorf(`the parameter name %s has a dot; write a group as a nested dict, {"a": {"hp": 100}}`, builtins.Brief(key))
	}
	return name, interp.CheckName("parameter", prefix, name)
}

func (d *declaration) param(name string, v starlark.Value) error {
	declared, ok := v.(*builtins.Param)
	if !ok {
		declared = &builtins.Param{Default: v}
	}
	p, err := describeParam(name, declared)
	if err != nil && ok {
		return tree.ErrorAt(declared.At, err.Error())
	}
	d.params = append(d.params, p)
	return err
}

func describeParam(name string, declared *builtins.Param) (model.Param, error) {
	p := model.Param{Name: name, Default: toGo(declared.Default), Doc: declared.Doc, Origin: declared.Origin, Whole: declared.Whole}
	switch declared.Default.(type) {
	case *starlark.List, starlark.Tuple:
		return p, fmt.Errorf(`%s cannot be a list; keep the lists in a dict, such as ORDERS = {"rush": [...]}, and let the parameter name one: param("rush", choices = ORDERS)`, name)
	case starlark.Bool, starlark.String:
		if declared.Min != nil || declared.Max != nil {
			return p, fmt.Errorf("%s is not a number, so it cannot have a min or a max", name)
		}
		if declared.Whole {
			return p, fmt.Errorf("%s is not a number, so it cannot be whole", name)
		}
	}
	if p.Default == nil {
		return p, fmt.Errorf("the default of %s must be a finite number, a bool or a string, not %s", name, builtins.Describe(declared.Default))
	}
	if x, isFloat := p.Default.(float64); isFloat && p.Whole && x == float64(int64(x)) {
		p.Default = int64(x) // so that 1e6 reaches the rules as an int
	}
	p.Min, p.Max = declared.Min, declared.Max
	if p.Min != nil && p.Max != nil && *p.Min > *p.Max {
		return p, fmt.Errorf("the min of %s is above its max", name)
	}
	var choices []any
	for _, choice := range declared.Choices {
		if toGo(choice) == nil {
			return p, fmt.Errorf("a choice of %s must be a finite number, a bool or a string, not %s", name, builtins.Describe(choice))
		}
		v, err := p.Coerce(toGo(choice))
		if err != nil {
			return p, fmt.Errorf("a choice does not fit: %w", err)
		}
		choices = append(choices, v)
	}
	p.Choices = choices
	if _, err := p.Coerce(p.Default); err != nil {
		return p, fmt.Errorf("the default does not fit: %w", err)
	}
	return p, nil
}

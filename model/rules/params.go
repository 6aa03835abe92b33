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
	// declared is the default as the rules wrote it, which shows where a list is a tuple.
	declared starlark.Value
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
			fields[i], err = valueOf(m.params[member.param], member.declared, values)
		}
		if err != nil {
			return nil, err
		}
	}
	return g.shape.Record(fields), nil
}

func valueOf(p model.Param, declared starlark.Value, values model.Values) (starlark.Value, error) {
	v, given := values[p.Name]
	if !given {
		return shapedLike(declared, p.Default), nil
	}
	// Ranges and choices are the caller's to check; the kind decides what the rules compute.
	v, err := model.Param{Name: p.Name, Default: p.Default, Whole: p.Whole}.Coerce(v)
	return shapedLike(declared, v), err
}

// shapedLike converts a parameter's value. A list is frozen, and is a tuple where the example has one.
func shapedLike(example starlark.Value, v any) starlark.Value {
	list, isList := v.(model.List)
	if !isList {
		return fromGo(v)
	}
	examples, _ := example.(starlark.Indexable)
	items := starlark.Tuple{}
	for i, item := range list.Items() {
		var like starlark.Value
		if examples != nil && examples.Len() > 0 {
			like = examples.Index(min(i, examples.Len()-1))
		}
		items = append(items, shapedLike(like, item))
	}
	if _, isTuple := example.(starlark.Tuple); isTuple {
		return items
	}
	frozen := starlark.NewList(items)
	frozen.Freeze()
	return frozen
}

// declaredValue is toGo for a default or a choice, which may also be None or a list.
func declaredValue(v starlark.Value) any {
	room := model.MaxListItems
	var convert func(v starlark.Value, depth int) any
	convert = func(v starlark.Value, depth int) any {
		switch v.(type) {
		case starlark.NoneType:
			return model.None
		case *starlark.List, starlark.Tuple:
			room -= starlark.Len(v)
		default:
			return toGo(v)
		}
		if room < 0 || depth == 0 {
			return nil
		}
		var items []any
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			items = append(items, convert(item, depth-1))
		}
		if list, ok := model.NewList(items...); ok {
			return list
		}
		return nil
	}
	return convert(v, model.MaxListDepth)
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
			next.declared, err = d.param(prefix+name, item[1])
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

// param adds a parameter, and returns its default.
func (d *declaration) param(name string, v starlark.Value) (starlark.Value, error) {
	declared, ok := v.(*builtins.Param)
	if !ok {
		declared = &builtins.Param{Default: v}
	}
	p, err := describeParam(name, declared)
	if err != nil && ok {
		return nil, tree.ErrorAt(declared.At, err.Error())
	}
	d.params = append(d.params, p)
	return declared.Default, err
}

func describeParam(name string, declared *builtins.Param) (model.Param, error) {
	p := model.Param{Name: name, Default: declaredValue(declared.Default), Doc: declared.Doc, Origin: declared.Origin, Whole: declared.Whole}
	switch declared.Default.(type) {
	case *starlark.List, starlark.Tuple:
		if p.Default == nil {
			return p, fmt.Errorf(`the list %s can hold only numbers, bools, strings, None and lists, up to %d in %d levels; `+
				`keep other lists in a dict, such as ORDERS = {"rush": [...]}, and let the parameter name one: param("rush", choices = ORDERS)`,
				name, model.MaxListItems, model.MaxListDepth)
		}
	case starlark.Bool, starlark.String:
		if declared.Min != nil || declared.Max != nil {
			return p, fmt.Errorf("%s is not a number, so it cannot have a min or a max", name)
		}
		if declared.Whole {
			return p, fmt.Errorf("%s is not a number, so it cannot be whole", name)
		}
	}
	if p.Default == nil {
		return p, fmt.Errorf("the default of %s must be a finite number, a bool, a string, a list or None, not %s", name, builtins.Describe(declared.Default))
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
		value := declaredValue(choice)
		if value == nil {
			return p, fmt.Errorf("a choice of %s must be a finite number, a bool, a string, a list or None, not %s", name, builtins.Describe(choice))
		}
		chooser := p
		if _, isList := value.(model.List); p.IsList() && !isList {
			chooser = p.Item()
		}
		v, err := chooser.Coerce(value)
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

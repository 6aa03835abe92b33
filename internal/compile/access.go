package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

func attributeOfConstant(x starlark.Value, name string) starlark.Value {
	if x, ok := x.(starlark.HasAttrs); ok {
		if v, err := x.Attr(name); err == nil {
			return v
		}
	}
	return nil
}

// ownAttribute compiles x.name for a field or a method that Starlark knows of.
func (c *compiler) ownAttribute(x value, name string) value {
	if constant, ok := x.(starlark.Value); ok {
		return c.fillOpenCells(c.alive(storedAttribute(constant, name)))
	}
	if c.hasOnlyMethods(x) {
		return c.method(x, name)
	}
	if v, ok := c.tabulate(x, maxRows, func(x starlark.Value) starlark.Value { return storedAttribute(x, name) }); ok {
		return c.fillOpenCells(v)
	}
	if r, ok := x.(*dynamic); ok && (len(r.IDs) > 0 || r.HasNumbers() && r.Text) {
		return c.cases(x, func(part value) value { return c.ownAttribute(part, name) })
	}
	if fn, ok := x.(*object); ok && fn.Kind == shapes.Function && name == "__name__" {
		return attributeOfConstant(&interp.Function{Code: c.closureOf(fn).Function}, name)
	}
	if record, ok := x.(*object); ok && record.Kind == shapes.Record {
		return c.fieldAt(record, starlark.String(name), func() value { return c.method(record, name) })
	}
	o, field := c.field(x, name)
	return c.readable(c.cell(o, field))
}

func (c *compiler) field(x value, name string) (*object, int) {
	o, ok := x.(*object)
	if !ok || o.Kind != shapes.State || !slices.Contains(o.Names, name) {
		c.fail()
	}
	return o, slices.Index(o.Names, name)
}

func (c *compiler) hasAttribute(x value, name string) value {
	return c.cases(x, func(part value) value {
		if constant, ok := part.(starlark.Value); ok {
			return starlark.Bool(builtins.StoredField(constant, name) != nil || attributeOfConstant(constant, name) != nil)
		}
		o, isObject := part.(*object)
		isField := isObject && (o.Kind == shapes.State || o.Kind == shapes.Record) && slices.Contains(o.Names, name)
		isName := c.typeOf(part) == string(shapes.Function) && name == "__name__"
		return starlark.Bool(isField || isName || builtins.Method(c.typeOf(part), name) != nil)
	})
}

// attributeNames compiles dir(x) for a constant, a state or a record.
func (c *compiler) attributeNames(x value) value {
	return c.cases(x, func(part value) value {
		var names []string
		if o, ok := part.(*object); ok && (o.Kind == shapes.State || o.Kind == shapes.Record) {
			names = o.Names
		} else if constant, ok := part.(starlark.HasAttrs); ok {
			names = constant.AttrNames()
		} else {
			c.fail()
		}
		var items []value
		for _, name := range slices.Sorted(slices.Values(names)) {
			items = append(items, starlark.String(name))
		}
		return c.newList(items)
	})
}

func (c *compiler) setField(x value, name string, v value) {
	c.forCases(x, func(part value) {
		o, field := c.field(part, name)
		c.setCell(o, field, v)
	})
}

// indexOfConstant returns x[index], or nil for an error.
func indexOfConstant(python bool, x, index starlark.Value) starlark.Value {
	v, _ := builtins.Index(python, x, spelling(python, x, index))
	return v
}

// index compiles x[index].
func (c *compiler) index(x, index value) value {
	if c.mayHold(x, c.isObject) {
		return c.byClass(x, func(o value) value { return c.operator("get_item", o, index) }, func(x value) value { return c.index(x, index) })
	}
	python := c.frame.python
	if index, ok := index.(starlark.Value); ok {
		if v, ok := c.tabulate(x, maxRows, func(x starlark.Value) starlark.Value { return storedItem(python, x, index) }); ok {
			return c.fillOpenCells(v)
		}
	}
	return c.cases(x, func(x value) value {
		if amounts := asTally(x); amounts != nil {
			return c.valueAt(amounts, index, integer(0))
		}
		switch shapes.Kind(c.typeOf(x)) {
		case shapes.Dict, shapes.Record:
			return c.valueAt(x, index, nil)
		case shapes.List, shapes.Tuple, shapes.Range:
			index := c.plainInPython(index)
			if o, ok := x.(*object); ok && o.class != nil && o.Grows {
				return c.loadItem(o, c.whole(index))
			}
			return c.itemAt(x, c.within(c.fromStart(x, c.whole(index)), 0, 1<<31-1))
		case "string":
			character := func(args starlark.Tuple) starlark.Value { return indexOfConstant(python, args[0], args[1]) }
			return c.perTrial(resultKind{text: true}, []value{x, c.plainInPython(index)}, character)
		}
		return c.fail()
	})
}

func (c *compiler) setIndex(x, index, item value) {
	c.byClass(x, func(o value) value { return c.operator("set_item", o, index, item) }, func(x value) value {
		return c.forCases(x, func(x value) {
			if o := c.assignable(x, shapes.List, shapes.Dict); o.Kind == shapes.List {
				c.setItem(o, c.whole(c.plainInPython(index)), item)
			} else {
				c.storeKey(o, index, item)
			}
		})
	})
}

package compile

import (
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// libraryPrimitives are the twins of the interpreter's primitives, on which the library is built. _find is among those of the forms.
func libraryPrimitives() map[string]native {
	ofFirst := func(f func(*compiler, value) value) native {
		return native{compile: func(c *compiler, call invocation) value { return f(c, call.args[0]) }}
	}
	return map[string]native{
		"_instance": {compile: (*compiler).callInstance},
		"_base":     ofFirst((*compiler).base),
		"_class_of": ofFirst((*compiler).typeOfInstance),
		"_special":  withName((*compiler).special),
		"_bind":     {compile: func(c *compiler, call invocation) value { return c.newBound(call.args[0], call.args[1]) }},
		"_new_class": {compile: func(c *compiler, _ invocation) value {
			c.refuse("this makes a class while the trial runs", "move it to the top level of the file")
			return nil
		}},

		"_attribute": withName((*compiler).findAttribute),
		"_has_attribute": withName(func(c *compiler, x value, name string, _ value) value {
			return boolean(c.b.Not(c.same(c.findAttribute(x, name, unset), unset)))
		}),
		"_set_attribute":   storing((*compiler).setAttribute),
		"_store_attribute": storing((*compiler).storeAttribute),
		"_method":          withName(func(c *compiler, x value, name string, _ value) value { return c.ownAttribute(c.base(x), name) }),
		"_fields":          ofFirst((*compiler).fieldList),
		"_field":           withName(func(c *compiler, x value, name string, _ value) value { return c.rawField(x, name) }),
		"_set_field":       storing((*compiler).putField),
		"_delete_field": storing(func(c *compiler, x value, name string, _ value) {
			c.rawField(x, name)
			c.putField(x, name, unset)
		}),

		"_length":     ofFirst((*compiler).lengthInPython),
		"_truth":      ofFirst(func(c *compiler, x value) value { return boolean(c.truth(x)) }),
		"_hash":       ofFirst((*compiler).hash),
		"_identity":   ofFirst((*compiler).identityHash),
		"_sort":       {compile: (*compiler).sortPlainKeys},
		"_is_solving": {compile: func(c *compiler, _ invocation) value { return starlark.Bool(c.request.Solving) }},
		"_stop":       {compile: (*compiler).stop},
	}
}

// withName makes a native of a value, the name of an attribute, and a third argument that may be nil.
func withName(f func(c *compiler, x value, name string, third value) value) native {
	return native{compile: func(c *compiler, call invocation) value {
		var third value
		if len(call.args) > 2 {
			third = call.args[2]
		}
		return c.cases(c.base(call.args[1]), func(part value) value {
			name, ok := part.(starlark.String)
			if !ok {
				c.fail()
			}
			return f(c, call.args[0], string(name), third)
		})
	}}
}

func storing(store func(c *compiler, x value, name string, v value)) native {
	return withName(func(c *compiler, x value, name string, v value) value {
		store(c, x, name, v)
		return starlark.None
	})
}

func (c *compiler) callInstance(call invocation) value {
	withBase := func(base value) value {
		return c.cases(call.args[0], func(part value) value {
			class, ok := part.(*builtins.Class)
			if !ok {
				c.fail()
			}
			return c.newInstance(class, base, c.frame)
		})
	}
	if len(call.args) < 2 || call.args[1] == starlark.None {
		return withBase(nil)
	}
	isNone := func(id int) bool { return id == ranges.NoneID }
	return c.either(call.args[1], isNone, func(value) value { return withBase(nil) }, withBase)
}

func (c *compiler) special(classes value, name string, _ value) value {
	return c.cases(classes, func(part value) value {
		class, ok := part.(*builtins.Class)
		switch {
		case ok && class.HasSpecial(name):
			return class.Special(name)
		case !ok && part != starlark.None:
			c.fail()
		}
		return starlark.None
	})
}

func (c *compiler) rawField(x value, name string) value {
	return c.either(x, c.isObject, func(holder value) value { return c.ownField(holder, name, c.fail) }, func(value) value { return c.fail() })
}

// fieldList returns the names of an instance's or a class's own attributes.
func (c *compiler) fieldList(x value) value {
	return c.cases(x, func(part value) value {
		if holder, ok := part.(builtins.Holder); ok {
			return builtins.Strings(holder.Fields())
		}
		o, ok := part.(*object)
		if !ok || o.Kind != shapes.Instance {
			c.fail()
		}
		if o.Disordered {
			c.refuse("this needs an object's attributes, which are not always set in one order", "set them all in __init__")
		}
		names := c.newCollection(shapes.List)
		for _, name := range o.Names {
			if name != shapes.BaseField {
				c.branch(c.b.Not(c.same(c.fieldOfObject(o, name), unset)), func() { c.push(names, starlark.String(name)) }, nil)
			}
		}
		return c.tupleOf(names)
	})
}

func (c *compiler) lengthInPython(x value) value {
	return c.byClass(x, func(o value) value { return c.operator("length", o) }, func(x value) value {
		if !c.mayBe(x, "string") {
			return c.length(x)
		}
		return c.byKind(x, func(part value) value {
			if c.typeOf(part) != "string" {
				return c.length(part)
			}
			return c.perTrial(givesInt, []value{part}, func(args starlark.Tuple) starlark.Value {
				return starlark.MakeInt(utf8.RuneCountInString(string(args[0].(starlark.String))))
			})
		})
	})
}

func (c *compiler) hash(x value) value {
	if c.hashes.read != nil {
		return c.watchedHash(x)
	}
	return c.perTrial(givesInt, []value{x}, func(args starlark.Tuple) starlark.Value {
		hash, err := builtins.HashOfEquals(args[0])
		if err != nil {
			return nil
		}
		return starlark.MakeUint(uint(hash))
	})
}

// sortPlainKeys gives None if a key may hold an instance.
func (c *compiler) sortPlainKeys(call invocation) value {
	if c.mayHoldWithin(call.args[1], c.ofKind(shapes.Instance), 0) {
		return starlark.None
	}
	// Sorting may use up its lists.
	items := c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"items"}}, nil)
	c.extend(items, call.args[0])
	keys := items
	if !c.identical(call.args[0], call.args[1]) {
		keys = c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"their keys"}}, nil)
		c.extend(keys, call.args[1])
	}
	return sortByKeys(c, invocation{args: []value{items, keys, call.args[2]}})
}

// mayHoldWithin reports whether v can have a trait, or be a list or a tuple with such a value inside.
func (c *compiler) mayHoldWithin(v value, has trait, depth int) bool {
	const deepest = 4
	ids := c.factsOf(v).IDs
	return depth == deepest && len(ids) > 0 || slices.ContainsFunc(ids, has) || c.itemsMayHold(v, has, depth)
}

// itemsMayHold is mayHoldWithin for the items of a list or a tuple.
func (c *compiler) itemsMayHold(v value, has trait, depth int) bool {
	mayHold := func(item value) bool { return c.mayHoldWithin(item, has, depth+1) }
	return slices.ContainsFunc(c.factsOf(v).IDs, func(id int) bool {
		return c.ofKind(shapes.List, shapes.Tuple)(id) && slices.ContainsFunc(c.itemsAt(id), mayHold)
	})
}

// itemsAt returns values that have the facts of a sequence's items. They are of no other use.
func (c *compiler) itemsAt(id int) (items []value) {
	switch thing := c.byID[id].(type) {
	case *object:
		for _, item := range thing.cells {
			items = append(items, item.merged)
		}
	case *class:
		for i := range max(thing.Size, 1) {
			items = append(items, &dynamic{Facts: c.loadable(thing, i)})
		}
	case starlark.Iterable:
		for item := range starlark.Elements(thing) {
			items = append(items, item)
		}
	}
	c.spend(len(items))
	return items
}

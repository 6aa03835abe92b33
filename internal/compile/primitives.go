package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
)

// changing makes a native that changes its first argument, and gives f's result or None.
func changing(f func(c *compiler, o *object, args []value) value, kinds ...shapes.Kind) native {
	return native{compile: func(c *compiler, call invocation) value {
		return c.cases(call.args[0], func(part value) value {
			if result := f(c, c.mutable(part, kinds...), call.args[1:]); result != nil {
				return result
			}
			return starlark.None
		})
	}}
}

// primitives are what the built-ins written in Starlark are made of. Rules cannot name them,
// and the library gives them every argument by position, so they have no rows in the table.
func primitives() map[string]native {
	return map[string]native{
		"_append": changing(func(c *compiler, o *object, args []value) value { c.push(o, args[0]); return nil }, shapes.List),
		"_extend": changing(func(c *compiler, o *object, args []value) value { c.extend(o, args[0]); return nil }, shapes.List),
		"_insert": changing(func(c *compiler, o *object, args []value) value {
			c.insert(o, c.whole(args[0]), args[1])
			return nil
		}, shapes.List),
		"_pop":      changing(func(c *compiler, o *object, args []value) value { return c.pop(o, c.whole(args[0])) }, shapes.List),
		"_clear":    changing(func(c *compiler, o *object, _ []value) value { c.clearList(o); return nil }, shapes.List),
		"_add":      changing(func(c *compiler, o *object, args []value) value { c.storeKey(o, args[0], starlark.None); return nil }, shapes.Set),
		"_forget":   changing(func(c *compiler, o *object, args []value) value { c.removeKey(o, args[0]); return nil }, shapes.Dict, shapes.Set),
		"_unfrozen": changing(func(*compiler, *object, []value) value { return nil }, shapes.List, shapes.Dict, shapes.Set),
		"_get": {compile: func(c *compiler, call invocation) value {
			return c.cases(call.args[0], func(mapping value) value { return c.valueAt(mapping, call.args[1], call.args[2]) })
		}},
		"_sort": {compile: func(c *compiler, call invocation) value {
			sorted := func(reverse bool) func() value {
				return func() value { return c.sort(call.args[0].(*object), call.args[1].(*object), reverse) }
			}
			return c.choose(c.truth(call.args[2]), sorted(true), sorted(false))
		}},
		// _find gives None where it cannot tell.
		"_find": {compile: func(c *compiler, call invocation) value {
			if index, ok := c.find(call.args[0], call.args[1]); ok {
				return index
			}
			return starlark.None
		}},
		"_shuffle": changing(func(c *compiler, o *object, _ []value) value {
			if o.class == nil {
				return c.library("shuffle_by_swapping", o)
			}
			c.b.Shuffle(c.at.mask, o.address)
			return nil
		}, shapes.List),
		"_count":  ofOne((*compiler).countBool),
		"_whole":  ofOne((*compiler).whole),
		"_finite": ofOne(func(c *compiler, x value) value { return c.toFloat(c.finite(x)) }),
		"_within": {compile: func(c *compiler, call invocation) value {
			return c.within(c.number(call.args[0]), c.rangeOf(call.args[1]).Lo, c.rangeOf(call.args[2]).Hi)
		}},
		"_unit":   {compile: func(c *compiler, call invocation) value { return c.unit(c.stream(call)) }},
		"_pick":   {compile: (*compiler).pickIndex},
		"_range":  {compile: (*compiler).callRange},
		"_expand": {compile: (*compiler).expand},
		// _draw(lo, n) is the next draw after _expand: lo plus a whole number under n.
		"_draw": {compile: func(c *compiler, call invocation) value { return c.nextInRange(call.args[0], call.args[1]) }},
	}
}

package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lanes"
)

// changing makes a native that changes its first argument, and gives f's result or None.
func changing(params string, f func(c *compiler, o *object, args []value) value, kinds ...kind) native {
	return native{params, func(c *compiler, call invocation) value {
		return c.cases(call.args[0], func(part value) value {
			if result := f(c, c.mutable(part, kinds...), call.args[1:]); result != nil {
				return result
			}
			return starlark.None
		})
	}}
}

// primitives are what the built-ins written in Starlark are made of. Rules cannot name them.
func primitives() map[string]native {
	return map[string]native{
		"_append": changing("_ _", func(c *compiler, o *object, args []value) value { c.push(o, args[0]); return nil }, listKind),
		"_extend": changing("_ _", func(c *compiler, o *object, args []value) value { c.extend(o, args[0]); return nil }, listKind),
		"_insert": changing("_ _ _", func(c *compiler, o *object, args []value) value {
			c.insert(o, c.whole(args[0]), args[1])
			return nil
		}, listKind),
		"_pop":      changing("_ _", func(c *compiler, o *object, args []value) value { return c.pop(o, c.whole(args[0])) }, listKind),
		"_clear":    changing("_", func(c *compiler, o *object, _ []value) value { c.clearList(o); return nil }, listKind),
		"_add":      changing("_ _", func(c *compiler, o *object, args []value) value { c.storeKey(o, args[0], starlark.None); return nil }, setKind),
		"_forget":   changing("_ _", func(c *compiler, o *object, args []value) value { c.removeKey(o, args[0]); return nil }, dictKind, setKind),
		"_unfrozen": changing("_", func(*compiler, *object, []value) value { return nil }, listKind, dictKind, setKind),
		"_get": {"_ _ _", func(c *compiler, call invocation) value {
			return c.cases(call.args[0], func(mapping value) value { return c.valueAt(mapping, call.args[1], call.args[2]) })
		}},
		"_sort": {"_ _ _", func(c *compiler, call invocation) value {
			sorted := func(reverse bool) func() value {
				return func() value { return c.sort(call.args[0].(*object), call.args[1].(*object), reverse) }
			}
			return c.choose(c.truth(call.args[2]), sorted(true), sorted(false))
		}},
		// _find gives None where it cannot tell.
		"_find": {"_ _", func(c *compiler, call invocation) value {
			if index, ok := c.find(call.args[0], call.args[1]); ok {
				return index
			}
			return starlark.None
		}},
		"_shuffle": changing("_", func(c *compiler, o *object, _ []value) value {
			if o.class == nil {
				return c.library("shuffle_by_swapping", o)
			}
			c.b.Shuffle(c.at.mask, o.address)
			return nil
		}, listKind),
		"_count":  ofOne("_", (*compiler).countBool),
		"_whole":  ofOne("_", (*compiler).whole),
		"_finite": ofOne("_", func(c *compiler, x value) value { return c.toFloat(c.finite(x)) }),
		"_within": {"_ _ _", func(c *compiler, call invocation) value {
			return c.within(c.number(call.args[0]), c.spanOf(call.args[1]).lo, c.spanOf(call.args[2]).hi)
		}},
		"_unit":   {"", func(c *compiler, call invocation) value { return c.unit(c.stream(call)) }},
		"_expand": {"", (*compiler).expand},
		// _draw(lo, n) is the next draw after _expand: lo plus a whole number under n.
		"_draw": {"_ _", func(c *compiler, call invocation) value { return c.below(lanes.Expanded, call.args[0], call.args[1]) }},
	}
}

package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
)

// primitives are what the built-ins written in Starlark are made of. Rules cannot name them,
// and the library gives them every argument by position, so they have no rows in the table.
func primitives() map[string]native {
	return map[string]native{
		"_append":   changing(appendItem, shapes.List),
		"_extend":   changing(extendList, shapes.List),
		"_insert":   changing(insertItem, shapes.List),
		"_pop":      changing(popItem, shapes.List),
		"_clear":    changing(clearList, shapes.List),
		"_shuffle":  changing(shuffleList, shapes.List),
		"_add":      changing(addMember, shapes.Set),
		"_forget":   changing(forgetKey, shapes.Dict, shapes.Set),
		"_unfrozen": changing(changeNothing, shapes.List, shapes.Dict, shapes.Set),

		"_tally":    {compile: func(c *compiler, _ invocation) value { return c.newTally() }},
		"_floats":   {compile: (*compiler).newFloats},
		"_contents": changing(timelineContents, shapes.Timeline),

		"_item": {compile: func(c *compiler, call invocation) value {
			return getOrDefault(c, invocation{args: append(call.args, nil)})
		}},
		"_get":    {compile: getOrDefault},
		"_sorted": {compile: sortByKeys},
		"_find":   {compile: findOrNone},
		"_range":  {compile: (*compiler).callRange},

		"_count":  ofOne((*compiler).countBool),
		"_whole":  ofOne((*compiler).whole),
		"_finite": ofOne(func(c *compiler, x value) value { return c.toFloat(c.finite(x)) }),
		"_within": {compile: requireWithin},

		"_unit":   {compile: func(c *compiler, call invocation) value { return c.unit(c.stream(call)) }},
		"_pick":   {compile: (*compiler).pickIndex},
		"_expand": {compile: (*compiler).expand},
		"_draw":   {compile: func(c *compiler, call invocation) value { return c.nextInRange(call.args[0], call.args[1]) }},
	}
}

// changing makes a native that changes its first argument, which must be of one of the kinds.
func changing(change func(c *compiler, o *object, args []value) value, kinds ...shapes.Kind) native {
	return native{compile: func(c *compiler, call invocation) value {
		return c.cases(call.args[0], func(part value) value {
			return change(c, c.mutable(part, kinds...), call.args[1:])
		})
	}}
}

func appendItem(c *compiler, list *object, args []value) value {
	c.push(list, args[0])
	return starlark.None
}

func extendList(c *compiler, list *object, args []value) value {
	c.extend(list, args[0])
	return starlark.None
}

func insertItem(c *compiler, list *object, args []value) value {
	c.insert(list, c.whole(args[0]), args[1])
	return starlark.None
}

func popItem(c *compiler, list *object, args []value) value { return c.pop(list, c.whole(args[0])) }

func clearList(c *compiler, list *object, _ []value) value {
	c.clearList(list)
	return starlark.None
}

func shuffleList(c *compiler, list *object, _ []value) value {
	if list.class == nil && c.request.Solving {
		c.shuffleLazily(list)
		return starlark.None
	}
	if list.class == nil {
		return c.library("shuffle_by_swapping", list)
	}
	c.b.Shuffle(c.at.mask, list.address)
	return starlark.None
}

func addMember(c *compiler, set *object, args []value) value {
	c.storeKey(set, args[0], starlark.None)
	return starlark.None
}

func forgetKey(c *compiler, o *object, args []value) value {
	c.removeKey(o, args[0])
	return starlark.None
}

func changeNothing(*compiler, *object, []value) value { return starlark.None }

func getOrDefault(c *compiler, call invocation) value {
	key, fallback := call.args[1], call.args[2]
	return c.cases(call.args[0], func(mapping value) value { return c.valueAt(mapping, key, fallback) })
}

func sortByKeys(c *compiler, call invocation) value {
	items, keys := call.args[0].(*object), call.args[1].(*object)
	sorted := func(reverse bool) func() value {
		return func() value { return c.sort(items, keys, reverse) }
	}
	return c.choose(c.truth(call.args[2]), sorted(true), sorted(false))
}

// findOrNone gives an item's index, −1 if the list lacks it, or None if that takes a loop to tell.
func findOrNone(c *compiler, call invocation) value {
	if index, ok := c.find(call.args[0], call.args[1]); ok {
		return index
	}
	return starlark.None
}

func requireWithin(c *compiler, call invocation) value {
	lo, hi := c.rangeOf(call.args[1]).Lo, c.rangeOf(call.args[2]).Hi
	return c.within(c.number(call.args[0]), lo, hi)
}

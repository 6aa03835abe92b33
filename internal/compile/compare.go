package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

// comparer returns a comparison of constants in the present dialect, IN included. It gives nil for an error.
func (c *compiler) comparer(op syntax.Token) func(x, y starlark.Value) starlark.Value {
	python := c.frame.python
	return func(x, y starlark.Value) starlark.Value {
		holds, err := interp.Compare(python, op, x, y)
		if err != nil {
			return nil
		}
		return starlark.Bool(holds)
	}
}

// same returns the trials in which two values are equal numbers or one and the same symbol.
func (c *compiler) same(x, y value) ir.Value {
	a, b := c.lift(x), c.lift(y)
	if a.truth != 0 && b.truth != 0 {
		return c.b.Merge(a.truth, b.truth, c.b.Not(b.truth))
	}
	result := ir.False
	if s, t := a.Numbers(), b.Numbers(); s.Some && t.Some && s.Lo <= t.Hi && t.Lo <= s.Hi {
		if a.col < 0 && b.col < 0 {
			return ir.True
		}
		result = c.b.Binary(ir.Equal, a.col, b.col)
	}
	shared := slices.ContainsFunc(a.IDs, b.Has) || a.Text && c.mayBe(y, "string") || b.Text && c.mayBe(x, "string")
	switch {
	case !shared:
		return result
	case a.col < 0 && b.col < 0:
		return maskOf(a.col == b.col)
	}
	return c.b.Or(result, c.b.Binary(ir.Same, c.column(&a), c.column(&b)))
}

// equalByContent lists the types whose values can be equal without being the same
// symbol. Ints and floats are symbols only when a column cannot hold them.
var equalByContent = []shapes.Kind{shapes.List, shapes.Tuple, shapes.Dict, shapes.Set, shapes.Range, shapes.Ratio, shapes.Tally, shapes.Bound, "int", "float"}

func (c *compiler) equalIsSame(x, y value) bool {
	switch {
	case c.mayBe(x, "int", "float") || c.mayBe(y, "int", "float") || c.mixesBools(x, y):
		return false
	case c.comparesByMethod(x, y):
		return c.areSortedConstants(x, y) && c.allDiffer(x, y)
	}
	return !c.mayBe(x, equalByContent...) || !c.mayBe(y, equalByContent...) || c.allDiffer(x, y)
}

// mixesBools reports whether Python may be comparing a bool with a number.
func (c *compiler) mixesBools(x, y value) bool {
	meets := func(x, y value) bool {
		f := c.factsOf(y)
		return f.HasNumbers() && c.mayBe(x, "bool")
	}
	return c.frame.python && (meets(x, y) || meets(y, x))
}

// equal compares two items of containers, which are equal if they are one and the same.
func (c *compiler) equal(x, y value) ir.Value {
	if c.comparesByMethod(x, y) && !c.areSortedConstants(x, y) {
		differing := func() value { return boolean(c.truth(c.compareObjects(syntax.EQL, x, y))) }
		return c.truth(c.choose(c.same(x, y), func() value { return starlark.True }, differing))
	}
	if c.mixesBools(x, y) {
		x, y = c.countBool(x), c.countBool(y)
	}
	if a, ok := x.(starlark.Value); ok {
		if b, ok := y.(starlark.Value); ok {
			return c.truth(c.alive(c.comparer(syntax.EQL)(a, b)))
		}
	}
	if c.equalIsSame(x, y) {
		return c.same(x, y)
	}
	if v, ok := c.tabulatePair(x, y, maxTable, c.comparer(syntax.EQL)); ok {
		return c.truth(v)
	}
	if holds, ok := c.equalConstants(x, y); ok {
		return holds
	}
	if isMethod := c.ofKind(shapes.Bound); c.mayBe(x, shapes.Bound) && c.mayBe(y, shapes.Bound) {
		return c.truth(c.either(x, isMethod, func(x value) value {
			return c.either(y, isMethod, func(y value) value { return c.equalMethods(x, y) }, func(value) value { return starlark.False })
		}, func(x value) value { return boolean(c.equal(x, y)) }))
	}
	return c.holdsForPairs(x, y, func(x, y value) ir.Value {
		_, constantX := x.(starlark.Value)
		_, constantY := y.(starlark.Value)
		switch t := shapes.Kind(c.typeOf(x)); {
		case constantX && constantY:
			return c.equal(x, y)
		case c.mayBe(x, "int", "float") && isNumber(y) || c.mayBe(y, "int", "float") && isNumber(x):
			return c.comparePerTrial(syntax.EQL, x, y)
		case c.mayBe(x, shapes.Tally) || c.mayBe(y, shapes.Tally):
			c.fail()
		case string(t) != c.typeOf(y):
			return ir.False
		case t == shapes.List || t == shapes.Tuple || t == shapes.Range:
			return c.truth(c.library("equal_sequences", x, y))
		case t == shapes.Dict || t == shapes.Set:
			return c.truth(c.library("equal_"+string(t)+"s", x, y))
		case t == shapes.Ratio:
			c.fail()
		}
		return c.same(x, y)
	})
}

// equalMethods compares bound methods, which are equal if they bind one function to one object.
func (c *compiler) equalMethods(x, y value) value {
	shared := func(i int) ir.Value {
		part := func(method value) value {
			if constant, ok := method.(*builtins.Bound); ok {
				return [...]value{constant.Function, constant.Self}[i]
			}
			return c.cell(method.(*object), i)
		}
		return c.isIdentical(c.cases(x, part), c.cases(y, part))
	}
	return boolean(c.b.And(shared(0), shared(1)))
}

// matcher is equal for one value that meets many. It takes a tuple apart only once.
func (c *compiler) matcher(x value) func(y value) ir.Value {
	var items []value
	if o, ok := x.(*object); ok && o.Kind == shapes.Tuple {
		items, _ = c.fixedItems(o)
	}
	plain := items != nil && !slices.ContainsFunc(items, func(item value) bool { return c.mayBe(item, equalByContent...) })
	return func(y value) ir.Value {
		tuple, ok := y.(starlark.Tuple)
		if !ok || !plain {
			return c.equal(x, y)
		}
		all := maskOf(len(tuple) == len(items))
		for k := 0; k < len(items) && all != ir.False; k++ {
			all = c.b.And(all, c.equal(items[k], tuple[k]))
		}
		return all
	}
}

func (c *compiler) holdsForPairs(x, y value, cond func(x, y value) ir.Value) ir.Value {
	return c.holds(x, func(x value) ir.Value {
		return c.holds(y, func(y value) ir.Value { return cond(x, y) })
	})
}

func (c *compiler) less(x, y value) ir.Value { return c.order(syntax.LT, x, y) }

// ordered lists the types besides numbers that have an order.
var ordered = []shapes.Kind{shapes.List, shapes.Tuple, shapes.Set, "string", "bytes", "bool", "int", "float"}

// order compiles < or <=.
func (c *compiler) order(op syntax.Token, x, y value) ir.Value {
	if isNumber(x) && isNumber(y) {
		s, t := c.rangeOf(x), c.rangeOf(y)
		switch {
		case s.Hi < t.Lo || op == syntax.LE && s.Hi <= t.Lo:
			return ir.True
		case s.Lo > t.Hi || op == syntax.LT && s.Lo >= t.Hi:
			return ir.False
		case op == syntax.LT:
			return c.b.Binary(ir.Less, c.lift(x).col, c.lift(y).col)
		}
		return c.b.Binary(ir.LessEq, c.lift(x).col, c.lift(y).col)
	}
	if c.mayHold(x, c.isObject) || c.mayHold(y, c.isObject) {
		return c.truth(c.compareObjects(op, x, y))
	}
	if c.frame.python && (c.mayBe(x, "bool") || c.mayBe(y, "bool")) {
		return c.order(op, c.countBool(x), c.countBool(y))
	}
	if v, ok := c.tabulatePair(x, y, maxTable, c.comparer(op)); ok {
		return c.truth(v)
	}
	if f := c.factsOf(x); !f.HasNumbers() && !c.mayBe(x, ordered...) {
		c.fail()
	}
	if c.typeOf(x) == "string" && c.typeOf(y) == "string" {
		return c.comparePerTrial(op, x, y)
	}
	if c.areManyTuples(x) && c.areManyTuples(y) {
		return c.truth(c.library("ordered_sequences", x, y, starlark.Bool(op == syntax.LE)))
	}
	return c.holdsForPairs(x, y, func(x, y value) ir.Value {
		_, constantX := x.(starlark.Value)
		_, constantY := y.(starlark.Value)
		switch t := shapes.Kind(c.typeOf(x)); {
		case constantX && constantY || isNumber(x) && isNumber(y) || t == "string" && c.typeOf(y) == "string":
			return c.order(op, x, y)
		case c.mayBe(x, "int", "float") && isNumber(y) || c.mayBe(y, "int", "float") && isNumber(x):
			return c.comparePerTrial(op, x, y)
		case string(t) != c.typeOf(y) || t != shapes.List && t != shapes.Tuple && t != shapes.Set:
			c.fail()
		}
		orEqual := starlark.Bool(op == syntax.LE)
		if c.mayBe(x, shapes.Set) {
			return c.truth(c.library("ordered_sets", x, y, orEqual))
		}
		return c.truth(c.library("ordered_sequences", x, y, orEqual))
	})
}

// areManyTuples reports whether v is a wide choice of constant tuples of one length, such as the squares of a board.
// Two of those are better compared part by part than pair by pair.
func (c *compiler) areManyTuples(v value) bool {
	r, ok := v.(*dynamic)
	if !ok || len(r.IDs) <= maxChain {
		return false
	}
	all := c.candidates(r, maxRows)
	return all != nil && !slices.ContainsFunc(all, func(one starlark.Value) bool {
		tuple, isTuple := one.(starlark.Tuple)
		return !isTuple || len(tuple) != starlark.Len(all[0])
	})
}

func (c *compiler) comparePerTrial(op syntax.Token, x, y value) ir.Value {
	compare := c.comparer(op)
	return c.truth(c.perTrial(givesBool, []value{x, y}, func(args starlark.Tuple) starlark.Value { return compare(args[0], args[1]) }))
}

// contains compiles "item in container".
func (c *compiler) contains(container, item value) ir.Value {
	if c.mayHold(container, c.isObject) {
		return c.truth(c.byClass(container, func(o value) value { return c.operator("contains", o, item) },
			func(plain value) value { return boolean(c.contains(plain, item)) }))
	}
	in := c.comparer(syntax.IN)
	limit := maxTable
	if isNumber(item) {
		limit = 64 // comparing with each member is cheaper than a long table
	}
	if v, ok := c.tabulatePair(item, container, limit, in); ok {
		return c.truth(v)
	}
	return c.holds(container, func(container value) ir.Value {
		switch shapes.Kind(c.typeOf(container)) {
		case shapes.List, shapes.Tuple:
			return c.listHas(container, item)
		case shapes.Generator:
			return c.truth(c.library("sequence_has", container, item))
		case shapes.Range:
			if f := c.factsOf(item); c.frame.python && f.Floats.Some {
				return c.truth(c.library("sequence_has", container, item))
			}
			return c.truth(c.library("range_has", container, c.whole(c.plainInPython(item))))
		case shapes.Dict, shapes.Set, shapes.Record, shapes.Tally:
			return c.hasKey(container, item)
		case "string":
			isPart := func(args starlark.Tuple) starlark.Value { return in(args[0], args[1]) }
			return c.truth(c.perTrial(givesBool, []value{c.plainInPython(item), container}, isPart))
		}
		return c.truth(c.fail())
	})
}

// find returns the index of an item in a list on the heap, or −1. It reports
// false for any other list, or if the engine cannot tell what is equal.
func (c *compiler) find(list, item value) (value, bool) {
	o, ok := list.(*object)
	if !ok || o.class == nil || !o.Grows || !c.equalIsSame(&dynamic{Facts: c.loadable(o.class, 0)}, item) {
		return nil, false
	}
	r := c.lift(item)
	return c.ints(c.b.Find(c.at.mask, o.address, c.column(&r)), ranges.Between(-1, ir.MaxItems)), true
}

func (c *compiler) listHas(list, item value) ir.Value {
	if index, ok := c.find(list, item); ok {
		return c.less(integer(-1), index)
	}
	v, ok := c.view(list)
	if !ok || v.n > 256 || c.mayHold(item, c.hasOwnEquality) {
		return c.truth(c.library("sequence_has", list, item))
	}
	found, equals := ir.False, c.matcher(item)
	for k := range v.n {
		present := v.present(k)
		yes, _ := c.split(present)
		c.under(yes, func() { present = c.b.And(present, equals(v.item(k))) })
		found = c.b.Or(found, present)
	}
	return found
}

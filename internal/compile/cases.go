package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/ir"
)

// Limits on going through the things that a value can be.
const (
	maxObjectCases = 16 // with more objects from one site, the heap is faster
	maxChain       = 8  // with more comparisons, a lookup is faster
	maxTable       = 4096
	maxRows        = 1 << 15 // of a table of things, such as the rows of a sheet
)

// cases compiles f once for each thing that v can be, once for its numbers and
// once for its unknown strings, and merges the results.
func (c *compiler) cases(v value, f func(part value) value) value {
	r, ok := v.(*rolled)
	if !ok || !r.hasOthers() || len(r.ids) == 0 && !r.hasNumbers() {
		return f(v)
	}
	c.spareCases(r.ids)
	n := len(r.ids)
	parts := n
	for _, has := range []bool{r.hasNumbers(), r.text} {
		if has {
			parts++
		}
	}
	return c.firstOf(parts, func(i int) ir.Value {
		switch {
		case i == parts-1:
			return ir.True
		case i < n:
			return c.is(r, r.ids[i])
		}
		return c.numberLanes(r)
	}, func(i int) value {
		c.spend(1)
		switch {
		case i < n:
			return f(c.thing(r.ids[i], r.col))
		case i == n && r.hasNumbers():
			return f(c.narrow(*r, facts{ints: r.ints, floats: r.floats}))
		}
		return f(&rolled{facts: facts{text: true}, col: r.col})
	})
}

// spareCases moves a large crowd of objects to the heap, where one class stands for all.
func (c *compiler) spareCases(ids []int) {
	if len(ids) <= maxObjectCases {
		return
	}
	crowds := map[*site]int{}
	for _, id := range ids {
		if o, ok := c.byID[id].(*object); ok && o.kind != functionKind {
			if crowds[o.site]++; crowds[o.site] > maxObjectCases {
				c.moveToHeap(o.site)
			}
		}
	}
}

// holds is cases for a condition.
func (c *compiler) holds(v value, cond func(part value) ir.Value) ir.Value {
	return c.truth(c.cases(v, func(part value) value { return boolean(cond(part)) }))
}

// forCases is cases for an action.
func (c *compiler) forCases(v value, action func(part value)) value {
	return c.cases(v, func(part value) value {
		action(part)
		return starlark.None
	})
}

// candidates lists the constants that r can be, if there are at most limit: things, or ints.
func (c *compiler) candidates(r *rolled, limit int) (all []starlark.Value) {
	switch {
	case r.text || r.floats.some || r.ints.some && len(r.ids) > 0 || len(r.ids) > limit:
	case r.ints.some && r.ints.hi-r.ints.lo < float64(limit):
		for n := int(r.ints.lo); n <= int(r.ints.hi); n++ {
			all = append(all, starlark.MakeInt(n))
		}
	default:
		for _, id := range r.ids {
			if c.constant(id) == nil {
				return nil
			}
			all = append(all, c.constant(id))
		}
	}
	return all
}

// tabulate computes f, which gives nil for an error, for every constant that v
// can be. It reports false if v has more than limit of them, or anything else.
func (c *compiler) tabulate(v value, limit int, f func(starlark.Value) starlark.Value) (value, bool) {
	r, ok := v.(*rolled)
	if !ok {
		if constant, ok := v.(starlark.Value); ok {
			return c.alive(f(constant)), true
		}
		return nil, false
	}
	keys := c.candidates(r, limit)
	if keys == nil {
		return nil, false
	}
	c.spend(len(keys))
	results := make([]starlark.Value, len(keys))
	for i, key := range keys {
		results[i] = f(key)
	}
	c.require(c.among(r, keys, func(i int) bool { return results[i] != nil }))
	return c.table(r, keys, results), true
}

// tabulatePair is tabulate for two operands.
func (c *compiler) tabulatePair(x, y value, limit int, f func(x, y starlark.Value) starlark.Value) (value, bool) {
	if y, ok := y.(starlark.Value); ok {
		return c.tabulate(x, limit, func(x starlark.Value) starlark.Value { return f(x, y) })
	}
	if x, ok := x.(starlark.Value); ok {
		return c.tabulate(y, limit, func(y starlark.Value) starlark.Value { return f(x, y) })
	}
	return nil, false
}

// table returns results[i] in the lanes in which r is keys[i]. Nil results do not matter.
func (c *compiler) table(r *rolled, keys, results []starlark.Value) value {
	all := c.factsOfAll(results)
	var common starlark.Value
	votes := 0 // Boyer and Moore's majority vote
	for _, result := range results {
		if result == nil {
			continue
		}
		if votes == 0 {
			common = result
		}
		if votes--; c.identical(common, result) {
			votes += 2
		}
	}
	if all.isBool() {
		return boolean(c.among(r, keys, func(i int) bool { return results[i] == starlark.True }))
	}
	var others []int
	for i, result := range results {
		if result != nil && !c.identical(common, result) {
			others = append(others, i)
		}
	}
	if len(others) <= maxChain {
		var merged value = common
		for _, i := range others {
			merged = c.merge(c.same(r, keys[i]), results[i], merged)
		}
		return c.settled(merged)
	}
	col := c.lookup(r, keys, func(i int) float64 {
		if results[i] == nil {
			return 0
		}
		return c.encode(results[i])
	})
	isInt := c.among(r, keys, func(i int) bool { _, ok := smallInt(results[i]); return ok || !all.floats.some })
	return c.settle(&rolled{facts: all, col: col, isInt: isInt})
}

// among returns the lanes in which r is a key that passes the test.
func (c *compiler) among(r *rolled, keys []starlark.Value, test func(i int) bool) ir.Value {
	var passing, failing []starlark.Value
	for i, key := range keys {
		if test(i) {
			passing = append(passing, key)
		} else {
			failing = append(failing, key)
		}
	}
	anyOf := func(keys []starlark.Value) ir.Value {
		mask := ir.False
		for _, key := range keys {
			mask = c.b.Or(mask, c.same(r, key))
		}
		return mask
	}
	switch {
	case len(passing) <= min(len(failing), maxChain):
		return anyOf(passing)
	case len(failing) <= maxChain:
		return c.b.Not(anyOf(failing))
	}
	flags := c.lookup(r, keys, func(i int) float64 {
		if test(i) {
			return 1
		}
		return 0
	})
	return c.b.Binary(ir.Equal, flags, c.b.Constant(1))
}

func (c *compiler) lookup(r *rolled, keys []starlark.Value, entry func(i int) float64) ir.Value {
	if r.ints.some {
		entries := make([]float64, len(keys))
		for i := range entries {
			entries[i] = entry(i)
		}
		return c.b.Lookup(c.at.mask, r.col, ir.Table{Entries: entries, First: int(r.ints.lo)})
	}
	first := r.ids[0]
	entries := make([]float64, slices.Max(r.ids)-first+1)
	c.spend(len(entries) / 8)
	for i, id := range r.ids {
		entries[id-first] = entry(i)
	}
	return c.b.Lookup(c.at.mask, r.col, ir.Table{Entries: entries, First: first, Boxed: true})
}

package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// Limits on going through the symbols that a value can be.
const (
	maxObjectCases = 16 // with more objects from one site, the heap is faster
	maxChain       = 8  // with more comparisons, a lookup is faster
	maxTable       = 4096
	maxRows        = 1 << 15 // of a table of symbols, such as the rows of a sheet
)

// cases compiles f once for each symbol that v can be, once for its numbers and
// once for its unknown strings, and merges the results.
func (c *compiler) cases(v value, f func(part value) value) value {
	r, ok := v.(*dynamic)
	if !ok || !r.HasSymbols() || len(r.IDs) == 0 && !r.HasNumbers() {
		return f(v)
	}
	c.moveCrowdsToHeap(r.IDs)
	c.uniteLists(r.IDs)
	n := len(r.IDs)
	parts := n
	for _, has := range []bool{r.HasNumbers(), r.Text} {
		if has {
			parts++
		}
	}
	return c.switchOn(parts, func(i int) ir.Value {
		switch {
		case i < n:
			return c.is(r, r.IDs[i])
		case i == parts-1:
			return ir.True
		}
		return c.isNumberIn(r)
	}, func(i int) value {
		c.spend(1)
		switch {
		case i < n:
			return f(c.symbol(r.IDs[i], r.col))
		case i == n && r.HasNumbers():
			return f(c.narrow(*r, ranges.Facts{Ints: r.Ints, Floats: r.Floats}))
		}
		return f(&dynamic{Facts: ranges.Facts{Text: true}, col: r.col})
	})
}

// moveCrowdsToHeap moves a large crowd of objects to the heap, where one class stands for all.
func (c *compiler) moveCrowdsToHeap(ids []int) {
	if len(ids) <= maxObjectCases {
		return
	}
	crowds := map[*site]int{}
	for _, id := range ids {
		if o, ok := c.byID[id].(*object); ok && o.Kind != shapes.Function {
			crowds[o.site]++
			if crowds[o.site] > maxObjectCases {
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

// candidates lists the constants that r can be, if there are at most limit: symbols, or ints.
func (c *compiler) candidates(r *dynamic, limit int) (all []starlark.Value) {
	switch {
	case r.Text || r.Floats.Some || r.Ints.Some && len(r.IDs) > 0 || len(r.IDs) > limit:
	case r.Ints.Some && r.Ints.Hi-r.Ints.Lo < float64(limit):
		for n := int(r.Ints.Lo); n <= int(r.Ints.Hi); n++ {
			all = append(all, starlark.MakeInt(n))
		}
	default:
		for _, id := range r.IDs {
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
	r, ok := v.(*dynamic)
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

// table returns results[i] in the trials in which r is keys[i]. Nil results do not matter.
func (c *compiler) table(r *dynamic, keys, results []starlark.Value) value {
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
		if c.identical(common, result) {
			votes++
		} else {
			votes--
		}
	}
	if all.IsBool() {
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
	isInt := c.among(r, keys, func(i int) bool { _, ok := smallInt(results[i]); return ok || !all.Floats.Some })
	return c.settle(&dynamic{Facts: all, col: col, isInt: isInt})
}

// among returns the trials in which r is a key that passes the test.
func (c *compiler) among(r *dynamic, keys []starlark.Value, test func(i int) bool) ir.Value {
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

func (c *compiler) lookup(r *dynamic, keys []starlark.Value, entry func(i int) float64) ir.Value {
	if r.Ints.Some {
		entries := make([]float64, len(keys))
		for i := range entries {
			entries[i] = entry(i)
		}
		return c.b.Lookup(c.at.mask, r.col, ir.Table{Entries: entries, First: int(r.Ints.Lo)})
	}
	first := r.IDs[0]
	entries := make([]float64, slices.Max(r.IDs)-first+1)
	c.spend(len(entries) / 8)
	for i, id := range r.IDs {
		entries[id-first] = entry(i)
	}
	return c.b.Lookup(c.at.mask, r.col, ir.Table{Entries: entries, First: first, Boxed: true})
}

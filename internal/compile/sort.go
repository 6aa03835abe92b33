package compile

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// maxNetwork is the longest list that is sorted in columns; the work grows with its square.
const maxNetwork = 32

// A sortEntry is one place of a list that is being sorted.
type sortEntry struct {
	present   ir.Value
	item, key value
}

// sort returns the items in the order of their keys, and keeps the order of ties. It may use up the list.
func (c *compiler) sort(items, keys *object, reverse bool) value {
	entries, ok := c.sortEntries(items, keys)
	if !ok {
		return c.sortOnHeap(items, keys, reverse)
	}
	plain := items == keys
	for _, e := range entries {
		f := c.factsOf(e.key)
		plain = plain && !f.HasSymbols() && !f.Floats.Some
	}
	if plain {
		c.sortInts(entries, reverse)
	} else {
		eachNeighbourPair(entries, func(a, b *sortEntry) { c.exchange(a, b, reverse) })
	}
	sorted := c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"sorted"}}, nil)
	entry := c.at
	for _, e := range entries {
		// Nested paths show that the list has no holes.
		c.at, _ = c.split(e.present)
		if c.at == nil {
			break
		}
		c.push(sorted, e.item)
	}
	c.at = entry
	return sorted
}

func (c *compiler) sortEntries(items, keys *object) ([]sortEntry, bool) {
	if items.class != nil || keys.class != nil {
		return nil, false
	}
	from, _ := c.view(items)
	by, _ := c.view(keys)
	if from.n != by.n || from.n > maxNetwork && (!c.request.Solving || from.n > maxPool) {
		return nil, false
	}
	entries := make([]sortEntry, from.n)
	for k := range entries {
		entries[k] = sortEntry{from.present(k), from.item(k), by.item(k)}
	}
	return entries, true
}

// eachNeighbourPair visits the pairs that an insertion sort would compare at worst.
func eachNeighbourPair(entries []sortEntry, order func(a, b *sortEntry)) {
	for last := range entries {
		for k := last; k > 0; k-- {
			order(&entries[k-1], &entries[k])
		}
	}
}

// exchange swaps two neighbours in the trials in which the second belongs first. Absent ones go last.
func (c *compiler) exchange(a, b *sortEntry, reverse bool) {
	both, sooner := c.b.And(a.present, b.present), ir.False
	yes, _ := c.split(both)
	c.under(yes, func() {
		if reverse {
			sooner = c.less(a.key, b.key)
		} else {
			sooner = c.less(b.key, a.key)
		}
	})
	swap := c.b.Or(c.b.AndNot(b.present, a.present), c.b.And(both, sooner))
	*a, *b = sortEntry{c.b.Or(a.present, b.present), c.pick(swap, b.item, a.item), c.pick(swap, b.key, a.key)},
		sortEntry{both, c.pick(swap, a.item, b.item), c.pick(swap, a.key, b.key)}
}

// sortInts needs only minima and maxima, since equal ints cannot be told apart.
func (c *compiler) sortInts(entries []sortEntry, reverse bool) {
	var all ranges.Interval
	for _, e := range entries {
		all = all.Join(c.rangeOf(e.item))
	}
	first, second, last := ir.Min, ir.Max, math.Max
	if reverse {
		first, second, last = second, first, math.Min
	}
	// An absent item stands in as the last that any could be.
	for k, e := range entries {
		entries[k].item = c.pick(e.present, e.item, starlark.MakeInt64(int64(last(all.Lo, all.Hi))))
	}
	if c.request.Solving {
		c.sortAsPool(entries, reverse)
	}
	eachNeighbourPair(entries, func(a, b *sortEntry) {
		if !c.request.Solving {
			a.item, b.item = c.extreme(first, a.item, b.item), c.extreme(second, a.item, b.item)
		}
		a.present, b.present = c.b.Or(a.present, b.present), c.b.And(a.present, b.present)
	})
}

// sortOnHeap has the engine sort, if each key comes down to the same count of numbers.
func (c *compiler) sortOnHeap(items, keys *object, reverse bool) value {
	for _, list := range []*object{items, keys} {
		if list.class == nil {
			c.moveToHeap(list.site)
		}
	}
	if f := c.loadable(keys.class, 0); !f.HasSymbols() && !reverse {
		c.b.Sort(c.at.mask, items.address, keys.address)
		return items
	}
	m, fits := c.setMark(), true
	defer c.dropMark(m)
	numbers := c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"numbers"}}, nil)
	c.each(keys, func(key value) {
		parts := c.numbersOfKey(key, 0)
		fits = fits && parts != nil
		for _, part := range parts {
			if reverse {
				part = c.unary(syntax.MINUS, part)
			}
			c.push(numbers, part)
		}
	})
	if !fits {
		c.rewind(m)
		return c.library("merge_sorted", items, keys, starlark.Bool(reverse))
	}
	if numbers.class == nil {
		c.moveToHeap(numbers.site)
	}
	c.b.Sort(c.at.mask, items.address, numbers.address)
	return items
}

// numbersOfKey returns numbers that sort as the key does, or nil.
func (c *compiler) numbersOfKey(key value, depth int) (numbers []value) {
	switch shapes.Kind(c.typeOf(key)) {
	case "number", "bool":
		return []value{c.countBool(key)}
	case "string":
		f := c.factsOf(key)
		var all []string
		for _, id := range f.IDs {
			all = append(all, string(c.constant(id).(starlark.String)))
		}
		slices.Sort(all)
		if rank, ok := c.tabulate(key, maxTable, func(s starlark.Value) starlark.Value {
			at, _ := slices.BinarySearch(all, string(s.(starlark.String)))
			return starlark.MakeInt(at)
		}); ok {
			return []value{rank}
		}
	case shapes.Tuple:
		n, fixed := smallInt(c.length(key))
		for k := 0; fixed && k < n && depth < 3; k++ {
			more := c.numbersOfKey(c.index(key, integer(k)), depth+1)
			if more == nil {
				return nil
			}
			numbers = append(numbers, more...)
		}
	}
	return numbers
}

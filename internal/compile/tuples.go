package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
)

// A tuple has no identity, so one that is stored on the heap can be copied there, and stay in columns itself.
// The copies of one size in one cell are one class, wherever they were made. A queue of events thus compares
// its entries with one piece of code, and not with one for each pair of places that add to it.

// tupleKey names the class of the copies in a cell.
func tupleKey(holder *class, i, size int) siteKey {
	return siteKey{context: contextOf(contextOf(0, holder.key), i), kind: shapes.Tuple, size: size, names: "stored"}
}

// storable returns v, with a copy in place of each tuple that would cost more as it is.
func (c *compiler) storable(holder *class, i int, v value) value {
	if !c.mayBe(v, shapes.Tuple) {
		return v
	}
	size := func(id int) int { return sizeOfTuple(c.byID[id]) }
	isCopied := func(id int) bool {
		o, inColumns := c.byID[id].(*object)
		return size(id) > 0 && (inColumns && o.inLoop || c.hints.onHeap[tupleKey(holder, i, size(id))])
	}
	copyOf := func(tuple value) value {
		items, _ := c.fixedItems(tuple)
		key := tupleKey(holder, i, len(items))
		if !c.hints.onHeap[key] {
			// Tuples that were stored as they are must now be copied too.
			c.hints.onHeap[key] = true
			c.abandon(errForget)
		}
		return c.newOnHeap(c.site(key), shapes.Shape{Kind: shapes.Tuple, Size: len(items)}, items)
	}
	ids := c.factsOf(v).IDs
	// A wide choice of constants, such as the cards of a deck, is best left so. Copies within copies must end.
	if len(ids) > maxObjectCases || !slices.ContainsFunc(ids, isCopied) || holder.key.names == "stored" {
		return v
	}
	return c.cases(v, func(part value) value {
		if ids := c.factsOf(part).IDs; len(ids) == 1 && isCopied(ids[0]) {
			return copyOf(part)
		}
		return part
	})
}

// copiesTuples reports whether a few constants, to be put in a list, include a tuple that [compiler.storable] would copy.
func (c *compiler) copiesTuples(list *class, items starlark.Indexable) bool {
	if items.Len() > maxObjectCases {
		return false
	}
	for k := range items.Len() {
		if c.hints.onHeap[tupleKey(list, 0, sizeOfTuple(items.Index(k)))] {
			return true
		}
	}
	return false
}

// sizeOfTuple returns the length of a symbol that is a short tuple, as a constant or written out in columns, or else 0.
func sizeOfTuple(symbol any) int {
	const longest = 12
	size := 0
	switch tuple := symbol.(type) {
	case starlark.Tuple:
		size = len(tuple)
	case *object:
		if tuple.Kind == shapes.Tuple && !tuple.Grows {
			size = tuple.Size
		}
	}
	if size > longest {
		return 0
	}
	return size
}

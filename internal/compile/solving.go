package compile

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A program for the exact solver has the same odds as one for sampling, but not the same luck. It
// keeps shuffles and sorts whole, where the other has swaps and comparisons that hide what they are.

// maxPool is the most items that are sorted in columns for the solver.
const maxPool = 128

// maxSolvedList is the longest list of rolls that is kept off the heap for the solver, which can then forget each once it is read.
const maxSolvedList = 1000

// isBetterSolvedInColumns reports whether a loop over n items such as this is worth writing out for the solver.
func (c *compiler) isBetterSolvedInColumns(item value, n int) bool {
	_, isRolled := item.(*dynamic)
	return c.request.Solving && isRolled && n <= maxSolvedList
}

// anyOf returns a value that may be any of the items, but has no column yet. It reports false if they are
// ints in some trials or places and floats in others, since then each would need a second column.
func (c *compiler) anyOf(items []value) (whole dynamic, columns []ir.Value, ok bool) {
	for _, item := range items {
		r := c.lift(item)
		whole.Facts, whole.origin = whole.Join(&r.Facts), whole.origin.or(r.origin)
		columns = append(columns, c.column(&r))
	}
	whole.isInt = maskOf(whole.Ints.Some)
	return whole, columns, !whole.Ints.Some || !whole.Floats.Some
}

func (c *compiler) inColumn(whole dynamic, column ir.Value) value {
	whole.col = column
	return c.settle(&whole)
}

// shuffleLazily gives each place of a list in columns a card, which the solver deals when it is looked at.
func (c *compiler) shuffleLazily(list *object) {
	items, fixed := c.fixedItems(list)
	whole, columns, plain := c.anyOf(items)
	if !fixed || !plain || len(items) != len(list.cells) {
		c.moveToHeap(list.site)
	}
	if len(items) < 2 {
		return
	}
	c.unrollsMore = true
	for i, card := range c.b.Deck(c.at.mask, whole.isInt, columns) {
		c.write(&list.cells[i].slot, c.inColumn(whole, card))
	}
}

// pooled returns items in rising order, or in any order unless sorted holds. It returns nil if it cannot.
func (c *compiler) pooled(sorted ir.Value, items []value) (pooled []value) {
	whole, columns, plain := c.anyOf(items)
	if !plain {
		return nil
	}
	if _, constant := allConstant(items); constant && sorted == ir.False || len(items) < 2 {
		return items
	}
	for _, column := range c.b.Pool(sorted, columns) {
		pooled = append(pooled, c.inColumn(whole, column))
	}
	return pooled
}

// sortAsPool sorts entries whose items are ints.
func (c *compiler) sortAsPool(entries []sortEntry, reverse bool) {
	items := make([]value, len(entries))
	for k, e := range entries {
		items[k] = e.item
	}
	if _, ok := allConstant(items); ok {
		slices.SortFunc(items, func(a, b value) int { return cmp.Compare(c.rangeOf(a).Lo, c.rangeOf(b).Lo) })
	} else {
		items = c.pooled(ir.True, items)
	}
	if reverse {
		slices.Reverse(items)
	}
	for k, item := range items {
		entries[k].item = item
	}
}

// keptFromPool is keptDice for the solver.
func (c *compiler) keptFromPool(t builtins.DiceTerm) value {
	dice := make([]value, t.N)
	for i := range dice {
		dice[i] = c.nextInRange(integer(1), integer(t.Sides))
	}
	dice = c.pooled(ir.True, dice)
	if !t.Lowest {
		slices.Reverse(dice)
	}
	total := integer(0)
	for _, die := range dice[:t.Keep] {
		total = c.arithmetic(syntax.PLUS, total, die)
	}
	return c.arithmetic(syntax.STAR, integer(t.Sign), total)
}

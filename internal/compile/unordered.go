package compile

import (
	"slices"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/tree"
)

// The solver is told of lists and dicts whose order is never read, since trials that differ only in that are one state.

func (c *compiler) evalForSolver(e tree.Expr) (v value) {
	if c.orders.Harmless[e] && c.watched == 0 {
		v = c.evalWatched(e)
	} else {
		v = c.evalByKind(e)
	}
	c.poolIfUnordered(e, v)
	return v
}

// poolIfUnordered is shown each value of an expression of the rules. It pools the items of a new list whose order is free.
func (c *compiler) poolIfUnordered(e tree.Expr, v value) {
	if c.frame.library || c.hints.keepsOrder || v == nil {
		return
	}
	c.checkOrderIsFree(e, v)
	list, ok := v.(*object)
	if _, isName := e.(*tree.Name); !ok || isName || list.Kind != shapes.List {
		return
	}
	if !c.orders.IsUnordered(c.frame.Function, c.frame.module, e, c.itemsMayHold(list, c.differsInTies, 0)) {
		return
	}
	if list.class != nil {
		c.b.Unorder(c.at.mask, list.address)
		return
	}
	items, fixed := c.fixedItems(list)
	isObject := func(item value) bool { _, ok := item.(*object); return ok }
	if !fixed || len(items) != len(list.cells) || len(items) > maxPool || slices.ContainsFunc(items, isObject) {
		return
	}
	for i, item := range c.pooled(ir.False, items) {
		c.write(&list.cells[i].slot, item)
	}
}

// checkOrderIsFree starts again, with every list in order, if a result does not meet what package orders took for granted.
func (c *compiler) checkOrderIsFree(n tree.Node, result value) {
	if c.hints.keepsOrder {
		return
	}
	isRounded := c.orders.Sums[n] && (!isNumber(result) || c.factsOf(result).Floats.Some)
	mayTie := c.orders.Picks[n] && c.mayHoldWithin(result, c.differsInTies, 0) ||
		c.orders.Sorts[n] && c.itemsMayHold(result, c.differsInTies, 0) ||
		c.orders.Keys[n] && c.mayHoldWithin(result, c.differsFromEquals, 0)
	if isRounded || mayTie {
		c.keepOrders()
		c.abandon(errRestart)
	}
}

// differsInTies is the trait of values for which it can matter which of two that sort alike is taken.
func (c *compiler) differsInTies(id int) bool {
	return c.ofKind(shapes.Instance)(id) || c.mayChange(id)
}

// differsFromEquals is the same for two that == finds alike.
func (c *compiler) differsFromEquals(id int) bool {
	class, hasBase := c.classAt(id)
	return !hasBase && class != nil && class.HasSpecial("__eq__") || c.mayChange(id)
}

func (c *compiler) mayChange(id int) bool {
	return c.ofKind(shapes.List, shapes.Dict, shapes.Set)(id) && c.constant(id) == nil
}

// ranksKeys reports whether a dict's keys need their ranks. Otherwise it is enough to know which it has.
func (c *compiler) ranksKeys(o *object) bool {
	return !c.request.Solving || o.class != nil || c.hints.ranked[o.site.key]
}

// needRanks starts again if a dict was compiled without them.
func (c *compiler) needRanks(o *object) {
	if !c.ranksKeys(o) {
		c.hints.ranked[o.site.key] = true
		c.abandon(errRestart)
	}
}

// forget puts a constant in a cell that has left its list, so that what it held does not tell states apart.
func (c *compiler) forget(item *cell) {
	if r, ok := item.merged.(*dynamic); ok && r.Ints.Some && r.Ints.Magnitude() < 1<<31 {
		c.write(&item.slot, integer(int(r.Ints.Lo)))
	}
}

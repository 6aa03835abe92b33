package compile

import "github.com/swingset/swingset/internal/lang/tree"

// Package orders reads only text, in which a property, a defaultdict or an iterator changes things unseen.
// So what it took to be harmless is watched as it is compiled, and if it is not, every list keeps its order.

// evalWatched compiles an expression that must change nothing older than itself.
func (c *compiler) evalWatched(e tree.Expr) value {
	start := c.b.Len()
	c.serial++
	c.watched = c.serial
	defer func() { // also if every trial fails here
		c.watched = 0
		if c.b.ChangesHeapSince(start) || c.orders.Skippable[e] && c.b.MayTrapSince(start) {
			c.keepOrders()
		}
	}()
	return c.evalByKind(e)
}

// keepOrders has the trial compiled again, with no list taken as a multiset.
func (c *compiler) keepOrders() { c.hints.keepsOrder, c.outdated = true, true }

package exact

import "github.com/swingset/swingset/internal/ir"

// A copier makes a new plan of what some nodes need, and simplifies it on the way.
type copier struct {
	*plan
	done    map[*node]*node
	regions map[*region]*region // any other becomes the top
	carries []*node             // old ones, whose next values are yet to be copied
}

func newCopier(b *budget) *copier {
	return &copier{plan: newPlan(b), done: map[*node]*node{}, regions: map[*region]*region{}}
}

// copyAll returns the copies of the nodes, and gives the new plan those of the effects.
func (c *copier) copyAll(effects, nodes []*node) []*node {
	c.copyEffects(effects, c.top)
	copies := c.copyEach(nodes)
	for len(c.carries) > 0 {
		old := c.carries[0]
		c.carries = c.carries[1:]
		c.done[old].next = c.copy(old.next)
	}
	return copies
}

func (c *copier) copyEach(nodes []*node) []*node {
	copies := make([]*node, len(nodes))
	for i, n := range nodes {
		copies[i] = c.copy(n)
	}
	return copies
}

func (c *copier) copyEffects(effects []*node, to *region) {
	for _, effect := range effects {
		if copied := c.copy(effect); !copied.isConstant() && copied.guard != c.no {
			to.effects = append(to.effects, copied)
		}
	}
}

func (c *copier) homeOf(n *node) *region {
	if r := c.regions[n.home]; r != nil {
		return r
	}
	return c.top
}

func (c *copier) copy(n *node) *node {
	if c.done[n] == nil {
		c.done[n] = c.build(n)
	}
	return c.done[n]
}

func (c *copier) build(n *node) *node {
	if n.isConstant() {
		return c.constant(n.x)
	}
	made := *n
	made.guard, made.next = c.yes, nil
	if n.guard != nil {
		made.guard = c.copy(n.guard)
	}
	switch {
	case made.guard == c.no && n.op == opChecked:
		return c.copy(n.in[0])
	case made.guard == c.no:
		return c.no
	case n.op == ir.Last && c.copy(n.in[0]) == c.no:
		return c.copy(n.in[2])
	case n.op == ir.Carry && n.isSteady():
		return c.copy(n.in[0])
	}
	made.in = c.copyEach(n.in)
	c.at = n.at
	switch {
	case n.op == ir.Loop:
		loop := c.newLoop(made.guard, c.homeOf(n))
		c.done[n], c.regions[n.body] = loop, loop.body
		c.copyEffects(n.body.effects, loop.body)
		loop.body.again = c.copy(n.body.again)
		return loop
	case n.op == ir.Last:
		return c.last(made.in[0], made.in[1], made.in[2])
	case n.op == ir.Carry:
		c.carries = append(c.carries, n)
	case n.op == ir.Merge:
		return c.merge(made.in[0], c.stepGiven(made.in[0], made.in[1]), made.in[2])
	case n.op < opConstant && n.op.Eval() != nil && !n.readsUniform:
		return c.pure(n.op, made.in...)
	case n.op == ir.Lookup || n.op == ir.Card || n.op == ir.Pool || n.op == ir.Nth:
		return c.add(made, nil)
	}
	return c.add(made, c.homeOf(n))
}

// isSteady reports whether a carry is the same at the start of every pass, as one that holds a function's result is.
func (n *node) isSteady() bool { return n.next == n || n.next == n.in[0] }

package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A path is the set of trials that reach some point. Paths form a tree, which
// shows without running anything when one holds another or two share no trial.
type path struct {
	mask    ir.Value
	parent  *path
	sibling *path // with it, makes up the parent
	depth   int
	// jump is an ancestor, so placed that any other is reached in a logarithmic number of steps
	// (Myers's skew-binary scheme). A switch over a thousand keys makes a tree that deep.
	jump *path
}

func (p *path) child(mask ir.Value) *path {
	child := &path{mask: mask, parent: p, depth: p.depth + 1, jump: p}
	if far := p.jump; far != nil && far.jump != nil && p.depth-far.depth == far.depth-far.jump.depth {
		child.jump = far.jump
	}
	return child
}

// ancestor returns the path above p at that depth, or p if it is no deeper.
func (p *path) ancestor(depth int) *path {
	for p.depth > depth {
		if p.jump.depth >= depth {
			p = p.jump
		} else {
			p = p.parent
		}
	}
	return p
}

// covers reports whether every trial of q is in p. The nil path covers all.
func (p *path) covers(q *path) bool { return p == nil || p == q.ancestor(p.depth) }

func (p *path) excludes(q *path) bool {
	if p == nil {
		return false
	}
	p, q = p.ancestor(q.depth), q.ancestor(p.depth)
	for p.parent != q.parent {
		if p.jump != q.jump {
			p, q = p.jump, q.jump
		} else {
			p, q = p.parent, q.parent
		}
	}
	return p.sibling == q
}

// A place is where in the rules the compiler is.
type place struct {
	at     *path // nil once every trial has returned, broken out or failed
	region *path // of the innermost code that is skipped when it has no trials
	frame  *frame
	loop   *loop
	locks  *lock
	// breakOut compiles a break from the innermost loop statement.
	breakOut func()
	node     tree.Node     // the operation being compiled, which names the objects that it makes
	line     tree.Position // the statement of the user's that it is part of
	// loopStart is the serial number at which the innermost run-time loop began, or 0.
	loopStart int
}

// split divides the present path by a condition. A side with no trials is nil.
func (c *compiler) split(cond ir.Value) (yes, no *path) {
	switch c.b.Decide(c.at.mask, cond) {
	case ir.True:
		return c.at, nil
	case ir.False:
		return nil, c.at
	}
	c.spend(c.at.depth / 16) // reads and writes climb the tree
	yes = c.at.child(c.b.And(c.at.mask, cond))
	no = c.at.child(c.b.AndNot(c.at.mask, cond))
	yes.sibling, no.sibling = no, yes
	return yes, no
}

// under compiles f for the trials of p, and returns those that come out at its end.
func (c *compiler) under(p *path, f func()) (end *path) {
	if p == nil {
		return nil
	}
	outside, finished := c.place, false
	c.at = p
	if p != c.region {
		c.region = p
		c.b.If(p.mask)
	}
	defer func() {
		if c.failing {
			_, c.failing = recover(), false
		} else if !finished {
			return // the whole attempt is being abandoned
		}
		if p != outside.region {
			c.b.EndIf()
		}
		c.returnTo(outside)
	}()
	f()
	finished = true
	return c.at
}

// fail traps every trial of the present path, and unwinds to the under that began it.
func (c *compiler) fail() value {
	if c.at != nil {
		c.b.Trap(c.at.mask)
	}
	c.failing = true
	panic("compile: a path failed outside any branch")
}

// require traps the trials in which cond does not hold. They stay in the path, with values that mean nothing.
func (c *compiler) require(cond ir.Value) {
	cond = c.b.Decide(c.at.mask, cond)
	if cond == ir.False {
		c.fail()
	}
	c.b.Trap(c.b.AndNot(c.at.mask, cond))
}

// exits counts the statements so far that take trials out of the present block.
func (c *compiler) exits() int {
	if c.loop == nil {
		return c.frame.returns
	}
	return c.frame.returns + c.loop.breaks + len(c.loop.continues)
}

// branch compiles an if statement; otherwise may be nil.
func (c *compiler) branch(cond ir.Value, then, otherwise func()) {
	exits := c.exits()
	yes, no := c.split(cond)
	yes = c.under(yes, then)
	if otherwise != nil {
		no = c.under(no, otherwise)
	}
	c.rejoin(c.exits() != exits, yes, no)
}

// rejoin goes on with the trials of ends, which are parts of the present path.
// Trapped trials come along, so the path only narrows if some trials have left.
func (c *compiler) rejoin(someLeft bool, ends ...*path) {
	var joined *path
	for _, end := range ends {
		switch {
		case end == nil:
		case !someLeft:
			return
		case joined == nil:
			joined = end
		default:
			joined = c.at.child(c.b.Or(joined.mask, end.mask))
		}
	}
	c.at = joined
}

// choose compiles a conditional expression.
func (c *compiler) choose(cond ir.Value, then, otherwise func() value) value {
	conds := [...]ir.Value{cond, ir.True}
	sides := [...]func() value{then, otherwise}
	return c.firstOf(len(sides), func(i int) ir.Value { return conds[i] }, func(i int) value { return sides[i]() })
}

// pick returns x where cond holds and y elsewhere.
func (c *compiler) pick(cond ir.Value, x, y value) value {
	switch cond {
	case ir.True:
		return x
	case ir.False:
		return y
	}
	return c.settled(c.merge(cond, x, y))
}

// firstOf gives each trial the result for the first of n conditions that holds in it, and traps those with none.
func (c *compiler) firstOf(n int, cond func(i int) ir.Value, result func(i int) value) value {
	entry := c.at
	var merged value
	for i := 0; i < n && c.at != nil; i++ {
		yes, no := c.split(cond(i))
		if yes == entry {
			return result(i)
		}
		c.under(yes, func() { merged = c.merge(yes.mask, result(i), merged) })
		c.at = no
	}
	if c.at != nil {
		c.b.Trap(c.at.mask)
	}
	c.at = entry
	return c.alive(c.settled(merged))
}

// shortChain is the number of cases up to which the last is best found by ruling out the others.
const shortChain = 3

// switchOn is firstOf for conditions of which exactly one holds in each trial. The last may be True.
// No case then waits on those before it, and one that only reads a value costs a single merge.
func (c *compiler) switchOn(n int, cond func(i int) ir.Value, result func(i int) value) value {
	entry := c.at
	var merged, first value
	for i := 0; i < n && c.at != nil; i++ {
		isLast, holds := i == n-1, ir.True
		if !isLast || n > shortChain {
			holds = c.b.Decide(c.at.mask, cond(i))
		}
		yes, no := c.at, (*path)(nil)
		if !isLast {
			yes, no = c.split(holds)
		}
		if yes == entry {
			return result(i)
		}
		if !holds.IsConstant() {
			yes.mask = c.b.And(entry.mask, holds)
		}
		var read value
		c.under(yes, func() {
			start := c.b.Len()
			v := result(i)
			_, isConstant := v.(starlark.Value)
			switch {
			case merged == nil:
				merged, first = v, v
			case isConstant && c.identical(v, first): // trials that no merge picks keep the first
			case c.b.Len() == start && !holds.IsConstant():
				read = v
			default:
				merged = c.merge(yes.mask, v, merged)
			}
		})
		if read != nil {
			merged = c.merge(holds, read, merged) // outside the branch, where later code can reuse it
		}
		c.at = no
	}
	c.at = entry
	return c.alive(c.settled(merged))
}

package compile

import (
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A loop is a for or while statement that is being compiled.
type loop struct {
	breaks    int
	continues []*path
}

// A loopKey names a loop that proved too long to unroll.
type loopKey struct {
	node    tree.Node
	context uint64
	passes  int
}

// Limits on unrolling, in passes and in column operations.
const (
	maxUnrolledPasses = maxRows
	plainBudget       = 600
	// largeBudget is for loops that would cost far more at run time, through the heap or through lookups.
	largeBudget = 20_000
	// namingBudget is for loops that give a dict a new name in each pass, which at run time would be looked for among all.
	namingBudget = 200_000
)

// inLoop compiles a loop, and goes on with the trials that did not return from within it.
// Passes reports whether any trial can get to the loop's end without a break.
func (c *compiler) inLoop(passes func() (ends bool)) {
	entry := c.at
	outer := c.loop
	locks := c.locks
	returns := c.frame.returns
	c.loop = new(loop)
	ends := passes() || c.loop.breaks > 0
	c.at, c.loop, c.locks = entry, outer, locks
	if !ends {
		c.at = nil
	} else if c.frame.returns != returns {
		_, c.at = c.split(c.truth(c.read(&c.frame.returned)))
	}
}

// pass compiles a loop's body once, and goes on with the trials that reach its end or a continue.
func (c *compiler) pass(body func()) {
	exits := c.exits()
	end := c.under(c.at, body)
	continues := c.loop.continues
	c.loop.continues = nil
	c.rejoin(c.exits() != exits, append(continues, end)...)
}

func (c *compiler) leaveLoop() {
	c.loop.breaks++
	c.at = nil
}

func (c *compiler) whileLoop(s *tree.While, body func()) {
	c.inLoop(func() (ends bool) {
		cond := c.foldPasses(s, body)
		if c.at == nil {
			return false
		}
		yes, no := c.split(cond)
		c.under(yes, func() {
			c.repeat(func() ir.Value {
				c.pass(body)
				if c.at == nil {
					return ir.False
				}
				cond := c.test(s.Cond)
				ends = ends || cond != ir.True
				return c.b.And(c.at.mask, cond)
			})
		})
		return ends || no != nil
	})
}

// foldPasses plays a while loop's passes on the spot if none depends on a roll,
// and returns its condition for whatever is left.
func (c *compiler) foldPasses(s *tree.While, body func()) (cond ir.Value) {
	key := loopKey{node: s, context: c.frame.context}
	cond = c.test(s.Cond)
	if cond != ir.True || c.hints.runtimeLoops[key] {
		return cond
	}
	entry, m := c.at, c.setMark()
	defer c.dropMark(m)
	for range maxUnrolledPasses {
		c.pass(body)
		if c.at != nil {
			c.at = c.under(c.at, func() { cond = c.test(s.Cond) })
		}
		if c.b.CostSince(m.code) > 0 {
			break
		}
		if c.at == nil || cond != ir.True {
			return cond
		}
	}
	c.rewind(m)
	c.at, c.hints.runtimeLoops[key] = entry, true
	return ir.True
}

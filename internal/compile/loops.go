package compile

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A loop is a for or while statement that is being compiled.
type loop struct {
	breaks    int
	continues []*path
}

// A lock keeps a list or a dict from changing while a loop reads it.
type lock struct {
	on    value
	outer *lock
}

// A loopKey names a loop that proved too long to unroll.
type loopKey struct {
	node    syntax.Node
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
	if !c.frame.library {
		c.b.Tick(c.at.mask)
	}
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

func (c *compiler) whileLoop(s *syntax.WhileStmt) {
	body := func() { c.block(s.Body) }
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
func (c *compiler) foldPasses(s *syntax.WhileStmt, body func()) (cond ir.Value) {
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

// forEach compiles a for loop.
func (c *compiler) forEach(iterable value, body func(item value)) {
	key := loopKey{node: c.node, context: c.frame.context}
	items := c.sequence(iterable)
	c.inLoop(func() bool {
		c.locks = &lock{iterable, c.locks}
		if v, ok := c.view(items); ok {
			key.passes = v.n
			if !c.hints.runtimeLoops[key] {
				if c.unroll(v, body) {
					return c.at != nil
				}
				c.hints.runtimeLoops[key] = true
			}
		}
		c.count(items, body)
		return true
	})
}

// unroll compiles one copy of the body for each item, or reports that this would be too much code.
func (c *compiler) unroll(v view, body func(item value)) bool {
	if v.n > maxUnrolledPasses {
		return false
	}
	entry, m := c.at, c.setMark()
	pushes, names, worthMore := c.pushes, c.newNames, v.n <= 8
	defer c.dropMark(m)
	var missing func()
	if v.packed {
		missing = c.leaveLoop
	}
	for k := 0; k < v.n && c.at != nil; k++ {
		c.at = c.under(c.at, func() {
			c.branch(v.present(k), func() {
				item := v.item(k)
				worthMore = worthMore || v.n <= 64 && !isNumber(item)
				c.pass(func() { body(item) })
			}, missing)
		})
		budget := plainBudget
		switch {
		case v.n > 64 && v.n <= maxKeys && c.newNames-names > k:
			budget = namingBudget
		case worthMore || v.n <= 256 && c.pushes != pushes:
			budget = largeBudget
		}
		if v.n > 8 && k+1 < v.n && c.at != nil && c.b.CostSince(m.code)*v.n > budget*(k+1) {
			c.rewind(m)
			c.at = entry
			return false
		}
	}
	return true
}

// count compiles a run-time loop over a sequence.
func (c *compiler) count(items value, body func(item value)) {
	n := c.length(items)
	if c.frame.library {
		n = c.within(n, 0, builtins.MaxItems) // the interpreter's built-ins refuse more
	}
	next := c.newSlot(integer(0))
	yes, _ := c.split(c.less(integer(0), n))
	c.under(yes, func() {
		c.repeat(func() ir.Value {
			k := c.lift(c.read(&next))
			index := c.narrow(k, ranges.Facts{Ints: k.Ints.Clip(0, c.rangeOf(n).Hi-1)})
			item := c.cases(items, func(part value) value { return c.itemAt(part, index) })
			c.pass(func() { body(item) })
			if c.at == nil {
				return ir.False
			}
			following := c.arithmetic(syntax.PLUS, index, integer(1))
			c.write(&next, following)
			return c.b.And(c.at.mask, c.less(following, n))
		})
	})
}

// each is forEach for the compiler's own loops, which cannot break or return and count no passes.
func (c *compiler) each(iterable value, body func(item value)) {
	outer := c.frame
	c.frame = &frame{library: true, caller: outer, stream: outer.stream, context: c.contextHere(), depth: outer.depth}
	c.forEach(iterable, body)
	c.frame = outer
	if c.at == nil {
		c.fail()
	}
}

func (c *compiler) comprehension(e *syntax.Comprehension) value {
	kind := shapes.List
	if e.Curly {
		kind = shapes.Dict
	}
	c.node = e
	result := c.newCollection(kind)
	c.clauses(e, e.Clauses, result)
	if c.at == nil {
		c.fail()
	}
	return result
}

func (c *compiler) clauses(e *syntax.Comprehension, rest []syntax.Node, result *object) {
	if len(rest) == 0 {
		if entry, ok := e.Body.(*syntax.DictEntry); ok {
			key := c.eval(entry.Key)
			c.storeKey(result, key, c.eval(entry.Value))
		} else {
			c.push(result, c.eval(e.Body))
		}
		return
	}
	switch clause := rest[0].(type) {
	case *syntax.IfClause:
		c.branch(c.test(clause.Cond), func() { c.clauses(e, rest[1:], result) }, nil)
	case *syntax.ForClause:
		items := c.eval(clause.X)
		c.node = clause
		c.forEach(items, func(item value) {
			c.assign(clause.Vars, item)
			c.clauses(e, rest[1:], result)
		})
	}
}

// mutable returns the object, and traps the trials in which it is frozen or being iterated.
func (c *compiler) mutable(v value, kinds ...shapes.Kind) *object {
	o, ok := v.(*object)
	if !ok || !c.mayBe(o, kinds...) {
		c.fail()
	}
	for l := c.locks; l != nil; l = l.outer {
		if _, constant := l.on.(starlark.Value); constant {
			continue
		}
		if f := c.factsOf(l.on); f.Has(o.id) {
			c.require(c.b.Not(c.same(l.on, o)))
		}
	}
	return o
}

package compile

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A generator is never suspended here. Its clauses are compiled around the body of the loop that takes its
// items, as if they were written there. All that it keeps from one such loop to the next is its place in its source.

func (c *compiler) newGenerator(e *tree.Generator) value {
	source := c.eval(e.Clauses[0].Iterable)
	c.node = e.Clauses[0]
	source = c.plainIterable(source)
	c.require(c.truth(c.byKind(source, func(part value) value { return starlark.Bool(c.isIterable(part)) })))
	code := c.newClosure(e, e.Function)
	cells := []value{shapes.CodeCell: code, shapes.SourceCell: source, shapes.PositionCell: integer(0), shapes.EndedCell: starlark.False}
	return c.newObject(shapes.Shape{Kind: shapes.Generator}, cells)
}

func (c *compiler) isIterable(v value) bool {
	return c.mayBe(v, shapes.List, shapes.Tuple, shapes.Range, shapes.Dict, shapes.Set, shapes.Tally, shapes.Record, shapes.Generator,
		"string.elems", "string.codepoints")
}

// collect returns a list of a generator's items.
func (c *compiler) collect(generator *object) value {
	list := c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"collected"}}, nil)
	c.each(generator, func(item value) { c.push(list, item) })
	return list
}

// forEachLazy is forEach for a value that may be a generator. It compiles the body for each that it can be.
func (c *compiler) forEachLazy(w walk, iterable value, body visitor) {
	switch v := iterable.(type) {
	case *object:
		c.generate(v, w.key.context, body)
	case *dynamic:
		id := v.IDs[slices.IndexFunc(v.IDs, c.ofKind(shapes.Generator))]
		c.branch(c.is(v, id), func() { c.forEach(w, c.narrow(*v, ranges.Facts{IDs: c.only(id)}), body) },
			func() { c.forEach(w, c.narrow(*v, v.Without(func(other int) bool { return other == id })), body) })
	default:
		c.fail() // it was made while loading, and is frozen
	}
}

// A generation is one loop over a generator.
type generation struct {
	frame *frame
	body  visitor
	left  slot // whether the body has broken out, which leaves the generator unfinished
}

func (c *compiler) generate(o *object, context uint64, body visitor) {
	code, single := c.cell(o, shapes.CodeCell).(*object)
	if !single {
		c.refuse("this generator is kept among others that are made in the same place", "make it a list")
	}
	fn := c.closureOf(code)
	g := &generation{frame: c.newFrame(fn, arguments{stream: fn.stream}), body: body, left: c.newSlot(starlark.False)}
	g.frame.generator = o
	g.frame.context = contextOf(g.frame.context, context)
	c.eachLock(o, func(_ *lock, held ir.Value) {
		c.require(c.b.Not(held)) // the loop outside would not see that this one has taken items
	})
	c.branch(c.b.Not(c.truth(c.cell(o, shapes.EndedCell))), func() {
		c.locks = &lock{on: o, outer: c.locks}
		from := c.within(c.cell(o, shapes.PositionCell), 0, math.Inf(1))
		c.clause(g, 0, c.cell(o, shapes.SourceCell), from)
		c.at = c.under(c.at, func() {
			c.branch(c.b.Not(c.truth(c.read(&g.left))), func() { c.setCell(o, shapes.EndedCell, starlark.True) }, nil)
		})
	}, nil)
}

// clause compiles the loop of a generator's i-th clause.
func (c *compiler) clause(g *generation, i int, source, from value) {
	code, o := g.frame.closure.generator, g.frame.generator
	clause := code.Clauses[i]
	w := walk{key: loopKey{node: clause, context: g.frame.context}, live: true, bounded: g.frame.library, from: from}
	test := func(condition tree.Expr) (holds ir.Value) {
		c.inFrame(g.frame, func() { holds = c.test(condition) })
		return holds
	}
	c.forEach(w, source, func(item value, leave func()) {
		c.inFrame(g.frame, func() {
			c.tick()
			c.advance(g)
			c.assign(clause.Target, item)
		})
		c.ifAll(clause.Conditions, test, func() {
			var next value
			if i == len(code.Clauses)-1 {
				c.inFrame(g.frame, func() { next = c.eval(code.Item) })
				c.yield(g, next, leave)
				return
			}
			c.inFrame(g.frame, func() { next = c.plainIterable(c.eval(code.Clauses[i+1].Iterable)) })
			c.clause(g, i+1, next, integer(0))
			c.at = c.under(c.at, func() { c.branch(c.truth(c.read(&g.left)), leave, nil) })
		})
		if g.frame.mayStop {
			c.at = c.under(c.at, func() { c.branch(c.truth(c.cell(o, shapes.EndedCell)), leave, nil) })
		}
	})
}

// advance notes that a generator has taken an item. Only one with a single clause and no captured variable can go on later.
func (c *compiler) advance(g *generation) {
	position := integer(-1)
	isCaptured := func(b *tree.Binding) bool { return b.Scope == tree.Cell }
	if len(g.frame.closure.generator.Clauses) == 1 && !slices.ContainsFunc(g.frame.Locals, isCaptured) {
		position = c.arithmetic(syntax.PLUS, c.cell(g.frame.generator, shapes.PositionCell), integer(1))
	}
	c.setCell(g.frame.generator, shapes.PositionCell, position)
}

// yield compiles the body of the loop that takes a generator's items.
func (c *compiler) yield(g *generation, item value, leave func()) {
	g.body(item, func() {
		c.write(&g.left, starlark.True)
		leave()
	})
}

// inFrame compiles a part of a generator, which belongs to another function than the loop around it.
func (c *compiler) inFrame(f *frame, part func()) {
	outside := c.place
	c.frame, c.loop = f, nil
	part()
	c.returnTo(outside)
}

// stop is the primitive by which a condition of a generator ends it.
func (c *compiler) stop(invocation) value {
	c.frame.mayStop = true
	c.setCell(c.frame.generator, shapes.EndedCell, starlark.True)
	return starlark.False
}

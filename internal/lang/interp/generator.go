package interp

import (
	"hash/maphash"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A generator is the value of a generator expression. It is the only lazy value: the library
// makes map, zip and the like from it.
type generator struct {
	code  *tree.Generator
	frame *frame
	// source is the first clause's iterable, until the loop over it begins.
	source  starlark.Value
	running []runningClause // outermost first
	ended   bool
	active  bool
	frozen  bool
}

type runningClause struct {
	items iterator
	loop  loop
}

func (m *machine) newGenerator(e *tree.Generator) starlark.Value {
	source := m.eval(e.Clauses[0].Iterable)
	m.frame.node = e.Clauses[0]
	source = m.plainIterable(source)
	if !m.isIterable(source) {
		m.iterate(source, true) // it fails
	}
	g := &generator{code: e, source: source, frame: newFrame(m.newFunction(e.Function), m.frame.path)}
	g.frame.generator = g
	return g
}

// A resumer is a loop over a generator.
type resumer struct {
	m *machine
	g *generator
}

func (resumer) done() {}

func (it resumer) next() starlark.Value {
	m, g := it.m, it.g
	switch {
	case g.frozen:
		m.fail("cannot take an item from a frozen iterator")
	case g.active:
		m.fail("ValueError: generator already executing")
	case g.ended:
		return nil
	}
	g.active = true
	m.push(g.frame)
	outer := len(m.loops)
	item := m.advance(g)
	m.loops = m.loops[:outer]
	m.pop()
	g.active, g.ended = false, item == nil
	return item
}

// advance runs a generator's clauses until they give an item or end.
func (m *machine) advance(g *generator) starlark.Value {
	clauses := g.code.Clauses
	begin := func(iterable starlark.Value) {
		clause := clauses[len(g.running)]
		g.frame.node = clause
		g.running = append(g.running, runningClause{m.iterate(iterable, true), loop{at: clause.Pos()}})
	}
	if g.source != nil {
		g.running = make([]runningClause, 0, len(clauses))
		begin(g.source)
		g.source = nil
	}
	counters := make([]*loop, len(clauses))
	if !g.frame.Module.IsLibrary {
		for i := range counters {
			counters[i] = &g.running[:len(clauses)][i].loop
		}
		m.loops = append(m.loops, counters...)
	}
	for len(g.running) > 0 && !g.ended {
		level := len(g.running) - 1
		g.frame.node = clauses[level]
		item := g.running[level].items.next()
		switch {
		case item == nil:
			g.running = g.running[:level]
		case !m.admits(clauses[level], counters[level], item):
		case level+1 < len(clauses):
			begin(m.eval(clauses[level+1].Iterable))
		default:
			return m.eval(g.code.Item)
		}
	}
	return nil
}

// Freeze forbids any further item, since taking one would change the next trial.
func (g *generator) Freeze()               { g.frozen = true }
func (g *generator) Hash() (uint32, error) { return uint32(maphash.Comparable(functionSeed, g)), nil }
func (g *generator) Truth() starlark.Bool  { return true }
func (g *generator) Type() string          { return "generator" }
func (g *generator) String() string        { return "<generator object>" }

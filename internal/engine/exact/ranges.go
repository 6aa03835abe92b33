package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A ranger works out spans. It starts each loop's variables from their first values, and widens them until they hold.
type ranger struct {
	*solver
	spans   map[*node]span
	assumed map[*node]span
	carries []*node
}

func (r *run) rangeOf(column int) span {
	isTooDeep := func(n ir.Node) bool { return n.Op == ir.TooDeep }
	if r.columns[column].isList || slices.ContainsFunc(r.program.Nodes, isTooDeep) {
		return anything
	}
	g := &ranger{solver: r.solver, assumed: map[*node]span{}}
	for {
		g.spans, g.carries = map[*node]span{}, nil
		result, held := g.span(r.columns[column].value), true
		for i := 0; i < len(g.carries); i++ {
			carry := g.carries[i]
			was, next := g.spans[carry], g.span(carry.next)
			if was.isEmpty() && !next.isEmpty() {
				g.assumed[carry], held = next, false
			} else if next.lo < was.lo || next.hi > was.hi {
				g.assumed[carry], held = widened(was, next), false
			}
		}
		if held {
			return result
		}
	}
}

// widened moves each end that has moved to 0, or else to infinity.
func widened(was, next span) span {
	if next.lo < was.lo {
		was.lo = either(next.lo >= 0, 0, math.Inf(-1))
	}
	if next.hi > was.hi {
		was.hi = either(next.hi <= 0, 0, math.Inf(1))
	}
	return was
}

func (g *ranger) span(n *node) span {
	s, known := g.spans[n]
	if !known {
		g.spend(costOfCall)
		s = g.measure(n)
		g.spans[n] = s
	}
	return s
}

func (g *ranger) measure(n *node) span {
	switch {
	case n.isBool:
		return between(0, 1)
	case n.isConstant():
		return spanOfAll([]float64{n.x})
	}
	switch n.op {
	case ir.Carry:
		g.carries = append(g.carries, n)
		s := g.span(n.in[0])
		if assumed, ok := g.assumed[n]; ok {
			s = s.join(assumed)
		}
		return s.sized(math.Inf(1))
	case ir.Last: // the last pass is not like any other
		return g.span(n.in[1]).join(g.span(n.in[2])).sized(math.Inf(1))
	case ir.Merge:
		return g.span(n.in[1]).join(g.span(n.in[2]))
	case opChecked, opReveal, ir.PositiveZero, ir.Card, ir.Nth:
		return g.span(n.in[0])
	case ir.Deck, ir.Pool:
		all := noNumber
		for _, item := range n.in {
			all = all.join(g.span(item))
		}
		return all
	case ir.Lookup:
		return spanOfAll(g.program.Tables[n.aux].Entries)
	case ir.Weighted:
		return between(0, float64(len(n.in)-1))
	case ir.Unit:
		return between(0, 1)
	case opDraw:
		return g.ofPart(n.part)
	case opFace:
		if n.pool.cards != nil {
			return spanOfAll(mapped(n.pool.cards, func(card outcome) float64 { return card.value }))
		}
		die := g.span(n.pool.roll)
		return die.sized(die.size * float64(n.pool.size))
	}
	if n.op >= opConstant || n.op.UsesHeap() || n.op == ir.Call || len(n.in) == 0 {
		return anything
	}
	x, y := g.span(n.in[0]), g.span(n.in[min(1, len(n.in)-1)])
	if x.isEmpty() || y.isEmpty() {
		return noNumber
	}
	return arithmeticSpan(n.op, x, y)
}

func (g *ranger) ofPart(p *part) span {
	s, size := g.span(p.root), 0.0
	if s.magnitude() < math.Inf(1) {
		return s
	}
	for key := range 1 << len(p.inputs) {
		inputs := make([]float64, len(p.inputs))
		for i := range inputs {
			inputs[i] = float64(key >> i & 1)
		}
		size = max(size, g.solvePart(p, inputs).size)
	}
	return s.sized(size)
}

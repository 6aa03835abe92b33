package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A span is what a number can be in any trial, explored or not. It bounds what the unexplored ones can do to a mean.
// The compiler's ranges would not serve: they end where its numbers overflow, and the rules' do not.
type span struct {
	lo, hi float64 // lo is above hi for a value that is no number
	// size bounds its root mean square. An exploding die has no greatest value, but does have that.
	size float64
}

var (
	anything = span{math.Inf(-1), math.Inf(1), math.Inf(1)}
	noNumber = span{math.Inf(1), math.Inf(-1), 0}
)

func between(lo, hi float64) span {
	if math.IsNaN(lo) || math.IsNaN(hi) {
		return anything
	}
	return span{lo, hi, max(-lo, hi)}
}

func (s span) isEmpty() bool { return s.lo > s.hi }

func (s span) magnitude() float64 { return max(-s.lo, s.hi, 0) }

func (s span) join(t span) span {
	return span{min(s.lo, t.lo), max(s.hi, t.hi), s.size + t.size}.tight()
}

func (s span) sized(size float64) span {
	if !math.IsNaN(size) {
		s.size = size
	}
	return s.tight()
}

func (s span) tight() span { return span{s.lo, s.hi, min(s.size, s.magnitude())} }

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

func spanOfAll(numbers []float64) span {
	all := noNumber
	for _, x := range numbers {
		if !math.IsNaN(x) {
			all = between(min(all.lo, x), max(all.hi, x))
		}
	}
	return all
}

func arithmeticSpan(op ir.Op, x, y span) span {
	switch op {
	case ir.Add:
		return between(x.lo+y.lo, x.hi+y.hi).sized(x.size + y.size)
	case ir.Sub:
		return between(x.lo-y.hi, x.hi-y.lo).sized(x.size + y.size)
	case ir.Mul:
		times := func(a, b float64) float64 { return either(a == 0 || b == 0, 0, a*b) }
		corners := spanOfAll([]float64{times(x.lo, y.lo), times(x.lo, y.hi), times(x.hi, y.lo), times(x.hi, y.hi)})
		return corners.sized(min(times(x.size, y.magnitude()), times(y.size, x.magnitude())))
	case ir.Div:
		if y.lo <= 0 && y.hi >= 0 {
			return anything
		}
		const rounding = 1 + 0x1p-50
		return arithmeticSpan(ir.Mul, x, between(min(1/y.hi*rounding, 1/y.hi/rounding), max(1/y.lo*rounding, 1/y.lo/rounding)))
	case ir.Min:
		return between(min(x.lo, y.lo), min(x.hi, y.hi)).sized(x.size + y.size)
	case ir.Max:
		return between(max(x.lo, y.lo), max(x.hi, y.hi)).sized(x.size + y.size)
	case ir.Abs:
		return between(0, x.magnitude()).sized(x.size)
	case ir.Sqrt:
		return between(0, math.Sqrt(x.magnitude())).sized(x.size + 1)
	case ir.FloorMul:
		return arithmeticSpan(ir.Floor, arithmeticSpan(ir.Mul, x, y), y)
	case ir.FloorDiv:
		return arithmeticSpan(ir.Floor, arithmeticSpan(ir.Div, x, y), y)
	case ir.Floor, ir.Ceil, ir.Trunc, ir.RoundEven:
		return between(math.Floor(x.lo), math.Ceil(x.hi)).sized(x.size + 1)
	case ir.Mod:
		return between(min(y.lo, 0), max(y.hi, 0))
	case ir.Range:
		return between(x.lo, x.hi+y.hi-1)
	case ir.Dice:
		return between(max(x.lo, 0), x.hi*y.hi)
	case ir.Binomial:
		return between(0, x.hi)
	}
	return anything
}

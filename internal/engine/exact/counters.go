package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A counter is a loop's variable that is only added to and reported. It stays out of the state: what a pass
// adds to it is written on the graph's edge. Whatever follows from counters is a sum, rest + Σ factor × counter.
type sum struct {
	rest  *node
	terms []term
}

type term struct {
	carry *node
	// entered is nil within the carry's own loop, where the term stands for its value at the start of the pass. After the loop
	// the term stands for all that was added to it, and entered is a guard without which that is 0.
	entered *node
	factor  *node
}

func (t term) isLike(u term) bool {
	return t.carry == u.carry && (t.entered == nil) == (u.entered == nil)
}

// A splitter writes values as sums.
type splitter struct {
	*plan
	// kept marks what the state must hold, and so cannot be a counter.
	kept       map[*node]bool
	wasDoubted map[ir.Value]bool
	// guesses are what is taken for granted of the counters, and checked in each pass.
	guesses []guess
	sums    map[*node]sum
	// counters lists the carries that are taken as counters, and steps has what a pass adds to each.
	counters []*node
	steps    map[*node]sum
	mistaken bool // one of them has proved to be kept
	// wholes is nil unless counters must be whole numbers. It marks the nodes that are known to be.
	wholes map[*node]bool
	tables []ir.Table
}

// splitCounters returns each value as a sum, and has the loops count.
func (r *run) splitCounters(p *plan, values []*node) (sums []sum, counters []*node) {
	s := &splitter{plan: p, kept: map[*node]bool{}, wasDoubted: r.wasDoubted, mistaken: true, tables: r.program.Tables}
	if r.isPart {
		s.wholes = map[*node]bool{} // the rest of the trial may compare its value, so that must be right to the last bit
	}
	s.keep(slices.Concat(p.top.effects, p.results)...)
	for s.mistaken {
		s.sums, s.counters, s.steps, s.mistaken = map[*node]sum{}, nil, map[*node]sum{}, false
		sums, s.guesses = sums[:0], nil
		for _, v := range values {
			sums = append(sums, s.split(v))
		}
	}
	for i, carry := range s.counters {
		p.at = carry.next.at
		if step := s.steps[carry].rest; step != p.no {
			p.effect(node{op: opCount, in: []*node{step}, guard: carry.home.again, aux: i}, carry.home)
		}
	}
	s.checkGuesses()
	return sums, s.counters
}

func (s *splitter) keep(nodes ...*node) {
	reach(s.kept, nodes, func(n *node) {
		s.budget.spend(costOfInference)
		s.mistaken = s.mistaken || len(s.sums[n].terms) > 0
	})
}

func (s *splitter) split(n *node) sum {
	if s.kept[n] || n.isConstant() {
		return sum{rest: n}
	}
	known, ok := s.sums[n]
	if !ok {
		known = s.build(n)
		s.sums[n] = known
	}
	return known
}

func (s *splitter) build(n *node) sum {
	switch {
	case n.isBool || n.isLazy:
	case s.wholes != nil && !s.isWhole(n):
	case n.op == ir.Carry && s.wasDoubted[n.at]:
	case n.op == ir.Carry && n.in[0].isConstant() && !isFinite(n.in[0].x): // it starts as None, a string or infinity
	case n.op == ir.Carry:
		return sum{s.no, []term{{carry: n, factor: s.yes}}}
	case n.op == ir.Last:
		return s.afterLoop(n)
	case n.op == ir.Merge:
		s.keep(n.in[0])
		x, old := s.split(n.in[1]), s.split(n.in[2])
		s.at = n.at
		return s.choose(n.in[0], x, old)
	case n.op == opChecked || n.op == ir.PositiveZero:
		if x := s.split(n.in[0]); x.rest != n.in[0] || x.terms != nil {
			return x
		}
	case n.op == ir.Add || n.op == ir.Sub || n.op == ir.Mul || n.op == ir.Div:
		if result, ok := s.arithmetic(n); ok {
			return result
		}
	}
	s.keep(n)
	return sum{rest: n}
}

// arithmetic reports false if no counter takes part.
func (s *splitter) arithmetic(n *node) (sum, bool) {
	x, y := s.split(n.in[0]), s.split(n.in[1])
	if x.terms == nil && y.terms == nil && x.rest == n.in[0] && y.rest == n.in[1] {
		return sum{}, false
	}
	s.at = n.at
	switch {
	case n.op == ir.Add:
		return s.plus(x, y), true
	case n.op == ir.Sub:
		return s.plus(x, s.scaled(ir.Mul, y, s.constant(-1))), true
	case n.op == ir.Mul && x.terms == nil:
		return s.scaled(ir.Mul, y, x.rest), true
	case y.terms != nil:
		s.keep(n.in[1])
	}
	return s.scaled(n.op, x, y.rest), true
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (s *splitter) added(x, y *node) *node {
	switch s.no {
	case x:
		return y
	case y:
		return x
	}
	return s.pure(ir.Add, x, y)
}

func (s *splitter) times(op ir.Op, x, by *node) *node {
	switch {
	case x == s.no || by == s.yes:
		return x
	case op == ir.Mul && (x == s.yes || by == s.no):
		return by
	}
	return s.pure(op, x, by)
}

func (s *splitter) scaled(op ir.Op, x sum, by *node) sum {
	result := sum{rest: s.times(op, x.rest, by)}
	for _, t := range x.terms {
		result.terms = append(result.terms, term{t.carry, t.entered, s.times(op, t.factor, by)})
	}
	return result
}

// combine joins the factors of like terms, taking 0 for one that a side lacks.
func (s *splitter) combine(x, y sum, join func(t term, x, y *node) *node) (terms []term) {
	s.budget.spend(costOfInference * len(x.terms) * len(y.terms))
	factorIn := func(side sum, t term) *node {
		if i := slices.IndexFunc(side.terms, t.isLike); i >= 0 {
			return side.terms[i].factor
		}
		return s.no
	}
	for i, t := range slices.Concat(x.terms, y.terms) {
		if i >= len(x.terms) && slices.ContainsFunc(x.terms, t.isLike) {
			continue
		}
		t.factor = join(t, factorIn(x, t), factorIn(y, t))
		if t.factor != s.no {
			terms = append(terms, t)
		}
	}
	return terms
}

func (s *splitter) plus(x, y sum) sum {
	return sum{s.added(x.rest, y.rest), s.combine(x, y, func(_ term, x, y *node) *node { return s.added(x, y) })}
}

func (s *splitter) choose(cond *node, x, old sum) sum {
	return sum{s.merge(cond, x.rest, old.rest), s.combine(x, old, func(t term, x, old *node) *node {
		switch {
		case x == old, t.entered != nil && s.implies(holds(t.entered), holds(cond), search):
			return x
		case t.entered != nil && s.implies(holds(t.entered), fails(cond), search):
			return old
		}
		return s.merge(cond, x, old)
	})}
}

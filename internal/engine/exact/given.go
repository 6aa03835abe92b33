package exact

import "github.com/swingset/swingset/internal/ir"

// An assumption simplifies nodes for the trials in which a fact is so. It looks only through merges and logic.
type assumption struct {
	*plan
	fact
	simple map[*node]*node
	keys   map[*node]*node // the constant that a value is known to be
	// hasChoice says that the fact is in part that one of two things is so, and hasKey that it is in part about a key.
	hasChoice, hasKey bool
	steps             int
}

// maxAssumed bounds the nodes that one assumption simplifies.
const maxAssumed = 2000

func (p *plan) assume(f fact) *assumption {
	a := &assumption{plan: p, fact: f, simple: map[*node]*node{}, keys: map[*node]*node{}}
	a.learn(f)
	return a
}

// given returns a simpler node that equals n wherever f is so.
func (p *plan) given(f fact, n *node) *node { return p.assume(f).simplify(n) }

func (a *assumption) learn(f fact) {
	if a.simple[f.of] != nil || f.of.isConstant() {
		return
	}
	a.budget.spend(costOfCall)
	a.simple[f.of] = a.constant(truth(f.holds))
	x, y, both, either := f.parts()
	value, constant := keyTest(f.of)
	a.hasChoice, a.hasKey = a.hasChoice || either, a.hasKey || value != nil
	if value != nil && f.holds {
		a.keys[value] = constant
	}
	if both {
		a.learn(x)
		a.learn(y)
	}
}

func (a *assumption) simplify(n *node) *node {
	if a.simple[n] == nil {
		a.budget.spend(costOfCall)
		a.steps++
		a.simple[n] = a.build(n)
	}
	return a.simple[n]
}

func (a *assumption) build(n *node) *node {
	const someSteps = 100
	value, constant := keyTest(n)
	switch {
	case n.isConstant() || a.steps > maxAssumed:
	case value != nil && a.keys[value] != nil && !isSame(a.keys[value].x, constant.x):
		return a.no
	case n.isBool && a.hasChoice && a.implies(a.fact, holds(n), someSteps):
		return a.yes
	case n.isBool && a.hasChoice && a.implies(a.fact, fails(n), someSteps):
		return a.no
	case n.home != a.of.home:
	case n.op == ir.Merge:
		switch cond := a.simplify(n.in[0]); cond {
		case a.yes:
			return a.simplify(n.in[1])
		case a.no:
			return a.simplify(n.in[2])
		default:
			return a.merge(cond, a.simplify(n.in[1]), a.simplify(n.in[2]))
		}
	case n.op == ir.And || n.op == ir.AndNot || n.op == ir.Or:
		return a.pure(n.op, a.simplify(n.in[0]), a.simplify(n.in[1]))
	}
	return n
}

// stepGiven simplifies x + y or x − y where cond holds. In counts[roll] += 1, each count then follows from itself alone.
func (p *plan) stepGiven(cond, n *node) *node {
	switch {
	case n.op == opChecked:
		if simple := p.stepGiven(cond, n.in[0]); simple != n.in[0] {
			return p.add(node{op: opChecked, in: []*node{simple, n.in[1], n.in[2]}, guard: p.and(cond, p.guardOf(n))}, nil)
		}
	case (n.op == ir.Add || n.op == ir.Sub) && !n.readsUniform && n.in[0].op == ir.Merge:
		if a := p.assume(holds(cond)); a.hasKey {
			return p.pure(n.op, a.simplify(n.in[0]), n.in[1])
		}
	}
	return n
}

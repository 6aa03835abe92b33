package exact

import "github.com/swingset/swingset/internal/ir"

// pure returns an operation of the IR that has no state, folded if it can be, and made only once.
func (p *plan) pure(op ir.Op, in ...*node) *node {
	switch op {
	case ir.Merge, ir.Select:
		return p.merge(in[0], in[1], in[2])
	case ir.And:
		return p.and(in[0], in[1])
	case ir.AndNot:
		return p.andNot(in[0], in[1])
	case ir.Or:
		return p.or(in[0], in[1])
	}
	first, last := in[0], in[len(in)-1]
	if first.isConstant() && last.isConstant() {
		return p.constant(op.Eval()(first.x, last.x))
	}
	return p.shared(op, traits{isBool: ir.Less <= op && op <= ir.SameID}, in...)
}

func (p *plan) shared(op ir.Op, t traits, in ...*node) *node {
	key := pureNode{op: op}
	copy(key.in[:], in)
	if p.known[key] == nil {
		p.known[key] = p.add(node{op: op, in: in, traits: t}, nil)
	}
	return p.known[key]
}

func (p *plan) isNot(x *node) bool { return x.op == ir.AndNot && x.in[0] == p.yes }

func (p *plan) and(x, y *node) *node {
	switch {
	case p.implies(holds(x), holds(y), glance):
		return x
	case p.implies(holds(y), holds(x), glance):
		return y
	case p.isNot(y):
		return p.andNot(x, y.in[1])
	}
	return p.shared(ir.And, traits{isBool: true}, x, y)
}

func (p *plan) andNot(x, y *node) *node {
	switch {
	case p.implies(holds(x), holds(y), glance):
		return p.no
	case p.implies(holds(x), fails(y), glance):
		return x
	case p.isNot(y):
		return p.and(x, y.in[1])
	}
	return p.shared(ir.AndNot, traits{isBool: true}, x, y)
}

func (p *plan) or(x, y *node) *node {
	switch {
	case p.implies(holds(x), holds(y), glance):
		return y
	case p.implies(holds(y), holds(x), glance):
		return x
	case p.implies(fails(x), holds(y), glance):
		return p.yes
	}
	return p.shared(ir.Or, traits{isBool: true}, x, y)
}

func (p *plan) merge(cond, x, old *node) *node {
	switch {
	case cond == p.yes || x == old:
		return x
	case cond == p.no:
		return old
	case x.op == ir.Merge && x.in[2] == old && p.implies(holds(x.in[0]), holds(cond), glance):
		return x
	case x.op == ir.Last && x.in[2] == old && p.implies(holds(p.guardOf(x.in[0])), holds(cond), search):
		return x // so the old value need not be kept through the loop
	case x == p.yes && old.isBool:
		return p.or(cond, old)
	case x == p.no && old.isBool:
		return p.andNot(old, cond)
	case old == p.no && x.isBool:
		return p.and(cond, x)
	}
	return p.shared(ir.Merge, traits{isBool: x.isBool && old.isBool, isLazy: x.isLazy || old.isLazy}, cond, x, old)
}

// last returns a value as a loop's last pass leaves it, or otherwise if the loop is not entered.
func (p *plan) last(loop, value, otherwise *node) *node {
	if value.home != loop.body {
		return p.merge(p.guardOf(loop), value, otherwise)
	}
	t := traits{isBool: value.isBool && otherwise.isBool, isLazy: value.isLazy || otherwise.isLazy}
	if loop.guard == nil {
		otherwise = p.no
	}
	n := p.shared(ir.Last, t, loop, value, otherwise)
	n.home = loop.home
	return n
}

// A fact says that a Bool has a value.
type fact struct {
	of    *node
	holds bool
}

func holds(n *node) fact { return fact{n, true} }
func fails(n *node) fact { return fact{n, false} }

// parts splits a fact in two, of which both or either must be so.
func (f fact) parts() (x, y fact, both, either bool) {
	n := f.of
	if n.op != ir.And && n.op != ir.AndNot && n.op != ir.Or {
		return x, y, false, false
	}
	both = f.holds != (n.op == ir.Or)
	return fact{n.in[0], f.holds}, fact{n.in[1], f.holds != (n.op == ir.AndNot)}, both, !both
}

// The steps that implies may take.
const glance, search = 12, 2000

// implies reports whether it can be shown in so many steps that b is so wherever a is.
func (p *plan) implies(a, b fact, steps int) bool {
	left := steps
	shown := follows(a, b, &left)
	p.budget.spend(costOfInference * (steps - left))
	return shown
}

func follows(a, b fact, steps *int) bool {
	switch {
	case a == b, a.of.isConstant() && (a.of.x != 0) != a.holds, b.of.isConstant() && (b.of.x != 0) == b.holds:
		return true
	case *steps <= 0:
		return false
	}
	*steps--
	a1, a2, bothA, eitherA := a.parts()
	b1, b2, bothB, eitherB := b.parts()
	if bothA && (a1 == b || a2 == b) || eitherB && (b1 == a || b2 == a) {
		return true
	}
	return bothB && follows(a, b1, steps) && follows(a, b2, steps) ||
		eitherA && follows(a1, b, steps) && follows(a2, b, steps) ||
		bothA && (follows(a2, b, steps) || follows(a1, b, steps)) ||
		eitherB && (follows(a, b2, steps) || follows(a, b1, steps))
}

// given returns a simpler node that equals n wherever f is so. It looks only through merges and logic.
func (p *plan) given(f fact, n *node) *node {
	const deepest = 12
	done := map[*node]*node{}
	var simplify func(n *node, depth int) *node
	simplify = func(n *node, depth int) *node {
		if done[n] != nil {
			return done[n]
		}
		simple := n
		switch {
		case n.isBool && p.implies(f, holds(n), search):
			simple = p.yes
		case n.isBool && p.implies(f, fails(n), search):
			simple = p.no
		case depth == deepest || n.home != f.of.home:
		case n.op == ir.Merge && p.implies(f, holds(n.in[0]), search):
			simple = simplify(n.in[1], depth)
		case n.op == ir.Merge && p.implies(f, fails(n.in[0]), search):
			simple = simplify(n.in[2], depth)
		case n.op == ir.Merge:
			simple = p.merge(n.in[0], simplify(n.in[1], depth+1), simplify(n.in[2], depth+1))
		case n.op == ir.Or:
			simple = p.or(simplify(n.in[0], depth+1), simplify(n.in[1], depth+1))
		}
		done[n] = simple
		return simple
	}
	return simplify(n, 0)
}

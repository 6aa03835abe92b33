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
	case x.op == ir.Merge && x.in[0] == cond:
		return p.merge(cond, x.in[1], old)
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

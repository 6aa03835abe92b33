package exact

import "github.com/swingset/swingset/internal/ir"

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
	case a.holds && !b.holds && areRivals(a.of, b.of):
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

// keyTest returns the operands of a test of whether a value is a constant, or nil.
func keyTest(n *node) (value, constant *node) {
	switch {
	case n.op != ir.Equal && n.op != ir.Same:
	case n.in[1].isConstant():
		return n.in[0], n.in[1]
	case n.in[0].isConstant():
		return n.in[1], n.in[0]
	}
	return nil, nil
}

// areRivals reports whether two tests ask if one value is two different constants.
func areRivals(a, b *node) bool {
	x, first := keyTest(a)
	y, second := keyTest(b)
	return x != nil && x == y && !isSame(first.x, second.x)
}

package native

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// The compiler builds each guard from the one around it, so a ladder of elif becomes a chain of masks in which every
// rung waits for the last. The steps here cut such chains. They change operands in place, and leave dead nodes to LIR.

// maxChain is how far up a chain of guards they look.
const maxChain = 64

// shortenGuards returns a program that gives the same outputs and has the same effects.
func shortenGuards(source *ir.Program) *ir.Program {
	p := *source
	p.Nodes = slices.Clone(p.Nodes)
	skipExcluded(&p)
	narrowMerges(&p)
	return &p
}

// comparedWith returns what a node compares with which constant, if it tests for equality.
func comparedWith(p *ir.Program, v ir.Value) (op ir.Op, x ir.Value, constant float64) {
	if v <= ir.None {
		return ir.Nop, ir.None, 0
	}
	n := &p.Nodes[v]
	if (n.Op == ir.Equal || n.Op == ir.Same || n.Op == ir.SameID) && n.B.IsConstant() {
		return n.Op, n.A, p.Constant(n.B)
	}
	return ir.Nop, ir.None, 0
}

// excludes reports whether two Bools plainly never hold together.
func excludes(p *ir.Program, first, second ir.Value) bool {
	op, x, a := comparedWith(p, first)
	otherOp, y, b := comparedWith(p, second)
	switch {
	case op == ir.Nop || otherOp == ir.Nop || x != y:
		return false
	case op == ir.Equal || otherOp == ir.Equal:
		return op == otherOp && a != b
	case op == ir.Same && otherOp == ir.Same:
		return math.Float64bits(a) != math.Float64bits(b)
	}
	return math.Float64bits(a)>>32 != math.Float64bits(b)>>32
}

// skipExcluded turns "g and not x == 1 and x == 2" into "g and x == 2".
func skipExcluded(p *ir.Program) {
	for i := int(p.Body); i < len(p.Nodes); i++ {
		n := &p.Nodes[i]
		for range maxChain {
			if n.Op != ir.And || n.A < p.Body || p.Nodes[n.A].Op != ir.AndNot || !excludes(p, p.Nodes[n.A].B, n.B) {
				break
			}
			n.A = p.Nodes[n.A].A
		}
	}
}

// outerGuard returns an earlier Bool that holds wherever v does, or True.
func outerGuard(p *ir.Program, v ir.Value) ir.Value {
	if v < p.Body {
		return ir.True
	}
	switch n := &p.Nodes[v]; n.Op {
	case ir.And, ir.AndNot:
		return n.A
	case ir.Chance:
		return n.Guard
	}
	return ir.True
}

// commonGuard returns a Bool that holds wherever either of two does.
func commonGuard(p *ir.Program, x, y ir.Value) ir.Value {
	for range 2 * maxChain {
		if x == y {
			return x
		}
		x, y = min(x, y), outerGuard(p, max(x, y))
	}
	return ir.True
}

// narrowMerges works back from the effects and the outputs, to find a guard outside which each value does not matter.
// A merge need not test what that guard ensures: within g, "g and c" is just c.
func narrowMerges(p *ir.Program) {
	matters := make([]ir.Value, len(p.Nodes)) // None until something reads it
	read := func(where ir.Value, values ...ir.Value) {
		for _, v := range values {
			switch {
			case v <= ir.None:
			case matters[v] == ir.None:
				matters[v] = where
			default:
				matters[v] = commonGuard(p, matters[v], where)
			}
		}
	}
	for _, out := range p.Outputs {
		read(ir.True, out.Value)
	}
	for i := range p.Nodes {
		if n := &p.Nodes[i]; n.Op == ir.Carry {
			read(ir.True, n.A, n.B)
		}
	}
	for v := ir.Value(len(p.Nodes) - 1); v >= p.Body; v-- {
		switch n, where := &p.Nodes[v], matters[v]; {
		case n.Guard != ir.None:
			p.EachInput(n, func(input ir.Value) { read(n.Guard, input) })
			read(ir.True, n.Guard)
		case where == ir.None:
		case n.Op == ir.Merge || n.Op == ir.Select:
			read(where, n.C)
			read(innermost(p, n.A, where), n.B)
			narrow(p, n, where)
			read(where, n.A)
		case n.Op == ir.And || n.Op == ir.AndNot:
			read(where, n.A)
			read(innermost(p, n.A, where), n.B)
		default:
			read(where, n.A, n.B, n.C, n.D)
		}
	}
}

// isWithin reports whether outer plainly holds wherever inner does.
func isWithin(p *ir.Program, inner, outer ir.Value) bool {
	return commonGuard(p, inner, outer) == outer
}

// innermost chooses between two guards for what matters only where both hold.
func innermost(p *ir.Program, cond, where ir.Value) ir.Value {
	if cond.IsConstant() || isWithin(p, where, cond) {
		return where
	}
	return cond
}

// narrow simplifies the condition of a merge that matters only within a guard.
func narrow(p *ir.Program, n *ir.Node, where ir.Value) {
	if n.A < p.Body {
		return
	}
	switch cond := &p.Nodes[n.A]; {
	case isWithin(p, where, n.A):
		n.A = ir.True
	case cond.Op == ir.And && isWithin(p, where, cond.A):
		n.A = cond.B
	case cond.Op == ir.AndNot && cond.B >= p.Body && p.Nodes[cond.B].Op == ir.Chance:
		// This stays. A chance waits for its guard anyway, and if nothing else reads it, its negation is one comparison.
	case cond.Op == ir.AndNot && isWithin(p, where, cond.A):
		n.A, n.B, n.C = cond.B, n.C, n.B
	}
}

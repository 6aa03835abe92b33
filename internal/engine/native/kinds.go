package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// findBits works back from the operations that take a Number for its bits.
func (a *analysis) findBits() {
	a.isBits = make([]bool, len(a.Nodes))
	var pending []ir.Value
	mark := func(values ...ir.Value) {
		for _, v := range values {
			if v > ir.None && !a.isBits[v] {
				a.isBits[v] = true
				pending = append(pending, v)
			}
		}
	}
	isID := func(v ir.Value) bool { return !v.IsConstant() || math.IsNaN(a.Constant(v)) }
	for i := range a.Nodes {
		switch n := &a.Nodes[i]; {
		case n.Op == ir.SameID || n.Op == ir.Same && isID(n.A) && isID(n.B):
			mark(n.A, n.B)
		case n.Op.UsesHeap() || n.Op == ir.Lookup && a.Tables[n.Aux].Boxed:
			mark(n.A)
		}
	}
	for len(pending) > 0 {
		n := &a.Nodes[pending[len(pending)-1]]
		pending = pending[:len(pending)-1]
		switch n.Op {
		case ir.Merge, ir.Select:
			mark(n.B, n.C)
		case ir.Result, ir.Carry, ir.Last:
			mark(n.A, n.B)
		}
	}
}

// kindFor returns the kind in which to keep a node whose operation leaves a choice.
func (g *generator) kindFor(v ir.Value) lir.Kind {
	switch {
	case g.TypeOf(v) == ir.Bool:
		return g.truths
	case g.isBits[v]:
		return g.ints
	}
	return g.floats
}

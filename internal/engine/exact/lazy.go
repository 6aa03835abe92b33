package exact

import "github.com/swingset/swingset/internal/ir"

// A laziness says in which ways a value may be left undecided until something looks at it.
type laziness uint8

const (
	lazyCard    laziness = 1 << iota // an item of a shuffled list
	lazyUniform                      // a + b·u, for a uniform roll u
)

// findLazy follows such values through a program. It takes the whole heap as one variable.
func findLazy(p *ir.Program) []laziness {
	lazy := make([]laziness, len(p.Nodes))
	var heap laziness
	for changed := true; changed; {
		changed = false
		for v := range p.Nodes {
			n := &p.Nodes[v]
			found, stored := lazinessOf(p, n, lazy), heap
			switch n.Op {
			case ir.Load:
				found = heap
			case ir.Shuffle:
				heap |= lazyCard
			case ir.Store, ir.Push, ir.Insert:
				heap |= found
			}
			changed = changed || found != lazy[v] || heap != stored
			lazy[v] = found
		}
	}
	return lazy
}

func lazinessOf(p *ir.Program, n *ir.Node, lazy []laziness) (found laziness) {
	switch n.Op {
	case ir.Unit:
		return lazyUniform
	case ir.Deck:
		found = lazyCard
	}
	for i, v := range append([]ir.Value{n.A, n.B, n.C, n.D}, p.Args[n.Args]...) {
		switch {
		case v <= ir.None:
		case movesOperand(n, i):
			found |= lazy[v]
		case keepsUniform(n.Op):
			found |= lazy[v] & lazyUniform
		}
	}
	return found
}

// movesOperand reports whether n passes its i-th operand on without looking at it.
func movesOperand(n *ir.Node, i int) bool {
	switch n.Op {
	case ir.Merge, ir.Select:
		return i > 0
	case ir.Store, ir.Push, ir.Insert:
		return i == 2
	case ir.Result, ir.Carry, ir.Last, ir.Deck, ir.Card:
		return true
	}
	return false
}

func keepsUniform(op ir.Op) bool {
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Min, ir.Max, ir.Abs, ir.PositiveZero, ir.Pool, ir.Nth:
		return true
	}
	return false
}

// readsUniform reports whether n may look at a uniform number that is not drawn.
func readsUniform(p *ir.Program, n *ir.Node, lazy []laziness) bool {
	for i, v := range append([]ir.Value{n.A, n.B, n.C, n.D}, p.Args[n.Args]...) {
		isObject := n.Op.UsesHeap() && (i == 0 || i == 3 || n.Op == ir.Sort) || n.Op == ir.Unorder
		if v > ir.None && lazy[v]&lazyUniform != 0 && !movesOperand(n, i) && !isObject {
			return true
		}
	}
	return false
}

package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// isWhole reports whether n is plainly a whole number. Sums of those come to the same in any order, while 0.1 ten times is not 1.
func (s *splitter) isWhole(n *node) bool {
	seen := map[*node]bool{}
	var follows func(n *node) bool
	follows = func(n *node) bool {
		if s.wholes[n] || seen[n] {
			return true // a loop's variable is whole if all that goes into it is
		}
		seen[n] = true
		s.budget.spend(costOfLookup)
		sources, ok := wholeIf(n, s.tables)
		return ok && !slices.ContainsFunc(sources, func(m *node) bool { return !follows(m) })
	}
	if !follows(n) {
		return false
	}
	for m := range seen {
		s.wholes[m] = true
	}
	return true
}

// wholeIf returns the nodes that must be whole for n to be, or false if that would not be enough.
func wholeIf(n *node, tables []ir.Table) (sources []*node, ok bool) {
	isFraction := func(x float64) bool { return x != math.Floor(x) && !math.IsNaN(x) } // a NaN is no number, but None or the like
	if n.isBool {
		return nil, true
	}
	switch n.op {
	case opConstant:
		return nil, !isFraction(n.x)
	case ir.Lookup:
		return nil, !slices.ContainsFunc(tables[n.aux].Entries, isFraction)
	case ir.Floor, ir.Ceil, ir.Trunc, ir.RoundEven, ir.FloorDiv, ir.FloorMul, ir.Dice, ir.Weighted, ir.Binomial, ir.Loop:
		return nil, true
	case ir.Add, ir.Sub, ir.Mul, ir.Mod, ir.Min, ir.Max, ir.Abs, ir.PositiveZero, ir.Merge, ir.Last, ir.Range:
		return n.in, true
	case opChecked:
		return n.in[:1], true
	case ir.Carry:
		return []*node{n.in[0], n.next}, true
	case opDraw:
		return []*node{n.part.root}, true
	case opFace:
		if n.pool.cards == nil {
			return []*node{n.pool.roll}, true
		}
		return nil, !slices.ContainsFunc(n.pool.cards, func(card outcome) bool { return isFraction(card.value) })
	}
	return nil, false
}

package exact

import (
	"math"

	"github.com/swingset/swingset/internal/ir"
)

// overflow marks a Check that is no sign of an error.
const overflow = 1

// isOverflowCheck reports whether a Check only keeps numbers within what compiled code can hold.
func isOverflowCheck(in []*node) bool {
	const large = 1 << 51
	return in[1].x <= -large && in[2].x >= large && !math.IsInf(in[2].x, 1)
}

// absorb makes a check part of the value that it checks, so that it keeps nothing alive by itself. It reports false if it cannot.
func (t *translator) absorb(check node) bool {
	value := check.in[0]
	isPlain := value.op == ir.Merge || value.op == ir.Last || value.op == opChecked || value.op < opConstant && value.op.Eval() != nil
	if !isPlain || value.isLazy || value.readsUniform || value.home != t.region || dependsOn(check.guard, value, map[*node]bool{}) {
		return false
	}
	unchecked := t.add(*value, value.home)
	unchecked.at = value.at
	value.op, value.in, value.guard = opChecked, []*node{unchecked, check.in[1], check.in[2]}, check.guard
	return true
}

// dependsOn reports whether n is worked out from an earlier node in the same pass.
func dependsOn(n, earlier *node, seen map[*node]bool) bool {
	if n == nil || seen[n] || n.isConstant() {
		return false
	}
	seen[n] = true
	found := n == earlier || n.op == ir.Loop && n.at > earlier.at
	if n.at >= earlier.at || n.op == opChecked {
		n.eachOperand(func(m *node) { found = found || dependsOn(m, earlier, seen) })
	}
	return found
}

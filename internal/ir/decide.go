package ir

// maxDecided is how many enclosing conditions are looked at, so that a long chain of elif stays quick to compile.
const maxDecided = 48

// Decide returns True or False if cond plainly is that wherever guard holds, and otherwise cond.
// Guards are built up as And(outer, condition), so it follows their first operands.
func (b *Builder) Decide(guard, cond Value) Value {
	if cond.IsConstant() {
		return cond
	}
	if opposite, ok := b.negated(cond); ok {
		if decided := b.Decide(guard, opposite); decided.IsConstant() {
			return b.Not(decided)
		}
		return cond
	}
	for range maxDecided {
		if guard == cond {
			return True
		}
		if guard < cond { // it was worked out before cond was
			break
		}
		switch n := b.node(guard); {
		case n.Op == And && n.B == cond:
			return True
		case n.Op == AndNot && n.B == cond:
			return False
		case n.Op == And || n.Op == AndNot:
			guard = n.A
		case n.Op == Chance:
			guard = n.Guard
		case n.Op == Carry && b.node(guard-1).Op == Loop: // only trials that entered a loop make its passes
			guard = n.A
		default:
			return cond
		}
	}
	return cond
}

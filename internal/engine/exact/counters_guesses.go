package exact

import "github.com/swingset/swingset/internal/ir"

// A guess says that a term of a counter's next value has the factor that a counter's must have, unless the term is still 0. That is
// so for counts[roll] += 1, which reads every count and writes every count, and for a tally's key, which is set to 0 when it is new.
type guess struct {
	term
	wanted *node
}

// checkGuesses has the machine report the first pass in which a guess fails.
func (s *splitter) checkGuesses() {
	hasMoved := map[*node]*node{}
	for _, g := range s.guesses {
		body := g.carry.home
		s.at = g.carry.next.at
		isWrong := s.andNot(body.again, s.pure(ir.Equal, g.factor, g.wanted))
		// Only a counter's own factor is ever excused, since each excuse keeps a Bool in the state.
		if step, known := s.steps[g.carry]; known && g.wanted == s.yes && step.terms == nil && g.carry.in[0] == s.no && s.isReset(g.factor) {
			if hasMoved[g.carry] == nil {
				moved := s.add(node{op: ir.Carry, in: []*node{s.no}, traits: traits{isBool: true}}, body)
				moved.next = s.or(moved, s.andNot(s.yes, s.pure(ir.Equal, step.rest, s.no)))
				hasMoved[g.carry] = moved
			}
			isWrong = s.and(isWrong, hasMoved[g.carry])
		}
		s.effect(node{op: opDoubt, guard: isWrong, aux: int(g.carry.at)}, body)
	}
}

// isReset reports whether a factor depends on the state, as it does where a key is set to 0 if it is missing.
func (s *splitter) isReset(factor *node) (found bool) {
	seen := map[*node]bool{}
	var look func(n *node)
	look = func(n *node) {
		if !seen[n] && n.home == factor.home {
			seen[n], found = true, found || n.op == ir.Carry
			n.eachOperand(look)
		}
	}
	look(factor)
	s.budget.spend(costOfLookup * len(seen))
	return found
}

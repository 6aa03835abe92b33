package exact

import (
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// afterLoop writes a Last as a sum. At the start of the last pass a counter is its first value and all
// that the earlier passes added, which takes in what their inner loops added to counters of their own.
func (s *splitter) afterLoop(n *node) sum {
	loop, entered := n.in[0], s.guardOf(n.in[0])
	value, otherwise := s.split(n.in[1]), s.split(n.in[2])
	if value.terms == nil && otherwise.terms == nil && value.rest == n.in[1] && otherwise.rest == n.in[2] {
		s.keep(n)
		return sum{rest: n}
	}
	leave := func(inside *node) *node {
		s.at = n.at
		if inside.home != loop.body {
			return inside
		}
		return s.last(loop, inside, s.no)
	}
	result := sum{rest: leave(value.rest)}
	earlier, latest := sum{rest: s.no}, sum{rest: s.no} // what inner loops add in the earlier passes, and in the last
	for _, t := range value.terms {
		switch {
		case t.carry.home == loop.body:
			earlier = s.plus(earlier, s.scaled(ir.Mul, sum{s.no, s.stepOf(t.carry).terms}, t.factor))
			whole := s.plus(s.split(t.carry.in[0]), sum{s.no, []term{{t.carry, entered, s.yes}}})
			result = s.plus(result, s.shareOf(whole, leave(t.factor)))
		case loop.body.holds(t.carry.home):
			latest.terms = append(latest.terms, t)
		default:
			result = s.plus(result, sum{s.no, []term{{t.carry, t.entered, leave(t.factor)}}})
		}
	}
	// An inner counter is added up over all passes, so each pass must count the same.
	inner := s.combine(earlier, latest, func(t term, earlier, latest *node) *node {
		if s.given(holds(t.entered), earlier) != s.given(holds(t.entered), latest) {
			s.keep(t.carry)
		}
		return earlier
	})
	for _, t := range inner {
		result = s.plus(result, sum{s.no, []term{{t.carry, entered, leave(t.factor)}}})
	}
	s.at = n.at
	return s.choose(entered, result, otherwise)
}

// shareOf scales a counter with its first value. That may be no number at all, which a factor of 0 must still take away.
func (s *splitter) shareOf(whole sum, factor *node) sum {
	share := s.scaled(ir.Mul, whole, factor)
	if !factor.isConstant() && !(whole.rest.isConstant() && isFinite(whole.rest.x)) {
		share.rest = s.merge(s.pure(ir.Equal, factor, s.no), s.no, share.rest)
	}
	return share
}

// stepOf returns what a pass that is not the last adds to a counter. Its terms are the counters of inner loops.
func (s *splitter) stepOf(carry *node) sum {
	if step, known := s.steps[carry]; known {
		return step
	}
	next := s.split(carry.next)
	step := sum{rest: next.rest}
	for _, t := range next.terms {
		isInner := t.entered != nil && carry.home.holds(t.carry.home)
		if isInner {
			t.factor = s.given(holds(t.entered), t.factor)
		}
		switch {
		case t.carry == carry && s.given(holds(carry.home.again), t.factor) == s.yes:
		case isInner && t.factor.isConstant():
			step.terms = append(step.terms, t)
		case t.carry.home == carry.home && !t.factor.isConstant():
			s.guesses = append(s.guesses, guess{t, s.constant(truth(t.carry == carry))})
		default:
			s.keep(t.carry)
		}
	}
	if !slices.ContainsFunc(next.terms, func(t term) bool { return t.carry == carry }) {
		s.keep(carry)
	}
	s.counters, s.steps[carry] = append(s.counters, carry), step
	return step
}

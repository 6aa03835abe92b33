package solve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
)

// With exact figures no noise hides a value's side, so a crossing can be narrowed to ten digits.

const (
	// finest is the width at which a crossing is narrow enough, as a share of its value.
	finest = 1e-10
	// chordSlack is how far on each side of a chord's crossing a value is tried, as a share of the bracket.
	chordSlack = 1.0 / 200
	// halvingsAfterMiss is how often the bracket is halved after those have missed, as they do on a staircase.
	halvingsAfterMiss = 5
)

// closeIn narrows the first crossing of a parameter that takes any value. A chord shrinks the
// bracket of a smooth curve a hundredfold with three cells, and halving is there for any other.
func (s *search) closeIn(ctx context.Context) error {
	halvings, firstSlope := 0, math.NaN()
	for crossings := s.crossings(false); len(crossings) > 0; crossings = s.crossings(false) {
		c := crossings[0]
		if c.to > c.from+1 {
			return nil // a value inside has hit the target, or has bounds on both sides of it
		}
		a, b := s.probes[c.from], s.probes[c.to]
		width := b.x - a.x
		slope := (b.y.Value - a.y.Value) / width
		if math.IsNaN(firstSlope) {
			firstSlope = slope
		}
		if width <= finest*max(math.Abs(a.x), math.Abs(b.x), (s.span.High-s.span.Low)*1e-6) {
			s.jumps = !(math.Abs(slope) < 1e3*math.Abs(firstSlope))
			return nil
		}
		values := []float64{analysis.RoundTo((a.x+b.x)/2, width/5)}
		halvings--
		chord := aroundChord(a, b, a.x+(s.goal.Target-a.y.Value)/slope)
		if halvings < 0 && len(chord) > 0 {
			values = chord
		}
		tried, err := s.try(ctx, values...)
		if err != nil || !tried {
			return err
		}
		if now := s.crossings(false)[0]; halvings < 0 && s.probes[now.to].x-s.probes[now.from].x > width/10 {
			halvings = halvingsAfterMiss
		}
	}
	return nil
}

// aroundChord returns round values between two probes: one at x, which may hit the target, and one on each side.
func aroundChord(a, b *probe, x float64) (values []float64) {
	slack := float64((b.x - a.x) * chordSlack)
	for _, near := range []float64{x - slack, x, x + slack} {
		near = analysis.RoundTo(near, slack/2)
		if a.x < near && near < b.x {
			values = append(values, near)
		}
	}
	return values
}

// firstHit returns the first probe inside a crossing whose exact mean is the target, or −1.
func (s *search) firstHit(c bracket) int {
	for i := c.from + 1; i < c.to && s.Plan.Exact; i++ {
		if s.probes[i].exact {
			return i
		}
	}
	return -1
}

// isHit reports whether a value has been tried, and its exact mean is the target.
func (s *search) isHit(x float64) bool {
	return slices.ContainsFunc(s.probes, func(p *probe) bool { return p.x == x && p.exact })
}

// skipsExactly reports whether no value gives the target of an equation, since the metric passes it in a jump.
func (s *search) skipsExactly() bool {
	crossings := s.crossings(false)
	return s.goal.Relation == "=" && len(crossings) > 0 && crossings[0].to == crossings[0].from+1 && (s.span.Step > 0 || s.jumps)
}

// exactFinding words a solution that has been found, to the digits that its bracket supports.
func (s *search) exactFinding(solution *Solution, goal string) string {
	value := solution.Parameter + "=" + digits.Full(solution.Value)
	if solution.Relation == "=" && solution.Low < solution.High && s.isHit(solution.Low) && s.isHit(solution.High) {
		return fmt.Sprintf("%s gives %s, and is not alone: the values tried that do run from %s to %s.",
			value, goal, digits.Full(solution.Low), digits.Full(solution.High))
	}
	const tight = 1e-8
	if solution.High-solution.Low > tight*max(math.Abs(solution.Value), (s.span.High-s.span.Low)*1e-6) {
		goal += fmt.Sprintf("; the true value lies from %s to %s", digits.Full(solution.Low), digits.Full(solution.High))
	}
	if solution.Relation != "=" {
		return fmt.Sprintf("%s is the smallest value with %s.", value, goal)
	}
	return fmt.Sprintf("%s gives %s.", value, goal)
}

package breakpoints

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
)

// The practical size of a step. Under common luck almost any change is
// significant, so a step must also stand out from the curve around it.
const (
	leastStep     = 0.01 // its excess over the slope beside it, as a share of the curve's height
	stepRatio     = 4    // times steeper than both neighbours, on any curve
	edgeRatio     = 8    // the same at a curve's end, with one neighbour to go by
	wideStepRatio = 20   // the same over two intervals
	steadyExcess  = 0.5  // on a steady slope, the share by which it must exceed that slope
	leastRamp     = 0.05 // the rise of a step that rolls have blurred, as a share of the curve's height
	rampRatio     = 8    // times steeper than the ground on both sides
	widestRamp    = 8    // intervals
)

// steps returns the jumps, in order.
func (c *curve) steps() []segment {
	var found []segment
	for i := 0; i < c.last(); i++ {
		narrow, wide := segment{i, i + 1}, segment{i, i + 2}
		switch {
		case c.isStep(narrow):
			found = append(found, narrow)
		case c.isWideStep(wide):
			found = append(found, wide)
			i++
		}
	}
	for width := 2; width <= min(widestRamp, c.last()/6); width++ {
		found = c.addRamps(found, width)
	}
	return found
}

// addRamps adds the steps that are spread over that many intervals, as when a
// damage roll blurs the point at which one hit fewer kills.
func (c *curve) addRamps(steps []segment, width int) []segment {
	flank := max(width/2, 2)
	for i := flank; i+width+flank <= c.last(); i++ {
		s := segment{i, i + width}
		if len(overlapping(steps, s)) > 0 || !c.isRamp(s, flank) {
			continue
		}
		for next := (segment{s.from + 1, s.to + 1}); next.to+flank <= c.last() && len(overlapping(steps, next)) == 0 &&
			math.Abs(c.rise(next.from, next.to)) > math.Abs(c.rise(s.from, s.to)) && c.isRamp(next, flank); {
			s, next = next, segment{next.from + 1, next.to + 1}
		}
		at, _ := slices.BinarySearchFunc(steps, s, func(a, b segment) int { return a.from - b.from })
		steps = slices.Insert(steps, at, s)
	}
	return steps
}

func (c *curve) isRamp(s segment, flank int) bool {
	steepness := math.Abs(c.slope(s.from, s.to))
	sides := [2]segment{{s.from - flank, s.from}, {s.to, s.to + flank}}
	if math.Abs(c.rise(s.from, s.to)) < c.least(leastRamp)*c.height ||
		steepness < rampRatio*max(math.Abs(c.slope(sides[0].from, sides[0].to)), math.Abs(c.slope(sides[1].from, sides[1].to))) {
		return false
	}
	slope := c.slopeCombination(s.from, s.to)
	for _, side := range sides {
		// Even with its noise added, the ground beside it must be far less steep.
		ground := c.slopeCombination(side.from, side.to)
		if analysis.Combine(0.5, slope, -1, ground).Sign(c.z) != analysis.SignOf(slope.Value) {
			return false
		}
	}
	return true
}

// beside returns the intervals that touch s.
func (c *curve) beside(s segment) []segment {
	sides := make([]segment, 0, 2)
	if s.from > 0 {
		sides = append(sides, segment{s.from - 1, s.from})
	}
	if s.to < c.last() {
		sides = append(sides, segment{s.to, s.to + 1})
	}
	return sides
}

// beyond returns the interval next to side that is further from s.
func (c *curve) beyond(side, s segment) (segment, bool) {
	if side.to == s.from {
		return segment{side.from - 1, side.from}, side.from > 0
	}
	return segment{side.to, side.to + 1}, side.to < c.last()
}

// contrast compares s with the intervals beside it. It returns the least by which s
// outruns them in its own direction, and the steepest of their slopes.
func (c *curve) contrast(s segment) (excess, steepest float64) {
	slope := c.slope(s.from, s.to)
	excess = math.Inf(1)
	for _, side := range c.beside(s) {
		other := c.slope(side.from, side.to)
		excess = min(excess, float64((slope-other)*float64(analysis.SignOf(slope))))
		steepest = max(steepest, math.Abs(other))
	}
	return excess, steepest
}

func (c *curve) isStep(s segment) bool {
	excess, steepest := c.contrast(s)
	slope := math.Abs(c.slope(s.from, s.to))
	switch {
	case c.last() < 2 || excess*(c.x[s.to]-c.x[s.from]) < c.least(leastStep)*c.height:
		return false
	case s.from == 0 || s.to == c.last():
		// On a very short curve, only level ground tells a jump from a steep bend.
		if side := c.beside(s)[0]; c.last() < 4 && !c.level(side.from, side.to) {
			return false
		}
		return slope >= edgeRatio*steepest && c.standsOut(s) && c.steadyAround(s, excess/50)
	case slope >= stepRatio*steepest:
		return c.standsOut(s) && (slope >= wideStepRatio*steepest || !c.tapers(s))
	}
	return excess >= steadyExcess*steepest && c.last() > 3 && c.standsOut(s) && c.steadyAround(s, excess/8) && !c.tapers(s)
}

// isWideStep finds two jumps in a row, or one that a grid point splits.
func (c *curve) isWideStep(s segment) bool {
	if s.from == 0 || s.to >= c.last() || c.isStep(segment{s.from + 1, s.to}) {
		return false
	}
	if c.isBroad(s) && !c.saturates(s) { // a slope between two corners
		return false
	}
	_, steepest := c.contrast(s)
	first, second := c.slope(s.from, s.from+1), c.slope(s.from+1, s.to)
	return analysis.SignOf(first)*analysis.SignOf(second) > 0 &&
		min(math.Abs(first), math.Abs(second)) >= wideStepRatio*steepest &&
		math.Abs(c.rise(s.from, s.to)) >= 2*c.least(leastStep)*c.height && c.standsOut(s)
}

// isBroad reports whether a steep stretch has points inside it, and takes up too much of the axis to be called a step.
func (c *curve) isBroad(s segment) bool {
	width := c.x[s.to] - c.x[s.from]
	return s.to > s.from+1 && width > (c.x[c.last()]-c.x[0])/4 && !(c.whole && width == 2)
}

// saturates reports whether a rate goes from nearly never to nearly always, or back. On a
// coarse grid that is how any S-curve looks, so it shows neither a step nor corners.
func (c *curve) saturates(s segment) bool { return c.rate && math.Abs(c.rise(s.from, s.to)) > 0.9 }

// standsOut reports whether the move over s, and its excess over each neighbour, are beyond noise.
func (c *curve) standsOut(s segment) bool {
	slope := c.slopeCombination(s.from, s.to)
	direction := slope.Sign(c.z)
	if direction == 0 {
		return false
	}
	for _, side := range c.beside(s) {
		if slope.Minus(c.slopeCombination(side.from, side.to)).Sign(c.z) != direction {
			return false
		}
	}
	return true
}

// steadyAround reports whether the slope on each side of s keeps within slack, give or take noise.
func (c *curve) steadyAround(s segment, slack float64) bool {
	for _, side := range c.beside(s) {
		next, ok := c.beyond(side, s)
		if !ok {
			continue
		}
		drift := c.slopeCombination(side.from, side.to).Minus(c.slopeCombination(next.from, next.to))
		if math.Abs(drift.Value) > slack+float64(3*drift.StdErr()) {
			return false
		}
	}
	return true
}

// tapers reports whether the slope dies away on both sides of s, as in the
// middle of an S-curve on a coarse grid.
func (c *curve) tapers(s segment) bool {
	direction := analysis.SignOf(c.rise(s.from, s.to))
	for _, side := range c.beside(s) {
		next, ok := c.beyond(side, s)
		if !ok {
			return false
		}
		near, far := c.slopeCombination(side.from, side.to), c.slopeCombination(next.from, next.to)
		if near.Minus(far).Sign(2) != direction || math.Abs(near.Value) < 2*math.Abs(far.Value) {
			return false
		}
	}
	return true
}

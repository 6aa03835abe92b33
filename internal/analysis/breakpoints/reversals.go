package breakpoints

import (
	"cmp"
	"math"

	"github.com/swingset/swingset/internal/analysis"
)

const (
	leastLeg = 0.02 // the smallest move that counts as a turn, as a share of the curve's height
	// bracketZ is the standard errors that place a breakpoint once it is known to exist.
	bracketZ = 3
)

// legs splits the curve into moves that alternate up and down, each large
// enough to matter and beyond noise. Level ground at a turn belongs to neither.
func (c *curve) legs() []segment {
	var found []segment
	var top, bottom segment // the first and last points at the extremes since the last turn
	direction := 0
	for i := 1; i <= c.last(); i++ {
		// The extreme that a leg starts from is settled, even if the move that ends the leg goes past it.
		if direction >= 0 {
			top = c.extend(top, i, 1)
		}
		if direction <= 0 {
			bottom = c.extend(bottom, i, -1)
		}
		switch {
		case direction <= 0 && c.moves(bottom.to, i):
			if direction < 0 {
				found = append(found, segment{top.to, bottom.from})
			}
			direction, top = 1, segment{i, i}
		case direction >= 0 && c.moves(top.to, i):
			if direction > 0 {
				found = append(found, segment{bottom.to, top.from})
			}
			direction, bottom = -1, segment{i, i}
		}
	}
	switch direction {
	case 1:
		found = append(found, segment{bottom.to, top.from})
	case -1:
		found = append(found, segment{top.to, bottom.from})
	}
	return found
}

// extend updates the highest (direction 1) or lowest (-1) ground with point i.
func (c *curve) extend(extreme segment, i, direction int) segment {
	switch gain := c.rise(extreme.to, i) * float64(direction); {
	case gain > c.at[i].Roundoff:
		return segment{i, i}
	case gain >= -c.at[i].Roundoff:
		return segment{extreme.from, i}
	}
	return extreme
}

func (c *curve) moves(i, j int) bool {
	return math.Abs(c.rise(i, j)) >= c.least(leastLeg)*c.height && c.riseCombination(i, j).Sign(c.z) != 0
}

// reversals returns the moves against the trend, and the segments that they explain.
func (c *curve) reversals(steps []segment) (found []Breakpoint, turns []segment) {
	legs := c.legs()
	if len(legs) < 2 {
		return nil, nil
	}
	drift := c.drift(legs)
	for i, leg := range legs {
		legs[i] = c.asStep(leg, steps)
	}
	if len(legs) == 2 && !hasStretch(steps, legs[0]) && !hasStretch(steps, legs[1]) {
		turn := c.turn(legs[0], legs[1])
		b := c.breakpoint(Reversal, turn)
		b.SlopeBefore = c.slopeEstimate(legs[0])
		b.SlopeAfter = c.slopeEstimate(legs[1])
		b.Change = c.riseEstimate(legs[1])
		b.Size = min(math.Abs(c.rise(legs[0].from, legs[0].to)), math.Abs(b.Change.Value)) / c.extent
		return []Breakpoint{b}, []segment{turn}
	}
	trend := cmp.Or(drift, c.trend(legs))
	for _, leg := range legs {
		if analysis.SignOf(c.rise(leg.from, leg.to)) != trend {
			found = append(found, c.breakpoint(Reversal, leg))
			turns = append(turns, leg)
		}
	}
	return found, turns
}

// asStep narrows a leg to the one step that makes most of it, if there is one.
func (c *curve) asStep(leg segment, steps []segment) segment {
	for _, step := range overlapping(steps, leg) {
		if c.rise(step.from, step.to)/c.rise(leg.from, leg.to) > 0.8 {
			return step
		}
	}
	return leg
}

// drift returns the direction in which a curve's peaks and troughs move, or 0 if they show none. A curve
// that rises in short bursts, with long dips between, falls over most of its range but drifts upward.
func (c *curve) drift(legs []segment) int {
	rise := func(leg segment) float64 { return c.rise(leg.from, leg.to) }
	if len(legs) == 3 {
		// One peak and one trough show no drift, but two moves outvote one that they outweigh.
		if net := rise(legs[0]) + rise(legs[1]) + rise(legs[2]); net*rise(legs[0]) > 0 {
			return analysis.SignOf(net)
		}
		return 0
	}
	// Two legs in a row lead from a peak to the next, or from a trough. The ends of the grid cut the outer legs short.
	var sum float64
	for i := 1; i+2 < len(legs); i++ {
		sum += rise(legs[i]) + rise(legs[i+1])
	}
	if math.Abs(sum) < leastLeg*c.height {
		return 0
	}
	return analysis.SignOf(sum)
}

// trend returns the direction in which the curve moves over more of the
// parameter's range or, if that is about even, the one in which it moves further.
func (c *curve) trend(legs []segment) int {
	var lead, total, net float64
	for _, leg := range legs {
		width, rise := c.x[leg.to]-c.x[leg.from], c.rise(leg.from, leg.to)
		lead += math.Copysign(width, rise)
		total += width
		net += rise
	}
	switch {
	case math.Abs(lead) > total/4:
		return analysis.SignOf(lead)
	case math.Abs(net) >= leastLeg*c.height:
		return analysis.SignOf(net)
	}
	return analysis.SignOf(c.rise(legs[0].from, legs[0].to))
}

// turn brackets the peak or trough between two legs with the nearest points that are clearly short of it.
func (c *curve) turn(first, second segment) segment {
	s := segment{first.to - 1, second.from + 1}
	for s.from > first.from && c.riseCombination(s.from, first.to).Sign(bracketZ) == 0 {
		s.from--
	}
	for s.to < second.to && c.riseCombination(second.from, s.to).Sign(bracketZ) == 0 {
		s.to++
	}
	return s
}

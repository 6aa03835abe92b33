package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/odds"
)

// mean returns a distribution's mean, with bounds that allow for rounding, and for unexplored trials of any value in a span.
func (v *view) mean(d *distribution, possible span) odds.Bounded {
	mean := d.sum / d.mass
	// The counted sums go through the chain twice, and the mass once.
	slack := 3 * float64(v.roundings+4) * 0x1p-53 * d.magnitude / d.mass
	slack += tiniest // what is less likely than that may have been rounded to nothing
	if v.blurs > 0 || v.isIterated {
		// Where a scaled uniform crosses a threshold is known only to the last bit, however little lies beyond it.
		slack += either(v.blurs > 0, v.blurs*0x1p-50, 1e4*negligible) * max(1, d.largest(), math.Abs(mean)) / d.mass
	}
	if len(d.points) == 1 && d.tail == 0 && !d.isRounded {
		slack = 0
	}
	bounds := odds.Bounded{Value: mean, Low: mean - slack, High: mean + slack}
	if v.unexplored > 0 {
		// By Cauchy and Schwarz, trials of probability u add at most size × √u to the sum.
		u := v.unexplored * (1 + 1e-6)
		bySize := (possible.size*math.Sqrt(u) + math.Abs(mean)*u) / d.mass
		share := u / (d.mass + u)
		bounds.Low -= min(bySize, share*max(mean-possible.lo, 0))
		bounds.High += min(bySize, share*max(possible.hi-mean, 0))
		bounds.Low, bounds.High = math.Nextafter(bounds.Low, math.Inf(-1)), math.Nextafter(bounds.High, math.Inf(1))
	}
	if math.IsInf(bounds.High-bounds.Low, 1) && !d.hasSettled(v.unexplored) {
		bounds.Value = math.NaN() // it would only say where exploring stopped
	}
	return bounds
}

// hasSettled reports whether the farthest values that were followed add next to nothing to the sum. It
// looks at a hundred times the probability that was not followed, or else bounds that much by the mean square.
func (d *distribution) hasSettled(unexplored float64) bool {
	looked, little := 100*unexplored, 1e-9*d.magnitude
	if math.Sqrt(d.squares*looked) <= little {
		return true
	}
	points, listed, added := d.sorted(), 0.0, 0.0
	slices.SortStableFunc(points, func(a, b odds.Point) int { return cmp.Compare(math.Abs(b.Value), math.Abs(a.Value)) })
	for _, p := range points {
		listed += p.Probability * math.Abs(p.Value)
		if looked > 0 {
			added, looked = added+min(p.Probability, looked)*math.Abs(p.Value), looked-p.Probability
		}
	}
	return added+truth(d.tail > 0)*max(math.Abs(d.sum)-listed, 0) <= little
}

func (d *distribution) largest() (largest float64) {
	for bits := range d.points {
		if x := math.Abs(math.Float64frombits(bits)); x > largest {
			largest = x
		}
	}
	return largest
}

func clamped(b odds.Bounded, lo, hi float64) odds.Bounded {
	clamp := func(x float64) float64 { return min(max(x, lo), hi) }
	return odds.Bounded{Value: clamp(b.Value), Low: clamp(b.Low), High: clamp(b.High)}
}

func quotient(top, bottom odds.Bounded) odds.Bounded {
	value := either(bottom.Value == 0, math.NaN(), top.Value/bottom.Value)
	s := arithmeticSpan(ir.Div, between(top.Low, top.High), between(bottom.Low, bottom.High))
	return odds.Bounded{Value: value, Low: s.lo, High: s.hi}
}

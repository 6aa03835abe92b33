package breakpoints

import (
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
)

func (c *curve) kink(w window, bracket segment) Breakpoint {
	b := c.kinkBetween(bracket, segment{w.outerLo, min(bracket.from, w.lo)}, segment{max(bracket.to, w.hi), w.outerHi})
	b.Size = min(math.Abs(b.Change.Value)*c.distanceToEnd(w)/c.extent, 1)
	return b
}

// kinkBetween describes a kink by the slopes over two spans.
func (c *curve) kinkBetween(bracket, before, after segment) Breakpoint {
	b := c.breakpoint(Kink, bracket)
	b.SlopeBefore, b.SlopeAfter = c.slopeEstimate(before), c.slopeEstimate(after)
	b.Change = answer.FromInterval(distributions.Jackknife(func(y []float64) float64 {
		return (y[3]-y[2])/(c.x[after.to]-c.x[after.from]) - (y[1]-y[0])/(c.x[before.to]-c.x[before.from])
	}, c.summaries[before.from], c.summaries[before.to], c.summaries[after.from], c.summaries[after.to]))
	b.FinishedAlone = c.unfinishedIn(c.x[before.from], c.x[after.to])
	return b
}

func (c *curve) touchesEnd(s segment) bool { return s.from == 0 || s.to == c.last() }

// mayBeCorner reports whether a steep interval could as well be a slope that meets a cap. At a curve's
// end nothing shows where it starts, unless the curve is a staircase or no value lies inside the interval.
func (c *curve) mayBeCorner(s segment, steps []segment) bool {
	if !c.touchesEnd(s) || c.whole && c.x[s.to]-c.x[s.from] == 1 {
		return false
	}
	return !slices.ContainsFunc(steps, func(other segment) bool { return !c.touchesEnd(other) })
}

// cornerAtEnd describes a curve's steep first or last interval as a kink.
func (c *curve) cornerAtEnd(s segment) Breakpoint {
	if s.from == 0 {
		return c.kinkBetween(s, s, c.beside(s)[0])
	}
	return c.kinkBetween(s, c.beside(s)[0], s)
}

// locate brackets a window's kink. The lines on either side of a bracket meet
// at the corner; the doubt about that point gives a narrower bracket, and so on.
func (c *curve) locate(w window, roughness float64) segment {
	bracket := segment{max(w.innerLo, w.outerLo+1), min(w.innerHi, w.outerHi-1)}
	if bracket.from == bracket.to {
		return segment{w.innerLo, w.innerHi}
	}
	return c.closeIn(bracket, w, roughness)
}

// closeIn narrows a bracket that has some of the window on each side.
func (c *curve) closeIn(bracket segment, w window, roughness float64) segment {
	flanks := w.flanks()
	curvatures := [2]float64{math.Abs(c.curvature(flanks[0])), math.Abs(c.curvature(flanks[1]))}
	for {
		corner, doubt := 0.0, math.Inf(1)
		for length := 1; length < 2*max(bracket.from-w.outerLo, w.outerHi-bracket.to); length *= 2 {
			lines := bend{segment{max(bracket.from-length, w.outerLo), bracket.from}, segment{bracket.to, min(bracket.to+length, w.outerHi)}}
			if x, margin := c.meeting(lines, curvatures, roughness); margin < doubt {
				corner, doubt = x, margin
			}
		}
		narrower := c.enclose(bracket, corner-doubt, corner+doubt)
		if narrower == bracket {
			return bracket
		}
		bracket = narrower
	}
}

// meeting returns where the chords over two spans cross, and how far off that may be
// through noise, rough ground and the curvature that a chord ignores.
func (c *curve) meeting(lines bend, curvatures [2]float64, roughness float64) (x, margin float64) {
	left, right := lines.first, lines.second
	change := c.turning(lines)
	gap := c.x[right.from] - c.x[left.to]
	x = c.x[left.to] + (float64(c.slope(right.from, right.to)*gap)-c.rise(left.to, right.from))/change
	x = min(max(x, c.x[left.to]), c.x[right.from])

	var heights [2]*analysis.Combination
	for i, span := range []segment{left, right} {
		from, to := c.x[span.from], c.x[span.to]
		along := (x - from) / (to - from)
		heights[i] = analysis.Combine(1-along, c.at[span.from], along, c.at[span.to])
		margin += float64(curvatures[i] * (x - from) * (x - to)) // twice the chord's error
		margin += float64(roughness * (math.Abs(1-along) + math.Abs(along)))
	}
	miss := heights[0].Minus(heights[1])
	margin += float64(bracketZ*miss.StdErr()) + math.Abs(miss.Value)
	return x, margin/math.Abs(change) + float64(gap*1e-6)
}

// enclose returns the narrowest part of s that holds low to high.
func (c *curve) enclose(s segment, low, high float64) segment {
	for s.from+1 < s.to && c.x[s.from+1] < low {
		s.from++
	}
	for s.to-1 > s.from && c.x[s.to-1] > high {
		s.to--
	}
	return s
}

package breakpoints

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
)

// The practical size of a kink, at the default size of breakpoint.
const (
	leastBend  = 0.15 // the change of slope, as a share of the steeper side
	leastStake = 0.02 // what that change adds up to by the nearer end, as a share of the curve's height
	bendRatio  = 3    // times sharper than the curve on both sides
	roughnessZ = 4    // times larger than the unevenness of a staircase can make it
	sharpShare = 0.6  // the share of the change that must remain on a closer round
)

// A window tests for a kink between points lo and hi, from the slopes over four
// spans: outerLo to innerLo to lo, and hi to innerHi to outerHi. At a curve's
// end an outer span may be empty.
type window struct {
	outerLo, innerLo, lo, hi, innerHi, outerHi int
	score                                      float64
}

// kinks returns the changes of slope. It looks at widening scales, since noise
// and staircases hide a cap from a close round, and keeps each at the first that shows it.
func (c *curve) kinks(steps, turns []segment) []Breakpoint {
	var found []Breakpoint
	var taken []segment
	for width := 1; width <= max(c.last()/3, 1); width += (width + 1) / 2 {
		for _, w := range c.candidates(width) {
			inner := segment{w.innerLo, w.innerHi}
			if slices.ContainsFunc(taken, inner.overlaps) {
				continue
			}
			roughness := c.roughness(w)
			if !c.outweighs(w, roughness) {
				continue
			}
			bracket := c.locate(w, roughness)
			if c.explained(w, bracket, steps, turns) || (c.rounded(w, bracket) && !c.endsLevel(w)) {
				continue
			}
			found = append(found, c.kink(w, bracket))
			taken = append(taken, bracket)
		}
	}
	return found
}

// candidates returns the windows with spans of that many intervals that show a kink, the clearest first.
func (c *curve) candidates(width int) []window {
	var found []window
	try := func(lo, hi int) {
		left, right := max(min(width, lo/2), 1), max(min(width, (c.last()-hi)/2), 1)
		w := window{max(lo-2*left, 0), lo - left, lo, hi, hi + right, min(hi+2*right, c.last()), 0}
		if c.seemsBent(w) {
			w.score = c.clarity(w)
			if w.score > 0 {
				found = append(found, w)
			}
		}
	}
	gap := max(width/6, 1)
	for lo := 1; lo < c.last(); lo += gap {
		if width == 1 {
			try(lo, lo)
		}
		if lo+gap < c.last() {
			try(lo, lo+gap)
		}
	}
	slices.SortStableFunc(found, func(a, b window) int { return cmp.Compare(b.score, a.score) })
	return found
}

// A bend compares the slopes over two spans.
type bend struct{ first, second segment }

func (w window) middle() bend { return bend{segment{w.innerLo, w.lo}, segment{w.hi, w.innerHi}} }

func (w window) flanks() [2]bend {
	return [2]bend{
		{segment{w.outerLo, w.innerLo}, segment{w.innerLo, w.lo}},
		{segment{w.hi, w.innerHi}, segment{w.innerHi, w.outerHi}},
	}
}

func (b bend) missing() bool { return b.first.from == b.first.to || b.second.from == b.second.to }

// turning returns the bend's change of slope.
func (c *curve) turning(b bend) float64 {
	return c.slope(b.second.from, b.second.to) - c.slope(b.first.from, b.first.to)
}

func (c *curve) turningCombination(b bend) *analysis.Combination {
	return c.slopeCombination(b.second.from, b.second.to).Minus(c.slopeCombination(b.first.from, b.first.to))
}

// apart returns the distance between the middles of the bend's spans.
func (c *curve) apart(b bend) float64 {
	return (c.x[b.second.from] + c.x[b.second.to] - c.x[b.first.from] - c.x[b.first.to]) / 2
}

// curvature returns the second derivative, which is the same for every bend of a parabola.
func (c *curve) curvature(b bend) float64 {
	if b.missing() {
		return 0
	}
	return c.turning(b) / c.apart(b)
}

// seemsBent applies the tests of practical size, which cost little.
func (c *curve) seemsBent(w window) bool {
	slopes := [2]float64{math.Abs(c.slope(w.innerLo, w.lo)), math.Abs(c.slope(w.hi, w.innerHi))}
	change := math.Abs(c.turning(w.middle()))
	if change < c.size*max(slopes[0], slopes[1]) || change*c.distanceToEnd(w) < c.least(leastStake)*c.height {
		return false
	}
	flanks := w.flanks()
	for i, flank := range flanks {
		// With one span to go by, only level ground shows that a side is straight.
		if flank.missing() && (flanks[1-i].missing() || slopes[i] > change/50) {
			return false
		}
		if bendRatio*math.Abs(c.curvature(flank)) > change/c.apart(w.middle()) {
			return false
		}
	}
	return true
}

// distanceToEnd returns the distance from the window's gap to the nearer end of the curve.
func (c *curve) distanceToEnd(w window) float64 {
	return min(c.x[w.hi]-c.x[0], c.x[c.last()]-c.x[w.lo])
}

// clarity returns 0 unless the middle curves more than each flank, beyond noise.
// A curve whose curvature only grows or only fades, such as a logarithm, never does.
func (c *curve) clarity(w window) float64 {
	middle := c.turningCombination(w.middle())
	direction := middle.Sign(c.z)
	if direction == 0 {
		return 0
	}
	score := math.Inf(1)
	for i, flank := range w.flanks() {
		if flank.missing() {
			continue
		}
		side := c.turningCombination(flank)
		excess := analysis.Combine(1, middle, -c.apart(w.middle())/c.apart(flank), side)
		if excess.Sign(c.z) != direction || c.fades(flank, i == 0, side, middle) {
			return 0
		}
		score = min(score, math.Abs(excess.Value)/(excess.StdErr()+math.Abs(middle.Value)/100))
	}
	return score
}

// fades reports whether the slope on a flank is still dying away, as in the tail of an S-curve.
func (c *curve) fades(flank bend, left bool, side, middle *analysis.Combination) bool {
	near, far := flank.first, flank.second
	if left {
		near, far = far, near
	}
	return side.Sign(bracketZ) == analysis.SignOf(middle.Value) &&
		math.Abs(c.slope(near.from, near.to)) > 2*math.Abs(c.slope(far.from, far.to))
}

// roughness returns how far the points around a window stray from a smooth curve,
// from third differences. The largest few are left out: they may be another breakpoint.
func (c *curve) roughness(w window) float64 {
	const leastReach, spared = 8, 4
	var squares []float64
	for i := max(min(w.outerLo, w.lo-leastReach), 0); i+3 <= min(max(w.outerHi, w.hi+leastReach), c.last()); i++ {
		if i+3 <= w.lo || i >= w.hi {
			drift := c.curvature(bend{segment{i + 1, i + 2}, segment{i + 2, i + 3}}) - c.curvature(bend{segment{i, i + 1}, segment{i + 1, i + 2}})
			spacing := (c.x[i+3] - c.x[i]) / 3
			third := drift * spacing * spacing
			squares = append(squares, third*third)
		}
	}
	if len(squares) <= spared {
		return 0
	}
	slices.Sort(squares)
	var sum float64
	for _, square := range squares[:len(squares)-spared] {
		sum += square
	}
	return math.Sqrt(sum / float64(len(squares)-spared) / 20) // 1 + 9 + 9 + 1
}

// outweighs reports whether the change of slope is more than rough ground could make.
func (c *curve) outweighs(w window, roughness float64) bool {
	narrowest := min(c.x[w.lo]-c.x[w.innerLo], c.x[w.innerHi]-c.x[w.hi])
	return math.Abs(c.turning(w.middle())) > roughnessZ*3*roughness/narrowest
}

// explained reports whether a reversal or some steps already account for the bend.
func (c *curve) explained(w window, bracket segment, steps, turns []segment) bool {
	touching := segment{bracket.from - 1, bracket.to + 1}
	if len(overlapping(turns, touching)) > 0 {
		return true
	}
	const staircase = 4
	nearby := overlapping(steps, segment{w.outerLo, w.outerHi})
	if len(nearby) < staircase && len(overlapping(steps, segment{w.innerLo, w.innerHi})) > 0 {
		return true
	}
	// On a staircase, a span's slope depends on whether it happens to hold a step or two more.
	narrowest := min(c.x[w.lo]-c.x[w.innerLo], c.x[w.innerHi]-c.x[w.hi])
	return len(nearby) > 1 && slices.ContainsFunc(nearby, func(s segment) bool {
		return 2*math.Abs(c.rise(s.from, s.to))/narrowest > math.Abs(c.turning(w.middle()))
	})
}

// rounded reports whether the corner melts into a smooth shoulder on a closer round.
func (c *curve) rounded(w window, bracket segment) bool {
	change := c.turning(w.middle())
	for width := 1; width < max(w.lo-w.innerLo, w.innerHi-w.hi); width *= 2 {
		sharpest, most := w.middle(), math.Inf(-1)
		gap := max(width/4, 1)
		for lo := max(bracket.from, 1); lo < bracket.to && lo+gap < c.last(); lo += gap {
			b := bend{segment{max(lo-width, 0), lo}, segment{lo + gap, min(lo+gap+width, c.last())}}
			if share := c.turning(b) / change; share > most {
				sharpest, most = b, share
			}
		}
		if c.turning(sharpest)/change+c.turningCombination(sharpest).StdErr()/math.Abs(change) < sharpShare {
			return true
		}
	}
	return false
}

// endsLevel reports whether nothing at all changes on one side, which makes even a
// rounded corner a cap. A rate at 0 or 1 does not count: its events may only be rare.
func (c *curve) endsLevel(w window) bool {
	still := func(from, to int) bool {
		saturated := c.rate && (c.at[from].Value == 0 || c.at[from].Value == 1)
		return !saturated && c.level(from, to)
	}
	return still(0, w.lo) || still(w.hi, c.last())
}

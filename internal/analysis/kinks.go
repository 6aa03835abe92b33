package analysis

import (
	"cmp"
	"math"
	"slices"
)

// The practical size of a kink.
const (
	leastBend  = 0.15 // the change of slope, as a share of the steeper side
	leastStake = 0.02 // what that change adds up to by the nearer end, as a share of the curve's height
	bendRatio  = 3    // times sharper than the curve on both sides
	roughnessZ = 4    // times larger than the unevenness of a staircase can make it
	sharpShare = 0.6  // the share of the change that must remain on a closer look
)

// A window tests for a kink between points lo and hi, from the slopes over four
// spans: outerLo to innerLo to lo, and hi to innerHi to outerHi. At a curve's
// end an outer span may be empty.
type window struct {
	outerLo, innerLo, lo, hi, innerHi, outerHi int
	score                                      float64
}

// kinks returns the changes of slope. It looks at widening scales, since noise
// and staircases hide a cap from a close look, and keeps each at the first that shows it.
func (c *curve) kinks(steps, turns []stretch) []Breakpoint {
	var found []Breakpoint
	var taken []stretch
	for width := 1; width <= max(c.last()/3, 1); width += (width + 1) / 2 {
		for _, w := range c.candidates(width) {
			inner := stretch{w.innerLo, w.innerHi}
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
			found, taken = append(found, c.kink(w, bracket)), append(taken, bracket)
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
		if c.looksBent(w) {
			if w.score = c.clarity(w); w.score > 0 {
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
type bend struct{ first, second stretch }

func (w window) middle() bend { return bend{stretch{w.innerLo, w.lo}, stretch{w.hi, w.innerHi}} }

func (w window) flanks() [2]bend {
	return [2]bend{
		{stretch{w.outerLo, w.innerLo}, stretch{w.innerLo, w.lo}},
		{stretch{w.hi, w.innerHi}, stretch{w.innerHi, w.outerHi}},
	}
}

func (b bend) missing() bool { return b.first.from == b.first.to || b.second.from == b.second.to }

// turning returns the bend's change of slope.
func (c *curve) turning(b bend) float64 {
	return c.slope(b.second.from, b.second.to) - c.slope(b.first.from, b.first.to)
}

func (c *curve) turningReading(b bend) *reading {
	return c.slopeReading(b.second.from, b.second.to).minus(c.slopeReading(b.first.from, b.first.to))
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

// looksBent applies the tests of practical size, which cost little.
func (c *curve) looksBent(w window) bool {
	slopes := [2]float64{math.Abs(c.slope(w.innerLo, w.lo)), math.Abs(c.slope(w.hi, w.innerHi))}
	change := math.Abs(c.turning(w.middle()))
	if change < leastBend*max(slopes[0], slopes[1]) || change*c.reach(w) < leastStake*c.height {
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

// reach returns the distance from the window's gap to the nearer end of the curve.
func (c *curve) reach(w window) float64 {
	return min(c.x[w.hi]-c.x[0], c.x[c.last()]-c.x[w.lo])
}

// clarity returns 0 unless the middle curves more than each flank, beyond noise.
// A curve whose curvature only grows or only fades, such as a logarithm, never does.
func (c *curve) clarity(w window) float64 {
	middle := c.turningReading(w.middle())
	direction := middle.sign(c.z)
	if direction == 0 {
		return 0
	}
	score := math.Inf(1)
	for i, flank := range w.flanks() {
		if flank.missing() {
			continue
		}
		side := c.turningReading(flank)
		excess := mix(1, middle, -c.apart(w.middle())/c.apart(flank), side)
		if excess.sign(c.z) != direction || c.fades(flank, i == 0, side, middle) {
			return 0
		}
		score = min(score, math.Abs(excess.value)/(excess.noise()+math.Abs(middle.value)/100))
	}
	return score
}

// fades reports whether the slope on a flank is still dying away, as in the tail of an S-curve.
func (c *curve) fades(flank bend, left bool, side, middle *reading) bool {
	near, far := flank.first, flank.second
	if left {
		near, far = far, near
	}
	return side.sign(bracketZ) == signOf(middle.value) &&
		math.Abs(c.slope(near.from, near.to)) > 2*math.Abs(c.slope(far.from, far.to))
}

// roughness returns how far the points around a window stray from a smooth curve,
// from third differences. The largest few are left out: they may be another breakpoint.
func (c *curve) roughness(w window) float64 {
	const leastReach, spared = 8, 4
	var squares []float64
	for i := max(min(w.outerLo, w.lo-leastReach), 0); i+3 <= min(max(w.outerHi, w.hi+leastReach), c.last()); i++ {
		if i+3 <= w.lo || i >= w.hi {
			drift := c.curvature(bend{stretch{i + 1, i + 2}, stretch{i + 2, i + 3}}) - c.curvature(bend{stretch{i, i + 1}, stretch{i + 1, i + 2}})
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
func (c *curve) explained(w window, bracket stretch, steps, turns []stretch) bool {
	touching := stretch{bracket.from - 1, bracket.to + 1}
	if len(overlapping(turns, touching)) > 0 {
		return true
	}
	const staircase = 4
	nearby := overlapping(steps, stretch{w.outerLo, w.outerHi})
	if len(nearby) < staircase && len(overlapping(steps, stretch{w.innerLo, w.innerHi})) > 0 {
		return true
	}
	// On a staircase, a span's slope depends on whether it happens to hold a step or two more.
	narrowest := min(c.x[w.lo]-c.x[w.innerLo], c.x[w.innerHi]-c.x[w.hi])
	return len(nearby) > 1 && slices.ContainsFunc(nearby, func(s stretch) bool {
		return 2*math.Abs(c.rise(s.from, s.to))/narrowest > math.Abs(c.turning(w.middle()))
	})
}

// rounded reports whether the corner melts into a smooth shoulder on a closer look.
func (c *curve) rounded(w window, bracket stretch) bool {
	change := c.turning(w.middle())
	for width := 1; width < max(w.lo-w.innerLo, w.innerHi-w.hi); width *= 2 {
		sharpest, most := w.middle(), math.Inf(-1)
		gap := max(width/4, 1)
		for lo := max(bracket.from, 1); lo < bracket.to && lo+gap < c.last(); lo += gap {
			b := bend{stretch{max(lo-width, 0), lo}, stretch{lo + gap, min(lo+gap+width, c.last())}}
			if share := c.turning(b) / change; share > most {
				sharpest, most = b, share
			}
		}
		if c.turning(sharpest)/change+c.turningReading(sharpest).noise()/math.Abs(change) < sharpShare {
			return true
		}
	}
	return false
}

// endsLevel reports whether nothing at all changes on one side, which makes even a
// rounded corner a cap. A rate at 0 or 1 does not count: its events may only be rare.
func (c *curve) endsLevel(w window) bool {
	still := func(from, to int) bool {
		saturated := c.rate && (c.at[from].value == 0 || c.at[from].value == 1)
		return !saturated && c.level(from, to)
	}
	return still(0, w.lo) || still(w.hi, c.last())
}

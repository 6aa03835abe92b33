package breakpoints

import (
	"math"
	"slices"
	"sort"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A curve is one metric along one parameter, with the others held still.
type curve struct {
	metric    string
	rate      bool
	parameter string
	where     answer.Settings

	// What it takes to play another point.
	values model.Values
	trials int64
	whole  bool

	x         []float64 // rising
	at        []*analysis.Combination
	summaries []*distributions.Summary

	unfinished []float64 // the values of x at which some trials did not finish

	size   float64 // of the breakpoints sought
	z      float64 // the standard errors that a breakpoint must clear
	extent float64 // the metric's range on every curve, which sizes are shares of
	height float64 // its range on this one
}

// insert adds a point, or replaces the one at x.
func (c *curve) insert(x float64, s *distributions.Summary, r *analysis.Combination) {
	i, found := slices.BinarySearch(c.x, x)
	if found {
		c.at[i], c.summaries[i] = r, s
		return
	}
	c.x = slices.Insert(c.x, i, x)
	c.at = slices.Insert(c.at, i, r)
	c.summaries = slices.Insert(c.summaries, i, s)
}

func (c *curve) noteUnfinished(x float64, cell *montecarlo.Cell) {
	if cell.Unfinished > 0 {
		c.unfinished = append(c.unfinished, x)
	}
}

func (c *curve) unfinishedIn(low, high float64) bool {
	return slices.ContainsFunc(c.unfinished, func(x float64) bool { return low <= x && x <= high })
}

func (c *curve) clone() *curve {
	twin := *c
	twin.unfinished = slices.Clone(c.unfinished)
	twin.x = slices.Clone(c.x)
	twin.at = slices.Clone(c.at)
	twin.summaries = slices.Clone(c.summaries)
	return &twin
}

// index returns the number of the point at x.
func (c *curve) index(x float64) int { return sort.SearchFloat64s(c.x, x) }

// measure sets the height, and reports whether the curve moves at all.
func (c *curve) measure() bool {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range c.at {
		low, high = min(low, r.Value), max(high, r.Value)
	}
	c.height = high - low
	c.extent = max(c.extent, c.height)
	return len(c.x) > 1 && c.height > 100*analysis.Roundoff*max(math.Abs(low), math.Abs(high))
}

func (c *curve) last() int { return len(c.x) - 1 }

// rise returns the change from point i to point j.
func (c *curve) rise(i, j int) float64 { return c.at[j].Value - c.at[i].Value }

func (c *curve) slope(i, j int) float64 { return c.rise(i, j) / (c.x[j] - c.x[i]) }

func (c *curve) riseCombination(i, j int) *analysis.Combination { return c.at[j].Minus(c.at[i]) }

func (c *curve) slopeCombination(i, j int) *analysis.Combination {
	perPoint := 1 / (c.x[j] - c.x[i])
	return analysis.Combine(perPoint, c.at[j], -perPoint, c.at[i])
}

// level reports whether the curve does not move at all from i to j.
func (c *curve) level(i, j int) bool {
	for k := i; k < j; k++ {
		if math.Abs(c.rise(k, k+1)) > c.at[k].Roundoff+c.at[k+1].Roundoff {
			return false
		}
	}
	return true
}

func (c *curve) estimate(i int) answer.Estimate {
	return answer.FromInterval(c.summaries[i].Estimate())
}

func (c *curve) riseEstimate(s segment) answer.Estimate {
	return analysis.Difference(c.summaries[s.to], c.summaries[s.from], analysis.UsualRisk)
}

func (c *curve) slopeEstimate(s segment) *answer.Estimate {
	slope := c.riseEstimate(s).Times(1 / (c.x[s.to] - c.x[s.from]))
	return &slope
}

func (c *curve) points() []answer.Point {
	points := make([]answer.Point, len(c.x))
	for i, x := range c.x {
		points[i] = answer.Point{X: x, Y: c.estimate(i)}
	}
	return points
}

// A segment runs from one of a curve's points to a later one.
type segment struct{ from, to int }

func (s segment) overlaps(other segment) bool { return s.from < other.to && other.from < s.to }

// breakpoint describes a segment, all but its sentence.
func (c *curve) breakpoint(kind Kind, s segment) Breakpoint {
	return Breakpoint{
		Kind: kind, Metric: c.metric, Rate: c.rate, Parameter: c.parameter, Where: c.where,
		Low: c.x[s.from], High: c.x[s.to],
		Before: c.estimate(s.from), After: c.estimate(s.to),
		Change: c.riseEstimate(s),
		Size:   math.Abs(c.rise(s.from, s.to)) / c.extent,

		FinishedAlone: c.unfinishedIn(c.x[s.from], c.x[s.to]),
		whole:         c.whole,
	}
}

// breakpoints returns the curve's steps, reversals and kinks, and where win passes 50%.
func (c *curve) breakpoints() []Breakpoint {
	if !c.measure() {
		return nil
	}
	steps := c.steps()
	found, turns := c.reversals(steps)
	for _, step := range steps {
		switch {
		case len(overlapping(turns, step)) > 0: // the reversal tells of it
		case c.isBroad(step): // an S-curve
		case c.mayBeCorner(step, steps):
			found = append(found, c.cornerAtEnd(step))
		default:
			found = append(found, c.breakpoint(Step, step))
		}
	}
	found = append(found, c.kinks(steps, turns)...)
	if c.rate && c.metric == "win" {
		found = append(found, c.evenPoints()...)
	}
	for i := range found {
		found[i].describe()
	}
	return found
}

// overlapping returns those of the ordered, separate segments that overlap s.
func overlapping(ordered []segment, s segment) []segment {
	first := sort.Search(len(ordered), func(i int) bool { return ordered[i].to > s.from })
	end := sort.Search(len(ordered), func(i int) bool { return ordered[i].from >= s.to })
	return ordered[first:max(first, end)]
}

func hasStretch(ordered []segment, s segment) bool {
	return slices.Contains(overlapping(ordered, s), s)
}

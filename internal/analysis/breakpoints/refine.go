package breakpoints

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := analysis.PowerOfTen(x)
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// inside returns up to most round values that lie strictly between low and high.
func inside(low, high float64, most int, wholeOnly bool) []float64 {
	step := roundStep((high - low) / float64(most))
	if wholeOnly {
		step = max(step, 1)
	}
	var values []float64
	for k := range most + 1 {
		if x := analysis.Tidy((math.Floor(low/step) + float64(k)) * step); low < x && x < high && (len(values) == 0 || x > values[len(values)-1]) {
			values = append(values, x)
		}
	}
	return values
}

const (
	refineRounds = 3    // for a parameter that takes fractions; whole values go on until they touch
	refinePoints = 10   // the most new cells in one bracket in one round
	mostRefined  = 1000 // breakpoints, the largest first
)

// Refine finds a result's breakpoints of a size, and plays more cells inside each to narrow it.
// It also looks in the metrics named.
func Refine(ctx context.Context, sim analysis.Simulator, result *montecarlo.Result, size float64, also ...string) (*answer.Answer, error) {
	ans, sites := survey(result, size, also)
	if len(sites) == 0 {
		return ans, nil
	}
	if len(sites) > mostRefined {
		ans.Warnings = append(ans.Warnings, fmt.Sprintf("Only the largest %s of %s were refined.",
			digits.Count(mostRefined), digits.Counted(len(sites), "breakpoint")))
	}
	cut := min(len(sites), mostRefined)
	sim.Base = result.Plan
	refined, spent, err := refine(ctx, sim, sites[:cut])
	if err != nil {
		return nil, err
	}
	if !ans.Exact {
		ans.Trials = spent
	}
	setBreakpoints(ans, append(refined, sites[cut:]...), size)
	return ans, nil
}

// A site is a breakpoint with the curve that it lies on, and the one that it crosses, if any.
type site struct {
	Breakpoint
	curve, rival *curve
}

// refine narrows every site, a round of cells at a time, and returns the trials that it spent.
func refine(ctx context.Context, sim analysis.Simulator, open []site) (done []site, spent int64, err error) {
	for round := 0; len(open) > 0; round++ {
		zoom := zoom{Experiment: sim.NewExperiment(), cells: map[string]int{}}
		var zoomed []site
		for _, s := range open {
			if (round < refineRounds || s.curve.whole) && zoom.into(&s) {
				zoomed = append(zoomed, s)
			} else {
				done = append(done, s)
			}
		}
		open = nil
		if len(zoomed) == 0 {
			break
		}
		if err := zoom.play(ctx); err != nil {
			return nil, 0, err
		}
		spent += zoom.Spent()
		for _, s := range zoomed {
			if narrower := s.narrow(); len(narrower) == 1 && narrower[0].Low == s.Low && narrower[0].High == s.High {
				done = append(done, s)
			} else {
				open = append(open, narrower...)
			}
		}
	}
	return done, spent, nil
}

// A zoom is one round's new cells. Breakpoints in several metrics often share them.
type zoom struct {
	*analysis.Experiment
	cells  map[string]int
	wanted []newPoint
}

type newPoint struct {
	curve *curve
	x     float64
	cell  int
}

// into asks for cells inside a site, whose curves it replaces with copies that will gain them.
func (z *zoom) into(s *site) bool {
	param, _ := model.Find(z.Sim.Params, s.Parameter) // it was varied, so it exists
	values := slices.DeleteFunc(inside(s.Low, s.High, refinePoints, s.curve.whole), func(x float64) bool {
		_, err := param.Coerce(x)
		return err != nil
	})
	for _, c := range []**curve{&s.curve, &s.rival} {
		if *c == nil {
			continue
		}
		*c = (*c).clone()
		for _, x := range values {
			cell := model.Values{}
			maps.Copy(cell, (*c).values)
			cell[s.Parameter] = x
			key := fmt.Sprint(valuesKey(cell), (*c).trials)
			if _, known := z.cells[key]; !known {
				z.cells[key] = z.Add(cell, (*c).trials)
			}
			z.wanted = append(z.wanted, newPoint{*c, x, z.cells[key]})
		}
	}
	return len(values) > 0
}

func (z *zoom) play(ctx context.Context) error {
	if err := z.Experiment.Play(ctx); err != nil {
		return err
	}
	for _, p := range z.wanted {
		cell := z.Result.Cells[p.cell]
		if s := cell.Metric(p.curve.metric); usable(cell, s) {
			p.curve.insert(p.x, s, analysis.MeanOf(s, p.curve.rate))
			p.curve.noteUnfinished(p.x, cell)
		}
	}
	return nil
}

// narrow returns what the site has become now that its curves have points inside it.
func (s site) narrow() []site {
	c := s.curve
	old := segment{c.index(s.Low), c.index(s.High)}
	switch {
	case s.Kind == Crossover:
		return []site{s.movedTo(s.crossing(old))}
	case s.Kind == Kink && c.touchesEnd(old):
		return s.lookAgain()
	case s.Kind == Kink:
		return []site{s.movedTo(c.corner(old))}
	case s.SlopeAfter != nil:
		return []site{s.movedTo(c.peak(old, -analysis.SignOf(s.Change.Value)))}
	}
	var parts []site
	for _, jump := range c.jumps(old) {
		parts = append(parts, s.movedTo(jump))
	}
	return parts
}

// lookAgain searches a kink's bracket afresh. One at a curve's end may turn out to be a step.
func (s site) lookAgain() []site {
	var found []site
	for _, b := range s.curve.breakpoints() {
		if (b.Kind == Step || b.Kind == Kink) && s.Low <= b.Low && b.High <= s.High && b.High-b.Low < s.High-s.Low {
			found = append(found, site{Breakpoint: b, curve: s.curve})
		}
	}
	if len(found) == 0 {
		return []site{s}
	}
	return found
}

func (s site) movedTo(bracket segment) site {
	moved := s.curve.breakpoint(s.Kind, bracket)
	s.Low, s.High, s.Before, s.After = moved.Low, moved.High, moved.Before, moved.After
	s.FinishedAlone = s.FinishedAlone || moved.FinishedAlone
	if s.SlopeAfter == nil {
		s.Change = moved.Change
		if s.Kind != Crossover {
			s.Size = min(moved.Size, 1)
		}
	}
	s.describe()
	return s
}

func (s site) crossing(old segment) segment {
	c := s.curve
	lead := func(i int) *analysis.Combination {
		if s.rival == nil {
			return c.at[i].Minus(analysis.Constant(0.5))
		}
		if k, found := slices.BinarySearch(s.rival.x, c.x[i]); found {
			return c.at[i].Minus(s.rival.at[k])
		}
		return analysis.Constant(0)
	}
	return tighten(old.from, old.to, analysis.SignOf(lead(old.from).Value), lead)
}

// corner narrows a kink from the two spans on each side of it. Noise hides a gentle
// corner from short spans, so it doubles them until one length narrows the bracket.
func (c *curve) corner(old segment) segment {
	const longestSpan = 4
	for span := 1; span <= min(longestSpan, old.from, c.last()-old.to); span *= 2 {
		w := window{max(old.from-2*span, 0), old.from - span, old.from, old.to, old.to + span, min(old.to+2*span, c.last()), 0}
		narrower := c.closeIn(old, w, c.roughness(window{outerLo: w.outerLo, lo: old.to, hi: old.from, outerHi: w.outerHi}))
		if narrower != old {
			return narrower
		}
	}
	return old
}

// peak narrows a peak (direction 1) or a trough.
func (c *curve) peak(old segment, direction int) segment {
	top := segment{old.from + 1, old.from + 1}
	for i := old.from + 2; i < old.to; i++ {
		top = c.extend(top, i, direction)
	}
	if top.to >= old.to {
		return old
	}
	return c.turn(segment{old.from, top.from}, segment{top.to, old.to})
}

// jumps returns the runs of steep intervals that make up a step, or the step itself if it is a smooth slope.
func (c *curve) jumps(old segment) []segment {
	const leastShare, mostLeft = 0.08, 0.2
	background := math.Inf(1)
	for _, side := range c.beside(old) {
		if slope := c.slope(side.from, side.to); math.Abs(slope) < math.Abs(background) {
			background = slope
		}
	}
	if !answer.Finite(background) {
		return []segment{old}
	}
	excess := func(s segment) float64 { return c.rise(s.from, s.to) - float64(background*(c.x[s.to]-c.x[s.from])) }
	var runs []segment
	held := 0.0
	for i := old.from; i < old.to; i++ {
		share := excess(segment{i, i + 1}) / excess(old)
		if share < leastShare || c.riseCombination(i, i+1).Sign(bracketZ) != analysis.SignOf(excess(old)) {
			continue
		}
		held += share
		if len(runs) > 0 && runs[len(runs)-1].to == i {
			runs[len(runs)-1].to++
		} else {
			runs = append(runs, segment{i, i + 1})
		}
	}
	steep := func(s segment) bool {
		return c.x[s.to]-c.x[s.from] <= (c.x[old.to]-c.x[old.from])/2 || s.to == s.from+1
	}
	if !(held >= 1-mostLeft) || len(runs) > fewValues || slices.ContainsFunc(runs, func(s segment) bool { return !steep(s) }) {
		return []segment{old}
	}
	return runs
}

// valuesKey returns a string that only equal values share.
func valuesKey(values model.Values) string {
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(&key, "%q=%q,", name, digits.Value(values[name]))
	}
	return key.String()
}

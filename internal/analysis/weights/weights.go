package weights

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Stat is a parameter to weigh, and how far to move it each way.
type Stat struct {
	Name string
	Step float64
}

// A statCurve holds the cells that weigh one stat. Its curve has the base value and each side that the stat's range allows.
type statCurve struct {
	Stat
	param model.Param
	at    float64
	cells map[float64]int
	curve breakpoints.Neighbourhood
}

// Weigh measures what a point of each stat adds to a metric.
func Weigh(ctx context.Context, sim analysis.Simulator, metric string, stats []Stat) (*answer.Answer, *montecarlo.Result, error) {
	if len(stats) == 0 {
		return nil, nil, errors.New("there is no stat to weigh")
	}
	l := sim.NewExperiment()
	l.Add(model.Values{}, l.Plan.Trials)
	l.Plan.Names = []string{"base"}
	scales := make([]*statCurve, len(stats))
	for i, stat := range stats {
		var err error
		scales[i], err = newStatCurve(l, stat)
		if err != nil {
			return nil, nil, err
		}
	}
	if err := l.Play(ctx); err != nil {
		return nil, nil, err
	}
	m, err := analysis.FindMetric(l.Result, metric)
	for cell := 0; cell < len(l.Result.Cells) && err == nil; cell++ {
		err = analysis.NeedValues(l.Result, cell, metric)
	}
	if err != nil {
		return nil, nil, err
	}
	weights := &Weights{Metric: metric, Rate: analysis.IsRate(m.Kind), Base: analysis.Mean(l.Summary(0, m), analysis.UsualRisk)}
	ans := &answer.Answer{Question: Name, Detail: weights, Trials: l.Spent(), Warnings: analysis.PartialWarning(l.Result, metric)}
	for _, s := range scales {
		s.read(l, m)
		weight := s.weight(scales[0], len(scales))
		weight.FinishedAlone = s.hasUnfinished(l.Result)
		if weight.Uneven {
			spent, err := s.findCap(ctx, sim, &weight)
			if err != nil {
				return nil, nil, err
			}
			ans.Trials += spent
		}
		weights.Stats = append(weights.Stats, weight)
	}
	ans.Findings = weights.findings()
	for i, s := range scales {
		if err := s.qualify(ctx, l, ans, &ans.Findings[i]); err != nil {
			return nil, nil, err
		}
	}
	weights.rankFindings(ans, scales)
	ans.Warnings = slices.Concat(ans.Warnings, weights.warnings(), caveat.HeavyTailWarnings(l.Result, metric))
	return ans, l.Result, nil
}

func newStatCurve(l *analysis.Experiment, stat Stat) (*statCurve, error) {
	param, err := analysis.NumericParam(l.Sim.Params, stat.Name)
	if err != nil {
		return nil, err
	}
	base, err := model.Resolve(l.Sim.Params, l.Plan.Set)
	if err != nil {
		return nil, err
	}
	if _, known := base[stat.Name]; !known { // a sheet's cell
		base[stat.Name] = param.Default
	}
	at, isNumber := analysis.AsNumber(base[stat.Name])
	if !isNumber {
		return nil, fmt.Errorf("%s is %v, so it has no number to step from; give it one with --set", stat.Name, base[stat.Name])
	}
	s := &statCurve{Stat: stat, param: param, at: at}
	if !(stat.Step > 0) || analysis.Shifted(s.at, stat.Step) == s.at {
		return nil, fmt.Errorf("the step of %s must be above 0, and large enough to change it", stat.Name)
	}
	s.cells = map[float64]int{s.at: 0}
	for _, x := range []float64{analysis.Shifted(s.at, -stat.Step), analysis.Shifted(s.at, stat.Step)} {
		_, err = param.Coerce(x)
		if err == nil {
			s.cells[x] = l.Add(model.Values{stat.Name: x}, l.Plan.Trials)
			l.Plan.Names = append(l.Plan.Names, stat.Name+"="+digits.Full(x))
		}
	}
	if len(s.cells) == 1 {
		return nil, fmt.Errorf("a step of %s each way takes %s out of its range: %w", digits.Full(stat.Step), stat.Name, err)
	}
	return s, nil
}

// read fills the curve from the cells that have been played.
func (s *statCurve) read(l *analysis.Experiment, metric montecarlo.Metric) {
	s.curve = breakpoints.Neighbourhood{Metric: metric, Parameter: s.Name, Whole: analysis.IsInt(s.param) && analysis.AreWhole(s.at, s.Step), Trials: l.Plan.Trials}
	s.curve.X = slices.Sorted(maps.Keys(s.cells))
	for _, x := range s.curve.X {
		s.curve.Summaries = append(s.curve.Summaries, l.Summary(s.cells[x], metric))
	}
}

func (s *statCurve) last() int { return len(s.curve.X) - 1 }

// slope returns the gain per point from the curve's point i to its point j.
func (s *statCurve) slope(i, j int) answer.Estimate {
	rise := analysis.Difference(s.curve.Summaries[j], s.curve.Summaries[i], analysis.UsualRisk)
	return rise.Times(1 / (s.curve.X[j] - s.curve.X[i]))
}

// wholeSlope returns the slope from end to end, in a form that can be divided by another.
func (s *statCurve) wholeSlope() *analysis.Combination { return s.slopeFrom(0) }

// slopeFrom returns the slope from the curve's point i to its end.
func (s *statCurve) slopeFrom(i int) *analysis.Combination {
	c, rate := s.curve, analysis.IsRate(s.curve.Metric.Kind)
	perPoint := 1 / (c.X[s.last()] - c.X[i])
	return analysis.Combine(perPoint, analysis.MeanOf(c.Summaries[s.last()], rate), -perPoint, analysis.MeanOf(c.Summaries[i], rate))
}

// weight weighs the stat, which is one of that many.
func (s *statCurve) weight(first *statCurve, stats int) Weight {
	last := s.last()
	w := Weight{Stat: s.Name, At: s.at, Step: s.Step, PerPoint: s.slope(0, last), Curve: s.curve.Points()}
	if s.curve.X[0] < s.at {
		w.Below = new(s.slope(0, 1))
	}
	if s.curve.X[last] > s.at {
		w.Above = new(s.slope(last-1, last))
	}
	w.Uneven = s.curve.Bends(stats)
	w.Relative = relative(s, first)
	return w
}

// relative returns one stat's slope over another's, or nil if that may be zero.
func relative(top, bottom *statCurve) *answer.Estimate {
	ratio, ok := analysis.Quotient(top.wholeSlope(), bottom.wholeSlope())
	if !ok || bottom.slope(0, bottom.last()).Side(0) == 0 {
		return nil
	}
	if top == bottom {
		return new(answer.Exactly(1))
	}
	t, b := top.curve, bottom.curve
	widths := (b.X[bottom.last()] - b.X[0]) / (t.X[top.last()] - t.X[0])
	thin := distributions.Jackknife(func(y []float64) float64 { return (y[1] - y[0]) / (y[3] - y[2]) * widths },
		t.Summaries[0], t.Summaries[top.last()], b.Summaries[0], b.Summaries[bottom.last()])
	if thin.Thin {
		ratio.Low, ratio.High = min(ratio.Low, thin.Low), max(ratio.High, thin.High)
	}
	return &ratio
}

// findCap plays a finer curve around an uneven stat, and names the largest break within a step of its value.
func (s *statCurve) findCap(ctx context.Context, sim analysis.Simulator, w *Weight) (spent int64, err error) {
	const eachSide, inAStep = 12, 8
	spacing := s.Step / inAStep
	if s.curve.Whole {
		spacing = math.Ceil(spacing)
	}
	var finer []float64
	for k := -eachSide; k <= eachSide; k++ {
		x := analysis.Shifted(s.at, float64(float64(k)*spacing))
		_, err := s.param.Coerce(x)
		// Rules that declare no range may still fail on a value of the other sign.
		if err == nil && !slices.Contains(s.curve.X, x) && (x > 0 || s.curve.X[0] <= 0) {
			finer = append(finer, x)
		}
	}
	found, err := s.curve.Search(ctx, sim, finer)
	w.Curve, w.Cap = found.Curve, found.Largest
	return found.Trials, err
}

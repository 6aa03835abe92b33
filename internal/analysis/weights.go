package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Stat is a parameter to weigh, and how far to move it each way.
type Stat struct {
	Name string
	Step float64
}

// A scale weighs one stat. Its curve has the base value and each side that the stat's range allows.
type scale struct {
	Stat
	param model.Param
	at    float64
	cells map[float64]int
	curve *curve
}

// Weigh measures what a point of each stat adds to a metric.
func Weigh(ctx context.Context, sim Simulator, metric string, stats []Stat) (*Answer, *montecarlo.Result, error) {
	if len(stats) == 0 {
		return nil, nil, errors.New("there is no stat to weigh")
	}
	l := sim.newLedger()
	l.add(model.Values{}, l.plan.Trials)
	l.plan.Names = []string{"base"}
	scales := make([]*scale, len(stats))
	for i, stat := range stats {
		var err error
		if scales[i], err = newScale(l, stat); err != nil {
			return nil, nil, err
		}
	}
	if err := l.play(ctx); err != nil {
		return nil, nil, err
	}
	m, err := findMetric(l.result, metric)
	for cell := 0; cell < len(l.result.Cells) && err == nil; cell++ {
		err = needValues(l.result, cell, metric)
	}
	if err != nil {
		return nil, nil, err
	}
	weights := &Weights{Metric: metric, Rate: isRate(m.Kind), Base: mean(l.summary(0, m), usualRisk)}
	answer := &Answer{Question: AskWeights, Weights: weights, Trials: l.spent(), Warnings: partialWarning(l.result, metric)}
	for _, s := range scales {
		s.draw(l, m, len(scales))
		weight := s.weight(scales[0])
		if weight.Uneven {
			spent, err := s.findCap(ctx, sim, &weight)
			if err != nil {
				return nil, nil, err
			}
			answer.Trials += spent
		}
		weights.Stats = append(weights.Stats, weight)
	}
	answer.Findings, answer.Warnings = weights.findings(), append(answer.Warnings, weights.warnings()...)
	return answer, l.result, nil
}

func newScale(l *ledger, stat Stat) (*scale, error) {
	param, err := numericParam(l.sim.Params, stat.Name)
	if err != nil {
		return nil, err
	}
	base, err := model.Resolve(l.sim.Params, l.plan.Set)
	if err != nil {
		return nil, err
	}
	s := &scale{Stat: stat, param: param, at: base.Float(stat.Name)}
	if !(stat.Step > 0) || shifted(s.at, stat.Step) == s.at {
		return nil, fmt.Errorf("the step of %s must be above 0, and large enough to change it", stat.Name)
	}
	s.cells = map[float64]int{s.at: 0}
	for _, x := range []float64{shifted(s.at, -stat.Step), shifted(s.at, stat.Step)} {
		if _, err = param.Coerce(x); err == nil {
			s.cells[x] = l.add(model.Values{stat.Name: x}, l.plan.Trials)
			l.plan.Names = append(l.plan.Names, stat.Name+"="+digits.Full(x))
		}
	}
	if len(s.cells) == 1 {
		return nil, fmt.Errorf("a step of %s each way takes %s out of its range: %w", digits.Full(stat.Step), stat.Name, err)
	}
	return s, nil
}

func (s *scale) draw(l *ledger, metric montecarlo.Metric, stats int) {
	s.curve = &curve{metric: metric.Name, rate: isRate(metric.Kind), parameter: s.Name, trials: l.plan.Trials}
	s.curve.whole = isInt(s.param) && whole(s.at, s.Step)
	for x, cell := range s.cells {
		summary := l.summary(cell, metric)
		s.curve.insert(x, summary, read(summary, s.curve.rate))
	}
	s.curve.z = critical(breakpointRisk/float64(stats), s.curve.at[0].used-1)
}

func (s *scale) weight(first *scale) Weight {
	c := s.curve
	w := Weight{Stat: s.Name, At: s.at, Step: s.Step, PerPoint: *c.slopeEstimate(stretch{0, c.last()}), Curve: c.points()}
	if c.x[0] < s.at {
		w.Below = c.slopeEstimate(stretch{0, 1})
	}
	if c.x[c.last()] > s.at {
		w.Above = c.slopeEstimate(stretch{c.last() - 1, c.last()})
	}
	if w.Below != nil && w.Above != nil && c.at[0].used > 1 {
		turning := c.turningReading(bend{stretch{0, 1}, stretch{1, 2}})
		w.Uneven = turning.sign(c.z) != 0 && math.Abs(turning.value) >= leastBend*max(math.Abs(w.Below.Value), math.Abs(w.Above.Value))
	}
	w.Relative = relative(c, first.curve)
	return w
}

// relative returns one curve's slope over another's, or nil if that may be zero.
func relative(top, bottom *curve) *Estimate {
	ratio, ok := quotient(top.slopeReading(0, top.last()), bottom.slopeReading(0, bottom.last()))
	if !ok || bottom.slopeEstimate(stretch{0, bottom.last()}).side(0) == 0 {
		return nil
	}
	if top == bottom {
		return new(exactly(1))
	}
	widths := (bottom.x[bottom.last()] - bottom.x[0]) / (top.x[top.last()] - top.x[0])
	thin := distributions.Jackknife(func(y []float64) float64 { return (y[1] - y[0]) / (y[3] - y[2]) * widths },
		top.summaries[0], top.summaries[top.last()], bottom.summaries[0], bottom.summaries[bottom.last()])
	if thin.Thin {
		ratio.Low, ratio.High = min(ratio.Low, thin.Low), max(ratio.High, thin.High)
	}
	return &ratio
}

// findCap plays a finer curve around an uneven stat, and names the largest break within a step of its value.
func (s *scale) findCap(ctx context.Context, sim Simulator, w *Weight) (spent int64, err error) {
	const eachSide, inAStep = 12, 8
	c, spacing := s.curve.clone(), s.Step/inAStep
	if c.whole {
		spacing = math.Ceil(spacing)
	}
	z := zoom{ledger: sim.newLedger()}
	for k := -eachSide; k <= eachSide; k++ {
		x := shifted(s.at, float64(float64(k)*spacing))
		// Rules that declare no range may still fail on a value of the other sign.
		if _, err := s.param.Coerce(x); err == nil && !slices.Contains(c.x, x) && (x > 0 || c.x[0] <= 0) {
			z.wanted = append(z.wanted, newPoint{c, x, z.add(model.Values{s.Name: x}, c.trials)})
		}
	}
	if len(z.wanted) == 0 {
		return 0, nil
	}
	if err := z.play(ctx); err != nil {
		if _, failed := errors.AsType[*montecarlo.CellError](err); failed {
			return 0, nil // the rules refuse a value that the user did not ask for
		}
		return 0, err
	}
	c.z = critical(breakpointRisk/float64(len(c.x)), c.at[0].used-1)
	w.Curve = c.points()
	near := slices.DeleteFunc(c.breakpoints(), func(b Breakpoint) bool {
		return b.Kind == Crossover || b.High <= s.curve.x[0] || b.Low >= s.curve.x[2]
	})
	if len(near) == 0 {
		return z.spent(), nil
	}
	largest := slices.MaxFunc(near, func(a, b Breakpoint) int { return cmp.Compare(a.Size, b.Size) })
	refined, spent, err := refine(ctx, sim, []site{{Breakpoint: largest, curve: c}})
	if err == nil {
		w.Cap = &refined[0].Breakpoint
	}
	return spent + z.spent(), err
}

func (w *Weights) findings() []string {
	var findings []string
	first := w.Stats[0]
	for i, stat := range w.Stats {
		text := fmt.Sprintf("A point of %s %s %s by %s", stat.Stat, either(stat.PerPoint.Value, "raises", "lowers"), w.Metric, amount(stat.PerPoint, w.Rate))
		switch {
		case stat.Uneven:
			text = fmt.Sprintf("%s has two weights: a point changes %s by %s below %s, and by %s above it. ",
				stat.Stat, w.Metric, stat.Below.Signed(w.Rate), digits.Full(stat.At), stat.Above.Signed(w.Rate))
			if stat.Cap == nil {
				text += "No sharp cap shows; try a smaller step or more trials."
			} else {
				text += "The " + stat.Cap.noun() + ": " + stat.Cap.Finding
			}
		case stat.PerPoint.side(0) == 0:
			text = fmt.Sprintf("Whether %s changes %s is too close to call: %s a point.", stat.Stat, w.Metric, stat.PerPoint.Signed(w.Rate))
		case i > 0 && stat.Relative != nil:
			text += fmt.Sprintf(", as much as %s points of %s.", stat.Relative.Text(false), first.Stat)
		default:
			text += "."
		}
		findings = append(findings, text)
	}
	return findings
}

func (b *Breakpoint) noun() string {
	if b.Kind == Kink && math.Abs(b.SlopeAfter.Value) < math.Abs(b.SlopeBefore.Value) {
		return "cap"
	}
	return string(b.Kind)
}

func (w *Weights) warnings() []string {
	switch first := w.Stats[0]; {
	case len(w.Stats) == 1:
	case first.Relative == nil:
		return []string{fmt.Sprintf("There are no relative weights, because that of %s may be zero. Put another stat first.", first.Stat)}
	case first.Uneven:
		return []string{fmt.Sprintf("The relative weights rest on the average of the two weights of %s. Put another stat first.", first.Stat)}
	}
	return nil
}

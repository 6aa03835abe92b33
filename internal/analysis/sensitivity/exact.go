package sensitivity

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// mostExactCells is the largest grid whose indices are worked out.
const mostExactCells = 50_000

// MeasureExactly works out Sobol indices from every combination of the factors' values, all equally likely.
func MeasureExactly(ctx context.Context, sim analysis.Simulator, metric string, factors []Factor) (*answer.Answer, *montecarlo.Result, error) {
	factors, err := checkFactors(sim.Params, factors, defaultSamples)
	if err != nil {
		return nil, nil, err
	}
	l := sim.NewExperiment()
	l.Plan.Vary, err = gridOf(factors)
	if err != nil {
		return nil, nil, err
	}
	if err := l.Play(ctx); err != nil {
		return nil, nil, err
	}
	m, err := analysis.FindMetric(l.Result, metric)
	if err != nil {
		return nil, nil, err
	}
	t, err := newTable(l.Result, metric)
	if err != nil {
		return nil, nil, err
	}
	s := &Sensitivity{Metric: metric, Rate: analysis.IsRate(m.Kind), Mean: t.mean, SD: t.sd, Samples: len(t.values)}
	stride := len(t.values)
	for i, f := range factors {
		count := len(l.Plan.Vary[i].Values)
		stride /= count
		first, total := t.parts(stride, count)
		s.Parameters = append(s.Parameters, Influence{f.Name, f.String(), t.index(first), t.index(total)})
	}
	slices.SortStableFunc(s.Parameters, func(a, b Influence) int {
		if a.Total.Is(b.Total.Value, false) {
			return 0
		}
		return cmp.Compare(b.Total.Value, a.Total.Value)
	})
	ans := &answer.Answer{Question: Name, Detail: s, Findings: s.findings(), Warnings: analysis.PartialWarning(l.Result, metric)}
	if t.sd <= 2*t.slack && t.slack > answer.Resolution*math.Abs(t.mean) {
		ans.Undecided, ans.Findings = true, []string{"Undecided: nothing is seen to move " + metric + ", but " + caveat.WideBounds}
	}
	var left leftOut
	left.note(l.Result, metric)
	s.qualify(ans, left, nil)
	return ans, l.Result, nil
}

// gridOf returns an axis for each factor. One that takes any value in a range has no exact index.
func gridOf(factors []Factor) (axes []montecarlo.Axis, err error) {
	cells := 1.0
	for _, f := range factors {
		axis := montecarlo.Axis{Name: f.Name, Values: f.Choices}
		if f.Choices == nil && f.Step == 0 {
			return nil, fmt.Errorf("exact sensitivity solves every combination, so %s needs a step, as LO:HI:STEP; or leave out --exact", f.Name)
		}
		count := float64(len(f.Choices))
		if f.Choices == nil {
			count = f.Steps() + 1
		}
		cells *= count
		if cells > mostExactCells {
			return nil, fmt.Errorf("exact sensitivity solves every combination, and these are over the limit of %s; take larger steps, or leave out --exact",
				digits.Count(mostExactCells))
		}
		for k := len(axis.Values); k < int(count); k++ {
			axis.Values = append(axis.Values, f.At(float64(k)))
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

// A table is a metric's exact mean in every cell of a grid.
type table struct {
	values   []float64 // less the mean
	mean, sd float64
	slack    float64 // the most by which any value may be out
}

func newTable(r *montecarlo.Result, metric string) (*table, error) {
	t, cells := new(table), float64(len(r.Cells))
	for i, cell := range r.Cells {
		if err := analysis.NeedValues(r, i, metric); err != nil {
			return nil, fmt.Errorf("sensitivity needs a mean at every point, but %w", err)
		}
		e := cell.Metric(metric).Estimate()
		t.values = append(t.values, e.Value)
		t.mean += e.Value / cells
		const rounding = 1e-13 // of the sums here
		t.slack = max(t.slack, e.High-e.Value, e.Value-e.Low, rounding*math.Abs(e.Value))
	}
	var variance float64
	for i := range t.values {
		t.values[i] -= t.mean
		variance += float64(t.values[i]*t.values[i]) / cells
	}
	t.sd = math.Sqrt(variance)
	return t, nil
}

// parts returns Var(E[y | x]) and E[Var(y | the rest)], for the axis x that has count values, stride cells apart.
func (t *table) parts(stride, count int) (first, total float64) {
	byValue, byRest := make([]float64, count), make([]float64, len(t.values)/count)
	rest := func(cell int) int { return cell/(stride*count)*stride + cell%stride }
	for cell, y := range t.values {
		byValue[cell/stride%count] += y / float64(len(byRest))
		byRest[rest(cell)] += y / float64(count)
	}
	for _, mean := range byValue {
		first += float64(mean*mean) / float64(count)
	}
	for cell, y := range t.values {
		miss := y - byRest[rest(cell)]
		total += float64(miss*miss) / float64(len(t.values))
	}
	return first, total
}

// index returns a part's share of the variance. The root of each is the length of a projection
// of the values, so it is out by no more than they are.
func (t *table) index(part float64) answer.Estimate {
	if t.sd <= 2*t.slack {
		return answer.Certainly(math.NaN())
	}
	root := math.Sqrt(part)
	if root <= t.slack && t.slack <= answer.Resolution*t.sd {
		return answer.Certainly(0)
	}
	share := func(root, sd float64) float64 { return root * root / (sd * sd) }
	e := answer.Estimate{Value: share(root, t.sd), Low: share(max(root-t.slack, 0), t.sd+t.slack), High: share(root+t.slack, t.sd-t.slack), Exact: true}
	return e.AsShare()
}

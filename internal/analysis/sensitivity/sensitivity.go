package sensitivity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// The defaults and limits of a sensitivity analysis.
const (
	defaultTrials  = 256 // for each cell: their noise is subtracted, so few will do
	defaultSamples = 16384
	leastSamples   = 64
	mostSamples    = 1 << 20

	leastReplicates = 8
	mostInReplicate = 512
	// indexMargin is the half-width of every interval at which sampling stops.
	indexMargin = 0.01
)

// A Factor is a parameter that varies over a span or, if it has any, over its Choices.
type Factor struct {
	analysis.Span
	Choices []any
}

// value maps u, from 0 to 1, to one of the factor's values, all equally likely.
func (f Factor) value(u float64) any {
	switch {
	case f.Choices != nil:
		return f.Choices[min(int(u*float64(len(f.Choices))), len(f.Choices)-1)]
	case f.Step > 0:
		return f.At(min(math.Floor(u*(f.Steps()+1)), f.Steps()))
	}
	return min(f.Low+float64(u*(f.High-f.Low)), f.High)
}

func (f Factor) String() string {
	if f.Choices == nil {
		return f.Span.String()
	}
	names := make([]string, len(f.Choices))
	for i, choice := range f.Choices {
		names[i] = digits.Value(choice)
	}
	return strings.Join(names, ", ")
}

// Measure estimates Sobol indices from at most that many base points. It plays them in
// replicates, each with its own points and trials, and returns the first one's cells.
func Measure(ctx context.Context, sim analysis.Simulator, metric string, factors []Factor, samples int) (*answer.Answer, *montecarlo.Result, error) {
	factors, err := checkFactors(sim.Params, factors, samples)
	if err != nil {
		return nil, nil, err
	}
	size := min(samples/leastReplicates, mostInReplicate)
	s := &Sensitivity{Metric: metric}
	ans := &answer.Answer{Question: Name, Detail: s}
	var kept *montecarlo.Result
	var parts []shares
	var left leftOut
	var rare *caveat.Rare
	for replicate := range samples / size {
		stream := distributions.NewStream(sim.Base.Seed, int64(replicate)).Branch(math.MaxUint64)
		if replicate == 1 {
			sim = sim.For(metric) // only the first replicate's cells are kept
		}
		l := sim.NewExperiment()
		l.Plan.First += int64(replicate) * l.Plan.Trials
		addPickedPairs(l, factors, haltonPoints(size, 2*len(factors), &stream))
		if err := l.Play(ctx); err != nil {
			return nil, nil, err
		}
		part, err := measureShares(l.Result, metric, len(factors))
		if err != nil {
			return nil, nil, err
		}
		parts = append(parts, part)
		ans.Trials += l.Spent()
		kept = cmp.Or(kept, l.Result)
		s.Samples += size
		left.note(l.Result, metric)
		if len(parts) < leastReplicates {
			continue
		}
		precise := s.fill(factors, parts) <= indexMargin
		if !precise && len(parts) < samples/size {
			continue
		}
		rare, err = s.findRare(ctx, sim, kept, len(parts))
		if err != nil {
			return nil, nil, err
		}
		if rare == nil {
			break
		}
	}
	m, _ := kept.Metric(metric) // measureShares has found it
	s.Rate, ans.Warnings = analysis.IsRate(m.Kind), analysis.PartialWarning(kept, metric)
	ans.Findings = s.findings()
	s.qualify(ans, left, rare)
	if sim.Base.Trials < analysis.LeastTrials {
		ans.Warnings = append(ans.Warnings, fmt.Sprintf("Under %d trials a cell, luck cannot be told from the parameters' effects.", analysis.LeastTrials))
	}
	return ans, kept, nil
}

func checkFactors(params []model.Param, factors []Factor, samples int) (checked []Factor, err error) {
	switch {
	case len(factors) < 2:
		return nil, errors.New("sensitivity shares a metric's variance among parameters, so vary at least two")
	case samples < leastSamples || samples > mostSamples:
		return nil, fmt.Errorf("samples must be from %d to %s", leastSamples, digits.Count(mostSamples))
	}
	for _, f := range factors {
		if f.Choices == nil {
			f.Span, err = f.Checked(params)
			if err != nil {
				return nil, err
			}
		}
		checked = append(checked, f)
	}
	return checked, nil
}

// addPickedPairs adds Saltelli's cells for each point: A, B, and for each factor A with that one's value from B.
func addPickedPairs(l *analysis.Experiment, factors []Factor, points [][]float64) {
	for _, point := range points {
		a, b := model.Values{}, model.Values{}
		for i, f := range factors {
			a[f.Name], b[f.Name] = f.value(point[2*i]), f.value(point[2*i+1])
		}
		l.Add(a, l.Plan.Trials)
		l.Add(b, l.Plan.Trials)
		for _, f := range factors {
			picked := maps.Clone(a)
			picked[f.Name] = b[f.Name]
			l.Add(picked, l.Plan.Trials)
		}
	}
}

func (s *Sensitivity) findings() []string {
	const negligible, notable = 0.01, 0.05
	top, next := s.Parameters[0], s.Parameters[1]
	if !answer.Finite(top.Total.Value) {
		return []string{fmt.Sprintf("%s does not move%s over these ranges, so there is nothing to share out.", s.Metric, answer.Note(!top.Total.Exact, " beyond noise"))}
	}
	findings := []string{fmt.Sprintf("%s matters most: over these ranges it drives %s of the variation in %s, against %s for %s.",
		top.Name, top.Total.Text(true), s.Metric, next.Total.Text(true), next.Name)}
	if top.Total.Is(next.Total.Value, false) {
		findings[0] = fmt.Sprintf("%s and %s matter equally: each drives %s of the variation in %s.", top.Name, next.Name, top.Total.Text(true), s.Metric)
	} else if top.Total.Low <= next.Total.High {
		findings[0] = fmt.Sprintf("Which matters most is too close to call: %s drives %s of the variation in %s, and %s %s.",
			top.Name, top.Total.Text(true), s.Metric, next.Name, next.Total.Text(true))
	}
	var idle, entangled []string
	for _, p := range s.Parameters {
		switch {
		case p.Total.High < negligible:
			idle = append(idle, p.Name)
		case p.Total.Low-p.First.High > notable:
			entangled = append(entangled, p.Name)
		}
	}
	if len(entangled) > 0 {
		findings = append(findings, fmt.Sprintf("The effect of %s depends on the other parameters' values.", answer.List(entangled)))
	}
	if len(idle) > 0 {
		findings = append(findings, fmt.Sprintf("What hardly matters, at under 1%% of the variation: %s.", strings.Join(idle, ", ")))
	}
	return findings
}

package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// The defaults and limits of a sensitivity analysis.
const (
	SensitivityTrials  = 256 // for each cell: their noise is subtracted, so few will do
	SensitivitySamples = 16384
	LeastSamples       = 64
	MostSamples        = 1 << 20

	leastReplicates = 8
	mostInReplicate = 512
	// indexMargin is the half-width of every interval at which sampling stops.
	indexMargin = 0.01
)

// A Factor is a parameter that varies over a span or, if it has any, over its Choices.
type Factor struct {
	Span
	Choices []any
}

// value maps u, from 0 to 1, to one of the factor's values, all equally likely.
func (f Factor) value(u float64) any {
	switch {
	case f.Choices != nil:
		return f.Choices[min(int(u*float64(len(f.Choices))), len(f.Choices)-1)]
	case f.Step > 0:
		return f.at(min(math.Floor(u*(f.steps()+1)), f.steps()))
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

// MeasureSensitivity estimates Sobol indices from at most that many base points. It plays them in
// replicates, each with its own points and trials, and returns the first one's cells.
func MeasureSensitivity(ctx context.Context, sim Simulator, metric string, factors []Factor, samples int) (*Answer, *montecarlo.Result, error) {
	factors, err := checkFactors(sim.Params, factors, samples)
	if err != nil {
		return nil, nil, err
	}
	size := min(samples/leastReplicates, mostInReplicate)
	s := &Sensitivity{Metric: metric}
	answer := &Answer{Question: AskSensitivity, Sensitivity: s}
	var kept *montecarlo.Result
	var parts []shares
	for replicate := range samples / size {
		stream := distributions.NewStream(sim.Base.Seed, int64(replicate)).Branch(math.MaxUint64)
		l := sim.newLedger()
		l.plan.First += int64(replicate) * l.plan.Trials
		addPickedPairs(l, factors, haltonPoints(size, 2*len(factors), &stream))
		if err := l.play(ctx); err != nil {
			return nil, nil, err
		}
		part, err := measureShares(l.result, metric, len(factors))
		if err != nil {
			return nil, nil, err
		}
		parts, answer.Trials, kept = append(parts, part), answer.Trials+l.spent(), cmp.Or(kept, l.result)
		if s.Samples += size; len(parts) >= leastReplicates && s.fill(factors, parts) <= indexMargin {
			break
		}
	}
	m, _ := kept.Metric(metric) // measureShares has found it
	s.Rate, answer.Warnings = isRate(m.Kind), partialWarning(kept, metric)
	answer.Findings = s.findings()
	if sim.Base.Trials < leastTrials {
		answer.Warnings = append(answer.Warnings, fmt.Sprintf("Under %d trials a cell, luck cannot be told from the parameters' effects.", leastTrials))
	}
	return answer, kept, nil
}

func checkFactors(params []model.Param, factors []Factor, samples int) (checked []Factor, err error) {
	switch {
	case len(factors) < 2:
		return nil, errors.New("sensitivity shares a metric's variance among parameters, so vary at least two")
	case samples < LeastSamples || samples > MostSamples:
		return nil, fmt.Errorf("samples must be from %d to %s", LeastSamples, digits.Count(MostSamples))
	}
	for _, f := range factors {
		if f.Choices == nil {
			if f.Span, err = f.checked(params); err != nil {
				return nil, err
			}
		}
		checked = append(checked, f)
	}
	return checked, nil
}

// addPickedPairs adds Saltelli's cells for each point: A, B, and for each factor A with that one's value from B.
func addPickedPairs(l *ledger, factors []Factor, points [][]float64) {
	for _, point := range points {
		a, b := model.Values{}, model.Values{}
		for i, f := range factors {
			a[f.Name], b[f.Name] = f.value(point[2*i]), f.value(point[2*i+1])
		}
		l.add(a, l.plan.Trials)
		l.add(b, l.plan.Trials)
		for _, f := range factors {
			picked := maps.Clone(a)
			picked[f.Name] = b[f.Name]
			l.add(picked, l.plan.Trials)
		}
	}
}

func (s *Sensitivity) findings() []string {
	const negligible, notable = 0.01, 0.05
	top, next := s.Parameters[0], s.Parameters[1]
	if !finite(top.Total.Value) {
		return []string{fmt.Sprintf("%s does not move beyond noise over these ranges, so there is nothing to share out.", s.Metric)}
	}
	findings := []string{fmt.Sprintf("%s matters most: it has a part in %s of the variance of %s, and explains %s alone.",
		top.Name, top.Total.Text(true), s.Metric, top.First.Text(true))}
	if top.Total.Low <= next.Total.High {
		findings[0] = fmt.Sprintf("Which matters most is too close to call: %s has a part in %s of the variance of %s, and %s in %s.",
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
		findings = append(findings, fmt.Sprintf("The effect of %s depends on the other parameters' values.", list(entangled)))
	}
	if len(idle) > 0 {
		findings = append(findings, fmt.Sprintf("Under 1%% of the variance involves %s.", strings.Join(idle, ", or ")))
	}
	return findings
}

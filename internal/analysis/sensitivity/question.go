// Package sensitivity shares out a metric's variance among parameters, as Sobol indices.
// It plays Saltelli's design on scrambled Halton points, in independent replicates whose
// spread gives the intervals, and subtracts the noise of the trials from every variance.
// An exact answer is instead the analysis of variance of the whole grid (exact.go).
package sensitivity

import (
	"cmp"
	"context"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "sensitivity"

var samplesKey = study.CountKey("samples", mostSamples)

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Sensitivity](Name, "sensitivity")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   30,
		Title:   "Sensitivity of",
		Summary: "Find which parameters matter across their ranges",
		Help: `Sensitivity shares out a metric's variance among the varied parameters, as Sobol indices: the
first-order index is a parameter's effect alone, and the total adds its interactions.

A range with no step is sampled throughout, in whole values if the default, LO and HI are whole.
Sampling stops once every index is known to ±1%.`,
		Example: `  sweep sensitivity uo-sensitivity
  sweep sensitivity uo/duel --metric win --vary a.str=50:125 --vary a.weapon=katana,halberd`,
		TrialsHelp: "play `N` trials at each point (default 256)",
		Trials:     defaultTrials,
		Varies:     true,
		Options: []analysis.Option{
			analysis.MetricOption("explain the variance of metric `M`"),
			{Key: samplesKey, Flag: "draw at most `N` base points (default 16384)"},
		},
		Fits:       func(s *study.Study) bool { return s.Has(study.Metric) && len(s.Vary) > 0 && !s.Has(study.Builds) },
		AlsoForRun: func(s *study.Study) bool { return !s.Has(samplesKey) },
		Ask:        ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	factors, err := factorsOf(r.Study, r.Params)
	if err != nil {
		return nil, nil, err
	}
	if r.Base.Exact {
		if r.Study.Has(samplesKey) {
			r.Warn(r.Study.Where(samplesKey) + ": an exact answer solves every point of the grid, and does not use samples")
		}
		return MeasureExactly(ctx, r.Simulator, study.Metric.In(r.Study), factors)
	}
	samples := cmp.Or(int(samplesKey.In(r.Study)), defaultSamples)
	return Measure(ctx, r.Simulator, study.Metric.In(r.Study), factors, samples)
}

// factorsOf returns the varied parameters as ranges to sample.
func factorsOf(s *study.Study, params []model.Param) ([]Factor, error) {
	factors := make([]Factor, len(s.Vary))
	for i, v := range s.Vary {
		span, err := analysis.SpanOf(v, params)
		if err != nil {
			return nil, err
		}
		if span != nil {
			factors[i].Span = *span
			continue
		}
		axis, err := v.Axis(params, nil)
		if err != nil {
			return nil, err
		}
		factors[i].Name, factors[i].Choices = v.Name, axis.Values
	}
	return factors, nil
}

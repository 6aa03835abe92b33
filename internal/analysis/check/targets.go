package check

import (
	"fmt"
	"maps"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Survey is a gate taken apart, for a search that plays its cells in an order of its own.
type Survey struct {
	// Layout has the gate's cells, with no trials.
	Layout *montecarlo.Result
	// Targets has one for each of the gate's checks, in their order.
	Targets []Target

	gate *gate
}

// A Target is a check before any trial. What it measures is Offset plus the weighted sum of its terms.
type Target struct {
	Check
	Offset float64
	Terms  []Term
}

// A Term is a figure with a weight.
type Term struct {
	Figure
	Weight float64
}

// A Figure is one number that a cell gives.
type Figure struct {
	Cell     int
	Metric   string
	Quantile float64 // 0 for the mean
	Score    bool    // seat a's wins and half the draws, in place of the metric
}

// NewSurvey lays out the gate that [Run] would play.
func NewSurvey(sim analysis.Simulator, roster Roster, expectations []Expectation) (*Survey, error) {
	g, err := newGate(sim, roster, expectations)
	if err != nil {
		return nil, err
	}
	s := &Survey{Layout: g.Result, gate: g}
	for i, from := range g.sources {
		t := Target{Check: g.checks[i]}
		for k, cell := range from.cells {
			term := Term{Figure{cell, from.Metric, from.Quantile, from.score}, 1 / float64(len(from.cells))}
			if inSeatB := k%2 == 1; inSeatB {
				t.Offset += term.Weight
				term.Weight = -term.Weight
			}
			t.Terms = append(t.Terms, term)
		}
		s.Targets = append(s.Targets, t)
	}
	return s, nil
}

// LearnMetrics checks the expectations against the metrics in some trials of the gate's cells, and notes which are rates.
func (s *Survey) LearnMetrics(played *montecarlo.Result) error {
	g := *s.gate
	g.Experiment = &analysis.Experiment{Plan: played.Plan, Result: played}
	g.Plan.Trials = played.Cells[0].Trials // so that a missing metric is not waited for
	var metric montecarlo.Metric
	for i, from := range g.sources {
		if i == 0 || from.Expectation != g.sources[i-1].Expectation {
			var err error
			metric, err = g.metric(from)
			if err != nil {
				return fmt.Errorf("%s: %w", from.Source, err)
			}
		}
		s.Targets[i].Rate = analysis.IsRate(metric.Kind)
	}
	return nil
}

// Values returns what a cell sets for itself, with these builds in place of the roster's.
func (s *Survey) Values(cell int, builds []study.Build) model.Values {
	values := model.Values{}
	switch listed := cell / gridSize(s.Layout); {
	case s.gate.roster.Paired:
		values = matchups.Seated(builds[listed/len(builds)], builds[listed%len(builds)])
	case len(builds) > 0:
		maps.Copy(values, builds[listed].Values)
	}
	for _, axis := range s.Layout.Plan.Vary {
		values[axis.Name] = s.Layout.Value(cell, axis.Name)
	}
	return values
}

// Where tells a cell from the others: by its builds' names, and by what is varied.
func (s *Survey) Where(cell int) answer.Settings { return s.gate.roster.where(s.Layout, cell) }

// Limits returns the band's ends, which are infinite where it has none.
func (t *Target) Limits() (low, high float64) { return t.limits() }

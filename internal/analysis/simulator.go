package analysis

import (
	"context"
	"maps"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Simulator plays the trials that an analysis asks for.
type Simulator struct {
	Params []model.Param
	// Model is asked about its rare rolls, and plays nothing.
	Model model.Model
	// Base gives the fixed parameters, the seed, the step limit and the most trials for a cell.
	Base montecarlo.Plan
	// Play is [montecarlo.Run] for one model, here or on other machines.
	Play PlayFunc
	// PlayFor, if set, returns a Play whose results can be relied on only for some metrics.
	PlayFor func(metrics ...string) PlayFunc
}

// A PlayFunc plays a plan.
type PlayFunc func(context.Context, montecarlo.Plan, montecarlo.Options) (*montecarlo.Result, error)

// For returns a simulator for cells of which only some metrics are read, and which are then
// dropped. Far less of them need be saved against an interruption.
func (s Simulator) For(metrics ...string) Simulator {
	if s.PlayFor != nil {
		s.Play = s.PlayFor(metrics...)
	}
	return s
}

// An Experiment holds an analysis's cells, to which it can add cells and trials.
type Experiment struct {
	Sim    Simulator
	Plan   montecarlo.Plan
	Result *montecarlo.Result
}

// NewExperiment starts an experiment on the base plan, with no cells.
func (s Simulator) NewExperiment() *Experiment {
	plan := s.Base
	plan.Cells, plan.Names, plan.Vary, plan.CellTrials, plan.Precision = nil, nil, nil, nil, nil
	return &Experiment{Sim: s, Plan: plan}
}

// Add lists a cell for the next play, and returns its number.
func (e *Experiment) Add(values model.Values, trials int64) int {
	e.Plan.Cells = append(e.Plan.Cells, values)
	e.Plan.CellTrials = append(e.Plan.CellTrials, trials)
	return len(e.Plan.Cells) - 1
}

// CarryOn has the next play start from cells that other experiments have played, one for each that was added.
func (e *Experiment) CarryOn(cells []*montecarlo.Cell) error {
	layout, err := montecarlo.NewResult(e.Sim.Params, e.Plan)
	if err != nil {
		return err
	}
	e.Result, err = layout.WithCells(cells)
	return err
}

// Play brings every cell up to its number of trials.
func (e *Experiment) Play(ctx context.Context) (err error) {
	e.Result, err = e.Sim.Play(ctx, e.Plan, montecarlo.Options{From: e.Result})
	return err
}

// Summary returns a metric's summary in one cell.
func (e *Experiment) Summary(cell int, metric montecarlo.Metric) *distributions.Summary {
	return e.Result.Cells[cell].Metric(metric.Name)
}

// FindRare returns a barely seen outcome that could move a metric's mean in a cell by more than margin, or nil.
func (e *Experiment) FindRare(ctx context.Context, cell int, metric string, margin float64) (*caveat.Rare, error) {
	return caveat.FindRare(ctx, e.Sim.Model, e.Result, cell, metric, margin)
}

// Spent returns the trials played so far.
func (e *Experiment) Spent() (trials int64) {
	if e.Result != nil {
		for _, cell := range e.Result.Cells {
			trials += cell.Trials
		}
	}
	return trials
}

// Confirm plays one cell on trials that no other has seen, since the pick of
// many looks better on the trials that picked it. An exact cell is as good as it looks.
func (e *Experiment) Confirm(ctx context.Context, values model.Values) (*montecarlo.Cell, error) {
	at := slices.IndexFunc(e.Plan.Cells, func(listed model.Values) bool { return maps.Equal(listed, values) })
	if e.Plan.Exact && at >= 0 {
		return e.Result.Cells[at], nil
	}
	s := e.Sim
	fresh := s.NewExperiment()
	fresh.Plan.First += s.Base.Trials
	fresh.Add(values, s.Base.Trials)
	if err := fresh.Play(ctx); err != nil {
		return nil, err
	}
	return fresh.Result.Cells[0], nil
}

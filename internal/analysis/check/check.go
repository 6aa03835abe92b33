package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// gateRisk is the chance that any interval of a gate misses. Half of it can fail a sound game.
const gateRisk = 0.02

// An Expectation is a band in which a metric's mean or quantile must lie, ends included.
type Expectation struct {
	Metric   string
	Quantile float64 // from 0 to 1; 0 stands for the mean
	Min, Max *float64
	// Applies picks cells by their values; nil picks all.
	Applies func(model.Values) bool
	// Source starts an error about it: "gate.yaml:7".
	Source string
}

type gate struct {
	*analysis.Experiment
	roster     Roster
	usualFirst int64   // the trials of the first round, unless shorter ones come before it
	risk       float64 // that any of its intervals misses
	checks     []Check
	sources    []source // one for each check
	warnings   []string
}

// A source is what a check is made from.
type source struct {
	*Expectation
	cells []int // its own cell or, for a build's score, its fights
	score bool
}

// Run checks expectations on the grid of sim.Base, for each build of the roster if it has any.
// A cell stops once all its checks are decided.
func Run(ctx context.Context, sim analysis.Simulator, roster Roster, expectations []Expectation) (*answer.Answer, *montecarlo.Result, error) {
	return Confirm(ctx, sim, roster, expectations, sim.Base.Trials, 1)
}

// Confirm is [Run] for one of several attempts at a gate, which share its risk. Its first round has about
// that many trials, if the usual one has more.
func Confirm(ctx context.Context, sim analysis.Simulator, roster Roster, expectations []Expectation, first int64, attempts int) (*answer.Answer, *montecarlo.Result, error) {
	g, err := newGate(sim, roster, expectations)
	if err != nil {
		return nil, nil, err
	}
	g.risk = gateRisk / float64(attempts)
	at := analysis.RoundSizes(g.Plan.Trials, 2)
	g.usualFirst = at[0]
	for first > 0 && at[0]/2 >= first && at[0]/2%(8*analysis.Batches) == 0 {
		at = slices.Insert(at, 0, at[0]/2)
	}
	g.Plan.CellTrials = slices.Repeat(at[:1], len(g.Result.Cells))
	for round, trials := range at {
		if !g.extend(trials) {
			break
		}
		if round == 0 {
			g.Result = nil // it is only a layout, with nothing to carry on from
		}
		if err := g.Play(ctx); err != nil {
			return nil, nil, err
		}
		if err := g.judge(ctx, len(at)-1); err != nil {
			return nil, nil, err
		}
	}
	outcome := &Gate{Verdict: answer.Pass, Checks: g.checks}
	for _, verdict := range []answer.Verdict{answer.Undecided, answer.Fail} {
		if outcome.Count(verdict) > 0 {
			outcome.Verdict = verdict
		}
	}
	ans := &answer.Answer{Question: Name, Detail: outcome, Findings: outcome.findings(), Warnings: append(g.warnings, g.caveats(expectations)...),
		Undecided: outcome.Verdict == answer.Undecided, Trials: g.Spent()}
	return ans, g.Result, nil
}

func newGate(sim analysis.Simulator, roster Roster, expectations []Expectation) (*gate, error) {
	if len(expectations) == 0 {
		return nil, errors.New("there is nothing to check")
	}
	layout, err := roster.layout(sim.Params, sim.Base)
	if err != nil {
		return nil, err
	}
	g := &gate{Experiment: &analysis.Experiment{Sim: sim, Plan: layout.Plan, Result: layout}, roster: roster}
	for i := range expectations {
		before := len(g.checks)
		for cell := range layout.Cells {
			g.addCheck(&expectations[i], cell)
		}
		if len(g.checks) == before {
			return nil, fmt.Errorf("%s: where picks no cell of the grid", expectations[i].Source)
		}
	}
	return g, nil
}

// addCheck adds the check of an expectation in a cell, if it has one there. That of a build's score stands in its mirror match.
func (g *gate) addCheck(e *Expectation, cell int) {
	picks := func(cell int) bool { return e.Applies == nil || e.Applies(g.roster.values(g.Result, cell)) }
	isScore := g.roster.Paired && e.Metric == scoreMetric
	if !isScore && !picks(cell) {
		return
	}
	check := Check{Metric: e.Metric, Stat: "mean", Min: e.Min, Max: e.Max, Cell: cell, Where: g.roster.where(g.Result, cell), Verdict: answer.Undecided}
	if e.Quantile > 0 {
		check.Stat = "p" + digits.Full(analysis.Tidy(100*e.Quantile))
	}
	from := source{Expectation: e, cells: []int{cell}, score: isScore}
	if from.score {
		var opponents []string
		from.cells, opponents = g.roster.fights(g.Result, cell, picks)
		if from.cells == nil {
			return
		}
		check.Cell = from.cells[0]
		const opponent = 1 // its place among the settings
		check.Where[opponent].Value = answer.List(opponents)
		if len(opponents) == len(g.roster.Builds)-1 {
			check.Where = check.Where.Without(opponent)
		}
	}
	g.checks = append(g.checks, check)
	g.sources = append(g.sources, from)
}

// extend asks for that many trials in the cells of every check that more trials could decide, and reports whether there are any.
func (g *gate) extend(trials int64) (open bool) {
	for i, from := range g.sources {
		if g.checks[i].Verdict != answer.Undecided || g.unfinished(from) != nil {
			continue
		}
		open = true
		for _, cell := range from.cells {
			g.Plan.CellTrials[cell] = trials
		}
	}
	return open
}

// unfinished returns the first of a check's cells that has an unfinished trial, or nil.
func (g *gate) unfinished(from source) *montecarlo.Cell {
	for _, index := range from.cells {
		if cell := g.Result.Cells[index]; cell.Unfinished > 0 {
			return cell
		}
	}
	return nil
}

// caveats returns the warnings about checked metrics that many trials lack, heavy tails in the means, and coarse quantiles.
func (g *gate) caveats(expectations []Expectation) []string {
	var means, quantiles, partial []string
	for _, e := range expectations {
		if e.Quantile > 0 {
			quantiles = append(quantiles, e.Metric)
		} else if !slices.Contains(means, e.Metric) {
			means = append(means, e.Metric)
		}
		reported := e.Metric
		if g.roster.Paired && e.Metric == scoreMetric {
			reported = "win"
		}
		for _, warning := range analysis.PartialWarning(g.Result, reported) {
			if !slices.Contains(partial, warning) {
				partial = append(partial, warning)
			}
		}
	}
	return slices.Concat(partial, caveat.HeavyTailWarnings(g.Result, means...), caveat.CoarseQuantileWarnings(g.Result, quantiles...))
}

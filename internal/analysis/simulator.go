package analysis

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Simulator plays the trials that an analysis asks for.
type Simulator struct {
	Params []model.Param
	// Base gives the fixed parameters, the seed, the step limit and the most trials for a cell.
	Base montecarlo.Plan
	// Play is [montecarlo.Run] for one model, here or on other machines.
	Play func(context.Context, montecarlo.Plan, montecarlo.Options) (*montecarlo.Result, error)
}

// A Build is a named set of parameter values.
type Build struct {
	Name   string
	Values model.Values
}

// A ledger holds an analysis's cells, to which it can add cells and trials.
type ledger struct {
	sim    Simulator
	plan   montecarlo.Plan
	result *montecarlo.Result
}

func (s Simulator) newLedger() *ledger {
	plan := s.Base
	plan.Cells, plan.Names, plan.Vary, plan.CellTrials, plan.Precision = nil, nil, nil, nil, nil
	return &ledger{sim: s, plan: plan}
}

// add lists a cell for the next play, and returns its number.
func (l *ledger) add(values model.Values, trials int64) int {
	l.plan.Cells, l.plan.CellTrials = append(l.plan.Cells, values), append(l.plan.CellTrials, trials)
	return len(l.plan.Cells) - 1
}

// play brings every cell up to its number of trials.
func (l *ledger) play(ctx context.Context) (err error) {
	l.result, err = l.sim.Play(ctx, l.plan, montecarlo.Options{From: l.result})
	return err
}

func (l *ledger) summary(cell int, metric montecarlo.Metric) *distributions.Summary {
	return l.result.Cells[cell].Metric(metric.Name)
}

// spent returns the trials played so far.
func (l *ledger) spent() (trials int64) {
	if l.result != nil {
		for _, cell := range l.result.Cells {
			trials += cell.Trials
		}
	}
	return trials
}

// confirm plays one cell on trials that no other has seen, since the pick of
// many looks better on the trials that picked it.
func (s Simulator) confirm(ctx context.Context, values model.Values) (*montecarlo.Cell, error) {
	fresh := s.newLedger()
	fresh.plan.First += s.Base.Trials
	fresh.add(values, s.Base.Trials)
	if err := fresh.play(ctx); err != nil {
		return nil, err
	}
	return fresh.result.Cells[0], nil
}

// looks returns the numbers of trials at which a sequential test is judged: rising by factor, up to most.
func looks(most, factor int64) []int64 {
	const round, latestStart = 8 * int64(batches), 4096 // a round leaves the batches equal
	var at []int64
	for look := min(max(most/16/round, 1)*round, latestStart); look+look/2 <= most; look *= factor {
		at = append(at, look)
	}
	return append(at, most)
}

// ripe reports whether a summary may be judged before the last look. A number
// that has hardly varied may be hiding a rare, large value.
func ripe(s *distributions.Summary, rate bool) bool {
	return s.N() >= leastValues && (rate || s.Differing() >= leastValues || s.N() >= montecarlo.DefaultTrials)
}

// findMetric is [montecarlo.Result.Metric], and names the cause when no trial finished.
func findMetric(result *montecarlo.Result, name string) (montecarlo.Metric, error) {
	if cell := result.Cells[0]; len(result.Metrics) == 0 && cell.Unfinished > 0 {
		return montecarlo.Metric{}, &NoDataError{fmt.Sprintf("no trial finished: the loop at %s passed the step limit (--max-steps)", cell.UnfinishedAt)}
	}
	return result.Metric(name)
}

// A NoDataError says that the trials gave too little to answer from.
type NoDataError struct{ Cause string }

func (e *NoDataError) Error() string { return e.Cause }

// needValues returns an error unless a cell's mean can be used.
func needValues(result *montecarlo.Result, cell int, metric string) error {
	c, where := result.Cells[cell], result.Describe(cell)
	if where != "" {
		where = " with " + where
	}
	switch {
	case c.Abandoned:
		return &NoDataError{fmt.Sprintf("most trials%s did not finish: the loop at %s passed the step limit (--max-steps)", where, c.UnfinishedAt)}
	case !finite(c.Metric(metric).Mean()):
		return &NoDataError{fmt.Sprintf("%s has no value in %s%s", metric, digits.Counted(c.Trials, "trial"), where)}
	}
	return nil
}

// partialWarning says so if a metric is missing from many trials of some cell.
func partialWarning(result *montecarlo.Result, metric string) []string {
	for i, cell := range result.Cells {
		if n, finished := cell.Metric(metric).N(), cell.Trials-cell.Unfinished; n > 0 && n < finished-finished/100 {
			return []string{fmt.Sprintf("%s has a value in only %s of %s (%s), and the answer describes those alone.",
				metric, digits.Count(n), digits.Counted(finished, "trial"), result.Describe(i))}
		}
	}
	return nil
}

// valuesKey returns a string that only equal values share.
func valuesKey(values model.Values) string {
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(&key, "%q=%q,", name, digits.Value(values[name]))
	}
	return key.String()
}

package job

import (
	"context"
	"errors"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// A Failure is the error of a job that was properly asked for, but could not be done.
type Failure struct{ error }

func (f *Failure) Unwrap() error { return f.error }

// AsFailure marks an error as a [Failure], unless it tells of a bad plan or an interruption.
func AsFailure(err error) error {
	_, badPlan := errors.AsType[*montecarlo.PlanError](err)
	if err == nil || badPlan || errors.Is(err, context.Canceled) {
		return err
	}
	return &Failure{err}
}

// A ResumableError has stopped a job whose trials so far are saved. [Options.Resume] carries on from them.
type ResumableError struct{ error }

func (e *ResumableError) Unwrap() error { return e.error }

// markResumable wraps err if the trials are saved and playing on could succeed.
func markResumable(err error, saved bool) error {
	if err == nil || !saved || !worthResuming(err) {
		return err
	}
	return &ResumableError{err}
}

// worthResuming reports whether an error could be gone on a second try.
func worthResuming(err error) bool {
	_, badPlan := errors.AsType[*montecarlo.PlanError](err)
	_, badRules := errors.AsType[*montecarlo.CellError](err)
	_, noData := errors.AsType[*analysis.NoDataError](err)
	_, refused := errors.AsType[*odds.Refusal](err)
	return !badPlan && !badRules && !noData && !refused
}

// A TrialError is the failure of the rules in a cell that an analysis made up. It says how to play that trial again.
type TrialError struct {
	error
	Trial int64
	Seed  uint64
	Set   answer.Settings
}

func (e *TrialError) Unwrap() error { return e.error }

// locate turns the failure of a trial of the plan into a [TrialError], and returns any other error as it is.
func (j *Job) locate(err error, plan montecarlo.Plan) error {
	failure, ok := errors.AsType[*montecarlo.CellError](err)
	if !ok || plan.Exact {
		return err
	}
	located := &TrialError{error: err, Trial: failure.Trial, Seed: plan.Seed}
	layout, _ := montecarlo.NewResult(j.Params, plan) // it has just been played
	for _, p := range layout.Params {
		_, set := plan.Set[p.Name]
		varied := slices.ContainsFunc(j.Study.Vary, func(v study.Variation) bool { return v.Name == p.Name })
		if set || varied || slices.Contains(layout.Varied, p.Name) {
			value := digits.Value(layout.Value(failure.Cell, p.Name))
			located.Set = append(located.Set, answer.Setting{Name: p.Name, Value: value})
		}
	}
	return located
}

// Package model says what Swingset can simulate: something with parameters
// that plays numbered trials and reports metrics for each. Rules files are
// models (package rules), and so is any Go type that implements [Model].
package model

import (
	"context"
	"fmt"
)

// DefaultMaxSteps is the number of loop passes after which a trial is unfinished.
const DefaultMaxSteps = 100_000

// A Model is a game's rules. Its methods are safe for concurrent use.
type Model interface {
	// Params lists the parameters in declared order.
	Params() []Param
	// NewPlayer returns a player for one goroutine.
	NewPlayer() Player
}

// A Player plays trials. It may keep buffers and compiled code between calls,
// so a caller does best to send it one cell's batches in a row.
type Player interface {
	// Play resets out and fills it with the batch's outcomes. A trial's outcome
	// depends only on the batch's values, seed and step limit and on its own number.
	// If trials fail, Play returns a *TrialError for the lowest of them.
	Play(ctx context.Context, batch Batch, out *Outcomes) error
}

// A Batch is a run of consecutive trials with one set of parameter values.
type Batch struct {
	Values   Values // every parameter's value, or only those that are set if a sheet's cell is; read-only
	Seed     uint64
	First    int64 // number of the first trial
	Count    int
	MaxSteps int // 0 means DefaultMaxSteps
	// SkipUnfinishedAt lets a player leave [Outcomes.UnfinishedAt] empty, where it is slow to find.
	SkipUnfinishedAt bool
}

// A TrialError is a failure of the rules in one trial.
type TrialError struct {
	Trial int64
	Err   error
}

func (e *TrialError) Error() string { return fmt.Sprintf("trial %d: %v", e.Trial, e.Err) }

func (e *TrialError) Unwrap() error { return e.Err }

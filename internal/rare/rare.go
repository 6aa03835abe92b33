// Package rare finds the outcomes of rolls that a run has barely seen, and that
// could still move a metric. A sample cannot tell of a jackpot that it never met,
// but the rules give every roll's odds.
//
// A [Survey] plays a few trials of a cell, and notes each fork: a point at which a roll could
// have gone a less likely way. The odds of a fork, summed over a trial, say how often a run
// will meet its outcome, however rare. Each rare outcome is then forced in some of those
// trials, which shows what it does to the metrics, and uncovers the forks that lie behind
// it. Its chance times its effect is the shift in the mean that a run which missed it has missed.
// Streaks, in which all the rolls of one line go the same way, are tried too.
//
// The survey has a fixed budget of work, spent on the rarest outcomes first, and takes no
// part in the run itself. So it costs the engines nothing, and is the same on all of them.
package rare

import (
	"context"

	"github.com/swingset/swingset/model"
)

// An Outcome is one result of a roll, or a band of its results.
type Outcome struct {
	Place  string  // "gold.star:4"
	Chance float64 // how often one trial is expected to meet it
	Seen   int64   // how often the trials in question are expected to have met it, rounded
}

// A Question is about one metric of a cell that has been played.
type Question struct {
	Values        model.Values
	Seed          uint64
	First, Trials int64
	MaxSteps      int
	Metric        string
	// Margin is a shift of the mean that is too small to matter, such as its interval's half-width.
	Margin float64
	// Glance asks for a survey that costs little beside the trials themselves. It is for a warning, not a verdict.
	Glance bool
}

// Sightings is how often a run must expect to meet an outcome before its intervals allow for it.
const Sightings = 30

// A Surveyor is a model that knows the odds of its rolls.
type Surveyor interface {
	Unseen(ctx context.Context, q Question) ([]Outcome, error)
}

// Unseen lists the outcomes that q's trials expect to meet fewer than [Sightings] times, and that
// shift the metric's mean by more than the margin, worst first. A model that is no [Surveyor] has none.
func Unseen(ctx context.Context, m model.Model, q Question) ([]Outcome, error) {
	surveyor, ok := m.(Surveyor)
	if !ok {
		return nil, nil
	}
	return surveyor.Unseen(ctx, q)
}

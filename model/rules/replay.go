package rules

import (
	"context"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/builtins"
	"github.com/swingset/swingset/model"
)

// A Replay is the story of one trial.
type Replay struct {
	Events []Event
	// Omitted counts the events left off the end of a very long trial.
	Omitted int
	// Metrics holds those that have a value, in the order that trial returned them.
	Metrics []Metric
	// UnfinishedAt is the "file:line" of the loop that kept the trial from finishing, or "".
	UnfinishedAt string
}

// An Event is a roll or a call of print.
type Event struct {
	At   string // "file:line"
	Roll string // the call with its arguments' values, as in "randint(20, 40)"; "" for print
	Text string // what was rolled or printed
}

// Replay interprets trial batch.First, which ends as it does on any engine, and
// ignores batch.Count. If the rules fail, it returns the events up to then with
// a [*model.TrialError].
func (m *Model) Replay(ctx context.Context, batch model.Batch) (Replay, error) {
	var r Replay
	in, size := m.newInterpreter(), 0
	note := func(roll, text string) {
		if size += len(roll) + len(text); len(r.Events) == maxEvents || size > maxEventBytes {
			r.Omitted++
			return
		}
		r.Events = append(r.Events, Event{place(builtins.Caller(in.run.Thread)), roll, text})
	}
	in.run.OnRoll = note
	in.run.Thread.Print = func(_ *starlark.Thread, text string) { note("", text) }

	var out model.Outcomes
	batch.Count = 1
	if err := in.Play(ctx, batch, &out); err != nil {
		return r, err
	}
	r.Metrics, r.UnfinishedAt = in.metrics.list, out.UnfinishedAt
	return r, nil
}

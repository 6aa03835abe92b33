package rules

import (
	"context"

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

// A Metric is one value that a trial reported.
type Metric struct {
	Name string // dotted within groups
	Kind model.Kind
	// Value is a number, 0 or 1 for a rate, or a ratio's numerator.
	Value       float64
	Denominator float64    // of a ratio
	Label       string     // of a label
	Part        model.Part // of a series or a tally
}

// Replay interprets trial batch.First, which ends as it does on any engine, and
// ignores batch.Count. If the rules fail, it returns the events up to then with
// a [*model.TrialError].
func (m *Model) Replay(ctx context.Context, batch model.Batch) (Replay, error) {
	m, err := m.edited(batch.Values)
	if err != nil {
		return Replay{}, err
	}
	p, err := m.parameters(batch.Values)
	if err != nil {
		return Replay{}, err
	}
	story, err := m.program.Replay(ctx, batch, p)
	r := Replay{Omitted: story.Omitted, UnfinishedAt: story.UnfinishedAt}
	for _, event := range story.Events {
		r.Events = append(r.Events, Event(event))
	}
	for _, metric := range story.Metrics {
		r.Metrics = append(r.Metrics, Metric(metric))
	}
	return r, err
}

// Returned lists the names in the dict that trial batch.First returns, in order, with those of groups
// and of metrics that are None. A group is listed twice, as "damage" and "damage.". It is for Swingset's own packages.
func (m *Model) Returned(ctx context.Context, batch model.Batch) ([]string, error) {
	m, err := m.edited(batch.Values)
	if err != nil {
		return nil, err
	}
	in := m.newInterpreter()
	batch.Count = 1
	err = in.Play(ctx, batch, new(model.Outcomes))
	return in.Names(), err
}

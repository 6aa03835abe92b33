package interp

import (
	"context"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/model"
)

// Limits on the events of one replay.
const (
	maxEvents     = 1_000_000
	maxEventBytes = 64 << 20
)

// A Story is what happened in one trial.
type Story struct {
	Events       []Event
	Omitted      int // events left off the end
	Metrics      []Metric
	UnfinishedAt string // the "file:line" of the loop that kept the trial from finishing, or ""
}

// An Event is a roll or a call of print.
type Event struct {
	At   string // "file:line"
	Roll string // the call with its arguments' values; "" for print
	Text string // what was rolled or printed
}

// Replay plays trial batch.First and tells its story. If the rules fail, it returns
// the events up to then with a [*model.TrialError].
func (p *Program) Replay(ctx context.Context, batch model.Batch, params starlark.Value) (Story, error) {
	var story Story
	player := p.NewPlayer()
	run := player.machine.run
	size := 0
	tell := func(roll, text string) {
		size += len(roll) + len(text)
		if len(story.Events) == maxEvents || size > maxEventBytes {
			story.Omitted++
			return
		}
		story.Events = append(story.Events, Event{tree.Place(builtins.Caller(run.Thread)), roll, text})
	}
	run.OnRoll = tell
	run.Thread.Print = func(_ *starlark.Thread, text string) { tell("", text) }

	var out model.Outcomes
	out.Reset(1)
	err := player.attempt(ctx, batch, params, 0, &out)
	if err != nil && player.machine.crowded {
		story, size = Story{}, 0
		err = player.attempt(ctx, batch, params, 0, &out)
	}
	if err != nil {
		return story, err
	}
	story.Metrics = player.metrics.list
	story.UnfinishedAt = out.UnfinishedAt
	return story, nil
}

// tellRoll calls a function of the module random during a replay. The story has that call, and not the rolls that it is made of.
func (m *machine) tellRoll(fn *Function, args starlark.Tuple, kwargs []starlark.Tuple, path uint64) starlark.Value {
	tell, roll := m.run.OnRoll, builtins.BriefCall("random."+fn.Name(), args, kwargs)
	m.run.OnRoll = nil
	result := m.callFunction(fn, args, kwargs, path)
	m.run.OnRoll = tell
	switch {
	case fn.Name() == "shuffle" && len(args) > 0:
		tell(roll, builtins.Brief(args[0]))
	case result != starlark.None || fn.Name() == "choice":
		tell(roll, builtins.Brief(result))
	}
	return result
}

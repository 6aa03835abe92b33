package interp

import (
	"context"
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/model"
)

// A Player plays a program's trials one at a time, on one goroutine.
type Player struct {
	program *Program
	machine *machine
	streams streams
	metrics metricList // of the latest trial
}

// NewPlayer returns a player with a machine of its own.
func (p *Program) NewPlayer() *Player {
	run := builtins.NewRun()
	player := &Player{program: p, machine: newMachine(run)}
	player.metrics.machine = player.machine
	run.Stream = func() *distributions.Stream { return player.streams.of(player.machine.path) }
	return player
}

// PlayOne plays trial batch.First + position into out, which must have no value
// there yet. Positions may come in any order. It gives trial params and ignores
// batch.Values. The error is a [*model.TrialError] or the context's.
func (p *Player) PlayOne(ctx context.Context, batch model.Batch, params starlark.Value, position int, out *model.Outcomes) error {
	err := p.attempt(ctx, batch, params, position, out)
	if err != nil && p.machine.crowded {
		return p.attempt(ctx, batch, params, position, out)
	}
	return err
}

func (p *Player) attempt(ctx context.Context, batch model.Batch, params starlark.Value, position int, out *model.Outcomes) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	trial := batch.First + int64(position)
	p.streams.beginTrial(distributions.NewStream(batch.Seed, trial))
	var badMetric error
	_, err := p.machine.do(ctx, batch.MaxSteps, func() starlark.Value {
		result := p.machine.callFunction(p.program.Trial, starlark.Tuple{params}, nil, 0)
		p.machine.frame = outerFrame(false)
		badMetric = p.report(result, position, out)
		return nil
	})
	switch {
	case err == nil:
		err = badMetric
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errUnfinished):
		p.reportUnfinished(position, out)
		return nil
	default:
		err = p.program.explain(err)
	}
	if err != nil {
		return &model.TrialError{Trial: trial, Err: err}
	}
	return nil
}

// Steer has f choose the outcomes of later rolls, as [builtins.Run] describes. It is also told the roll's line.
func (p *Player) Steer(f func(place string, totals []float64, drawn int) int) {
	run := p.machine.run
	run.Steer = func(totals []float64, drawn int) int {
		return f(tree.Place(builtins.Caller(run.Thread)), totals, drawn)
	}
}

// Bend has f asked about the rolls that Steer is not told of, with the line of each: see [builtins.Run].
func (p *Player) Bend(f func(place string) (share float64, ok bool)) {
	run := p.machine.run
	run.Bend = func() (float64, bool) { return f(tree.Place(builtins.Caller(run.Thread))) }
}

// Work returns the operations that the latest trial took.
func (p *Player) Work() int64 { return int64(p.machine.run.Thread.Steps) }

// Names lists all that the latest trial returned, in order: metrics with or without a value, and their groups.
func (p *Player) Names() []string { return p.metrics.names }

// Returned reports whether the latest trial got as far as returning its metrics.
func (p *Player) Returned() bool { return p.machine.returned.IsValid() }

// report blames a bad metric on the line that returned it.
func (p *Player) report(result starlark.Value, position int, out *model.Outcomes) error {
	err := p.metrics.collect(result)
	if err == nil {
		err = p.metrics.write(position, out)
	}
	if err == nil {
		return nil
	}
	at := p.machine.returned
	if !at.IsValid() {
		at = p.program.Trial.Code.At
	}
	return p.program.quote(at, err.Error())
}

func (p *Player) reportUnfinished(position int, out *model.Outcomes) {
	earlier, _ := slices.BinarySearch(out.Unfinished, position)
	out.Unfinished = slices.Insert(out.Unfinished, earlier, position)
	if earlier == 0 {
		out.UnfinishedAt = p.machine.busiestLoop()
	}
}

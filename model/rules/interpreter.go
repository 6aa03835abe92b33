package rules

import (
	"context"
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/builtins"
	"github.com/swingset/swingset/model"
)

// An interpreter plays trials one at a time. It defines what rules mean.
type interpreter struct {
	model   *Model
	run     *builtins.Run
	metrics metrics // of the latest trial
}

func (m *Model) newInterpreter() *interpreter {
	return &interpreter{model: m, run: builtins.NewRun(m.sites)}
}

func (in *interpreter) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	out.Reset(batch.Count)
	p, err := in.model.parameters(batch.Values)
	for position := 0; err == nil && position < batch.Count; position++ {
		err = in.playOne(ctx, batch, p, position, out)
	}
	return err
}

// playOne plays trial batch.First + position into out, which must have no value
// there yet. Positions may come in any order. The error is a *model.TrialError
// or the context's.
func (in *interpreter) playOne(ctx context.Context, batch model.Batch, p starlark.Value, position int, out *model.Outcomes) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	trial := batch.First + int64(position)
	result, err := in.run.Play(ctx, batch.MaxSteps, distributions.NewStream(batch.Seed, trial), in.model.trial, p)
	switch {
	case err == nil:
		err = in.report(result, position, out)
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, builtins.ErrUnfinished):
		i, _ := slices.BinarySearch(out.Unfinished, position)
		if out.Unfinished = slices.Insert(out.Unfinished, i, position); i == 0 {
			out.UnfinishedAt = in.model.busiestLoop(in.run)
		}
		return nil
	default:
		err = in.model.explain(err)
	}
	if err != nil {
		return &model.TrialError{Trial: trial, Err: err}
	}
	return nil
}

// report blames a bad metric on the line that returned it.
func (in *interpreter) report(result starlark.Value, position int, out *model.Outcomes) error {
	err := in.metrics.collect(result)
	if err == nil {
		err = in.metrics.write(position, out)
	}
	if err == nil {
		return nil
	}
	at := in.run.Returned
	if !at.IsValid() {
		at = in.model.trial.Position()
	}
	return in.model.withSource(at, err.Error())
}

// busiestLoop returns the "file:line" of the loop that has made the most passes
// since it was last entered. That blames an endless loop, not a short one inside it.
func (m *Model) busiestLoop(run *builtins.Run) string {
	busiest := 0
	for loop := range m.loops {
		if run.LoopPasses(loop) > run.LoopPasses(busiest) {
			busiest = loop
		}
	}
	return m.loops[busiest]
}

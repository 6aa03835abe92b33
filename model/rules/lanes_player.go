package rules

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/syntax"
	"github.com/swingset/swingset/model"
)

// A lanesPlayer compiles each cell, and leaves to its interpreter the trials that the machine traps.
type lanesPlayer struct {
	*interpreter
	compiler *compile.Compiler
	machine  *lanes.Machine

	values  model.Values // of the compiled cell
	request compile.Request
	program *compile.Program
	outputs outputs
}

// Traps are common from one trial in this many: the interpreter then takes most of the time.
const commonTraps = 64

func (p *lanesPlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	if batch.MaxSteps <= 0 {
		batch.MaxSteps = model.DefaultMaxSteps
	}
	engine := &p.model.engine
	if engine.fellBack.Load() {
		return p.interpreter.Play(ctx, batch, out)
	}
	err := p.play(ctx, batch, out)
	var refusal *compile.Refusal
	if !errors.As(err, &refusal) {
		return err
	}
	why := fmt.Sprintf("%s: the lanes engine cannot take this: %s; %s", syntax.Place(refusal.At), refusal.Reason, refusal.Advice)
	if !engine.mayFallBack {
		return fmt.Errorf("%s, or use --engine auto", why)
	}
	engine.fellBack.Store(true)
	p.model.warnOfSpeed(func() string { return why + ". The rules run interpreted, some hundred times slower" })
	return p.interpreter.Play(ctx, batch, out)
}

func (p *lanesPlayer) play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	if err := p.prepare(ctx, batch); err != nil {
		return err
	}
	out.Reset(batch.Count)
	job := lanes.Batch{Seed: batch.Seed, First: batch.First, Count: batch.Count}
	job.Outputs = p.outputs.begin(p.program, out)
	exceptions, err := p.machine.Run(ctx, job)
	if errors.Is(err, lanes.ErrNeedsExactLimit) {
		p.request.Limit.Exact, p.program = true, nil
		return p.play(ctx, batch, out)
	} else if err != nil {
		return err
	}
	if !p.outputs.finish(p.program, exceptions, out) {
		return p.interpreter.Play(ctx, batch, out) // it finds the trial to blame
	}
	trapsAreCommon := len(exceptions.Trapped) > 1+batch.Count/commonTraps
	if trapsAreCommon && !p.request.Cautious {
		// Unless they are errors, slower code may need fewer traps.
		if err := p.replay(ctx, batch, lanes.Exceptions{Trapped: exceptions.Trapped[:1]}, out); err != nil {
			return err
		}
		p.request.Cautious, p.program = true, nil
		return p.play(ctx, batch, out)
	}
	if err := p.replay(ctx, batch, exceptions, out); err != nil {
		return err
	}
	if trapsAreCommon {
		p.model.warnOfSpeed(func() string { return p.explainTraps(ctx, job, exceptions.Trapped) })
		return nil
	}
	out.Lanes = lanes.Width
	return nil
}

// prepare loads the machine with the batch's cell.
func (p *lanesPlayer) prepare(ctx context.Context, batch model.Batch) (err error) {
	if p.program != nil && p.request.Limit.Steps == batch.MaxSteps && maps.Equal(p.values, batch.Values) {
		return nil
	}
	p.program = nil
	var params starlark.Value
	if params, err = p.model.parameters(batch.Values); err != nil {
		return err
	}
	p.request = compile.Request{
		Trial: p.model.program.Trial, Params: params, Cautious: p.request.Cautious,
		Limit:     lanes.Limit{Steps: batch.MaxSteps, Exact: p.request.Limit.Exact},
		ValidName: func(prefix, name string) bool { return interp.CheckName("metric", prefix, name) == nil },
	}
	if p.program, err = p.compiler.Compile(ctx, p.request); err != nil {
		return err
	}
	p.values = maps.Clone(batch.Values)
	p.machine.Load(p.program.Program)
	return nil
}

// replay interprets the trapped trials, and the first unfinished one if its line is wanted.
func (p *lanesPlayer) replay(ctx context.Context, batch model.Batch, exceptions lanes.Exceptions, out *model.Outcomes) error {
	positions := exceptions.Trapped
	if batch.SkipUnfinishedAt {
		out.Unfinished = append(out.Unfinished, exceptions.Unfinished...)
	} else if len(exceptions.Unfinished) > 0 {
		out.Unfinished = append(out.Unfinished, exceptions.Unfinished[1:]...)
		positions = append(slices.Clip(positions), exceptions.Unfinished[0])
		slices.Sort(positions)
	}
	for _, position := range positions {
		if err := p.PlayOne(ctx, batch, p.request.Params, position, out); err == nil {
			continue
		} else if !p.Returned() {
			return err
		}
		// If its metrics are sound by themselves, it clashes with another, and which is to blame depends on their order.
		out.Reset(batch.Count)
		if err := p.PlayOne(ctx, batch, p.request.Params, position, out); err != nil {
			return err
		}
		return p.interpreter.Play(ctx, batch, out)
	}
	return nil
}

// explainTraps finds the line at which the first trapped trial left the machine.
func (p *lanesPlayer) explainTraps(ctx context.Context, job lanes.Batch, trapped []int) string {
	at, request := p.model.program.Trial.Position(), p.request
	request.OnTrap = func(line ast.Position) { at = line }
	share := 100 * len(trapped) / job.Count
	if traced, err := p.compiler.Compile(ctx, request); err == nil {
		job.First, job.Count, job.Outputs = job.First+int64(trapped[0]), 1, nil
		machine := lanes.NewMachine(lanes.Portable)
		machine.Load(traced.Program)
		_, _ = machine.Run(ctx, job) // without the line, the warning still stands
	}
	return fmt.Sprintf("%s: about %d%% of trials leave the lanes engine here and run interpreted, some hundred times slower; "+
		"keep ints under 2^52, lists under 100,000 items, and the keys of a dict to names and small ints", syntax.Place(at), share)
}

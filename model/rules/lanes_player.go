package rules

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/model"
)

// A lanesPlayer plays cells on programs from its model's cache, and leaves to its interpreter the trials that the machine traps.
type lanesPlayer struct {
	*interpreter
	programs *programs
	compiler *compile.Compiler
	machine  machine
	outputs  outputs

	values  model.Values // of the present cell
	cell    *cell
	spent   time.Duration // on the present cell
	lessons int           // that the present cell has taught
	program *program      // that the machine has entered the cell with, or nil

	env      *compile.Env
	perTrial time.Duration // in the latest batch
	trapped  int           // trials, since it last tried to learn from them
	patience int           // how many of those make it try again
}

const (
	// Traps are common from one trial in this many: the interpreter then takes most of the time.
	commonTraps = 64
	// firstPatience is how many trapped trials cost about as much as a compilation.
	firstPatience = 16
)

func (m *Model) newLanesPlayer() *lanesPlayer {
	return &lanesPlayer{
		interpreter: m.newInterpreter(),
		programs:    m.engine.programs,
		compiler:    compile.NewCompiler(),
		machine:     machine{backEnds: m.engine.backEnds},
		patience:    firstPatience,
	}
}

func (p *lanesPlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	if batch.MaxSteps <= 0 {
		batch.MaxSteps = model.DefaultMaxSteps
	}
	engine := &p.model.engine
	engine.played.Add(int64(batch.Count))
	err := p.play(ctx, batch, out)
	refusal, refused := errors.AsType[*compile.Refusal](err)
	if !refused {
		return err
	}
	place := tree.Place(refusal.At)
	why := fmt.Sprintf("the lanes engine cannot take this: %s; %s", refusal.Reason, refusal.Advice)
	if !engine.mayFallBack {
		return fmt.Errorf("%s: %s, or use --engine auto", place, why)
	}
	engine.interpreted.Add(int64(batch.Count))
	p.model.warnOfSpeed(place, why+". Where that is so, the rules run interpreted, some hundred times slower")
	start := p.programs.now()
	err = p.interpreter.Play(ctx, batch, out)
	p.programs.interpreted(p.programs.now().Sub(start))
	return err
}

func (p *lanesPlayer) play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	if err := p.prepare(ctx, batch); err != nil {
		return err
	}
	start := p.programs.now()
	exceptions, err := p.run(ctx, batch, out)
	if err != nil {
		return err
	}
	if !p.outputs.finish(p.env, exceptions, out) {
		return p.interpreter.Play(ctx, batch, out) // it finds the trial to blame
	}
	trapsAreCommon := len(exceptions.Trapped) > 1+batch.Count/commonTraps
	if trapsAreCommon {
		// Unless they are errors, other code may need fewer traps.
		var alone model.Outcomes
		alone.Reset(batch.Count)
		if err := p.PlayOne(ctx, batch, p.cell.params, exceptions.Trapped[0], &alone); err != nil {
			if len(exceptions.Unfinished) == 0 {
				return err // no lower trial is left to interpret, and a runaway is slow to play again
			}
			return p.replay(ctx, batch, exceptions, out)
		}
		if p.improve(ctx, batch, exceptions.Trapped) {
			return p.play(ctx, batch, out)
		}
		p.model.engine.interpreted.Add(int64(len(exceptions.Trapped)))
		p.model.warnOfSpeed(trapped{p.program, p.cell, batch, exceptions.Trapped}.explain(p.model.program.Trial))
	}
	if err := p.replay(ctx, batch, exceptions, out); err != nil {
		return err
	}
	p.note(batch, p.programs.now().Sub(start))
	if trapsAreCommon {
		return nil
	}
	out.Lanes = p.machine.width()
	p.trapped += len(exceptions.Trapped)
	if len(exceptions.Trapped) > 0 && p.trapped >= p.patience {
		p.improve(ctx, batch, exceptions.Trapped)
	}
	return nil
}

// prepare has the machine enter the batch's cell, on the program that suits it.
func (p *lanesPlayer) prepare(ctx context.Context, batch model.Batch) error {
	if p.cell == nil || p.cell.maxSteps != batch.MaxSteps || !maps.Equal(p.values, batch.Values) {
		next, err := p.model.newCell(batch.Values, batch.MaxSteps)
		if err != nil {
			return err
		}
		p.cell, p.values = next, maps.Clone(batch.Values)
		p.spent, p.lessons, p.program = 0, 0, nil
	}
	if p.program == nil {
		if err := p.enter(ctx, false); err != nil {
			return err
		}
	}
	expected := p.spent + p.perTrial*time.Duration(batch.Count)
	if !p.program.isGeneral() || !p.programs.repaysSpecial(p.program, p.cell, expected) {
		return nil
	}
	// With its loops written out it may be refused, and then the general one will do.
	if special, err := p.programs.get(ctx, p.compiler, p.cell, true); err == nil {
		p.program = special
		p.load()
	}
	return ctx.Err()
}

func (p *lanesPlayer) enter(ctx context.Context, special bool) (err error) {
	p.program, err = p.programs.get(ctx, p.compiler, p.cell, special)
	if err != nil || p.load() {
		return err
	}
	return p.enter(ctx, true) // the prologue has trapped, and a special program has none
}

// load reports false if every trial of the cell would be trapped.
func (p *lanesPlayer) load() bool {
	if p.machine.code != p.program.code {
		p.env = p.program.NewEnv()
		p.outputs.expect(p.program.Metrics)
		if err := p.machine.load(p.program.code, p.env); err != nil {
			p.model.engine.isPortable.Store(true)
			p.model.warnOfSpeed("engine", fmt.Sprintf("no native code can be run (%v), so the portable machine plays, some ten times slower", err))
		}
	}
	return p.machine.enter(p.program.uniformsOf(p.cell))
}

// run plays a batch on the machine alone.
func (p *lanesPlayer) run(ctx context.Context, batch model.Batch, out *model.Outcomes) (lanes.Exceptions, error) {
	return p.machine.run(ctx, p.outputs.begin(batch, out))
}

func (p *lanesPlayer) note(batch model.Batch, took time.Duration) {
	p.programs.played(p.program, p.cell, took)
	p.spent += took
	p.perTrial = took / time.Duration(max(batch.Count, p.machine.width()))
}

// improve looks for a program that traps fewer trials, and reports whether the next batch will have one.
func (p *lanesPlayer) improve(ctx context.Context, batch model.Batch, positions []int) bool {
	if p.trapped < p.patience && p.patience > firstPatience {
		p.trapped += len(positions) // the last try came to nothing, and not much has been lost since
		return false
	}
	p.trapped = 0
	switch {
	case p.program.isGeneral():
		p.programs.distrust(p.program.entry)
	case p.lessons < maxLessons && p.programs.learn(ctx, p.compiler, trapped{p.program, p.cell, batch, positions}):
		p.lessons++
	default:
		p.patience = 4 * max(p.patience, len(positions))
		return false
	}
	p.program, p.patience = nil, firstPatience
	return true
}

// replay interprets the trapped trials, and the first unfinished one if its line is wanted.
func (p *lanesPlayer) replay(ctx context.Context, batch model.Batch, exceptions lanes.Exceptions, out *model.Outcomes) error {
	positions := exceptions.Trapped
	unfinished := exceptions.Unfinished
	if len(unfinished) > 0 && !batch.SkipUnfinishedAt {
		positions = append(slices.Clip(positions), unfinished[0])
		slices.Sort(positions)
		unfinished = unfinished[1:]
	}
	out.Unfinished = append(out.Unfinished, unfinished...)
	for _, position := range positions {
		err := p.PlayOne(ctx, batch, p.cell.params, position, out)
		if err == nil {
			continue
		}
		if !p.Returned() {
			return err
		}
		// If its metrics are sound by themselves, it clashes with another, and which is to blame depends on their order.
		out.Reset(batch.Count)
		if err := p.PlayOne(ctx, batch, p.cell.params, position, out); err != nil {
			return err
		}
		return p.interpreter.Play(ctx, batch, out)
	}
	return nil
}

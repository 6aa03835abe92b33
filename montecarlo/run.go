// Package montecarlo plays a model across a grid of parameter values, on many
// workers, and summarises each cell. A result depends only on the model and the
// [Plan]: not on the workers, nor on whether it was played in one run or several.
//
// A scheduler cuts each cell's trials into spans and hands them out. A worker plays
// its span in batches, and sends back a piece: the exact summaries of those trials.
// Pieces are joined to their cell in the order of their trials, so a cell is always
// an unbroken run that can be saved and resumed. Sizes follow the clock (pace.go),
// but no trial is handed out past the next count at which its cell might stop.
//
// An exact plan needs none of that: each cell goes whole to a solver (exact.go).
package montecarlo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swingset/swingset/model"
)

const (
	progressEvery   = 100 * time.Millisecond
	checkpointEvery = 500 * time.Millisecond
	maxWorkers      = 4096
	maxShardSpans   = 4096
)

// Options say how to play a plan. None of them changes a digit of the result.
type Options struct {
	// Workers is the number of goroutines; 0 means one for each processor.
	Workers int
	// Remote, if set, plays the trials in their place.
	Remote *Remote
	// From is an earlier result of the same model to carry on from. Its cells must be
	// the plan's first ones, and one that has enough trials already is left as it is.
	From *Result

	// Progress is called ten times a second and at the end, by Run's own goroutine.
	Progress func(Progress)
	// Checkpoint is called twice a second, and when a run stops early, by Run's own
	// goroutine. It is given the cells that have grown, by number.
	Checkpoint func(changed map[int]*Cell) error
	// Keep is given every trial's outcome before a checkpoint counts it. Workers call
	// it at once and in no fixed order, and out is valid only until it returns.
	Keep func(cell int, first int64, out *model.Outcomes) error
}

// Progress says how far a run has come.
type Progress struct {
	Cells, CellsDone int
	Trials           int64 // played so far, those of Options.From included
	Total            int64 // the most there will be; it falls as cells stop early
	Played           int64 // by this run alone
}

// Run plays a plan. A mistake in the plan is a [*PlanError], and a failure of the
// model a [*CellError]. With any other error, such as that of ctx, it also returns
// what it has played, which [Options.From] can take up.
func Run(ctx context.Context, m model.Model, plan Plan, o Options) (*Result, error) {
	params, err := model.ParamsOf(m, plan.Set)
	if err != nil {
		return nil, &PlanError{err}
	}
	layout, err := NewResult(params, plan)
	if err != nil {
		return nil, err
	}
	if err := o.check(layout); err != nil {
		return nil, &PlanError{err}
	}
	if o.From != nil {
		copy(layout.Cells, o.From.Cells)
	}
	if plan.Exact {
		return o.solve(ctx, m, layout)
	}
	s := newScheduler(layout, layout.Cells)
	wait := newRareWait(m, layout)
	err = o.run(ctx, m, s)
	for err == nil && s.fault == nil {
		var more bool
		more, err = wait.review(ctx, s.cells)
		if !more {
			break
		}
		s = s.again(wait.least)
		err = o.run(ctx, m, s)
	}
	switch {
	case err != nil && s.seen.suspect:
		return nil, err
	case err != nil:
		return layout.with(s.cells, s.seen), err
	case s.fault != nil:
		return nil, layout.cellError(explain(ctx, m, layout, s.fault))
	}
	if err := s.seen.missing(&layout.Plan); err != nil && len(s.seen.names) > 0 || len(s.held) > 0 {
		return nil, err
	}
	return wait.flag(layout.with(s.cells, s.seen)), nil
}

func (o *Options) check(r *Result) error {
	switch {
	case o.Workers < 0 || o.Workers > maxWorkers:
		return fmt.Errorf("workers must be from 1 to %d, not %d", maxWorkers, o.Workers)
	case o.Remote != nil && o.Keep != nil:
		return errors.New("trials cannot be kept in a run on other machines, which send back only summaries")
	case o.From == nil:
		return nil
	}
	return r.Continues(o.From)
}

// Continues returns nil if r's plan can carry on from an earlier result of the same
// model, and otherwise an error that says how they differ.
func (r *Result) Continues(earlier *Result) error {
	before, now := &earlier.Plan, &r.Plan
	switch {
	case before.Exact != now.Exact:
		return fmt.Errorf("the earlier run was %s, not %s", method(before), method(now))
	case before.Seed != now.Seed && !now.Exact:
		return fmt.Errorf("the earlier run had seed %d, not %d", before.Seed, now.Seed)
	case before.First != now.First:
		return fmt.Errorf("the earlier run began at trial %d, not %d", before.First, now.First)
	case before.MaxSteps != now.MaxSteps && !now.Exact:
		return fmt.Errorf("the earlier run had a step limit of %d, not %d", before.MaxSteps, now.MaxSteps)
	case !slices.Equal(before.By, now.By):
		return fmt.Errorf("the earlier run was split by %s, not by %s", listOrNothing(before.By), listOrNothing(now.By))
	case len(earlier.Cells) > len(r.Cells):
		return fmt.Errorf("the earlier run had %d cells, not %d", len(earlier.Cells), len(r.Cells))
	}
	return sameCells(earlier, r)
}

func method(p *Plan) string {
	if p.Exact {
		return "exact"
	}
	return "sampled"
}

func listOrNothing(names []string) string { return cmp.Or(strings.Join(names, " and "), "nothing") }

// sameCells checks that before's cells have the values of now's first ones.
func sameCells(before, now *Result) error {
	differing := model.Values{}
	for name, value := range now.base {
		if before.base[name] != value {
			differing[name] = nil
		}
	}
	for _, r := range [...]*Result{before, now} {
		for _, name := range r.Varied {
			differing[name] = nil
		}
	}
	names := slices.Sorted(maps.Keys(differing))
	for cell := range before.Cells {
		for _, name := range names {
			was, is := before.Value(cell, name), now.Value(cell, name)
			if was == nil && now.played(cell)[name] == nil {
				continue // a sheet's cell that only later cells edit
			}
			if was != is {
				return fmt.Errorf("the earlier run had %s=%v in cell %d, not %v", name, was, cell, is)
			}
		}
	}
	return nil
}

// run plays until s has no more work, and returns the error that stopped it sooner.
func (o *Options) run(parent context.Context, m model.Model, s *scheduler) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	context.AfterFunc(ctx, s.stop)
	o.configure(s)
	var workers sync.WaitGroup
	for range s.slots {
		workers.Go(func() {
			if err := o.work(ctx, m, s); err != nil {
				cancel(err)
			}
		})
	}
	done := whenDone(&workers)
	saveErr := o.watch(s, done)
	if saveErr != nil {
		cancel(saveErr)
		<-done
		return saveErr
	}
	if ctx.Err() == nil {
		return nil
	}
	if err := o.checkpoint(s); err != nil {
		return err
	}
	return cmp.Or(parent.Err(), context.Cause(ctx))
}

func (o *Options) configure(s *scheduler) {
	if o.Checkpoint != nil && s.changed == nil {
		s.changed = map[int]*Cell{}
	}
	if o.Remote != nil {
		s.slots, s.maxSpans, s.target = max(o.Remote.Slots, 1), maxShardSpans, o.Remote.shardTime()
		return
	}
	s.slots, s.maxSpans = cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), 1
	// Pieces are joined one at a time, so more workers need longer spans.
	s.target = time.Duration(min(50+2*s.slots, 200)) * time.Millisecond
}

func whenDone(workers *sync.WaitGroup) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		workers.Wait()
		close(done)
	}()
	return done
}

// A tracker knows how far a run has come, and which cells have grown since it was last asked.
type tracker interface {
	snapshot() Progress
	takeChanged() map[int]*Cell
}

// watch reports and saves progress until done.
func (o *Options) watch(s tracker, done <-chan struct{}) error {
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for saved, finished := time.Now(), false; !finished; {
		select {
		case <-done:
			finished = true
		case now := <-ticker.C:
			if now.Sub(saved) > checkpointEvery-progressEvery/2 {
				if err := o.checkpoint(s); err != nil {
					return err
				}
				saved = now
			}
		}
		if o.Progress != nil {
			o.Progress(s.snapshot())
		}
	}
	return nil
}

func (o *Options) checkpoint(s tracker) error {
	if o.Checkpoint == nil {
		return nil
	}
	if changed := s.takeChanged(); len(changed) > 0 {
		return o.Checkpoint(changed)
	}
	return nil
}

// work is the life of one worker or remote slot.
func (o *Options) work(ctx context.Context, m model.Model, s *scheduler) error {
	var worker *Worker // made when there is work for it
	var spans []span
	lastCell := -1
	for {
		spans = s.take(spans[:0], lastCell)
		if len(spans) == 0 {
			return nil
		}
		lastCell = spans[len(spans)-1].cell
		if o.Remote != nil {
			pieces, took, err := o.Remote.play(ctx, s.layout, spans)
			s.give(spans, pieces, took)
			if err != nil {
				return err
			}
			continue
		}
		if worker == nil {
			worker = NewWorker(m)
			worker.keep = o.Keep
		}
		if err := playHere(ctx, worker, s, spans[0]); err != nil {
			return err
		}
	}
}

// playHere plays a span on a local worker, and gives back as much as was played.
func playHere(ctx context.Context, worker *Worker, s *scheduler, sp span) error {
	spanCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	start := time.Now()
	played, err := worker.play(spanCtx, sp, s.begin(sp, cancel))
	s.give([]span{sp}, []piece{played}, time.Since(start))
	if spanCtx.Err() != nil && ctx.Err() == nil {
		return nil // a lower trial has failed, and the run goes on below that
	}
	return err
}

// explain lets the model word a conflict between two trials of a cell, by playing
// both in one batch. It then reads the same however the trials were first split.
func explain(ctx context.Context, m model.Model, r *Result, f *fault) *fault {
	const longest = 1 << 16
	if f.since == nil || f.since.cell != f.at.cell || f.at.trial-f.since.trial >= longest {
		return f
	}
	batch := r.Batch(f.at.cell, f.since.trial)
	batch.Count = int(f.at.trial-f.since.trial) + 1
	err := m.NewPlayer().Play(ctx, batch, new(model.Outcomes))
	if failure, ok := errors.AsType[*model.TrialError](err); ok && failure.Trial == f.at.trial {
		return &fault{at: f.at, err: failure.Err}
	}
	return f
}

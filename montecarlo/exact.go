package montecarlo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"sync"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// noTrial stands for the trial of a failure in an exact cell.
const noTrial = -1

// A solving hands out the cells of an exact plan in order, each whole to one worker.
type solving struct {
	layout *Result
	solver odds.Solver

	mu       sync.Mutex
	next     int
	running  map[int]context.CancelFunc
	failed   int // the lowest cell that has failed, or the number of cells
	failure  error
	changed  map[int]*Cell // since the last checkpoint
	progress Progress
}

// solve is [Run] for an exact plan.
func (o *Options) solve(parent context.Context, m model.Model, layout *Result) (*Result, error) {
	solver, ok := m.(odds.Solver)
	switch {
	case !ok:
		return nil, &PlanError{errors.New("this model has no exact solver, and can only be sampled")}
	case o.Remote != nil:
		return nil, &PlanError{errors.New("an exact plan is solved on this machine, and not on others")}
	case o.Keep != nil:
		return nil, &PlanError{errors.New("an exact plan has no trials to keep")}
	}
	s := newSolving(layout, solver)
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	var workers sync.WaitGroup
	for range min(cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), len(layout.Cells)) {
		workers.Go(func() { s.work(ctx) })
	}
	done := whenDone(&workers)
	err := o.watch(s, done)
	cancel()
	<-done
	if err == nil && (parent.Err() != nil || s.failure != nil) {
		err = o.checkpoint(s)
	}
	err = cmp.Or(err, parent.Err())
	if err == nil && s.failure != nil {
		return nil, s.failure
	}
	return layout.solved(err)
}

// solved returns the result of an exact plan's cells, with the error that stopped it early, if any.
func (r *Result) solved(stopped error) (*Result, error) {
	seen := newCatalogue()
	for index, cell := range r.Cells {
		seen.add(index, cell)
	}
	if fault := seen.fault(); fault != nil {
		return nil, cmp.Or[error](stopped, &CellError{fault.at.cell, noTrial, r.Describe(fault.at.cell), fault.err})
	}
	if err := seen.missing(&r.Plan); err != nil && len(seen.names) > 0 && stopped == nil {
		return nil, err
	}
	return r.with(r.Cells, seen), stopped
}

func newSolving(layout *Result, solver odds.Solver) *solving {
	cells := len(layout.Cells)
	s := &solving{layout: layout, solver: solver, running: map[int]context.CancelFunc{}, failed: cells, changed: map[int]*Cell{}}
	s.progress = Progress{Cells: cells, Total: int64(cells)}
	for _, cell := range layout.Cells {
		s.progress.Trials += cell.Trials
	}
	s.progress.CellsDone = int(s.progress.Trials)
	return s
}

func (s *solving) work(ctx context.Context) {
	for ctx.Err() == nil {
		cellCtx, cancel := context.WithCancel(ctx)
		index, found := s.take(cancel)
		if !found {
			cancel()
			return
		}
		cell, err := s.solveCell(cellCtx, index)
		if err == nil || cellCtx.Err() == nil {
			s.give(index, cell, err)
		}
		cancel()
	}
}

// take returns the next cell to solve, and notes how to cancel it.
func (s *solving) take(cancel context.CancelFunc) (index int, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.next < s.failed && s.layout.Cells[s.next].Trials > 0 {
		s.next++
	}
	if s.next >= s.failed {
		return 0, false
	}
	index = s.next
	s.next++
	s.running[index] = cancel
	return index, true
}

// give takes a cell back. A failure stops the cells above it, and those below go on, so the lowest is the one reported.
func (s *solving) give(index int, cell *Cell, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.running, index)
	if err == nil {
		s.layout.Cells[index], s.changed[index] = cell, cell
		s.progress.CellsDone++
		s.progress.Trials++
		s.progress.Played++
		return
	}
	if index < s.failed {
		s.failed, s.failure = index, err
	}
	for other, cancel := range s.running {
		if other > index {
			cancel()
		}
	}
}

func (s *solving) solveCell(ctx context.Context, index int) (*Cell, error) {
	by, where := s.layout.Plan.By, s.layout.Describe(index)
	answer, err := s.solver.Solve(ctx, odds.Question{Values: s.layout.played(index), By: by})
	if _, refused := errors.AsType[*odds.Refusal](err); refused {
		if where != "" {
			err = fmt.Errorf("with %s: %w", where, err)
		}
		return nil, err
	}
	if err != nil {
		return nil, &CellError{index, noTrial, where, err}
	}
	cell, err := exactCell(answer, by)
	if err != nil {
		return nil, &CellError{index, noTrial, where, err}
	}
	return cell, nil
}

func (s *solving) snapshot() Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.progress
}

func (s *solving) takeChanged() map[int]*Cell {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := maps.Clone(s.changed)
	clear(s.changed)
	return changed
}

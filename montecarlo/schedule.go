package montecarlo

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/swingset/swingset/model"
)

// A scheduler hands out spans of trials and joins the pieces that come back.
// Timing decides how trials are split, but summaries are exact, so it decides no digit.
type scheduler struct {
	layout   *Result // the plan and its cells' values
	slots    int
	maxSpans int           // in one hand-out
	target   time.Duration // for one hand-out
	least    map[int]int64 // by cell, the trials before which precision does not stop it

	mu       sync.Mutex
	wake     sync.Cond
	cells    []*Cell
	seen     *catalogue
	tasks    []*task                         // open, by cell
	next     int                             // the lowest cell not yet opened
	held     []int                           // cells that wait to learn whether the metrics that the plan names exist
	out      int                             // hand-outs not yet back
	budget   int64                           // trials that should take the target time
	pace     pace                            // of the latest hand-out
	join     time.Duration                   // how long that took to join
	fault    *fault                          // the lowest so far; all work below it goes on
	playing  map[position]context.CancelFunc // local spans, by their first trial
	stopped  bool
	changed  map[int]*Cell // since the last checkpoint; nil if there are none to make
	progress Progress
}

// firstBudget is small, so that even a very slow model is shared among workers.
const firstBudget = 16

func newScheduler(layout *Result, cells []*Cell) *scheduler {
	s := &scheduler{layout: layout, cells: cells, seen: newCatalogue(), budget: firstBudget}
	s.playing = map[position]context.CancelFunc{}
	s.wake.L = &s.mu
	s.progress.Cells = len(cells)
	for index, cell := range cells {
		s.seen.add(index, cell)
		s.progress.Trials += cell.Trials
		s.progress.Total += layout.Plan.trials(index)
	}
	s.fault = s.seen.fault()
	return s
}

// again returns a scheduler that carries on where s ended, with new least trials.
func (s *scheduler) again(least map[int]int64) *scheduler {
	next := newScheduler(s.layout, s.cells)
	next.least, next.progress.Played, next.changed = least, s.progress.Played, s.changed
	return next
}

// take waits for work and appends it to spans. It appends none when the run is over.
// last is the cell that the caller played before, and may still have compiled.
func (s *scheduler) take(spans []span, last int) []span {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.stopped {
		spans = s.gather(spans, last)
		if len(spans) > 0 {
			s.out++
			break
		}
		if s.out == 0 {
			s.wake.Broadcast()
			break
		}
		s.wake.Wait()
	}
	return spans
}

// gather prefers the caller's last cell, then one that nobody is playing, then a
// new one. Only at the end do workers share a cell, and each compile it.
func (s *scheduler) gather(spans []span, last int) []span {
	s.tasks = slices.DeleteFunc(s.tasks, func(t *task) bool { return t.closed })
	room := max(s.budget, s.pace.fullBatch())
	full := func() bool { return room <= 0 || len(spans) == s.maxSpans }
	from := func(t *task) {
		if count := s.share(t, room); count > 0 {
			spans = append(spans, s.cut(t, count))
			room -= count
		}
	}
	if t := s.task(last); t != nil {
		from(t)
	}
	for i := 0; i < len(s.tasks) && !full(); i++ {
		if t := s.tasks[i]; t.busy == 0 {
			from(t)
		}
	}
	for !full() {
		t := s.open(room)
		if t == nil {
			break
		}
		from(t)
	}
	for i := 0; i < len(s.tasks) && len(spans) == 0; i++ {
		from(s.tasks[i])
	}
	return spans
}

// share returns how many of a task's trials to hand out now.
func (s *scheduler) share(t *task, room int64) int64 {
	limit := int64(math.MaxInt64)
	if s.fault != nil && t.index > s.fault.at.cell {
		return 0
	} else if s.fault != nil && t.index == s.fault.at.cell {
		limit = s.fault.at.trial - s.layout.Plan.First
	}
	waiting := t.waiting(limit)
	if waiting == 0 || s.opening(t) {
		return waiting
	}
	if s.next == len(s.cells) { // leave some for the others, so that all end together
		smallest := max(s.budget/8, 2*int64(s.pace.lanes), 1)
		room = min(room, max(waiting/int64(s.slots), smallest))
	}
	return min(waiting, room)
}

// opening reports whether a task's goal takes it from the start past its probe.
// One worker must then play it all, and stop if the cell is abandoned.
func (s *scheduler) opening(t *task) bool {
	return s.cells[t.index].Trials == 0 && t.goal > probeTrials
}

func (s *scheduler) cut(t *task, count int64) span {
	plan := &s.layout.Plan
	sp := span{cell: t.index, count: count, by: plan.By, opening: s.opening(t)}
	sp.batch = model.Batch{Values: t.values, Seed: plan.Seed, First: plan.First + t.cut(count), MaxSteps: plan.MaxSteps}
	// A cell keeps the line of its first unfinished trial alone, and its trials so far are all below this span.
	sp.batch.SkipUnfinishedAt = s.cells[t.index].Unfinished > 0
	return sp
}

func (s *scheduler) find(index int) (int, bool) {
	return slices.BinarySearchFunc(s.tasks, index, func(t *task, index int) int { return cmp.Compare(t.index, index) })
}

func (s *scheduler) task(index int) *task {
	if i, found := s.find(index); found {
		return s.tasks[i]
	}
	return nil
}

// open starts the next cell that has trials to play, or returns nil.
func (s *scheduler) open(room int64) *task {
	for {
		t := new(task)
		switch {
		case len(s.held) > 0 && s.seen.hasAll(&s.layout.Plan):
			t.index, s.held = s.held[0], s.held[1:]
		case s.next < len(s.cells) && (s.fault == nil || s.next <= s.fault.at.cell):
			t.index = s.next
			s.next++
		default:
			return nil
		}
		s.advance(t, room)
		if !t.closed {
			t.values = s.layout.played(t.index)
			i, _ := s.find(t.index)
			s.tasks = slices.Insert(s.tasks, i, t)
			return t
		}
	}
}

// advance gives a task with no trials out its next goal, or closes it.
func (s *scheduler) advance(t *task, room int64) {
	plan, cell := &s.layout.Plan, s.cells[t.index]
	goal, played := plan.trials(t.index), cell.Trials
	judged := len(plan.Precision) > 0
	abandoned := played == probeTrials && cell.hopeless()
	mayStop := judged && played >= s.least[t.index] && isLook(played)
	if played >= goal || abandoned || mayStop && cell.precise(plan.Precision) {
		s.progress.CellsDone++
		s.progress.Total += played - goal
		t.closed = true
		return
	}
	named := s.seen.hasAll(plan)
	if played >= firstLook && !named {
		s.held = append(s.held, t.index) // a misspelt name must not run to the cap
		t.closed = true
		return
	}
	if judged || !named {
		goal = min(goal, nextLook(played))
	}
	if played == 0 {
		goal = min(goal, max(room, probeTrials))
	} else if played < probeTrials {
		goal = min(goal, probeTrials)
	}
	t.goal = goal
	t.gaps = append(t.gaps[:0], gap{played, goal})
}

// give takes back a hand-out, with pieces for as many of its spans as were begun.
func (s *scheduler) give(spans []span, pieces []piece, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	latest := pace{took: took}
	joining := time.Now()
	for i, sp := range spans {
		p := piece{Cell: new(Cell)}
		if i < len(pieces) {
			p = pieces[i]
			latest.lanes = p.lanes
		}
		s.settle(sp, p)
		latest.trials += p.Trials
	}
	s.fault = s.fault.earlier(s.seen.fault())
	s.cancelPastFault()
	s.pace = latest
	s.join = time.Since(joining)
	s.budget = latest.resize(s.budget, spanTime(s.target, s.join))
	s.progress.Played += latest.trials
	s.progress.Trials += latest.trials
	s.out--
	s.wake.Broadcast()
}

func (s *scheduler) settle(sp span, p piece) {
	t, from := s.task(sp.cell), sp.batch.First-s.layout.Plan.First
	t.busy--
	delete(s.playing, sp.start())
	if p.failure != nil {
		s.fault = (&fault{at: position{sp.cell, sp.batch.First + p.Trials}, err: p.failure}).earlier(s.fault)
	}
	if sp.opening {
		t.goal = p.Trials
	} else if p.Trials < sp.count {
		t.putBack(gap{from + p.Trials, from + sp.count})
	}
	if p.Trials > 0 {
		s.seen.add(sp.cell, p.Cell)
		s.cells[sp.cell] = t.join(s.cells[sp.cell], from, p.Cell)
		if s.changed != nil {
			s.changed[sp.cell] = s.cells[sp.cell]
		}
	}
	if s.cells[sp.cell].Trials == t.goal {
		s.advance(t, sp.count)
	}
}

// begin notes how to cancel a span that a local worker is about to play. It returns
// when the span should come back, finished or not.
func (s *scheduler) begin(sp span, cancel context.CancelFunc) (deadline time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.playing[sp.start()] = cancel
	s.cancelPastFault()
	return time.Now().Add(2 * spanTime(s.target, s.join))
}

// cancelPastFault stops the spans that can no longer matter. Rules that run away
// do so for every worker, and those that take much memory would each wait their turn.
func (s *scheduler) cancelPastFault() {
	if s.fault == nil {
		return
	}
	for start, cancel := range s.playing {
		if start.compare(s.fault.at) > 0 {
			cancel()
		}
	}
}

func (s *scheduler) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	s.wake.Broadcast()
}

func (s *scheduler) snapshot() Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.progress
}

// takeChanged returns the cells that have grown since it was last called.
func (s *scheduler) takeChanged() map[int]*Cell {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := s.changed
	s.changed = map[int]*Cell{}
	return changed
}

package serve

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// firstRung is the fewest trials worth playing: those of a full vector.
	firstRung = 64
	// From steadyRung on, the rungs double as a gate's rounds do, and rare rolls are looked for.
	steadyRung = 4096
	keptClimbs = 24
)

// A reading is what is known of a subject after some number of trials in each cell.
type reading struct {
	trials int64
	// settled says that more trials will not be played, so that it is the command line's answer.
	settled  bool
	result   *montecarlo.Result
	answer   *answer.Answer // nil for a fight or a curve
	warnings []string
	err      error
}

// A climb reads a subject at rising numbers of trials. Requests for the same subject share one, and take turns at it.
type climb struct {
	most int64
	read func(ctx context.Context, trials int64, progress func(share float64)) reading

	turn     chan struct{}
	begun    chan struct{} // closed at the first reading
	latest   atomic.Pointer[reading]
	progress atomic.Int64 // towards the next reading, in per cent
}

// climbFor returns the climb that the key stands for, which is fresh unless one has been begun.
func (s *Server) climbFor(key string, fresh *climb) *climb {
	if begun, found := s.climbs.get(key); found {
		return begun
	}
	fresh.turn, fresh.begun = make(chan struct{}, 1), make(chan struct{})
	s.climbs.put(key, fresh, 1)
	return fresh
}

func (c *climb) isSettled() bool {
	latest := c.latest.Load()
	return latest != nil && latest.settled
}

func (c *climb) awaitFirst(ctx context.Context) {
	select {
	case <-c.begun:
	case <-ctx.Done():
	}
}

// nextRung returns the trials of the next reading.
func (c *climb) nextRung() int64 {
	latest := c.latest.Load()
	switch {
	case latest == nil:
		return min(firstRung, c.most)
	case latest.trials < steadyRung:
		return min(4*latest.trials, c.most)
	}
	return min(2*latest.trials, c.most)
}

// advance takes the next reading, unless ctx ends first.
func (c *climb) advance(ctx context.Context) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return
	}
	if c.isSettled() {
		return
	}
	trials := c.nextRung()
	r := c.read(ctx, trials, func(share float64) { c.progress.Store(int64(100 * share)) })
	c.progress.Store(0)
	if ctx.Err() != nil {
		return
	}
	// Any other error may be for want of trials, as when a metric is yet to be seen.
	_, rulesFailed := errors.AsType[*montecarlo.CellError](r.err)
	r.trials, r.settled = trials, r.settled || rulesFailed || trials == c.most
	before := c.latest.Swap(&r)
	if before == nil {
		close(c.begun)
	}
}

// reach returns a reading of at least so many trials, or the settled one.
func (c *climb) reach(ctx context.Context, trials int64) (*reading, error) {
	for ctx.Err() == nil {
		if r := c.latest.Load(); r != nil && (r.settled || r.trials >= trials) {
			return r, nil
		}
		c.advance(ctx)
	}
	return nil, ctx.Err()
}

// climbTogether settles subjects that play the same cells. Rung by rung, the first plays them and the rest find them kept.
func climbTogether(ctx context.Context, subjects []*subject) {
	for ctx.Err() == nil {
		open := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return s.isSettled() })
		if len(open) == 0 {
			return
		}
		lowest := slices.MinFunc(open, func(a, b *subject) int { return int(a.nextRung() - b.nextRung()) })
		lowest.advance(ctx)
	}
}

package native

import (
	"context"
	"slices"
	"time"

	"github.com/swingset/swingset/internal/engine/lanes"
)

// A tuner tries a program's shapes in turn. For each it makes code that counts its branches, then
// code that is laid out by those counts, and times that against the best so far on the same trials.
type tuner struct {
	untried    []shape
	tried      int
	challenger *code
	ratios     []float64 // of its time to that of the best
	perTrial   time.Duration
}

const (
	// tuningShare is the part of the time, one in so many, that may go on the first shape. Each later one gets less.
	tuningShare = 12
	// A timing takes at least this long and has at least so many trials, unless the batch is too short.
	leastTiming = 400 * time.Microsecond
	leastTrials = 4 * MaxLanes
	// timings is how many a challenger gets, unless it is plainly slower.
	timings     = 5
	plainlySlow = 1.25
	// plainlyFast is the ratio that replaces the best code, which leaves some room for noise.
	plainlyFast = 0.99
)

// playTuned plays a batch, and does some tuning on the way if the program has been played for long enough to repay it.
func (m *Machine) playTuned(ctx context.Context, batch lanes.Batch) error {
	p, from := m.program, 0
	if p.credit.Load() > 0 && p.tuning.TryLock() {
		c := contest{Machine: m, tuner: &p.tuner, batch: batch}
		err := c.hold(ctx)
		p.tuning.Unlock()
		if err != nil {
			return err
		}
		from = c.played
	}
	start := time.Now()
	err := m.play(ctx, p.best.Load(), batch, from, batch.Count)
	p.credit.Add(int64(time.Since(start)))
	return err
}

// A contest is the tuning that is done within one batch.
type contest struct {
	*Machine
	*tuner
	batch  lanes.Batch
	played int
	err    error
}

func (c *contest) hold(ctx context.Context) error {
	for c.err == nil && c.batch.Count-c.played >= MaxLanes {
		switch {
		case c.challenger != nil:
			c.compare(ctx)
		case len(c.untried) > 0 && c.program.credit.Load() > 0:
			c.prepareChallenger(ctx)
		default:
			return nil
		}
	}
	return c.err
}

// charge puts off the next shape, for time that has gone on this one.
func (c *contest) charge(spent time.Duration) {
	c.program.credit.Add(-int64(spent) * int64(tuningShare*(1+c.tried)))
}

func (c *contest) trialsPerTiming() int {
	wanted := leastTrials
	if c.perTrial > 0 {
		wanted = max(wanted, int(leastTiming/c.perTrial)/MaxLanes*MaxLanes)
	}
	return min(wanted, c.batch.Count-c.played)
}

// time plays the batch's next trials, without moving on from them.
func (c *contest) time(ctx context.Context, candidate *code, trials int) time.Duration {
	c.frameFor(candidate)
	start := time.Now()
	if c.err == nil {
		c.err = c.play(ctx, candidate, c.batch, c.played, c.played+trials)
	}
	return max(time.Since(start), 1)
}

// prepareChallenger passes over a shape whose code cannot be made.
func (c *contest) prepareChallenger(ctx context.Context) {
	p, s, start := c.program, c.untried[0], time.Now()
	c.untried, c.ratios = c.untried[1:], c.ratios[:0]
	c.tried++
	counting, err := generate(p.analysis, s, nil, true)
	if err != nil {
		return
	}
	trials := c.trialsPerTiming()
	took := c.time(ctx, counting, trials)
	c.played += trials
	c.perTrial = max(took/time.Duration(trials), 1)
	if c.err == nil {
		c.challenger, _ = generate(p.analysis, s, counting.profileIn(p.analysis, c.frameFor(counting)), false)
	}
	c.charge(time.Since(start))
}

// compare times the challenger against the best, and decides by the median once there are enough timings.
func (c *contest) compare(ctx context.Context) {
	trials, found := c.trialsPerTiming(), c.exceptions
	challenger := c.time(ctx, c.challenger, trials)
	c.exceptions = found // the best finds the same again
	best := c.time(ctx, c.program.best.Load(), trials)
	c.played += trials
	c.perTrial = max(best/time.Duration(trials), 1)
	c.charge(challenger)
	c.ratios = append(c.ratios, float64(challenger)/float64(best))
	slices.Sort(c.ratios)
	switch {
	case len(c.ratios) == timings && c.ratios[timings/2] < plainlyFast:
		c.program.best.Store(c.challenger)
		c.challenger = nil
	case len(c.ratios) == timings || len(c.ratios) > 1 && c.ratios[0] > plainlySlow:
		c.challenger = nil
	}
}

package native

import (
	"context"
	"slices"
	"time"

	"github.com/swingset/swingset/internal/engine/lanes"
)

// A tuner tries a program's shapes in turn. For each it makes code that counts its branches, then code that is laid out
// by those counts, and times that against the best so far. All play trials that were wanted anyway, with the same results.
type tuner struct {
	untried    []shape
	challenger *code
	ratios     []float64 // of its time to that of the best
	generating time.Duration
	perTrial   time.Duration
}

const (
	// tuningShare is the part of the time, one in so many, that may go on making other code.
	tuningShare = 16
	// A timing takes at least this long, and has at least so many trials.
	leastTiming = 500 * time.Microsecond
	leastTrials = 4 * MaxLanes
	// timings is how many a challenger gets, unless it is plainly slower.
	timings     = 5
	plainlySlow = 1.3
)

// nextCost estimates the time that it takes to try a shape.
func (t *tuner) nextCost() time.Duration { return 2*t.generating + leastTiming }

func (p *Program) charge(spent time.Duration) { p.credit.Add(-int64(spent) * tuningShare) }

// playTuned plays a batch, and does some tuning on the way if the program has been played for long enough to repay it.
func (m *Machine) playTuned(ctx context.Context, batch lanes.Batch) error {
	p, from := m.program, 0
	if batch.Count >= 2*leastTrials && p.credit.Load() > 0 && p.tuning.TryLock() {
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
	for c.err == nil && c.batch.Count-c.played >= 2*leastTrials {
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

// trialsPerTiming is at most half of what is left of the batch.
func (c *contest) trialsPerTiming() int {
	wanted := max(leastTrials, int(leastTiming/max(c.perTrial, 1)))
	return min(wanted, (c.batch.Count-c.played)/2) / MaxLanes * MaxLanes
}

// time plays the batch's next trials.
func (c *contest) time(ctx context.Context, candidate *code, trials int) time.Duration {
	start := time.Now()
	if c.err == nil {
		c.err = c.play(ctx, candidate, c.batch, c.played, c.played+trials)
	}
	c.played += trials
	took := time.Since(start)
	c.program.credit.Add(int64(took))
	return took
}

// prepareChallenger passes over a shape whose code cannot be made.
func (c *contest) prepareChallenger(ctx context.Context) {
	p, s := c.program, c.untried[0]
	c.untried = c.untried[1:]
	p.charge(c.nextCost())
	counting, err := generate(p.analysis, s, nil, true)
	if err != nil {
		return
	}
	trials := leastTrials
	if c.perTrial > 0 {
		trials = c.trialsPerTiming()
	}
	c.perTrial = c.time(ctx, counting, trials) / time.Duration(trials)
	c.challenger, _ = generate(p.analysis, s, counting.profileIn(p.analysis, c.frameFor(counting)), false)
	c.ratios = c.ratios[:0]
}

// compare times the challenger against the best, and decides by the median once there are enough timings.
func (c *contest) compare(ctx context.Context) {
	trials := c.trialsPerTiming()
	best := c.time(ctx, c.program.best.Load(), trials)
	c.perTrial = best / time.Duration(trials)
	c.ratios = append(c.ratios, float64(c.time(ctx, c.challenger, trials))/float64(max(best, 1)))
	slices.Sort(c.ratios)
	switch {
	case len(c.ratios) == timings && c.ratios[timings/2] < 1:
		c.program.best.Store(c.challenger)
		c.challenger = nil
	case len(c.ratios) == timings || len(c.ratios) > 1 && c.ratios[0] > plainlySlow:
		c.challenger = nil
	}
}

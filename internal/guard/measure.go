// Package guard measures a model's throughput against a fixed scalar reference,
// and judges it against saved baselines.
//
// The model and the reference take turns of about a millisecond on one thread, and
// only the ratio of their times is compared, which cancels the machine's clock rate.
// A neighbour on the same core slows the two unequally, but can only add time, so
// the ratio is that of their quickest turns.
package guard

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// Samples is the number of samples in a measurement.
	Samples = 10

	shortestTurn = 500 * time.Microsecond
	// The reference's turn is as long as the model's, so that both have the same
	// chance of being left in peace, but no longer than this.
	longestReference = 20 * time.Millisecond
	// The first turns compile the cell, size the batches and fill the caches.
	warmUpTurns = 5
)

// A Sample is the quickest turns in a tenth of a measurement.
type Sample struct {
	Trials      int64
	Nanoseconds float64 // for a trial
	Cost        float64 // of a trial, in steps of the reference
}

// step returns the nanoseconds that a step of the reference took.
func (s Sample) step() float64 { return s.Nanoseconds / s.Cost }

// Pool returns the samples that two measurements would have given as one. earlier may be nil.
func Pool(earlier, later []Sample) []Sample {
	pooled := slices.Clone(later)
	for i, a := range earlier {
		b := later[i]
		quickest := min(a.Nanoseconds, b.Nanoseconds)
		pooled[i] = Sample{a.Trials + b.Trials, quickest, quickest / min(a.step(), b.step())}
	}
	return pooled
}

// Measure plays a plan's one cell on one worker, summaries included, for about the given time.
func Measure(ctx context.Context, m model.Model, plan montecarlo.Plan, total time.Duration) ([]Sample, error) {
	playing, stop := context.WithCancel(ctx)
	defer stop()
	timer := &timer{Model: m, total: total, stop: stop, now: clock, reference: runReference}
	plan.Trials, plan.Precision = montecarlo.MaxTrials, nil
	_, err := montecarlo.Run(playing, timer, plan, montecarlo.Options{Workers: 1})
	switch {
	case timer.done && ctx.Err() == nil:
		return summarise(timer.turns), nil
	case err == nil:
		return nil, errors.New("most trials do not finish, so there is nothing to time; end the fight in the rules, or raise --max-steps")
	}
	return nil, err
}

// A timer is a model whose one player stops between batches for the reference's turn.
// A turn thus covers all that a run does for its trials, not only the playing.
type timer struct {
	model.Model
	player    model.Player
	total     time.Duration
	stop      func()
	now       func() time.Duration
	reference func(steps int)

	began, turnBegan time.Duration
	trials           int64 // in this turn
	steps            int   // in the reference's next turn
	turns            []turn
	done             bool
}

type turn struct {
	trials      int64
	trial, step float64 // nanoseconds each
}

func (t *timer) NewPlayer() model.Player {
	runtime.LockOSThread() // for the clock; the worker's goroutine ends with the run
	t.player = t.Model.NewPlayer()
	return t
}

func (t *timer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	if now := t.now(); t.trials == 0 {
		t.turnBegan = now
	} else if now-t.turnBegan >= shortestTurn && !t.done {
		t.endTurn(now)
	}
	t.trials += int64(batch.Count)
	return t.player.Play(ctx, batch, out)
}

func (t *timer) endTurn(played time.Duration) {
	steps, took := max(t.steps, leastSteps), played-t.turnBegan
	t.reference(steps)
	now := t.now()
	step := float64(max(now-played, 1)) / float64(steps)
	t.turns = append(t.turns, turn{t.trials, float64(took) / float64(t.trials), step})
	t.trials, t.turnBegan = 0, now
	t.steps = min(int(float64(min(took, longestReference))/step), 4*steps)
	if len(t.turns) == warmUpTurns {
		t.began = now
	}
	if len(t.turns) >= warmUpTurns+Samples && now-t.began >= t.total {
		t.done = true
		t.stop()
	}
}

// summarise deals the turns out like cards, so that every sample has a share of the
// quiet spells, and a freak reading spoils only one.
func summarise(turns []turn) []Sample {
	best := slices.Repeat([]turn{{trial: math.Inf(1), step: math.Inf(1)}}, Samples)
	for i, t := range turns[warmUpTurns:] {
		b := &best[i%Samples]
		*b = turn{b.trials + t.trials, min(b.trial, t.trial), min(b.step, t.step)}
	}
	samples := make([]Sample, Samples)
	for i, b := range best {
		samples[i] = Sample{b.trials, b.trial, b.trial / b.step}
	}
	return samples
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Package guard measures a model's throughput against a fixed scalar reference,
// and judges it against saved baselines.
//
// A machine's speed drifts from second to second, with its clock and its
// neighbours. So the model and the reference take turns of a few milliseconds on
// one goroutine, and only the ratio of their times is compared.
package guard

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// Rounds is the number of samples in a measurement.
	Rounds = 10

	turnTime = 4 * time.Millisecond // the least that the model plays at a time
	// The first turns compile the cell, size the batches and fill the caches.
	warmUpTurns = 3
)

// A Sample is one round of a measurement.
type Sample struct {
	Trials      int64
	Nanoseconds float64 // for a trial
	Cost        float64 // of a trial, in steps of the reference
}

// Measure plays a plan's one cell on one worker, summaries included, for about the given time.
func Measure(ctx context.Context, m model.Model, plan montecarlo.Plan, total time.Duration) ([]Sample, error) {
	playing, stop := context.WithCancel(ctx)
	defer stop()
	timer := &timer{Model: m, round: total / Rounds, stop: stop, now: time.Now, reference: runReference}
	plan.Trials, plan.Precision = montecarlo.MaxTrials, nil
	_, err := montecarlo.Run(playing, timer, plan, montecarlo.Options{Workers: 1})
	switch {
	case len(timer.samples) == Rounds && ctx.Err() == nil:
		return timer.samples, nil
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
	round     time.Duration
	stop      func()
	now       func() time.Time
	reference func()

	warmUps    int
	roundBegan time.Time
	turnBegan  time.Time
	trials     int64  // in this turn
	turns      []turn // in this round
	samples    []Sample
}

type turn struct {
	trials      int64
	trial, step float64 // nanoseconds each
}

func (t *timer) NewPlayer() model.Player {
	t.player = t.Model.NewPlayer()
	return t
}

func (t *timer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	if now := t.now(); t.trials == 0 {
		t.turnBegan = now
	} else if now.Sub(t.turnBegan) >= turnTime && len(t.samples) < Rounds {
		t.endTurn(now)
	}
	t.trials += int64(batch.Count)
	return t.player.Play(ctx, batch, out)
}

func (t *timer) endTurn(played time.Time) {
	t.reference()
	now := t.now()
	t.turns = append(t.turns, turn{t.trials, float64(played.Sub(t.turnBegan)) / float64(t.trials), float64(max(now.Sub(played), 1)) / referenceSteps})
	t.trials, t.turnBegan = 0, now
	if t.warmUps < warmUpTurns {
		t.warmUps++
		t.turns, t.roundBegan = t.turns[:0], now
	} else if now.Sub(t.roundBegan) >= t.round {
		t.samples = append(t.samples, summarise(t.turns))
		t.turns, t.roundBegan = t.turns[:0], now
	}
	if len(t.samples) == Rounds {
		t.stop()
	}
}

// summarise takes medians, so that a turn which lost the processor counts for nothing.
func summarise(turns []turn) (s Sample) {
	var times, costs []float64
	for _, t := range turns {
		s.Trials += t.trials
		times, costs = append(times, t.trial), append(costs, t.trial/t.step)
	}
	s.Nanoseconds, s.Cost = median(times), median(costs)
	return s
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

package balance

import (
	"math"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
)

// A goal is a target's band, with the margins that the search keeps inside it. The gate passes
// only what it can show to be inside, so a patch that lands on a limit would be left undecided.
type goal struct {
	low, high float64 // infinite where there is no limit
	// scale is what counts as a large miss: half the band, where it has two ends.
	scale float64
	noise float64 // the standard error that one trial would have
	// need is the margin without which a patch is not accepted, and aim the one that is worth a larger change.
	need, aim float64
}

// newGoal takes a reading from so many trials, for its noise, and the most that the gate may play.
func newGoal(t *check.Target, r reading, trials, most int64, exact bool) goal {
	g := goal{noise: r.stdErr() * math.Sqrt(float64(trials))}
	g.low, g.high = t.Limits()
	limit := g.low
	if math.IsInf(g.low, 0) || math.Abs(r.Value-g.high) < math.Abs(r.Value-g.low) {
		limit = g.high
	}
	if !answer.Finite(g.noise) {
		g.noise = 0
	}
	if t.Rate && !exact {
		// A lopsided game shows little noise, but will have a coin's at the limit. Of many fights, some stay lopsided.
		atLimit := math.Sqrt(limit * (1 - limit) / float64(len(t.Terms)))
		if len(t.Terms) == 1 {
			g.noise = atLimit
		}
		g.noise = max(g.noise, 0.7*atLimit)
	}

	room := (g.high - g.low) / 2
	switch {
	case room > 0 && answer.Finite(room):
		g.scale = room
	case t.Rate && exact && limit > 0 && limit < 1:
		g.scale = min(limit, 1-limit) / 5
	case t.Rate:
		g.scale = max(min(limit, 1-limit)/5, 1e-6)
	case limit != 0:
		g.scale = math.Abs(limit) / 10
	case answer.Finite(r.Value) && r.Value != 0:
		g.scale = math.Abs(r.Value) / 10
	default:
		g.scale = 1
	}
	if t.Rate {
		room = min(room, g.high, 1-g.low)
	}
	// The gate's interval is about 3.5 standard errors wide. It can decide a margin of 5 with all its
	// trials, but takes long over it, so more is kept where that is only a small part of the band.
	g.need = min(max(5*g.stdErr(most), min(4.5*g.stdErr(most/8), g.scale/10)), 0.8*room)
	g.aim = min(max(1.5*g.need, min(6*g.stdErr(most/16), g.scale/4)), 0.9*room)
	if exact {
		g.aim = min(g.scale/100, 0.9*room) // it needs no margin, but the surrogate may be a little out
	}
	return g
}

func (g goal) stdErr(trials int64) float64 { return g.noise / math.Sqrt(float64(max(trials, 1))) }

// slack returns how far inside its band a value is. It is negative outside.
func (g goal) slack(value float64) float64 { return min(value-g.low, g.high-value) }

// noValue is how many times its scale a target is taken to miss by if it cannot be judged.
const noValue = 100

// miss returns how far short of a margin a value falls, in units of the scale.
func (g goal) miss(value, margin float64) float64 {
	if math.IsNaN(value) {
		return noValue
	}
	return max(margin-g.slack(value), 0) / g.scale
}

// penalty grows with the square of a miss, so that the worst is mended first, and has a slope at 0, so that none is left.
func penalty(miss float64) float64 { return float64(miss * (miss + 0.05)) }

// leastTrials fill the lanes of the engine once.
const leastTrials = 64

// trialsFor returns the power of two at which every goal's standard error is within what it allows.
func trialsFor(goals []goal, allowed func(goal) float64, most int64) int64 {
	trials := int64(leastTrials)
	for _, g := range goals {
		for trials < most && g.stdErr(trials) > allowed(g) {
			trials *= 2
		}
	}
	return min(trials, most)
}

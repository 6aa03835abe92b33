package rules

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/engine/exact"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// The search for a trial that fails plays at most so many, and so many of the interpreter's operations.
const (
	maxSearchedTrials = 20_000
	maxSearchWork     = 3_000_000
)

// explainTrap has the interpreter look for the error that the solver's traps stand for, since only it words errors.
func (m *Model) explainTrap(ctx context.Context, params starlark.Value, traps []exact.Trap, glance bool) error {
	in, luck := m.newInterpreter(), &loadedDice{favourites: map[string]float64{}}
	in.Steer(luck.steer)
	in.Bend(luck.bend)
	var out model.Outcomes
	for trial, work := int64(0), int64(0); trial < maxSearchedTrials && work < maxSearchWork && !glance; trial++ {
		luck.begin(trial)
		out.Reset(1)
		err := in.PlayOne(ctx, model.Batch{First: trial, Count: 1, MaxSteps: model.DefaultMaxSteps}, params, 0, &out)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failed, ok := errors.AsType[*model.TrialError](err); ok {
			isItsLine := func(t exact.Trap) bool {
				return regexp.MustCompile(regexp.QuoteMeta(t.At) + `\b`).MatchString(failed.Err.Error())
			}
			trap := traps[len(traps)-1]
			if i := slices.IndexFunc(traps, isItsLine); i >= 0 {
				trap = traps[i]
			}
			return &odds.Failure{Probability: trap.Probability, Err: failed.Err}
		}
		work += in.Work()
	}
	return &odds.Refusal{
		At:     traps[0].At,
		Reason: fmt.Sprintf("with a probability of at least %.3g, a trial meets an error here, or something that cannot be compiled", traps[0].Probability),
		Advice: "check what this line does with its rarest values",
	}
}

// loadedDice make rare trials common: the rolls of each line lean to one outcome, whatever its odds.
type loadedDice struct {
	luck       distributions.Stream
	lean       float64
	favourites map[string]float64 // by line, as a share of the way through the outcomes
}

func (d *loadedDice) begin(trial int64) {
	leans := [...]float64{0, 0.5, 0.9, 1}
	d.luck, d.lean = distributions.NewStream(1, trial), leans[trial%int64(len(leans))]
	clear(d.favourites)
}

func (d *loadedDice) bend(place string) (share float64, ok bool) {
	if !d.luck.Chance(d.lean) {
		return 0, false
	}
	if _, chosen := d.favourites[place]; !chosen || d.luck.Chance(1-d.lean) {
		shares := [...]float64{0x1p-53, d.luck.Float64(), 1 - 0x1p-52}
		d.favourites[place] = shares[d.luck.Int(0, len(shares)-1)]
	}
	return d.favourites[place], true
}

func (d *loadedDice) steer(place string, totals []float64, drawn int) int {
	share, ok := d.bend(fmt.Sprint(place, len(totals)))
	favourite := int(share * float64(len(totals)))
	if !ok || totals[favourite] == 0 || favourite > 0 && totals[favourite] == totals[favourite-1] {
		return drawn // one with no weight cannot happen
	}
	return favourite
}

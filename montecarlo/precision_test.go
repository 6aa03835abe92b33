package montecarlo_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestPrecisionStopsEachCellWhenItIsReached(t *testing.T) {
	plan := overX(50_000, 0.99, 0.9, 0.8, 0.5)
	plan.Precision = map[string]float64{"first": 0.004}
	r := run(t, fight, plan, montecarlo.Options{})
	for index, x := range []float64{0.99, 0.9, 0.8} {
		need, c := max(x*(1-x)*math.Pow(1.96/0.004, 2), 4096), r.Cells[index]
		if e := c.Metric("first").Estimate(); e.High-e.Low > 0.008 || c.Imprecise || float64(c.Trials) < 0.95*need || float64(c.Trials) > 1.3*need {
			t.Errorf("x=%v stopped at %d trials, needing %.0f: %+v", x, c.Trials, need, e)
		}
	}
	if r.Cells[0].Trials != 4096 || r.Cells[3].Trials != 50_000 || !r.Cells[3].Imprecise { // the last needs 60,025
		t.Errorf("got %+v and %+v", r.Cells[0], r.Cells[3])
	}
}

func TestPrecisionOfALabelCoversAllItsValues(t *testing.T) {
	for _, name := range []string{"wound", "wound=deep"} {
		plan := overX(1e6, 0.5)
		plan.Precision = map[string]float64{name: 0.01}
		if n := run(t, fight, plan, montecarlo.Options{}).Cells[0].Metric("wound=light").N(); n < 9600 || n > 12_100 {
			t.Errorf("%s stopped at %d values, needing 9,604", name, n)
		}
	}
}

func TestARareDropIsSeenBeforeStopping(t *testing.T) {
	const runs = 200
	loot := ofX(func(x float64, t *model.Trial) { t.Number("gold", 1000*math.Floor(t.Stream.Float64()+x)) })
	covered := 0
	for seed := range uint64(runs) {
		plan := montecarlo.Plan{Set: model.Values{"x": 0.001}, Trials: 1e6, Seed: seed, Precision: map[string]float64{"gold": 5}}
		gold := run(t, loot, plan, montecarlo.Options{Workers: 1}).Cells[0].Metric("gold")
		if gold.Differing() < 30 {
			t.Fatalf("seed %d stopped after %d drops", seed, gold.Differing())
		}
		if e := gold.Estimate(); e.Low <= 1 && 1 <= e.High {
			covered++
		}
	}
	if t.Log(covered); covered < 180 {
		t.Errorf("covered %d times in %d", covered, runs)
	}
}

func TestAConstantNumberRunsToTheCap(t *testing.T) {
	plan := overX(10_000, 1.0)
	plan.Precision = map[string]float64{"swings": 1}
	if c := run(t, fight, plan, montecarlo.Options{}).Cells[0]; c.Trials != 10_000 || !c.Imprecise {
		t.Errorf("got %+v", c)
	}
}

func TestAMisspeltMetricDoesNotRunToTheCap(t *testing.T) {
	plan := overX(montecarlo.MaxTrials, 0.5, 0.6)
	plan.Precision = map[string]float64{"swing": 1}
	_, err := montecarlo.Run(t.Context(), fight, plan, montecarlo.Options{})
	if _, ok := errors.AsType[*montecarlo.PlanError](err); !ok || !strings.Contains(err.Error(), `did you mean "swings"`) {
		t.Errorf("got %v", err)
	}
}

// A jackpot adds 1,000,000 to a roll from 0 to 100 with chance x, and knows those odds.
type jackpot struct{ model.Model }

func (jackpot) Unseen(_ context.Context, q rare.Question) ([]rare.Outcome, error) {
	chance := q.Values.Float("x")
	if sightings := chance * float64(q.Trials); sightings < rare.Sightings && chance*1e6 > q.Margin {
		return []rare.Outcome{{Place: "gold.star:4", Chance: chance, Seen: int64(sightings)}}, nil
	}
	return nil, nil
}

func TestPrecisionWaitsForARareRoll(t *testing.T) {
	gold := jackpot{ofX(func(x float64, t *model.Trial) {
		t.Number("gold", float64(t.Stream.Int(0, 100))+1e6*math.Floor(t.Stream.Float64()+x))
	})}
	// The jackpots add 0, 20, and 0.1, which is too little to matter; the last cannot show by the cap.
	plan := overX(4e6, 0, 2e-5, 1e-7, 7e-6)
	plan.Precision = map[string]float64{"gold": 6}
	r := run(t, gold, plan, montecarlo.Options{})
	for _, index := range []int{0, 2} {
		if c := r.Cells[index]; c.Trials != 4096 || c.Imprecise {
			t.Errorf("cell %d played %d trials", index, c.Trials)
		}
	}
	if c := r.Cells[1]; c.Trials < 1.5e6 || c.Imprecise || math.Abs(c.Metric("gold").Mean()-70) > 9 {
		t.Errorf("want a mean of 70, got %v after %d trials", c.Metric("gold").Mean(), c.Trials)
	}
	if c := r.Cells[3]; c.Trials != 4e6 || !c.Imprecise {
		t.Errorf("got %+v", c)
	}
}

package montecarlo_test

import (
	"errors"
	"math"
	"strings"
	"testing"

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

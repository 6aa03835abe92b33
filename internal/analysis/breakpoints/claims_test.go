package breakpoints

import (
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

func TestBurstsWithDipsBetweenTrendUpward(t *testing.T) {
	for _, direction := range []float64{1, -1} {
		for last, dips := range map[float64]int{89: 9, 29: 3, 21: 2} {
			// Every tenth point gains 12, and each of the others loses 0.8.
			shape := func(x float64) float64 { return 100 + direction*(12.8*math.Floor(x/10)-0.8*x) }
			sim := analysistest.NewSimulator(analysistest.Shaped(0, shape, analysistest.Scaled), 512, 1)
			reversals := 0
			for _, b := range In(Find(analysistest.Sweep(t, sim, analysistest.Axis("x", 0, last, 1)))) {
				if b.Kind != Reversal {
					continue
				}
				reversals++
				if b.Change.Value*direction > 0 {
					t.Errorf("a burst is called a reversal: %s", b.Finding)
				}
			}
			if reversals < dips {
				t.Errorf("up to %v, %d of %d dips are reversals", last, reversals, dips)
			}
		}
	}
}

func TestASteepIntervalAtTheEndIsACornerUntilShownToBeAStep(t *testing.T) {
	for name, c := range map[string]struct {
		shape   func(float64) float64
		refined Kind
		at      float64
	}{
		"cap":   {func(x float64) float64 { return 10 + min(x, 6.5) }, Kink, 6.5},
		"floor": {func(x float64) float64 { return max(x, 54.5) }, Kink, 54.5},
		"step":  {func(x float64) float64 { return 10 + math.Floor(min(x/6.5, 1)) }, Step, 6.5},
	} {
		sim := analysistest.NewSimulator(analysistest.Shaped(0.0, c.shape, analysistest.Scaled), 512, 1)
		result := analysistest.Sweep(t, sim, analysistest.Axis("x", 0, 60, 10))
		if found := Find(result); len(In(found)) != 1 || In(found)[0].Kind != Kink {
			t.Errorf("%s: %v", name, found.Findings)
		}
		refined, err := Refine(t.Context(), sim, result, DefaultSize)
		if err != nil || len(In(refined)) != 1 {
			t.Fatal(name, refined, err)
		}
		if b := In(refined)[0]; b.Kind != c.refined || b.Low > c.at || b.High < c.at || b.High-b.Low > 1 {
			t.Errorf("%s: %s", name, b.Finding)
		}
	}
}

func TestABreakpointSaysIfItLeavesOutUnfinishedTrials(t *testing.T) {
	stalls := model.Func(analysistest.Params("x", 0), func(v model.Values) func(*model.Trial) {
		x := v.Int("x")
		return func(t *model.Trial) {
			for stuck := x > 15 && t.Stream.Chance(0.1); stuck; {
				stuck = t.Step()
			}
			t.Number("y", float64(x/10))
		}
	})
	sim := analysistest.NewSimulator(stalls, 512, 1)
	sim.Base.MaxSteps = 10
	found := In(Find(analysistest.Sweep(t, sim, analysistest.Axis("x", 0, 29, 1))))
	if len(found) != 2 {
		t.Fatal(found)
	}
	for _, b := range found {
		if strings.Contains(b.Finding, "finished trials alone") != (b.High == 20) {
			t.Error(b.Finding)
		}
	}
}

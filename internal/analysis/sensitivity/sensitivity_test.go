package sensitivity

import (
	"math"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
)

// ishigami adds noise of the given spread, with other luck at every point.
func ishigami(spread float64) model.Model {
	return model.Func(analysistest.Params("x1", 0.0, "x2", 0.0, "x3", 0.0), func(v model.Values) func(*model.Trial) {
		x1, x2, x3 := v.Float("x1"), v.Float("x2"), v.Float("x3")
		y := math.Sin(x1) + 7*math.Pow(math.Sin(x2), 2) + 0.1*math.Pow(x3, 4)*math.Sin(x1)
		return func(t *model.Trial) {
			stream := t.Stream.Branch(math.Float64bits(y))
			t.Number("y", y+spread*float64(2*stream.Int(0, 1)-1))
		}
	})
}

func TestIshigami(t *testing.T) {
	// The variances of Ishigami and Homma's function, with a = 7 and b = 0.1.
	pi4 := math.Pow(math.Pi, 4)
	v1, v2, v13 := math.Pow(1+0.1*pi4/5, 2)/2, 49.0/8, 0.01*pi4*pi4*8/225
	variance := v1 + v2 + v13
	want := map[string][2]float64{"x1": {v1, v1 + v13}, "x2": {v2, v2}, "x3": {0, v13}}
	var factors []Factor
	for _, name := range []string{"x1", "x2", "x3"} {
		factors = append(factors, Factor{Span: analysis.Span{Name: name, Low: -math.Pi, High: math.Pi, Step: 0}})
	}
	// Left in, the noisy model's luck would add 0.05 to each total.
	trialsBySpread := map[float64]int64{7: 64}
	if *analysistest.Full {
		trialsBySpread[0] = 1
	}
	for spread, trials := range trialsBySpread {
		worst, held, n := 0.0, 0, analysistest.Seeds(1, 20)
		for seed := range n {
			ans, _, err := Measure(t.Context(), analysistest.NewSimulator(ishigami(spread), trials, seed), "y", factors, defaultSamples)
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range ans.Detail.(*Sensitivity).Parameters {
				for i, e := range []answer.Estimate{p.First, p.Total} {
					worst = max(worst, math.Abs(e.Value-want[p.Name][i]/variance))
					if analysistest.Holds(e, want[p.Name][i]/variance) {
						held++
					}
				}
			}
			analysistest.WantSaid(t, ans.Findings, "x1 matters most", "The effect of x1 and x3 depends")
		}
		if t.Logf("noise %v: worst error %.4f, and %d of %d intervals hold", spread, worst, held, 6*n); !(worst <= 0.02) || held < 5*int(n) {
			t.Error("want errors within 0.02, and most intervals to hold")
		}
	}
}

func TestSensitivityOfChoicesAndWholeValues(t *testing.T) {
	sum := model.Func(analysistest.Params("die", 1, "bonus", false, "hat", 0.0), func(v model.Values) func(*model.Trial) {
		y := float64(v.Int("die") + map[bool]int{true: 2}[v.Bool("bonus")])
		return func(t *model.Trial) {
			t.Number("y", y)
			t.Number("luck", t.Stream.Float64())
		}
	})
	factors := []Factor{{Span: analysis.Span{Name: "hat", Low: 0, High: 1, Step: 0}}, {analysis.Span{Name: "bonus"}, []any{false, true}}, {Span: analysis.Span{Name: "die", Low: 1, High: 6, Step: 0}}}
	ans, _, err := Measure(t.Context(), analysistest.NewSimulator(sum, 16, 1), "y", factors, 512)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{35.0 / 47, 12.0 / 47, 0} { // variances of 35/12 and 1
		if p := ans.Detail.(*Sensitivity).Parameters[i]; math.Abs(p.First.Value-want) > 0.04 || math.Abs(p.Total.Value-want) > 0.04 {
			t.Errorf("%+v, want %v", p, want)
		}
	}
	analysistest.WantSaid(t, ans.Findings, "die matters most", "under 1% of the variation: hat")

	ans, _, err = Measure(t.Context(), analysistest.NewSimulator(sum, 16, 1), "luck", factors, 64)
	if err != nil {
		t.Fatal(err)
	}
	analysistest.WantSaid(t, ans.Findings, "does not move beyond noise")
}

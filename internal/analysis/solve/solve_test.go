package solve

import (
	"math"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
)

func solve(t *testing.T, sim analysis.Simulator, span analysis.Span, goal Goal) *answer.Answer {
	t.Helper()
	ans, _, err := Solve(t.Context(), sim, span, goal)
	if err != nil {
		t.Fatal(err)
	}
	return ans
}

func TestSolve(t *testing.T) {
	ramp := func(x float64) float64 { return x / 10 }
	hill := func(x float64) float64 { return 0.9 - (x-5)*(x-5)/30 }
	stairs := func(x float64) float64 { return math.Ceil(10 / x) }
	spike := func(x float64) float64 { return 1 / (1 + 400*(x-5.15)*(x-5.15)) }
	all := analysis.Span{Name: "x", Low: 0, High: 10, Step: 0}
	cases := []struct {
		name          string
		model         model.Model
		span          analysis.Span
		goal          Goal
		status        Status
		truth, within float64
		says          string
	}{
		{"fractions", analysistest.Shaped(0.0, ramp, analysistest.Coin), all, Goal{"y", "=", 0.437}, Solved, 4.37, 0.12, "gives y = 43.7% (95% interval"},
		{"whole values", analysistest.Shaped(0, ramp, analysistest.Coin), all, Goal{"y", ">=", 0.437}, Solved, 5, 0, "x=5 is the smallest value with y ≥ 43.7%."},
		{"nearest whole", analysistest.Shaped(0, ramp, analysistest.Coin), all, Goal{"y", "=", 0.437}, Solved, 4, 1, "no value gives exactly"},
		{"a fractional end", analysistest.Shaped(0, ramp, analysistest.Coin), analysis.Span{Name: "x", Low: 0, High: 9.5, Step: 0}, Goal{"y", ">=", 0.437}, Solved, 4.37, 0.12, "smallest value"},
		{"steps", analysistest.Shaped(0, ramp, analysistest.Coin), analysis.Span{Name: "x", Low: 0.1, High: 10, Step: 0.3}, Goal{"y", ">=", 0.445}, Solved, 4.6, 0, "x=4.6 is"},
		{"a long range", analysistest.Shaped(0, ramp, analysistest.Noiseless), analysis.Span{Name: "x", Low: 0, High: 1e7, Step: 0}, Goal{"y", ">=", 123456.75}, Solved, 1234568, 0, "x=1234568 is"},
		{"no noise", analysistest.Shaped(0.0, math.Sqrt, analysistest.Noiseless), all, Goal{"y", "=", 1.7}, Solved, 2.89, 1e-4, "gives y = 1.7"},
		{"on the line", analysistest.Shaped(0, ramp, analysistest.Coin), all, Goal{"y", ">=", 0.4}, TooClose, 4, 1, "4 to 5 are too close to call"},
		{"an exact level", analysistest.Shaped(0, stairs, analysistest.Noiseless), analysis.Span{Name: "x", Low: 1, High: 10, Step: 0}, Goal{"y", "<=", 3}, Solved, 4, 0, "x=4 is"},
		{"a jump", analysistest.Shaped(0.0, stairs, analysistest.Noiseless), analysis.Span{Name: "x", Low: 1, High: 10, Step: 0}, Goal{"y", "<=", 3}, Solved, 10.0 / 3, 1e-4, "smallest"},
		{"certainty", analysistest.Shaped(0, ramp, analysistest.Coin), analysis.Span{Name: "x", Low: 0, High: 20, Step: 0}, Goal{"y", ">=", 1}, Solved, 10, 0, "x=10 is"},
		{"met at once", analysistest.Shaped(0, ramp, analysistest.Coin), all, Goal{"y", "<=", 0.45}, Solved, 0, 0, "holds up to x=4, and fails at 5"},
		{"out of reach", analysistest.Shaped(0.0, hill, analysistest.Scaled), all, Goal{"y", ">=", 0.95}, OutOfReach, 5, 0, "out of reach for x from 0 to 10"},
		{"twice", analysistest.Shaped(0.0, hill, analysistest.Coin), all, Goal{"y", "=", 0.6}, Solved, 2, 0.1, "crossed more than once"},
		{"a narrow peak", analysistest.Shaped(0.0, spike, analysistest.Noiseless), all, Goal{"y", ">=", 0.5}, Solved, 5.1, 0.001, "crossed more than once"},
		{"level at the goal", analysistest.Shaped(0, func(float64) float64 { return 0.5 }, analysistest.Coin), all, Goal{"y", "=", 0.5}, TooClose, 5, 10, "can be met is too close"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			ans := solve(t, analysistest.NewSimulator(c.model, 40_000, 1), c.span, c.goal)
			s := ans.Detail.(*Solution)
			if s.Status != c.status || s.Low > c.truth+1e-9 || s.High < c.truth-1e-9 || s.High-s.Low > 2*c.within || s.Value < s.Low || s.Value > s.High {
				t.Errorf("%s at %v (%v to %v), want %s at %v", s.Status, s.Value, s.Low, s.High, c.status, c.truth)
			}
			analysistest.WantSaid(t, ans.Findings, c.says)
		})
	}
}

func TestSolvedIntervalsHoldTheTruth(t *testing.T) {
	n, held := analysistest.Seeds(40, 1000), uint64(0)
	for seed := range n {
		s := solve(t, analysistest.NewSimulator(analysistest.Shaped(0.0, math.Sqrt, analysistest.Scaled), 2048, seed), analysis.Span{Name: "x", Low: 0, High: 10, Step: 0}, Goal{"y", "=", 1.7}).Detail.(*Solution)
		if s.Low <= 2.89 && 2.89 <= s.High {
			held++
		}
	}
	if t.Logf("held in %d of %d seeds", held, n); held*100 < n*93 {
		t.Error("that is under 93%")
	}
}

// Dota's pseudo-random procs: at c = 0 no trial ends, which must not stop the search.
func TestSolveSkipsValuesThatNeverFinish(t *testing.T) {
	procs := model.Func(analysistest.Params("c", 0.1), func(v model.Values) func(*model.Trial) {
		c := v.Float("c")
		return func(t *model.Trial) {
			attacks := 1.0
			for t.Step() && !t.Stream.Chance(c*attacks) {
				attacks++
			}
			t.Number("attacks", attacks)
		}
	})
	sim := analysistest.NewSimulator(procs, 100_000, 1)
	sim.Base.MaxSteps = 1000
	ans := solve(t, sim, analysis.Span{Name: "c", Low: 0, High: 1, Step: 0}, Goal{"attacks", "=", 4})
	if s := ans.Detail.(*Solution); math.Abs(s.Value-0.084744) > 0.001 || math.Abs(s.Achieved.Value-4) > 0.04 {
		t.Error(ans.Findings)
	}
	analysistest.WantSaid(t, ans.Warnings, "attacks has no mean at c 0")
}

func TestSolveErrors(t *testing.T) {
	sim := analysistest.NewSimulator(analysistest.Swing, 100, 1)
	for want, span := range map[string]analysis.Span{"must rise": {Name: "power", Low: 9, High: 1, Step: 0}, "at least 0": {Name: "flat", Low: -1, High: 1, Step: 0}, "no wider": {Name: "power", Low: 0, High: 1, Step: 2}} {
		_, _, err := Solve(t.Context(), sim, span, Goal{"damage", "=", 50})
		analysistest.WantError(t, err, want)
	}
	_, _, err := Solve(t.Context(), analysistest.NewSimulator(analysistest.Coins, 100, 1), analysis.Span{Name: "p", Low: 0, High: 1, Step: 0}, Goal{"win", "=", 50})
	analysistest.WantError(t, err, "from 0 to 1")
}

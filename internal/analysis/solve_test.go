package analysis

import (
	"math"
	"testing"

	"github.com/swingset/swingset/model"
)

func solve(t *testing.T, sim Simulator, span Span, goal Goal) *Answer {
	t.Helper()
	answer, _, err := Solve(t.Context(), sim, span, goal)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestSolve(t *testing.T) {
	ramp := func(x float64) float64 { return x / 10 }
	hill := func(x float64) float64 { return 0.9 - (x-5)*(x-5)/30 }
	stairs := func(x float64) float64 { return math.Ceil(10 / x) }
	spike := func(x float64) float64 { return 1 / (1 + 400*(x-5.15)*(x-5.15)) }
	all := Span{"x", 0, 10, 0}
	cases := []struct {
		name          string
		model         model.Model
		span          Span
		goal          Goal
		status        SolveStatus
		truth, within float64
		says          string
	}{
		{"fractions", shaped(0.0, ramp, coin), all, Goal{"y", "=", 0.437}, Solved, 4.37, 0.12, "gives y = 43.7% (95% interval"},
		{"whole values", shaped(0, ramp, coin), all, Goal{"y", ">=", 0.437}, Solved, 5, 0, "x=5 is the smallest value with y ≥ 43.7%."},
		{"nearest whole", shaped(0, ramp, coin), all, Goal{"y", "=", 0.437}, Solved, 4, 1, "no value gives exactly"},
		{"a fractional end", shaped(0, ramp, coin), Span{"x", 0, 9.5, 0}, Goal{"y", ">=", 0.437}, Solved, 4.37, 0.12, "smallest value"},
		{"steps", shaped(0, ramp, coin), Span{"x", 0.1, 10, 0.3}, Goal{"y", ">=", 0.445}, Solved, 4.6, 0, "x=4.6 is"},
		{"a long range", shaped(0, ramp, noiseless), Span{"x", 0, 1e7, 0}, Goal{"y", ">=", 123456.75}, Solved, 1234568, 0, "x=1234568 is"},
		{"no noise", shaped(0.0, math.Sqrt, noiseless), all, Goal{"y", "=", 1.7}, Solved, 2.89, 1e-4, "gives y = 1.7"},
		{"on the line", shaped(0, ramp, coin), all, Goal{"y", ">=", 0.4}, TooClose, 4, 1, "4 to 5 are too close to call"},
		{"an exact level", shaped(0, stairs, noiseless), Span{"x", 1, 10, 0}, Goal{"y", "<=", 3}, Solved, 4, 0, "x=4 is"},
		{"a jump", shaped(0.0, stairs, noiseless), Span{"x", 1, 10, 0}, Goal{"y", "<=", 3}, Solved, 10.0 / 3, 1e-4, "smallest"},
		{"certainty", shaped(0, ramp, coin), Span{"x", 0, 20, 0}, Goal{"y", ">=", 1}, Solved, 10, 0, "x=10 is"},
		{"met at once", shaped(0, ramp, coin), all, Goal{"y", "<=", 0.45}, Solved, 0, 0, "holds up to x=4, and fails at 5"},
		{"out of reach", shaped(0.0, hill, scaled), all, Goal{"y", ">=", 0.95}, OutOfReach, 5, 0, "out of reach for x from 0 to 10"},
		{"twice", shaped(0.0, hill, coin), all, Goal{"y", "=", 0.6}, Solved, 2, 0.1, "crossed more than once"},
		{"a narrow peak", shaped(0.0, spike, noiseless), all, Goal{"y", ">=", 0.5}, Solved, 5.1, 0.001, "crossed more than once"},
		{"level at the goal", shaped(0, func(float64) float64 { return 0.5 }, coin), all, Goal{"y", "=", 0.5}, TooClose, 5, 10, "can be met is too close"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			answer := solve(t, simulator(c.model, 40_000, 1), c.span, c.goal)
			s := answer.Solution
			if s.Status != c.status || s.Low > c.truth+1e-9 || s.High < c.truth-1e-9 || s.High-s.Low > 2*c.within || s.Value < s.Low || s.Value > s.High {
				t.Errorf("%s at %v (%v to %v), want %s at %v", s.Status, s.Value, s.Low, s.High, c.status, c.truth)
			}
			wantSaid(t, answer.Findings, c.says)
		})
	}
}

func TestSolvedIntervalsHoldTheTruth(t *testing.T) {
	n, held := seeds(40, 1000), uint64(0)
	for seed := range n {
		s := solve(t, simulator(shaped(0.0, math.Sqrt, scaled), 2048, seed), Span{"x", 0, 10, 0}, Goal{"y", "=", 1.7}).Solution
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
	procs := model.Func(params("c", 0.1), func(v model.Values) func(*model.Trial) {
		c := v.Float("c")
		return func(t *model.Trial) {
			attacks := 1.0
			for t.Step() && !t.Stream.Chance(c*attacks) {
				attacks++
			}
			t.Number("attacks", attacks)
		}
	})
	sim := simulator(procs, 100_000, 1)
	sim.Base.MaxSteps = 1000
	answer := solve(t, sim, Span{"c", 0, 1, 0}, Goal{"attacks", "=", 4})
	if s := answer.Solution; math.Abs(s.Value-0.084744) > 0.001 || math.Abs(s.Achieved.Value-4) > 0.04 {
		t.Error(answer.Findings)
	}
	wantSaid(t, answer.Warnings, "attacks has no mean at c 0")
}

func TestSolveErrors(t *testing.T) {
	sim := simulator(swing, 100, 1)
	for want, span := range map[string]Span{"must rise": {"power", 9, 1, 0}, "at least 0": {"flat", -1, 1, 0}, "no wider": {"power", 0, 1, 2}} {
		_, _, err := Solve(t.Context(), sim, span, Goal{"damage", "=", 50})
		wantError(t, err, want)
	}
	_, _, err := Solve(t.Context(), simulator(coins, 100, 1), Span{"p", 0, 1, 0}, Goal{"win", "=", 50})
	wantError(t, err, "from 0 to 1")
}

package check

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestGateJustInsideItsBandRarelyFails(t *testing.T) {
	n, failed := analysistest.Seeds(40, 400), uint64(0)
	for seed := range n {
		sim := analysistest.NewSimulator(analysistest.Coins, int64(analysistest.Seeds(1024, 8192)), seed)
		sim.Base.Vary = []montecarlo.Axis{{Name: "p", Values: []any{0.45001, 0.54999}}, analysistest.Axis("luck", 1, 100, 1)}
		ans, _, err := Run(t.Context(), sim, Roster{}, []Expectation{{Metric: "win", Min: new(0.45), Max: new(0.55)}})
		if err != nil {
			t.Fatal(err)
		}
		if ans.Detail.(*Gate).Verdict == answer.Fail {
			failed++
		}
	}
	if t.Logf("failed in %d of %d seeds", failed, n); failed*20 > n {
		t.Error("that is over 5%")
	}
}

// dice rolls a d20 plus a bonus. A trial in 100 never ends if the bonus is 99.
var dice = model.Func(analysistest.Params("bonus", 0), func(v model.Values) func(*model.Trial) {
	bonus := v.Int("bonus")
	return func(t *model.Trial) {
		roll := t.Stream.Int(1, 20) + bonus
		for stuck := bonus == 99 && t.Stream.Chance(0.01); stuck; {
			stuck = t.Step()
		}
		t.Number("roll", float64(roll))
		t.Rate("hit", roll > 10)
		t.Label("outcome", "fine")
	}
})

func TestGate(t *testing.T) {
	bonus := func(want int) func(model.Values) bool {
		return func(v model.Values) bool { return v.Int("bonus") == want }
	}
	cases := []struct {
		expect  Expectation
		verdict answer.Verdict
		says    string
	}{
		{Expectation{Metric: "hit", Min: new(0.45), Max: new(0.55), Applies: bonus(0)}, answer.Pass, "as expected (45% to 55%)"},
		{Expectation{Metric: "hit", Max: new(0.55), Applies: bonus(3)}, answer.Fail, "above the maximum of 55%"},
		{Expectation{Metric: "hit", Min: new(0.5), Applies: bonus(0)}, answer.Undecided, "too close to call after 20,000 trials"},
		{Expectation{Metric: "roll", Min: new(11.0), Applies: bonus(0)}, answer.Fail, "roll with bonus=0 is 10."},
		{Expectation{Metric: "roll", Quantile: 0.925, Max: new(19.0), Applies: bonus(0)}, answer.Pass, "p92.5 of roll with bonus=0 is 19"},
		{Expectation{Metric: "roll", Quantile: 0.925, Max: new(19.0), Applies: bonus(3)}, answer.Fail, "above the maximum of 19"},
		{Expectation{Metric: "roll", Min: new(0.0), Applies: bonus(99)}, answer.Undecided, "did not finish"},
		{Expectation{Metric: "outcome=draw", Max: new(0.01), Applies: bonus(0)}, answer.Pass, "at most 1%"},
	}
	for _, c := range cases {
		sim := analysistest.NewSimulator(dice, 20_000, 1)
		sim.Base.Vary = []montecarlo.Axis{{Name: "bonus", Values: []any{0, 3, 99}}}
		sim.Base.MaxSteps = 100
		ans, result, err := Run(t.Context(), sim, Roster{}, []Expectation{c.expect})
		if err != nil {
			t.Fatal(err)
		}
		check := ans.Detail.(*Gate).Checks[0]
		if len(ans.Detail.(*Gate).Checks) != 1 || ans.Detail.(*Gate).Verdict != c.verdict || ans.Undecided != (c.verdict == answer.Undecided) {
			t.Errorf("want %s: %v", c.verdict, ans.Findings)
		}
		if trials := result.Cells[check.Cell].Trials; trials > 20_000 || c.verdict != answer.Undecided && trials == 20_000 {
			t.Errorf("%s took %d trials", check.Finding, trials)
		}
		analysistest.WantSaid(t, []string{check.Finding}, c.says)
	}
}

func TestGateErrors(t *testing.T) {
	for want, e := range map[string]Expectation{
		`gate.yaml:3: unknown metric "hits"; did you mean "hit"`: {Metric: "hits", Min: new(0.0)},
		"has no quantiles": {Metric: "hit", Quantile: 0.5, Min: new(0.0)},
		"from 0 to 1":      {Metric: "hit", Max: new(55.0)},
		"picks no cell":    {Metric: "hit", Min: new(0.0), Applies: func(model.Values) bool { return false }},
	} {
		e.Source = "gate.yaml:3"
		_, _, err := Run(t.Context(), analysistest.NewSimulator(dice, 2000, 1), Roster{}, []Expectation{e})
		analysistest.WantError(t, err, want)
	}
}

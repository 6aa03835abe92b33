package check

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
)

func TestGateWaitsForARareRoll(t *testing.T) {
	atMost55, atLeast60 := Expectation{Metric: "gold", Max: new(55.0)}, Expectation{Metric: "gold", Min: new(60.0)}
	for name, c := range map[string]struct {
		expect      Expectation
		set         model.Values
		budget      int64
		verdict     answer.Verdict
		least, most int64
		says        string
	}{
		"a mean of 70 is over 55":   {atMost55, nil, 1e7, answer.Fail, 15e5, 1e7, "above the maximum of 55"},
		"and is not under 60":       {atLeast60, nil, 1e7, answer.Pass, 15e5, 1e7, "as expected"},
		"too small a budget":        {atMost55, nil, 1e5, answer.Undecided, 1e5, 1e5, "the roll at gold.star:4 has an outcome that comes once in about 50,000 trials, and 100,000 have barely seen it. It takes --trials 1500000 or more."},
		"no rare roll":              {atMost55, model.Values{"rate": 0}, 1e7, answer.Pass, 4096, 4096, "as expected"},
		"a prize too small to tell": {atMost55, model.Values{"prize": 1000}, 1e7, answer.Pass, 4096, 4096, "as expected"},
		"a quantile":                {Expectation{Metric: "gold", Quantile: 0.5, Max: new(55.0)}, nil, 1e7, answer.Pass, 4096, 4096, "as expected"},
	} {
		ans, _, err := Run(t.Context(), analysistest.OfGold(c.budget, 1, c.set), Roster{}, []Expectation{c.expect})
		if err != nil {
			t.Fatal(err)
		}
		check := ans.Detail.(*Gate).Checks[0]
		if check.Verdict != c.verdict || check.Trials < c.least || check.Trials > c.most {
			t.Errorf("%s: after %d trials, %s", name, check.Trials, check.Finding)
		}
		analysistest.WantSaid(t, []string{check.Finding}, c.says)
	}
}

func TestAMeanOf70NeverPassesAMaximumOf55(t *testing.T) {
	sim := analysistest.OpenRules(t, "internal/analysis/check/testdata/gold.star", 1e7, nil)
	verdicts := map[answer.Verdict]int{}
	for sim.Base.Seed = range analysistest.Seeds(10, 200) {
		ans, _, err := Run(t.Context(), sim, Roster{}, []Expectation{{Metric: "gold", Max: new(55.0)}})
		if err != nil {
			t.Fatal(err)
		}
		verdicts[ans.Detail.(*Gate).Verdict]++
	}
	t.Log(verdicts)
	if len(verdicts) != 1 || verdicts[answer.Fail] == 0 {
		t.Error("want every seed to fail")
	}
}

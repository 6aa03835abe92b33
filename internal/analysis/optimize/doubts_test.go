package optimize

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

// A prize of a million once in 50,000 trials is worth 20, and 2,048 trials will hardly see one.
func TestARareRollLeavesItUndecided(t *testing.T) {
	ans, _ := mustOptimize(t, analysistest.OfGold(2048, 1, nil), problem("gold", "base=0,5", "rate=0,0.00002"))
	if !ans.Undecided {
		t.Error("it is decided")
	}
	analysistest.WantSaid(t, ans.Findings, "Undecided", "gold.star:4", "--trials")
	ans, o := mustOptimize(t, analysistest.OfGold(2048, 1, model.Values{"rate": 0}), problem("gold", "base=0:5"))
	if ans.Undecided || o.Ranked[0].Values[0] != 5.0 {
		t.Errorf("with no prize, it says %q", ans.Findings)
	}
}

// The charm costs 1 and pays 5,000 once in 500 trials, which the first rounds of a race seldom see.
func TestAnItemThatTheRaceDroppedTooSoonWinsAsASwap(t *testing.T) {
	charmed := model.Func(analysistest.Params("charm", false, "level", 0), func(v model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			gold := v.Float("level")
			if v.Bool("charm") {
				gold--
			}
			if t.Stream.Chance(0.002) && v.Bool("charm") {
				gold += 5000
			}
			t.Number("gold", gold)
		}
	})
	for seed := range uint64(5) {
		_, o := mustOptimize(t, analysistest.NewSimulator(charmed, 65536, seed), problem("gold", "charm", "level=0:299"))
		if best := o.Ranked[0]; best.Values[0] != true || best.Values[1] != 299.0 || !near(best.Mean, 308, 3) {
			t.Errorf("seed %d: the best is %+v", seed, best)
		}
	}
}

func TestUnfinishedTrialsThatCouldChangeTheWinnerLeaveItUndecided(t *testing.T) {
	set := model.Values{"rate": 0}
	for metric, vary := range map[string]string{"gold": "stall=0,0.01", "win": "stall=0,1"} {
		ans, _ := mustOptimize(t, analysistest.OfGold(1024, 1, set), problem(metric, "base=0,20", vary))
		if !ans.Undecided {
			t.Errorf("%s is decided", metric)
		}
		analysistest.WantSaid(t, ans.Findings, "did not finish", "--max-steps")
	}
	// One trial in a hundred cannot make up 20 points of a rate.
	set["stall"] = 0.01
	ans, o := mustOptimize(t, analysistest.OfGold(1024, 1, set), problem("win", "base=0,20"))
	if ans.Undecided || !o.Ranked[0].FinishedAlone {
		t.Errorf("it says %q", ans.Findings)
	}
}

func TestAMetricThatSeldomHasAValueIsNotIllegal(t *testing.T) {
	p := problem("seconds", "p=0.004,0.5,0")
	ans, o := mustOptimize(t, analysistest.NewSimulator(analysistest.Coins, 16384, 1), p)
	if o.Ranked[0].Values[0] != 0.004 || o.Effort.Illegal != 1 {
		t.Errorf("the slowest is %v, after %+v", o.Ranked[0].Values, o.Effort)
	}
	analysistest.WantSaid(t, ans.Warnings, "seconds has a value in only", "--require")
}

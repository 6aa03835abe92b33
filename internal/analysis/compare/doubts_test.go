package compare

import (
	"fmt"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

func compareGold(t *testing.T, trials int64, metric string, minimize bool, builds ...study.Build) *answer.Answer {
	t.Helper()
	ans, _, err := Compare(t.Context(), analysistest.OfGold(trials, 1, model.Values{"rate": 0}), builds, metric, minimize)
	if err != nil {
		t.Fatal(err)
	}
	return ans
}

func TestNoWinnerIsNamedBeforeARareRollHasShown(t *testing.T) {
	lottery, steady := study.Build{Name: "lottery", Values: model.Values{"rate": 0.00002}}, study.Build{Name: "steady", Values: model.Values{"base": 5}}
	ans := compareGold(t, 3e6, "gold", false, lottery, steady)
	analysistest.WantSaid(t, ans.Findings, "lottery is best")
	ans = compareGold(t, 20_000, "gold", false, lottery, steady)
	if !ans.Undecided || ans.Detail.(*Ranking).Builds[1].Rank != 1 || ans.Detail.(*Ranking).Builds[1].Trials != 20_000 {
		t.Error(ans.Findings)
	}
	analysistest.WantSaid(t, ans.Findings, "Undecided: ", "gold.star:4 (lottery)", "--trials 1500000")
}

func TestUnfinishedTrialsLeaveUndecidedOnlyWhatTheyCouldOverturn(t *testing.T) {
	build := func(name string, base, stall float64) study.Build {
		return study.Build{Name: name, Values: model.Values{"base": base, "stall": stall}}
	}
	for _, c := range []struct {
		metric    string
		minimize  bool
		builds    []study.Build
		ranks     string
		undecided bool
	}{
		{"gold", true, []study.Build{build("turtle", 9, 0.02), build("rush", 10, 0), build("slow", 20, 0)}, "turtle:1 rush:1 slow:3 ", true},
		{"gold", false, []study.Build{build("turtle", 9, 0.02), build("rush", 20, 0)}, "rush:1 turtle:1 ", true},
		{"gold", true, []study.Build{build("turtle", 30, 0.02), build("rush", 10, 0)}, "rush:1 turtle:2 ", false},
		{"win", false, []study.Build{build("turtle", 20, 0.02), build("rush", 0, 0)}, "turtle:1 rush:2 ", false},
		{"win", false, []study.Build{build("turtle", 5, 0.3), build("rush", 0, 0)}, "turtle:1 rush:1 ", true},
		// Only the fresh trials are enough to meet a stall.
		{"gold", true, []study.Build{build("turtle", 9, 0.00003), build("rush", 10, 0)}, "turtle:1 rush:1 ", true},
	} {
		ans := compareGold(t, 200_000, c.metric, c.minimize, c.builds...)
		if ranks(ans) != c.ranks || ans.Undecided != c.undecided {
			t.Errorf("want %s, got %s: %v", c.ranks, ranks(ans), ans.Findings)
		}
		if c.undecided {
			analysistest.WantSaid(t, ans.Findings[:1], "Undecided", "(turtle) did not finish", "--max-steps")
		} else {
			analysistest.WantSaid(t, ans.Findings[:1], "is best", "finished trials alone")
		}
	}
}

func TestEqualBuildsAreRarelyRankedApart(t *testing.T) {
	for _, size := range []int{2, 12} {
		builds := make([]study.Build, size)
		for i := range builds {
			builds[i] = study.Build{Name: fmt.Sprint("b", i), Values: model.Values{"luck": i}}
		}
		n, apart := analysistest.Seeds(100, 1000), uint64(0)
		for seed := range n {
			ans, _, err := Compare(t.Context(), analysistest.NewSimulator(analysistest.Coins, 2048, seed), builds, "win", false)
			if err != nil {
				t.Fatal(err)
			}
			ranked := ans.Detail.(*Ranking).Builds
			if ranked[size-1].Rank > 1 {
				apart++
			}
			for _, b := range ranked {
				if b.Rank == 1 && b.Gap.Side(0) != 0 {
					t.Errorf("%s ties, but its gap is %s", b.Name, b.Gap.Text(true))
				}
			}
		}
		t.Logf("%d equal builds were ranked apart in %d of %d seeds", size, apart, n)
		if apart*20 > n {
			t.Error("that is over 5%")
		}
	}
}

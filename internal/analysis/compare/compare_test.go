package compare

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

func coinBuilds(chances ...float64) []study.Build {
	builds := make([]study.Build, len(chances))
	for i, p := range chances {
		builds[i] = study.Build{Name: fmt.Sprint("b", i), Values: model.Values{"p": p, "luck": i}}
	}
	return builds
}

func compare(t *testing.T, sim analysis.Simulator, builds []study.Build, metric string, minimize bool) *answer.Answer {
	t.Helper()
	ans, _, err := Compare(t.Context(), sim, builds, metric, minimize)
	if err != nil {
		t.Fatal(err)
	}
	return ans
}

func ranks(ans *answer.Answer) (text string) {
	for _, b := range ans.Detail.(*Ranking).Builds {
		text += fmt.Sprintf("%s:%d ", b.Name, b.Rank)
	}
	return text
}

func TestCompareFindsTheBestOf200(t *testing.T) {
	const trials, best = 100_000, 77
	chances := make([]float64, 200)
	for i := range chances {
		chances[i] = 0.6 - 0.001*float64((i+200-best)%200)
	}
	n, found, spent := analysistest.Seeds(2, 200), uint64(0), int64(0)
	for seed := range n {
		ans := compare(t, analysistest.NewSimulator(analysistest.Coins, trials, seed), coinBuilds(chances...), "win", false)
		if slices.ContainsFunc(ans.Detail.(*Ranking).Builds, func(b RankedBuild) bool { return b.Cell == best && b.Rank == 1 }) {
			found++
		}
		spent += ans.Trials
	}
	saving := float64(200*trials*n) / float64(spent)
	t.Logf("the best was ranked first in %d of %d seeds, with %.1f times fewer trials", found, n, saving)
	if found*20 < n*19 || saving < 5 {
		t.Error("want 95% and 5 times")
	}
}

func TestCompareGroupsTies(t *testing.T) {
	ans := compare(t, analysistest.NewSimulator(analysistest.Coins, 20_000, 1), coinBuilds(0.3, 0.7, 0.1, 0.7, 0.3), "win", false)
	want := map[string]int{"b1": 1, "b3": 1, "b0": 3, "b4": 3, "b2": 5}
	for _, b := range ans.Detail.(*Ranking).Builds {
		if b.Rank != want[b.Name] || b.Dropped != (b.Rank > 1) {
			t.Errorf("ranks %s, %s dropped: %v", ranks(ans), b.Name, b.Dropped)
		}
	}
	analysistest.WantSaid(t, ans.Findings, "Too close to call after 20,000 trials each", "Each of them has p=0.7.", "3 of 5 builds")
}

func TestCompareMinimizes(t *testing.T) {
	ans := compare(t, analysistest.NewSimulator(analysistest.Coins, 20_000, 1), coinBuilds(0.5, 0, 1, 0.25), "seconds", true)
	if got := ranks(ans); got != "b2:1 b0:2 b3:3 b1:4 " {
		t.Errorf("ranks %s", got)
	}
	if r := ans.Detail.(*Ranking); math.Abs(r.Confirmed.Value-5) > 0.08 || math.Abs(r.Builds[1].Gap.Value-5) > 1 {
		t.Errorf("want a best of 5 and a gap of 5, got %v and %v", r.Confirmed, r.Builds[1].Gap)
	}
	analysistest.WantSaid(t, ans.Findings, "b2 is best, with the lowest seconds", "b2 has p=1.")
	analysistest.WantSaid(t, ans.Warnings, "Ranked last for lack of values of seconds: b1", "seconds has a value in only")
}

func TestCompareWaitsForARareJackpot(t *testing.T) {
	loot := model.Func(analysistest.Params("steady", 0, "jackpot", 0), func(v model.Values) func(*model.Trial) {
		steady, jackpot := v.Float("steady"), v.Float("jackpot")
		return func(t *model.Trial) {
			if t.Stream.Chance(1.0 / 5000) {
				t.Number("gold", steady+jackpot)
			} else {
				t.Number("gold", steady)
			}
		}
	})
	builds := []study.Build{{Name: "wage", Values: model.Values{"steady": 2}}, {Name: "gamble", Values: model.Values{"jackpot": 100_000}}}
	for seed := range uint64(5) {
		if ans := compare(t, analysistest.NewSimulator(loot, 100_000, seed), builds, "gold", false); ans.Detail.(*Ranking).Builds[0].Name != "gamble" {
			t.Errorf("seed %d: %v", seed, ans.Findings)
		}
	}
}

func TestCompareErrors(t *testing.T) {
	sim := analysistest.NewSimulator(analysistest.Coins, 1000, 1)
	_, _, err := Compare(t.Context(), sim, coinBuilds(0.5, 0.6), "wins", false)
	analysistest.WantError(t, err, `did you mean "win"`)
	_, _, err = Compare(t.Context(), sim, coinBuilds(0.5), "win", false)
	analysistest.WantError(t, err, "at least two builds")
	_, _, err = Compare(t.Context(), analysistest.NewSimulator(analysistest.Coins, 1, 1), coinBuilds(1, 1), "seconds", false)
	if _, ok := errors.AsType[*analysis.NoDataError](err); !ok {
		t.Errorf("with one trial, got %v", err)
	}
}

func TestAnswerSurvivesSaving(t *testing.T) {
	ans := compare(t, analysistest.NewSimulator(analysistest.Coins, 1024, 1), coinBuilds(0.5, 0), "seconds", true)
	data, err := ans.Encode()
	if err != nil {
		t.Fatal(err)
	}
	back, err := answer.Decode(data)
	if err != nil || fmt.Sprint(*back.Detail.(*Ranking), back.Findings) != fmt.Sprint(*ans.Detail.(*Ranking), ans.Findings) {
		t.Errorf("%v from %s", err, data)
	}
}

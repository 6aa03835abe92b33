package analysis

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/model"
)

// coins wins with chance p. Each value of luck has rolls of its own, the hard case for pairing.
var coins = model.Func(params("p", 0.5, "luck", 0), func(v model.Values) func(*model.Trial) {
	p, luck := v.Float("p"), uint64(v.Int("luck"))
	return func(t *model.Trial) {
		stream := t.Stream.Branch(luck)
		won := stream.Chance(p)
		if t.Rate("win", won); won {
			t.Number("seconds", float64(stream.Int(1, 9))/p)
		}
	}
})

func coinBuilds(chances ...float64) []Build {
	builds := make([]Build, len(chances))
	for i, p := range chances {
		builds[i] = Build{fmt.Sprint("b", i), model.Values{"p": p, "luck": i}}
	}
	return builds
}

func compare(t *testing.T, sim Simulator, builds []Build, metric string, minimize bool) *Answer {
	t.Helper()
	answer, _, err := Compare(t.Context(), sim, builds, metric, minimize)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func ranks(answer *Answer) (text string) {
	for _, b := range answer.Ranking.Builds {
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
	n, found, spent := seeds(2, 200), uint64(0), int64(0)
	for seed := range n {
		answer := compare(t, simulator(coins, trials, seed), coinBuilds(chances...), "win", false)
		if slices.ContainsFunc(answer.Ranking.Builds, func(b RankedBuild) bool { return b.Cell == best && b.Rank == 1 }) {
			found++
		}
		spent += answer.Trials
	}
	saving := float64(200*trials*n) / float64(spent)
	t.Logf("the best was ranked first in %d of %d seeds, with %.1f times fewer trials", found, n, saving)
	if found*20 < n*19 || saving < 5 {
		t.Error("want 95% and 5 times")
	}
}

func TestCompareGroupsTies(t *testing.T) {
	answer := compare(t, simulator(coins, 20_000, 1), coinBuilds(0.3, 0.7, 0.1, 0.7, 0.3), "win", false)
	want := map[string]int{"b1": 1, "b3": 1, "b0": 3, "b4": 3, "b2": 5}
	for _, b := range answer.Ranking.Builds {
		if b.Rank != want[b.Name] || b.Dropped != (b.Rank > 1) {
			t.Errorf("ranks %s, %s dropped: %v", ranks(answer), b.Name, b.Dropped)
		}
	}
	wantSaid(t, answer.Findings, "Too close to call after 20,000 trials each", "3 of 5 builds")
}

func TestCompareMinimizes(t *testing.T) {
	answer := compare(t, simulator(coins, 20_000, 1), coinBuilds(0.5, 0, 1, 0.25), "seconds", true)
	if got := ranks(answer); got != "b2:1 b0:2 b3:3 b1:4 " {
		t.Errorf("ranks %s", got)
	}
	if r := answer.Ranking; math.Abs(r.Confirmed.Value-5) > 0.08 || math.Abs(r.Builds[1].Gap.Value-5) > 1 {
		t.Errorf("want a best of 5 and a gap of 5, got %v and %v", r.Confirmed, r.Builds[1].Gap)
	}
	wantSaid(t, answer.Findings, "b2 is best, with the lowest seconds")
	wantSaid(t, answer.Warnings, "Ranked last for lack of values of seconds: b1", "seconds has a value in only")
}

func TestCompareWaitsForARareJackpot(t *testing.T) {
	loot := model.Func(params("steady", 0, "jackpot", 0), func(v model.Values) func(*model.Trial) {
		steady, jackpot := v.Float("steady"), v.Float("jackpot")
		return func(t *model.Trial) {
			if t.Stream.Chance(1.0 / 5000) {
				t.Number("gold", steady+jackpot)
			} else {
				t.Number("gold", steady)
			}
		}
	})
	builds := []Build{{"wage", model.Values{"steady": 2}}, {"gamble", model.Values{"jackpot": 100_000}}}
	for seed := range uint64(5) {
		if answer := compare(t, simulator(loot, 100_000, seed), builds, "gold", false); answer.Ranking.Builds[0].Name != "gamble" {
			t.Errorf("seed %d: %v", seed, answer.Findings)
		}
	}
}

func TestCompareErrors(t *testing.T) {
	sim := simulator(coins, 1000, 1)
	_, _, err := Compare(t.Context(), sim, coinBuilds(0.5, 0.6), "wins", false)
	wantError(t, err, `did you mean "win"`)
	_, _, err = Compare(t.Context(), sim, coinBuilds(0.5), "win", false)
	wantError(t, err, "at least two builds")
	_, _, err = Compare(t.Context(), simulator(coins, 1, 1), coinBuilds(1, 1), "seconds", false)
	if _, ok := errors.AsType[*NoDataError](err); !ok {
		t.Errorf("with one trial, got %v", err)
	}
}

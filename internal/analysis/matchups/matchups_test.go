package matchups

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// hands is rock, paper and scissors (0, 1, 2). A tenth of fights are draws. Of the rest, a
// wins 55%, 20 points more or less for the hand, and 10 points for each level ahead.
var hands = model.Func(analysistest.Params("a.hand", 0, "a.level", 1, "b.hand", 0, "b.level", 1), func(v model.Values) func(*model.Trial) {
	edge := [3]float64{0, 0.2, -0.2}[(v.Int("a.hand")-v.Int("b.hand")+3)%3]
	chance := 0.55 + edge + 0.1*(v.Float("a.level")-v.Float("b.level"))
	return func(t *model.Trial) {
		draw := t.Stream.Chance(0.1)
		t.Rate("draw", draw)
		t.Rate("win", t.Stream.Chance(chance) && !draw)
	}
})

var handBuilds = []study.Build{
	{Name: "rock", Values: model.Values{"hand": 0}}, {Name: "paper", Values: model.Values{"hand": int64(1)}},
	{Name: "scissors", Values: model.Values{"hand": 2}}, {Name: "pebble", Values: model.Values{"hand": 0, "level": 0}},
}

func TestMatchups(t *testing.T) {
	ans, result, err := Play(t.Context(), analysistest.NewSimulator(hands, 20_000, 1), handBuilds)
	if err != nil {
		t.Fatal(err)
	}
	m := ans.Detail.(*Matchups)
	var order, dominated []string
	for _, b := range m.Builds {
		order = append(order, b.Name)
		dominated = append(dominated, fmt.Sprint(b.DominatedBy))
	}
	if fmt.Sprint(order, dominated, m.Cycles) != "[paper rock scissors pebble] [[] [] [] [rock]] [[paper rock scissors] [paper pebble scissors]]" {
		t.Fatal(order, dominated, m.Cycles)
	}
	pair := m.Pairs[0][1]
	for name, c := range map[string]struct {
		got  answer.Estimate
		want float64
	}{
		"win": {pair.Win, 0.9 * 0.7}, "draw": {pair.Draw, 0.1}, "loss": {pair.Loss, 0.9 * 0.3},
		"score": {pair.Score, 0.68}, "as a": {pair.ScoreAsA, 0.9*0.75 + 0.05}, "as b": {pair.ScoreAsB, 0.9*0.65 + 0.05},
		"first move": {m.FirstMove, 0.9 * 0.1}, "field": {m.Builds[0].Score, 0.5 + 0.9*0.3/3}, "lead": {m.Lead, 0.9 * 0.2 / 3},
	} {
		if math.Abs(c.got.Value-c.want) > c.got.High-c.got.Low || c.got.High-c.got.Low > 0.03 {
			t.Errorf("%s is %v, want %v", name, c.got, c.want)
		}
	}
	if got := result.Describe(pair.Cell); got != "paper v rock" {
		t.Errorf("the pair's cell is %s", got)
	}
	analysistest.WantSaid(t, ans.Findings, "paper is strongest, but it loses to scissors", "paper has hand=1.", "paper beats rock, which beats scissors, which beats paper", "pebble is dominated", "seat a wins more often")
}

func TestMatchupIntervalsCover(t *testing.T) {
	var score, firstMove analysistest.Coverage
	for seed := range analysistest.Seeds(200, 1000) {
		ans, _, err := Play(t.Context(), analysistest.NewSimulator(hands, 1024, seed), handBuilds[:2])
		if err != nil {
			t.Fatal(err)
		}
		score.Add(ans.Detail.(*Matchups).Pairs[0][1].Score, 0.68)
		firstMove.Add(ans.Detail.(*Matchups).FirstMove, 0.09)
	}
	score.Check(t, "score")
	firstMove.Check(t, "first move")
}

func TestEqualBuildsAreTooClose(t *testing.T) {
	sim := analysistest.NewSimulator(hands, 2000, 1)
	sim.Base.Set = model.Values{"b.level": 2}
	ans, _, err := Play(t.Context(), sim, []study.Build{handBuilds[0], {Name: "stone", Values: handBuilds[0].Values}})
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(ans.Detail.(*Matchups).Pairs[0], func(m Matchup) bool { return m.Edge != 0 }) {
		t.Error("one of two equal builds has the edge")
	}
	analysistest.WantSaid(t, ans.Findings, "too close to call")
	analysistest.WantSaid(t, ans.Warnings, "Seats a and b differ in level (1 and 2)")
}

func TestABuildThatBeatsAllOthersIsTheFirstFinding(t *testing.T) {
	level := func(name string, level int64) study.Build {
		return study.Build{Name: name, Values: model.Values{"hand": 0, "level": level}}
	}
	ans, _, err := Play(t.Context(), analysistest.NewSimulator(hands, 4000, 1), []study.Build{level("page", 0), level("king", 3), level("knight", 2)})
	if err != nil {
		t.Fatal(err)
	}
	// A level is worth 9 points of score: 59% against the knight, and 77% against the page.
	if !regexp.MustCompile(`^king beats every other build\. It scores 6[789].* and (5[789]|60).* against knight`).MatchString(ans.Findings[0]) ||
		ans.Findings[1] != "king has level=3." {
		t.Errorf("got %q", ans.Findings)
	}
}

package analysis

import (
	"fmt"
	"math"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func played(t *testing.T, name string, sim Simulator, set model.Values, axes ...montecarlo.Axis) Run {
	t.Helper()
	sim.Base.Set = set
	result := sweep(t, sim, axes...)
	return Run{Name: name, Result: result, Breakpoints: FindBreakpoints(result).Breakpoints}
}

func contrast(t *testing.T, before, after Run) *Answer {
	t.Helper()
	answer, err := Contrast(before, after)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestDifferenceIntervalsCover(t *testing.T) {
	var paired, unpaired, partly coverage
	for seed := range seeds(200, 1000) {
		before := played(t, "old", simulator(coins, 2048, seed), model.Values{"p": 0.5})
		for c, sim := range map[*coverage]Simulator{&paired: simulator(coins, 2048, seed), &unpaired: simulator(coins, 2048, seed+5000), &partly: simulator(coins, 3000, seed)} {
			for _, change := range contrast(t, before, played(t, "new", sim, model.Values{"p": 0.55})).Diff.Changes {
				if change.Metric == "win" {
					c.add(change.Difference, 0.05)
				}
			}
		}
	}
	paired.check(t, "paired")
	unpaired.check(t, "other seeds")
	partly.check(t, "other numbers of trials")
}

func TestDiffFollowsAStaircase(t *testing.T) {
	sim, hp := simulator(sixStrikes, 4096, 1), axis("d_hp", 20, 65, 1)
	answer := contrast(t, played(t, "old", sim, nil, hp), played(t, "new", sim, model.Values{"damage": 10}, hp))
	var moved [][2]float64
	for _, move := range answer.Diff.Moves {
		if move.Old != nil && move.New != nil {
			moved = append(moved, [2]float64{move.Old.Low, move.New.Low})
		}
	}
	if fmt.Sprint(moved) != "[[36 40] [27 30] [45 50] [54 60]]" || !answer.Diff.Paired || len(answer.Warnings) > 0 {
		t.Error(moved, answer.Warnings)
	}
	// One hit fewer kills at 20, 28 to 30, 37 to 40, 46 to 50 and 55 to 60 hit points.
	if changed := answer.Diff.Clear(); len(changed) != 1+3+4+5+6 || changed[0].Where.String() != "d_hp=37" {
		t.Error(answer.Findings)
	}
	wantSaid(t, answer.Findings, "kill rose from 2", "damage 9 → 10", "it was between d_hp 36 and 37, and is now between 40 and 41")
}

func TestDiffSaysWhatCannotBePaired(t *testing.T) {
	before := played(t, "old", simulator(sixStrikes, 1024, 1), nil, axis("d_hp", 30, 40, 1))
	wantSaid(t, contrast(t, before, before).Findings, "Nothing changed in 11 figures")

	answer := contrast(t, before, played(t, "new", simulator(sixStrikes, 1024, 2), nil, axis("d_hp", 38, 42, 1)))
	if answer.Diff.Paired || len(answer.Diff.Changes) != 3 || len(answer.Diff.Moves) > 0 {
		t.Errorf("%+v", answer.Diff)
	}
	wantSaid(t, answer.Findings, "too close to call")
	wantSaid(t, answer.Warnings, "cannot be paired: their seeds differ (1 and 2)", "8 cells of old", "2 cells of new")

	_, err := Contrast(before, played(t, "new", simulator(sixStrikes, 16, 1), nil, axis("d_hp", 1, 2, 1)))
	wantError(t, err, "no cell in common")
	_, err = Contrast(before, played(t, "new", simulator(coins, 16, 1), nil))
	wantError(t, err, "no metric in common")
}

func TestAnswerSurvivesSaving(t *testing.T) {
	answer := compare(t, simulator(coins, 1024, 1), coinBuilds(0.5, 0), "seconds", true)
	data, err := answer.Encode()
	if err != nil {
		t.Fatal(err)
	}
	back, err := Decode(data)
	if err != nil || fmt.Sprint(*back.Ranking, back.Findings) != fmt.Sprint(*answer.Ranking, answer.Findings) {
		t.Errorf("%v from %s", err, data)
	}
}

func TestDiffFollowsStepsOffTheGrid(t *testing.T) {
	hits := func(hp float64) Run {
		m := shaped(0, func(x float64) float64 { return math.Ceil(hp / x) }, noiseless)
		return played(t, "run", simulator(m, 16, 1), nil, axis("x", 23, 55, 1))
	}
	// From 25, 33⅓ and 50 damage to 30, 40 and 60; one more comes in at 24.
	wantSaid(t, contrast(t, hits(100), hits(120)).Findings, "between x 33 and 34, and is now between 39 and 40",
		"between x 24 and 25, and is now between 29 and 30", "This step no longer shows: y drops from 3")
}

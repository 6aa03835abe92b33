package diff

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func played(t *testing.T, name string, sim analysis.Simulator, set model.Values, axes ...montecarlo.Axis) Run {
	t.Helper()
	sim.Base.Set = set
	result := analysistest.Sweep(t, sim, axes...)
	return Run{Name: name, Result: result, Breakpoints: breakpoints.Find(result).Detail.(breakpoints.List)}
}

func contrast(t *testing.T, before, after Run) *answer.Answer {
	t.Helper()
	ans, err := Contrast(t.Context(), before, after)
	if err != nil {
		t.Fatal(err)
	}
	return ans
}

func TestDifferenceIntervalsCover(t *testing.T) {
	var paired, unpaired, partly analysistest.Coverage
	for seed := range analysistest.Seeds(200, 1000) {
		before := played(t, "old", analysistest.NewSimulator(analysistest.Coins, 2048, seed), model.Values{"p": 0.5})
		for c, sim := range map[*analysistest.Coverage]analysis.Simulator{&paired: analysistest.NewSimulator(analysistest.Coins, 2048, seed), &unpaired: analysistest.NewSimulator(analysistest.Coins, 2048, seed+5000), &partly: analysistest.NewSimulator(analysistest.Coins, 3000, seed)} {
			for _, change := range contrast(t, before, played(t, "new", sim, model.Values{"p": 0.55})).Detail.(*Diff).Changes {
				if change.Metric == "win" {
					c.Add(change.Difference, 0.05)
				}
			}
		}
	}
	paired.Check(t, "paired")
	unpaired.Check(t, "other seeds")
	partly.Check(t, "other numbers of trials")
}

func TestDiffFollowsAStaircase(t *testing.T) {
	sim := analysistest.NewSimulator(analysistest.SixStrikes, 4096, 1)
	hp := analysistest.Axis("d_hp", 20, 65, 1)
	ans := contrast(t, played(t, "old", sim, nil, hp), played(t, "new", sim, model.Values{"damage": 10}, hp))
	var moved [][2]float64
	for _, move := range ans.Detail.(*Diff).Moves {
		if move.Old != nil && move.New != nil {
			moved = append(moved, [2]float64{move.Old.Low, move.New.Low})
		}
	}
	if fmt.Sprint(moved) != "[[36 40] [27 30] [45 50] [54 60]]" || !ans.Detail.(*Diff).Paired || len(ans.Warnings) > 0 {
		t.Error(moved, ans.Warnings)
	}
	// One hit fewer kills at 20, 28 to 30, 37 to 40, 46 to 50 and 55 to 60 hit points.
	if changed := ans.Detail.(*Diff).Clear(); len(changed) != 1+3+4+5+6 || changed[0].Where.String() != "d_hp=37" {
		t.Error(ans.Findings)
	}
	analysistest.WantSaid(t, ans.Findings, "kill rose clearly in 19 of 46 cells, most with d_hp=37: from 2", "damage 9 → 10", "it was between d_hp 36 and 37, and is now between 40 and 41")
}

func TestDiffSaysWhatCannotBePaired(t *testing.T) {
	before := played(t, "old", analysistest.NewSimulator(analysistest.SixStrikes, 1024, 1), nil, analysistest.Axis("d_hp", 30, 40, 1))
	analysistest.WantSaid(t, contrast(t, before, before).Findings, "Nothing changed in 11 figures")

	ans := contrast(t, before, played(t, "new", analysistest.NewSimulator(analysistest.SixStrikes, 1024, 2), nil, analysistest.Axis("d_hp", 38, 42, 1)))
	if ans.Detail.(*Diff).Paired || len(ans.Detail.(*Diff).Changes) != 3 || len(ans.Detail.(*Diff).Moves) > 0 {
		t.Errorf("%+v", ans.Detail.(*Diff))
	}
	analysistest.WantSaid(t, ans.Findings, "too close to call")
	analysistest.WantSaid(t, ans.Warnings, "cannot be paired: their seeds differ (1 and 2)", "8 cells of old", "2 cells of new")

	_, err := Contrast(t.Context(), before, played(t, "new", analysistest.NewSimulator(analysistest.SixStrikes, 16, 1), nil, analysistest.Axis("d_hp", 1, 2, 1)))
	analysistest.WantError(t, err, "no cell in common")
	_, err = Contrast(t.Context(), before, played(t, "new", analysistest.NewSimulator(analysistest.Coins, 16, 1), nil))
	analysistest.WantError(t, err, "no metric in common")
}

func TestDiffFollowsStepsOffTheGrid(t *testing.T) {
	hits := func(hp float64) Run {
		m := analysistest.Shaped(0, func(x float64) float64 { return math.Ceil(hp / x) }, analysistest.Noiseless)
		return played(t, "run", analysistest.NewSimulator(m, 16, 1), nil, analysistest.Axis("x", 23, 55, 1))
	}
	// From 25, 33⅓ and 50 damage to 30, 40 and 60; one more comes in at 24.
	analysistest.WantSaid(t, contrast(t, hits(100), hits(120)).Findings, "between x 33 and 34, and is now between 39 and 40",
		"between x 24 and 25, and is now between 29 and 30", "This step no longer shows: y drops from 3")
}

func TestADiffOpensOnTheLeadMetricAndSortsByWhatItShows(t *testing.T) {
	// The patch doubles aside, and adds x to lead. As a share of lead, that is most at the smallest x.
	run := func(patch float64) Run {
		m := model.Func(analysistest.Params("x", 1), func(v model.Values) func(*model.Trial) {
			x := v.Float("x")
			return func(t *model.Trial) {
				t.Number("aside", 1+patch)
				t.Number("lead", 100*x*x+patch*x)
				t.Number("still", x)
			}
		})
		r := played(t, "run", analysistest.NewSimulator(m, 64, 1), nil, analysistest.Axis("x", 1, 8, 1))
		r.Lead = "lead"
		return r
	}
	ans := contrast(t, run(0), run(1))
	if !strings.HasPrefix(ans.Findings[0], "lead rose in all 8 cells, most with x=8: from 6400 to 6408") || ans.Findings[2] != "still did not clearly change." {
		t.Errorf("got %q", ans.Findings)
	}
	sections := ans.Describe().Sections
	curves := sections[0].View([]int{sections[0].Selectors[0].First, 0}).Figure.Chart.(plots.Curves)
	dots := sections[1].View([]int{sections[1].Selectors[0].First}).Figure.Chart.(plots.Intervals)
	for i, row := range dots.Rows {
		if want := fmt.Sprint("x=", 8-i); row.Name != want || row.Estimates[0].Color != curves.Colors[0] || row.Estimates[1].Color != curves.Colors[1] {
			t.Errorf("row %d is %+v; want %s, in the curves' colours %v", i, row, want, curves.Colors)
		}
	}
}

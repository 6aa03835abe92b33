package breakdown

import (
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func play(t *testing.T, plan montecarlo.Plan, trial func(*model.Trial)) (*montecarlo.Cell, []montecarlo.Group) {
	t.Helper()
	r, err := montecarlo.Run(t.Context(), model.Func(nil, func(model.Values) func(*model.Trial) { return trial }), plan, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Cells[0], r.Groups()
}

var days = model.Axis{Name: "day", Start: 1, Step: 1}

func TestACourseIsToldByItsShape(t *testing.T) {
	for want, values := range map[string][]float64{
		"gold rises from 1 at day 1 to 9 at day 3.":                                        {1, 2, 9},
		"gold falls from 9 at day 1 to 2 at day 2.":                                        {9, 2},
		"gold rises from 1 at day 1 to a peak of 9 at day 2, and is down to 3 at day 3.":   {1, 9, 3},
		"gold falls from 5 at day 1 to a low of 0 at day 2, and is back up to 3 at day 3.": {5, 0, 3},
		"gold starts at 5 and ends at 5, swinging between 0 at day 3 and 9 at day 2.":      {5, 9, 0, 5},
		"gold is 4 at day 1.": {4},
	} {
		cell, groups := play(t, montecarlo.Plan{Trials: 512}, func(t *model.Trial) { t.Series("gold", days, values) })
		if got := NewCourse(cell, groups[0]).Finding(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNoiseIsRarelyATrendALargestPartOrADifference(t *testing.T) {
	const seeds = 40
	claims := map[string]int{}
	for seed := range uint64(seeds) {
		cell, groups := play(t, montecarlo.Plan{Trials: 512, Seed: seed, By: []string{"side"}}, func(t *model.Trial) {
			values := make([]float64, 12)
			for i := range values {
				values[i] = t.Stream.Float64()
			}
			t.Series("a", days, values)
			t.Tally("b", map[string]float64{"x": values[0], "y": values[1], "z": values[2]})
			t.Rate("side", t.Stream.Chance(0.3))
		})
		for hedge, finding := range map[string]string{
			"no clear trend":   NewCourse(cell, groups[0]).Finding(),
			"no one part":      NewShares(cell, groups[1]).Finding(),
			"no mean clearly ": SplitFinding(cell, groups, "side")[0],
		} {
			if !strings.Contains(finding, hedge) {
				claims[hedge]++
			}
		}
	}
	for hedge, n := range claims {
		if n > 6 { // at a risk of 5%, more comes once in 300
			t.Errorf("%d of %d seeds lack %q", n, seeds, hedge)
		}
	}
}

func TestARareProcCountsAtItsWorth(t *testing.T) {
	// A proc of 200 in one trial of 20 is worth 10, a quarter of the 40 in all.
	cell, groups := play(t, montecarlo.Plan{Trials: 40_000, Seed: 1}, func(t *model.Trial) {
		damage := map[string]float64{"blade": 30}
		if t.Stream.Chance(0.05) {
			damage["proc"] = 200
		}
		t.Tally("damage", damage)
	})
	s := NewShares(cell, groups[0])
	if e := s.ShareOf(s.Parts[1]); e.Low > 0.25 || e.High < 0.25 || e.High-e.Low > 0.02 || s.Percent(s.Parts...) != "100.0%" {
		t.Errorf("the proc's share is %v, of %s", e, s.Percent(s.Parts...))
	}
	if got := s.Finding(); !strings.HasPrefix(got, "blade is the largest part of damage, at 75%") {
		t.Errorf("got %q", got)
	}
}

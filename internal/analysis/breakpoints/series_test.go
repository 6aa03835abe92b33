package breakpoints

import (
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestOneFigureStandsForASeriesOrATally(t *testing.T) {
	// Everything steps up after x = 6. Only one trial in ten gets past the 15th day.
	cliff := model.Func([]model.Param{{Name: "x", Default: 1}}, func(v model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			gold := t.Stream.Float64() + float64(50*(v.Int("x")/7))
			days := slices.Repeat([]float64{gold}, 20)
			if t.Stream.Chance(0.9) {
				days = days[:15]
			}
			t.Series("gold", model.Axis{Start: 1, Step: 1}, days)
			t.Tally("loot", map[string]float64{"coins": gold, "gems": gold})
		}
	})
	axis, _ := montecarlo.Range("x", 1, 12, 1)
	result := analysistest.Sweep(t, analysistest.NewSimulator(cliff, 512, 1), axis)
	var found []string
	for _, b := range In(FindOfSize(result, DefaultSize, "gold[3]")) {
		found = append(found, b.Metric)
	}
	if slices.Sort(found); !slices.Equal(found, []string{"gold[15]", "gold[3]", "loot"}) {
		t.Errorf("breakpoints were found in %v", found)
	}
}

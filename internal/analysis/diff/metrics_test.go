package diff

import (
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

// campaign has a series of so many days, and a tally with a gem only if it is rich.
var campaign = model.Func([]model.Param{{Name: "days", Default: 60}, {Name: "rich", Default: false}}, func(v model.Values) func(*model.Trial) {
	days, loot := make([]float64, v.Int("days")), map[string]float64{"coin": 1}
	if v.Bool("rich") {
		loot["gem"] = 5
	}
	return func(t *model.Trial) {
		t.Rate("win", t.Stream.Chance(0.5))
		t.Series("gold", model.Axis{Start: 1, Step: 1}, days)
		t.Tally("loot", loot)
	}
})

func TestSeriesAndTalliesInADiff(t *testing.T) {
	sim := analysistest.NewSimulator(campaign, 512, 1)
	before, after := played(t, "old", sim, nil), played(t, "new", sim, model.Values{"days": 90, "rich": true})
	ans := contrast(t, before, after)
	if want := []string{"Only new reports gold[61] to gold[90]."}; !slices.Equal(ans.Warnings, want) {
		t.Errorf("the warnings are %q", ans.Warnings)
	}
	changed := map[string]float64{}
	for _, c := range ans.Detail.(*Diff).Clear() {
		changed[c.Metric] = c.Difference.Value
	}
	if len(changed) != 2 || changed["loot.gem"] != 5 || changed["loot"] != 5 {
		t.Errorf("the clear changes are %v", changed)
	}

	metrics, _ := sharedMetrics(before, after)
	total := 0.0
	for i, risk := range shareRisk(metrics, 1) {
		total += risk
		if metrics[i].Name == "win" && risk != analysis.UsualRisk/3 {
			t.Errorf("beside a series and a tally, win is tested at a risk of %v", risk)
		}
	}
	if math.Abs(total-analysis.UsualRisk) > 1e-12 {
		t.Errorf("the risks add up to %v", total)
	}
}

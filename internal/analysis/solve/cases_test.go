package solve

import (
	"math"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
)

func TestLandsForThreeQuarters(t *testing.T) {
	sim := analysistest.OpenRules(t, "examples/mtg_land_drops.star", int64(analysistest.Seeds(300_000, defaultTrials)), nil)
	ans := solve(t, sim, analysis.Span{Name: "lands", Low: 17, High: 30, Step: 0}, Goal{"on_curve", ">=", 0.75})
	if s := ans.Detail.(*Solution); s.Status != Solved || s.Value != 26 || s.Low != 26 || s.High != 26 {
		t.Error("want 26 lands")
	}
	t.Log(ans.Findings)
}

func TestDotaConstant(t *testing.T) {
	const published = 0.084744
	ans := solve(t, analysistest.OpenRules(t, "examples/dota_prd.star", defaultTrials, nil), analysis.Span{Name: "c", Low: 0.01, High: 0.5, Step: 0}, Goal{"attacks", "=", 4})
	if s := ans.Detail.(*Solution); s.Low > published || s.High < published || s.High-s.Low > 0.0006 || math.Abs(s.Value-published) > 0.0002 {
		t.Errorf("want %v", published)
	}
	t.Log(ans.Findings)
}

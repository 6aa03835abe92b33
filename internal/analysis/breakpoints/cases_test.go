package breakpoints

import (
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

func TestWesnothStep(t *testing.T) {
	sim := analysistest.OpenRules(t, "examples/wesnoth_duel.star", 100_000, model.Values{"a_strikes": 6, "d_strikes": 0})
	ans := Find(analysistest.Sweep(t, sim, analysistest.Axis("d_hp", 30, 42, 1)))
	KeepMetric(ans, "kill")
	if len(ans.Detail.(List)) != 1 {
		t.Fatal(ans.Findings)
	}
	// Four hits in six at 60%, and five.
	if b := ans.Detail.(List)[0]; b.Kind != Step || b.Low != 36 || b.High != 37 ||
		math.Abs(b.Before.Value-0.54432) > 0.007 || math.Abs(b.After.Value-0.23328) > 0.007 {
		t.Error(b.Finding)
	}
	t.Log(ans.Findings)
}

func TestLotroCriticalCap(t *testing.T) {
	// A segment that adds the share p takes p/(1 − p) × k × level of rating.
	const rating = 75 * (0.15/0.85*1190/3 + 0.05/0.95*794.8 + 0.05/0.95*1075.2)
	m, err := rules.Load(games.FS, "lotro/attack.star", rules.Options{Library: games.FS})
	if err != nil {
		t.Fatal(err)
	}
	sim := analysistest.NewSimulator(m, 100_000, 1)
	sim.Base.Set = model.Values{"a.accuracy_bonus": 0.1, "b.block": 0, "b.parry": 0, "b.evade": 0, "b.critical_defence": 0}
	ans, err := Refine(t.Context(), sim, analysistest.Sweep(t, sim, analysistest.Axis("a.critical", 0, 17000, 500)), DefaultSize)
	if err != nil {
		t.Fatal(err)
	}
	KeepMetric(ans, "outcome=critical")
	near := slices.DeleteFunc(ans.Detail.(List), func(b Breakpoint) bool { return b.High < 10_000 })
	if len(near) != 1 || near[0].Kind != Kink || near[0].Low > rating || near[0].High < rating || near[0].High-near[0].Low > 1500 {
		t.Errorf("want one kink at %.0f", rating)
	}
	t.Log(ans.Findings)
}

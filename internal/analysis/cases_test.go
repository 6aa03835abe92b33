package analysis

import (
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// These tests ask rules files questions whose answers are published or exact.

func openRules(t *testing.T, file string, trials int64, set model.Values) Simulator {
	t.Helper()
	m, err := rules.Open("../../"+file, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim := simulator(m, trials, 1)
	sim.Base.Set = set
	return sim
}

func TestWesnothStep(t *testing.T) {
	sim := openRules(t, "examples/wesnoth_duel.star", 100_000, model.Values{"a_strikes": 6, "d_strikes": 0})
	answer := FindBreakpoints(sweep(t, sim, axis("d_hp", 30, 42, 1)))
	answer.KeepMetric("kill")
	if len(answer.Breakpoints) != 1 {
		t.Fatal(answer.Findings)
	}
	// Four hits in six at 60%, and five.
	if b := answer.Breakpoints[0]; b.Kind != Step || b.Low != 36 || b.High != 37 ||
		math.Abs(b.Before.Value-0.54432) > 0.007 || math.Abs(b.After.Value-0.23328) > 0.007 {
		t.Error(b.Finding)
	}
	t.Log(answer.Findings)
}

func TestLandsForThreeQuarters(t *testing.T) {
	sim := openRules(t, "examples/mtg_land_drops.star", int64(seeds(300_000, SolveTrials)), nil)
	answer := solve(t, sim, Span{"lands", 17, 30, 0}, Goal{"on_curve", ">=", 0.75})
	if s := answer.Solution; s.Status != Solved || s.Value != 26 || s.Low != 26 || s.High != 26 {
		t.Error("want 26 lands")
	}
	t.Log(answer.Findings)
}

func TestDotaConstant(t *testing.T) {
	const published = 0.084744
	answer := solve(t, openRules(t, "examples/dota_prd.star", SolveTrials, nil), Span{"c", 0.01, 0.5, 0}, Goal{"attacks", "=", 4})
	if s := answer.Solution; s.Low > published || s.High < published || s.High-s.Low > 0.0006 || math.Abs(s.Value-published) > 0.0002 {
		t.Errorf("want %v", published)
	}
	t.Log(answer.Findings)
}

func TestLotroCriticalCap(t *testing.T) {
	// A segment that adds the share p takes p/(1 − p) × k × level of rating.
	const rating = 75 * (0.15/0.85*1190/3 + 0.05/0.95*794.8 + 0.05/0.95*1075.2)
	m, err := rules.Load(games.FS, "lotro/attack.star", rules.Options{Library: games.FS})
	if err != nil {
		t.Fatal(err)
	}
	sim := simulator(m, 100_000, 1)
	sim.Base.Set = model.Values{"a.accuracy_bonus": 0.1, "b.block": 0, "b.parry": 0, "b.evade": 0, "b.critical_defence": 0}
	answer, err := Refine(t.Context(), sim, sweep(t, sim, axis("a.critical", 0, 17000, 500)))
	if err != nil {
		t.Fatal(err)
	}
	answer.KeepMetric("outcome=critical")
	near := slices.DeleteFunc(answer.Breakpoints, func(b Breakpoint) bool { return b.High < 10_000 })
	if len(near) != 1 || near[0].Kind != Kink || near[0].Low > rating || near[0].High < rating || near[0].High-near[0].Low > 1500 {
		t.Errorf("want one kink at %.0f", rating)
	}
	t.Log(answer.Findings)
}

func TestPairingSharpensTheDuel(t *testing.T) {
	sim := openRules(t, "bench/duel.star", 20_000, nil)
	var paired, apart float64
	for sim.Base.Seed = range uint64(8) {
		result := sweep(t, sim, montecarlo.Axis{Name: "crit", Values: []any{0.25, 0.26}})
		a, b := result.Cells[0].Metric("rounds"), result.Cells[1].Metric("rounds")
		paired += math.Pow(distributions.Difference(a, b).StdErr, 2)
		apart += math.Pow(a.Estimate().StdErr, 2) + math.Pow(b.Estimate().StdErr, 2)
	}
	if t.Logf("pairing cuts the variance %.1f times", apart/paired); apart/paired < 8 {
		t.Error("want 8 times")
	}
}

package breakpoints

import (
	"math"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

var noises = map[string]analysistest.Noise{"coin": analysistest.Coin, "scaled": analysistest.Scaled, "unshared": analysistest.Unshared}

func TestSmoothCurvesRarelyBreak(t *testing.T) {
	shapes := map[string]func(float64) float64{
		"level":      func(float64) float64 { return 0.3 },
		"straight":   func(x float64) float64 { return 0.1 + 0.04*x },
		"parabola":   func(x float64) float64 { return 0.1 + 0.01*x + 0.0015*x*x },
		"saturating": func(x float64) float64 { return (x + 1) / (x + 11) },
		"s-curve":    func(x float64) float64 { return 1 / (1 + math.Exp((10-x)/4)) },
	}
	for shapeName, shape := range shapes {
		for noiseName, add := range noises {
			n, broken := analysistest.Seeds(20, 200), uint64(0)
			for seed := range n {
				result := analysistest.Sweep(t, analysistest.NewSimulator(analysistest.Shaped(0, shape, add), 2048, seed), analysistest.Axis("x", 0, 20, 1))
				if len(Find(result).Detail.(List)) > 0 {
					broken++
				}
			}
			t.Logf("%s, %s: a breakpoint in %d of %d seeds", shapeName, noiseName, broken, n)
			if broken*20 > n {
				t.Errorf("%s, %s: that is over 5%%", shapeName, noiseName)
			}
		}
	}
}

// With many trials every difference is significant, and only practical size keeps a curve whole.
func TestExactSmoothCurvesDoNotBreak(t *testing.T) {
	shapes := map[string]func(float64) float64{
		"root":        math.Sqrt,
		"logarithm":   func(x float64) float64 { return math.Log(x + 1) },
		"reciprocal":  func(x float64) float64 { return 1 / (x + 1) },
		"exponential": func(x float64) float64 { return math.Exp(x / 4) },
		"s-curve":     func(x float64) float64 { return 1 / (1 + math.Exp((10-x)/1.5)) },
	}
	for name, shape := range shapes {
		for _, step := range []float64{0.1, 1, 2} {
			result := analysistest.Sweep(t, analysistest.NewSimulator(analysistest.Shaped(0.0, shape, analysistest.Noiseless), 32, 1), analysistest.Axis("x", 0, 20, step))
			if ans := Find(result); len(ans.Detail.(List)) > 0 {
				t.Errorf("%s by %v: %v", name, step, ans.Findings)
			}
		}
	}
}

func TestCapGivesOneKink(t *testing.T) {
	for _, corner := range []float64{12, 12.4} {
		capped := func(x float64) float64 { return 0.1 + 0.05*min(x, corner) }
		for name, add := range noises {
			n, right := analysistest.Seeds(10, 200), uint64(0)
			for seed := range n {
				found := Find(analysistest.Sweep(t, analysistest.NewSimulator(analysistest.Shaped(0, capped, add), 8192, seed), analysistest.Axis("x", 0, 20, 1))).Detail.(List)
				if len(found) == 1 && found[0].Kind == Kink && found[0].Low <= corner && corner <= found[0].High {
					right++
				}
			}
			t.Logf("cap at %v, %s: one kink that holds it in %d of %d seeds", corner, name, right, n)
			if right*20 < n*19 {
				t.Errorf("cap at %v, %s: that is under 95%%", corner, name)
			}
		}
	}
}

func TestStepsOfSixStrikes(t *testing.T) {
	ans := Find(analysistest.Sweep(t, analysistest.NewSimulator(analysistest.SixStrikes, 20_000, 1), analysistest.Axis("d_hp", 20, 60, 1)))
	// Each step is the chance of exactly that many hits: C(6, k) 0.6^k 0.4^(6−k).
	want := []struct{ low, drop float64 }{{36, 0.31104}, {27, 0.27648}, {45, 0.186624}, {54, 0.046656}}
	if len(ans.Detail.(List)) != len(want) {
		t.Fatal(ans.Findings)
	}
	for i, b := range ans.Detail.(List) {
		if b.Kind != Step || b.Low != want[i].low || b.High != b.Low+1 || math.Abs(b.Change.Value+want[i].drop) > 0.012 {
			t.Errorf("breakpoint %d: %s", i, b.Finding)
		}
	}
	analysistest.WantSaid(t, ans.Findings[:1], "kill drops from 54.", " to 23.", "between d_hp 36 and 37")
}

func TestCrossovers(t *testing.T) {
	sim := analysistest.NewSimulator(analysistest.Weapons, 20_000, 1)
	result := analysistest.Sweep(t, sim, montecarlo.Axis{Name: "weapon", Values: []any{"axe", "sword"}}, analysistest.Axis("str", 0, 100, 10))
	refined, err := Refine(t.Context(), sim, result, DefaultSize)
	if err != nil {
		t.Fatal(err)
	}
	for ans, widest := range map[*answer.Answer]map[string]float64{Find(result): {"damage": 10, "win": 10}, refined: {"damage": 0.01, "win": 4}} {
		if len(ans.Detail.(List)) != 3 {
			t.Fatal(ans.Findings)
		}
		for _, b := range ans.Detail.(List) {
			truth := map[string]float64{"damage": 100.0 / 3, "win": 41.7}[b.Metric]
			if b.Kind != Crossover || b.Low > truth || b.High < truth || b.High-b.Low > widest[b.Metric]*1.001 {
				t.Error(b.Finding)
			}
		}
		analysistest.WantSaid(t, ans.Findings, "sword overtakes axe between str 3", "for the higher damage", "win rises past 50%")
	}
}

func TestOneBreakpointAndItsRefinement(t *testing.T) {
	jump := func(at, by float64) func(float64) float64 {
		return func(x float64) float64 { return 10 + x/10 + by*float64(analysis.SignOf(x-at)) }
	}
	cases := []struct {
		name       string
		byDefault  any
		shape      func(float64) float64
		kind       Kind
		at, widest float64
		says       string
	}{
		{"whole step", 0, jump(36.5, 2), Step, 36.5, 1, "jumps from"},
		{"fractional step", 0.0, jump(36.512, 2), Step, 36.512, 0.01, "jumps from"},
		{"worse upgrade", 0, jump(52.5, -2), Reversal, 52.5, 1, "against its trend"},
		{"cap", 0.0, func(x float64) float64 { return min(x, 63.77) }, Kink, 63.77, 0.02, "stops rising"},
		{"curved cap", 0, func(x float64) float64 { return min(x/(x+100), 0.365) }, Kink, 36.5 / 0.635, 2, "stops rising"},
		{"soft cap", 0, func(x float64) float64 { return min(x, 22+x/2) }, Kink, 44, 2, "rises more slowly"},
		{"peak", 0, func(x float64) float64 { return 5000 - (x-57)*(x-57) }, Reversal, 57, 2, "peaks"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			sim := analysistest.NewSimulator(analysistest.Shaped(c.byDefault, c.shape, analysistest.Scaled), 4096, 1)
			result := analysistest.Sweep(t, sim, analysistest.Axis("x", 0, 100, 10))
			refined, err := Refine(t.Context(), sim, result, DefaultSize)
			if err != nil {
				t.Fatal(err)
			}
			for ans, widest := range map[*answer.Answer]float64{Find(result): 20, refined: c.widest} {
				if len(ans.Detail.(List)) != 1 {
					t.Fatal(ans.Findings)
				}
				if b := ans.Detail.(List)[0]; b.Kind != c.kind || b.Low > c.at || b.High < c.at || b.High-b.Low > widest*1.001 {
					t.Errorf("want a %s at %v within %v, got %s: %s", c.kind, c.at, widest, b.Kind, b.Finding)
				}
				analysistest.WantSaid(t, ans.Findings, c.says)
			}
		})
	}
}

func TestRefineSplitsTwoStepsInOneInterval(t *testing.T) {
	two := func(x float64) float64 { return float64(5 + analysis.SignOf(x-42.5) + analysis.SignOf(x-47.5)) }
	sim := analysistest.NewSimulator(analysistest.Shaped(0, two, analysistest.Scaled), 1024, 1)
	ans, err := Refine(t.Context(), sim, analysistest.Sweep(t, sim, analysistest.Axis("x", 0, 100, 10)), DefaultSize)
	if err != nil || len(ans.Detail.(List)) != 2 {
		t.Fatal(ans, err)
	}
	analysistest.WantSaid(t, ans.Findings, "between x 42 and 43", "between x 47 and 48")
}

func TestNoCurveToBreak(t *testing.T) {
	analysistest.WantSaid(t, Find(analysistest.Sweep(t, analysistest.NewSimulator(analysistest.SixStrikes, 100, 1))).Findings, "No number was varied")
	analysistest.WantSaid(t, Find(analysistest.Sweep(t, analysistest.NewSimulator(analysistest.SixStrikes, 8, 1), analysistest.Axis("d_hp", 1, 50, 1))).Findings, "at least 16 trials")
	analysistest.WantSaid(t, Find(analysistest.Sweep(t, analysistest.NewSimulator(analysistest.SixStrikes, 64, 1), analysistest.Axis("d_hp", 1, 50, 1))).Warnings, "noise can hide")
}

// With a roll of ±2 on each hit, 100 hit points take one hit fewer around 25, 33⅓ and 50 damage.
func TestBlurredSteps(t *testing.T) {
	hits := model.Func(analysistest.Params("damage", 1), func(v model.Values) func(*model.Trial) {
		damage := v.Int("damage")
		return func(t *model.Trial) {
			n := 0
			for hp := 100; hp > 0; n++ {
				hp -= damage + t.Stream.Int(-2, 2)
			}
			t.Number("hits", float64(n))
		}
	})
	ans := Find(analysistest.Sweep(t, analysistest.NewSimulator(hits, 4096, 1), analysistest.Axis("damage", 20, 60, 1)))
	for _, at := range []float64{25, 100.0 / 3, 50} {
		if !slices.ContainsFunc(ans.Detail.(List), func(b Breakpoint) bool { return b.Kind == Step && b.Low < at && at < b.High }) {
			t.Errorf("no step at %v", at)
		}
	}
	if t.Failed() || len(ans.Detail.(List)) != 3 {
		t.Error(ans.Findings)
	}
}

// Truncating twice, as Ultima Online does, makes treads of uneven length.
func TestStaircaseHasAKinkOnlyAtItsCap(t *testing.T) {
	for _, treads := range [][2]float64{{27.8, 31.3}, {17.9, 18.6}, {9, 14}, {4, 4}} {
		stairs := func(x float64) float64 { return 5 + 2*math.Floor(x/treads[0]) + math.Floor(x/treads[1]) }
		for limit, want := range map[float64]int{1000: 0, 60: 1} {
			if want == 1 && treads[0] > 5 {
				continue
			}
			capped := func(x float64) float64 { return stairs(min(x, limit)) }
			found := Find(analysistest.Sweep(t, analysistest.NewSimulator(analysistest.Shaped(0, capped, analysistest.Scaled), 512, 1), analysistest.Axis("x", 10, 125, 1))).Detail.(List)
			kinks := slices.DeleteFunc(found, func(b Breakpoint) bool { return b.Kind != Kink })
			if len(kinks) != want || want == 1 && (kinks[0].Low > limit+4 || kinks[0].High < limit) {
				t.Errorf("treads of %v up to %v: %v", treads, limit, summarise(kinks))
			}
		}
	}
}

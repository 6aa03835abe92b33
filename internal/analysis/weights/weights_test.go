package weights

import (
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
)

func weigh(t *testing.T, sim analysis.Simulator, metric string, stats ...Stat) *answer.Answer {
	t.Helper()
	ans, _, err := Weigh(t.Context(), sim, metric, stats)
	if err != nil {
		t.Fatal(err)
	}
	return ans
}

func TestWeightIntervalsCover(t *testing.T) {
	for metric, seconds := range map[string]float64{"damage": 1, "dps": 2} {
		var power, rating, relative analysistest.Coverage
		for seed := range analysistest.Seeds(150, 1000) {
			stats := weigh(t, analysistest.NewSimulator(analysistest.Swing, 2048, seed), metric, Stat{"power", 5}, Stat{"rating", 50}).Detail.(*Weights).Stats
			power.Add(stats[0].PerPoint, 0.5*1.1/seconds)
			rating.Add(stats[1].PerPoint, 0.04/seconds)
			relative.Add(*stats[1].Relative, 0.04/0.55)
		}
		power.Check(t, metric+" by power")
		rating.Check(t, metric+" by rating")
		relative.Check(t, metric+", rating relative to power")
	}
}

func TestWeightsNameTheCap(t *testing.T) {
	for _, at := range []float64{230, 250, 275} {
		sim := analysistest.NewSimulator(analysistest.Swing, 20_000, 1)
		sim.Base.Set = model.Values{"rating": at}
		ans := weigh(t, sim, "damage", Stat{"power", 5}, Stat{"rating", 50})
		power, rating := ans.Detail.(*Weights).Stats[0], ans.Detail.(*Weights).Stats[1]
		if power.Uneven || !rating.Uneven || rating.Cap == nil {
			t.Fatal(ans.Findings)
		}
		below, above := 0.04*(min(at, 250)-(at-50))/50, 0.04*max(250-at, 0)/50
		if math.Abs(rating.Below.Value-below) > 0.005 || math.Abs(rating.Above.Value-above) > 0.005 {
			t.Errorf("at %v, want slopes %v and %v: %v", at, below, above, ans.Findings)
		}
		if c := rating.Cap; c.Low > 250 || c.High < 250 || c.High-c.Low > 25 {
			t.Errorf("at %v: %s", at, c.Finding)
		}
		analysistest.WantSaid(t, ans.Findings, "rating has two weights", "The cap: damage stops rising")
	}
}

func TestWeightsAtABoundAndOfNothing(t *testing.T) {
	ans := weigh(t, analysistest.NewSimulator(analysistest.Swing, 4096, 1), "damage", Stat{"hat", 1}, Stat{"flat", 0.1})
	hat, flat := ans.Detail.(*Weights).Stats[0], ans.Detail.(*Weights).Stats[1]
	if hat.PerPoint.Value != 0 || hat.PerPoint.High == 0 || flat.Relative != nil {
		t.Errorf("a stat that does nothing: %+v", hat)
	}
	if flat.Below != nil || math.Abs(flat.PerPoint.Value-1) > 1e-9 {
		t.Errorf("a stat at its minimum: %+v", flat)
	}
	analysistest.WantSaid(t, ans.Findings, "Whether hat changes damage is too close to call")
	analysistest.WantSaid(t, ans.Warnings, "no relative weights")
}

func TestWeightErrors(t *testing.T) {
	for want, stat := range map[string]Stat{`did you mean "power"`: {"powr", 1}, "must be above 0": {"power", 0}} {
		_, _, err := Weigh(t.Context(), analysistest.NewSimulator(analysistest.Swing, 100, 1), "damage", []Stat{stat})
		analysistest.WantError(t, err, want)
	}
	_, _, err := Weigh(t.Context(), analysistest.NewSimulator(analysistest.Weapons, 100, 1), "damage", []Stat{{"weapon", 1}})
	analysistest.WantError(t, err, "weapon is not a number")
}

func TestTheStrongestStatIsNamedOnlyIfItStandsClear(t *testing.T) {
	m := model.Func(analysistest.Params("a", 10, "b", 10, "c", 10), func(v model.Values) func(*model.Trial) {
		a, b, c := v.Float("a"), v.Float("b"), v.Float("c")
		return func(t *model.Trial) {
			t.Number("y", a*t.Stream.Uniform(0, 2)+b*t.Stream.Uniform(0, 2)-c*t.Stream.Uniform(0, 6))
		}
	})
	sim := analysistest.NewSimulator(m, 2048, 1)
	got := weigh(t, sim, "y", Stat{"a", 1}, Stat{"b", 1}, Stat{"c", 1}).Findings
	if got[0] != "c is the strongest stat for y, point for point." || !strings.HasPrefix(got[1], "A point of c lowers y by") {
		t.Errorf("got %q", got)
	}
	analysistest.WantSaid(t, weigh(t, sim, "y", Stat{"a", 1}, Stat{"b", 1}).Findings[:1], "too close to call between")
}

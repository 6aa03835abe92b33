package analysis

import (
	"math"
	"testing"

	"github.com/swingset/swingset/model"
)

// swing has a mean damage of (15 + power/2) × (1 + crit chance), where each 10 of rating give 1% up to 25%.
var swing = model.Func(append(params("power", 50, "rating", 100, "hat", 0), model.Param{Name: "flat", Default: 0.0, Min: new(0.0)}),
	func(v model.Values) func(*model.Trial) {
		power, crit, flat := v.Float("power"), min(v.Float("rating")/1000, 0.25), v.Float("flat")
		return func(t *model.Trial) {
			damage := float64(t.Stream.Int(10, 20)) + power/2
			if t.Stream.Chance(crit) {
				damage *= 2
			}
			t.Number("damage", damage+flat)
			t.Ratio("dps", damage, float64(t.Stream.Int(1, 3)))
		}
	})

func weigh(t *testing.T, sim Simulator, metric string, stats ...Stat) *Answer {
	t.Helper()
	answer, _, err := Weigh(t.Context(), sim, metric, stats)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestWeightIntervalsCover(t *testing.T) {
	for metric, seconds := range map[string]float64{"damage": 1, "dps": 2} {
		var power, rating, relative coverage
		for seed := range seeds(150, 1000) {
			stats := weigh(t, simulator(swing, 2048, seed), metric, Stat{"power", 5}, Stat{"rating", 50}).Weights.Stats
			power.add(stats[0].PerPoint, 0.5*1.1/seconds)
			rating.add(stats[1].PerPoint, 0.04/seconds)
			relative.add(*stats[1].Relative, 0.04/0.55)
		}
		power.check(t, metric+" by power")
		rating.check(t, metric+" by rating")
		relative.check(t, metric+", rating relative to power")
	}
}

func TestWeightsNameTheCap(t *testing.T) {
	for _, at := range []float64{230, 250, 275} {
		sim := simulator(swing, 20_000, 1)
		sim.Base.Set = model.Values{"rating": at}
		answer := weigh(t, sim, "damage", Stat{"power", 5}, Stat{"rating", 50})
		power, rating := answer.Weights.Stats[0], answer.Weights.Stats[1]
		if power.Uneven || !rating.Uneven || rating.Cap == nil {
			t.Fatal(answer.Findings)
		}
		below, above := 0.04*(min(at, 250)-(at-50))/50, 0.04*max(250-at, 0)/50
		if math.Abs(rating.Below.Value-below) > 0.005 || math.Abs(rating.Above.Value-above) > 0.005 {
			t.Errorf("at %v, want slopes %v and %v: %v", at, below, above, answer.Findings)
		}
		if c := rating.Cap; c.Low > 250 || c.High < 250 || c.High-c.Low > 25 {
			t.Errorf("at %v: %s", at, c.Finding)
		}
		wantSaid(t, answer.Findings, "rating has two weights", "The cap: damage stops rising")
	}
}

func TestWeightsAtABoundAndOfNothing(t *testing.T) {
	answer := weigh(t, simulator(swing, 4096, 1), "damage", Stat{"hat", 1}, Stat{"flat", 0.1})
	hat, flat := answer.Weights.Stats[0], answer.Weights.Stats[1]
	if hat.PerPoint.Value != 0 || hat.PerPoint.High == 0 || flat.Relative != nil {
		t.Errorf("a stat that does nothing: %+v", hat)
	}
	if flat.Below != nil || math.Abs(flat.PerPoint.Value-1) > 1e-9 {
		t.Errorf("a stat at its minimum: %+v", flat)
	}
	wantSaid(t, answer.Findings, "Whether hat changes damage is too close to call")
	wantSaid(t, answer.Warnings, "no relative weights")
}

func TestWeightErrors(t *testing.T) {
	for want, stat := range map[string]Stat{`did you mean "power"`: {"powr", 1}, "must be above 0": {"power", 0}} {
		_, _, err := Weigh(t.Context(), simulator(swing, 100, 1), "damage", []Stat{stat})
		wantError(t, err, want)
	}
	_, _, err := Weigh(t.Context(), simulator(weapons, 100, 1), "damage", []Stat{{"weapon", 1}})
	wantError(t, err, "weapon is not a number")
}

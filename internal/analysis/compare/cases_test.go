package compare

import (
	"math"
	"testing"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/montecarlo"
)

func TestPairingSharpensTheDuel(t *testing.T) {
	sim := analysistest.OpenRules(t, "bench/duel.star", 20_000, nil)
	var paired, apart float64
	for sim.Base.Seed = range uint64(8) {
		result := analysistest.Sweep(t, sim, montecarlo.Axis{Name: "crit", Values: []any{0.25, 0.26}})
		a, b := result.Cells[0].Metric("rounds"), result.Cells[1].Metric("rounds")
		paired += math.Pow(distributions.Difference(a, b).StdErr, 2)
		apart += math.Pow(a.Estimate().StdErr, 2) + math.Pow(b.Estimate().StdErr, 2)
	}
	if t.Logf("pairing cuts the variance %.1f times", apart/paired); apart/paired < 8 {
		t.Error("want 8 times")
	}
}

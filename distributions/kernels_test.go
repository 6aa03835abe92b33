package distributions

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func sameBits(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool {
		return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
	})
}

func sameTotals(a, b []lanes) bool {
	return slices.EqualFunc(a, b, func(x, y lanes) bool { return x.sum() == y.sum() })
}

func TestKernelsMatchPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for runs := 1; runs <= BatchCount; runs++ {
		column := func() []float64 { return make([]float64, runs*batchRun) }
		x, y := column(), column()
		for i := range x {
			x[i] = []float64{math.NaN(), 0, float64(r.IntN(9)-4) / 2, 1000 * r.NormFloat64()}[r.IntN(4)]
			y[i] = float64(r.IntN(7) - 3)
		}
		rest, restGo, limb, limbGo := column(), column(), column(), column()
		totals, totalsGo := make([]lanes, runs), make([]lanes, runs)

		low, high, present := scan(x, rest, totals)
		lowGo, highGo, presentGo := scanGo(x, restGo, totalsGo)
		if low != lowGo || high != highGo || present != presentGo || !sameBits(rest, restGo) || !sameTotals(totals, totalsGo) {
			t.Errorf("scan differs on %d runs", runs)
		}
		zeros, halves := countTwo(x, 0, 0.5)
		if zerosGo, halvesGo := countTwoGo(x, 0, 0.5); zeros != zerosGo || halves != halvesGo {
			t.Errorf("countTwo differs on %d runs", runs)
		}
		for unit, left := 1.0, true; left; unit /= 1 << limbBits {
			left = peel(rest, limb, totals, unit)
			if left != peelGo(restGo, limbGo, totalsGo, unit) || !slices.Equal(rest, restGo) || !slices.Equal(limb, limbGo) || !sameTotals(totals, totalsGo) {
				t.Fatalf("peel differs on %d runs", runs)
			}
			if dot(limb, y) != dotGo(limb, y) {
				t.Errorf("dot differs on %d runs", runs)
			}
		}
		divide(x, y, rest, limb)
		if divideGo(x, y, restGo, limbGo); !sameBits(rest, restGo) || !sameBits(limb, limbGo) {
			t.Errorf("divide differs on %d runs", runs)
		}
	}
}

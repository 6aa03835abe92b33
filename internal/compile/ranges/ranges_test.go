package ranges

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAnOperationsRangeHoldsAllItsResults(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	interval := func() (Interval, float64) {
		lo := float64(r.IntN(21) - 10)
		width := r.IntN(10)
		return Between(lo, lo+float64(width)), lo + float64(r.IntN(width+1))
	}
	times := func(x, y float64) float64 { return x * y }
	for range 2000 {
		s, x := interval()
		u, y := interval()
		if got := s.Apply(u, times); !got.Has(x * y) {
			t.Fatalf("%v × %v gives %v, without %v", s, u, got, x*y)
		}
		if got := Floored(Quotient(s, u, true)); y != 0 && !got.Has(math.Floor(x/y)) {
			t.Fatalf("%v // %v gives %v, without %v // %v", s, u, got, x, y)
		}
	}
}

func TestWideningComesToAnEnd(t *testing.T) {
	for stepwise, want := range map[float64]int{0: 1, 256: 9} { // to 1, 3, 7, …, 255, and the limit
		f, rounds := Facts{Ints: Between(0, 0)}, 0
		for ; f.Ints.Hi < Tight.StoredInt; rounds++ {
			f = Tight.Widen(&f, &Facts{Ints: Between(0, f.Ints.Hi+1)}, stepwise)
		}
		if rounds != want || f.Ints.Lo != 0 {
			t.Errorf("it took %d rounds to %v, not %d", rounds, f.Ints, want)
		}
	}
}

package distributions_test

import (
	"math"
	"testing"

	"github.com/swingset/swingset/distributions"
)

// waiting returns the law of the flips until a head, listed up to last. The tail lies above that.
func waiting(last int) *distributions.Law {
	law := &distributions.Law{Present: 1, Mean: 2, Low: 2, High: 2, SD: math.Sqrt2, Min: 1, Max: math.NaN()}
	for flips := 1; flips <= last; flips++ {
		law.Points = append(law.Points, distributions.Point{Value: float64(flips), Probability: math.Ldexp(1, -flips)})
	}
	law.Tail, law.TailFrom = math.Ldexp(1, -last), float64(last+1)
	return law
}

func TestATailHidesOnlyTheQuantilesThatItCouldMove(t *testing.T) {
	anywhere := waiting(5)
	anywhere.TailFrom = math.Inf(-1)
	hidden := math.NaN()
	for _, c := range []struct {
		law         *distributions.Law
		level, want float64
	}{
		{waiting(5), 0.5, 1}, {waiting(5), 0.75, 2}, {waiting(5), 0.95, 5}, {waiting(5), 0.99, hidden}, {waiting(7), 0.99, 7},
		{anywhere, 0.25, 1}, {anywhere, 0.6, 2}, {anywhere, 0.76, hidden}, {anywhere, 0.01, hidden},
	} {
		got := c.law.Summary().Quantile(c.level)
		if got != c.want && (!math.IsNaN(got) || !math.IsNaN(c.want)) {
			t.Errorf("with a tail of %v from %v, quantile %v is %v, not %v", c.law.Tail, c.law.TailFrom, c.level, got, c.want)
		}
	}
}

func TestAMedianOnTheEdgeOfAValueSurvivesRounding(t *testing.T) {
	die := &distributions.Law{Present: 1}
	for face := range 12 {
		die.Points = append(die.Points, distributions.Point{Value: float64(face + 1), Probability: 1.0 / 12})
	}
	if got := die.Summary().Quantile(0.5); got != 6 { // six twelfths add up to 0.49999999999999994
		t.Errorf("the median of a d12 is %v", got)
	}
}

func TestALawIsStoredWhole(t *testing.T) {
	data, _ := waiting(5).Summary().AppendBinary(nil)
	var s distributions.Summary
	if err := s.UnmarshalBinary(data); err != nil || s.Mean() != 2 || !math.IsNaN(s.Max()) || s.Law().Tail != 1.0/32 || len(s.Law().Points) != 5 {
		t.Errorf("read back %+v, %v", s.Law(), err)
	}
	for cut := 1; cut < len(data); cut++ {
		if s.UnmarshalBinary(data[:cut]) == nil {
			t.Fatalf("%d bytes of %d were accepted", cut, len(data))
		}
	}
}

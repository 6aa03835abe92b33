package digits

import (
	"math"
	"testing"
)

func TestBoundedFigures(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		value, low, high float64
		percent          bool
		want             string
	}{
		{1.0 / 3, 1.0 / 3, 1.0 / 3, true, "33.3333333%"},
		{3.5, 3.5 - 1e-14, 3.5 + 1e-14, false, "3.5"},
		{1e-12, 1e-12, 1e-12, true, "1e-10%"},
		{1 - 1e-12, 1 - 1e-12, 1 - 1e-12, true, "99.9999999999%"},
		{68851080.4228, 68851080.42, 68851080.43, false, "68,851,080.4"},
		{1.23456789, 1.2345678, 1.2345679, false, "1.234568"},
		{0.5, 0.49, 0.51, true, "50.0% ± 1.0%"},
		{12, 12, inf, false, "at least 12"},
		{0, -1e-16, 1e-16, false, "0"},
		{math.NaN(), 7, 9, false, "7 to 9"},
		{math.NaN(), -inf, inf, false, Missing},
	} {
		if got := Bounded(c.value, c.low, c.high, c.percent, InFull); got != c.want {
			t.Errorf("%v, from %v to %v, is %q, not %q", c.value, c.low, c.high, got, c.want)
		}
	}
}

func TestOdds(t *testing.T) {
	for chance, want := range map[float64]string{
		0: "", 0.01: "", 1.0 / 1296: "1 in 1,300", 3.41353e-06: "1 in 293,000", 1 / 999_999.0: "1 in 1 million", 1e-12: "1 in 1 trillion", 1e-18: "1 in 1e+18",
	} {
		if got := Odds(chance); got != want {
			t.Errorf("%v is %q, not %q", chance, got, want)
		}
	}
}

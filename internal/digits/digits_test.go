package digits

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbers(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct{ got, want string }{
		{Interval(19.350315, 19.334, 19.3666), "19.350 ± 0.016"},
		{Interval(19.350315, 19.30, 19.40), "19.35 ± 0.05"},
		{Interval(123456.7, 123000, 123880), "123,500 ± 400"},
		{Interval(-0.0001, -0.0501, 0.0499), "0.00 ± 0.05"},
		{Interval(42, 42, 42), "42"},
		{Interval(1.0/3, nan, nan), "0.333333"},
		{Interval(nan, nan, nan), Missing},
		{Interval(2, 1.5, 9), "2 (2 to 9)"},
		{Interval(3e20, 2.9e20, 3.1e20), "3.00e+20 ± 1.0e+19"},
		{PercentInterval(0.54227, 0.5392, 0.5454), "54.2% ± 0.3%"},
		{PercentInterval(0, 0, 0.0000384), "0% (0% to 0.0038%)"},
		{PercentInterval(0, 0, 3.2311774989595327e-27), "0% (0% to 3.2e-25%)"},
		{PercentInterval(1, 0.9999616, 1), "100% (99.9962% to 100%)"},
		{Percent(0.99999, 0.9, 1), "99.999%"},
		{Percent(0.00001, 0, 0.1), "0.001%"},
		{Percent(0.5, 0.5, 0.5), "50%"},
		{Bounds(0.5392, 0.5454, true), "53.9% to 54.5%"},
		{Number(1234), "1234"},
		{Number(1234567), "1,234,567"},
		{Number(-0.5), "-0.5"},
		{Significant(1234.56, 3), "1235"},
		{Significant(0.012345, 3), "0.0123"},
		{Significant(0.05, 12), "0.05"},
		{Count(-1200), "-1,200"},
		{Counted(1, "cell"), "1 cell"},
		{Counted(100000, "trial"), "100,000 trials"},
		{Value(1e6), "1000000"},
		{Full(0.1), "0.1"},
		{Full(nan), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestOnlyCertaintyReadsAsCertain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		share := rapid.Float64Range(1e-18, 0.5).Draw(t, "share")
		if rapid.Bool().Draw(t, "near one") {
			share = 1 - max(share, 1e-15)
		}
		margin := rapid.Float64Range(0, 0.5).Draw(t, "margin")
		shown := Percent(share, share-margin, share+margin)
		value, err := strconv.ParseFloat(strings.TrimSuffix(shown, "%"), 64)
		if err != nil || value <= 0 || value >= 100 {
			t.Fatalf("%v reads as %s", share, shown)
		}
	})
}

package rules_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/swingset/swingset/model"
)

func rollsOf(t *testing.T, expression string, count int) []float64 {
	return mustPlay(t, mustLoad(t, inTrial(`return {"x": `+expression+`}`)), model.Batch{Count: count}).Columns[0].Values
}

func TestDiceTextHasTheKnownRangeAndMean(t *testing.T) {
	const count = 40_000
	for text, want := range map[string]struct{ lo, hi, mean float64 }{
		"2d6+1":           {3, 13, 8},
		"d%":              {1, 100, 50.5},
		" 1D8 + d4 − 2 ":  {0, 10, 5},
		"-1d4-1d4+10":     {2, 8, 5},
		"7":               {7, 7, 7},
		"4d6kh3":          {3, 18, 15869.0 / 1296},
		"4d6dl1":          {3, 18, 15869.0 / 1296},
		"4d6kl3":          {3, 18, 21 - 15869.0/1296},
		"2d20kh":          {1, 20, 13.825}, // the sum of k(2k − 1)/400
		"2d20kl1+2d20dh1": {2, 40, 2 * 7.175},
	} {
		rolls := rollsOf(t, fmt.Sprintf("dice(%q)", text), count)
		mean, sd := stat.MeanStdDev(rolls, nil)
		if slices.Min(rolls) < want.lo || slices.Max(rolls) > want.hi || math.Abs(mean-want.mean) > 4.5*sd/math.Sqrt(count) {
			t.Errorf("%s gave %v to %v with mean %v, want %v", text, slices.Min(rolls), slices.Max(rolls), mean, want)
		}
	}
}

func TestDiceTextRollsAsItsNumbersDo(t *testing.T) {
	wantEqual(t, rollsOf(t, `dice("2d6+1")`, 99), rollsOf(t, "dice(2, 6) + 1", 99))
}

func TestMistakesInDiceText(t *testing.T) {
	for text, want := range map[string]string{
		`""`: "write dice as in", `"2d"`: "write dice as in", `"2d6+"`: "write dice as in", `"2d6 1"`: "write dice as in",
		`"2d6!"`: `cannot roll "2d6!"`, `"2d6*2"`: "write dice as in", `"1.5d6"`: "write dice as in", `"1d0"`: "at least one side",
		`"2d6kh3"`: "more dice than the 2", `"2d6dl3"`: "more dice than the 2", `"101d6kh3"`: "over 100 dice",
		`"600000d6+600000d6"`: "limit of 1,000,000", `"d99999999999999999999"`: "over 2^32", `"1+" * 200`: "200 characters",
		`6`: "missing argument for sides", `"2d6", 6`: "n must be an int",
	} {
		wantError(t, failure(t, inTrial(`return {"x": dice(`+text+`)}`), "", 1), want)
	}
}

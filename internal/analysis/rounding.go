package analysis

import (
	"cmp"
	"math"
	"strconv"

	"github.com/swingset/swingset/internal/answer"
)

// AreWhole reports whether none of the numbers has a fraction.
func AreWhole(numbers ...float64) bool {
	for _, x := range numbers {
		if x != math.Trunc(x) {
			return false
		}
	}
	return true
}

// Tidy drops the float drift from a result of decimal arithmetic.
func Tidy(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 13, 64), 64)
	return x + 0
}

// CompareRounded is [cmp.Compare], except that numbers which only rounding parts are equal. A stable sort then keeps true ties in order.
func CompareRounded(a, b float64) int {
	const lastBits = 2e-14
	if math.Abs(a-b) <= lastBits*min(math.Abs(a), math.Abs(b)) {
		return 0
	}
	return cmp.Compare(a, b)
}

// Shifted returns x + by without drift, even where the two nearly cancel.
func Shifted(x, by float64) float64 {
	if AreWhole(x, by) {
		return x + by
	}
	return RoundTo(x+by, max(math.Abs(x), math.Abs(by))*1e-13)
}

// PowerOfTen returns the greatest that is no more than x.
func PowerOfTen(x float64) float64 {
	text := strconv.FormatFloat(x, 'e', 12, 64)
	power, _ := strconv.ParseFloat("1"+text[len("1.")+12:], 64)
	return power
}

// RoundTo rounds x to the last decimal place that is no wider than width.
func RoundTo(x, width float64) float64 {
	if !(width > 0) || !answer.Finite(width) {
		return x
	}
	place := PowerOfTen(width)
	return Tidy(math.Round(x/place) * place)
}

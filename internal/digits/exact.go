package digits

import (
	"math"
	"strconv"
	"strings"
)

// The significant digits shown of a figure that was worked out exactly: where it stands by itself, and in passing.
const (
	InFull  = 9
	InBrief = 6
)

// Bounded formats a figure whose bounds hold the truth, as a percentage if asked. It shows
// up to so many significant digits, and spells out bounds that leave fewer than six.
func Bounded(value, low, high float64, asPercent bool, most int) string {
	format, withBounds := Significant, Interval
	if asPercent {
		format, withBounds = exactPercent, PercentInterval
	}
	width := high - low
	switch {
	case math.IsNaN(value) && (math.IsNaN(width) || math.IsInf(low, 0)):
		return Missing
	case math.IsNaN(value) && !math.IsInf(high, 0): // a quantile that a tail could move
		return format(low, InBrief) + " to " + format(high, InBrief)
	case width == 0, value == 0 && low < 0 && width < 1e-6: // a mean of 0 has rounding on both sides
		return format(value, most)
	case math.IsInf(low, 0) && math.IsInf(high, 0), math.IsNaN(width):
		return "about " + format(value, InBrief)
	case math.IsInf(high, 0):
		return "at least " + format(low, InBrief)
	case math.IsInf(low, 0):
		return "at most " + format(high, InBrief)
	}
	known := math.Floor(math.Log10(math.Abs(value) / width))
	if known < InBrief {
		return withBounds(value, low, high)
	}
	return format(value, min(most, int(known)))
}

// exactPercent formats a share to so many significant digits, or to more if it would otherwise read 100%.
func exactPercent(share float64, digits int) string {
	value := share * 100
	if size := math.Abs(value); size != 0 && size < 1e-6 {
		return strconv.FormatFloat(value, 'g', digits, 64) + "%"
	}
	const floatDigits = 17
	shown := Significant(value, digits)
	for ; strings.TrimPrefix(shown, "-") == "100" && math.Abs(share) != 1 && digits < floatDigits; digits++ {
		shown = Significant(value, digits+1)
	}
	return shown + "%"
}

// Odds formats a small chance as people say it: "1 in 293,000" or "1 in 1 trillion".
// For a chance of 0, or of 1 in 1,000 or more, it returns nothing.
func Odds(chance float64) string {
	if !(chance > 0 && chance < 1e-3) {
		return ""
	}
	rounded := strconv.FormatFloat(1/chance, 'g', 3, 64)
	tries, err := strconv.ParseFloat(rounded, 64)
	if err != nil || tries >= 1e15 {
		return "1 in " + rounded
	}
	if tries < 1e6 {
		return "1 in " + Count(int64(tries))
	}
	names := []string{"million", "billion", "trillion"}
	for tries /= 1e6; tries >= 1000; tries /= 1000 {
		names = names[1:]
	}
	return "1 in " + Significant(tries, 3) + " " + names[0]
}

// Package digits formats numbers for people: no more digits than an interval
// supports, and never 0% or 100% for a share that is neither.
package digits

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Missing stands for a value that does not apply.
const Missing = "–"

// exactDigits is the number of significant digits shown for a value with no error.
const exactDigits = 6

// maxPlaces is the most decimal places shown without an exponent.
const maxPlaces = 12

// Estimate formats a value with no more digits than its interval supports.
func Estimate(value, low, high float64) string {
	return rounded(value, (high-low)/2)
}

// Interval formats a value with its margin of error: "19.350 ± 0.016". A
// lopsided interval is spelled out, and a value with no spread stands alone.
func Interval(value, low, high float64) string {
	return withInterval(value, low, high, rounded)
}

// Percent formats a share from 0 to 1 with no more digits than its interval
// supports, but with enough that it reads 0% or 100% only if it is.
func Percent(share, low, high float64) string {
	return percent(share, (high-low)/2)
}

// PercentInterval is [Interval] for a share: "54.2% ± 0.3%", "0% (0% to 0.004%)".
func PercentInterval(share, low, high float64) string {
	return withInterval(share, low, high, percent)
}

// Bounds formats an interval's ends, "19.334 to 19.366", as percentages if asked.
func Bounds(low, high float64, asPercent bool) string {
	format := rounded
	if asPercent {
		format = percent
	}
	margin := (high - low) / 2
	return format(low, margin) + " to " + format(high, margin)
}

func withInterval(value, low, high float64, format func(value, margin float64) string) string {
	margin := (high - low) / 2
	shown := format(value, margin)
	switch {
	case math.IsNaN(value) || !(margin > 0) || math.IsInf(margin, 0):
		return shown
	case math.Abs((low+high)/2-value) > margin/8:
		return shown + " (" + format(low, margin) + " to " + format(high, margin) + ")"
	}
	return shown + " ± " + format(margin, margin)
}

// decimals returns the place of the last digit that a margin supports: its first
// digit, or its second when the first is 1 or 2. Tens are -1.
func decimals(margin float64) int {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(margin, 'e', 1, 64), "e")
	place, _ := strconv.Atoi(exponent)
	if mantissa[0] < '3' {
		place--
	}
	return -place
}

// supported reports whether margin says anything about the digits of value.
func supported(value, margin float64) bool {
	return margin > math.Abs(value)*1e-12 && !math.IsInf(margin, 0)
}

func rounded(value, margin float64) string {
	if !supported(value, margin) || math.IsInf(value, 0) {
		return Number(value)
	}
	return Fixed(value, decimals(margin))
}

func percent(share, margin float64) string {
	if math.IsNaN(share) {
		return Missing
	}
	value := share * 100
	if share == 0 || math.Abs(share) == 1 {
		return Number(value) + "%"
	}
	exact := !supported(share, margin)
	places := 2
	if !exact {
		places = max(decimals(margin*100), 0)
	}
	for ; places <= maxPlaces; places++ {
		shown, _ := strconv.ParseFloat(strconv.FormatFloat(math.Abs(value), 'f', places, 64), 64)
		if shown != 0 && shown != 100 {
			break
		}
	}
	if places > maxPlaces && !exact && math.Abs(value) < 1 {
		return scientific(value, decimals(margin*100)) + "%"
	}
	if places > maxPlaces {
		return strconv.FormatFloat(value, 'g', -1, 64) + "%"
	}
	shown := Fixed(value, places)
	if exact {
		shown = strings.TrimSuffix(strings.TrimRight(shown, "0"), ".")
	}
	return shown + "%"
}

// Fixed formats a value to the given decimal places (-1 rounds to tens), with
// commas between thousands from 10,000 up.
func Fixed(value float64, places int) string {
	if math.IsNaN(value) {
		return Missing
	}
	if math.Abs(value) >= 1e15 || places > maxPlaces {
		return scientific(value, places)
	}
	if places < 0 {
		unit := math.Pow10(-places)
		value, places = math.Round(value/unit)*unit, 0
	}
	digits := strconv.FormatFloat(value, 'f', places, 64)
	if strings.Trim(digits, "-0.") == "" {
		digits = strings.TrimPrefix(digits, "-")
	}
	return group(digits, 5)
}

func scientific(value float64, places int) string {
	if value == 0 || math.IsInf(value, 0) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	digits := int(math.Floor(math.Log10(math.Abs(value)))) + places
	return strconv.FormatFloat(value, 'e', min(max(digits, 0), exactDigits-1), 64)
}

// Number formats a value that has no interval, such as a quantile: whole numbers
// in full, others to six significant digits.
func Number(value float64) string { return Significant(value, exactDigits) }

// Significant formats a value to at most that many significant digits, but
// never rounds away the digits before the decimal point.
func Significant(value float64, digits int) string {
	size := math.Abs(value)
	switch {
	case math.IsNaN(value):
		return Missing
	case size == 0:
		return "0"
	case size >= 1e15 || size < 1e-6:
		return strconv.FormatFloat(value, 'g', digits, 64)
	}
	places := max(digits-1-int(math.Floor(math.Log10(size))), 0)
	shown := group(strconv.FormatFloat(value, 'f', places, 64), 5)
	if places > 0 {
		shown = strings.TrimSuffix(strings.TrimRight(shown, "0"), ".")
	}
	return shown
}

// Count formats a count with commas between thousands.
func Count[T int | int64](n T) string { return group(strconv.FormatInt(int64(n), 10), 4) }

// Counted formats a count with its noun: "1 cell", "1,200 cells".
func Counted[T int | int64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// group puts commas into a number whose whole part has at least that many digits.
func group(number string, least int) string {
	start := len(number) - len(strings.TrimPrefix(number, "-"))
	end := strings.IndexByte(number+".", '.')
	if end-start < least {
		return number
	}
	for i := end - 3; i > start; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}

// Value formats a parameter's value as it would be typed after --set.
func Value(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case bool:
		return strconv.FormatBool(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return Full(v)
	case fmt.Stringer: // a list, or None
		return v.String()
	}
	return ""
}

// Full formats a number with the fewest digits that read back as the same
// float64, and NaN as "".
func Full(value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

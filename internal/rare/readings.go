package rare

import (
	"strconv"
	"strings"
)

// AnyKeyOf names the reading that stands for a missing key of a tally.
func AnyKeyOf(tally string) string { return "\x00" + tally }

// reading returns a trial's share in a metric, named as a row of the summary table is.
func (r Result) reading(metric string) Reading {
	if whole, split, isSplit := strings.Cut(metric, "|"); isSplit && r.Metrics != nil {
		if by, value, ok := strings.Cut(split, "="); ok && r.Metrics[whole+"|"+by] == (Reading{}) {
			if !r.has(by, value) {
				return Reading{}
			}
			metric = whole
		}
	}
	reading, found := r.Metrics[metric]
	if label, _, isLabel := strings.Cut(metric, "="); isLabel {
		reading.Denominator = r.Metrics[label].Denominator
		return reading
	}
	for tally := metric; !found && tally != ""; {
		tally = tally[:max(strings.LastIndex(tally, "."), 0)]
		reading, found = r.Metrics[AnyKeyOf(tally)]
	}
	return reading
}

// has reports whether a trial's label, bool or number has the value that a split spells.
func (r Result) has(metric, value string) bool {
	if r.Metrics[metric+"="+value].Numerator == 1 {
		return true
	}
	reading := r.reading(metric)
	if reading.Denominator == 0 {
		return false
	}
	if value == "true" || value == "false" {
		return (reading.Numerator == 1) == (value == "true")
	}
	number, err := strconv.ParseFloat(value, 64)
	return err == nil && number == reading.Numerator
}

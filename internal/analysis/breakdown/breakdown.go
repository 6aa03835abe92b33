// Package breakdown reads what happens within trials, for the terminal and the page to draw
// and to put into words: the [Course] of a series, the [Shares] of a tally, and how far the
// sides of a split differ.
//
// A sentence claims a rise, a peak or a largest share only if the paired difference stands out
// from noise, with the 5% risk shared among the comparisons that could have been made.
package breakdown

import (
	"cmp"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// AxisName returns what a series' points are counted in. Those of a plain list have only their index.
func AxisName(part model.Part) string { return cmp.Or(part.Axis, "index") }

// Place returns "day 12", or for an axis that is named as a unit, "12 seconds".
func Place(part model.Part) string {
	if strings.HasSuffix(part.Axis, "s") {
		return digits.Full(part.At) + " " + part.Axis
	}
	return AxisName(part) + " " + digits.Full(part.At)
}

// Called returns a metric's name for a sentence: "gold at day 12" for gold[12].
func Called(m montecarlo.Metric) string {
	if m.Part.Shape != model.Series || m.Part.Axis == "" || m.Split.By != "" {
		return m.Name
	}
	return m.Part.Of + " at " + Place(m.Part)
}

// SplitName returns "win=true".
func SplitName(s montecarlo.Split) string { return s.By + "=" + s.Value }

// TotalOf returns the metric that is a tally's total.
func TotalOf(g montecarlo.Group) montecarlo.Metric {
	return montecarlo.Metric{Name: g.Name, Kind: model.Number, Part: model.Part{Shape: model.Tally, Of: g.Metrics[0].Part.Of}, Split: g.Split}
}

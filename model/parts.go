package model

import (
	"fmt"
	"math"
	"strconv"
)

// A Shape says whether a metric stands alone or belongs with others.
type Shape uint8

// The shapes.
const (
	Single Shape = iota
	Series       // points along an axis, such as gold by day
	Tally        // amounts by key, such as damage by source; a missing key counts as 0
)

// MaxPoints is the length of the longest series.
const MaxPoints = 2000

// A Part places a metric in a series or a tally. That of any other metric is the zero Part.
//
// A tally is reported as a number for each key that the trial has, and one more for their
// total, whose Key is empty. Wherever the total has a value, a key without one counts as 0.
type Part struct {
	Shape Shape
	Of    string  // the series or the tally: "gold". A tally that is all a trial returns has no name
	Axis  string  // what a series' points are counted in: "day". A plain list has none
	At    float64 // a point's place on the axis
	Key   string  // in a tally
}

// Name returns the metric's name: "gold[3]", "damage.fire", or "damage" for a tally's total.
func (p Part) Name() string {
	switch {
	case p.Shape == Series:
		return p.Of + "[" + strconv.FormatFloat(p.At, 'f', -1, 64) + "]"
	case p.Of == "" && p.Key == "":
		return "(total)"
	case p.Of == "" || p.Key == "":
		return p.Of + p.Key
	}
	return p.Of + "." + p.Key
}

// String says what the part is, for a message.
func (p Part) String() string {
	switch {
	case p.Shape == Single:
		return "a metric by itself"
	case p.Shape == Series && p.Axis == "":
		return "a point of a list"
	case p.Shape == Series:
		return fmt.Sprintf("a point of a series by %s", p.Axis)
	case p.Key == "":
		return "a tally"
	}
	return "a key of a tally"
}

// An Axis places the points of a series at Start, Start + Step, and so on.
type Axis struct {
	Name        string
	Start, Step float64
}

// Point returns the i-th point of a series. Its place is rounded to the decimal that was
// meant, so the fourth of 0, 0.1, … is 0.3 and not 0.30000000000000004.
func (a Axis) Point(series string, i int) Part {
	at := a.Start + float64(float64(i)*a.Step)
	if at != math.Trunc(at) {
		const digits = 13 // of the larger term; a float64 has nearly 16
		_, exponent := math.Frexp(max(math.Abs(a.Start), math.Abs(float64(i)*a.Step)))
		scale := math.Pow10(min(max(digits-exponent*3/10, 0), 22)) // 2^10 is about 10^3, and 10^22 is exact
		at = math.Round(at*scale) / scale
	}
	return Part{Shape: Series, Of: series, Axis: a.Name, At: at + 0}
}

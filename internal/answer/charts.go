package answer

import (
	"fmt"
	"math"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// MaxRows is the most named rows that a figure shows. Its table has them all.
const MaxRows = 40

// IntervalName is what a figure calls its whiskers or its band.
const IntervalName = "95% interval"

// Drawn returns the first of the items, as many as a figure has rows for.
func Drawn[T any](items []T) []T { return items[:min(len(items), MaxRows)] }

// DrawnNote says that a figure shows only the first of its rows, or nothing if it shows all.
func DrawnNote(total int, adjective string) string {
	if total <= MaxRows {
		return ""
	}
	return fmt.Sprintf(" The %d %s of %s are drawn; the table has all.", MaxRows, adjective, digits.Count(total))
}

// CurvePoints returns a curve's points, with the IDs that id gives them.
func CurvePoints(curve []Point, id func(Point) int) []plots.Point {
	points := make([]plots.Point, len(curve))
	for i, p := range curve {
		points[i] = plots.Point{X: p.X, Y: p.Y.Value, Low: p.Y.Low, High: p.Y.High, ID: id(p)}
	}
	return points
}

// CurveAxis returns the axis along a curve.
func CurveAxis(name string, points []plots.Point) plots.Axis {
	xs := make([]float64, len(points))
	for i, p := range points {
		xs[i] = p.X
	}
	return NumberAxis(name, xs)
}

// NumberAxis returns the axis for a parameter's rising values. It is
// logarithmic if an even one would crowd most of them into a corner.
func NumberAxis(name string, values []float64) plots.Axis {
	axis := plots.Axis{Title: name, Whole: true}
	for _, v := range values {
		axis.Whole = axis.Whole && v == float64(int64(v))
	}
	if n := len(values); n >= 4 && values[0] > 0 {
		first, middle, last := values[0], values[n/2], values[n-1]
		axis.Log = last >= 50*first && middle-first < (last-first)/6 && values[1] >= 1.2*first && last >= 1.2*values[n-2]
	}
	return axis
}

// Bracket writes the two values that something lies between: "36→37".
func Bracket(low, high float64) string {
	if low == high {
		return digits.Number(low)
	}
	return digits.Number(low) + "→" + digits.Number(high)
}

// Dot returns the mark of an estimate in a row of a figure.
func Dot(e Estimate, colour plots.Color, id int) plots.Estimate {
	return plots.Estimate{Value: e.Value, Low: e.Low, High: e.High, Color: colour, ID: id}
}

// Within appends the slice of a grid that a title is about, if there is one.
func Within(title, where string) string {
	if where == "" {
		return title
	}
	return title + " (" + where + ")"
}

// GroupBy splits items by name, in the order in which the names first appear.
func GroupBy[T any](items []T, name func(T) string) (names []string, groups [][]T) {
	places := map[string]int{}
	for _, item := range items {
		key := name(item)
		if _, seen := places[key]; !seen {
			places[key], names, groups = len(names), append(names, key), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], item)
	}
	return names, groups
}

// WinAxis keeps a map of nearly even fights pale, instead of stretching noise over every colour.
func WinAxis(title string) plots.Axis {
	return plots.Axis{Title: title, Percent: true, Include: []float64{0.4, 0.6}}
}

// MetricAxis returns the axis for a metric, which is in percent for a rate.
func MetricAxis(title string, rate bool) plots.Axis { return plots.Axis{Title: title, Percent: rate} }

// TileText writes an estimate for a tile of a heat map: to whole percents or three
// digits, or fewer if its interval supports no more.
func TileText(e Estimate, rate bool) string {
	switch {
	case math.IsNaN(e.Value):
		return ""
	case !rate && e.Exact:
		return digits.Significant(e.Value, 3)
	case !rate:
		if short, supported := digits.Significant(e.Value, 3), digits.Estimate(e.Value, e.Low, e.High); len(short) <= len(supported) {
			return short
		}
		return digits.Estimate(e.Value, e.Low, e.High)
	case e.Value > 0 && e.Value < 0.01:
		return "<1%"
	case e.Value > 0.99 && e.Value < 1:
		return ">99%"
	}
	return digits.Fixed(e.Value*100, 0) + "%"
}

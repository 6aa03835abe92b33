package caveat

import (
	"slices"

	"github.com/swingset/swingset/montecarlo"
)

// A survey of a cell costs at least a compilation, so a large result gets one of a sample.
const (
	fewCells    = 8  // are all surveyed
	mostChoices = 16 // of a parameter that is no number
)

// MostSurveyedMetrics is how many of a result's metrics are asked about.
const MostSurveyedMetrics = 64

// CellsToSurvey returns a diagonal of the grid, and the first cell that fell short of a precision.
func CellsToSurvey(r *montecarlo.Result) []int {
	if len(r.Cells) <= fewCells || len(r.Plan.Cells) > 0 {
		return Sample(len(r.Cells))
	}
	cells := diagonal(r.Plan.Vary)
	if short := slices.IndexFunc(r.Cells, func(c *montecarlo.Cell) bool { return c.Imprecise }); short >= 0 {
		cells = append(cells, short)
	}
	return cells
}

// diagonal returns as few cells as will hold every telling value of every axis.
func diagonal(axes []montecarlo.Axis) []int {
	places, count := make([][]int, len(axes)), 0
	for i, axis := range axes {
		places[i] = tellingPlaces(axis)
		count = max(count, len(places[i]))
	}
	cells := make([]int, count)
	for k := range cells {
		for i, axis := range axes {
			// Each axis starts one place further on, so that no value meets only the others' first, which is often 0.
			cells[k] = cells[k]*len(axis.Values) + places[i][(k+i)%len(places[i])]
		}
	}
	return cells
}

// tellingPlaces returns the places of all of a few values. Of a sweep, it returns the
// ends, the middle and the second, where a chance that starts from 0 is at its rarest.
func tellingPlaces(axis montecarlo.Axis) []int {
	n := len(axis.Values)
	_, isInt := axis.Values[0].(int64)
	_, isFloat := axis.Values[0].(float64)
	if n > fewCells && (isInt || isFloat) {
		return []int{0, 1, n / 2, n - 1}
	}
	places := make([]int, min(n, mostChoices))
	for i := range places {
		places[i] = i * n / len(places)
	}
	return places
}

// metricsToSurvey returns those of which a precision was asked, and then the first of the others.
func metricsToSurvey(r *montecarlo.Result, others []montecarlo.Metric) (names []string) {
	for _, metric := range slices.Concat(r.Metrics, r.Totals) {
		if _, asked := r.Plan.Precision[metric.Name]; asked {
			names = append(names, metric.Name)
		}
	}
	most := len(names) + MostSurveyedMetrics
	for _, metric := range others {
		if _, asked := r.Plan.Precision[metric.Name]; !asked && len(names) < most {
			names = append(names, metric.Name)
		}
	}
	return names
}

// Sample returns the numbers below n if they are few, and otherwise the first, the last and some
// between. Those follow the golden ratio, since even strides could keep to one row of a grid.
func Sample(n int) []int {
	picked := make([]int, min(n, fewCells))
	for i := range picked {
		picked[i] = i
	}
	if n <= fewCells {
		return picked
	}
	const goldenRatio, one = 40503, 1 << 16 // 0.618 in 16 bits
	for i := range picked {
		picked[i] = i * goldenRatio % one * n / one
	}
	picked[len(picked)-1] = n - 1
	slices.Sort(picked)
	return slices.Compact(picked)
}

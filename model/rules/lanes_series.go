package rules

import (
	"math"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/model"
)

// A listOutput turns the lists that the machine's trials leave, a row for each, into a column for each point.
type listOutput struct {
	lanes.List
	metric compile.Metric
	points []model.Part // of the longest list so far
	rows   [][]float64
}

// blockRows is how many trials are turned at a time. Their rows stay in the L1 cache, and each column gets whole lines of it.
const blockRows = 32

// write reports false if the items do not fit the columns.
func (l *listOutput) write(env *compile.Env, out *model.Outcomes) bool {
	var columns []*model.Column // by point; nil until it has a value
	for first := 0; first < out.Len(); first += blockRows {
		longest := 0
		l.rows = l.rows[:0]
		for position := first; position < min(first+blockRows, out.Len()); position++ {
			l.rows = append(l.rows, l.Items(position))
			longest = max(longest, len(l.Items(position)))
		}
		if !l.reach(longest) {
			return false
		}
		for k := range longest {
			if k == len(columns) {
				columns = append(columns, nil)
			}
			if !l.writePoint(env, k, first, &columns[k], out) {
				return false
			}
		}
	}
	return true
}

// reach places the first count points. It reports false if two have the same name.
func (l *listOutput) reach(count int) bool {
	for k := len(l.points); k < count; k++ {
		point := l.metric.Axis.Point(l.metric.Name, k)
		if k > 0 && point == l.points[k-1] {
			return false
		}
		l.points = append(l.points, point)
	}
	return true
}

// writePoint copies the k-th item of each of the present rows, which start at a position, to its column.
func (l *listOutput) writePoint(env *compile.Env, k, first int, column **model.Column, out *model.Outcomes) bool {
	var numbers []float64
	if *column != nil && (*column).Kind == model.Number {
		numbers = (*column).Values[first:]
	}
	for i, row := range l.rows {
		if k >= len(row) {
			continue
		}
		x := row[k]
		if i < len(numbers) && math.Abs(x) <= math.MaxFloat64 && math.IsNaN(numbers[i]) {
			numbers[i] = x + 0 // −0 becomes 0
			continue
		}
		x, kind, ok := env.Point(x)
		if !ok {
			return false
		}
		if math.IsNaN(x) {
			continue
		}
		if *column == nil {
			*column, _ = out.PartColumn(l.points[k], kind)
		}
		if *column == nil || (*column).Kind != kind || !math.IsNaN((*column).Values[first+i]) {
			return false
		}
		(*column).Values[first+i] = x
	}
	return true
}

package interp

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

var errTooManyPoints = fmt.Errorf("with the points of their series there are over %s metrics, which is the limit; report fewer or shorter series", digits.Count(model.MaxMetrics))

func (m *metricList) addSeries(name string, axis model.Axis, values starlark.Indexable) error {
	if values.Len() > model.MaxPoints {
		return fmt.Errorf("series %q has %s points, and the limit is %s; keep every tenth with values[::10], or gather them in a timeline",
			name, digits.Count(values.Len()), digits.Count(model.MaxPoints))
	}
	for k := range values.Len() {
		point := axis.Point(name, k)
		switch v := builtins.Unwrap(values.Index(k)); v.(type) {
		case starlark.NoneType:
		case starlark.Int, starlark.Float, starlark.Bool:
			if err := m.addValue(Metric{Name: point.Name(), Part: point}, v); err != nil {
				return err
			}
		default:
			return fmt.Errorf("metric %q is %s; a list that is reported holds numbers, bools or None, so return a list for each figure, or count names in a tally()",
				point.Name(), builtins.Describe(v))
		}
	}
	return nil
}

// addTally adds a tally's keys and then their total. That is summed in the order of their names, which every engine knows.
func (m *metricList) addTally(name string, amounts *starlark.Dict) error {
	whole, first := model.Part{Shape: model.Tally, Of: name}, len(m.list)
	for key, amount := range amounts.Entries() {
		key, amount = m.plainKey(key), builtins.Unwrap(amount)
		part := whole
		part.Key = builtins.KeyText(key)
		if _, isText := key.(starlark.String); !isText && part.Key == "" {
			return fmt.Errorf("a key of a tally that is reported must be a string, a number or a bool, not %s; convert it with str(x)", builtins.Describe(key))
		}
		if err := CheckName("metric", name+".", part.Key); err != nil {
			return err
		}
		switch amount.(type) {
		case starlark.Int, starlark.Float, starlark.Bool:
		default:
			return fmt.Errorf("metric %q is %s; a tally holds numbers", part.Name(), builtins.Describe(amount))
		}
		if err := m.addValue(Metric{Name: part.Name(), Part: part}, amount); err != nil {
			return err
		}
		m.list[len(m.list)-1].Kind = model.Number // True counts as 1
		m.names = append(m.names, part.Name())
	}
	total := 0.0
	for _, key := range slices.SortedFunc(slices.Values(m.list[first:]), func(a, b Metric) int { return strings.Compare(a.Name, b.Name) }) {
		total += key.Value
	}
	return m.addValue(Metric{Name: whole.Name(), Part: whole}, starlark.Float(total))
}

// countPoints returns how many of a batch's columns are parts of series.
func countPoints(out *model.Outcomes) (n int) {
	for _, c := range out.Columns {
		if c.Part.Shape == model.Series {
			n++
		}
	}
	return n
}

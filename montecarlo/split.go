package montecarlo

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/model"
)

// The limits on splits, in all of a run's cells together.
const (
	maxSplitValues  = 64   // of one metric that is split by
	maxSplitMetrics = 8192 // that all splits add
)

// A Split is the trials in which one of [Plan.By] had one value. The zero Split is all trials.
type Split struct {
	By    string // "win"
	Value string // "true", a label's value, or a whole number
}

// suffix returns the end of the names of the split's metrics.
func (s Split) suffix() string {
	if s.By == "" {
		return ""
	}
	return "|" + s.By + "=" + s.Value
}

// TrialsIn returns how many of the cell's trials are in a split.
func (c *Cell) TrialsIn(s Split) int64 {
	if s.By == "" && c.IsExact() {
		return 1
	}
	if s.By == "" {
		return c.Trials - c.Unfinished
	}
	m, found := c.find(s.By + s.suffix())
	if !found {
		return 0
	}
	return m.summary.N()
}

// countsSplit reports whether m is a metric split by itself, as in "win|win=true".
// That serves only to count the split's trials, and has no row.
func (m Metric) countsSplit() bool { return m.Split.By != "" && m.Name == m.Split.By+m.Split.suffix() }

func tooManyValues(by string) error {
	return fmt.Errorf("cannot split by %q: it takes over %d values, which is the limit; have the rules return a coarser one, such as a bool", by, maxSplitValues)
}

// A subset is the trials of a batch that are in one split.
type subset struct {
	Split
	// gate holds 0 for each trial that is in it and NaN for the rest, so adding it to a column leaves only its own values.
	gate []float64
	// ofTotal says that it is split by a tally's total, whose keys need that total, and not just its count.
	ofTotal bool
}

// divide finds the subsets of a batch, for the next call of add. Its error is a [*model.TrialError].
func (g *gatherer) divide(by []string, first int64, out *model.Outcomes) error {
	g.subsets = g.subsets[:0]
	for _, name := range by {
		column := splitColumn(name, out)
		if column == nil {
			continue
		}
		var values []float64
		for position, v := range column.Values {
			if math.IsNaN(v) || slices.Contains(values, v) {
				continue
			}
			text, err := splitValue(column, v)
			if err == nil && len(values) == maxSplitValues {
				err = tooManyValues(name)
			}
			if err != nil {
				return &model.TrialError{Trial: first + int64(position), Err: err}
			}
			values = append(values, v)
			g.addSubset(Split{name, text}, column, v)
		}
	}
	return nil
}

func (g *gatherer) addSubset(split Split, by *model.Column, wanted float64) {
	g.subsets = slices.Grow(g.subsets, 1)[:len(g.subsets)+1] // which keeps the gate of an earlier batch
	s := &g.subsets[len(g.subsets)-1]
	s.Split, s.gate = split, s.gate[:0]
	s.ofTotal = role{part: by.Part}.isTotal()
	for _, v := range by.Values {
		gate := math.NaN()
		if v == wanted {
			gate = 0
		}
		s.gate = append(s.gate, gate)
	}
}

// splitColumn returns the values to split by, with the zeros of a tally's key filled in, or nil if the batch has none.
func splitColumn(name string, out *model.Outcomes) *model.Column {
	var own, total *model.Column
	for _, c := range out.Columns {
		switch {
		case c.Name == name:
			own = c
		case (role{part: c.Part}).isTotal() && (c.Part.Of == "" || strings.HasPrefix(name, c.Name+".")):
			total = c
		}
	}
	if total == nil || own != nil && !(role{part: own.Part}).isKey() {
		return own
	}
	filled := &model.Column{Name: name, Values: make([]float64, out.Len())}
	for position, sum := range total.Values {
		if own != nil && !math.IsNaN(own.Values[position]) {
			filled.Values[position] = own.Values[position]
		} else if math.IsNaN(sum) {
			filled.Values[position] = sum
		}
	}
	return filled
}

// splitValue spells one of a column's values.
func splitValue(c *model.Column, v float64) (string, error) {
	const kinds = "a split needs a bool, a label or a small whole number"
	switch {
	case c.Kind == model.Rate:
		return strconv.FormatBool(v == 1), nil
	case c.Kind == model.Label:
		return c.Labels[int(v)], nil
	case c.Kind == model.Ratio:
		return "", fmt.Errorf("cannot split by %q: it is a ratio, and %s", c.Name, kinds)
	case v != math.Trunc(v):
		return "", fmt.Errorf("cannot split by %q: it is %v here, and %s", c.Name, v, kinds)
	}
	return strconv.FormatFloat(v, 'f', -1, 64), nil
}

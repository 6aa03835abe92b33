package store

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

var trialColumns = []string{"cell", "trial", "unfinished"}

// A keptMetric is a metric as trials report it: a label is one, not one for each value.
type keptMetric struct {
	name   string
	kind   model.Kind
	labels []string // sorted
	total  string   // of a tally's key, the name of the tally's total

	values, denominators *floats // of its columns
}

func keptMetrics(r *montecarlo.Result) []*keptMetric {
	var kept []*keptMetric
	labels := map[string]*keptMetric{}
	for _, m := range slices.Concat(r.Metrics, r.Totals) {
		if m.Split.By != "" {
			continue
		}
		if m.Kind != model.Label {
			kept = append(kept, &keptMetric{name: m.Name, kind: m.Kind})
			if m.Part.Key != "" {
				kept[len(kept)-1].total = model.Part{Shape: model.Tally, Of: m.Part.Of}.Name()
			}
			continue
		}
		if labels[m.Label] == nil {
			labels[m.Label] = &keptMetric{name: m.Label, kind: m.Kind}
			kept = append(kept, labels[m.Label])
		}
		labels[m.Label].labels = append(labels[m.Label].labels, strings.TrimPrefix(m.Name, m.Label+"="))
	}
	return kept
}

// columns makes m's columns, with the names that name gives out.
func (m *keptMetric) columns(name func(string) string) []column {
	switch m.kind {
	case model.Rate:
		c := &bools{floats{name: name(m.name)}}
		m.values = &c.floats
		return []column{c}
	case model.Label:
		var labels texts
		for _, label := range m.labels {
			labels.add(validText(label))
		}
		c := &categories{floats{name: name(m.name)}, labels.take()}
		m.values = &c.floats
		return []column{c}
	case model.Ratio:
		m.values, m.denominators = &floats{name: name(m.name + ".numerator")}, &floats{name: name(m.name + ".denominator")}
		return []column{m.values, m.denominators}
	}
	m.values = &floats{name: name(m.name)}
	return []column{m.values}
}

// add appends the values at some positions of a batch.
func (m *keptMetric) add(out *model.Outcomes, from, to int) {
	start := len(m.values.values)
	i := slices.IndexFunc(out.Columns, func(c *model.Column) bool { return c.Name == m.name && c.Kind == m.kind })
	if i < 0 {
		m.values.values = append(m.values.values, slices.Repeat([]float64{math.NaN()}, to-from)...)
	} else {
		m.values.values = append(m.values.values, out.Columns[i].Values[from:to]...)
	}
	added := m.values.values[start:]
	switch {
	case m.total != "":
		m.fillZeros(added, out, from)
	case m.kind == model.Ratio:
		for k, v := range added {
			if !math.IsNaN(v) {
				v = out.Columns[i].Denominators[from+k]
			}
			m.denominators.add(v)
		}
	case m.kind == model.Label && i >= 0:
		places := make([]float64, len(out.Columns[i].Labels))
		for k, label := range out.Columns[i].Labels {
			place, _ := slices.BinarySearch(m.labels, label)
			places[k] = float64(place)
		}
		for k, v := range added {
			if !math.IsNaN(v) {
				added[k] = places[int(v)]
			}
		}
	}
}

// fillZeros gives a tally's key its 0 in the trials that had the tally without it.
func (m *keptMetric) fillZeros(values []float64, out *model.Outcomes, from int) {
	i := slices.IndexFunc(out.Columns, func(c *model.Column) bool { return c.Name == m.total })
	if i < 0 {
		return
	}
	for k, v := range values {
		if math.IsNaN(v) && !math.IsNaN(out.Columns[i].Values[from+k]) {
			values[k] = 0
		}
	}
}

// A trialTable writes trials in record batches of one size, however they were played.
type trialTable struct {
	*table
	cell       integers[int32]
	trial      integers[int64]
	unfinished bools
	metrics    []*keptMetric
	batchRows  int
}

func newTrialTable(o *output, r *montecarlo.Result) *trialTable {
	t := &trialTable{metrics: keptMetrics(r)}
	t.cell.name, t.trial.name, t.unfinished.name = trialColumns[0], trialColumns[1], trialColumns[2]
	columns, taken := []column{&t.cell, &t.trial, &t.unfinished}, slices.Clone(trialColumns)
	for _, m := range t.metrics {
		columns = append(columns, m.columns(func(name string) string {
			taken = append(taken, unused(name, "metric", taken))
			return taken[len(taken)-1]
		})...)
	}
	t.table, t.batchRows = newTable(o, columns...), max(batchBytes/8/len(columns), 1024)
	return t
}

// add appends the trials at some positions of a chunk.
func (t *trialTable) add(c chunk, out *model.Outcomes, from, end int) error {
	for from < end {
		start := len(t.cell.values)
		to := min(end, from+t.batchRows-start)
		for position := from; position < to; position++ {
			t.cell.add(c.cell)
			t.trial.add(c.first + int64(position))
			t.unfinished.add(0)
		}
		for _, position := range out.Unfinished {
			if position >= from && position < to {
				t.unfinished.values[start+position-from] = 1
			}
		}
		for _, m := range t.metrics {
			m.add(out, from, to)
		}
		if from = to; len(t.cell.values) == t.batchRows && t.flush() != nil {
			return t.err
		}
	}
	return nil
}

// writeTrials writes the trials that r counts, by cell and then by number.
func writeTrials(o *output, r *montecarlo.Result, s *spool) (err error) {
	for index, count := range s.covered(len(r.Cells), r.Plan.First) {
		if count < r.Cells[index].Trials {
			return errors.New("the result counts trials that were not kept")
		}
	}
	var (
		t       = newTrialTable(o, r)
		written = make([]int64, len(r.Cells))
		out     model.Outcomes
		buffer  []byte
	)
	for _, c := range s.sorted() {
		if int(c.cell) >= len(r.Cells) {
			break
		}
		start := c.first - r.Plan.First
		from, end := written[c.cell]-start, min(int64(c.count), r.Cells[c.cell].Trials-start)
		if from >= end {
			continue
		}
		if buffer, err = s.read(c, &out, buffer); err != nil {
			return err
		}
		if err := t.add(c, &out, int(from), int(end)); err != nil {
			return err
		}
		written[c.cell] += end - from
	}
	return t.close()
}

// eachTrials reads trials.arrow back, as batches of one cell's trials.
func (f *Folder) eachTrials(visit func(cell int, first int64, out *model.Outcomes) error) error {
	metrics := keptMetrics(f.Result)
	var out model.Outcomes
	return f.eachRecord(trialsFile, func(record arrow.Record) error {
		cells, trials := record.Column(0).(*array.Int32).Int32Values(), record.Column(1).(*array.Int64)
		for from, to := 0, 0; from < len(cells); from = to {
			for to < len(cells) && cells[to] == cells[from] {
				to++
			}
			out.Reset(to - from)
			if err := readOutcomes(record.Columns(), from, metrics, &out); err != nil {
				return err
			}
			if err := visit(int(cells[from]), trials.Value(from), &out); err != nil {
				return err
			}
		}
		return nil
	})
}

func readOutcomes(arrays []arrow.Array, from int, metrics []*keptMetric, out *model.Outcomes) error {
	for position, unfinished := 0, arrays[2].(*array.Boolean); position < out.Len(); position++ {
		if unfinished.Value(from + position) {
			out.Unfinished = append(out.Unfinished, position)
		}
	}
	arrays = arrays[len(trialColumns):]
	for _, m := range metrics {
		c, err := out.Column(m.name, m.kind)
		if err != nil {
			return err
		}
		c.Labels = append(c.Labels, m.labels...)
		readValues(arrays[0], from, c.Values)
		if arrays = arrays[1:]; m.kind == model.Ratio {
			readValues(arrays[0], from, c.Denominators)
			arrays = arrays[1:]
		}
	}
	return nil
}

// readValues sets those of values that are not null.
func readValues(a arrow.Array, from int, values []float64) {
	for i := range values {
		if a.IsNull(from + i) {
			continue
		}
		switch a := a.(type) {
		case *array.Float64:
			values[i] = a.Value(from + i)
		case *array.Dictionary:
			values[i] = float64(a.GetValueIndex(from + i))
		case *array.Boolean:
			if values[i] = 0; a.Value(from + i) {
				values[i] = 1
			}
		}
	}
}

package store

import (
	"math"
	"slices"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// batchBytes is about the size of a record batch.
const batchBytes = 2 << 20

// writeSummary writes the summary table, and each row's batch totals.
func writeSummary(o *output, r *montecarlo.Result) error {
	var (
		names         = r.Columns()
		cell          = &integers[int32]{name: "cell"}
		params        = newParamColumns(r, names[1:])
		metric        = &texts{name: "metric"}
		n, unfinished = newCounts("n", r), newUnfinishedColumn(r)
		numerators    = &lists{floats{name: "batch_numerators"}, distributions.BatchCount}
		denominators  = &lists{floats{name: "batch_denominators"}, distributions.BatchCount}
		stats         [len(montecarlo.Row{}.Stats)]floats
		columns       = append(append([]column{cell}, params.columns...), metric, n)
	)
	for i := range stats {
		stats[i].name = names[len(columns)]
		columns = append(columns, &stats[i])
	}
	for _, totals := range [...]*lists{numerators, denominators} {
		totals.name = unused(totals.name, "summary", names)
	}
	columns = append(columns, unfinished, numerators, denominators)
	var parts *partColumns
	if formatOf(r) > 1 {
		parts = newPartColumns(names)
		columns = append(columns, parts.all()...)
	}
	t := newTable(o, columns...)
	for row := range r.Rows() {
		cell.add(int32(row.Cell))
		params.add(row.Cell)
		metric.add(validText(row.Metric.Name))
		n.add(row.N)
		for i, v := range row.Stats {
			stats[i].add(v)
		}
		unfinished.add(r.Cells[row.Cell])
		if parts != nil {
			parts.add(row.Metric)
		}
		batches := row.Summary.Batches()
		numerators.values = append(numerators.values, batches.Numerators[:]...)
		denominators.values = append(denominators.values, batches.Denominators[:]...)
		if 16*len(numerators.values) >= batchBytes && t.flush() != nil {
			break
		}
	}
	return t.close()
}

// partColumns spell out the name of a row of a series, a tally or a split, so that no script need take it apart.
type partColumns struct {
	of, axis, key, by, value texts
	at                       floats
}

func newPartColumns(taken []string) *partColumns {
	name := func(name string) string { return unused(name, "summary", taken) }
	return &partColumns{
		of: texts{name: name("part_of")}, axis: texts{name: name("axis")}, at: floats{name: name("at")},
		key: texts{name: name("key")}, by: texts{name: name("by")}, value: texts{name: name("by_value")},
	}
}

func (p *partColumns) all() []column { return []column{&p.of, &p.axis, &p.at, &p.key, &p.by, &p.value} }

func (p *partColumns) add(m montecarlo.Metric) {
	p.of.add(validText(m.Part.Of))
	p.axis.add(validText(m.Part.Axis))
	if isPoint(m) {
		p.at.add(m.Part.At)
	} else {
		p.at.add(math.NaN())
	}
	p.key.add(validText(m.Part.Key))
	p.by.add(validText(m.Split.By))
	p.value.add(validText(m.Split.Value))
}

// unused returns name, with a prefix for as long as it is among those taken.
func unused(name, prefix string, taken []string) string {
	for slices.Contains(taken, name) {
		name = prefix + "." + name
	}
	return name
}

// paramColumns holds a typed column for each varied parameter.
type paramColumns struct {
	result  *montecarlo.Result
	columns []column
}

func newParamColumns(r *montecarlo.Result, names []string) paramColumns {
	p := paramColumns{result: r}
	for i, param := range r.Varied {
		var c column
		switch {
		case always(r, param, "bool"):
			c = &bools{floats{name: names[i]}}
		case always(r, param, "int"):
			c = &integers[int64]{name: names[i]}
		case always(r, param, "int", "float"):
			c = &floats{name: names[i]}
		default: // lists, and values of several kinds, are written as they would be typed
			c = &texts{name: names[i]}
		}
		p.columns = append(p.columns, c)
	}
	return p
}

// always reports whether a parameter has one of some types in every cell.
func always(r *montecarlo.Result, param string, types ...string) bool {
	for cell := range r.Cells {
		if !slices.Contains(types, typeName(r.Value(cell, param))) {
			return false
		}
	}
	return true
}

func (p paramColumns) add(cell int) {
	for i, c := range p.columns {
		value := p.result.Value(cell, p.result.Varied[i])
		switch c := c.(type) {
		case *texts:
			c.add(validText(digits.Value(value)))
		case *bools:
			c.addBool(value.(bool))
		case *integers[int64]:
			c.add(value.(int64))
		case *floats:
			if n, ok := value.(int64); ok {
				c.add(float64(n))
			} else {
				c.add(value.(float64))
			}
		}
	}
}

// writeHistograms writes the bins of every number and ratio, or in an exact result each value's probability.
func writeHistograms(o *output, r *montecarlo.Result) error {
	cell, metric, count := &integers[int32]{name: "cell"}, &texts{name: "metric"}, newCounts("count", r)
	low, high := &floats{name: "low"}, &floats{name: "high"}
	probability := &floats{name: "probability"}
	columns := []column{cell, metric, low, high, count}
	if r.Plan.Exact {
		columns = append(columns, probability)
	}
	t := newTable(o, columns...)
	for index, c := range r.Cells {
		for _, m := range r.Metrics {
			if m.Kind != model.Number && m.Kind != model.Ratio {
				continue
			}
			name, s := validText(m.Name), c.Metric(m.Name)
			bins := s.Bins()
			if law := s.Law(); law != nil {
				for _, p := range law.Points {
					bins = append(bins, distributions.Bin{Low: p.Value, High: p.Value})
					probability.add(p.Probability)
				}
			}
			for _, bin := range bins {
				cell.add(int32(index))
				metric.add(name)
				low.add(bin.Low)
				high.add(bin.High)
				count.add(bin.Count)
			}
			if 32*len(cell.values)+len(metric.data) >= batchBytes && t.flush() != nil {
				return t.err
			}
		}
	}
	return t.close()
}

// writeCells writes a row for each cell, with the exact state that Open reads back.
func writeCells(o *output, r *montecarlo.Result) (err error) {
	var (
		cell                 = &integers[int32]{name: "cell"}
		name                 = &texts{name: "name"}
		trials, unfinished   = newCounts("trials", r), newUnfinishedColumn(r)
		abandoned, imprecise = &bools{floats{name: "abandoned"}}, &bools{floats{name: "imprecise"}}
		state                = &texts{name: "state", binary: true}
	)
	t := newTable(o, cell, name, trials, unfinished, abandoned, imprecise, state)
	for index, c := range r.Cells {
		cell.add(int32(index))
		name.add(validText(r.Describe(index)))
		trials.add(c.Trials)
		unfinished.add(c)
		abandoned.addBool(c.Abandoned)
		imprecise.addBool(c.Imprecise)
		if state.data, err = c.AppendBinary(state.data); err != nil {
			return err
		}
		if state.endRow(); len(state.data) >= batchBytes && t.flush() != nil {
			break
		}
	}
	return t.close()
}

func (f *Folder) readCells() (cells []*montecarlo.Cell, err error) {
	err = f.eachRecord(cellsFile, func(record arrow.Record) error {
		states := record.Column(record.Schema().FieldIndices("state")[0]).(*array.Binary)
		for i := range states.Len() {
			cell := new(montecarlo.Cell)
			if err := cell.UnmarshalBinary(states.Value(i)); err != nil {
				return damaged(f.path(cellsFile), err)
			}
			cells = append(cells, cell)
		}
		return nil
	})
	return cells, err
}

package rules

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/model"
)

// outputs turns what the machine writes into a batch's outcomes.
type outputs struct {
	columns []*model.Column // for each of the program's metrics
	buffers [][]float64
	// undecided holds the columns of the names that may have more than one kind.
	undecided map[compile.Metric]*model.Outcomes
}

// begin returns the buffers that the machine is to fill: the outcomes' own, where it can.
func (o *outputs) begin(program *compile.Program, out *model.Outcomes) [][]float64 {
	o.columns, o.buffers = o.columns[:0], o.buffers[:0]
	clear(o.undecided)
	for _, metric := range program.Metrics {
		holder := out
		if slices.ContainsFunc(program.Metrics, func(m compile.Metric) bool { return m.Name == metric.Name && m != metric }) {
			if holder = new(model.Outcomes); o.undecided == nil {
				o.undecided = map[compile.Metric]*model.Outcomes{}
			}
			holder.Reset(out.Len())
			o.undecided[metric] = holder
		}
		column, _ := holder.Column(metric.Name, metric.Kind) // the name is new to its holder
		o.columns, o.buffers = append(o.columns, column), append(o.buffers, column.Values)
		if metric.Kind == model.Ratio {
			o.buffers = append(o.buffers, column.Denominators)
		}
	}
	return o.buffers
}

// finish reports false if the trials' metrics do not fit together.
func (o *outputs) finish(program *compile.Program, exceptions lanes.Exceptions, out *model.Outcomes) bool {
	for i, column := range o.columns {
		none := math.NaN()
		if column.Kind == model.Label {
			none = 0
		}
		for _, positions := range [...][]int{exceptions.Trapped, exceptions.Unfinished} {
			for _, position := range positions {
				column.Values[position] = none
			}
		}
		if column.Kind == model.Label && !numberLabels(program, column) {
			return false
		}
		if o.undecided[program.Metrics[i]] == nil || !slices.ContainsFunc(column.Values, func(x float64) bool { return !math.IsNaN(x) }) {
			continue
		}
		decided, err := out.Column(column.Name, column.Kind)
		if err != nil {
			return false
		}
		*decided = *column
	}
	return true
}

// numberLabels replaces the machine's strings by their places in column.Labels.
func numberLabels(program *compile.Program, column *model.Column) bool {
	var recent [256]struct {
		bits  uint64
		index float64
	}
	for i := range recent {
		recent[i].index = math.NaN() // for the output 0, which is no label
	}
	for position, output := range column.Values {
		bits := math.Float64bits(output)
		entry := &recent[uint8(bits>>32)]
		if entry.bits != bits {
			entry.bits, entry.index = bits, math.NaN()
			if label, ok := program.Label(output); ok {
				var err error
				if entry.index, err = interp.LabelIndex(column, label); err != nil || len(label) > interp.MaxNameBytes || !utf8.ValidString(label) {
					return false
				}
			}
		}
		column.Values[position] = entry.index
	}
	return true
}

package rules

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/model"
)

// outputs turns what the machine writes into a batch's outcomes.
type outputs struct {
	metrics []compile.Metric
	columns []*model.Column // for each of them
	buffers [][]float64
	// undecided holds the columns of the names that may have more than one kind.
	undecided map[compile.Metric]*model.Outcomes
}

// expect prepares for the metrics of a program.
func (o *outputs) expect(metrics []compile.Metric) {
	kinds := map[string]int{}
	for _, metric := range metrics {
		kinds[metric.Name]++
	}
	o.metrics = metrics
	o.undecided = map[compile.Metric]*model.Outcomes{}
	for _, metric := range metrics {
		if kinds[metric.Name] > 1 {
			o.undecided[metric] = new(model.Outcomes)
		}
	}
}

// begin returns the buffers that the machine is to fill: the outcomes' own, where it can.
func (o *outputs) begin(out *model.Outcomes) [][]float64 {
	o.columns, o.buffers = o.columns[:0], o.buffers[:0]
	for _, metric := range o.metrics {
		holder := out
		if own := o.undecided[metric]; own != nil {
			holder = own
			holder.Reset(out.Len())
		}
		column, _ := holder.Column(metric.Name, metric.Kind) // the name is new to its holder
		o.columns = append(o.columns, column)
		o.buffers = append(o.buffers, column.Values)
		if metric.Kind == model.Ratio {
			o.buffers = append(o.buffers, column.Denominators)
		}
	}
	return o.buffers
}

// finish reports false if the trials' metrics do not fit together.
func (o *outputs) finish(env *compile.Env, exceptions lanes.Exceptions, out *model.Outcomes) bool {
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
		if column.Kind == model.Label && !numberLabels(env, column) {
			return false
		}
		if o.undecided[o.metrics[i]] == nil || !slices.ContainsFunc(column.Values, func(x float64) bool { return !math.IsNaN(x) }) {
			continue
		}
		decided, err := out.Column(column.Name, column.Kind)
		if err != nil {
			return false
		}
		copy(decided.Values, column.Values)
		copy(decided.Denominators, column.Denominators)
		decided.Labels = append(decided.Labels, column.Labels...)
	}
	return true
}

// numberLabels replaces the machine's strings by their places in column.Labels.
func numberLabels(env *compile.Env, column *model.Column) bool {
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
			if label, ok := env.Label(output); ok {
				var err error
				entry.index, err = interp.LabelIndex(column, label)
				if err != nil || len(label) > interp.MaxNameBytes || !utf8.ValidString(label) {
					return false
				}
			}
		}
		column.Values[position] = entry.index
	}
	return true
}

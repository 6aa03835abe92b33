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
	metrics []compile.Metric // all but the lists
	columns []*model.Column  // for each of them
	slots   []int            // and the number of its first output
	lists   []*listOutput
	job     lanes.Batch
	// undecided holds the columns of the names that may have more than one kind.
	undecided map[compile.Metric]*model.Outcomes
}

// expect prepares for the metrics of a program.
func (o *outputs) expect(metrics []compile.Metric) {
	*o = outputs{undecided: map[compile.Metric]*model.Outcomes{}}
	kinds := map[string]int{}
	for _, metric := range metrics {
		if metric.IsList {
			list := &listOutput{metric: metric}
			o.lists, o.job.Lists = append(o.lists, list), append(o.job.Lists, &list.List)
			continue
		}
		kinds[metric.Name]++
		o.metrics, o.slots = append(o.metrics, metric), append(o.slots, len(o.job.Lists))
		o.job.Lists = append(o.job.Lists, nil)
		if metric.Kind == model.Ratio {
			o.job.Lists = append(o.job.Lists, nil)
		}
	}
	o.job.Outputs = make([][]float64, len(o.job.Lists))
	if len(o.lists) == 0 {
		o.job.Lists = nil
	}
	for _, metric := range o.metrics {
		if kinds[metric.Name] > 1 {
			o.undecided[metric] = new(model.Outcomes)
		}
	}
}

// begin readies out for a batch, and returns the machine's job. The buffers that it is to fill are the outcomes' own, where they can be.
func (o *outputs) begin(batch model.Batch, out *model.Outcomes) lanes.Batch {
	o.job.Seed, o.job.First, o.job.Count = batch.Seed, batch.First, batch.Count
	if o.fillsAgain(out, batch.Count) {
		out.Unfinished, out.UnfinishedAt, out.Lanes = out.Unfinished[:0], "", 0
		for _, column := range o.columns {
			column.Labels = column.Labels[:0]
		}
		return o.job
	}
	out.Reset(batch.Count)
	o.columns = o.columns[:0]
	for i, metric := range o.metrics {
		holder := out
		if len(o.undecided) > 0 && o.undecided[metric] != nil {
			holder = o.undecided[metric]
			holder.Reset(out.Len())
		}
		column, _ := interp.Column(holder, metric.Name, metric.Kind, metric.Part) // the name is new to its holder
		o.columns = append(o.columns, column)
		o.job.Outputs[o.slots[i]] = column.Values
		if metric.Kind == model.Ratio {
			o.job.Outputs[o.slots[i]+1] = column.Denominators
		}
	}
	return o.job
}

// fillsAgain reports whether out still has just the columns of the last job. The machine writes every
// value, so they need no blanking, which would be a tenth of the time of the shortest trials.
func (o *outputs) fillsAgain(out *model.Outcomes, count int) bool {
	if count == 0 || out.Len() != count || len(o.columns) == 0 || !slices.Equal(out.Columns, o.columns) {
		return false
	}
	isBuffer := func(values []float64, slot int) bool {
		buffer := o.job.Outputs[slot]
		return len(values) == count && len(buffer) == count && &values[0] == &buffer[0]
	}
	for i, column := range o.columns {
		metric := &o.metrics[i]
		if column.Name != metric.Name || column.Kind != metric.Kind || column.Part != metric.Part || !isBuffer(column.Values, o.slots[i]) {
			return false
		}
		if metric.Kind == model.Ratio && !isBuffer(column.Denominators, o.slots[i]+1) {
			return false
		}
	}
	return true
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
		decided, err := interp.Column(out, column.Name, column.Kind, column.Part)
		if err != nil {
			return false
		}
		copy(decided.Values, column.Values)
		copy(decided.Denominators, column.Denominators)
		decided.Labels = append(decided.Labels, column.Labels...)
	}
	for _, list := range o.lists {
		if !list.write(env, out) {
			return false
		}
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

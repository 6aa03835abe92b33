package rules

import (
	"math"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
)

// readings holds one trial's metrics as a survey of rare rolls takes them: see [rare.Result].
type readings map[string]rare.Reading

func (r readings) add(name string, part model.Part, numerator, denominator float64) {
	if math.IsNaN(numerator) {
		return
	}
	r[name] = rare.Reading{Numerator: numerator, Denominator: denominator}
	if part.Shape == model.Tally && part.Key == "" {
		r[rare.AnyKeyOf(part.Of)] = rare.Reading{Denominator: 1}
	}
}

func (r readings) addLabel(name, label string) {
	r[name] = rare.Reading{Denominator: 1}
	r[name+"="+label] = rare.Reading{Numerator: 1}
}

// readOutcome reads a batch of one trial.
func readOutcome(out *model.Outcomes) readings {
	r := readings{}
	for _, column := range out.Columns {
		switch x := column.Values[0]; {
		case column.Kind == model.Ratio:
			r.add(column.Name, column.Part, x, column.Denominators[0])
		case column.Kind != model.Label:
			r.add(column.Name, column.Part, x, 1)
		case !math.IsNaN(x):
			r.addLabel(column.Name, column.Labels[int(x)])
		}
	}
	return r
}

// An outputReader reads the trials that an evaluator plays.
type outputReader struct {
	program *compile.Program
	env     *compile.Env
	points  map[int][]string // for each metric that is a list, the names of its points so far
	size    int              // of the latest readings
}

func (o *outputReader) read(e *ir.Evaluator) map[string]rare.Reading {
	r := make(readings, o.size)
	outputs := o.program.IR.Outputs
	for i, metric := range o.program.Metrics {
		x := e.Get(outputs[0].Value)
		switch {
		case metric.IsList:
			o.readList(r, i, e.Items(outputs[0]))
		case metric.Kind == model.Ratio:
			outputs = outputs[1:]
			r.add(metric.Name, metric.Part, x, e.Get(outputs[0].Value))
		case metric.Kind != model.Label:
			r.add(metric.Name, metric.Part, x, 1)
		default:
			if label, ok := o.env.Label(x); ok {
				r.addLabel(metric.Name, label)
			}
		}
		outputs = outputs[1:]
	}
	o.size = len(r)
	return r
}

func (o *outputReader) readList(r readings, i int, items []float64) {
	if o.points == nil {
		o.points = map[int][]string{}
	}
	metric, names := o.program.Metrics[i], o.points[i]
	for k, item := range items {
		if k == len(names) {
			names = append(names, metric.Axis.Point(metric.Name, k).Name())
		}
		if x, _, ok := o.env.Point(item); ok {
			r.add(names[k], model.Part{}, x, 1)
		}
	}
	o.points[i] = names
}

package compile

import (
	"math"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/model"
)

// A Metric takes one of a program's outputs, in order, or two if it is a ratio.
// They hold what a model.Column does, except for labels: see Env.Label.
// A name is listed once for each kind that it may have.
type Metric struct {
	Name string
	Kind model.Kind
	Part model.Part
	// IsList says that the output is a whole series along Axis, whose items
	// decide their own kinds: see Env.Point.
	IsList bool
	Axis   model.Axis
}

type output struct {
	Metric
	columns []ir.Value
}

// outputs holds the metrics reported so far.
type outputs struct {
	all      []*output
	byMetric map[Metric]*output
	reported map[string]ir.Value // by name, the trials that have done so
	points   int                 // how many of all are parts of series
}

const (
	// Past this, the interpreter decides whether the result is within its limits.
	maxOutputs = 1000
	// maxPointOutputs is the longest list whose items are outputs of their own.
	maxPointOutputs = 256
)

// claim traps the trials that report a name twice.
func (c *compiler) claim(name string) {
	o := &c.outputs
	if o.reported == nil {
		o.reported, o.byMetric = map[string]ir.Value{}, map[Metric]*output{}
	}
	before, ok := o.reported[name]
	if !ok {
		before = ir.False
	}
	c.b.Trap(c.b.And(c.at.mask, before))
	o.reported[name] = c.b.Merge(c.reporting(), ir.True, before)
}

// reporting returns the trials of the present path.
func (c *compiler) reporting() ir.Value {
	if c.at.parent == nil {
		return ir.True
	}
	return c.at.mask
}

func (c *compiler) output(metric Metric, columns ...ir.Value) {
	c.claim(metric.Name)
	o := &c.outputs
	out := o.byMetric[metric]
	if out == nil {
		isPoint := metric.IsList || metric.Part.Shape == model.Series
		if len(o.all) == model.MaxMetrics || !isPoint && len(o.all)-o.points == maxOutputs {
			c.fail()
		}
		if isPoint {
			o.points++
		}
		none := c.b.Constant(math.NaN())
		if metric.Kind == model.Label || metric.IsList {
			none = c.b.Constant(0)
		}
		out = &output{metric, []ir.Value{none, none}[:len(columns)]}
		o.all, o.byMetric[metric] = append(o.all, out), out
	}
	for i, col := range columns {
		out.columns[i] = c.b.Merge(c.reporting(), col, out.columns[i])
	}
}

func (o *outputs) finish() (metrics []Metric, columns []ir.Output) {
	for _, out := range o.all {
		metrics = append(metrics, out.Metric)
		for _, col := range out.columns {
			columns = append(columns, ir.Output{Name: out.Name, Value: col, IsList: out.IsList})
		}
	}
	return metrics, columns
}

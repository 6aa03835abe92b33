package compile

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// A Metric takes one of a program's outputs, in order, or two if it is a ratio.
// They hold what a model.Column does, except for labels: see Env.Label.
// A name is listed once for each kind that it may have.
type Metric struct {
	Name string
	Kind model.Kind
}

type output struct {
	Metric
	columns  []ir.Value
	reported ir.Value
}

// outputs holds the metrics reported so far.
type outputs struct {
	all    []*output
	byName map[string][]*output
}

// Past these, the interpreter decides whether the result is within its limits.
const (
	maxMetricDepth = 8
	maxOutputs     = 1000
)

// report records what trial returned.
func (c *compiler) report(result value) {
	c.moveTo(c.request.Trial.Position())
	c.forCases(result, func(part value) { c.reportGroup("", part, maxMetricDepth) })
}

func (c *compiler) reportGroup(prefix string, group value, depth int) {
	if c.typeOf(group) != string(shapes.Dict) || depth == 0 {
		c.fail()
	}
	entry := func(key, item value) {
		name, ok := key.(starlark.String)
		c.spend(1)
		if !ok || !c.request.ValidName(prefix, string(name)) {
			c.fail()
		}
		c.reportValue(prefix+string(name), item, depth)
	}
	if o, ok := group.(*object); ok {
		c.eachEntry(o, func(k int) { entry(c.key(o, k), c.cell(o, shapes.ItemCell(k))) })
		return
	}
	for key, item := range group.(*starlark.Dict).Entries() {
		entry(key, item)
	}
}

func (c *compiler) reportValue(name string, v value, depth int) {
	// Adding 0 turns −0 into 0.
	number := func(v value) ir.Value {
		r := c.lift(c.finite(v))
		if !r.Numbers().Has(0) {
			return r.col
		}
		return c.b.Binary(ir.Add, r.col, c.b.Constant(0))
	}
	switch shapes.Kind(c.typeOf(v)) {
	case "":
		c.forCases(v, func(part value) { c.reportValue(name, part, depth) })
	case "NoneType":
	case "number":
		c.output(Metric{name, model.Number}, number(v))
	case "bool":
		c.output(Metric{name, model.Rate}, c.lift(c.countBool(v)).col)
	case "string":
		c.output(Metric{name, model.Label}, c.lift(v).col)
	case shapes.Dict:
		c.forCases(v, func(part value) { c.reportGroup(name+".", part, depth-1) })
	case shapes.Ratio:
		c.forCases(v, func(part value) {
			if constant, ok := part.(builtins.Ratio); ok {
				c.output(Metric{name, model.Ratio}, c.b.Constant(constant.Numerator+0), c.b.Constant(constant.Denominator+0))
				return
			}
			o := part.(*object)
			c.output(Metric{name, model.Ratio}, number(c.cell(o, 0)), number(c.cell(o, 1)))
		})
	default:
		c.fail()
	}
}

func (c *compiler) output(metric Metric, columns ...ir.Value) {
	var out *output
	for _, other := range c.outputs.byName[metric.Name] {
		c.b.Trap(c.b.And(c.at.mask, other.reported)) // reported twice
		if other.Metric == metric {
			out = other
		}
	}
	if out == nil {
		if len(c.outputs.all) == maxOutputs {
			c.fail()
		}
		none := c.b.Constant(math.NaN())
		if metric.Kind == model.Label {
			none = c.b.Constant(0)
		}
		out = &output{metric, []ir.Value{none, none}[:len(columns)], ir.False}
		c.outputs.add(out)
	}
	mask := c.at.mask
	if c.at.parent == nil {
		mask = ir.True
	}
	out.reported = c.b.Merge(mask, ir.True, out.reported)
	for i, col := range columns {
		out.columns[i] = c.b.Merge(mask, col, out.columns[i])
	}
}

func (o *outputs) add(out *output) {
	if o.byName == nil {
		o.byName = map[string][]*output{}
	}
	o.all = append(o.all, out)
	o.byName[out.Name] = append(o.byName[out.Name], out)
}

func (o *outputs) finish() (metrics []Metric, columns []ir.Output) {
	for _, out := range o.all {
		metrics = append(metrics, out.Metric)
		for _, col := range out.columns {
			columns = append(columns, ir.Output{Name: out.Name, Value: col})
		}
	}
	return metrics, columns
}

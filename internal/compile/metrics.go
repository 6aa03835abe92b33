package compile

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// A Metric takes one of a program's outputs, in order, or two if it is a ratio.
// They hold what a model.Column does, except for labels: see Program.Label.
// A name is listed once for each kind that it may have.
type Metric struct {
	Name string
	Kind model.Kind
}

// Label returns the string that a label's output stands for, or false if the trial had none.
func (p *Program) Label(output float64) (string, bool) {
	if !math.IsNaN(output) {
		return "", false
	}
	return string(p.things.constant(lanes.Unbox(output)).(starlark.String)), true
}

type output struct {
	Metric
	columns  []lanes.Value
	reported lanes.Value
}

// Past these, the interpreter decides whether the result is within its limits.
const (
	maxMetricDepth = 8
	maxOutputs     = 1000
)

// report records what trial returned.
func (c *compiler) report(result value) {
	c.line = nil
	c.forCases(result, func(part value) { c.reportGroup("", part, maxMetricDepth) })
}

func (c *compiler) reportGroup(prefix string, group value, depth int) {
	if c.typeOf(group) != string(dictKind) || depth == 0 {
		c.fail()
	}
	entry := func(key, item value) {
		name, ok := key.(starlark.String)
		if c.spend(1); !ok || !c.request.ValidName(prefix, string(name)) {
			c.fail()
		}
		c.reportValue(prefix+string(name), item, depth)
	}
	if o, ok := group.(*object); ok {
		c.eachEntry(o, func(k int) { entry(c.key(o, k), c.cell(o, itemCell(k))) })
		return
	}
	for key, item := range group.(*starlark.Dict).Entries() {
		entry(key, item)
	}
}

func (c *compiler) reportValue(name string, v value, depth int) {
	// Adding 0 turns −0 into 0.
	number := func(v value) lanes.Value {
		r := c.lift(c.finite(v))
		if !r.numbers().has(0) {
			return r.col
		}
		return c.b.Binary(lanes.Add, r.col, c.b.Constant(0))
	}
	switch kind(c.typeOf(v)) {
	case "":
		c.forCases(v, func(part value) { c.reportValue(name, part, depth) })
	case "NoneType":
	case "number":
		c.output(Metric{name, model.Number}, number(v))
	case "bool":
		c.output(Metric{name, model.Rate}, c.lift(c.countBool(v)).col)
	case "string":
		c.output(Metric{name, model.Label}, c.lift(v).col)
	case dictKind:
		c.forCases(v, func(part value) { c.reportGroup(name+".", part, depth-1) })
	case ratioKind:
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

func (c *compiler) output(metric Metric, columns ...lanes.Value) {
	var out *output
	for _, other := range c.outputs {
		if other.Name == metric.Name {
			c.trap(c.b.And(c.at.mask, other.reported)) // reported twice
		}
		if other.Metric == metric {
			out = other
		}
	}
	if out == nil {
		if len(c.outputs) == maxOutputs {
			c.fail()
		}
		none := c.b.Constant(math.NaN())
		if metric.Kind == model.Label {
			none = c.b.Constant(0)
		}
		out = &output{metric, []lanes.Value{none, none}[:len(columns)], lanes.NoLanes}
		c.outputs = append(c.outputs, out)
	}
	mask := c.at.mask
	if c.at.parent == nil {
		mask = lanes.AllLanes
	}
	out.reported = c.b.Merge(mask, lanes.AllLanes, out.reported)
	for i, col := range columns {
		out.columns[i] = c.b.Merge(mask, col, out.columns[i])
	}
}

func (c *compiler) finishOutputs(program *Program) (columns []lanes.Value) {
	for _, out := range c.outputs {
		program.Metrics, columns = append(program.Metrics, out.Metric), append(columns, out.columns...)
	}
	return columns
}

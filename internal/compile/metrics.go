package compile

import (
	"maps"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// Past this, the interpreter decides whether the result is within its limits.
const maxMetricDepth = 8

// report records what trial returned.
func (c *compiler) report(result value) {
	c.moveTo(c.request.Trial.Code.At)
	c.forCases(c.asMetric(result), func(part value) {
		if !c.reportIfTally("", part) {
			c.reportGroup("", part, maxMetricDepth)
		}
	})
}

func (c *compiler) reportGroup(prefix string, group value, depth int) {
	if c.typeOf(group) != string(shapes.Dict) || depth == 0 {
		c.fail()
	}
	c.eachPair(group, func(key, item value) {
		name, ok := c.asMetricKey(key).(starlark.String)
		if !ok || !c.request.ValidName(prefix, string(name)) {
			c.fail()
		}
		c.reportValue(prefix+string(name), item, depth)
	})
}

// asMetric returns an instance as what it is reported as. One that counts becomes a tally.
func (c *compiler) asMetric(v value) value {
	return c.either(v, c.ofKind(shapes.Instance), func(o value) value {
		return c.choose(c.truth(c.operator("is_tally", o)), func() value {
			return c.newObject(shapes.Shape{Kind: shapes.Tally}, []value{c.base(o)})
		}, func() value { return c.operator("metric", o) })
	}, itself)
}

func (c *compiler) asMetricKey(key value) value {
	return c.either(key, c.ofKind(shapes.Instance), func(o value) value { return c.operator("metric_key", o) }, itself)
}

// eachPair compiles f for each entry that a dict may have, in the trials that have it.
func (c *compiler) eachPair(dict value, f func(key, item value)) {
	if o, ok := dict.(*object); ok {
		c.eachEntry(o, func(k int) { f(c.key(o, k), c.cell(o, shapes.ItemCell(k))) })
		return
	}
	for key, item := range dict.(*starlark.Dict).Entries() {
		c.spend(1)
		f(key, item)
	}
}

func (c *compiler) reportValue(name string, v value, depth int) {
	v = c.asMetric(v)
	switch c.typeOf(v) {
	case "number", "bool", "NoneType":
		c.reportNumber(Metric{Name: name}, v)
	case "string":
		c.output(Metric{Name: name, Kind: model.Label}, c.lift(v).col)
	case "":
		c.forCases(v, func(part value) { c.reportValue(name, part, depth) })
	default:
		c.forCases(v, func(part value) { c.reportCompound(name, part, depth) })
	}
}

// reportNumber reports a number, a bool or None.
func (c *compiler) reportNumber(metric Metric, v value) {
	v = c.base(v)
	switch c.typeOf(v) {
	case "":
		c.forCases(v, func(part value) { c.reportNumber(metric, part) })
	case "NoneType":
	case "bool":
		metric.Kind = model.Rate
		c.output(metric, c.lift(c.countBool(v)).col)
	default:
		c.output(metric, c.metricColumn(v))
	}
}

// metricColumn returns a finite number's column. Adding 0 turns −0 into 0.
func (c *compiler) metricColumn(v value) ir.Value {
	r := c.lift(c.finite(v))
	if !r.Numbers().Has(0) {
		return r.col
	}
	return c.b.Binary(ir.Add, r.col, c.b.Constant(0))
}

// reportCompound reports one constant or object.
func (c *compiler) reportCompound(name string, v value, depth int) {
	if c.reportIfTally(name, v) {
		return
	}
	switch v := v.(type) {
	case builtins.Ratio:
		c.output(Metric{Name: name, Kind: model.Ratio}, c.b.Constant(v.Numerator+0), c.b.Constant(v.Denominator+0))
		return
	case *builtins.Series:
		c.reportList(name, v.Axis, v.Values)
		return
	case *builtins.Timeline:
		c.reportList(name, v.Axis, v.Points())
		return
	}
	switch o, _ := v.(*object); shapes.Kind(c.typeOf(v)) {
	case shapes.Dict:
		c.reportGroup(name+".", v, depth-1)
	case shapes.Ratio:
		c.output(Metric{Name: name, Kind: model.Ratio}, c.metricColumn(c.cell(o, 0)), c.metricColumn(c.cell(o, 1)))
	case shapes.List, shapes.Tuple:
		c.reportList(name, builtins.ListAxis, v)
	case shapes.Series:
		c.reportList(name, o.Axis, c.cell(o, 0))
	case shapes.Timeline:
		c.reportList(name, o.Axis, c.library("timeline_points", c.cell(o, 0)))
	default:
		c.fail()
	}
}

// reportList gives each item an output of its own if its index is known. Otherwise the list is one output, on the heap.
func (c *compiler) reportList(name string, axis model.Axis, list value) {
	c.forCases(list, func(list value) {
		if !c.mayBe(list, shapes.List, shapes.Tuple) {
			c.fail()
		}
		c.claim(name + "[")
		if items, ok := c.view(list); ok && items.packed && items.n <= maxPointOutputs && !c.hints.wholeLists[name] {
			for k := range items.n {
				point := axis.Point(name, k)
				having, _ := c.split(items.present(k))
				c.under(having, func() { c.reportNumber(Metric{Name: point.Name(), Part: point}, items.item(k)) })
			}
			return
		}
		if c.request.Solving && !c.hints.wholeLists[name] { // the solver cannot join it to the same points of another list
			c.hints.wholeLists[name] = true
			c.abandon(errRestart)
		}
		onHeap, ok := list.(*object)
		if !ok || onHeap.class == nil || !onHeap.Grows {
			onHeap = c.newHeapList("reported " + name)
			c.extend(onHeap, list)
		}
		if !c.request.Solving { // the solver leaves longer ones unexplored
			c.within(c.length(onHeap), 0, model.MaxPoints)
		}
		c.output(Metric{Name: name, IsList: true, Axis: axis}, onHeap.address)
	})
}

// reportIfTally reports a tally, or the stand-in that asMetric makes, and says whether v is one.
func (c *compiler) reportIfTally(name string, v value) bool {
	amounts := asTally(v)
	if o, ok := v.(*object); ok && o.Kind == shapes.Tally {
		amounts = c.cell(o, 0)
	}
	if amounts != nil {
		c.forCases(amounts, func(dict value) { c.reportTally(name, dict) })
	}
	return amounts != nil
}

// reportTally reports each key that a trial has, and their total, which it adds up in the interpreter's order.
func (c *compiler) reportTally(name string, dict value) {
	total := model.Part{Shape: model.Tally, Of: name}
	amounts := map[string]*slot{} // 0 in the trials that lack the key
	outside := c.at
	c.eachPair(dict, func(key, item value) {
		constant, _ := c.asMetricKey(key).(starlark.Value)
		part := total
		part.Key = builtins.KeyText(constant)
		if !c.request.ValidName(name+".", part.Key) {
			c.fail()
		}
		amount := c.toFloat(c.finite(c.plain(item)))
		c.output(Metric{Name: part.Name(), Part: part}, c.metricColumn(amount))
		if amounts[part.Key] == nil {
			amounts[part.Key] = new(c.newSlot(starlark.Float(0)))
			amounts[part.Key].birth = outside
		}
		c.write(amounts[part.Key], amount)
	})
	sum := c.b.Constant(0)
	for _, key := range slices.Sorted(maps.Keys(amounts)) {
		sum = c.b.Binary(ir.Add, sum, c.lift(c.read(amounts[key])).col)
	}
	c.b.Check(c.at.mask, sum, -math.MaxFloat64, math.MaxFloat64)
	c.output(Metric{Name: total.Name(), Part: total}, sum)
}

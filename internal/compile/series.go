package compile

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// The values that exist to be reported. A tally is a dict whose shape says so. A series
// has its list in its one cell, and a timeline has a state there: see lanes/timelines.star.

func (c *compiler) newTally() *object {
	return c.newTable(shapes.Shape{Kind: shapes.Dict, Names: []string{"tally"}, Tally: true})
}

// asTally returns the dict of a value that is reported as a tally, and otherwise nil.
func asTally(v value) value {
	switch v := v.(type) {
	case *object:
		if v.Tally {
			return v
		}
	case builtins.Tallier:
		return v.Amounts()
	}
	return nil
}

func (c *compiler) callSeries(call invocation) value {
	return c.withAxis(builtins.SeriesAxis, call.args[1:], func(axis model.Axis) value {
		c.require(c.holds(call.args[0], func(part value) ir.Value { return maskOf(c.mayBe(part, shapes.List, shapes.Tuple)) }))
		return c.newAlong(shapes.Series, axis, call.args[0])
	})
}

func (c *compiler) callTimeline(call invocation) value {
	step, until, name := call.args[0], call.args[1], call.args[2]
	c.noteUse(until, usedAsKey) // or each trial would clear the most bins that any cell could have
	return c.withAxis(builtins.TimelineAxis, []value{nil, step, name}, func(axis model.Axis) value {
		c.unrollsMore = c.request.Solving
		contents := c.library("timeline_contents", starlark.Float(axis.Step), c.toFloat(c.finite(until)), integer(model.MaxPoints))
		return c.newAlong(shapes.Timeline, axis, contents)
	})
}

func (c *compiler) newAlong(kind shapes.Kind, axis model.Axis, contents value) value {
	return c.newObject(shapes.Shape{Kind: kind, Axis: axis, Names: []string{fmt.Sprint(axis)}}, []value{contents})
}

// withAxis compiles f for each axis that a start, a step and a name can make. They name the
// metrics, so the program must know them.
func (c *compiler) withAxis(axis model.Axis, parts []value, f func(model.Axis) value) value {
	var known [3]starlark.Value
	for i, part := range parts {
		c.noteUse(part, usedAsKey)
		switch part := part.(type) {
		case starlark.Value:
			known[i] = part
		case *object:
			c.fail()
		case *dynamic:
			if len(part.IDs) == 0 {
				c.refuse("the axis of this series or timeline depends on rolls", "give it the same start, step and name in every trial")
			}
			return c.cases(part, func(one value) value {
				return c.withAxis(axis, slices.Replace(slices.Clone(parts), i, i+1, one), f)
			})
		}
	}
	axis, err := builtins.NewAxis(axis, known[0], known[1], known[2])
	if err != nil {
		c.fail()
	}
	return f(axis)
}

func timelineContents(c *compiler, timeline *object, _ []value) value { return c.cell(timeline, 0) }

// newFloats returns a list of at least so many copies of a float. It is on the heap and may hold any
// float from the start, since finding either out would take another attempt at the whole trial.
func (c *compiler) newFloats(call invocation) value {
	count, item := int(c.rangeOf(call.args[0]).Hi), call.args[1].(starlark.Float)
	list := c.newHeapList("floats")
	c.allow(list.class, 0, &ranges.Facts{Floats: ranges.Between(math.Inf(-1), math.Inf(1))})
	if count > 0 {
		c.fill(list, slices.Repeat(starlark.Tuple{item}, count))
	}
	return list
}

func (c *compiler) newHeapList(purpose string) *object {
	shape := shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{purpose}}
	return c.newOnHeap(c.site(c.siteKeyOf(shape)), shape, nil)
}

package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// Each roll here checks its arguments as its scalar form does, and draws what its sampler in package distributions draws.

func (c *compiler) stream(call invocation) ir.Stream { return c.b.Stream(call.stream) }

// roll emits a roll of numbers.
func (c *compiler) roll(op ir.Op, s ir.Stream, operands ...value) ir.Value {
	columns := make([]ir.Value, len(operands))
	for i, operand := range operands {
		columns[i] = c.lift(operand).col
	}
	return c.b.Roll(op, c.at.mask, s, columns...)
}

func (c *compiler) unit(s ir.Stream) value {
	return c.floats(c.roll(ir.Unit, s), ranges.Between(0, 1-0x1p-52))
}

func (c *compiler) chance(call invocation) value {
	return boolean(c.chanceOf(c.stream(call), c.number(call.args[0])))
}

func (c *compiler) chanceOf(s ir.Stream, p value) ir.Value {
	hit := c.roll(ir.Chance, s, p) // even a certain roll moves its stream on
	switch odds := c.rangeOf(p); {
	case odds.Hi <= 0:
		return ir.False
	case odds.Lo >= 1:
		return ir.True
	}
	return hit
}

func (c *compiler) randint(call invocation) value {
	lo, hi := c.whole(call.args[0]), c.whole(call.args[1])
	spread := c.whole(c.arithmetic(syntax.MINUS, hi, lo))
	draw := func(op ir.Op, least, most float64) func() value {
		return func() value {
			count := c.arithmetic(syntax.PLUS, c.within(spread, least, most), integer(1))
			top := min(c.rangeOf(hi).Hi, c.rangeOf(lo).Hi+c.rangeOf(count).Hi-1)
			return c.alive(c.ints(c.roll(op, c.stream(call), lo, count), ranges.Between(c.rangeOf(lo).Lo, top)))
		}
	}
	narrow := draw(ir.Range, 0, distributions.WideSpan-1)
	if c.rangeOf(spread).Lo < distributions.WideSpan && !c.request.Cautious {
		return narrow()
	}
	wide := draw(ir.WideRange, distributions.WideSpan, builtins.MaxSpan-1)
	return c.choose(c.less(spread, integer(distributions.WideSpan)), narrow, wide)
}

// nextInRange is the next draw after an expansion: one of count whole numbers from first on.
func (c *compiler) nextInRange(first, count value) value {
	top := c.rangeOf(first).Hi + c.rangeOf(count).Hi - 1
	return c.alive(c.ints(c.roll(ir.Range, ir.Expanded, first, count), ranges.Between(c.rangeOf(first).Lo, top)))
}

// pickIndex draws an index by weight. It gives None if the number of weights depends on rolls.
func (c *compiler) pickIndex(call invocation) value {
	weights, fixed := c.fixedItems(call.args[0])
	if !fixed {
		return starlark.None
	}
	var total value = starlark.Float(0)
	totals, shares := make([]ir.Value, len(weights)), make([]ir.Value, len(weights))
	for i, weight := range weights {
		weight = c.within(c.toFloat(c.finite(weight)), 0, math.Inf(1))
		total = c.arithmetic(syntax.PLUS, total, weight)
		totals[i], shares[i] = c.lift(total).col, c.lift(weight).col
	}
	c.within(total, 1e-300, 1e308)
	if c.request.Solving {
		return c.ints(c.b.Weighted(c.at.mask, c.stream(call), shares), ranges.Between(0, float64(len(weights)-1)))
	}
	return c.ints(c.b.Pick(c.at.mask, c.stream(call), totals), ranges.Between(0, float64(len(weights)-1)))
}

// interpolate returns offset + x × scale.
func (c *compiler) interpolate(offset, x, scale value) value {
	return c.binary(syntax.PLUS, offset, c.binary(syntax.STAR, x, scale))
}

func (c *compiler) uniform(call invocation) value {
	lo := c.toFloat(c.finite(call.args[0]))
	hi := c.toFloat(c.finite(call.args[1]))
	c.require(c.order(syntax.LE, lo, hi))
	return c.interpolate(lo, c.unit(c.stream(call)), c.arithmetic(syntax.MINUS, hi, lo))
}

func (c *compiler) normal(call invocation) value {
	mean := c.toFloat(c.finite(call.args[0]))
	sd := c.toFloat(c.within(c.number(call.args[1]), 0, math.MaxFloat64))
	// The draw nearest an end, 2^-53 from it, lies 8.3 deviations out.
	return c.interpolate(mean, c.floats(c.roll(ir.Normal, c.stream(call)), ranges.Between(-9, 9)), sd)
}

func (c *compiler) binomial(call invocation) value {
	n := c.within(c.whole(call.args[0]), 0, builtins.MaxSpan-1)
	p := c.number(call.args[1])
	return c.ints(c.roll(ir.Binomial, c.stream(call), n, p), ranges.Between(0, c.rangeOf(n).Hi))
}

func (c *compiler) roundRandom(call invocation) value {
	x := c.finite(call.args[0])
	down := c.toInt(ir.Floor, math.Floor, x)
	return c.countIf(down, c.chanceOf(c.stream(call), c.arithmetic(syntax.MINUS, x, down)))
}

// expand starts the draws of a roll that needs several.
func (c *compiler) expand(call invocation) value {
	c.roll(ir.Expand, c.stream(call))
	return starlark.None
}

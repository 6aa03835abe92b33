package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// Each roll here repeats the arithmetic of its sampler in package distributions, step for step.

func (c *compiler) stream(call invocation) lanes.Stream { return c.b.Stream(call.stream) }

func (c *compiler) unit(s lanes.Stream) value {
	return c.floats(c.b.Unit(c.at.mask, s), between(0, 1-0x1p-52))
}

func (c *compiler) chance(call invocation) value {
	p := c.number(call.args[0])
	if constant, ok := plainNumber(p); ok && 0 < constant && constant < 1-0x1p-52 {
		return boolean(c.b.Chance(c.at.mask, c.stream(call), constant))
	}
	return boolean(c.less(c.unit(c.stream(call)), p))
}

func (c *compiler) randint(call invocation) value {
	lo, hi := c.whole(call.args[0]), c.whole(call.args[1])
	spread := c.whole(c.arithmetic(syntax.MINUS, hi, lo))
	if c.spanOf(spread).lo >= distributions.WideSpan {
		return c.arithmetic(syntax.PLUS, lo, c.wideInt(call, spread))
	}
	spread = c.within(spread, 0, distributions.WideSpan-1)
	r := c.lift(c.below(c.stream(call), lo, c.arithmetic(syntax.PLUS, spread, integer(1))))
	return c.narrow(r, facts{ints: r.ints.clip(c.spanOf(lo).lo, c.spanOf(hi).hi)})
}

// wideInt draws a whole number from 0 to a spread that is too wide for a float's bits.
func (c *compiler) wideInt(call invocation, spread value) value {
	spread = c.within(spread, 0, builtins.MaxSpan-1)
	draw := lanes.Func{Apply: func(args []float64) (float64, bool) {
		var draws distributions.Stream
		draws.Seed(lanes.StateBefore(math.Float64bits(args[0])))
		return float64(draws.Int(0, int(args[1]))), true
	}}
	col := c.callPerLane(draw, c.b.Expand(c.at.mask, c.stream(call)), c.lift(spread).col)
	return c.ints(col, between(0, c.spanOf(spread).hi))
}

// below draws lo plus a whole number under n.
func (c *compiler) below(s lanes.Stream, lo, n value) value {
	first, constantStart := plainNumber(lo)
	if count, ok := plainNumber(n); ok && constantStart {
		return c.ints(c.b.Int(c.at.mask, s, first, count), between(first, first+count-1))
	}
	col := c.b.Binary(lanes.FloorMul, c.b.Unit(c.at.mask, s), c.lift(n).col)
	return c.arithmetic(syntax.PLUS, lo, c.alive(c.ints(col, between(0, c.spanOf(n).hi-1))))
}

// interpolate returns offset + x × scale.
func (c *compiler) interpolate(offset, x, scale value) value {
	return c.binary(syntax.PLUS, offset, c.binary(syntax.STAR, x, scale))
}

func (c *compiler) uniform(call invocation) value {
	lo, hi := c.toFloat(c.finite(call.args[0])), c.toFloat(c.finite(call.args[1]))
	c.require(c.order(syntax.LE, lo, hi))
	return c.interpolate(lo, c.unit(c.stream(call)), c.arithmetic(syntax.MINUS, hi, lo))
}

func (c *compiler) normal(call invocation) value {
	mean, sd := c.toFloat(c.finite(call.args[0])), c.toFloat(c.within(c.number(call.args[1]), 0, math.MaxFloat64))
	quantile := lanes.Func{Apply: func(args []float64) (float64, bool) {
		return distributions.NormalQuantile(args[0] + 0x1p-53), true
	}}
	// The draw nearest an end, 2^-53 from it, lies 8.3 deviations out.
	return c.interpolate(mean, c.floats(c.callPerLane(quantile, c.b.Unit(c.at.mask, c.stream(call))), between(-9, 9)), sd)
}

func (c *compiler) binomial(call invocation) value {
	n, p := c.within(c.whole(call.args[0]), 0, builtins.MaxSpan-1), c.number(call.args[1])
	count := lanes.Func{Apply: func(args []float64) (float64, bool) {
		var draws distributions.Stream
		draws.Seed(lanes.StateBefore(math.Float64bits(args[0])))
		return float64(draws.Binomial(int(args[1]), args[2])), true
	}}
	col := c.callPerLane(count, c.b.Expand(c.at.mask, c.stream(call)), c.lift(n).col, c.lift(p).col)
	return c.ints(col, between(0, c.spanOf(n).hi))
}

func (c *compiler) roundRandom(call invocation) value {
	x := c.finite(call.args[0])
	down := c.toInt(lanes.Floor, math.Floor, x)
	return c.countLanes(down, c.less(c.unit(c.stream(call)), c.arithmetic(syntax.MINUS, x, down)))
}

// expand starts the draws of a roll that needs several.
func (c *compiler) expand(call invocation) value {
	c.b.Expand(c.at.mask, c.stream(call))
	return starlark.None
}

package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// The operators as the rules write them. Each hands instances to the library, does what Python does
// differently, and leaves the rest to operators.go. This file mirrors operators.go of package interp.

func symbolOf(op syntax.Token) value { return starlark.String(op.String()) }

// forPairs compiles objects for each pair of classes in which either is an object, and plain for the rest.
func (c *compiler) forPairs(x, y value, objects, plain func(x, y value) value) value {
	return c.byClass(x, func(x value) value {
		with := func(y value) value { return objects(x, y) }
		return c.byClass(y, with, with)
	}, func(x value) value {
		return c.byClass(y, func(y value) value { return objects(x, y) }, func(y value) value { return plain(x, y) })
	})
}

func (c *compiler) operateOnOne(op syntax.Token, x value) value {
	return c.byClass(x, func(o value) value { return c.operator("unary", symbolOf(op), o) },
		func(x value) value { return c.unary(op, c.plainInPython(x)) })
}

// operate compiles x op y.
func (c *compiler) operate(op syntax.Token, x, y value) value {
	python := c.frame.python
	inLibrary := func(x, y value) value { return c.operator("binary", symbolOf(op), x, y) }
	switch kind := c.typeOf(x); {
	case isNumber(x) && isNumber(y):
	case kind == "" && (op == syntax.PERCENT && c.mayBe(x, "string") || python && c.mayBe(x, shapes.Set, shapes.Dict, "bool")):
		return c.byKind(x, func(x value) value { return c.operate(op, x, y) })
	case kind == "string" && op == syntax.PERCENT && python:
		return c.invoke(c.core["_percent"], x, y)
	case kind == "string" && op == syntax.PERCENT:
	case c.mayHold(x, c.isObject) || c.mayHold(y, c.isObject):
		return c.forPairs(x, y, inLibrary, func(x, y value) value { return c.operate(op, x, y) })
	case python && c.mayBe(x, shapes.Set, shapes.Dict, shapes.Tally):
		return inLibrary(x, y)
	case python && kind == "bool" && c.mayBe(y, "bool") && (op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX):
		return c.byKind(y, func(y value) value { return c.logicOfBools(op, x, y) })
	case python:
		x, y = c.countBool(x), c.countBool(y)
	}
	return c.operateOnPlain(op, x, y)
}

func (c *compiler) logicOfBools(op syntax.Token, x, y value) value {
	if c.typeOf(y) != "bool" {
		return c.operateOnPlain(op, c.countBool(x), y)
	}
	a, b := c.truth(x), c.truth(y)
	switch op {
	case syntax.AMP:
		return boolean(c.b.And(a, b))
	case syntax.PIPE:
		return boolean(c.b.Or(a, b))
	}
	return boolean(c.b.Not(c.same(x, y)))
}

func (c *compiler) operateOnPlain(op syntax.Token, x, y value) value {
	dividesInPython := c.frame.python && (op == syntax.SLASHSLASH || op == syntax.PERCENT)
	if !dividesInPython && op != syntax.STARSTAR {
		return c.binary(op, x, y)
	}
	if constants, ok := allConstant([]value{x, y}); ok {
		var z starlark.Value
		var err error
		c.metered(func(run *builtins.Run) { z, err = run.Arithmetic(c.frame.python, op, constants[0], constants[1]) })
		return c.folded(z, err)
	}
	if op == syntax.STARSTAR {
		return c.invoke(c.core["_power"], c.number(x), c.number(y))
	}
	x, y = c.number(x), c.number(y)
	z := c.arithmetic(op, x, y)
	r := c.lift(z)
	switch {
	case !r.Floats.Some:
		return z
	case op == syntax.PERCENT:
		return c.signZero(z, y)
	}
	return c.floorExactly(z, x, y)
}

// signZero gives a float remainder of zero the sign of the divisor.
func (c *compiler) signZero(remainder, divisor value) value {
	isZero := c.b.AndNot(c.same(remainder, integer(0)), c.lift(remainder).isInt)
	zero := c.pick(c.less(divisor, integer(0)), starlark.Float(math.Copysign(0, -1)), starlark.Float(0))
	return c.pick(isZero, zero, remainder)
}

// floorExactly corrects floor(x / y) where the division may have rounded up to a whole number.
func (c *compiler) floorExactly(floored, x, y value) value {
	if by, ok := plainNumber(y); ok && by >= 1 && by < 1<<20 && by == math.Trunc(by) && c.rangeOf(x).Within(0, 1<<52) {
		return floored // the float below a multiple of a small whole number is too far below to round up
	}
	r := c.lift(floored)
	isWhole := c.b.AndNot(c.same(floored, c.arithmetic(syntax.SLASH, x, y)), r.isInt)
	return c.choose(isWhole, func() value {
		apply := func(args []float64) (float64, bool) {
			quotient := builtins.FloorDivide(args[0], args[1])
			return quotient, !math.IsNaN(quotient)
		}
		f := ir.Func{Name: "floor_divide", Bind: func(ir.Env) ir.Apply { return apply }, MayFail: true, SeesSignedZero: true}
		// A large quotient may be off by a few of its last bits.
		margin := 1 + r.Floats.Magnitude()*0x1p-50
		bounds := ranges.Between(math.Floor(r.Floats.Lo-margin), math.Ceil(r.Floats.Hi+margin))
		if math.IsInf(margin, 0) {
			bounds = ranges.Between(-margin, margin)
		}
		return c.floats(c.b.Call(c.at.mask, f, c.lift(x).col, c.lift(y).col), bounds)
	}, func() value { return floored })
}

// inPlace is operate, except that it may change x.
func (c *compiler) inPlace(op syntax.Token, x, y value) value {
	inLibrary := func(x, y value) value { return c.operator("update", symbolOf(op), x, y) }
	if c.mayHold(x, c.isObject) || c.mayHold(y, c.isObject) {
		return c.forPairs(x, y, inLibrary, func(x, y value) value { return c.inPlace(op, x, y) })
	}
	if !c.mayBe(x, shapes.List, shapes.Dict, shapes.Set) {
		return c.operate(op, x, y)
	}
	return c.byKind(x, func(x value) value {
		switch kind := shapes.Kind(c.typeOf(x)); {
		case c.frame.python && c.mayBe(x, shapes.List, shapes.Dict, shapes.Set):
			return inLibrary(x, y)
		case kind == shapes.List && op == syntax.PLUS:
			c.library("list_extend", x, c.asSequence(y))
			return x
		case kind == shapes.Dict && op == syntax.PIPE:
			return c.library("updated_dict", x, y)
		}
		return c.operate(op, x, y)
	})
}

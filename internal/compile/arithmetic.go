package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
)

// arithmetic applies + - * / // or % to two numbers.
func (c *compiler) arithmetic(op syntax.Token, x, y value) value {
	if v, ok := c.foldBinary(op, x, y); ok {
		return v
	}
	if v := c.neutral(op, x, y); v != nil {
		return v
	}
	a, b := c.lift(x), c.lift(y)
	if op == syntax.SLASH || op == syntax.SLASHSLASH || op == syntax.PERCENT {
		if b.Numbers().Has(0) {
			c.require(c.truth(y))
		}
		if op == syntax.PERCENT {
			return c.remainder(&a, &b)
		}
	}
	r := &dynamic{isInt: c.b.And(a.isInt, b.isInt)}
	spans := func(f func(x, y ranges.Interval) ranges.Interval) {
		r.Ints = f(a.Ints, b.Ints)
		r.Floats = f(a.Floats, b.Numbers()).Join(f(a.Numbers(), b.Floats))
	}
	switch op {
	case syntax.PLUS:
		r.col = c.b.Binary(ir.Add, a.col, b.col)
		r.growth = sumGrowth(&a, &b)
		spans(func(s, t ranges.Interval) ranges.Interval {
			return s.Apply(t, func(x, y float64) float64 { return x + y })
		})
	case syntax.MINUS:
		r.col = c.b.Binary(ir.Sub, a.col, b.col)
		r.growth = sumGrowth(&a, &b)
		spans(func(s, t ranges.Interval) ranges.Interval {
			return s.Apply(t, func(x, y float64) float64 { return x - y })
		})
	case syntax.STAR:
		r.col = c.b.Binary(ir.Mul, a.col, b.col)
		spans(func(s, t ranges.Interval) ranges.Interval {
			return s.Apply(t, func(x, y float64) float64 { return x * y })
		})
	case syntax.SLASH:
		r.col, r.isInt = c.divide(ir.Div, ir.Mul, &a, &b), ir.False
		r.Floats = ranges.Quotient(a.Numbers(), b.Ints, true).Join(ranges.Quotient(a.Numbers(), b.Floats, false))
	default:
		r.col = c.divide(ir.FloorDiv, ir.FloorMul, &a, &b)
		r.Ints = ranges.Floored(ranges.Quotient(a.Ints, b.Ints, true))
		r.Floats = ranges.Floored(ranges.Quotient(a.Floats, b.Ints, true).Join(ranges.Quotient(a.Numbers(), b.Floats, false)))
	}
	if op != syntax.PLUS && op != syntax.MINUS && (a.Ints.Lo < 0 || b.Ints.Lo < 0) {
		c.fixIntZero(r)
	}
	finiteA, finiteB := a.Floats.Finite(), b.Floats.Finite()
	mayBeNaN := !finiteA && !finiteB || op == syntax.STAR && !(finiteA && finiteB)
	return c.checked(r, finiteA && finiteB, mayBeNaN)
}

// neutral returns the other operand of a multiplication by 1, or of adding 0 to an int, or nil.
func (c *compiler) neutral(op syntax.Token, x, y value) value {
	leaves := func(v, other value) bool {
		f := c.factsOf(v)
		switch n, isInt := smallInt(other); op {
		case syntax.STAR:
			return isInt && n == 1 || other == starlark.Float(1) && !f.Ints.Some
		case syntax.PLUS, syntax.MINUS:
			return isInt && n == 0 && !f.Floats.Some
		}
		return false
	}
	switch {
	case leaves(x, y):
		return x
	case op != syntax.MINUS && leaves(y, x):
		return y
	}
	return nil
}

// divide multiplies instead where the divisor is a power of two, which is exact and faster.
func (c *compiler) divide(div, mul ir.Op, a, b *dynamic) ir.Value {
	if by := b.Numbers(); by.Lo == by.Hi && by.Within(0x1p-60, 0x1p60) {
		if fraction, _ := math.Frexp(by.Lo); fraction == 0.5 {
			return c.b.Binary(mul, a.col, c.b.Constant(1/by.Lo))
		}
	}
	return c.b.Binary(div, a.col, b.col)
}

// fixIntZero undoes what floats do and ints do not: 0 × −1 is −0.
func (c *compiler) fixIntZero(r *dynamic) {
	if r.Ints.Has(0) {
		r.col = c.b.Merge(r.isInt, c.b.Unary(ir.PositiveZero, r.col), r.col)
	}
}

// checked traps the results that a column cannot hold. With tight limits it
// also traps new infinities, so that later operations need not look for NaNs.
func (c *compiler) checked(r *dynamic, fromFinite, mayBeNaN bool) value {
	// A true result past 2^53 may round, but not down to within MaxInt.
	if !r.Ints.Within(-ranges.MaxInt, ranges.MaxInt) {
		top := c.limits.ComputedInt
		c.b.Check(c.b.And(c.at.mask, r.isInt), r.col, -top, top)
		r.Ints = r.Ints.Clip(-top, top)
	}
	if top := c.limits.ComputedFloat; fromFinite && !r.Floats.Finite() && !math.IsInf(top, 1) {
		c.b.Check(c.b.AndNot(c.at.mask, r.isInt), r.col, -top, top)
		r.Floats = r.Floats.Clip(-top, top)
	} else if mayBeNaN && r.Floats.Some {
		c.b.Check(c.at.mask, r.col, math.Inf(-1), math.Inf(1))
	}
	return c.alive(c.settle(r))
}

// remainder has the sign of the divisor.
func (c *compiler) remainder(a, b *dynamic) value {
	return c.choose(c.b.And(a.isInt, b.isInt), func() value {
		if !a.Ints.Some || !b.Ints.Some {
			c.fail()
		}
		multiple := c.b.Binary(ir.Mul, c.divide(ir.FloorDiv, ir.FloorMul, a, b), b.col)
		s := ranges.Between(min(0, b.Ints.Lo+1), max(0, b.Ints.Hi-1))
		if a.Ints.Lo >= 0 && b.Ints.Lo >= 0 {
			s = s.Clip(0, a.Ints.Hi)
		}
		return c.ints(c.b.Binary(ir.Sub, a.col, multiple), s)
	}, func() value {
		col := c.b.Guarded(ir.Mod, c.at.mask, a.col, b.col)
		if !a.Floats.Finite() {
			c.b.Check(c.at.mask, col, math.Inf(-1), math.Inf(1))
		}
		return c.floats(col, b.Numbers().Join(ranges.Between(0, 0)))
	})
}

func (c *compiler) unary(op syntax.Token, x value) value {
	if x, ok := x.(starlark.Value); ok {
		return c.folded(starlark.Unary(op, x))
	}
	if !isNumber(x) {
		return c.cases(x, func(part value) value {
			if _, constant := part.(starlark.Value); !constant {
				part = c.number(part)
			}
			return c.unary(op, part)
		})
	}
	switch op {
	case syntax.MINUS:
		return c.arithmetic(syntax.STAR, x, integer(-1))
	case syntax.TILDE:
		return c.arithmetic(syntax.MINUS, integer(-1), c.whole(x))
	}
	return x
}

// extreme returns the smaller or the larger of two numbers, and x on a tie.
func (c *compiler) extreme(op ir.Op, x, y value) value {
	beats := func(p, q value) ir.Value { return c.less(p, q) }
	better := math.Min
	if op == ir.Max {
		beats = func(p, q value) ir.Value { return c.less(q, p) }
		better = math.Max
	}
	yWins := beats(y, x)
	if yWins < 0 {
		return c.pick(yWins, y, x)
	}
	a, b := c.lift(x), c.lift(y)
	all := a.Numbers().Apply(b.Numbers(), better)
	return c.alive(c.settle(&dynamic{
		Facts: ranges.Facts{
			Ints:   a.Ints.Join(b.Ints).Clip(math.Ceil(all.Lo), math.Floor(all.Hi)),
			Floats: a.Floats.Join(b.Floats).Clip(all.Lo, all.Hi),
		},
		col: c.b.Binary(op, b.col, a.col), isInt: c.b.Merge(yWins, b.isInt, a.isInt), growth: a.knownGrowth().Join(b.knownGrowth()),
	}))
}

// toInt rounds a number to an int, as f and op both do.
func (c *compiler) toInt(op ir.Op, f func(float64) float64, v value) value {
	a := c.lift(c.number(v))
	if !a.Floats.Some {
		return c.settle(&a)
	}
	r := &dynamic{isInt: ir.True, col: c.b.Unary(op, a.col)}
	r.Ints = a.Ints.Join(ranges.Between(f(a.Floats.Lo), f(a.Floats.Hi)))
	if a.Floats.Lo <= 0 {
		c.fixIntZero(r)
	}
	return c.checked(r, true, false)
}

func (c *compiler) toFloat(v value) value {
	a := c.lift(c.number(v))
	if a.col < 0 && a.Numbers().Lo == a.Numbers().Hi && a.Ints.Some {
		return starlark.Float(a.Ints.Lo)
	}
	return c.floats(a.col, a.Numbers())
}

func (c *compiler) absolute(v value) value {
	r := c.lift(c.number(v))
	size := func(s ranges.Interval) ranges.Interval {
		return ranges.Interval{Some: s.Some, Lo: max(s.Lo, -s.Hi, 0), Hi: s.Magnitude()}
	}
	r.col = c.b.Unary(ir.Abs, r.col)
	r.Ints = size(r.Ints)
	r.Floats = size(r.Floats)
	return c.settle(&r)
}

package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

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
		if b.numbers().has(0) {
			c.require(c.truth(y))
		}
		if op == syntax.PERCENT {
			return c.remainder(&a, &b)
		}
	}
	r := &rolled{isInt: c.b.And(a.isInt, b.isInt)}
	spans := func(f func(x, y span) span) {
		r.ints, r.floats = f(a.ints, b.ints), f(a.floats, b.numbers()).join(f(a.numbers(), b.floats))
	}
	switch op {
	case syntax.PLUS:
		r.col, r.growth = c.b.Binary(ir.Add, a.col, b.col), sumGrowth(&a, &b)
		spans(func(s, t span) span { return s.apply(t, func(x, y float64) float64 { return x + y }) })
	case syntax.MINUS:
		r.col, r.growth = c.b.Binary(ir.Sub, a.col, b.col), sumGrowth(&a, &b)
		spans(func(s, t span) span { return s.apply(t, func(x, y float64) float64 { return x - y }) })
	case syntax.STAR:
		r.col = c.b.Binary(ir.Mul, a.col, b.col)
		spans(func(s, t span) span { return s.apply(t, func(x, y float64) float64 { return x * y }) })
	case syntax.SLASH:
		r.col, r.isInt = c.divide(ir.Div, ir.Mul, &a, &b), ir.False
		r.floats = quotient(a.numbers(), b.ints, true).join(quotient(a.numbers(), b.floats, false))
	default:
		r.col = c.divide(ir.FloorDiv, ir.FloorMul, &a, &b)
		r.ints = floored(quotient(a.ints, b.ints, true))
		r.floats = floored(quotient(a.floats, b.ints, true).join(quotient(a.numbers(), b.floats, false)))
	}
	if op != syntax.PLUS && op != syntax.MINUS && (a.ints.lo < 0 || b.ints.lo < 0) {
		c.fixIntZero(r)
	}
	finiteA, finiteB := a.floats.finite(), b.floats.finite()
	mayBeNaN := !finiteA && !finiteB || op == syntax.STAR && !(finiteA && finiteB)
	return c.checked(r, finiteA && finiteB, mayBeNaN)
}

// neutral returns the other operand of a multiplication by 1, or of adding 0 to an int, or nil.
func (c *compiler) neutral(op syntax.Token, x, y value) value {
	leaves := func(v, other value) bool {
		f := c.factsOf(v)
		switch n, isInt := smallInt(other); op {
		case syntax.STAR:
			return isInt && n == 1 || other == starlark.Float(1) && !f.ints.some
		case syntax.PLUS, syntax.MINUS:
			return isInt && n == 0 && !f.floats.some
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
func (c *compiler) divide(div, mul ir.Op, a, b *rolled) ir.Value {
	if by := b.numbers(); by.lo == by.hi && by.within(0x1p-60, 0x1p60) {
		if fraction, _ := math.Frexp(by.lo); fraction == 0.5 {
			return c.b.Binary(mul, a.col, c.b.Constant(1/by.lo))
		}
	}
	return c.b.Binary(div, a.col, b.col)
}

// quotient returns the range of s / t, where t is never 0.
func quotient(s, t span, wholeDivisor bool) span {
	least := math.SmallestNonzeroFloat64
	if wholeDivisor {
		least = 1
	}
	divide := func(x, y float64) float64 { return x / y }
	return s.apply(t.clip(least, math.Inf(1)), divide).join(s.apply(t.clip(math.Inf(-1), -least), divide))
}

func floored(s span) span { return span{s.some, math.Floor(s.lo), math.Floor(s.hi)} }

// fixIntZero undoes what floats do and ints do not: 0 × −1 is −0.
func (c *compiler) fixIntZero(r *rolled) {
	if r.ints.has(0) {
		r.col = c.b.Merge(r.isInt, c.b.Unary(ir.PositiveZero, r.col), r.col)
	}
}

// checked traps the results that a column cannot hold. With a short reach it
// also traps new infinities, so that later operations need not look for NaNs.
func (c *compiler) checked(r *rolled, fromFinite, mayBeNaN bool) value {
	// A true result past 2^53 may round, but not down to within maxInt.
	if !r.ints.within(-maxInt, maxInt) {
		top := c.reach.computedInt
		c.b.Check(c.b.And(c.at.mask, r.isInt), r.col, -top, top)
		r.ints = r.ints.clip(-top, top)
	}
	if top := c.reach.computedFloat; fromFinite && !r.floats.finite() && !math.IsInf(top, 1) {
		c.b.Check(c.b.AndNot(c.at.mask, r.isInt), r.col, -top, top)
		r.floats = r.floats.clip(-top, top)
	} else if mayBeNaN && r.floats.some {
		c.b.Check(c.at.mask, r.col, math.Inf(-1), math.Inf(1))
	}
	return c.alive(c.settle(r))
}

// remainder has the sign of the divisor.
func (c *compiler) remainder(a, b *rolled) value {
	return c.choose(c.b.And(a.isInt, b.isInt), func() value {
		if !a.ints.some || !b.ints.some {
			c.fail()
		}
		multiple := c.b.Binary(ir.Mul, c.divide(ir.FloorDiv, ir.FloorMul, a, b), b.col)
		s := between(min(0, b.ints.lo+1), max(0, b.ints.hi-1))
		if a.ints.lo >= 0 && b.ints.lo >= 0 {
			s = s.clip(0, a.ints.hi)
		}
		return c.ints(c.b.Binary(ir.Sub, a.col, multiple), s)
	}, func() value {
		col := c.b.Guarded(ir.Mod, c.at.mask, a.col, b.col)
		if !a.floats.finite() {
			c.b.Check(c.at.mask, col, math.Inf(-1), math.Inf(1))
		}
		return c.floats(col, b.numbers().join(between(0, 0)))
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
	beats, better := func(p, q value) ir.Value { return c.less(p, q) }, math.Min
	if op == ir.Max {
		beats, better = func(p, q value) ir.Value { return c.less(q, p) }, math.Max
	}
	yWins := beats(y, x)
	if yWins < 0 {
		return c.pick(yWins, y, x)
	}
	a, b := c.lift(x), c.lift(y)
	all := a.numbers().apply(b.numbers(), better)
	return c.alive(c.settle(&rolled{
		facts: facts{
			ints:   a.ints.join(b.ints).clip(math.Ceil(all.lo), math.Floor(all.hi)),
			floats: a.floats.join(b.floats).clip(all.lo, all.hi),
		},
		col: c.b.Binary(op, b.col, a.col), isInt: c.b.Merge(yWins, b.isInt, a.isInt), growth: a.drift().join(b.drift()),
	}))
}

// toInt rounds a number to an int, as f and op both do.
func (c *compiler) toInt(op ir.Op, f func(float64) float64, v value) value {
	a := c.lift(c.number(v))
	if !a.floats.some {
		return c.settle(&a)
	}
	r := &rolled{isInt: ir.True, col: c.b.Unary(op, a.col)}
	r.ints = a.ints.join(between(f(a.floats.lo), f(a.floats.hi)))
	if a.floats.lo <= 0 {
		c.fixIntZero(r)
	}
	return c.checked(r, true, false)
}

func (c *compiler) toFloat(v value) value {
	a := c.lift(c.number(v))
	if a.col < 0 && a.numbers().lo == a.numbers().hi && a.ints.some {
		return starlark.Float(a.ints.lo)
	}
	return c.floats(a.col, a.numbers())
}

func (c *compiler) absolute(v value) value {
	r := c.lift(c.number(v))
	size := func(s span) span { return span{s.some, max(s.lo, -s.hi, 0), max(-s.lo, s.hi)} }
	r.col, r.ints, r.floats = c.b.Unary(ir.Abs, r.col), size(r.ints), size(r.floats)
	return c.settle(&r)
}

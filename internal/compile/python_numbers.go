package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/portable"
)

// pythonIntrinsics has the functions of numbers under the Python library.
func pythonIntrinsics() map[string]native {
	ofNumber := func(f func(*compiler, value) value) native {
		return ofOne(func(c *compiler, x value) value { return f(c, c.number(c.countBool(x))) })
	}
	rounding := func(op ir.Op, f func(float64) float64) native {
		return ofNumber(func(c *compiler, x value) value { return c.toInt(op, f, x) })
	}
	finite := func(op ir.Op) native {
		return ofNumber(func(c *compiler, x value) value { return c.finite(c.floatFunction(op, x)) })
	}
	ofNumbers := func(f func(c *compiler, x, y value) value) native {
		return native{compile: func(c *compiler, call invocation) value {
			return f(c, c.number(c.countBool(call.args[0])), c.number(c.countBool(call.args[1])))
		}}
	}
	return map[string]native{
		"_is_number": ofOne((*compiler).isIntOrFloat),
		"_larger":    ofNumbers(func(c *compiler, x, y value) value { return c.extreme(ir.Max, x, y) }),
		"_smaller":   ofNumbers(func(c *compiler, x, y value) value { return c.extreme(ir.Min, x, y) }),
		"_int":       conversion("_int", givesInt, func(c *compiler, x value) value { return c.toInt(ir.Trunc, math.Trunc, x) }),
		"_float":     conversion("_float", givesFloat, (*compiler).toFloat),
		"_round":     rounding(ir.RoundEven, math.RoundToEven),
		"_floor":     rounding(ir.Floor, math.Floor),
		"_ceil":      rounding(ir.Ceil, math.Ceil),
		"_fabs":      ofNumber(func(c *compiler, x value) value { return c.absolute(c.toFloat(x)) }),
		"_sqrt":      ofNumber((*compiler).squareRoot),
		"_exp":       finite(ir.Exp),
		"_log":       finite(ir.Log),
		"_power":     ofNumbers((*compiler).raiseToPower),
		"_pow":       ofNumbers(func(c *compiler, x, y value) value { return c.raiseToPower(c.toFloat(x), y) }),
	}
}

func (c *compiler) isIntOrFloat(x value) value {
	switch c.typeOf(x) {
	case "number", "int", "float":
		return starlark.True
	case "":
		return c.cases(x, c.isIntOrFloat)
	}
	return starlark.False
}

// conversion makes a native that computes on numbers, and leaves text to the scalar form.
func conversion(name string, gives resultKind, ofNumber func(*compiler, value) value) native {
	return ofOne(func(c *compiler, x value) value {
		return c.cases(c.countBool(x), func(part value) value {
			if isNumber(part) {
				return ofNumber(c, part)
			}
			return c.perTrial(gives, []value{part}, scalarForm(name))
		})
	})
}

// scalarForm returns a function of the table that gives nil for an error.
func scalarForm(name string) func(starlark.Tuple) starlark.Value {
	fn := builtins.Core()[name]
	return func(args starlark.Tuple) starlark.Value { return callConstant(fn, args, nil) }
}

// maxMultiplied is the largest exponent for which an int's power is written out as products.
const maxMultiplied = 8

// raiseToPower is x ** y for two numbers.
func (c *compiler) raiseToPower(x, y value) value {
	base, exponent := c.lift(x), c.lift(y)
	// Repeated products of floats would round otherwise than the interpreter does.
	if n, ok := smallInt(y); ok && (n == 1 || n == 2 || 2 < n && n <= maxMultiplied && !base.Floats.Some) {
		product := x
		for range n - 1 {
			product = c.arithmetic(syntax.STAR, product, x)
		}
		return c.finite(product)
	}
	if y == starlark.Float(0.5) {
		return c.absolute(c.squareRoot(x)) // (−0.0) ** 0.5 is 0.0
	}
	exact := scalarForm("_power")
	tabulated, ok := c.tabulateCall([]value{x, y}, func(args starlark.Tuple) starlark.Value {
		if z := exact(args); z != nil && isNumber(z) {
			return z
		}
		return nil // no column can hold it
	})
	if ok {
		return tabulated
	}

	f := ir.Func{Name: "power", Bind: func(ir.Env) ir.Apply { return rememberedPowers() }, MayFail: true, SeesSignedZero: true}
	r := &dynamic{col: c.b.Call(c.at.mask, f, base.col, exponent.col)}
	r.isInt = c.b.And(c.b.And(base.isInt, exponent.isInt), c.order(syntax.LE, integer(0), y))
	span := ranges.Between(math.Inf(-1), math.Inf(1))
	if base.Numbers().Lo >= 0 {
		span.Lo = 0
	}
	if r.isInt != ir.False {
		r.Ints = span
	}
	if r.isInt != ir.True {
		r.Floats = span
	}
	return c.finite(c.checked(r, true, false))
}

// rememberedPowers keeps recent results, since rules raise the same few levels and rates again and again.
// A power of ints that a column can hold is exact.
func rememberedPowers() ir.Apply {
	const bits = 10
	type entry struct {
		x, y uint64
		z    float64
	}
	var recent [1 << bits]entry
	recent[0].z = 1 // the place of 0 ** 0, which an empty entry looks like
	return func(args []float64) (float64, bool) {
		x, y := math.Float64bits(args[0]), math.Float64bits(args[1])
		const golden = 0x9e3779b97f4a7c15
		known := &recent[((x>>32^x)*golden+(y>>32^y))*golden>>(64-bits)]
		if known.x != x || known.y != y {
			*known = entry{x, y, portable.Pow(args[0], args[1])}
		}
		return known.z, math.Abs(known.z) <= math.MaxFloat64
	}
}

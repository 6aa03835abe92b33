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

func (c *compiler) clamp(call invocation) value {
	x := c.number(call.args[0])
	lo := c.number(call.args[1])
	hi := c.number(call.args[2])
	c.require(c.order(syntax.LE, lo, hi))
	return c.extreme(ir.Min, c.extreme(ir.Max, x, lo), hi)
}

func (c *compiler) ratio(call invocation) value {
	above := c.toFloat(c.finite(c.countBool(call.args[0])))
	below := c.toFloat(c.finite(c.countBool(call.args[1])))
	return c.newObject(shapes.Shape{Kind: shapes.Ratio}, []value{above, below})
}

// countBool turns False and True into 0 and 1.
func (c *compiler) countBool(v value) value {
	if !c.mayBe(v, "bool") {
		return v
	}
	if c.typeOf(v) == "bool" {
		return c.pick(c.truth(v), integer(1), integer(0))
	}
	r := c.lift(v)
	others := r
	others.Facts = r.Without(func(id int) bool { return id == ranges.TrueID || id == ranges.FalseID })
	return c.pick(c.is(&r, ranges.TrueID), integer(1), c.pick(c.is(&r, ranges.FalseID), integer(0), c.settle(&others)))
}

func (c *compiler) squareRoot(x value) value {
	r := c.lift(c.within(c.number(x), 0, math.Inf(1)))
	return c.floats(c.b.Unary(ir.Sqrt, r.col), ranges.Between(math.Sqrt(r.Numbers().Lo), math.Sqrt(r.Numbers().Hi)))
}

func (c *compiler) convertToInt(v value) value {
	return c.convert(v, "int", givesInt, func(x value) value { return c.toInt(ir.Trunc, math.Trunc, x) })
}

func (c *compiler) convertToFloat(v value) value { return c.convert(v, "float", givesFloat, c.toFloat) }

func (c *compiler) convert(v value, name string, gives resultKind, ofNumber func(value) value) value {
	builtin := c.core[name]
	return c.cases(c.countBool(v), func(part value) value {
		if _, mixed := part.(*dynamic); mixed && isNumber(part) {
			return ofNumber(part)
		} else if _, isObject := part.(*object); isObject {
			c.fail()
		}
		return c.perTrial(gives, []value{part}, func(args starlark.Tuple) starlark.Value {
			return callConstant(builtin, args, nil)
		})
	})
}

func (c *compiler) typeString(v value) value {
	_, isMixed := v.(*dynamic)
	switch name := c.typeOf(v); {
	case name == "" || isMixed && name == string(shapes.Dict):
		return c.cases(v, c.typeString)
	case name == string(shapes.Dict) && asTally(v) != nil:
		return starlark.String(shapes.Tally)
	case name != "number":
		return starlark.String(name)
	}
	return c.pick(c.lift(v).isInt, starlark.String("int"), starlark.String("float"))
}

// floatFunction compiles an operation of one or two floats that is slow, and so is better worked out ahead of time.
func (c *compiler) floatFunction(op ir.Op, args ...value) value {
	columns := [2]ir.Value{}
	for i := range args {
		args[i] = c.number(args[i])
		columns[i] = c.lift(args[i]).col
	}
	if v, ok := c.tabulateCall(args, ofFloats(op.Eval())); ok {
		return v
	}
	return c.boundedFloat(c.b.Guarded(op, c.at.mask, columns[0], columns[1]))
}

// ofFloats turns a function of floats into one of one or two constants, for which a NaN is an error.
func ofFloats(f func(x, y float64) float64) func(starlark.Tuple) starlark.Value {
	return func(args starlark.Tuple) starlark.Value {
		x, _ := plainNumber(args[0])
		y, _ := plainNumber(args[len(args)-1])
		if z := f(x, y); !math.IsNaN(z) {
			return starlark.Float(z)
		}
		return nil
	}
}

// boundedFloat traps a result that is NaN or too large.
func (c *compiler) boundedFloat(col ir.Value) value {
	top := c.limits.ComputedFloat
	c.b.Check(c.at.mask, col, -top, top)
	return c.floats(col, ranges.Between(-top, top))
}

func (c *compiler) roundToPlaces(x, places value) value {
	round := func(x, places float64) float64 { return builtins.RoundToPlaces(x, int(places)) }
	if v, ok := c.tabulateCall([]value{x, places}, ofFloats(round)); ok {
		return v
	}
	apply := func(args []float64) (float64, bool) { return round(args[0], args[1]), true }
	f := ir.Func{Name: "round", Bind: func(ir.Env) ir.Apply { return apply }, SeesSignedZero: true}
	return c.boundedFloat(c.b.Call(c.at.mask, f, c.lift(x).col, c.lift(places).col))
}

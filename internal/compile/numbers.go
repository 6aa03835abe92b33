package compile

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

func (c *compiler) clamp(call invocation) value {
	x, lo, hi := c.number(call.args[0]), c.number(call.args[1]), c.number(call.args[2])
	c.require(c.order(syntax.LE, lo, hi))
	return c.extreme(lanes.Min, c.extreme(lanes.Max, x, lo), hi)
}

func (c *compiler) ratio(call invocation) value {
	above, below := c.toFloat(c.finite(c.countBool(call.args[0]))), c.toFloat(c.finite(c.countBool(call.args[1])))
	return c.newObject(layout{kind: ratioKind}, []value{above, below})
}

// countBool turns False and True into 0 and 1.
func (c *compiler) countBool(v value) value {
	if !c.mayBe(v, "bool") {
		return v
	}
	if c.typeOf(v) == "bool" {
		return c.pick(c.truth(v), integer(1), integer(0))
	}
	return c.cases(v, c.countBool)
}

func (c *compiler) squareRoot(x value) value {
	r := c.lift(c.within(c.number(x), 0, math.Inf(1)))
	return c.floats(c.b.Unary(lanes.Sqrt, r.col), between(math.Sqrt(r.numbers().lo), math.Sqrt(r.numbers().hi)))
}

func (c *compiler) convertToInt(v value) value {
	return c.convert(v, "int", givesInt, func(x value) value { return c.toInt(lanes.Trunc, math.Trunc, x) })
}

func (c *compiler) convertToFloat(v value) value { return c.convert(v, "float", givesFloat, c.toFloat) }

func (c *compiler) convert(v value, name string, gives outcome, ofNumber func(value) value) value {
	return c.cases(c.countBool(v), func(part value) value {
		if _, mixed := part.(*rolled); mixed && isNumber(part) {
			return ofNumber(part)
		} else if _, isObject := part.(*object); isObject {
			c.fail()
		}
		return c.perLane(gives, []value{part}, func(args starlark.Tuple) starlark.Value {
			return callConstant(c.sources.names[name], args, nil)
		})
	})
}

func (c *compiler) typeString(v value) value {
	if name := c.typeOf(v); name != "" && name != "number" {
		return starlark.String(name)
	} else if name == "" {
		return c.cases(v, c.typeString)
	}
	return c.pick(c.lift(v).isInt, starlark.String("int"), starlark.String("float"))
}

var roundToPlaces = mathFunction("x digits", func(x, places float64) float64 { return builtins.RoundToPlaces(x, int(places)) })

// mathFunction is a function of one or two floats that has no kernel, but needs no Starlark values either.
func mathFunction(params string, f func(x, y float64) float64) native {
	return native{params, func(c *compiler, call invocation) value {
		args := append(slices.Clone(call.args), integer(0))[:2]
		args[0], args[1] = c.number(args[0]), c.number(args[1])
		if v, ok := c.tabulateCall(args, func(args starlark.Tuple) starlark.Value {
			x, _ := plainNumber(args[0])
			y, _ := plainNumber(args[1])
			if z := f(x, y); !math.IsNaN(z) {
				return starlark.Float(z)
			}
			return nil
		}); ok {
			return v
		}
		top, cached := c.reach.computedFloat, withCache(f)
		return c.floats(c.callPerLane(lanes.Func{MayFail: true, SeesSignedZero: true, Apply: func(args []float64) (float64, bool) {
			z := cached(args[0], args[1])
			return z, math.Abs(z) <= top
		}}, c.lift(args[0]).col, c.lift(args[1]).col), between(-top, top))
	}}
}

// withCache remembers recent results, since rules often meet the same few arguments.
func withCache(f func(x, y float64) float64) func(x, y float64) float64 {
	type entry struct {
		x, y   uint64
		result float64
		set    bool
	}
	var cache *[1024]entry
	return func(x, y float64) float64 {
		if cache == nil {
			cache = new([1024]entry)
		}
		a, b := math.Float64bits(x), math.Float64bits(y)
		e := &cache[(a^a>>32+3*(b^b>>32))*0x9e3779b97f4a7c15>>54]
		if !e.set || e.x != a || e.y != b {
			*e = entry{a, b, f(x, y), true}
		}
		return e.result
	}
}

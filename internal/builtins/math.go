package builtins

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/swingset/swingset/internal/portable"
)

// mathModule has the common members of Starlark's and Python's math modules,
// computed so that every processor gives the same bits.
func mathModule() *starlarkstruct.Module {
	members := starlark.StringDict{
		"e": starlark.Float(math.E), "pi": starlark.Float(math.Pi), "inf": starlark.Float(math.Inf(1)),
	}
	for name, f := range map[string]function{
		"floor": toWhole(math.Floor), "ceil": toWhole(math.Ceil), "trunc": toWhole(math.Trunc),
		"round": ofOne(math.Round), "fabs": ofOne(math.Abs), "sqrt": ofOne(math.Sqrt),
		"copysign": ofTwo(math.Copysign), "mod": ofTwo(math.Mod), "remainder": ofTwo(math.Remainder),
		"exp": slow(ofOne(portable.Exp)), "pow": slow(ofTwo(portable.Pow)), "log": slow(logarithm),
		"log2":  slow(ofOne(func(x float64) float64 { return portable.LogBase(x, 2) })),
		"log10": slow(ofOne(func(x float64) float64 { return portable.LogBase(x, 10) })),
		"sin":   slow(ofOne(portable.Sin)), "cos": slow(ofOne(portable.Cos)), "tan": slow(ofOne(portable.Tan)),
		"asin": slow(ofOne(portable.Asin)), "acos": slow(ofOne(portable.Acos)), "atan": slow(ofOne(portable.Atan)),
		"sinh": slow(ofOne(portable.Sinh)), "cosh": slow(ofOne(portable.Cosh)), "tanh": slow(ofOne(portable.Tanh)),
		"atan2": slow(ofTwo(portable.Atan2)), "hypot": slow(ofTwo(portable.Hypot)),
		"degrees": ofOne(func(x float64) float64 { return x * (180 / math.Pi) }),
		"radians": ofOne(func(x float64) float64 { return x * (math.Pi / 180) }),
	} {
		members[name] = newBuiltin("math."+name, f)
	}
	return &starlarkstruct.Module{Name: "math", Members: members}
}

// slow counts a function's time against the trial's budget.
func slow(f function) function {
	return func(c call) (starlark.Value, error) {
		if err := runOf(c.thread).work(slowCallWork); err != nil {
			return nil, err
		}
		return f(c)
	}
}

func toWhole(f func(float64) float64) function {
	return func(c call) (starlark.Value, error) {
		v, err := c.one("x")
		if _, exact := v.(starlark.Int); exact || err != nil {
			return v, err
		}
		x, err := c.finiteNumber("x", v)
		if err != nil {
			return nil, err
		}
		return toInt(f(x))
	}
}

func ofOne(f func(float64) float64) function {
	return func(c call) (starlark.Value, error) {
		v, err := c.one("x")
		if err != nil {
			return nil, err
		}
		x, err := c.number("x", v)
		return c.defined(f(x), err)
	}
}

func ofTwo(f func(x, y float64) float64) function {
	return func(c call) (starlark.Value, error) {
		a, b, err := c.two("x", "y")
		if err != nil {
			return nil, err
		}
		x, err := c.number("x", a)
		if err != nil {
			return nil, err
		}
		y, err := c.number("y", b)
		return c.defined(f(x, y), err)
	}
}

// defined refuses NaN where it arises. Starlark orders NaN above every number,
// so one that got away would quietly win comparisons.
func (c call) defined(result float64, err error) (starlark.Value, error) {
	if err == nil && math.IsNaN(result) {
		err = c.errorf("%s is not defined", briefCall(c.name, c.args, c.kwargs))
	}
	return starlark.Float(result), err
}

func logarithm(c call) (starlark.Value, error) {
	if len(c.args)+len(c.kwargs) < 2 {
		return ofOne(portable.Log)(c)
	}
	var x, base starlark.Value
	if err := c.unpack("x", &x, "base", &base); err != nil {
		return nil, err
	}
	if b, _ := starlark.AsFloat(base); b == 1 {
		return nil, c.errorf("the base cannot be 1")
	}
	return ofTwo(portable.LogBase)(call{c.thread, c.name, starlark.Tuple{x, base}, nil})
}

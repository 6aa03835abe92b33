package builtins

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/portable"
)

func degrees(x float64) float64 { return x * (180 / math.Pi) }

func radians(x float64) float64 { return x * (math.Pi / 180) }

func log2(x float64) float64 { return portable.LogBase(x, 2) }

func log10(x float64) float64 { return portable.LogBase(x, 10) }

// slow is own for a function whose time counts against the trial's budget.
func slow(f function) scalarForm {
	return own(func(c call) (starlark.Value, error) {
		if err := runOf(c.thread).work(slowCallWork); err != nil {
			return nil, err
		}
		return f(c)
	})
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
	c.args, c.kwargs = starlark.Tuple{x, base}, nil
	return ofTwo(portable.LogBase)(c)
}

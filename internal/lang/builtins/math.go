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
		if err := RunOf(c.thread).Work(slowCallWork); err != nil {
			return nil, err
		}
		return f(c)
	})
}

func toWhole(f func(float64) float64) function {
	return func(c call) (starlark.Value, error) {
		v, err := c.one()
		if err != nil {
			return nil, err
		}
		if _, exact := v.(starlark.Int); exact {
			return v, nil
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
		v, err := c.one()
		if err != nil {
			return nil, err
		}
		x, err := c.number("x", v)
		if err != nil {
			return nil, err
		}
		return c.defined(f(x))
	}
}

func ofTwo(f func(x, y float64) float64) function {
	return func(c call) (starlark.Value, error) {
		a, b, err := c.two()
		if err != nil {
			return nil, err
		}
		x, err := c.number("x", a)
		if err != nil {
			return nil, err
		}
		y, err := c.number("y", b)
		if err != nil {
			return nil, err
		}
		return c.defined(f(x, y))
	}
}

// defined refuses NaN where it arises. Starlark orders NaN above every number,
// so one that got away would quietly win comparisons.
func (c call) defined(result float64) (starlark.Value, error) {
	if math.IsNaN(result) {
		return nil, c.errorf("%s is not defined", BriefCall(c.name, c.args, c.kwargs))
	}
	return starlark.Float(result), nil
}

func logarithm(c call) (starlark.Value, error) {
	var v, base starlark.Value
	if err := c.bind(&v, &base); err != nil {
		return nil, err
	}
	x, err := c.number("x", v)
	if err != nil {
		return nil, err
	}
	if base == nil {
		return c.defined(portable.Log(x))
	}
	b, err := c.number("base", base)
	if err != nil {
		return nil, err
	}
	if b == 1 {
		return nil, c.errorf("the base cannot be 1")
	}
	return c.defined(portable.LogBase(x, b))
}

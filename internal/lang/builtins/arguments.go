package builtins

import (
	"math"

	"go.starlark.net/starlark"
)

// number converts an int or a float.
func (c call) number(name string, v starlark.Value) (float64, error) {
	x, ok := starlark.AsFloat(v)
	if !ok {
		return 0, c.errorf("%s must be a number, not %s", name, Describe(v))
	}
	return x, nil
}

// comparableNumber converts a number that is not NaN.
func (c call) comparableNumber(name string, v starlark.Value) (float64, error) {
	x, err := c.number(name, v)
	if math.IsNaN(x) {
		return 0, c.errorf("%s is nan", name)
	}
	return x, err
}

func (c call) finiteNumber(name string, v starlark.Value) (float64, error) {
	x, err := c.comparableNumber(name, v)
	if math.IsInf(x, 0) {
		return 0, c.errorf("%s is infinite", name)
	}
	return x, err
}

func (c call) twoFiniteNumbers() (x, y float64, err error) {
	a, b, err := c.two()
	if err != nil {
		return 0, 0, err
	}
	x, err = c.finiteNumber(c.paramName(0), a)
	if err != nil {
		return 0, 0, err
	}
	y, err = c.finiteNumber(c.paramName(1), b)
	return x, y, err
}

// whole converts an int. A float is refused even when it is whole, so that a
// missing conversion shows in the first trial and not in a rare one.
func (c call) whole(name string, v starlark.Value) (int, error) {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := smallInt(v); ok {
			return int(n), nil
		}
		return 0, c.errorf("%s is too large", name)
	case starlark.Float:
		return 0, c.errorf("%s must be an int, not %s; convert it with int(x), round(x) or round_random(x), or divide with //", name, Describe(v))
	}
	return 0, c.errorf("%s must be an int, not %s", name, Describe(v))
}

func (c call) twoWholes() (x, y int, err error) {
	a, b, err := c.two()
	if err != nil {
		return 0, 0, err
	}
	x, err = c.whole(c.paramName(0), a)
	if err != nil {
		return 0, 0, err
	}
	y, err = c.whole(c.paramName(1), b)
	return x, y, err
}

// toInt converts a whole, finite float.
func toInt(x float64) (starlark.Value, error) {
	if math.Abs(x) < 1<<62 {
		return starlark.MakeInt64(int64(x)), nil
	}
	return starlark.NumberToInt(starlark.Float(x))
}

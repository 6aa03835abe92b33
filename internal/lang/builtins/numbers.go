package builtins

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// sum adds from left to right, counting True as 1.
func sum(c call) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := c.unpack("iterable", &items, "start?", &total); err != nil {
		return nil, err
	}
	r := runOf(c.thread)
	if err := r.visit(items); err != nil {
		return nil, err
	}
	total = countBool(total)
	for item := range starlark.Elements(items) {
		var err error
		if total, err = r.Binary(syntax.PLUS, total, countBool(item)); err != nil {
			return nil, c.errorf("%w", err)
		}
	}
	return total, nil
}

func countBool(v starlark.Value) starlark.Value {
	switch b, ok := v.(starlark.Bool); {
	case !ok:
		return v
	case bool(b):
		return starlark.MakeInt(1)
	}
	return starlark.MakeInt(0)
}

// round takes halves to even. It gives an int, or a float when given digits.
func round(c call) (starlark.Value, error) {
	var v, digits starlark.Value
	if err := c.unpack("x", &v, "digits??", &digits); err != nil {
		return nil, err
	}
	if _, exact := v.(starlark.Int); exact && digits == nil {
		return v, nil
	}
	x, err := c.finiteNumber("x", v)
	if err != nil {
		return nil, err
	}
	if digits == nil {
		return toInt(math.RoundToEven(x))
	}
	places, err := c.whole("digits", digits)
	if err != nil {
		return nil, err
	}
	return starlark.Float(RoundToPlaces(x, places)), runOf(c.thread).work(slowCallWork)
}

// RoundToPlaces rounds the exact value of x, as Python does: 2.675 is stored a
// little low, and so becomes 2.67.
func RoundToPlaces(x float64, places int) float64 {
	if 0 <= places && places <= 15 {
		// Away from a tie the product's own rounding cannot matter, and the quotient is of exact numbers.
		scale := math.Pow10(places)
		scaled := float64(x * scale)
		if whole := math.RoundToEven(scaled); math.Abs(scaled) < 1<<40 && math.Abs(scaled-whole) < 0.499 {
			return whole / scale
		}
	}
	places = max(-400, min(places, 400))
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, -places))), nil)
	scale := new(big.Rat).SetInt(power)
	if places < 0 {
		scale.Inv(scale)
	}
	exact := new(big.Rat).SetFloat64(math.Abs(x))
	exact.Mul(exact, scale)
	whole, rest := new(big.Int).QuoRem(exact.Num(), exact.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(exact.Denom()); side > 0 || side == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	rounded, _ := exact.Quo(exact.SetInt(whole), scale).Float64()
	return math.Copysign(rounded, x)
}

// clamp is min(max(x, lo), hi), so a tie keeps x and its type.
func clamp(c call) (starlark.Value, error) {
	var x, lo, hi starlark.Value
	if err := c.unpack("x", &x, "lo", &lo, "hi", &hi); err != nil {
		return nil, err
	}
	for i, v := range [...]starlark.Value{x, lo, hi} {
		if _, err := c.comparableNumber([...]string{"x", "lo", "hi"}[i], v); err != nil {
			return nil, err
		}
	}
	switch {
	case less(hi, lo):
		return nil, c.errorf("lo (%v) is above hi (%v)", lo, hi)
	case less(x, lo):
		return lo, nil
	case less(hi, x):
		return hi, nil
	}
	return x, nil
}

// less compares two numbers, which cannot fail.
func less(x, y starlark.Value) bool {
	below, _ := starlark.Compare(syntax.LT, x, y)
	return below
}

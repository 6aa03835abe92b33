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
	if err := c.bind(&items, &total); err != nil {
		return nil, err
	}
	r := RunOf(c.thread)
	if err := r.visit(items); err != nil {
		return nil, err
	}
	total = AsNumber(total)
	// Starlark allocates for each int past 32 bits, so the total stays in an int64 while it can.
	running, isRunning := smallInt(total)
	for item := range starlark.Elements(items) {
		item = AsNumber(item)
		if isRunning {
			if n, small := smallInt(item); small && isSmall(running+n) {
				running += n
				continue
			}
			total, isRunning = starlark.MakeInt64(running), false
		}
		var err error
		total, err = r.Binary(syntax.PLUS, total, item)
		if err != nil {
			return nil, c.errorf("%w", err)
		}
	}
	if isRunning {
		return starlark.MakeInt64(running), nil
	}
	return total, nil
}

// isSmall reports whether two ints like n can be added without overflow.
func isSmall(n int64) bool { return -1<<62 < n && n < 1<<62 }

func smallInt(v starlark.Value) (int64, bool) {
	i, isInt := v.(starlark.Int)
	if !isInt {
		return 0, false
	}
	n, fits := i.Int64()
	return n, fits && isSmall(n)
}

// AsNumber returns a bool as an int. Any other value is returned as it is.
func AsNumber(v starlark.Value) starlark.Value {
	switch v {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return v
}

// round takes halves to even. It gives an int, or a float when given digits.
func round(c call) (starlark.Value, error) {
	var v, digits starlark.Value
	if err := c.bind(&v, &digits); err != nil {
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
	return starlark.Float(RoundToPlaces(x, places)), RunOf(c.thread).Work(slowCallWork)
}

// RoundToPlaces rounds the exact value of x, as Python does: 2.675 is stored a
// little low, and so becomes 2.67.
func RoundToPlaces(x float64, places int) float64 {
	if 0 <= places && places <= 15 {
		// Away from a tie the product's own rounding cannot matter, and the quotient is of exact numbers.
		scale := math.Pow10(places)
		scaled := float64(x * scale)
		whole := math.RoundToEven(scaled)
		if math.Abs(scaled) < 1<<40 && math.Abs(scaled-whole) < 0.499 {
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
	twiceRest := rest.Lsh(rest, 1)
	againstHalf := twiceRest.Cmp(exact.Denom())
	if againstHalf > 0 || againstHalf == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	rounded, _ := exact.Quo(exact.SetInt(whole), scale).Float64()
	return math.Copysign(rounded, x)
}

// clamp is min(max(x, lo), hi), so a tie keeps x and its type.
func clamp(c call) (starlark.Value, error) {
	var x, lo, hi starlark.Value
	if err := c.bind(&x, &lo, &hi); err != nil {
		return nil, err
	}
	for i, v := range [...]starlark.Value{x, lo, hi} {
		if _, err := c.comparableNumber(c.paramName(i), v); err != nil {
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

package portable

import "math"

// maxAngle is the largest angle, in radians, that Sin, Cos and Tan take. They give NaN beyond it.
const maxAngle = 1e9

var halfPi = pi.times(0.5)

func sinCos(x float64) (sin, cos double) {
	if !(math.Abs(x) <= maxAngle) {
		return of(math.NaN()), of(math.NaN())
	}
	quarters := math.RoundToEven(x * (2 / math.Pi))
	// π/2 is taken in three parts, since the leading digits cancel.
	r := of(x).sub(product(quarters, halfPi.hi)).sub(product(quarters, halfPi.lo)).sub(product(quarters, -1.4973849048591698e-33))
	ratio := r.mul(r).neg()
	sin, cos = taylor(r, ratio, 1), taylor(one, ratio, 0)
	for range int(quarters) & 3 {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	sin, _ := sinCos(x)
	return sin.hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	_, cos := sinCos(x)
	return cos.hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	sin, cos := sinCos(x)
	return sin.div(cos).hi
}

// Atan2 returns the angle of the point (x, y), with the special cases of [math.Atan2].
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Atan2(y, x) // a multiple of π/4, or NaN
	}
	x, y, _ = scaled(x, y)
	return angle(of(y), of(x))
}

// scaled divides x and y by the power of two that brings the larger below 1.
func scaled(x, y float64) (smallX, smallY float64, exponent int) {
	_, exponent = math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Ldexp(x, -exponent), math.Ldexp(y, -exponent), exponent
}

func angle(y, x double) float64 {
	rise, run := y.abs(), x.abs()
	var a double
	if rise.hi <= run.hi {
		a = atan(rise.div(run))
	} else {
		a = halfPi.sub(atan(run.div(rise)))
	}
	if x.hi < 0 {
		a = pi.sub(a)
	}
	return math.Copysign(a.hi, y.hi)
}

// atan takes t from 0 to 1, and halves its angle twice to speed the series.
func atan(t double) double {
	for range 2 {
		t = t.div(one.add(one.add(t.mul(t)).sqrt()))
	}
	return oddSeries(t, t.mul(t).neg()).times(4)
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(of(x), one.sub(product(x, x)).sqrt())
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(one.sub(product(x, x)).sqrt(), of(x))
}

// Hypot returns the square root of x² + y².
func Hypot(x, y float64) float64 {
	if !finite(x) || !finite(y) {
		return math.Hypot(x, y)
	}
	x, y, exponent := scaled(x, y)
	return math.Ldexp(product(x, x).add(product(y, y)).sqrt().hi, exponent)
}

// hyperbolic returns sinh x and cosh x, each over 2^exponent.
func hyperbolic(x float64) (sinh, cosh double, exponent int) {
	size := min(math.Abs(x), 720) // enough to overflow
	switch {
	case math.IsNaN(x):
		return of(x), of(x), 0
	case size < 1:
		return taylor(of(x), product(x, x), 1), taylor(one, product(x, x), 0), 0
	}
	rising, exponent := exp(of(size))
	falling := one.div(rising).times(math.Ldexp(1, -2*min(exponent, 100)))
	return rising.sub(falling).times(math.Copysign(1, x)), rising.add(falling), exponent - 1
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	sinh, _, exponent := hyperbolic(x)
	return math.Ldexp(sinh.hi, exponent)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	_, cosh, exponent := hyperbolic(x)
	return math.Ldexp(cosh.hi, exponent)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	sinh, cosh, _ := hyperbolic(x)
	return sinh.div(cosh).hi
}

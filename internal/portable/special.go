package portable

import "math"

// tiny is a size below which a function that starts as x does rounds to x.
const tiny = 0x1p-54

// Expm1 returns e^x − 1.
func Expm1(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !(math.Abs(x) < 100):
		return Exp(x) - 1
	case math.Abs(x) < 1:
		// sinh x + cosh x − 1, without the 1.
		square := product(x, x)
		return taylor(of(x), square, 1).add(taylor(square.times(0.5), square, 2)).hi
	}
	mantissa, exponent := exp(of(x))
	return mantissa.times(math.Ldexp(1, exponent)).sub(one).hi
}

// Log1p returns log(1 + x).
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case x <= -1 || !finite(x):
		return Log(1 + x)
	}
	return log(sum(1, x)).hi
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	if x == 0 || !finite(x) {
		return x
	}
	return math.Copysign(roundedExp(log(of(math.Abs(x))).div(of(3))), x)
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	if math.Abs(x) < 0x1p-27 || !finite(x) {
		return x
	}
	return math.Copysign(logOfRoot(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	if x < 1 {
		return math.NaN()
	}
	if !finite(x) {
		return x
	}
	return logOfRoot(x, -1)
}

// logOfRoot returns log(x + √(x² + offset)).
func logOfRoot(x, offset float64) float64 {
	if x > 0x1p60 {
		return log(of(x)).add(ln2).hi
	}
	return log(of(x).add(product(x, x).add(of(offset)).sqrt())).hi
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-27:
		return x
	case size == 1:
		return math.Inf(int(x))
	case !(size < 1):
		return math.NaN()
	}
	return log(sum(1, x)).sub(log(sum(1, -x))).hi / 2
}

// Erf returns the error function of x.
func Erf(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	erf, _ := errorFunctions(math.Abs(x))
	return math.Copysign(erf.hi, x)
}

// Erfc returns 1 − erf x.
func Erfc(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	erf, erfc := errorFunctions(math.Abs(x))
	if x < 0 {
		return one.add(erf).hi
	}
	return erfc.hi
}

// errorFunctions returns erf x and erfc x for x ≥ 0 (Abramowitz and Stegun, 7.1.6 and 7.1.14).
func errorFunctions(x float64) (erf, erfc double) {
	if x > 28 {
		return one, of(0)
	}
	square := product(x, x)
	mantissa, exponent := exp(square.neg())
	bell := mantissa.div(pi.sqrt()) // e^−x² / √π, over 2^exponent
	if x < 2 {
		total := of(x)
		for term, n := total, 3.0; !negligible(term, total); n += 2 {
			term = term.mul(square).div(of(n / 2))
			total = total.add(term)
		}
		erf = bell.mul(total).times(math.Ldexp(2, exponent))
		return erf, one.sub(erf)
	}
	fraction := of(x)
	for n := 120.0; n > 0; n-- {
		fraction = of(x).add(of(n / 2).div(fraction))
	}
	erfc = bell.div(fraction)
	erfc = double{math.Ldexp(erfc.hi, exponent), math.Ldexp(erfc.lo, exponent)}
	return one.sub(erfc), erfc
}

// Gamma returns Γ(x), or NaN at a pole.
func Gamma(x float64) float64 {
	switch {
	case math.IsNaN(x) || isPole(x):
		return math.NaN()
	case x > 172:
		return math.Inf(1)
	case x < 0 && math.Mod(math.Floor(x), 2) != 0:
		return -roundedExp(logGamma(x))
	}
	return roundedExp(logGamma(x))
}

// LogGamma returns log |Γ(x)|, or NaN at a pole.
func LogGamma(x float64) float64 {
	switch {
	case !finite(x):
		return math.Abs(x)
	case isPole(x):
		return math.NaN()
	case x == 1 || x == 2:
		return 0
	case x > 0x1p200:
		return x * (Log(x) - 1)
	}
	return logGamma(x).hi
}

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// logGamma uses Stirling's series, once Γ(z + 1) = z Γ(z) has brought z up to where that is accurate.
func logGamma(x float64) double {
	if x < -200 { // Γ(x) Γ(−x) = −π / (x sin πx)
		angle := pi.mul(of(x - math.Round(x))).abs()
		sine := taylor(angle, angle.mul(angle).neg(), 1)
		return log(pi.div(sine.mul(of(-x)))).sub(logGamma(-x))
	}
	z, total := of(x), of(0)
	for ; z.hi < 30; z = z.add(one) {
		total = total.sub(log(z.abs()))
	}
	inverse := 1 / z.hi
	square := float64(inverse * inverse)
	rest := float64(inverse * square * polynomial(square, 1.0/156, -691.0/360360, 1.0/1188, -1.0/1680, 1.0/1260, -1.0/360))
	series := one.div(z.mul(of(12))).add(of(rest))
	return total.add(z.sub(of(0.5)).mul(log(z))).sub(z).add(log(pi.times(2)).times(0.5)).add(series)
}

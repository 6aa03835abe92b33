package portable

import "math"

// Exp returns e^x.
func Exp(x float64) float64 { return roundedExp(of(x)) }

func roundedExp(x double) float64 {
	switch {
	case math.IsNaN(x.hi):
		return x.hi
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	}
	mantissa, exponent := exp(x)
	return math.Ldexp(mantissa.hi, exponent)
}

// powersOfTwo[j] is 2^(j/64).
var powersOfTwo = func() (table [64]double) {
	for j := range table {
		x := ln2.mul(of(float64(j) / 64))
		table[j] = taylor(one, x.mul(x), 0).add(taylor(x, x.mul(x), 1))
	}
	return table
}()

// exp returns e^x as mantissa × 2^exponent, to about 75 bits.
func exp(x double) (mantissa double, exponent int) {
	k := math.RoundToEven(x.hi * (64 / math.Ln2))
	r := x.sub(ln2.mul(of(float64(k / 64)))) // |r| < 0.0055
	t := r.hi
	rest := float64(t * t * t * polynomial(t, 1.0/40320, 1.0/5040, 1.0/720, 1.0/120, 1.0/24, 1.0/6))
	growth := r.add(r.mul(r).times(0.5)).add(of(rest))
	base := powersOfTwo[int(k)&63]
	return base.add(base.mul(growth)), int(k) >> 6
}

// polynomial takes the highest power's coefficient first.
func polynomial(x float64, coefficients ...float64) (y float64) {
	for _, c := range coefficients {
		y = float64(y*x) + c
	}
	return y
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return log(of(x)).hi
}

// LogBase returns the logarithm of x to the given base.
func LogBase(x, base float64) float64 {
	if x <= 0 || base <= 0 || base == 1 || !finite(x) || !finite(base) {
		return Log(x) / Log(base)
	}
	return log(of(x)).div(log(of(base))).hi
}

// logarithms[j] is log(j/128), for j/128 from √½ to √2.
var logarithms = func() (table [182]double) {
	for j := 90; j < len(table); j++ {
		s := of(float64(j - 128)).div(of(float64(j + 128)))
		table[j] = oddSeries(s, s.mul(s)).times(2)
	}
	return table
}()

// log returns the logarithm of a positive finite x, to about 70 bits.
func log(x double) double {
	m, exponent := math.Frexp(x.hi)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	j := math.RoundToEven(m * 128)
	c, mantissa := float64(j/128), double{m, math.Ldexp(x.lo, -exponent)}
	// log(m/c) = 2 atanh(s), where |s| < 0.003.
	s := mantissa.sub(of(c)).div(mantissa.add(of(c)))
	s2 := float64(s.hi * s.hi)
	rest := float64(s.hi * s2 * polynomial(s2, 1.0/9, 1.0/7, 1.0/5, 1.0/3))
	return ln2.mul(of(float64(exponent))).add(logarithms[int(j)]).add(s.add(of(rest)).times(2))
}

// Pow returns x^y, with the special cases of [math.Pow].
func Pow(x, y float64) float64 {
	switch {
	case x == 0 || x == 1 || y == 0 || !finite(x) || !finite(y):
		return math.Pow(x, y)
	case y == 2:
		return x * x
	case y == 0.5:
		return math.Sqrt(x)
	case x > 0:
		return positivePow(x, y)
	case y != math.Trunc(y):
		return math.NaN()
	case math.Mod(y, 2) != 0:
		return -positivePow(-x, y)
	}
	return positivePow(-x, y)
}

func positivePow(x, y float64) float64 {
	// Beyond 2^70 the result is already 0, 1 or infinite, and the product would overflow.
	return roundedExp(log(of(x)).mul(of(max(-0x1p70, min(y, 0x1p70)))))
}

package distributions

import (
	"math"
	"math/big"
)

// An exact is a sum that is never rounded: small + mantissa × 2^exponent.
// Exact addition is associative, so no split or order of trials changes a digit.
type exact struct {
	small    int64
	mantissa big.Int
	exponent int
}

// smallBits bounds exact.small, so that adding two cannot overflow.
const smallBits = 61

func (x *exact) reset() {
	x.small = 0
	x.mantissa.SetBits(x.mantissa.Bits()[:0])
}

// addInt adds v, whose magnitude must be below 2^62.
func (x *exact) addInt(v int64) {
	x.small += v
	if x.small >= 1<<smallBits || x.small <= -1<<smallBits {
		x.addScaled(big.NewInt(x.small), 0)
		x.small = 0
	}
}

// addScaled adds m × 2^exponent, and may overwrite m.
func (x *exact) addScaled(m *big.Int, exponent int) {
	switch {
	case m.Sign() == 0:
		return
	case x.mantissa.Sign() == 0:
		x.exponent = exponent
	case exponent < x.exponent:
		x.mantissa.Lsh(&x.mantissa, uint(x.exponent-exponent))
		x.exponent = exponent
	default:
		m.Lsh(m, uint(exponent-x.exponent))
	}
	x.mantissa.Add(&x.mantissa, m)
}

// addShifted adds v × 2^exponent.
func (x *exact) addShifted(v int64, exponent int, scratch *big.Int) {
	if exponent == 0 && max(v, -v) < 1<<smallBits {
		x.addInt(v)
	} else if v != 0 {
		x.addScaled(scratch.SetInt64(v), exponent)
	}
}

// addProducts adds a[i] × b[i] wherever a[i] is not NaN. It is slow, and takes any floats.
func (x *exact) addProducts(a, b []float64, scratch *big.Int) {
	var factors [2]big.Int
	for i, v := range a {
		if !math.IsNaN(v) {
			m, e := unscale(v)
			n, f := unscale(b[i])
			x.addScaled(scratch.Mul(factors[0].SetInt64(m), factors[1].SetInt64(n)), e+f)
		}
	}
}

// unscale returns v as mantissa × 2^exponent.
func unscale(v float64) (mantissa int64, exponent int) {
	fraction, exponent := math.Frexp(v)
	return int64(fraction * (1 << 53)), exponent - 53
}

func (x *exact) add(y *exact, scratch *big.Int) {
	x.addInt(y.small)
	if y.mantissa.Sign() != 0 {
		x.addScaled(scratch.Set(&y.mantissa), y.exponent)
	}
}

// normalise leaves the whole value in small if it fits, and else in an odd mantissa.
func (x *exact) normalise() {
	if x.mantissa.Sign() == 0 {
		return
	}
	if x.small != 0 {
		x.addScaled(big.NewInt(x.small), 0)
		x.small = 0
	}
	zeros := x.mantissa.TrailingZeroBits()
	x.mantissa.Rsh(&x.mantissa, zeros)
	x.exponent += int(zeros)
	if x.exponent >= 0 && x.mantissa.BitLen()+x.exponent <= smallBits {
		small := x.mantissa.Int64() << x.exponent
		x.reset()
		x.small = small
	}
}

// unrounded is a precision at which sums and products of exacts lose nothing.
const unrounded = 1 << 15

func (x *exact) big() *big.Float {
	x.normalise()
	f := new(big.Float).SetPrec(unrounded)
	if x.mantissa.Sign() == 0 {
		return f.SetInt64(x.small)
	}
	return f.SetMantExp(f.SetInt(&x.mantissa), x.exponent)
}

// rounded returns the nearest float64.
func (x *exact) rounded() float64 {
	if x.mantissa.Sign() == 0 {
		return float64(x.small)
	}
	f, _ := x.big().Float64()
	return f
}

func bigCount(n int64) *big.Float { return new(big.Float).SetInt64(n) }

func bigProduct(x, y *big.Float) *big.Float {
	return new(big.Float).SetPrec(unrounded).Mul(x, y)
}

// bigQuotient returns x / y, rounded once. y must not be zero.
func bigQuotient(x, y *big.Float) float64 {
	f, _ := new(big.Float).SetPrec(53).Quo(x, y).Float64()
	return f + 0 // −0 becomes 0
}

// bigRoot returns √(x / y), even where the quotient itself would overflow.
func bigRoot(x, y *big.Float) float64 {
	q := new(big.Float).SetPrec(53).Quo(x, y)
	exponent := q.MantExp(q)
	fraction, _ := q.Float64()
	return math.Ldexp(math.Sqrt(math.Ldexp(fraction, exponent&1)), exponent>>1)
}

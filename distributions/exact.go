package distributions

import (
	"math"
	"math/big"
	"math/bits"
)

// An exact is a sum that is never rounded: mantissa × 2^exponent + overflow.
// Exact addition is associative, so no split or order of trials changes a digit.
type exact struct {
	mantissa int128 // of at most mantissaBits
	exponent int
	overflow *big.Float // nil unless values of very different sizes have met; never changed in place
}

const mantissaBits = 120

// unrounded is a precision at which sums and products of exacts lose nothing.
const unrounded = 1 << 15

func (x *exact) addInt(v int64) { x.addScaled(widen(v), 0) }

// addScaled adds m × 2^exponent, where m has at most mantissaBits.
func (x *exact) addScaled(m int128, exponent int) {
	if m.isZero() {
		return
	} else if x.mantissa.isZero() {
		x.mantissa, x.exponent = m, exponent
		return
	}
	coarse, fine, shift := x.mantissa, m, x.exponent-exponent
	if shift < 0 {
		coarse, fine, shift = fine, coarse, -shift
	}
	if shift == 0 || coarse.bitLen()+shift <= mantissaBits {
		if sum := coarse.left(shift).plus(fine); sum.bitLen() <= mantissaBits {
			x.mantissa, x.exponent = sum, min(x.exponent, exponent)
			return
		}
	}
	*x = exact{m, exponent, x.big()}
}

func (x *exact) addBig(f *big.Float) {
	if x.overflow != nil {
		f = new(big.Float).SetPrec(unrounded).Add(f, x.overflow)
	}
	x.overflow = f
}

func (x *exact) add(y *exact) {
	if x.addScaled(y.mantissa, y.exponent); y.overflow != nil {
		x.addBig(y.overflow)
	}
}

// addProducts adds a[i] × b[i] wherever a[i] is not NaN. It is slow, and takes any floats.
func (x *exact) addProducts(a, b []float64) {
	for i, v := range a {
		if math.IsNaN(v) {
			continue
		}
		m, e := unscale(math.Abs(v))
		n, f := unscale(math.Abs(b[i]))
		high, low := bits.Mul64(uint64(m), uint64(n))
		product := int128{int64(high), low}
		if v < 0 != (b[i] < 0) {
			product = product.negated()
		}
		x.addScaled(product, e+f)
	}
}

// unscale returns v as mantissa × 2^exponent.
func unscale(v float64) (mantissa int64, exponent int) {
	fraction, exponent := math.Frexp(v)
	return int64(fraction * (1 << 53)), exponent - 53
}

func scaled(m *big.Int, exponent int) *big.Float {
	f := new(big.Float).SetPrec(unrounded).SetInt(m)
	return f.SetMantExp(f, exponent)
}

func (x *exact) big() *big.Float {
	f := scaled(x.mantissa.big(), x.exponent)
	if x.overflow != nil {
		f.Add(f, x.overflow)
	}
	return f
}

// rounded returns the nearest float64.
func (x *exact) rounded() float64 {
	if x.overflow == nil && x.exponent == 0 && x.mantissa == widen(int64(x.mantissa.low)) {
		return float64(int64(x.mantissa.low))
	} else if x.overflow != nil || x.exponent < -1000 { // a subnormal would round twice below
		f, _ := x.big().Float64()
		return f
	}
	// Keep 63 bits, the last of which says whether any that were dropped was set.
	dropped := max(x.mantissa.bitLen()-63, 0)
	kept := int64(x.mantissa.right(dropped).low)
	if x.mantissa.trailingZeros() < dropped {
		kept |= 1
	}
	return math.Ldexp(float64(kept), x.exponent+dropped)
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

package distributions

import (
	"encoding/binary"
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

// addWide adds ±w × 2^exponent.
func (x *exact) addWide(w wide, negative bool, exponent int, scratch *big.Int) {
	if w == (wide{}) {
		return
	}
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:8], w.high)
	binary.BigEndian.PutUint64(bytes[8:], w.low)
	scratch.SetBytes(bytes[:])
	if negative {
		scratch.Neg(scratch)
	}
	x.addScaled(scratch, exponent)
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

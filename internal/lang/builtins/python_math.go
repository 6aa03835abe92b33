package builtins

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/portable"
)

// pythonMathRows has the part of Python's math that is not written in the library.
func pythonMathRows() []row {
	return []row{
		{"_floor(x, /)", TakesNumbers, rounds(math.Floor), intrinsic},
		{"_ceil(x, /)", TakesNumbers, rounds(math.Ceil), intrinsic},
		{"_fabs(x, /)", TakesNumbers, mathOfOne(math.Abs), intrinsic},
		{"_sqrt(x, /)", TakesNumbers, mathOfOne(math.Sqrt), intrinsic},
		{"_exp(x, /)", TakesNumbers, mathOfOne(portable.Exp), intrinsic},
		{"_log(x, /)", TakesNumbers, logarithmTo(portable.Log), intrinsic},
		{"_pow(x, y, /)", TakesNumbers, mathOfTwo(pow), intrinsic},
		{"_log2(x, /)", TakesNumbers, logarithmTo(log2), perLane(Float)},
		{"_log10(x, /)", TakesNumbers, logarithmTo(log10), perLane(Float)},
		{"_log1p(x, /)", TakesNumbers, mathOfOne(withoutPoles(portable.Log1p)), perLane(Float)},
		{"_expm1(x, /)", TakesNumbers, mathOfOne(portable.Expm1), perLane(Float)},
		{"_cbrt(x, /)", TakesNumbers, mathOfOne(portable.Cbrt), perLane(Float)},
		{"_sin(x, /)", TakesNumbers, mathOfOne(portable.Sin), perLane(Float)},
		{"_cos(x, /)", TakesNumbers, mathOfOne(portable.Cos), perLane(Float)},
		{"_tan(x, /)", TakesNumbers, mathOfOne(portable.Tan), perLane(Float)},
		{"_asin(x, /)", TakesNumbers, mathOfOne(portable.Asin), perLane(Float)},
		{"_acos(x, /)", TakesNumbers, mathOfOne(portable.Acos), perLane(Float)},
		{"_atan(x, /)", TakesNumbers, mathOfOne(portable.Atan), perLane(Float)},
		{"_sinh(x, /)", TakesNumbers, mathOfOne(portable.Sinh), perLane(Float)},
		{"_cosh(x, /)", TakesNumbers, mathOfOne(portable.Cosh), perLane(Float)},
		{"_tanh(x, /)", TakesNumbers, mathOfOne(portable.Tanh), perLane(Float)},
		{"_asinh(x, /)", TakesNumbers, mathOfOne(portable.Asinh), perLane(Float)},
		{"_acosh(x, /)", TakesNumbers, mathOfOne(portable.Acosh), perLane(Float)},
		{"_atanh(x, /)", TakesNumbers, mathOfOne(withoutPoles(portable.Atanh)), perLane(Float)},
		{"_erf(x, /)", TakesNumbers, mathOfOne(portable.Erf), perLane(Float)},
		{"_erfc(x, /)", TakesNumbers, mathOfOne(portable.Erfc), perLane(Float)},
		{"_gamma(x, /)", TakesNumbers, mathOfOne(portable.Gamma), perLane(Float)},
		{"_lgamma(x, /)", TakesNumbers, mathOfOne(portable.LogGamma), perLane(Float)},
		{"_atan2(y, x, /)", TakesNumbers, mathOfTwo(portable.Atan2), perLane(Float)},
		{"_hypot(x, y, /)", TakesNumbers, anyResult(portable.Hypot), perLane(Float)},
		{"_copysign(x, y, /)", TakesNumbers, anyResult(math.Copysign), perLane(Float)},
		{"_nextafter(x, y, /)", TakesNumbers, anyResult(math.Nextafter), perLane(Float)},
		{"_fmod(x, y, /)", TakesNumbers, mathOfTwo(math.Mod), perLane(Float)},
		{"_remainder(x, y, /)", TakesNumbers, mathOfTwo(math.Remainder), perLane(Float)},
		{"_ldexp(x, exponent, /)", TakesNumbers, python(ldexp), perLane(Float)},
		{"_exponent(x, /)", TakesNumbers, python(binaryExponent), perLane(Int)},

		{"_gcd(m, n, /)", TakesNumbers, python(gcd), perLane(Int)},
		{"_isqrt(n, /)", TakesNumbers, python(isqrt), perLane(Int)},
		{"_perm(n, k, /)", TakesNumbers, python(permutations), perLane(Int)},
		{"_comb(n, k, /)", TakesNumbers, python(combinations), perLane(Int)},
	}
}

func mathOfOne(f func(float64) float64) scalarForm {
	return python(func(p *pythonCall) starlark.Value {
		x := p.real(0)
		return p.mathResult(f(x), x, 0)
	})
}

func mathOfTwo(f func(x, y float64) float64) scalarForm {
	return python(func(p *pythonCall) starlark.Value {
		x, y := p.real(0), p.real(1)
		return p.mathResult(f(x, y), x, y)
	})
}

func anyResult(f func(x, y float64) float64) scalarForm {
	return python(func(p *pythonCall) starlark.Value {
		return p.result(starlark.Float(f(p.real(0), p.real(1))), p.run.Work(slowCallWork))
	})
}

// mathResult refuses a NaN or an infinity that the arguments did not bring with them.
func (p *pythonCall) mathResult(result, x, y float64) starlark.Value {
	switch {
	case math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y):
		return p.raise("ValueError", "math domain error in %s", BriefCall(p.shownName(), p.args, nil))
	case math.IsInf(result, 0) && isFinite(x) && isFinite(y):
		return p.raise("OverflowError", "math range error in %s", BriefCall(p.shownName(), p.args, nil))
	}
	return p.result(starlark.Float(result), p.run.Work(slowCallWork))
}

// withoutPoles leaves f undefined where it is infinite for a finite number, as Python leaves log(0).
func withoutPoles(f func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		y := f(x)
		if math.IsInf(y, 0) && isFinite(x) {
			return math.NaN()
		}
		return y
	}
}

func pow(x, y float64) float64 {
	if x == 0 && y < 0 && isFinite(y) {
		return math.NaN()
	}
	return portable.Pow(x, y)
}

// logarithmTo also takes an int that is too large for a float.
func logarithmTo(log func(float64) float64) scalarForm {
	return python(func(p *pythonCall) starlark.Value {
		if n, ok := p.given[0].(starlark.Int); ok && math.IsInf(float64(n.Float()), 1) {
			fraction := new(big.Float)
			exponent := new(big.Float).SetInt(n.BigInt()).MantExp(fraction)
			x, _ := fraction.Float64()
			return starlark.Float(log(x) + float64(log(2)*float64(exponent)))
		}
		x := p.real(0)
		return p.mathResult(withoutPoles(log)(x), x, 0)
	})
}

func ldexp(p *pythonCall) starlark.Value {
	x := p.real(0)
	return p.mathResult(math.Ldexp(x, p.count(1, 0)), x, 0)
}

func binaryExponent(p *pythonCall) starlark.Value {
	_, exponent := math.Frexp(p.real(0))
	return starlark.MakeInt(exponent)
}

func gcd(p *pythonCall) starlark.Value {
	m, n := p.integer(0).BigInt(), p.integer(1).BigInt()
	p.check(p.run.Work(slowCallWork + m.BitLen() + n.BitLen()))
	return starlark.MakeBigInt(new(big.Int).GCD(nil, nil, m, n))
}

func (p *pythonCall) natural(i int) *big.Int {
	n := p.integer(i).BigInt()
	if n.Sign() < 0 {
		p.raise("ValueError", "%s() is not defined for negative numbers", p.shownName())
	}
	return n.Abs(n)
}

func isqrt(p *pythonCall) starlark.Value {
	n := p.natural(0)
	p.check(p.run.Work(slowCallWork + n.BitLen()))
	return starlark.MakeBigInt(n.Sqrt(n))
}

func permutations(p *pythonCall) starlark.Value {
	return p.selections(p.natural(0), p.natural(1), true)
}

func combinations(p *pythonCall) starlark.Value {
	n, k := p.natural(0), p.natural(1)
	if rest := new(big.Int).Sub(n, k); rest.Sign() >= 0 && rest.Cmp(k) < 0 {
		k = rest
	}
	return p.selections(n, k, false)
}

// selections counts the ways to take k of n things: n (n − 1) … (n − k + 1), over k! unless their order matters.
func (p *pythonCall) selections(n, k *big.Int, ordered bool) starlark.Value {
	if k.Cmp(n) > 0 {
		return starlark.MakeInt(0)
	}
	ways, one := big.NewInt(1), big.NewInt(1)
	for taken := big.NewInt(1); taken.Cmp(k) <= 0 && p.err == nil; taken.Add(taken, one) {
		ways.Mul(ways, n)
		n.Sub(n, one)
		if !ordered {
			ways.Quo(ways, taken)
		}
		p.check(p.run.made(starlark.MakeBigInt(ways)))
	}
	return starlark.MakeBigInt(ways)
}

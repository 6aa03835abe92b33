// Package portable computes elementary functions that give the same bits on
// every processor, which package math does not promise. It works in about twice
// the precision of a float64 and rounds once, so a result that a float64 can
// hold is exact and any other is off by little over half a unit in the last place.
//
// Every product that feeds a sum is wrapped in float64(), which forbids the
// compiler to fuse the two.
package portable

import "math"

// A double is the unevaluated sum hi + lo, where hi is that sum rounded (Dekker, 1971).
type double struct{ hi, lo float64 }

var (
	one = double{hi: 1}
	ln2 = double{math.Ln2, 2.3190468138462996e-17}
	pi  = double{math.Pi, 1.2246467991473532e-16}
)

func of(x float64) double { return double{hi: x} }

// sum returns a + b exactly.
func sum(a, b float64) double {
	s := a + b
	fromB := s - a
	return double{s, (a - (s - fromB)) + (b - fromB)}
}

// orderedSum returns a + b exactly, given |a| ≥ |b|.
func orderedSum(a, b float64) double {
	s := a + b
	return double{s, b - (s - a)}
}

// product returns a × b exactly, given that both are below 2^996.
func product(a, b float64) double {
	p := float64(a * b)
	a1, a2 := halves(a)
	b1, b2 := halves(b)
	return double{p, float64(a1*b1) - p + float64(a1*b2) + float64(a2*b1) + float64(a2*b2)}
}

// halves splits x into two numbers of 26 bits.
func halves(x float64) (high, low float64) {
	t := float64(x * (1<<27 + 1))
	high = t - (t - x)
	return high, x - high
}

func (a double) neg() double { return double{-a.hi, -a.lo} }

func (a double) abs() double { return a.times(math.Copysign(1, a.hi)) }

func (a double) add(b double) double {
	high, low := sum(a.hi, b.hi), sum(a.lo, b.lo)
	high = orderedSum(high.hi, high.lo+low.hi)
	return orderedSum(high.hi, high.lo+low.lo)
}

func (a double) sub(b double) double { return a.add(b.neg()) }

func (a double) mul(b double) double {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a double) div(b double) double {
	q := a.hi / b.hi
	return orderedSum(q, a.sub(b.mul(of(q))).hi/b.hi)
}

// times multiplies by a power of two.
func (a double) times(power float64) double {
	return double{float64(a.hi * power), float64(a.lo * power)}
}

func (a double) sqrt() double {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	return orderedSum(root, a.sub(product(root, root)).hi/(root+root))
}

// negligible reports whether adding term would leave total as it is.
func negligible(term, total double) bool { return math.Abs(term.hi) <= 0x1p-106*math.Abs(total.hi) }

// taylor returns first × (1 + ratio/((n+1)(n+2)) + ratio²/((n+1)…(n+4)) + …),
// the series of sin, cos, sinh and cosh.
func taylor(first, ratio double, n float64) double {
	total := first
	for term := first; !negligible(term, total); n += 2 {
		term = term.mul(ratio).div(of(float64((n + 1) * (n + 2))))
		total = total.add(term)
	}
	return total
}

// oddSeries returns x × (1 + ratio/3 + ratio²/5 + …), the series of atan and atanh.
func oddSeries(x, ratio double) double {
	total := x
	for power, n := x, 3.0; !negligible(power, total); n += 2 {
		power = power.mul(ratio)
		total = total.add(power.div(of(n)))
	}
	return total
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

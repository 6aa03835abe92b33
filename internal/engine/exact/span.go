package exact

import (
	"math"

	"github.com/swingset/swingset/internal/ir"
)

// A span is what a number can be in any trial, explored or not. It bounds what the unexplored ones can do to a mean.
// The compiler's ranges would not serve: they end where its numbers overflow, and the rules' do not.
type span struct {
	lo, hi float64 // lo is above hi for a value that is no number
	// size bounds its root mean square. An exploding die has no greatest value, but does have that.
	size float64
}

var (
	anything = span{math.Inf(-1), math.Inf(1), math.Inf(1)}
	noNumber = span{math.Inf(1), math.Inf(-1), 0}
)

func between(lo, hi float64) span {
	if math.IsNaN(lo) || math.IsNaN(hi) {
		return anything
	}
	return span{lo, hi, max(-lo, hi)}
}

func (s span) isEmpty() bool { return s.lo > s.hi }

func (s span) magnitude() float64 { return max(-s.lo, s.hi, 0) }

func (s span) join(t span) span {
	return span{min(s.lo, t.lo), max(s.hi, t.hi), s.size + t.size}.tight()
}

func (s span) sized(size float64) span {
	if !math.IsNaN(size) {
		s.size = size
	}
	return s.tight()
}

func (s span) tight() span { return span{s.lo, s.hi, min(s.size, s.magnitude())} }

func spanOfAll(numbers []float64) span {
	all := noNumber
	for _, x := range numbers {
		if !math.IsNaN(x) {
			all = between(min(all.lo, x), max(all.hi, x))
		}
	}
	return all
}

func arithmeticSpan(op ir.Op, x, y span) span {
	switch op {
	case ir.Add:
		return between(x.lo+y.lo, x.hi+y.hi).sized(x.size + y.size)
	case ir.Sub:
		return between(x.lo-y.hi, x.hi-y.lo).sized(x.size + y.size)
	case ir.Mul:
		times := func(a, b float64) float64 { return either(a == 0 || b == 0, 0, a*b) }
		corners := spanOfAll([]float64{times(x.lo, y.lo), times(x.lo, y.hi), times(x.hi, y.lo), times(x.hi, y.hi)})
		return corners.sized(min(times(x.size, y.magnitude()), times(y.size, x.magnitude())))
	case ir.Div:
		if y.lo <= 0 && y.hi >= 0 {
			return anything
		}
		const rounding = 1 + 0x1p-50
		return arithmeticSpan(ir.Mul, x, between(min(1/y.hi*rounding, 1/y.hi/rounding), max(1/y.lo*rounding, 1/y.lo/rounding)))
	case ir.Min:
		return between(min(x.lo, y.lo), min(x.hi, y.hi)).sized(x.size + y.size)
	case ir.Max:
		return between(max(x.lo, y.lo), max(x.hi, y.hi)).sized(x.size + y.size)
	case ir.Abs:
		return between(0, x.magnitude()).sized(x.size)
	case ir.Sqrt:
		return between(0, math.Sqrt(x.magnitude())).sized(x.size + 1)
	case ir.FloorMul:
		return arithmeticSpan(ir.Floor, arithmeticSpan(ir.Mul, x, y), y)
	case ir.FloorDiv:
		return arithmeticSpan(ir.Floor, arithmeticSpan(ir.Div, x, y), y)
	case ir.Floor, ir.Ceil, ir.Trunc, ir.RoundEven:
		return between(math.Floor(x.lo), math.Ceil(x.hi)).sized(x.size + 1)
	case ir.Mod:
		return between(min(y.lo, 0), max(y.hi, 0))
	case ir.Range:
		return between(x.lo, x.hi+y.hi-1)
	case ir.Dice:
		return between(max(x.lo, 0), x.hi*y.hi)
	case ir.Binomial:
		return between(0, x.hi)
	}
	return anything
}

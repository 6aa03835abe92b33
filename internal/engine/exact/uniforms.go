package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A uniform roll is never drawn. The state keeps the interval that it lies in, and arithmetic keeps a line a + b·u of it.
// A comparison cuts the interval in two, and rounding to a whole number cuts it in many.

// A ramp is a + b·u, or the plain number a if b is 0.
type ramp struct {
	of   float64 // the interval of u
	a, b float64
}

func (h *heap) newUniform(at ir.Value) float64 {
	return h.store(ramp{h.add(objectTag, interval, []item{{x: 0}, {x: 1}, {x: float64(at)}}), 0, 1})
}

func (h *heap) isUniform(x float64) bool {
	return math.Float64bits(x)&tagMask == objectTag && h.at(x).kind == line
}

func (h *heap) ramp(x float64) ramp {
	if !h.isUniform(x) {
		return ramp{a: x}
	}
	parts := h.at(x).items
	return ramp{parts[0].x, parts[1].x, parts[2].x}
}

func (h *heap) store(r ramp) float64 {
	if r.b == 0 {
		return r.a
	}
	return h.add(objectTag, line, []item{{x: r.of}, {x: r.a}, {x: r.b}})
}

func (h *heap) ends(r ramp) (lo, hi float64) { return h.at(r.of).items[0].x, h.at(r.of).items[1].x }

func (m *machine) hasUniformOperand(in *instruction) bool {
	return slices.ContainsFunc(in.in, func(r register) bool { return m.heap.isUniform(m.registers[r]) })
}

func (m *machine) refuseUniform(x float64) {
	at := ir.Value(m.heap.at(m.heap.ramp(x).of).items[2].x)
	m.refuse(at, "this is a continuous roll, and its very value matters",
		"only compare it with a number or round it to a whole one, or sample these rules")
}

// useUniform runs an instruction that has a ramp among its operands.
func (m *machine) useUniform(in *instruction, a, b float64) outcome {
	h := &m.heap
	m.work += costOfCall
	x, y := h.ramp(a), h.ramp(b)
	op := in.op
	switch op {
	case ir.FloorMul:
		op = ir.Mul
	case ir.FloorDiv:
		op = ir.Div
	case ir.Less, ir.LessEq, ir.Equal, ir.Same, ir.Min, ir.Max:
		op = ir.Sub
	}
	joined, isLine := combine(op, x, y)
	switch {
	case in.op == ir.PositiveZero:
		return value(a)
	case in.op == ir.SameID, in.op == ir.Same && (x.b == 0 || y.b == 0):
		return value(0)
	case in.op == ir.Check:
		lo, hi := h.ends(x)
		if lo, hi = x.a+x.b*lo, x.a+x.b*hi; b <= min(lo, hi) && max(lo, hi) <= m.registers[in.c] {
			return value(0)
		}
		return stop(trapped)
	case in.op == ir.Floor, in.op == ir.Ceil, in.op == ir.RoundEven, in.op == ir.Trunc:
		return m.round(in.node, x)
	case in.op == ir.Abs:
		negative := m.isNegative(x)
		sign := 1 - 2*negative.value
		return outcome{value: h.store(ramp{x.of, sign * x.a, sign * x.b}), ending: negative.ending}
	case !isLine:
		operands := m.operands(in)
		m.refuseUniform(operands[slices.IndexFunc(operands, h.isUniform)])
	case in.op == op:
		return value(h.store(joined))
	case op != ir.Sub:
		return m.round(in.node, joined)
	case joined.b == 0:
		if in.op == ir.Min || in.op == ir.Max {
			return value(either(joined.a < 0 == (in.op == ir.Min), a, b))
		}
		return value(in.op.Eval()(x.a, y.a))
	case in.op == ir.Equal || in.op == ir.Same:
		return value(0)
	}
	below := m.isNegative(joined)
	if in.op == ir.Min || in.op == ir.Max {
		below.value = either(below.value != 0 == (in.op == ir.Min), a, b)
	}
	return below
}

// combine reports false if the result is no line of one roll.
func combine(op ir.Op, x, y ramp) (ramp, bool) {
	of := x.of
	if x.b == 0 {
		of = y.of
	}
	isPlain := x.b == 0 || y.b == 0
	switch op {
	case ir.Add:
		return ramp{of, x.a + y.a, x.b + y.b}, isPlain || addressOf(x.of) == addressOf(y.of)
	case ir.Sub:
		return ramp{of, x.a - y.a, x.b - y.b}, isPlain || addressOf(x.of) == addressOf(y.of)
	case ir.Mul:
		return ramp{of, x.a * y.a, x.a*y.b + x.b*y.a}, isPlain
	case ir.Div:
		return ramp{of, x.a / y.a, x.b / y.a}, y.b == 0
	}
	return ramp{}, false
}

// cut returns where a ramp reaches a level, within its interval. A piece that is no wider
// than the rounding of its ends is dropped, as when weights add up to 0.9999999999999999.
func (m *machine) cut(r ramp, level float64) float64 {
	const rounding = 0x1p-50
	lo, hi := m.heap.ends(r)
	at := (level - r.a) / r.b
	switch {
	case at >= hi || at <= lo:
		return min(max(at, lo), hi)
	case at >= hi-rounding*hi:
		m.isBlurred = true
		return hi
	case !(at > lo+rounding*lo):
		m.isBlurred = true
		return lo
	}
	m.isBlurred = m.isBlurred || r.b != 1 || level != 0
	return at
}

func (m *machine) isNegative(r ramp) outcome {
	lo, hi := m.heap.ends(r)
	at := m.cut(r, 0)
	isLow := at == hi
	if lo < at && at < hi {
		piece := m.take(func() []outcome { return weighted([]float64{width(lo, at), width(at, hi)}, nil) })
		if piece.fate != goesOn {
			return piece
		}
		isLow = piece.value == 0
		m.heap.own(r.of).items[int(truth(isLow))].x = at
	}
	return value(truth(isLow == (r.b > 0)))
}

func (m *machine) round(n *node, r ramp) outcome {
	if r.b == 0 {
		return value(math.Floor(r.a))
	}
	offset := 0.0 // the ramp is floored, and this is then added
	switch n.op {
	case ir.RoundEven:
		r.a += 0.5
	case ir.Ceil:
		offset = 1
	}
	lo, hi := m.heap.ends(r)
	least, most := math.Floor(min(r.a+r.b*lo, r.a+r.b*hi)), math.Floor(max(r.a+r.b*lo, r.a+r.b*hi))
	pieceOf := func(k float64) (from, to float64) {
		return min(m.cut(r, k), m.cut(r, k+1)), max(m.cut(r, k), m.cut(r, k+1))
	}
	if !(most-least < math.Inf(1)) {
		return stop(trapped)
	}
	piece := m.take(func() []outcome {
		m.allowOutcomes(n, most-least)
		widths := make([]float64, int(most-least)+1)
		for i := range widths {
			from, to := pieceOf(least + float64(i))
			widths[i] = to - from
		}
		return weighted(widths, nil)
	})
	if piece.fate != goesOn {
		return piece
	}
	k := least + piece.value
	from, to := pieceOf(k)
	ends := m.heap.own(r.of).items
	ends[0].x, ends[1].x = from, to
	if n.op == ir.Trunc && k < 0 {
		offset = 1
	}
	return value(k + offset)
}

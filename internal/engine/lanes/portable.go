package lanes

import (
	"math"
	"math/bits"
)

// The kernels define what each op means.

// SplitMix64, as in package distributions.
const (
	gamma       = 0x9e3779b97f4a7c15
	multiplier1 = 0xbf58476d1ce4e5b9
	multiplier2 = 0x94d049bb133111eb
)

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * multiplier1
	return (z ^ z>>27) * multiplier2
}

func mix(z uint64) uint64 {
	z = scramble(z)
	return z ^ z>>31
}

// step runs one instruction, and returns the distance to the next.
func (m *Machine) step(in *instruction) int {
	switch op := in.op; {
	case op <= move:
		m.arithmetic(in)
	case op <= SameTag:
		*m.word(in.dst) = m.compare(in) & *m.word(in.m)
	case op <= mergeMask:
		*m.word(in.dst) = m.combineMasks(in)
	case op <= drawBits:
		m.draw(in)
	case op == check:
		m.check(in)
	case op < halt:
		if m.jumps(in) {
			return int(in.b)
		}
	case op == lookup:
		m.lookup(in)
	case op == call:
		m.call(in)
	default:
		m.useHeap(in)
	}
	return 1
}

func (m *Machine) arithmetic(in *instruction) {
	dst := m.column(in.dst)
	if !in.isMerged {
		m.compute(in, dst, math.MaxUint64)
		return
	}
	if in.dst == in.c {
		m.compute(in, dst, *m.word(in.m))
		return
	}
	result := *m.column(in.c) // dst may be a or b
	m.compute(in, &result, *m.word(in.m))
	*dst = result
}

// each sets the lanes of mask. It is small enough that the compiler inlines it, and f with it.
func each(dst *column, mask uint64, f func(lane int) float64) {
	for ; mask != 0; mask &= mask - 1 {
		lane := bits.TrailingZeros64(mask) & (Width - 1)
		dst[lane] = f(lane)
	}
}

func (m *Machine) compute(in *instruction, dst *column, mask uint64) {
	a, sa := m.operand(in.a)
	b, sb := m.operand(in.b)
	switch in.op {
	case Add:
		each(dst, mask, func(i int) float64 { return a[i&sa] + b[i&sb] })
	case Sub:
		each(dst, mask, func(i int) float64 { return a[i&sa] - b[i&sb] })
	case Mul:
		each(dst, mask, func(i int) float64 { return a[i&sa] * b[i&sb] })
	case Div:
		each(dst, mask, func(i int) float64 { return a[i&sa] / b[i&sb] })
	case Min:
		each(dst, mask, func(i int) float64 { return pick(a[i&sa] < b[i&sb], a[i&sa], b[i&sb]) })
	case Max:
		each(dst, mask, func(i int) float64 { return pick(a[i&sa] > b[i&sb], a[i&sa], b[i&sb]) })
	case FloorDiv:
		each(dst, mask, func(i int) float64 { return math.Floor(a[i&sa] / b[i&sb]) })
	case FloorMul:
		each(dst, mask, func(i int) float64 { return math.Floor(a[i&sa] * b[i&sb]) })
	case addBits:
		each(dst, mask, func(i int) float64 {
			return math.Float64frombits(math.Float64bits(a[i&sa]) + math.Float64bits(b[i&sb]))
		})
	case Floor:
		each(dst, mask, func(i int) float64 { return math.Floor(a[i]) })
	case Ceil:
		each(dst, mask, func(i int) float64 { return math.Ceil(a[i]) })
	case Trunc:
		each(dst, mask, func(i int) float64 { return math.Trunc(a[i]) })
	case RoundEven:
		each(dst, mask, func(i int) float64 { return math.RoundToEven(a[i]) })
	case Sqrt:
		each(dst, mask, func(i int) float64 { return math.Sqrt(a[i]) })
	case Abs:
		each(dst, mask, func(i int) float64 { return math.Abs(a[i]) })
	case move:
		each(dst, mask, func(i int) float64 { return a[i&sa] })
	}
}

// pick chooses between integers, which compiles to a move where floats would branch.
func pick(first bool, x, y float64) float64 {
	chosen, other := math.Float64bits(y), math.Float64bits(x)
	if first {
		chosen = other
	}
	return math.Float64frombits(chosen)
}

// where returns the lanes in which f holds.
func where(f func(lane int) bool) (mask uint64) {
	for lane := Width - 1; lane >= 0; lane-- {
		var bit uint64
		if f(lane) {
			bit = 1
		}
		mask = mask<<1 | bit
	}
	return mask
}

func (m *Machine) compare(in *instruction) uint64 {
	a, sa := m.operand(in.a)
	b, sb := m.operand(in.b)
	x, y := m.bits(in.a), m.bits(in.b)
	switch in.op {
	case Less:
		return where(func(i int) bool { return a[i&sa] < b[i&sb] })
	case LessEq:
		return where(func(i int) bool { return a[i&sa] <= b[i&sb] })
	case Equal:
		return where(func(i int) bool { return a[i&sa] == b[i&sb] })
	case Same:
		return where(func(i int) bool { return x[i&sa] == y[i&sb] })
	}
	return where(func(i int) bool { return x[i&sa]>>32 == y[i&sb]>>32 })
}

func (m *Machine) combineMasks(in *instruction) uint64 {
	a, b := *m.word(in.a), *m.word(in.b)
	switch in.op {
	case and:
		return a & b
	case andNot:
		return a &^ b
	case or:
		return a | b
	}
	mask := *m.word(in.m)
	return a&mask | *m.word(in.c)&^mask
}

func unit(state uint64) float64 { return math.Float64frombits(scramble(state)>>12|0x3ff<<52) - 1 }

func (m *Machine) draw(in *instruction) {
	state, mask := m.bits(in.a), *m.word(in.m)
	switch in.op {
	case drawUnit:
		each(m.column(in.dst), mask, func(i int) float64 { state[i] += gamma; return unit(state[i]) })
	case drawInt:
		span, lo := m.column(in.b)[0], m.column(in.c)[0]
		each(m.column(in.dst), mask, func(i int) float64 { state[i] += gamma; return lo + math.Floor(unit(state[i])*span) })
	case drawBits:
		each(m.column(in.dst), mask, func(i int) float64 { state[i] += gamma; return math.Float64frombits(mix(state[i])) })
	case drawChance:
		threshold, hits := *m.word(in.b), uint64(0)
		for ; mask != 0; mask &= mask - 1 {
			lane := lowest(mask)
			state[lane] += gamma
			_, below := bits.Sub64(scramble(state[lane]), threshold, 0)
			hits |= below << lane
		}
		*m.word(in.dst) = hits
	}
}

func (m *Machine) check(in *instruction) {
	a := m.column(in.a)
	lo := m.column(in.b)[0]
	hi := m.column(in.c)[0]
	*m.word(deadOffset) |= *m.word(in.m) &^ where(func(i int) bool { return lo <= a[i] && a[i] <= hi })
}

func (m *Machine) jumps(in *instruction) bool {
	mask := *m.word(in.m)
	switch in.op {
	case jump:
		return true
	case jumpIfNone:
		return mask == 0
	}
	mask = *m.word(in.a) &^ *m.word(deadOffset)
	*m.word(in.m) = mask
	if mask == 0 {
		return false
	}
	*m.word(fuelOffset)--
	if in.op == repeat {
		return true
	}
	// Refill once idle lanes have wasted as much as a refill costs.
	patience := m.word(patienceOffset)
	*patience -= uint64(bits.OnesCount64(^mask))
	return int64(*patience) > 0
}

func (m *Machine) lookup(in *instruction) {
	table, key := &m.program.source.Tables[in.b], m.column(in.a)
	each(m.column(in.dst), *m.word(in.m), func(i int) float64 { return table.At(key[i]) })
}

func (m *Machine) call(in *instruction) {
	c := &m.program.calls[in.b]
	dst := m.column(in.dst)
	dead := m.word(deadOffset)
	if m.funcs[in.b] == nil {
		m.funcs[in.b] = c.bind(m.env)
	}
	apply := m.funcs[in.b]
	for rest := *m.word(in.m) &^ *dead; rest != 0; rest &= rest - 1 {
		lane := lowest(rest)
		m.args = m.args[:0]
		for _, offset := range c.args {
			values, stride := m.operand(offset)
			m.args = append(m.args, values[lane&stride])
		}
		var ok bool
		dst[lane], ok = apply(m.args)
		if !ok {
			*dead |= 1 << lane
		}
	}
}

package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// SplitMix64, as in package distributions. A stream's variable holds the state of its next draw, one
// step ahead. The draw can then be worked out before its guard is known, which only the step needs.
const (
	gamma       = 0x9e3779b97f4a7c15
	multiplier1 = 0xbf58476d1ce4e5b9
	multiplier2 = 0x94d049bb133111eb
)

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * multiplier1
	z = (z ^ z>>27) * multiplier2
	return z ^ z>>31
}

func (g *generator) shiftXor(z lir.Reg, by int) lir.Reg {
	return g.b.Binary(lir.Xor, z, g.b.Unary(lir.ShiftRight, z, by))
}

// times multiplies integers, which AVX2 does by halves.
func (g *generator) times(z lir.Reg, by uint64) lir.Reg {
	b, kind := g.b, g.b.KindOf(z)
	if kind == lir.Word || g.traits.HasPredicates {
		return b.Binary(lir.IntMul, z, b.Constant(kind, by))
	}
	whole, upper := b.Constant(kind, by), b.Constant(kind, by>>32)
	crossed := b.Binary(lir.IntAdd, b.Binary(lir.MulHalves, z, upper), b.Binary(lir.MulHalves, b.Unary(lir.ShiftRight, z, 32), whole))
	return b.Binary(lir.IntAdd, b.Binary(lir.MulHalves, z, whole), b.Unary(lir.ShiftLeft, crossed, 32))
}

func (g *generator) scramble(state lir.Reg) lir.Reg {
	return g.times(g.shiftXor(g.times(g.shiftXor(state, 30), multiplier1), 27), multiplier2)
}

// unit turns scrambled bits into a float in [0, 1).
func (g *generator) unit(bits lir.Reg) lir.Reg {
	b, kind, one := g.b, g.b.KindOf(bits), math.Float64bits(1)
	x := b.Binary(lir.Or, b.Unary(lir.ShiftRight, bits, 12), b.Constant(kind, one))
	if kind == lir.Word {
		kind = lir.Real
		x = b.Convert(lir.Move, kind, x)
	}
	return b.Binary(lir.Sub, x, b.Constant(kind, one))
}

// scaledUnit multiplies a unit by a count. The unit is 52 of the bits times 2^-52, and
// a constant count can take that factor without rounding, which saves an instruction.
func (g *generator) scaledUnit(bits value, count ir.Value) value {
	if !count.IsConstant() || g.backEnd == AVX2 { // it converts only 32 bits
		return g.binary(lir.Mul, g.each(func(i int) lir.Reg { return g.unit(bits[i]) }), g.number(count))
	}
	whole := g.convert(lir.ToFloat, g.floats, g.unary(lir.ShiftRight, bits, 12))
	return g.binary(lir.Mul, whole, g.float(g.Constant(count)*0x1p-52))
}

// firstState returns the state of a stream's first draw.
func (g *generator) firstState(stream int32) value {
	return g.binary(lir.IntAdd, g.key, g.constant(g.ints, mix(g.Streams[stream]+gamma)+gamma))
}

// draw returns a stream's next scrambled bits, and moves it on where the guard holds.
func (g *generator) draw(n *ir.Node) value {
	scrambled := func(state value) value { return g.each(func(i int) lir.Reg { return g.scramble(state[i]) }) }
	state := g.expanded
	if ir.Stream(n.Aux) != ir.Expanded {
		if g.draws[n.Aux] == 1 {
			return scrambled(g.firstState(n.Aux))
		}
		state = g.streams[n.Aux]
	}
	bits := scrambled(state)
	g.addWhere(g.truth(n.Guard), state, gamma)
	return bits
}

func (g *generator) roll(n *ir.Node) value {
	bits, guard := g.draw(n), g.truth(n.Guard)
	switch n.Op {
	case ir.Chance:
		threshold := ir.ChanceThreshold(g.Constant(n.A))
		if g.backEnd == AVX2 { // it compares only signed numbers
			bits, threshold = g.unary(lir.ShiftRight, bits, 1), threshold>>1
		}
		return g.and(guard, g.compare(lir.Below, bits, g.constant(g.ints, threshold)))
	case ir.Expand:
		bits = g.each(func(i int) lir.Reg { return g.shiftXor(bits[i], 31) })
		g.set(g.expanded, g.choose(guard, g.binary(lir.IntAdd, bits, g.constant(g.ints, gamma)), g.expanded))
		return bits
	}
	if n.Op == ir.Unit {
		return g.each(func(i int) lir.Reg { return g.unit(bits[i]) })
	}
	offset := g.unary(lir.Round, g.scaledUnit(bits, n.B), lir.Down)
	if n.A.IsConstant() && g.Constant(n.A) == 0 {
		return offset
	}
	return g.binary(lir.Add, g.number(n.A), offset)
}

package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

const maxParts = 4

// MaxLanes is the most trials that any code plays side by side.
const MaxLanes = 8 * maxParts

// A value has a register for each part. In scalar code there is one part, and it has one lane.
type value [maxParts]lir.Reg

func (g *generator) isScalar() bool { return g.traits.Lanes == 1 }

func (g *generator) each(f func(part int) lir.Reg) (x value) {
	for part := range g.parts {
		x[part] = f(part)
	}
	return x
}

// everywhere returns the value that has one register in all its parts.
func (g *generator) everywhere(r lir.Reg) value { return g.each(func(int) lir.Reg { return r }) }

func (g *generator) constant(kind lir.Kind, bits uint64) value {
	return g.everywhere(g.b.Constant(kind, bits))
}

func (g *generator) float(x float64) value { return g.constant(g.floats, math.Float64bits(x)) }

func (g *generator) int(x int) value { return g.constant(g.ints, uint64(x)) }

func (g *generator) always(holds bool) value { return g.everywhere(g.b.Truth(g.truths, holds)) }

// get returns a value of the program in registers of a kind.
func (g *generator) get(v ir.Value, kind lir.Kind) value {
	switch {
	case v == ir.True || v == ir.False:
		return g.everywhere(g.b.Truth(kind, v == ir.True))
	case v.IsConstant():
		return g.constant(kind, math.Float64bits(g.Constant(v)))
	case g.IsFixed(v):
		return g.getFixed(fixedKey{v, kind})
	}
	return g.as(kind, g.values[v])
}

func (g *generator) getFixed(key fixedKey) value {
	if _, ok := g.fixedAs[key]; !ok {
		r, first, count := g.b.Fixed(key.kind)
		g.fixedAs[key] = g.everywhere(r)
		g.fixed = append(g.fixed, fixedWords{key.v, first, count})
	}
	return g.fixedAs[key]
}

// as returns the same bits in another kind, which only scalar code needs.
func (g *generator) as(kind lir.Kind, x value) value {
	if g.b.KindOf(x[0]) == kind {
		return x
	}
	if bits, ok := g.b.Bits(x[0]); ok {
		return g.constant(kind, bits)
	}
	return value{g.b.Convert(lir.Move, kind, x[0])}
}

func (g *generator) number(v ir.Value) value { return g.get(v, g.floats) }

func (g *generator) bits(v ir.Value) value { return g.get(v, g.ints) }

func (g *generator) truth(v ir.Value) value { return g.get(v, g.truths) }

// stored returns a Number that is only to be put in memory, in whichever kind it has.
func (g *generator) stored(v ir.Value) value {
	if v.IsConstant() || g.IsFixed(v) {
		return g.bits(v)
	}
	return g.values[v]
}

// flatten lists the registers of some values, and regroup undoes that.
func (g *generator) flatten(values []value) []lir.Reg {
	regs := make([]lir.Reg, 0, len(values)*g.parts)
	for _, x := range values {
		regs = append(regs, x[:g.parts]...)
	}
	return regs
}

func (g *generator) regroup(regs []lir.Reg) []value {
	values := make([]value, len(regs)/g.parts)
	for i := range values {
		copy(values[i][:g.parts], regs[i*g.parts:])
	}
	return values
}

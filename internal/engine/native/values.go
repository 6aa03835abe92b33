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

// kindFor returns the kind in which to keep a node whose operation leaves a choice.
func (g *generator) kindFor(v ir.Value) lir.Kind {
	switch {
	case g.TypeOf(v) == ir.Bool:
		return g.truths
	case g.isBits[v]:
		return g.ints
	}
	return g.floats
}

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

func (g *generator) binary(op lir.Op, x, y value) value {
	return g.each(func(i int) lir.Reg { return g.b.Binary(op, x[i], y[i]) })
}

func (g *generator) unary(op lir.Op, x value, imm int) value {
	return g.each(func(i int) lir.Reg { return g.b.Unary(op, x[i], imm) })
}

func (g *generator) convert(op lir.Op, kind lir.Kind, x value) value {
	return g.each(func(i int) lir.Reg { return g.b.Convert(op, kind, x[i]) })
}

func (g *generator) compare(cond lir.Cond, x, y value) value {
	return g.each(func(i int) lir.Reg { return g.b.Compare(cond, x[i], y[i]) })
}

func (g *generator) and(x, y value) value {
	return g.each(func(i int) lir.Reg { return g.b.And(x[i], y[i]) })
}

func (g *generator) andNot(x, y value) value {
	return g.each(func(i int) lir.Reg { return g.b.AndNot(x[i], y[i]) })
}

func (g *generator) or(x, y value) value {
	return g.each(func(i int) lir.Reg { return g.b.Or(x[i], y[i]) })
}

// choose returns yes where a truth holds, and no elsewhere.
func (g *generator) choose(truth, yes, no value) value {
	if g.b.KindOf(yes[0]) == lir.Mask {
		return g.each(func(i int) lir.Reg { return g.b.Choose(truth[i], yes[i], no[i]) })
	}
	return g.each(func(i int) lir.Reg { return g.b.Select(truth[i], yes[i], no[i]) })
}

// lowHalf returns the lower 32 bits of each lane.
func (g *generator) lowHalf(x value) value {
	if g.isScalar() {
		return g.convert(lir.LowHalf, lir.Word, x)
	}
	return g.each(func(i int) lir.Reg { return g.b.And(x[i], g.b.Constant(lir.Vector, math.MaxUint32)) })
}

// any returns the test of whether some lane of some of the truths holds.
func (g *generator) any(truths ...value) lir.Test {
	var all []lir.Reg
	for _, truth := range truths {
		all = append(all, truth[:g.parts]...)
	}
	if len(all) == 1 {
		return g.b.Holds(all[0])
	}
	for len(all) > 2 {
		all = append(all[2:], g.b.Or(all[0], all[1]))
	}
	return lir.If(lir.Any, all[0], all[1])
}

// pack returns a Word with a bit for each lane in which a truth holds.
func (g *generator) pack(truth value) lir.Reg {
	if g.isScalar() {
		return g.b.And(truth[0], g.b.Int(1))
	}
	bits := g.b.Value(lir.Word, lir.Instr{Op: lir.PackMask, A: truth[0]})
	for part := 1; part < g.parts; part++ {
		more := g.b.Value(lir.Word, lir.Instr{Op: lir.PackMask, A: truth[part]})
		bits = g.b.Binary(lir.Or, bits, g.b.Unary(lir.ShiftLeft, more, part*g.traits.Lanes))
	}
	return bits
}

func (g *generator) variable(first value) value {
	return g.each(func(i int) lir.Reg { return g.b.Variable(first[i]) })
}

func (g *generator) set(variable, x value) {
	for i := range g.parts {
		g.b.Set(variable[i], x[i])
	}
}

// addWhere adds a constant to a variable where a truth holds.
func (g *generator) addWhere(truth, variable value, x uint64) {
	amount := g.b.Constant(g.ints, x)
	for i, v := range variable[:g.parts] {
		switch {
		case g.traits.HasPredicates:
			g.b.Emit(lir.Instr{Op: lir.IntAdd, Dst: v, A: v, B: amount, C: truth[i], D: v})
		case g.isScalar():
			g.b.Update(v, lir.IntAdd, g.b.And(truth[i], amount))
		default:
			g.b.Update(v, lir.IntAdd, g.b.Binary(lir.And, amount, truth[i]))
		}
	}
}

func inFrame(word int) lir.Address { return lir.Address{Base: lir.Frame, Word: word} }

func inRow(row int, lane lir.Reg) lir.Address {
	return lir.Address{Base: lir.Frame, Index: lane, Word: row}
}

func (g *generator) loadRow(kind lir.Kind, row int) value {
	return g.each(func(i int) lir.Reg { return g.b.Load(kind, inFrame(row+i*g.traits.Lanes)) })
}

func (g *generator) storeRow(row int, x value) { g.storeLanes(inFrame(row), x) }

// storeLanes writes the lanes of x to consecutive words.
func (g *generator) storeLanes(at lir.Address, x value) {
	for _, r := range x[:g.parts] {
		g.b.Store(at, r)
		at.Word += g.traits.Lanes
	}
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

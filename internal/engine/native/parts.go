package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
)

// These apply an operation of LIR to each part of their values.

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

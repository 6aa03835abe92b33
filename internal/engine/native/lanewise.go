package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// A lane is one trial, for code that goes through a vector's trials in turn.
type lane struct {
	number lir.Reg   // a Word
	fail   lir.Label // where to go to trap its trial
}

// forLanes runs scalar code for each lane that has its bit set.
func (g *generator) forLanes(bits lir.Reg, body func(number lir.Reg)) {
	b := g.b
	b.When(lir.If(lir.Any, bits, 0), func() {
		block, rest := b.Loop(b.Runs*float32(g.width)/2, bits)
		body(b.Unary(lir.LowestBit, rest[0], 0))
		later := b.Binary(lir.And, rest[0], b.Binary(lir.IntAdd, rest[0], b.Int(-1)))
		b.Repeat(block, lir.If(lir.Any, later, 0), later)
	})
}

// eachLane runs scalar code for the trials of a mask from [generator.guarded]. The code is given
// each operand as a Word, or none for none. What it returns, if anything, is a Word that makes up the result.
func (g *generator) eachLane(mask value, operands []value, body func(l lane, operands []lir.Reg) lir.Reg) value {
	b := g.b
	words := make([]lir.Reg, len(operands))
	if g.isScalar() {
		for i, x := range operands {
			if x[0] != 0 {
				words[i] = g.as(lir.Word, x)[0]
			}
		}
		return value{body(lane{b.Int(0), g.onTrap}, words)}
	}
	for i, x := range operands {
		if bits, ok := g.constantIn(x); ok {
			words[i] = b.Constant(lir.Word, bits)
		} else if x[0] != 0 {
			g.storeRow(g.row(i), x)
		}
	}
	results, hasResult := g.row(len(operands)), false
	g.forLanes(g.pack(mask), func(number lir.Reg) {
		for i := range words {
			if words[i] == 0 && operands[i][0] != 0 {
				words[i] = b.Load(lir.Word, inRow(g.row(i), number))
			}
		}
		l := lane{number, b.NewLabel()}
		b.OpenScope()
		if result := body(l, words); result != 0 {
			b.Store(inRow(results, number), result)
			hasResult = true
		}
		b.CloseScope()
		b.Detour(l.fail, func() { b.Store(inRow(g.failed, number), b.Int(1)) })
	})
	g.noteFailures()
	if !hasResult {
		return value{}
	}
	return g.loadRow(lir.Vector, results)
}

// constantIn returns the bits that x has in every lane, if it is a constant.
func (g *generator) constantIn(x value) (bits uint64, ok bool) {
	if x != g.everywhere(x[0]) {
		return 0, false
	}
	return g.b.Bits(x[0])
}

// guarded runs code that must not run for a trial unless its guard holds, and it has not been stopped.
// The code is given those lanes. Its result matters only in them, except that a Bool is false elsewhere.
func (g *generator) guarded(n *ir.Node, body func(mask value) value) value {
	guard := g.always(true)
	if n.Guard != ir.None {
		guard = g.truth(n.Guard)
	}
	if !g.isScalar() || g.b.IsTrue(guard[0]) {
		return body(g.living(guard))
	}
	block := g.enter(guard, g.b.Runs*scalarShare)
	result, otherwise := body(g.always(true)), value{}
	if n.Type == ir.Void {
		g.join(block, nil, nil)
		return value{}
	}
	if n.Type == ir.Bool {
		otherwise = g.always(false)
	}
	return g.join(block, []value{result}, []value{otherwise})[0]
}

// while repeats scalar code for as long as a test holds, which it makes before the first pass too.
func (g *generator) while(test func() lir.Test, body func()) {
	b := g.b
	b.When(test(), func() {
		block, _ := b.Loop(b.Runs * passesPerLoop / 2)
		body()
		b.Repeat(block, test())
	})
}

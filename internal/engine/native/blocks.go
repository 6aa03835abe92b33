package native

import "github.com/swingset/swingset/internal/engine/native/lir"

// Where there are vectors, one trial's list is searched and copied a vector at a time. Most lists then take one
// pass, so the end of the loop is never mispredicted. A block may reach past its list, but changes nothing there.

func (g *generator) spread(x lir.Reg) lir.Reg {
	if bits, ok := g.b.Bits(x); ok {
		return g.b.Constant(lir.Vector, bits)
	}
	return g.b.Value(lir.Vector, lir.Instr{Op: lir.Spread, A: x})
}

// forBlocks runs code for each multiple of a vector's length under count, and for 0 in any case.
func (g *generator) forBlocks(count lir.Reg, body func(k lir.Reg)) {
	b := g.b
	g.spendOnWords(count)
	block, k := b.Loop(b.Runs*1.25, b.Int(0))
	body(k[0])
	next := g.plus(k[0], b.Int(g.traits.Lanes))
	b.Repeat(block, lir.If(lir.IntLess, next, count), next)
}

func (g *generator) copyBlocks(to, from, count lir.Reg) {
	b := g.b
	g.forBlocks(count, func(k lir.Reg) {
		within := b.Compare(lir.IntLess, b.Load(lir.Vector, inFrame(g.laneNumbers)), g.spread(g.minus(count, k)))
		target := onHeap(g.plus(to, k), 0)
		b.Store(target, b.Select(within, b.Load(lir.Vector, onHeap(g.plus(from, k), 0)), b.Load(lir.Vector, target)))
	})
}

// findInBlocks returns one more than the index of the first item whose compared bits are the wanted ones, or 0.
func (g *generator) findInBlocks(l list, compared, wanted lir.Reg) lir.Reg {
	b, words := g.b, g.words(l.length)
	compared, wanted = g.spread(compared), g.spread(wanted)
	word, found := b.Variable(words), b.NewLabel()
	g.forBlocks(words, func(k lir.Reg) {
		items := b.Binary(lir.And, b.Load(lir.Vector, onHeap(g.plus(l.start, k), 0)), compared)
		matches := b.Value(lir.Word, lir.Instr{Op: lir.PackMask, A: b.Compare(lir.Same, items, wanted)})
		if g.stride() == 2 {
			matches = b.Binary(lir.And, matches, b.Int(0b01010101))
		}
		b.Set(word, g.plus(k, b.Unary(lir.LowestBit, matches, 0)))
		b.Branch(lir.If(lir.Any, matches, 0), found)
	})
	b.Set(word, words)
	b.Mark(found)
	index := b.Unary(lir.ShiftRight, word, g.stride()-1)
	return b.SelectIf(lir.IntLess, index, l.length, g.plus(index, b.Int(1)), b.Int(0))
}

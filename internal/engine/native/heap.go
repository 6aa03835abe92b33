package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

const (
	// firstRoom is how many items an empty object has room for.
	firstRoom = 8
	// sinkWords, at the start of the heap, are what a lane reads or writes if it has no business there.
	sinkWords = 8
)

// stride returns the number of words in an item.
func (a *analysis) stride() int {
	if len(a.asksForInts) > 0 {
		return 2
	}
	return 1
}

// words converts a count of items.
func (g *generator) words(items lir.Reg) lir.Reg {
	if g.stride() == 1 {
		return items
	}
	return g.b.Binary(lir.IntAdd, items, items)
}

func onHeap(address lir.Reg, word int) lir.Address {
	return lir.Address{Base: lir.Heap, Index: address, Word: word}
}

// orSink sends the lanes outside a mask to the sink, for an access so many words past an address.
func (g *generator) orSink(mask, address value, word int) value {
	if word < sinkWords {
		word = 0
	}
	return g.choose(mask, address, g.int(-word))
}

// read loads a word past an address, in the lanes of a mask.
func (g *generator) read(kind lir.Kind, mask, address value, word int) value {
	if g.isScalar() {
		return value{g.b.Load(kind, onHeap(address[0], word))}
	}
	if !g.traits.HasPredicates {
		address, mask = g.orSink(mask, address, word), value{}
	}
	return g.each(func(i int) lir.Reg {
		return g.b.Value(kind, lir.Instr{Op: lir.Gather, A: lir.Heap, B: address[i], C: mask[i], Imm: int32(8 * word)})
	})
}

// write stores a word past an address, in the lanes of a mask.
func (g *generator) write(mask, address value, word int, x value) {
	b := g.b
	switch {
	case g.isScalar():
		b.Store(onHeap(address[0], word), x[0])
	case g.traits.HasPredicates:
		for i := range g.parts {
			b.Emit(lir.Instr{Op: lir.Scatter, A: lir.Heap, B: address[i], C: mask[i], D: x[i], Imm: int32(8 * word)})
		}
	default:
		g.storeRows([]value{g.orSink(mask, address, word), x})
		for k := range g.width {
			b.Store(onHeap(b.Load(lir.Word, inFrame(g.row(0)+k)), word), b.Load(lir.Word, inFrame(g.row(1)+k)))
		}
	}
}

func (g *generator) itemAt(start, index value) value {
	return g.binary(lir.IntAdd, start, g.each(func(i int) lir.Reg { return g.words(index[i]) }))
}

func (g *generator) useHeap(v ir.Value) value {
	n := &g.Nodes[v]
	g.guard = n.Guard
	return g.guarded(n, func(mask value) value {
		switch n.Op {
		case ir.New:
			return g.newObject(mask, v)
		case ir.Length:
			_, length := g.extent(mask, g.headerOf(n.A))
			return g.convert(lir.ToFloat, g.floats, length)
		case ir.Load, ir.Store:
			return g.useItem(mask, v)
		case ir.LoadIsInt:
			return g.loadIsInt(mask, n)
		case ir.Push:
			g.push(mask, n)
			return value{}
		}
		if n.Op == ir.Remove && n.B.IsConstant() && (g.Constant(n.B) == 0 || g.Constant(n.B) == -1) {
			g.removeEnd(mask, n)
			return value{}
		}
		return g.useList(mask, v)
	})
}

func (g *generator) useItem(mask value, v ir.Value) value {
	n := &g.Nodes[v]
	address, word, missing := g.locate(mask, n)
	g.trapWhere(missing)
	mask = g.andNot(mask, missing)
	if n.Op == ir.Load {
		return g.read(g.kindFor(v), mask, address, word)
	}
	g.writeItem(mask, address, word, n)
	return value{}
}

func (g *generator) writeItem(mask, address value, word int, n *ir.Node) {
	g.write(mask, address, word, g.stored(n.C))
	if g.asksForInts[n.Aux] || g.asksForInts[0] || g.stride() == 2 && !n.IsField() {
		g.write(mask, address, word+1, g.intFlag(n.D))
	}
}

// intFlag returns the word that says whether an item is an int.
func (g *generator) intFlag(isInt ir.Value) value {
	if g.isScalar() {
		return g.truth(isInt)
	}
	return g.choose(g.truth(isInt), g.int(-1), g.int(0))
}

// loadIsInt leaves a bad index to the Load that follows it.
func (g *generator) loadIsInt(mask value, n *ir.Node) value {
	address, word, missing := g.locate(mask, n)
	mask = g.andNot(mask, missing)
	if g.isScalar() {
		address = g.orSink(mask, address, word)
	}
	return g.and(mask, g.compare(lir.NotSame, g.read(g.ints, mask, address, word+1), g.int(0)))
}

func (g *generator) push(mask value, n *ir.Node) {
	object := g.headerOf(n.A)
	find := func() (extent, end value) {
		extent = g.readHeader(mask, object, 0)
		return extent, g.itemAt(g.upperHalf(extent), g.lowHalf(extent))
	}
	extent, end := find()
	full := g.and(mask, g.compare(lir.Same, end, g.readHeader(mask, object, endWord)))
	block := g.enter(full, g.b.Runs/passesPerLoop/2)
	g.eachList(full, []header{object}, nil, func(l lane, h []laneHeader, _ []lir.Reg) lir.Reg {
		g.moveList(l, g.listAt(h[0]), g.b.Int(1))
		return 0
	})
	movedExtent, movedEnd := find()
	now := g.join(block, []value{movedExtent, movedEnd, g.living(mask)}, []value{extent, end, mask})
	extent, end, mask = now[0], now[1], now[2]
	g.writeHeader(mask, object, 0, g.binary(lir.IntAdd, extent, g.int(1)))
	g.writeItem(mask, end, 0, n)
}

// removeEnd drops the first item or the last, and moves none of the others.
func (g *generator) removeEnd(mask value, n *ir.Node) {
	object, change := g.headerOf(n.A), uint64(math.MaxUint64)
	if g.Constant(n.B) == 0 {
		change += uint64(g.stride()) << 32
	}
	extent := g.readHeader(mask, object, 0)
	empty := g.and(mask, g.compare(lir.Same, g.lowHalf(extent), g.int(0)))
	g.trapWhere(empty)
	g.writeHeader(g.andNot(mask, empty), object, 0, g.binary(lir.IntAdd, extent, g.constant(g.ints, change)))
}

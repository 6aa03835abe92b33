package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// The operations in this file and in reorder.go take time by the length of a list, and so are done for one trial at a time.

// A list is an object of one trial, as it was when its header was read.
type list struct {
	header        laneHeader
	start, length lir.Reg
}

func (g *generator) listAt(h laneHeader) list {
	return list{h, g.b.LoadHalf(h[0], 1), g.b.LoadHalf(h[0], 0)}
}

func (g *generator) setHeader(h laneHeader, start, length lir.Reg) {
	g.b.Store(h[0], g.b.Binary(lir.Or, g.b.Unary(lir.ShiftLeft, start, 32), length))
}

func (g *generator) plus(x, y lir.Reg) lir.Reg { return g.b.Binary(lir.IntAdd, x, y) }

func (g *generator) minus(x, y lir.Reg) lir.Reg { return g.b.Binary(lir.IntSub, x, y) }

func (g *generator) greater(x, y lir.Reg) lir.Reg { return g.b.SelectIf(lir.IntLess, x, y, y, x) }

func (g *generator) lesser(x, y lir.Reg) lir.Reg { return g.b.SelectIf(lir.IntLess, x, y, x, y) }

func (g *generator) itemOf(l list, index lir.Reg) lir.Reg { return g.plus(l.start, g.words(index)) }

// fromStart resolves an index that may count from the end.
func (g *generator) fromStart(l list, index lir.Reg) lir.Reg {
	if bits, ok := g.b.Bits(index); ok && int64(bits) >= 0 {
		return index
	}
	return g.b.SelectIf(lir.IntLess, index, g.b.Int(0), g.plus(index, l.length), index)
}

// bound resolves the end of a slice.
func (g *generator) bound(l list, index lir.Reg) lir.Reg {
	if bits, ok := g.b.Bits(index); ok && bits == 0 {
		return index
	}
	return g.lesser(g.greater(g.fromStart(l, index), g.b.Int(0)), l.length)
}

// spendOnWords takes the fuel for going through so many words. That for a few is in the cost of the operation.
// It is a fuel of its own, because the step limit is looked at only when that of passes runs out.
func (g *generator) spendOnWords(count lir.Reg) {
	const few = 64
	b, fuel := g.b, inFrame(g.wordsLeft)
	b.Rarely(lir.If(lir.IntLess, b.Int(few), count), func() {
		left := g.minus(b.Load(lir.Word, fuel), count)
		b.Store(fuel, left)
		b.Rarely(lir.If(lir.IntLess, left, b.Int(0)), func() {
			b.Store(fuel, b.Int(wordsPerPause))
			b.Yield(requestPause)
		})
	})
}

// forWords runs code for each number from 0 up to count.
func (g *generator) forWords(count lir.Reg, body func(k lir.Reg)) {
	b := g.b
	g.spendOnWords(count)
	k := b.Variable(b.Int(0))
	g.while(func() lir.Test { return lir.If(lir.IntLess, k, count) }, func() {
		body(k)
		b.Update(k, lir.IntAdd, b.Int(1))
	})
}

// copyWords copies upwards, so it suits a move towards the start of a list.
func (g *generator) copyWords(to, from, count lir.Reg) {
	if !g.isScalar() {
		g.copyBlocks(to, from, count)
		return
	}
	g.forWords(count, func(k lir.Reg) { g.b.Store(onHeap(g.plus(to, k), 0), g.b.Load(lir.Word, onHeap(g.plus(from, k), 0))) })
}

// moveList gives a list new room for more items, and at least for as many again as it has.
func (g *generator) moveList(l lane, old list, more lir.Reg) {
	b := g.b
	words := g.words(g.plus(old.length, g.greater(g.greater(old.length, more), b.Int(firstRoom))))
	short := lir.If(lir.IntLess, b.Load(lir.Word, inRow(g.ceiling, l.number)), g.plus(b.Load(lir.Word, inRow(g.used, l.number)), words))
	b.Rarely(short, func() {
		b.Store(inRow(g.wanted, l.number), words)
		b.Store(inFrame(g.chosen), l.number)
		b.Yield(requestRoomForOne)
		b.Branch(lir.If(lir.Any, b.Load(lir.Word, inRow(g.failed, l.number)), 0), l.fail)
	})
	start := b.Load(lir.Word, inRow(g.used, l.number))
	end := g.plus(start, words)
	b.Store(inRow(g.used, l.number), end)
	b.Store(old.header[endWord], end)
	g.setHeader(old.header, start, old.length)
	g.copyWords(start, old.start, g.words(old.length))
}

// lengthen adds items that mean nothing yet. It returns the list's new start with its old length.
func (g *generator) lengthen(l lane, object laneHeader, more lir.Reg) list {
	b, old := g.b, g.listAt(object)
	length := g.plus(old.length, more)
	b.When(lir.If(lir.IntLess, b.Load(lir.Word, object[endWord]), g.itemOf(old, length)), func() { g.moveList(l, old, more) })
	start := g.listAt(object).start
	g.setHeader(object, start, length)
	return list{object, start, old.length}
}

func (g *generator) useList(mask value, v ir.Value) value {
	n := &g.Nodes[v]
	objects := []header{g.headerOf(n.A)}
	switch n.Op {
	case ir.Find:
		found := g.eachList(mask, objects, []value{g.bits(n.B)}, g.find)
		return g.binary(lir.Sub, g.convert(lir.ToFloat, g.floats, found), g.float(1))
	case ir.Insert:
		return g.eachList(mask, objects, []value{g.asBound(n.B), g.bits(n.C), g.intFlag(n.D)}, g.insert)
	case ir.Remove:
		return g.eachList(mask, objects, []value{g.asIndex(n.B)}, g.remove)
	case ir.Extend:
		return g.eachList(mask, append(objects, g.headerOf(n.D)), []value{g.asBound(n.B), g.asBound(n.C)}, g.extend)
	case ir.Fill:
		return g.eachList(mask, objects, nil, func(l lane, h []laneHeader, _ []lir.Reg) lir.Reg { return g.fill(l, h[0], &g.Lists[n.Aux]) })
	case ir.Shuffle:
		return g.eachList(mask, objects, []value{g.expanded}, g.shuffle)
	case ir.Sort:
		return g.eachList(mask, append(objects, g.headerOf(n.B)), nil, g.sort)
	}
	panic("native: there is no code for " + n.Op.String())
}

// find gives one more than the index of an item, or 0. Only the two zeros are the same number with different bits.
func (g *generator) find(_ lane, h []laneHeader, x []lir.Reg) lir.Reg {
	b, l := g.b, g.listAt(h[0])
	compared := b.Select(b.Unary(lir.ShiftLeft, x[0], 1), b.Int(-1), b.Int(math.MaxInt64))
	wanted := b.Binary(lir.And, x[0], compared)
	if !g.isScalar() {
		return g.findInBlocks(l, compared, wanted)
	}
	result, found := b.Variable(b.Int(0)), b.NewLabel()
	g.forWords(l.length, func(k lir.Reg) {
		b.Update(result, lir.IntAdd, b.Int(1))
		b.Branch(lir.If(lir.Same, b.Binary(lir.And, b.Load(lir.Word, onHeap(g.itemOf(l, k), 0)), compared), wanted), found)
	})
	b.Set(result, b.Int(0))
	b.Mark(found)
	return b.Copy(result)
}

func (g *generator) insert(l lane, h []laneHeader, x []lir.Reg) lir.Reg {
	b := g.b
	old := g.lengthen(l, h[0], b.Int(1))
	place, end := g.itemOf(old, g.bound(old, x[0])), g.itemOf(old, old.length)
	last := g.plus(end, b.Int(-1))
	g.forWords(g.minus(end, place), func(k lir.Reg) {
		from := g.minus(last, k)
		b.Store(onHeap(from, g.stride()), b.Load(lir.Word, onHeap(from, 0)))
	})
	for word := range g.stride() {
		b.Store(onHeap(place, word), x[1+word])
	}
	return 0
}

func (g *generator) remove(l lane, h []laneHeader, x []lir.Reg) lir.Reg {
	b, old := g.b, g.listAt(h[0])
	index, stride := g.fromStart(old, x[0]), b.Int(g.stride())
	b.Branch(lir.If(lir.NotBelow, index, old.length), l.fail)
	length := g.plus(old.length, b.Int(-1))
	// At the top of a deck the items stay, and their start moves on.
	isFirst, place := b.Compare(lir.Same, index, b.Int(0)), g.itemOf(old, index)
	g.setHeader(old.header, g.plus(old.start, b.And(isFirst, stride)), length)
	g.copyWords(place, g.plus(place, stride), b.AndNot(g.words(g.minus(length, index)), isFirst))
	return 0
}

func (g *generator) extend(l lane, h []laneHeader, x []lir.Reg) lir.Reg {
	source := g.listAt(h[1]) // if it is the list itself and moves, the old items are still there
	first := g.bound(source, x[0])
	count := g.greater(g.minus(g.bound(source, x[1]), first), g.b.Int(0))
	old := g.lengthen(l, h[0], count)
	g.copyWords(g.itemOf(old, old.length), g.itemOf(source, first), g.words(count))
	return 0
}

func (g *generator) fill(l lane, object laneHeader, items *ir.List) lir.Reg {
	b := g.b
	var words []uint64
	for i, x := range items.Items {
		words = append(words, math.Float64bits(x))
		if g.stride() == 2 {
			words = append(words, truthBits(items.IsInt[i]))
		}
	}
	g.lists = append(g.lists, words)
	old := g.lengthen(l, object, b.Int(len(items.Items)))
	from, to := b.Constant(lir.Word, uint64(addressOf(words))), g.itemOf(old, old.length)
	g.forWords(b.Int(len(words)), func(k lir.Reg) {
		b.Store(onHeap(g.plus(to, k), 0), b.Load(lir.Word, lir.Address{Base: from, Index: k}))
	})
	return 0
}

func truthBits(holds bool) uint64 {
	if holds {
		return math.MaxUint64
	}
	return 0
}

package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// The operations in this file and in reorder.go take time by the length of a list, and so are done for one trial at a time.

// A list is an object of one trial, as it was when its header was read. All three are Words.
type list struct{ object, start, length lir.Reg }

func (g *generator) listAt(object lir.Reg) list {
	return list{object, g.b.LoadHalf(onHeap(object, 0), 1), g.b.LoadHalf(onHeap(object, 0), 0)}
}

func (g *generator) setHeader(object, start, length lir.Reg) {
	g.b.Store(onHeap(object, 0), g.b.Binary(lir.Or, g.b.Unary(lir.ShiftLeft, start, 32), length))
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

// spendOnWords takes the fuel for going through so many words.
func (g *generator) spendOnWords(count lir.Reg) {
	g.spend(g.b.Unary(lir.ShiftLeft, count, 3), func() {})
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
	b.Store(onHeap(old.object, endWord), end)
	g.setHeader(old.object, start, old.length)
	g.copyWords(start, old.start, g.words(old.length))
}

// lengthen adds items that mean nothing yet. It returns the list's new start with its old length.
func (g *generator) lengthen(l lane, object, more lir.Reg) list {
	b, old := g.b, g.listAt(object)
	length := g.plus(old.length, more)
	b.When(lir.If(lir.IntLess, b.Load(lir.Word, onHeap(object, endWord)), g.itemOf(old, length)), func() { g.moveList(l, old, more) })
	start := g.listAt(object).start
	g.setHeader(object, start, length)
	return list{object, start, old.length}
}

func (g *generator) useList(mask value, v ir.Value) value {
	n := &g.Nodes[v]
	operands := []value{g.lowHalf(g.bits(n.A))}
	var body func(l lane, x []lir.Reg) lir.Reg
	switch n.Op {
	case ir.Find:
		found := g.eachLane(mask, append(operands, g.bits(n.B)), g.find)
		return g.binary(lir.Sub, g.convert(lir.ToFloat, g.floats, found), g.float(1))
	case ir.Insert:
		body, operands = g.insert, append(operands, g.asIndex(n.B), g.bits(n.C), g.intFlag(n.D))
	case ir.Remove:
		body, operands = g.remove, append(operands, g.asIndex(n.B))
	case ir.Extend:
		body, operands = g.extend, append(operands, g.lowHalf(g.bits(n.D)), g.asIndex(n.B), g.asIndex(n.C))
	case ir.Fill:
		body = func(l lane, x []lir.Reg) lir.Reg { return g.fill(l, x[0], &g.Lists[n.Aux]) }
	case ir.Shuffle:
		body, operands = g.shuffle, append(operands, g.expanded)
	case ir.Sort:
		body, operands = g.sort, append(operands, g.lowHalf(g.bits(n.B)))
	default:
		panic("native: there is no code for " + n.Op.String())
	}
	g.eachLane(mask, operands, body)
	return value{}
}

// find gives one more than the index of an item, or 0. Only the two zeros are the same number with different bits.
func (g *generator) find(_ lane, x []lir.Reg) lir.Reg {
	b, l := g.b, g.listAt(x[0])
	compared := b.Select(b.Unary(lir.ShiftLeft, x[1], 1), b.Int(-1), b.Int(math.MaxInt64))
	wanted := b.Binary(lir.And, x[1], compared)
	result, found := b.Variable(b.Int(0)), b.NewLabel()
	g.forWords(l.length, func(k lir.Reg) {
		b.Update(result, lir.IntAdd, b.Int(1))
		b.Branch(lir.If(lir.Same, b.Binary(lir.And, b.Load(lir.Word, onHeap(g.itemOf(l, k), 0)), compared), wanted), found)
	})
	b.Set(result, b.Int(0))
	b.Mark(found)
	return b.Copy(result)
}

func (g *generator) insert(l lane, x []lir.Reg) lir.Reg {
	b := g.b
	old := g.lengthen(l, x[0], b.Int(1))
	place, end := g.itemOf(old, g.bound(old, x[1])), g.itemOf(old, old.length)
	last := g.plus(end, b.Int(-1))
	g.forWords(g.minus(end, place), func(k lir.Reg) {
		from := g.minus(last, k)
		b.Store(onHeap(from, g.stride()), b.Load(lir.Word, onHeap(from, 0)))
	})
	for word := range g.stride() {
		b.Store(onHeap(place, word), x[2+word])
	}
	return 0
}

func (g *generator) remove(l lane, x []lir.Reg) lir.Reg {
	b, old := g.b, g.listAt(x[0])
	index, stride := g.fromStart(old, x[1]), b.Int(g.stride())
	b.Branch(lir.If(lir.NotBelow, index, old.length), l.fail)
	length := g.plus(old.length, b.Int(-1))
	switch bits, isConstant := b.Bits(x[1]); {
	case isConstant && bits == 0: // the top of a deck: the items stay, and their start moves on
		g.setHeader(old.object, g.plus(old.start, stride), length)
	case isConstant && int64(bits) == -1:
		g.setHeader(old.object, old.start, length)
	default:
		isFirst, place := b.Compare(lir.Same, index, b.Int(0)), g.itemOf(old, index)
		g.setHeader(old.object, g.plus(old.start, b.And(isFirst, stride)), length)
		g.copyWords(place, g.plus(place, stride), b.AndNot(g.words(g.minus(length, index)), isFirst))
	}
	return 0
}

func (g *generator) extend(l lane, x []lir.Reg) lir.Reg {
	source := g.listAt(x[1]) // if it is the list itself and moves, the old items are still there
	first := g.bound(source, x[2])
	count := g.greater(g.minus(g.bound(source, x[3]), first), g.b.Int(0))
	old := g.lengthen(l, x[0], count)
	g.copyWords(g.itemOf(old, old.length), g.itemOf(source, first), g.words(count))
	return 0
}

func (g *generator) fill(l lane, object lir.Reg, items *ir.List) lir.Reg {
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

package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// An address counts words from the start of the heap, which all lanes share. An object's address leads to two
// words: where its items start and how many there are, in the upper and lower half; and where its room ends.
// Its first items follow those. If the program asks which items are ints, each has a second word that says so.
const (
	endWord     = 1
	headerWords = 2
	// firstRoom is how many items an empty object has room for.
	firstRoom = 8
	// sinkWords, at the start of the heap, take the writes of lanes that are to write nothing.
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

// read loads a word past an address, in the lanes of a mask.
func (g *generator) read(kind lir.Kind, mask, address value, word int) value {
	if g.isScalar() {
		return value{g.b.Load(kind, onHeap(address[0], word))}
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
		g.storeRows([]value{g.choose(mask, address, g.int(-word)), x})
		for k := range g.width {
			b.Store(onHeap(b.Load(lir.Word, inFrame(g.row(0)+k)), word), b.Load(lir.Word, inFrame(g.row(1)+k)))
		}
	}
}

// extent returns where an object's items start, and how many there are.
func (g *generator) extent(mask, object value) (start, length value) {
	if g.isScalar() {
		l := g.listAt(object[0])
		return value{l.start}, value{l.length}
	}
	header := g.read(g.ints, mask, object, 0)
	return g.upperHalf(header), g.lowHalf(header)
}

func (g *generator) itemAt(start, index value) value {
	return g.binary(lir.IntAdd, start, g.each(func(i int) lir.Reg { return g.words(index[i]) }))
}

// asIndex converts a whole Number.
func (g *generator) asIndex(v ir.Value) value {
	if v.IsConstant() {
		return g.int(int(g.Constant(v)))
	}
	return g.convert(lir.ToInt, g.ints, g.number(v))
}

// locate returns the address of the item that n names, short of so many words, and the lanes of mask in which there is none.
func (g *generator) locate(mask value, n *ir.Node) (address value, word int, missing value) {
	object := g.lowHalf(g.bits(n.A))
	if n.IsField() {
		return object, headerWords + int(g.Constant(n.B))*g.stride(), g.always(false)
	}
	start, length := g.extent(mask, object)
	index := g.asIndex(n.B)
	if n.B.IsConstant() && g.Constant(n.B) >= 0 && g.Constant(n.B) < ir.MaxItems {
		return start, int(g.Constant(n.B)) * g.stride(), g.and(mask, g.compare(lir.NotIntLess, index, length))
	}
	index = g.choose(g.compare(lir.IntLess, index, g.int(0)), g.binary(lir.IntAdd, index, length), index)
	if g.backEnd == AVX2 { // it compares only signed numbers
		index = g.lowHalf(index)
	}
	return g.itemAt(start, index), 0, g.and(mask, g.compare(lir.NotBelow, index, length))
}

func (g *generator) useHeap(v ir.Value) value {
	n := &g.Nodes[v]
	return g.guarded(n, func(mask value) value {
		switch n.Op {
		case ir.New:
			return g.newObject(mask, v)
		case ir.Length:
			_, length := g.extent(mask, g.lowHalf(g.bits(n.A)))
			return g.convert(lir.ToFloat, g.floats, length)
		case ir.Load, ir.Store:
			return g.useItem(mask, v)
		case ir.LoadIsInt:
			return g.loadIsInt(mask, n)
		case ir.Push:
			g.push(mask, n)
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
		address = g.choose(missing, g.int(-word), address)
	}
	return g.and(mask, g.compare(lir.NotSame, g.read(g.ints, mask, address, word+1), g.int(0)))
}

func (g *generator) push(mask value, n *ir.Node) {
	object := g.lowHalf(g.bits(n.A))
	find := func() (header, end value) {
		header = g.read(g.ints, mask, object, 0)
		return header, g.itemAt(g.upperHalf(header), g.lowHalf(header))
	}
	header, end := find()
	full := g.and(mask, g.compare(lir.Same, end, g.read(g.ints, mask, object, endWord)))
	block := g.enter(full, g.b.Runs/passesPerLoop/2)
	g.eachLane(full, []value{object}, func(l lane, x []lir.Reg) lir.Reg {
		g.moveList(l, g.listAt(x[0]), g.b.Int(1))
		return 0
	})
	movedHeader, movedEnd := find()
	now := g.join(block, []value{movedHeader, movedEnd, g.living(mask)}, []value{header, end, mask})
	header, end, mask = now[0], now[1], now[2]
	g.write(mask, object, 0, g.binary(lir.IntAdd, header, g.int(1)))
	g.writeItem(mask, end, 0, n)
}

func (g *generator) newObject(mask value, v ir.Value) value {
	n := &g.Nodes[v]
	size := int(g.Constant(n.B))
	room := size
	if size == 0 {
		room = firstRoom
	}
	words := g.int(headerWords + room*g.stride())
	short := g.and(mask, g.compare(lir.IntLess, g.loadRow(g.ints, g.ceiling), g.binary(lir.IntAdd, g.loadRow(g.ints, g.used), words)))
	g.b.Rarely(g.any(short), func() {
		g.storeRow(g.wanted, words)
		g.b.Store(inFrame(g.chosen), g.pack(short))
		g.b.Yield(requestRoom)
		g.noteFailures()
	})
	mask = g.living(mask)
	object := g.loadRow(g.ints, g.used)
	end := g.binary(lir.IntAdd, object, words)
	g.storeRow(g.used, g.choose(mask, end, object))
	g.write(mask, object, 0, g.binary(lir.IntAdd, g.unary(lir.ShiftLeft, object, 32), g.int(headerWords<<32+size)))
	if !g.hasItsFieldsSet(v, size) {
		g.write(mask, object, endWord, end)
		g.zero(mask, object, size*g.stride())
	}
	return g.binary(lir.Or, object, g.constant(g.ints, math.Float64bits(g.Constant(n.A))))
}

// hasItsFieldsSet reports whether all the items of a new object are stored as fields, before anything can read them.
func (g *generator) hasItsFieldsSet(object ir.Value, size int) bool {
	isSet := map[float64]bool{}
	for i := int(object) + 1; i < len(g.Nodes) && len(isSet) < size; i++ {
		switch n := &g.Nodes[i]; {
		case n.Op == ir.Store && n.IsField() && n.A == object && n.Guard == g.Nodes[object].Guard:
			isSet[g.Constant(n.B)] = true
		case n.Op.UsesHeap() || n.Op >= ir.If:
			return false
		}
	}
	return size > 0 && len(isSet) == size
}

// zero clears the first words of a new object's items.
func (g *generator) zero(mask, object value, words int) {
	if words <= firstRoom {
		for k := range words {
			g.write(mask, object, headerWords+k, g.int(0))
		}
		return
	}
	g.eachLane(mask, []value{object}, func(_ lane, x []lir.Reg) lir.Reg {
		g.forWords(g.b.Int(words), func(k lir.Reg) { g.b.Store(onHeap(g.b.Binary(lir.IntAdd, x[0], k), headerWords), g.b.Int(0)) })
		return 0
	})
}

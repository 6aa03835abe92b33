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

// pastAnyList is an index that no list has, and that every back end can convert.
const pastAnyList = 1 << 30

// asIndex converts a whole Number. One that is too large may become a large negative index.
func (g *generator) asIndex(v ir.Value) value {
	if v.IsConstant() {
		return g.int(int(min(max(g.Constant(v), -pastAnyList), pastAnyList)))
	}
	return g.convert(lir.ToInt, g.ints, g.number(v))
}

// asBound converts the end of a slice, which keeps its sign however large it is.
func (g *generator) asBound(v ir.Value) value {
	if v.IsConstant() {
		return g.asIndex(v)
	}
	return g.convert(lir.ToInt, g.ints, g.binary(lir.Min, g.number(v), g.float(pastAnyList)))
}

// locate returns the address of the item that n names, short of so many words, and the lanes of mask in which there is none.
func (g *generator) locate(mask value, n *ir.Node) (address value, word int, missing value) {
	object := g.headerOf(n.A)
	if n.IsField() {
		return object.address, headerWords + int(g.Constant(n.B))*g.stride(), g.always(false)
	}
	start, length := g.extent(mask, object)
	index := g.asIndex(n.B)
	if n.B.IsConstant() && g.Constant(n.B) >= 0 && g.Constant(n.B) < ir.MaxItems {
		return start, int(g.Constant(n.B)) * g.stride(), g.and(mask, g.compare(lir.NotIntLess, index, length))
	}
	switch {
	case n.B.IsConstant() && g.Constant(n.B) < 0:
		index = g.binary(lir.IntAdd, index, length)
	case !g.isNatural(n.B, map[ir.Value]bool{}):
		index = g.choose(g.compare(lir.IntLess, index, g.int(0)), g.binary(lir.IntAdd, index, length), index)
	}
	if g.backEnd == AVX2 { // it compares only signed numbers
		index = g.lowHalf(index)
	}
	return g.itemAt(start, index), 0, g.and(mask, g.compare(lir.NotBelow, index, length))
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
	h := header{address: object}
	if g.isLocal[v] {
		h = g.headerOf(v)
	}
	g.writeHeader(mask, h, 0, g.binary(lir.IntAdd, g.unary(lir.ShiftLeft, object, 32), g.constant(g.ints, headerWords<<32+uint64(size))))
	if !g.hasItsFieldsSet(v, size) {
		g.writeHeader(mask, h, endWord, end)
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

package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// An address counts words from the start of the heap, which all lanes share. An object's address leads to its header
// of two words: where its items start and how many there are, in the upper and lower half; and where its room ends.
// Its first items follow those. If the program asks which items are ints, each has a second word that says so.
//
// Most lists are only ever named by the New that made them. Their headers
// are kept in rows of the frame, where a vector reaches them without a gather.
const (
	endWord     = 1
	headerWords = 2
)

// findLocalLists marks each New whose address goes nowhere but to operations on its items, or to be reported.
func (a *analysis) findLocalLists() {
	a.isLocal = make([]bool, len(a.Nodes))
	escape := func(v ir.Value) {
		if v > ir.None {
			a.isLocal[v] = false
		}
	}
	for v := range a.Nodes {
		a.isLocal[v] = a.Nodes[v].Op == ir.New
	}
	for _, n := range a.Nodes {
		if n.Op.UsesHeap() && !n.IsField() {
			n.A = ir.None
		}
		switch n.Op {
		case ir.Extend:
			n.D = ir.None
		case ir.Sort:
			n.B = ir.None
		}
		a.EachInput(&n, escape)
	}
	for _, out := range a.Outputs {
		if out.Value > ir.None && a.Nodes[out.Value].Guard != ir.Root {
			escape(out.Value)
		}
	}
}

// A header says where that of an object is, in every lane.
type header struct {
	rows    int // the first word of two rows, or 0
	address value
}

func (g *generator) headerOf(object ir.Value) header {
	if object <= ir.None || !g.isLocal[object] {
		return header{address: g.lowHalf(g.bits(object))}
	}
	if g.headers[object] == 0 {
		g.headers[object] = g.b.Reserve(headerWords * g.width)
	}
	return header{rows: g.headers[object]}
}

// A knownHeader is the first word of the header that was last gathered. A card is drawn by
// three operations that each want it. It is forgotten when a header changes, or a loop begins.
type knownHeader struct {
	address, word value
	guard         ir.Value
	scope         lir.Scope
}

func (g *generator) readHeader(mask value, h header, word int) value {
	if h.rows != 0 {
		return g.loadRow(g.ints, h.rows+word*g.width)
	}
	if word != 0 || g.isScalar() {
		return g.read(g.ints, mask, h.address, word)
	}
	known := &g.latest
	if known.address != h.address || !g.b.IsOpen(known.scope) || !isWithin(g.Program, g.guard, known.guard) {
		*known = knownHeader{h.address, g.read(g.ints, mask, h.address, 0), g.guard, g.b.Scope()}
	}
	return known.word
}

func (g *generator) writeHeader(mask value, h header, word int, x value) {
	if h.rows != 0 {
		g.storeRow(h.rows+word*g.width, g.choose(mask, x, g.readHeader(mask, h, word)))
	} else {
		g.write(mask, h.address, word, x)
		g.latest = knownHeader{}
	}
}

// extent returns where an object's items start, and how many there are.
func (g *generator) extent(mask value, h header) (start, length value) {
	if g.isScalar() {
		l := g.listAt(g.inLane(h, g.b.Int(0), h.address[0]))
		return value{l.start}, value{l.length}
	}
	word := g.readHeader(mask, h, 0)
	return g.upperHalf(word), g.lowHalf(word)
}

// showHeader puts a reported list's header on the heap, where Go looks for it.
func (g *generator) showHeader(mask value, object ir.Value) {
	if object > ir.None && g.isLocal[object] {
		g.write(mask, g.lowHalf(g.bits(object)), 0, g.readHeader(mask, g.headerOf(object), 0))
	}
}

// A laneHeader has the addresses of the words of one trial's header.
type laneHeader [headerWords]lir.Address

// inLane takes the lane's word of h.address, which is none if h is in the frame.
func (g *generator) inLane(h header, lane, address lir.Reg) laneHeader {
	if h.rows != 0 {
		return laneHeader{inRow(h.rows, lane), inRow(h.rows+g.width, lane)}
	}
	return laneHeader{onHeap(address, 0), onHeap(address, endWord)}
}

// eachList is eachLane for code that is given the headers of some objects first.
func (g *generator) eachList(mask value, objects []header, operands []value, body listCode) value {
	for _, h := range objects {
		operands = append(operands, h.address)
	}
	g.latest = knownHeader{}
	own := len(operands) - len(objects)
	return g.eachLane(mask, operands, func(l lane, x []lir.Reg) lir.Reg {
		var headers []laneHeader
		for i, h := range objects {
			headers = append(headers, g.inLane(h, l.number, x[own+i]))
		}
		return body(l, headers, x[:own])
	})
}

type listCode func(l lane, headers []laneHeader, operands []lir.Reg) lir.Reg

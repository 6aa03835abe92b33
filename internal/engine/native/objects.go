package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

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

package native

import "github.com/swingset/swingset/internal/engine/native/lir"

func inFrame(word int) lir.Address { return lir.Address{Base: lir.Frame, Word: word} }

func inRow(row int, lane lir.Reg) lir.Address {
	return lir.Address{Base: lir.Frame, Index: lane, Word: row}
}

func (g *generator) loadRow(kind lir.Kind, row int) value {
	return g.each(func(i int) lir.Reg { return g.b.Load(kind, inFrame(row+i*g.traits.Lanes)) })
}

func (g *generator) storeRow(row int, x value) { g.storeLanes(inFrame(row), x) }

// storeLanes writes the lanes of x to consecutive words.
func (g *generator) storeLanes(at lir.Address, x value) {
	for _, r := range x[:g.parts] {
		g.b.Store(at, r)
		at.Word += g.traits.Lanes
	}
}

// row returns one of the rows that anything may use for a moment.
func (g *generator) row(i int) int {
	for len(g.rows) <= i {
		g.rows = append(g.rows, g.b.Reserve(g.width))
	}
	return g.rows[i]
}

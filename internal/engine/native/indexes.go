package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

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

// isNatural reports whether a Number is plainly never negative, as the count of a loop's passes is.
func (a *analysis) isNatural(v ir.Value, assumed map[ir.Value]bool) bool {
	const mostAssumed = 16
	if v <= ir.None || assumed[v] {
		return v >= ir.None || a.Constant(v) >= 0
	}
	assumed[v] = true
	switch n := &a.Nodes[v]; {
	case len(assumed) > mostAssumed:
	case n.Op == ir.Length:
		return true
	case n.Op == ir.Merge:
		return a.isNatural(n.B, assumed) && a.isNatural(n.C, assumed)
	case n.Op == ir.Add || n.Op == ir.Carry || n.Op == ir.Result || n.Op == ir.Last:
		return a.isNatural(n.A, assumed) && a.isNatural(n.B, assumed)
	}
	return false
}

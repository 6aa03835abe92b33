package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// ask has Go do something for the trials of a mask. Their operands are in the first rows.
func (g *generator) ask(r request, mask value, operands ...value) {
	g.storeRows(operands)
	g.b.Store(inFrame(g.chosen), g.pack(mask))
	g.requests = append(g.requests, r)
	g.b.Yield(len(g.requests) - 1)
}

// callGo translates a Call, or an operation that has only its definition. Go leaves the results in the first row.
func (g *generator) callGo(v ir.Value, n *ir.Node) value {
	r, args := request{node: v}, g.Args[n.Args]
	if n.Op != ir.Call {
		args = []ir.Value{n.A, n.B}
	}
	operand := func(arg ir.Value) value {
		switch {
		case arg == ir.None:
			return g.float(0)
		case g.TypeOf(arg) == ir.Bool:
			return g.choose(g.truth(arg), g.float(1), g.float(0))
		}
		return g.stored(arg)
	}
	r.operands = len(args)
	return g.guarded(n, func(mask value) value {
		call := func() {
			var operands []value
			for _, arg := range args {
				operands = append(operands, operand(arg))
			}
			g.ask(r, mask, operands...)
			g.noteFailures()
		}
		if g.isScalar() {
			call()
		} else {
			g.b.When(g.any(mask), call)
		}
		if n.Type == ir.Bool {
			return g.and(mask, g.compare(lir.Equal, g.loadRow(g.floats, g.row(0)), g.float(1)))
		}
		return g.loadRow(g.kindFor(v), g.row(0))
	})
}

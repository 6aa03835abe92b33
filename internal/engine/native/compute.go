package native

import (
	"math"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

var (
	arithmetic = [...]lir.Op{
		ir.Add: lir.Add, ir.Sub: lir.Sub, ir.Mul: lir.Mul, ir.Div: lir.Div, ir.Min: lir.Min, ir.Max: lir.Max,
		ir.FloorDiv: lir.Div, ir.FloorMul: lir.Mul,
	}
	roundings   = [...]int{ir.Floor: lir.Down, ir.Ceil: lir.Up, ir.Trunc: lir.ToZero, ir.RoundEven: lir.ToEven}
	comparisons = [...]lir.Cond{ir.Less: lir.Less, ir.LessEq: lir.LessEq, ir.Equal: lir.Equal}
)

// compute translates a node that does not steer, roll or use the heap.
func (g *generator) compute(v ir.Value, n *ir.Node) value {
	if x, ok := g.foldChoice(n); ok {
		return x
	}
	switch n.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Min, ir.Max:
		return g.binary(arithmetic[n.Op], g.number(n.A), g.number(n.B))
	case ir.FloorDiv, ir.FloorMul:
		return g.unary(lir.Round, g.binary(arithmetic[n.Op], g.number(n.A), g.number(n.B)), lir.Down)
	case ir.Floor, ir.Ceil, ir.Trunc, ir.RoundEven:
		return g.unary(lir.Round, g.number(n.A), roundings[n.Op])
	case ir.Sqrt:
		return g.unary(lir.Sqrt, g.number(n.A), 0)
	case ir.Abs:
		return g.abs(g.number(n.A))
	case ir.PositiveZero:
		return g.binary(lir.Add, g.number(n.A), g.float(0))
	case ir.Less, ir.LessEq, ir.Equal:
		return g.compare(comparisons[n.Op], g.number(n.A), g.number(n.B))
	case ir.Same:
		return g.compare(lir.Same, g.bits(n.A), g.bits(n.B))
	case ir.SameID:
		return g.compare(lir.Same, g.upperHalf(g.bits(n.A)), g.upperHalf(g.bits(n.B)))
	case ir.And:
		return g.and(g.truth(n.A), g.truth(n.B))
	case ir.AndNot:
		return g.andNot(g.truth(n.A), g.truth(n.B))
	case ir.Or:
		return g.or(g.truth(n.A), g.truth(n.B))
	case ir.Merge, ir.Select:
		return g.merge(v, n)
	case ir.Lookup:
		return g.lookup(v, n)
	case ir.Trap, ir.UnknownKey:
		g.trapWhere(g.truth(n.Guard))
	case ir.Check:
		g.check(g.truth(n.Guard), g.number(n.A), g.Constant(n.B), g.Constant(n.C))
	case ir.Tick:
		if g.counts && g.isExact {
			g.addWhere(g.truth(n.Guard), g.steps, uint64(n.Aux))
		}
	default:
		return g.callGo(v, n)
	}
	return value{}
}

// foldChoice does arithmetic on a choice between two constants by choosing between its two results.
func (g *generator) foldChoice(n *ir.Node) (result value, ok bool) {
	eval, chosen := n.Op.Eval(), max(n.A, n.B)
	if eval == nil || n.Type != ir.Number || n.Guard != ir.None || min(n.A, n.B) > ir.None || chosen < g.Body {
		return value{}, false
	}
	resultFor := func(bits uint64) lir.Reg {
		operand := func(v ir.Value) float64 {
			if v.IsConstant() {
				return g.Constant(v)
			}
			return math.Float64frombits(bits)
		}
		return g.float(eval(operand(n.A), operand(n.B)))[0]
	}
	for part, r := range g.values[chosen][:g.parts] {
		truth, yes, no, isChoice := g.b.ChoiceIn(r)
		if !isChoice {
			return value{}, false
		}
		result[part] = g.b.Select(truth, resultFor(yes), resultFor(no))
	}
	return result, true
}

func (g *generator) merge(v ir.Value, n *ir.Node) value {
	kind, truth := g.kindFor(v), g.truth(n.A)
	yes, no := g.get(n.B, kind), g.get(n.C, kind)
	if n.Type == ir.Bool {
		return g.each(func(i int) lir.Reg { return g.b.Choose(truth[i], yes[i], no[i]) })
	}
	return g.choose(truth, yes, no)
}

func (g *generator) abs(x value) value {
	return g.binary(lir.Abs, x, g.constant(g.floats, math.MaxInt64))
}

func (g *generator) upperHalf(x value) value {
	if bits, ok := g.b.Bits(x[0]); ok {
		return g.constant(g.ints, bits>>32)
	}
	return g.unary(lir.ShiftRight, x, 32)
}

// lookup reads a table. Any key gives some entry, so no guard is needed.
func (g *generator) lookup(v ir.Value, n *ir.Node) value {
	table := &g.Tables[n.Aux]
	var index value
	switch {
	case table.Boxed:
		firstBox := math.Float64bits(ir.Box(0))>>32 + uint64(table.First)
		index = g.binary(lir.IntSub, g.upperHalf(g.bits(n.A)), g.constant(g.ints, firstBox))
	case table.First != 0:
		index = g.convert(lir.ToInt, g.ints, g.binary(lir.Sub, g.number(n.A), g.float(float64(table.First))))
	default:
		index = g.convert(lir.ToInt, g.ints, g.number(n.A))
	}
	if g.traits.HasPredicates && len(table.Entries) <= 16 {
		return g.permute(n.Aux, index)
	}
	entries, last := g.b.Constant(lir.Word, uint64(addressOf(table.Entries))), g.int(len(table.Entries)-1)
	if g.isScalar() {
		within := g.b.SelectIf(lir.Below, index[0], last[0], index[0], last[0])
		return value{g.b.Load(g.kindFor(v), lir.Address{Base: entries, Index: within})}
	}
	index, guard := g.binary(lir.Clamp, index, last), value{}
	if g.traits.HasPredicates {
		guard = g.truth(n.Guard)
	}
	return g.each(func(i int) lir.Reg {
		return g.b.Value(lir.Vector, lir.Instr{Op: lir.Gather, A: entries, B: index[i], C: guard[i]})
	})
}

// permute reads a table that fits in one or two vectors.
func (g *generator) permute(table int32, index value) value {
	entries := g.Tables[table].Entries
	op, size := lir.Permute8, 8
	if len(entries) > size {
		op, size = lir.Permute16, 16
	}
	if g.tables[table] == 0 {
		words := make([]uint64, size)
		for i := range words {
			words[i] = math.Float64bits(entries[min(i, len(entries)-1)])
		}
		g.tables[table] = g.b.Table(words)
	}
	return g.each(func(i int) lir.Reg {
		return g.b.Value(lir.Vector, lir.Instr{Op: op, B: index[i], Imm: int32(8 * g.tables[table])})
	})
}

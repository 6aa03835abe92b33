package lanes

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A value names a node of a graph or, if it is negative, a word that is fixed while a cell is played. Zero is no value.
type value int32

const (
	allLanes = value(ir.True)
	// root is the mask of the lanes that hold a trial.
	root = value(ir.Root)
)

// A node is an instruction whose operands have no registers yet. One that has been dropped has op 0.
type node struct {
	op         Op
	isMask     bool
	a, b, c, m value
	d          value // on the heap only: the lanes in which a number is an int, or a second object
	aux        int32
}

// A graph is a program in the machine's operations, still in single-assignment form.
type graph struct {
	nodes   []node
	scopeOf []value // for each node, the branch or loop that holds it
	words   []uint64
	fixed   []fixedWord
	calls   []laneCall
	outputs []value
	// results holds, for each branch by its beginning, what a skip must leave in place of its values.
	results map[value][]result
}

// A fixedWord takes a result of the prologue.
type fixedWord struct {
	from ir.Value
	word value
}

type result struct{ taken, skipped value }

type laneCall struct {
	bind func(ir.Env) ir.Apply
	args []value
}

// kernelFor lists the operations that have a kernel with the same operands in the same order.
var kernelFor = map[ir.Op]Op{
	ir.Add: Add, ir.Sub: Sub, ir.Mul: Mul, ir.Div: Div, ir.Min: Min, ir.Max: Max,
	ir.FloorDiv: FloorDiv, ir.FloorMul: FloorMul,
	ir.Floor: Floor, ir.Ceil: Ceil, ir.Trunc: Trunc, ir.RoundEven: RoundEven, ir.Sqrt: Sqrt, ir.Abs: Abs,
	ir.Less: Less, ir.LessEq: LessEq, ir.Equal: Equal, ir.Same: Same, ir.SameID: SameTag,
	ir.And: and, ir.AndNot: andNot, ir.Or: or,
	ir.Unit: drawUnit, ir.Trap: trap, ir.Check: check, ir.Tick: tick, ir.Lookup: lookup,
	ir.New: newObject, ir.Length: objectLen, ir.Load: load, ir.LoadIsInt: loadWhole, ir.Find: find,
	ir.Store: store, ir.Insert: insert, ir.Remove: remove, ir.Extend: extend, ir.Fill: fill,
	ir.Shuffle: shuffle, ir.Sort: sort, ir.Last: exit,
}

type lowerer struct {
	*graph
	source  *ir.Program
	valueOf []value // for each node of the source
	scopes  []value // the open branches and loops
	ended   value   // the branch that ended last
	// nextPass holds each phi's value for the following pass, which is lowered after it.
	nextPass map[value]ir.Value
}

// lower translates a program whose rolls are expanded and whose branches are closed.
func lower(source *ir.Program) *graph {
	l := &lowerer{
		graph:    &graph{results: map[value][]result{}},
		source:   source,
		valueOf:  make([]value, len(source.Nodes)),
		scopes:   []value{0},
		nextPass: map[value]ir.Value{},
	}
	l.nodes = slices.Grow(l.nodes, len(source.Nodes))
	l.words = []uint64{0, math.MaxUint64} // false and true
	for _, x := range source.Constants[len(l.words):] {
		l.words = append(l.words, math.Float64bits(x))
	}
	l.emit(node{})
	l.valueOf[ir.Root] = l.emit(node{op: register, isMask: true, aux: freshOffset})
	for v := source.Body; int(v) < len(source.Nodes); v++ {
		l.valueOf[v] = l.node(&source.Nodes[v])
	}
	for carried := range l.nodes {
		if l.nodes[carried].op == phi {
			l.nodes[carried].b = l.value(l.nextPass[value(carried)])
		}
	}
	for _, out := range source.Outputs {
		l.outputs = append(l.outputs, l.value(out.Value))
	}
	return l.graph
}

func (l *lowerer) value(v ir.Value) value {
	if v <= ir.None {
		return value(v)
	}
	if l.source.IsFixed(v) && l.valueOf[v] == 0 {
		l.valueOf[v] = l.word(0)
		l.fixed = append(l.fixed, fixedWord{v, l.valueOf[v]})
	}
	return l.valueOf[v]
}

// word adds a constant.
func (g *graph) word(bits uint64) value {
	g.words = append(g.words, bits)
	return value(-len(g.words))
}

func (g *graph) number(x float64) value { return g.word(math.Float64bits(x)) }

func (l *lowerer) emit(n node) value {
	l.nodes = append(l.nodes, n)
	l.scopeOf = append(l.scopeOf, l.scopes[len(l.scopes)-1])
	return value(len(l.nodes) - 1)
}

func (l *lowerer) node(from *ir.Node) value {
	switch from.Op {
	case ir.Nop:
		return 0
	case ir.If, ir.EndIf, ir.Result, ir.Loop, ir.Carry, ir.EndLoop:
		return l.control(from)
	}
	a, b, c := l.value(from.A), l.value(from.B), l.value(from.C)
	n := node{op: kernelFor[from.Op], isMask: from.Type == ir.Bool, m: l.value(from.Guard), aux: from.Aux}
	switch from.Op {
	case ir.Merge, ir.Select:
		n.op = move
		n.m = a
		n.a = b
		n.c = c
		if n.isMask {
			n.op = mergeMask
		}
	case ir.PositiveZero:
		n.op, n.a, n.b = Add, a, l.number(0)
	case ir.Chance:
		n.op = drawChance
		n.b = l.word(ir.ChanceThreshold(l.source.Constant(from.A)))
	case ir.Range:
		n.op, n.b, n.c = drawInt, b, a
	case ir.Expand:
		n.op = drawBits
		l.emit(n)
		// Later draws move the stream on, so whoever wants its first state needs a copy.
		n = node{op: move, a: l.emit(node{op: register, aux: expandedOffset})}
	case ir.UnknownKey:
		n.op = trap
	case ir.Push:
		n = node{op: push, m: n.m, a: a, b: l.number(ir.MaxItems), c: c, d: l.value(from.D)}
	case ir.Call:
		n.op = call
		n.aux = l.call(l.source.Funcs[from.Aux].Bind, l.source.Args[from.Args]...)
	default:
		if n.op == 0 {
			return l.laneByLane(from)
		}
		n.a, n.b, n.c = a, b, c
		n.d = l.value(from.D)
	}
	return l.emit(n)
}

func (l *lowerer) call(bind func(ir.Env) ir.Apply, args ...ir.Value) int32 {
	c := laneCall{bind: bind}
	for _, arg := range args {
		c.args = append(c.args, l.value(arg))
	}
	l.calls = append(l.calls, c)
	return int32(len(l.calls) - 1)
}

// laneByLane lowers an operation that has no kernel to a call of its definition.
func (l *lowerer) laneByLane(from *ir.Node) value {
	second, mask := from.B, l.value(from.Guard)
	if second == ir.None {
		second = ir.False
	}
	if mask == 0 {
		mask = allLanes
	}
	column := l.emit(node{op: call, m: mask, aux: l.call(Definition(from.Op), from.A, second)})
	if from.Type == ir.Bool {
		return l.emit(node{op: Equal, isMask: true, a: column, b: l.number(1)})
	}
	return column
}

// Definition returns an operation's definition as a function of two arguments.
// It remembers recent results, since rules often meet the same few arguments.
func Definition(op ir.Op) func(ir.Env) ir.Apply {
	type entry struct {
		a, b   uint64
		result float64
		set    bool
	}
	eval := op.Eval()
	return func(ir.Env) ir.Apply {
		if op == ir.NormalQuantile { // of a fresh draw
			return func(args []float64) (float64, bool) { return eval(args[0], 0), true }
		}
		cache := new([1024]entry)
		return func(args []float64) (float64, bool) {
			a, b := math.Float64bits(args[0]), math.Float64bits(args[1])
			e := &cache[(a^a>>32+3*(b^b>>32))*gamma>>54]
			if !e.set || e.a != a || e.b != b {
				*e = entry{a, b, eval(args[0], args[1]), true}
			}
			return e.result, true
		}
	}
}

func (l *lowerer) control(from *ir.Node) value {
	switch from.Op {
	case ir.If:
		l.scopes = append(l.scopes, l.emit(node{op: beginBranch, m: l.value(from.Guard)}))
	case ir.Loop:
		l.scopes = append(l.scopes, l.emit(node{op: beginLoop}))
	case ir.EndIf:
		l.end(endBranch)
	case ir.EndLoop:
		l.end(endLoop)
	case ir.Carry:
		carried := l.emit(node{op: phi, isMask: from.Type == ir.Bool, a: l.value(from.A)})
		l.nextPass[carried] = from.B
		return carried
	case ir.Result:
		// It shares the register of the value inside, which a skip fills instead.
		if from.B != ir.None {
			l.results[l.ended] = append(l.results[l.ended], result{l.value(from.A), l.value(from.B)})
		}
		return l.value(from.A)
	}
	return 0
}

func (l *lowerer) end(op Op) {
	l.ended = l.scopes[len(l.scopes)-1]
	l.scopes = l.scopes[:len(l.scopes)-1]
	l.emit(node{op: op, aux: int32(l.ended)})
}

package lanes

import (
	"math"
	"slices"
)

// A Value names a node of a program, or a constant if negative. Zero is no value.
type Value int32

// The constant masks.
const (
	NoLanes  Value = -1
	AllLanes Value = -2
)

// Root is the mask of the lanes that hold a trial.
const Root Value = 1

type node struct {
	op         Op
	isMask     bool
	everyLane  bool // needed even in lanes outside the branch that computes it
	a, b, c, m Value
	d          Value // stores only: the lanes in which the number is an int
	aux        int32
}

func (n *node) operands() [5]Value { return [...]Value{n.a, n.b, n.c, n.m, n.d} }

// A Builder records a program. Results matter only in the lanes of the branch
// that computes them, except those of Merge and Convert.
type Builder struct {
	nodes     []node
	scopeOf   []Value // for each node, the branch or loop that holds it
	scopes    []Value // those now open, outermost first
	known     map[node]Value
	constants []uint64
	constant  map[uint64]Value
	streams   []uint64
	streamOf  map[uint64]Stream
	tables    []table
	fillings  []filling
	calls     []laneCall
	cost      int
}

// NewBuilder returns an empty program.
func NewBuilder() *Builder {
	b := &Builder{known: map[node]Value{}, constant: map[uint64]Value{}, streamOf: map[uint64]Stream{}}
	b.Reset()
	return b
}

// Reset empties the program, keeping its buffers.
func (b *Builder) Reset() {
	clear(b.known)
	clear(b.constant)
	clear(b.streamOf)
	b.nodes = append(b.nodes[:0], node{}, node{op: register, isMask: true, aux: freshOffset})
	b.scopeOf = append(b.scopeOf[:0], 0, 0)
	b.scopes = append(b.scopes[:0], 0)
	b.constants = append(b.constants[:0], 0, math.MaxUint64)
	b.streams, b.tables, b.fillings, b.calls, b.cost = b.streams[:0], nil, nil, nil, 0
}

// A Mark is a point in a program's recording.
type Mark struct{ nodes, scopes, cost int }

// Mark returns the present point.
func (b *Builder) Mark() Mark { return Mark{len(b.nodes), len(b.scopes), b.cost} }

// Rewind forgets all that was recorded since the mark.
func (b *Builder) Rewind(m Mark) {
	b.nodes, b.scopeOf, b.scopes, b.cost = b.nodes[:m.nodes], b.scopeOf[:m.nodes], b.scopes[:m.scopes], m.cost
}

// CostSince estimates the time of the code since the mark, in plain column operations.
func (b *Builder) CostSince(m Mark) int { return (b.cost - m.cost + 3) / 4 }

// Len returns the number of nodes recorded.
func (b *Builder) Len() int { return len(b.nodes) }

func (b *Builder) emit(n node) Value {
	b.nodes = append(b.nodes, n)
	b.scopeOf = append(b.scopeOf, b.scopes[len(b.scopes)-1])
	b.cost += n.op.cost()
	return Value(len(b.nodes) - 1)
}

// reuse emits n unless the same node is certain to have run already.
func (b *Builder) reuse(n node) Value {
	if v, ok := b.known[n]; ok && int(v) < len(b.nodes) && b.nodes[v] == n {
		if _, open := slices.BinarySearch(b.scopes, b.scopeOf[v]); open {
			return v
		}
	}
	v := b.emit(n)
	b.known[n] = v
	return v
}

// Constant returns a column that holds x in every lane.
func (b *Builder) Constant(x float64) Value { return b.constantBits(math.Float64bits(x)) }

func (b *Builder) constantBits(bits uint64) Value {
	v, ok := b.constant[bits]
	if !ok {
		b.constants = append(b.constants, bits)
		v = Value(-len(b.constants))
		b.constant[bits] = v
	}
	return v
}

func (b *Builder) isMask(v Value) bool {
	return v == NoLanes || v == AllLanes || v > 0 && b.nodes[v].isMask
}

// Unary applies one of Floor, Ceil, Trunc, RoundEven, Sqrt and Abs.
func (b *Builder) Unary(op Op, x Value) Value { return b.reuse(node{op: op, a: b.column(x)}) }

// Binary applies an arithmetic op or a comparison.
func (b *Builder) Binary(op Op, x, y Value) Value {
	if y < 0 {
		x = b.column(x)
	}
	return b.reuse(node{op: op, isMask: op >= Less, a: x, b: y})
}

// column spreads a constant over a column, for kernels with no constant form.
func (b *Builder) column(x Value) Value {
	if x > 0 {
		return x
	}
	return b.reuse(node{op: move, a: x})
}

// PositiveZero turns −0 into 0, if the program is assembled with SignedZero.
func (b *Builder) PositiveZero(x Value) Value {
	return b.reuse(node{op: Add, a: b.column(x), b: b.Constant(0), aux: onlyForSignedZero})
}

const onlyForSignedZero = 1

// Not returns the lanes outside x.
func (b *Builder) Not(x Value) Value { return b.AndNot(AllLanes, x) }

// negated returns y if x is Not(y).
func (b *Builder) negated(x Value) (y Value, ok bool) {
	switch {
	case x == NoLanes:
		return AllLanes, true
	case x == AllLanes:
		return NoLanes, true
	case b.nodes[x].op == andNot && b.nodes[x].a == AllLanes:
		return b.nodes[x].b, true
	}
	return 0, false
}

// And returns the lanes in both masks.
func (b *Builder) And(x, y Value) Value {
	switch {
	case x == AllLanes || x == y || y == NoLanes:
		return y
	case y == AllLanes || x == NoLanes:
		return x
	}
	if z, ok := b.negated(y); ok {
		return b.AndNot(x, z)
	}
	if n := &b.nodes[y]; n.op == drawChance && n.m == x || (n.op == and || n.op == andNot) && n.a == x {
		return y // it lies within x already
	}
	return b.reuse(node{op: and, isMask: true, a: x, b: y})
}

// AndNot returns the lanes of x that are not in y.
func (b *Builder) AndNot(x, y Value) Value {
	if x == y || x == NoLanes {
		return NoLanes
	}
	if z, ok := b.negated(y); ok {
		return b.And(x, z)
	}
	return b.reuse(node{op: andNot, isMask: true, a: x, b: y})
}

// Or returns the lanes in either mask.
func (b *Builder) Or(x, y Value) Value {
	switch {
	case x == NoLanes || x == y || y == AllLanes:
		return y
	case y == NoLanes || x == AllLanes:
		return x
	}
	return b.reuse(node{op: or, isMask: true, a: x, b: y})
}

// Merge returns x in the lanes of m and old in the rest; both are columns or both
// masks. If the enclosing branch is skipped, the result is old in every lane.
func (b *Builder) Merge(m, x, old Value) Value {
	switch {
	case x == old || m == NoLanes:
		return old
	case m == AllLanes:
		return x
	case b.isMask(x):
		return b.reuse(node{op: mergeMask, isMask: true, a: x, c: old, m: m})
	}
	return b.reuse(node{op: move, a: x, c: old, m: m})
}

// Convert returns yes in the lanes of m and no in the rest, even in lanes that
// the enclosing branch does not cover.
func (b *Builder) Convert(m, yes, no Value) Value {
	if m < 0 {
		return b.Merge(m, yes, no)
	}
	return b.reuse(node{op: move, a: yes, c: no, m: m, everyLane: true})
}

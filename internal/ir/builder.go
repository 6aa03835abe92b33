package ir

import (
	"math"
	"slices"
)

// A Builder records a program. It folds what it can see at once, and reuses a
// node that is certain to have run already.
type Builder struct {
	program Program
	scopeOf []Value // for each node, the If or Loop that holds it
	scopes  []Value // those now open, outermost first
	sources []Sources
	place   int32
	cost    int

	known     map[nodeKey]Value
	constants map[uint64]Value
	streams   map[uint64]Stream
	places    map[Place]int32
}

// Sources says what a value is worked out from: a bit for each uniform, of which
// the last stands for all later ones too, and one for anything else that is not constant.
type Sources uint64

const (
	lastUniform = 62
	// Varies marks a value that may differ between the trials of a cell.
	Varies Sources = 1 << 63
)

// SourceOf returns the bit of a uniform.
func SourceOf(uniform int) Sources { return 1 << min(uniform, lastUniform) }

// IsUniform reports whether a value differs between cells, but not within one.
func (s Sources) IsUniform() bool { return s != 0 && s&Varies == 0 }

// NewBuilder returns an empty program.
func NewBuilder() *Builder {
	b := newBuilder(Pools{Constants: []float64{0, 1}, Args: [][]Value{nil}, Places: []Place{{}}}, 256)
	b.streams, b.places = map[uint64]Stream{}, map[Place]int32{}
	return b
}

// newBuilder starts a program that adds to the given pools, without changing them for their owner.
func newBuilder(pools Pools, capacity int) *Builder {
	pools.Constants = slices.Clip(pools.Constants)
	pools.Args = slices.Clip(pools.Args)
	pools.Funcs = slices.Clip(pools.Funcs)
	b := &Builder{
		program:   Program{Pools: pools, Body: Root + 1, Nodes: make([]Node, 0, capacity), placeOf: make([]int32, 0, capacity)},
		scopeOf:   make([]Value, 0, capacity),
		sources:   make([]Sources, 0, capacity),
		scopes:    []Value{None},
		known:     map[nodeKey]Value{},
		constants: map[uint64]Value{},
	}
	b.emit(Node{Op: Nop})
	b.emit(Node{Op: Start})
	return b
}

// Finish returns the program. The builder must not be used again.
func (b *Builder) Finish(outputs ...Output) *Program {
	program := b.program
	program.Outputs = outputs
	return &program
}

// At sets the line that later nodes come from.
func (b *Builder) At(place Place) {
	if b.program.Places[b.place] == place {
		return
	}
	index, known := b.places[place]
	if !known {
		index = int32(len(b.program.Places))
		b.program.Places = append(b.program.Places, place)
		b.places[place] = index
	}
	b.place = index
}

// A Mark is a point in a program's recording.
type Mark struct{ nodes, scopes, cost int }

// Mark returns the present point.
func (b *Builder) Mark() Mark { return Mark{b.Len(), len(b.scopes), b.cost} }

// Rewind forgets all that was recorded since the mark.
func (b *Builder) Rewind(m Mark) {
	b.program.Nodes = b.program.Nodes[:m.nodes]
	b.program.placeOf = b.program.placeOf[:m.nodes]
	b.scopeOf = b.scopeOf[:m.nodes]
	b.sources = b.sources[:m.nodes]
	b.scopes = b.scopes[:m.scopes]
	b.cost = m.cost
}

// CostSince estimates, in additions, what the code since the mark costs a trial. The prologue's part is free.
func (b *Builder) CostSince(m Mark) int { return (b.cost - m.cost + 3) / 4 }

// Len returns the number of nodes recorded.
func (b *Builder) Len() int { return len(b.program.Nodes) }

// Sources says what v is worked out from.
func (b *Builder) Sources(v Value) Sources {
	if v <= None {
		return 0
	}
	return b.sources[v]
}

func (b *Builder) node(v Value) *Node { return &b.program.Nodes[v] }

// typed fills in the type of a node's result.
func (b *Builder) typed(n Node) Node {
	if n.Type == Void {
		n.Type = operations[n.Op].result
	}
	if n.Type != alike {
		return n
	}
	if n.Op == Merge || n.Op == Select {
		n.Type = b.program.TypeOf(n.B)
	} else {
		n.Type = b.program.TypeOf(n.A)
	}
	return n
}

func (b *Builder) emit(n Node) Value {
	n = b.typed(n)
	v, sources := Value(b.Len()), b.sourcesOf(&n)
	if n.Op == EndIf || n.Op == EndLoop {
		b.scopes = b.scopes[:len(b.scopes)-1]
	}
	b.program.Nodes = append(b.program.Nodes, n)
	b.program.placeOf = append(b.program.placeOf, b.place)
	b.scopeOf = append(b.scopeOf, b.scopes[len(b.scopes)-1])
	b.sources = append(b.sources, sources)
	if n.Op == If || n.Op == Loop {
		b.scopes = append(b.scopes, v)
	}
	if !sources.IsUniform() {
		b.cost += b.program.cost(&n)
	}
	return v
}

func (b *Builder) sourcesOf(n *Node) Sources {
	switch {
	case n.Op == Uniform:
		return SourceOf(int(n.Aux))
	case n.Op.has(stateful):
		return Varies
	}
	sources := b.Sources(n.A) | b.Sources(n.B) | b.Sources(n.C)
	for _, arg := range b.program.Args[n.Args] {
		sources |= b.Sources(arg)
	}
	if !canSpeculate(n.Op) {
		sources |= b.Sources(n.Guard)
	}
	return sources
}

// canSpeculate reports whether an operation without state may be worked out whether or not its guard holds.
// A function may take for granted whatever its guard ensures.
func canSpeculate(op Op) bool { return !op.has(effect) && op != Call }

// A nodeKey is a Node with no padding, which a map hashes at once and not field by field.
type nodeKey [8]int32

// reuse emits n unless the same node is certain to have run already.
func (b *Builder) reuse(n Node) Value {
	n = b.typed(n)
	key := nodeKey{int32(n.Op)<<8 | int32(n.Type), int32(n.A), int32(n.B), int32(n.C), int32(n.D), int32(n.Guard), n.Args, n.Aux}
	v, ok := b.known[key]
	exists := ok && int(v) < b.Len() && *b.node(v) == n // a Rewind may have dropped it
	if exists && b.isOpen(b.scopeOf[v]) {
		return v
	}
	v = b.emit(n)
	b.known[key] = v
	return v
}

func (b *Builder) isOpen(scope Value) bool {
	_, open := slices.BinarySearch(b.scopes, scope)
	return open
}

// Constant returns the Number x.
func (b *Builder) Constant(x float64) Value {
	v, ok := b.constants[math.Float64bits(x)]
	if !ok {
		b.program.Constants = append(b.program.Constants, x)
		v = Value(-len(b.program.Constants))
		b.constants[math.Float64bits(x)] = v
	}
	return v
}

// Uniform adds a number that each cell supplies. They are numbered in the order of these calls.
func (b *Builder) Uniform(name string) Value {
	b.program.Uniforms = append(b.program.Uniforms, name)
	return b.emit(Node{Op: Uniform, Aux: int32(len(b.program.Uniforms) - 1)})
}

func (b *Builder) args(values []Value) int32 {
	b.program.Args = append(b.program.Args, values)
	return int32(len(b.program.Args) - 1)
}

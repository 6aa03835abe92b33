package ir

import "math"

// A Value names a node of a program, or a constant if it is negative.
type Value int32

// The values that every program has.
const (
	True  Value = -2
	False Value = -1
	None  Value = 0 // an operand that is not used, or a value that does not matter
	Root  Value = 1 // the Start node: the guard of all that every trial does
)

// IsConstant reports whether v is a constant.
func (v Value) IsConstant() bool { return v < 0 }

// A Node is one operation.
type Node struct {
	Op         Op
	Type       Type
	A, B, C, D Value
	Guard      Value
	Args       int32 // an index into the program's Args; 0 for none
	Aux        int32
}

// IsField reports whether n is a Load, a LoadIsInt or a Store of a field. Then B is a constant within the size that
// New gave the object, and nothing else changes the object's length, so an engine need not look at that.
// Aux numbers the field: nodes with different numbers never touch the same item.
func (n *Node) IsField() bool {
	return n.Aux > 0 && (n.Op == Load || n.Op == LoadIsInt || n.Op == Store)
}

// A Program is one trial. Nothing changes it once it is made, so goroutines may share it.
type Program struct {
	Nodes []Node
	// Body is the first node after the prologue, which starts after Root.
	Body Value
	// Closed says that values leave branches only through Result nodes.
	Closed  bool
	Outputs []Output
	Pools

	placeOf []int32 // for each node, an index into Places
}

// Pools hold what nodes refer to by number.
type Pools struct {
	Constants []float64 // that of value −1 first
	Uniforms  []string  // their names
	Args      [][]Value
	Streams   []uint64 // the key of each branch of a trial's random stream
	Tables    []Table
	Lists     []List
	Funcs     []Func
	Places    []Place
}

// An Output is a Number that the trial reports.
type Output struct {
	Name  string
	Value Value
	// IsList says that the trial reports the items of the object on the heap that Value is, or nothing if it is 0.
	IsList bool
}

// A Place is a line of the rules.
type Place struct {
	File string
	Line int32
}

// A Table holds an entry for each key from First on. A key is a whole number or, if Boxed, an id.
type Table struct {
	Entries []float64
	First   int
	Boxed   bool
}

// At returns the entry for a key. Any key gives some entry, since a trapped trial may go on with nonsense.
func (t *Table) At(key float64) float64 {
	index := int(key)
	if t.Boxed {
		index = Unbox(key)
	}
	return t.Entries[min(uint(index-t.First), uint(len(t.Entries)-1))]
}

// A List is constant items for the heap.
type List struct {
	Items []float64
	IsInt []bool
}

// A Func is a function that no operation covers. Its result depends on its arguments alone.
type Func struct {
	Name string
	// Bind returns the function for one goroutine, which may keep a cache in it.
	Bind func(Env) Apply
	// MayFail keeps a call even if its result is unused.
	MayFail bool
	// SeesSignedZero says that the result may tell −0 from 0.
	SeesSignedZero bool
	// Refusal, if set, says why the function cannot be run. A program is sound only if no such call is needed.
	Refusal error
}

// An Apply computes a function's result, or reports that the trial must be trapped.
type Apply func(args []float64) (result float64, ok bool)

// An Env is what the functions of a program share on one goroutine. Whoever made the program supplies it.
type Env any

// A Stream numbers a branch of a trial's random stream.
type Stream int32

// Expanded is the stream that the latest Expand started.
const Expanded Stream = -1

// MaxItems is how many words one trial may use on the heap before an engine may trap it.
const MaxItems = 1 << 19

// A boxed value is a NaN with an id in its upper half. An object on the heap has its address in the lower.
const (
	boxTag = 0xfffc0000 << 32
	// MaxID is the largest id that Box takes.
	MaxID = 1<<18 - 1
)

// Box returns the Number that stands for id.
func Box(id int) float64 { return math.Float64frombits(boxTag | uint64(id)<<32) }

// Unbox returns the id in a boxed value.
func Unbox(x float64) int { return int(bitsOf(x) >> 32 & MaxID) }

// Constant returns the number that a constant holds: 0 or 1 for a Bool.
func (p *Pools) Constant(v Value) float64 { return p.Constants[-v-1] }

// TypeOf returns a value's type.
func (p *Program) TypeOf(v Value) Type {
	switch {
	case v == True || v == False:
		return Bool
	case v.IsConstant():
		return Number
	}
	return p.Nodes[v].Type
}

// PlaceOf returns the line of the rules that a node comes from.
func (p *Program) PlaceOf(v Value) Place { return p.Places[p.placeOf[v]] }

// IsFixed reports whether v is known before a trial starts: a constant, or a node of the prologue.
func (p *Program) IsFixed(v Value) bool { return v.IsConstant() || v > Root && v < p.Body }

// EachInput visits the nodes that n reads.
func (p *Program) EachInput(n *Node, visit func(Value)) {
	for _, v := range [...]Value{n.A, n.B, n.C, n.D, n.Guard} {
		if v > 0 {
			visit(v)
		}
	}
	for _, v := range p.Args[n.Args] {
		if v > 0 {
			visit(v)
		}
	}
}

// cost estimates a node's time, in quarters of an addition.
func (p *Program) cost(n *Node) int {
	switch {
	case n.Op == Merge && n.Type == Bool:
		return 1
	case n.Op == Dice:
		return 22 * (1 + int(min(p.Constant(n.C), maxUnrolledDice)))
	}
	return operations[n.Op].cost
}

// Size says how much a trial has to do, to compare programs for the same rules.
type Size struct {
	Cost  int // of all its nodes once, in quarters of an addition
	Loops int
	Heap  int // the nodes that make objects there
}

// Size measures the body.
func (p *Program) Size() (size Size) {
	for i := range p.Nodes[p.Body:] {
		n := &p.Nodes[int(p.Body)+i]
		size.Cost += p.cost(n)
		switch n.Op {
		case Loop:
			size.Loops++
		case New:
			size.Heap++
		}
	}
	return size
}

package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// A shape is one way to lay a program's trials out.
type shape struct {
	backEnd BackEnd
	// parts is how many vectors are interleaved, so that one is worked on while another waits for its results.
	parts int
	// refills says that lanes which have left the main loop take new trials. Otherwise all start and end together.
	refills bool
}

// A code is a program in machine code, with what Go must know to run it. Nothing changes it.
type code struct {
	shape
	layout
	mapping  *mapping
	start    int      // the offset of its first instruction
	frame    []uint64 // as it starts out
	fixed    []fixedWords
	requests []request
	lists    [][]uint64 // the constant ones, whose addresses it holds
	counters []int      // by node, the word that counts the runs of its branch or loop; nil if none are counted
	// longestPass is the most fuel that one pass of a loop takes.
	longestPass int
}

// A layout says which words of the frame Go and the code share. A row has a word for each lane.
type layout struct {
	width int // the number of lanes

	positions, seeds     int   // rows: each trial's place in the batch, and the state of the stream that gives its key
	failed               int   // a row that is not 0 where a trial must be trapped
	floor, used, ceiling int   // rows: each lane's part of the heap, and how much of that is taken
	wanted               int   // a row of the words that each lane asks for
	rows                 []int // for operands, results and outputs

	origin    int // the seed at position 0
	sorted    int // two words: the headers of a list that Go is to sort, and of its keys
	started   int // how many trials had started when the fuel last ran out
	wordsLeft int // how much of long lists may be gone through before the next pause
	outputs   int // the address of each output's buffer
	// These have a bit for each lane: those that a request is for, and those of them that were stopped, or stopped at the step limit.
	chosen, dead, late int
}

// fixedWords take a result of the prologue or, for None, the number of trials.
type fixedWords struct {
	from         ir.Value
	first, count int
}

// A generator translates a program to LIR.
type generator struct {
	*analysis
	*code
	b      *lir.Builder
	traits lir.Traits
	// The kinds that hold a float, an integer and a truth.
	floats, ints, truths lir.Kind

	values   []value // by node
	fixedAs  map[fixedKey]value
	branches []branch
	runs     profile

	// The first words of what is in the frame: small tables, the headers of local lists
	// by their New, the numbers of a vector's lanes, and the entries that are being sorted.
	tables               map[int32]int
	headers              map[ir.Value]int
	laneNumbers, entries int

	guard  ir.Value // of the operation on the heap that is being translated
	latest knownHeader

	// These are variables.
	key, expanded value
	streams       []value
	steps         value
	fuel, next    lir.Reg
	// With vectors, a trial that is stopped plays on as nonsense, but leaves loops and the heap alone.
	alive, overran value
	// Scalar code jumps instead.
	onTrap, onOverrun lir.Label
}

type fixedKey struct {
	v    ir.Value
	kind lir.Kind
}

// translate makes machine code. With isCounting, it skips every branch that it can, and counts the runs of each.
func translate(a *analysis, s shape, runs profile, isCounting bool) (*code, *lir.Object, error) {
	target := s.backEnd.target(a)
	g := &generator{
		analysis: a,
		code:     &code{shape: s, requests: make([]request, firstOwnRequest), longestPass: leastFuel},
		b:        lir.NewBuilder(target.Traits(), 2*s.parts*len(a.Nodes)+256),
		traits:   target.Traits(),
		floats:   lir.Real,
		values:   make([]value, len(a.Nodes)),
		fixedAs:  map[fixedKey]value{},
		tables:   map[int32]int{},
		headers:  map[ir.Value]int{},
		runs:     runs,
		streams:  make([]value, len(a.Streams)),
	}
	if s.backEnd.hasVectors() {
		g.floats, g.ints, g.truths = lir.Vector, lir.Vector, lir.Mask
	}
	if isCounting {
		g.counters = make([]int, len(a.Nodes))
	}
	g.layOut()
	g.playBatch()
	object, err := lir.Assemble(g.b.Func, target)
	return g.code, object, err
}

// generate makes code that is ready to run.
func generate(a *analysis, s shape, runs profile, isCounting bool) (*code, error) {
	c, object, err := translate(a, s, runs, isCounting)
	if err != nil {
		return nil, err
	}
	c.start, c.frame = object.Start, object.Frame
	c.mapping, err = mapCode(object.Code)
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (g *generator) layOut() {
	g.width = g.parts * g.traits.Lanes
	for _, word := range []*int{&g.origin, &g.started, &g.wordsLeft, &g.chosen, &g.dead, &g.late} {
		*word = g.b.Reserve(1)
	}
	g.laneNumbers = g.b.Table([]uint64{0, 1, 2, 3, 4, 5, 6, 7})
	g.sorted = g.b.Reserve(2)
	g.outputs = g.b.Reserve(len(g.Outputs))
	for _, row := range []*int{&g.positions, &g.seeds, &g.failed, &g.floor, &g.used, &g.ceiling, &g.wanted} {
		*row = g.b.Reserve(g.width)
	}
}

// nodes translates those from one up to another.
func (g *generator) nodes(from, to ir.Value) {
	for v := from; v < to; v++ {
		n := &g.Nodes[v]
		switch {
		case n.Op == ir.If:
			g.beginBranch(v)
		case n.Op == ir.EndIf:
			g.endBranch(v)
		case n.Op == ir.Loop:
			g.loop(v)
			v = g.end[v]
		case n.Op == ir.Nop || n.Op == ir.Result || n.Op == ir.Last: // the end of the branch or the loop has set it
		case n.Op.IsRoll():
			g.values[v] = g.roll(n)
		case n.Op.UsesHeap():
			g.values[v] = g.useHeap(v)
		default:
			g.values[v] = g.compute(v, n)
		}
	}
}

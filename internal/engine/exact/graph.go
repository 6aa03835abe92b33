package exact

import (
	"encoding/binary"
	"slices"
)

// A graph is a Markov chain. A state is a place in the code with its live values, and state 0 starts the trial.
type graph struct {
	// edges is nil for a state that has not been explored.
	edges     [][]edge
	edgeCount int
	ends      []end
	labels    []label
}

type edge struct {
	probability float64
	to          int32 // a state, or ^ the index of an end
	label       int32
}

// An end is a way for trials to stop. Those that finish are told apart by the plan's results.
type end struct {
	ending
	results []float64
}

// A builder makes a graph by running a machine from each state.
type builder struct {
	machine
	graph
	states, endKeys    index
	waiting            []arrival
	waitingKeys        []byte
	joined             total // the outcomes that the latest edge stands for
	key                []byte
	objects            []object // of the state that is being explored
	spare              []edge
	statesAt, arrivals []int // by instruction
}

func (s *solver) newBuilder(c *code) *builder {
	b := &builder{machine: machine{code: c, solver: s, labels: newLabels(s.budget), roundings: make([]int, len(c.instructions))}, statesAt: make([]int, len(c.instructions))}
	b.arrivals = make([]int, len(c.instructions))
	b.heap.read(nil)
	b.arrive(0, ending{fate: pausing})
	b.settle(nil)
	return b
}

func (b *builder) end(pc int32, why ending) int32 {
	var results []float64
	if why.fate == finished {
		results = b.operands(&b.instructions[pc])
	}
	b.key = binary.AppendUvarint(append(b.key[:0], byte(why.fate)), uint64(why.at))
	for _, x := range results {
		if b.heap.isUniform(x) {
			b.refuseUniform(x)
		}
		b.key = appendNumber(b.key, x)
	}
	b.work += costOfEdge + costOfKeyByte*len(b.key)
	number, isNew := b.endKeys.number(b.key, tagOf(b.key))
	if isNew {
		b.ends = append(b.ends, end{why, slices.Clone(results)})
		b.work += costOfState
		b.bytes += bytesOfState + 8*len(results)
	}
	return ^number
}

func (b *builder) pcOf(state int32) int32 {
	place, _ := binary.Uvarint(b.states.keys[state])
	return int32(place >> 1)
}

// expand follows each outcome of a state's roll.
func (b *builder) expand(state int32) []edge {
	key := b.states.keys[state]
	place, n := binary.Uvarint(key)
	pc, hasNoRoll := int32(place>>1), place&1 != 0
	key = key[n:]
	live := b.liveAt(pc)
	b.saved = slices.Grow(b.saved[:0], len(live))[:len(live)]
	for i := range live {
		b.saved[i], key = readNumber(key)
	}
	b.heap.read(key)
	b.objects = append(b.objects[:0], b.heap.objects...)
	b.budget.at = b.instructions[pc].node.at

	var edges []edge
	b.outcomes, b.began = nil, pc
	for b.taken = 0; b.taken < max(1, len(b.outcomes)); b.taken++ {
		for i, r := range live {
			b.registers[r] = b.saved[i]
		}
		if b.hasHeap {
			b.heap.objects = append(b.heap.objects[:0], b.objects...)
		}
		b.rolled, b.label = hasNoRoll, 0
		b.arrive(b.run(pc))
		count := max(1, len(b.outcomes))
		if edges == nil {
			edges = b.room(count)
		}
		if len(b.waiting) == maxWaiting || b.taken == count-1 {
			edges = b.settle(edges)
		}
		b.spend(0)
	}
	b.spare = b.spare[len(edges):]
	b.edges[state] = edges
	b.edgeCount += len(edges)
	b.bytes += bytesOfEdge * len(edges)
	return edges
}

// room returns an empty slice that can take so many edges.
func (b *builder) room(edges int) []edge {
	if len(b.spare) < edges {
		b.spare = make([]edge, max(edges, min(64+b.edgeCount, 1<<16)))
	}
	return b.spare[:0]
}

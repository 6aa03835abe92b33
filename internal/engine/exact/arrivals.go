package exact

import "encoding/binary"

// An arrival is an edge whose target has not been looked up yet. A large table is slow to read, so
// some dozens of lookups are begun together, and wait for memory at the same time.
type arrival struct {
	edge
	pc      int32
	fate    fate
	keyEnds int // in the builder's waitingKeys
}

const maxWaiting = 32

// arrive notes an edge to the machine's present state.
func (b *builder) arrive(pc int32, why ending) {
	a := arrival{edge: edge{probability: 1, label: b.label}, pc: pc, fate: why.fate}
	if b.outcomes != nil {
		a.probability = b.outcomes[b.taken].probability
	}
	if why.fate > pausing {
		a.to = b.end(pc, why)
	} else {
		b.waitingKeys = b.appendKey(b.waitingKeys, pc, why.fate)
	}
	a.keyEnds = len(b.waitingKeys)
	b.waiting = append(b.waiting, a)
}

func (b *builder) appendKey(key []byte, pc int32, why fate) []byte {
	key = binary.AppendUvarint(key, uint64(pc)<<1|uint64(truth(why == pausing)))
	if !b.hasHeap {
		for _, r := range b.liveAt(pc) {
			key = appendNumber(key, b.registers[r])
		}
		return key
	}
	b.work += costOfCall
	b.heap.beginKey()
	for _, r := range b.liveAt(pc) {
		key = appendNumber(key, b.heap.rename(b.registers[r]))
	}
	return b.heap.appendObjects(key)
}

// settle looks up the waiting edges' targets, and appends the edges. Neighbours that are alike become one.
func (b *builder) settle(edges []edge) []edge {
	var tags [maxWaiting]uint64
	from := 0
	for i, a := range b.waiting {
		tags[i], from = tagOf(b.waitingKeys[from:a.keyEnds]), a.keyEnds
	}
	b.states.warm(tags[:len(b.waiting)])
	from = 0
	for i, a := range b.waiting {
		if a.fate <= pausing {
			a.to, from = b.stateOf(a, b.waitingKeys[from:a.keyEnds], tags[i]), a.keyEnds
		}
		if last := len(edges) - 1; last >= 0 && edges[last].to == a.to && edges[last].label == a.label {
			b.joined.add(a.probability)
			edges[last].probability = b.joined.value()
		} else {
			edges, b.joined = append(edges, a.edge), total{sum: a.probability}
		}
	}
	b.waiting, b.waitingKeys = b.waiting[:0], b.waitingKeys[:0]
	return edges
}

func (b *builder) stateOf(a arrival, key []byte, tag uint64) int32 {
	b.work += costOfEdge + costOfKeyByte*len(key)
	state, isNew := b.states.number(key, tag)
	if a.fate == pausing {
		b.judgePause(a.pc)
	}
	if isNew {
		b.edges = append(b.edges, nil)
		b.statesAt[a.pc]++
		b.work += costOfState
		b.bytes += bytesOfState + len(key)
	}
	return state
}

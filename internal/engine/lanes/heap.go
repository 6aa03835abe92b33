package lanes

import (
	"math/bits"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// keptWords is the largest arena whose memory is kept for the next trial.
const keptWords = 1 << 14

// An arena holds one lane's objects that cannot live in columns, until its trial
// ends. An object's address leads to two words: where its items start and how
// many there are, in the upper and lower half, and then how many would fit.
type arena struct {
	words []uint64
	isInt []bool // beside each word, if the program ever asks
	used  int
}

const headerWords = 2

// release empties a lane's arena. Each lane starts a cache line further in, or
// all would compete for the same few sets of the L1 cache.
func (a *arena) release(lane int) {
	a.used = 8 * lane
	if len(a.words) > keptWords {
		a.words, a.isInt = nil, nil
	}
}

// reserve takes count more words, whose contents mean nothing yet.
func (a *arena) reserve(count int) (start int, ok bool) {
	start = a.used
	if start+count > len(a.words) {
		if start+count > ir.MaxItems {
			return 0, false
		}
		size := min(max(1024, 1<<bits.Len(uint(start+count))), ir.MaxItems)
		a.words = slices.Grow(a.words, size-len(a.words))[:size]
		a.isInt = slices.Grow(a.isInt, size-len(a.isInt))[:size]
	}
	a.used += count
	return start, true
}

// items returns where an object's items start, and how many there are.
func (a *arena) items(ref uint64) (start, length int) {
	header := a.words[uint32(ref)]
	return int(header >> 32), int(uint32(header))
}

// grow adds count items to an object, and returns its place as it then is.
func (a *arena) grow(ref uint64, count int) (start, length int, ok bool) {
	start, length = a.items(ref)
	at := uint32(ref)
	if room := int(a.words[at+1]); length+count > room {
		wanted := max(length+count, 2*room, 8)
		if start+room == a.used {
			_, ok = a.reserve(wanted - room)
		} else if moved, fits := a.reserve(wanted); fits {
			a.move(moved, start, length, true)
			start, ok = moved, true
		}
		if !ok {
			return 0, 0, false
		}
		a.words[at+1] = uint64(wanted)
	}
	a.words[at] = uint64(start)<<32 | uint64(length+count)
	return start, length + count, true
}

func (a *arena) move(to, from, count int, withInts bool) {
	copy(a.words[to:to+count], a.words[from:])
	if withInts {
		copy(a.isInt[to:to+count], a.isInt[from:])
	}
}

// position resolves an index that may count from the end.
func position(index float64, length int) (i int, ok bool) {
	i = int(index)
	i += length & (i >> 63)
	return i, uint(i) < uint(length)
}

// bound resolves the end of a slice.
func bound(index float64, length int) int {
	i, _ := position(index, length)
	return min(max(i, 0), length)
}

// useHeap runs an op in the lanes that are alive, and kills those in which it fails.
func (m *Machine) useHeap(in *instruction) {
	dead := m.word(deadOffset)
	switch lanes := *m.word(in.m) &^ *dead; in.op {
	case newObject:
		*dead |= m.newObjects(in, lanes)
	case objectLen:
		refs := m.bits(in.a)
		each(m.column(in.dst), lanes, func(lane int) float64 { return float64(uint32(m.arenas[lane].words[uint32(refs[lane])])) })
	case load:
		*dead |= m.load(in, lanes)
	case loadWhole:
		m.loadWhole(in, lanes)
	case store:
		*dead |= m.store(in, lanes)
	case find:
		m.find(in, lanes)
	case shuffle:
		m.shuffle(in, lanes)
	case sort:
		m.sort(in, lanes)
	case push, insert:
		*dead |= m.insert(in, lanes)
	case remove:
		*dead |= m.remove(in, lanes)
	case extend:
		*dead |= m.extend(in, lanes)
	case fill:
		*dead |= m.fillObjects(in, lanes)
	}
}

package lanes

import (
	"math"
	"slices"
)

// These ops do a whole list's work in one lane before they go to the next.

func (m *Machine) shuffle(in *instruction, lanes uint64) {
	refs, states := m.bits(in.a), m.bits(m.fixed(expandedOffset))
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a, state := &m.arenas[lane], states[lane]
		start, length := a.items(refs[lane])
		items := a.words[start : start+length]
		isInt := a.isInt[start : start+length]
		withInts := m.program.asksForInts
		for i := length - 1; i > 0; i-- {
			state += gamma
			j := int(unit(state) * float64(i+1))
			items[i], items[j] = items[j], items[i]
			if withInts {
				isInt[i], isInt[j] = isInt[j], isInt[i]
			}
		}
	}
}

func (m *Machine) find(in *instruction, lanes uint64) {
	refs := m.bits(in.a)
	wanted, stride := m.operand(in.b)
	each(m.column(in.dst), lanes, func(lane int) float64 {
		a, x := &m.arenas[lane], wanted[lane&stride]
		start, length := a.items(refs[lane])
		items := a.words[start : start+length]
		if x == 0 {
			return float64(slices.IndexFunc(items, func(word uint64) bool { return word<<1 == 0 }))
		}
		return float64(slices.Index(items, math.Float64bits(x)))
	})
}

// A sortable is an item with the first of its keys and the place of the others.
type sortable struct {
	first float64
	word  uint64
	rest  int32
	isInt bool
}

// shortSort is the length up to which insertion beats merging.
const shortSort = 32

func (m *Machine) sort(in *instruction, lanes uint64) {
	refs, keyRefs := m.bits(in.a), m.bits(in.b)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		start, length := a.items(refs[lane])
		if length < 2 {
			continue
		}
		keyStart, keyCount := a.items(keyRefs[lane])
		keys := a.words[keyStart : keyStart+keyCount]
		width := keyCount / length
		entries := m.sortables[:0]
		for i := range length {
			entries = append(entries, sortable{math.Float64frombits(keys[i*width]), a.words[start+i], int32(i*width + 1), a.isInt[start+i]})
		}
		sortEntries(entries, keys, width-1)
		for i := range entries {
			a.words[start+i] = entries[i].word
			a.isInt[start+i] = entries[i].isInt
		}
		m.sortables = entries
	}
}

func sortEntries(entries []sortable, keys []uint64, more int) {
	sooner := func(x, y *sortable) bool {
		p, q := x.first, y.first
		for k := 0; p == q && k < more; k++ {
			p = math.Float64frombits(keys[int(x.rest)+k])
			q = math.Float64frombits(keys[int(y.rest)+k])
		}
		return p < q || p == q && x.rest < y.rest
	}
	if len(entries) > shortSort {
		slices.SortFunc(entries, func(x, y sortable) int {
			if sooner(&x, &y) {
				return -1
			}
			return 1
		})
		return
	}
	for i, entry := range entries {
		for ; i > 0 && sooner(&entry, &entries[i-1]); i-- {
			entries[i] = entries[i-1]
		}
		entries[i] = entry
	}
}

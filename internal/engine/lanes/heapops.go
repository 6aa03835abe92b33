package lanes

import (
	"math"
	"unsafe"
)

// Each op here returns the lanes in which it failed.

func (m *Machine) newObjects(in *instruction, lanes uint64) (failed uint64) {
	box := *m.word(in.a)
	size := int(m.column(in.b)[0])
	dst := m.bits(in.dst)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		at, ok := a.reserve(headerWords + size)
		if !ok {
			failed |= 1 << lane
			continue
		}
		start := at + headerWords
		a.words[at], a.words[at+1], dst[lane] = uint64(start)<<32|uint64(size), uint64(size), box|uint64(at)
		if size > 0 {
			clear(a.words[start : start+size])
		}
	}
	return failed
}

func (m *Machine) load(in *instruction, lanes uint64) (failed uint64) {
	refs, dst := m.bits(in.a), m.bits(in.dst)
	index, stride := m.operand(in.b)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		start, length := a.items(refs[lane])
		if i, ok := position(index[lane&stride], length); ok {
			dst[lane] = a.words[start+i]
		} else {
			failed |= 1 << lane
		}
	}
	return failed
}

// loadWhole comes before its load, and leaves a bad index to that.
func (m *Machine) loadWhole(in *instruction, lanes uint64) {
	refs, ints := m.bits(in.a), uint64(0)
	index, stride := m.operand(in.b)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		start, length := a.items(refs[lane])
		if i, ok := position(index[lane&stride], length); ok && a.isInt[start+i] {
			ints |= 1 << lane
		}
	}
	*m.word(in.dst) = ints
}

func (m *Machine) store(in *instruction, lanes uint64) (failed uint64) {
	refs := m.bits(in.a)
	ints := *m.word(in.dst)
	withInts := m.program.asksForInts
	index, indexStride := m.operand(in.b)
	item, itemStride := m.operand(in.c)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		start, length := a.items(refs[lane])
		i, ok := position(index[lane&indexStride], length)
		if !ok {
			failed |= 1 << lane
			continue
		}
		a.words[start+i] = math.Float64bits(item[lane&itemStride])
		if withInts {
			a.isInt[start+i] = ints>>lane&1 != 0
		}
	}
	return failed
}

func (m *Machine) insert(in *instruction, lanes uint64) (failed uint64) {
	refs := m.bits(in.a)
	ints := *m.word(in.dst)
	withInts := m.program.asksForInts
	index, indexStride := m.operand(in.b)
	item, itemStride := m.operand(in.c)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a, at := &m.arenas[lane], uint32(refs[lane])
		start, length := a.items(refs[lane])
		if uint64(length) < a.words[at+1] {
			a.words[at]++
		} else if moved, _, ok := a.grow(refs[lane], 1); ok {
			start = moved
		} else {
			failed |= 1 << lane
			continue
		}
		i := bound(index[lane&indexStride], length)
		if i < length {
			a.move(start+i+1, start+i, length-i, withInts)
		}
		a.words[start+i] = math.Float64bits(item[lane&itemStride])
		if withInts {
			a.isInt[start+i] = ints>>lane&1 != 0
		}
	}
	return failed
}

func (m *Machine) remove(in *instruction, lanes uint64) (failed uint64) {
	refs := m.bits(in.a)
	index, stride := m.operand(in.b)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a, at := &m.arenas[lane], uint32(refs[lane])
		start, length := a.items(refs[lane])
		switch i, ok := position(index[lane&stride], length); {
		case !ok:
			failed |= 1 << lane
		case i == 0 && length > 1: // the top of a deck: the items stay, and their start moves on
			a.words[at] += 1<<32 - 1
			a.words[at+1]--
		default:
			a.move(start+i, start+i+1, length-i-1, m.program.asksForInts)
			a.words[at]--
		}
	}
	return failed
}

func (m *Machine) extend(in *instruction, lanes uint64) (failed uint64) {
	refs, sources := m.bits(in.a), m.bits(in.dst)
	from, fromStride := m.operand(in.b)
	to, toStride := m.operand(in.c)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		source, available := a.items(sources[lane]) // if it is the list itself and moves, the old items are still there
		first := bound(from[lane&fromStride], available)
		count := max(0, bound(to[lane&toStride], available)-first)
		if start, length, ok := a.grow(refs[lane], count); ok {
			a.move(start+length-count, source+first, count, m.program.asksForInts)
		} else {
			failed |= 1 << lane
		}
	}
	return failed
}

func (m *Machine) fillObjects(in *instruction, lanes uint64) (failed uint64) {
	refs, items := m.bits(in.a), &m.program.source.Lists[in.b]
	words := unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(items.Items))), len(items.Items))
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		a := &m.arenas[lane]
		start, length, ok := a.grow(refs[lane], len(items.Items))
		if !ok {
			failed |= 1 << lane
			continue
		}
		first := start + length - len(items.Items)
		copy(a.words[first:], words)
		if m.program.asksForInts {
			copy(a.isInt[first:], items.IsInt)
		}
	}
	return failed
}

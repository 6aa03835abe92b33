package lanes

import (
	"math"
	"slices"
)

// MaxItems is how many items one trial may put on the heap before it is trapped.
const MaxItems = 1 << 18

// keptCapacity is the largest object whose memory is kept for the next trial.
const keptCapacity = 1024

type item struct {
	value float64
	isInt bool
}

// A heap holds the objects that cannot live in columns: each is a list of
// items, owned by one lane until its trial ends.
type heap struct {
	objects [][]item
	free    []uint32
	owned   [Width][]uint32
	spent   [Width]int
}

func (h *heap) release(lanes uint64) {
	if len(h.objects) == 0 {
		return
	}
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		if h.spent[lane] > keptCapacity {
			for _, address := range h.owned[lane] {
				if cap(h.objects[address]) > keptCapacity {
					h.objects[address] = nil
				}
			}
		}
		h.free = append(h.free, h.owned[lane]...)
		h.owned[lane], h.spent[lane] = h.owned[lane][:0], 0
	}
}

// spend reports whether a lane may have count more items.
func (h *heap) spend(lane, count int) bool {
	h.spent[lane] += count
	return h.spent[lane] <= MaxItems
}

func (h *heap) allocate(lane, size int) (address uint32) {
	if last := len(h.free) - 1; last >= 0 {
		address, h.free = h.free[last], h.free[:last]
	} else {
		address, h.objects = uint32(len(h.objects)), append(h.objects, nil)
	}
	h.objects[address] = append(h.objects[address][:0], make([]item, size)...)
	h.owned[lane] = append(h.owned[lane], address)
	return address
}

// position resolves an index that may count from the end.
func position(index float64, length int) (i int, ok bool) {
	if i = int(index); i < 0 {
		i += length
	}
	return i, uint(i) < uint(length)
}

// bound resolves the end of a slice.
func bound(index float64, length int) int {
	i, _ := position(index, length)
	return min(max(i, 0), length)
}

// objectOverhead is what an object costs beyond its items, so that empty ones count too.
const objectOverhead = 2

func (m *Machine) useHeap(in *instruction) {
	dead := m.word(deadOffset)
	if lanes := *m.word(in.m) &^ *dead; in.op <= loadWhole {
		*dead |= m.readHeap(in, lanes)
	} else {
		*dead |= m.writeHeap(in, lanes)
	}
}

func (m *Machine) readHeap(in *instruction, lanes uint64) (failed uint64) {
	h, refs, dst := &m.heap, m.bits(in.a), m.column(in.dst)
	index, stride := m.operand(in.b)
	switch in.op {
	case newObject:
		for size := int(index[0]); lanes != 0; lanes &= lanes - 1 {
			lane := lowest(lanes)
			if !h.spend(lane, size+objectOverhead) {
				failed |= 1 << lane
				continue
			}
			dst[lane] = math.Float64frombits(refs[0] | uint64(h.allocate(lane, size)))
		}
	case objectLen:
		each(dst, lanes, func(lane int) float64 { return float64(len(h.objects[uint32(refs[lane])])) })
	case load:
		for ; lanes != 0; lanes &= lanes - 1 {
			lane := lowest(lanes)
			items := h.objects[uint32(refs[lane])]
			if i, ok := position(index[lane&stride], len(items)); ok {
				dst[lane] = items[i].value
			} else {
				failed |= 1 << lane
			}
		}
	case loadWhole:
		var ints uint64
		for ; lanes != 0; lanes &= lanes - 1 {
			lane := lowest(lanes)
			items := h.objects[uint32(refs[lane])]
			if i, ok := position(index[lane&stride], len(items)); ok && items[i].isInt {
				ints |= 1 << lane
			}
		}
		*m.word(in.dst) = ints
	}
	return failed
}

func (m *Machine) writeHeap(in *instruction, lanes uint64) (failed uint64) {
	h, refs, ints := &m.heap, m.bits(in.a), *m.word(in.dst)
	b, sb := m.operand(in.b)
	c, sc := m.operand(in.c)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lowest(lanes)
		items := &h.objects[uint32(refs[lane])]
		i, ok := position(b[lane&sb], len(*items))
		switch given := (item{c[lane&sc], ints>>lane&1 != 0}); in.op {
		case store:
			if ok {
				(*items)[i] = given
			}
		case remove:
			if ok {
				*items = append((*items)[:i], (*items)[i+1:]...)
			}
		case insert:
			if ok = h.spend(lane, 1); i >= len(*items) {
				*items = append(*items, given)
			} else {
				*items = slices.Insert(*items, max(i, 0), given)
			}
		case extend:
			source := h.objects[uint32(m.bits(in.dst)[lane])]
			from := bound(b[lane&sb], len(source))
			source = source[from:max(from, bound(c[lane&sc], len(source)))]
			if ok = h.spend(lane, len(source)); ok {
				*items = append(*items, source...)
			}
		}
		if !ok {
			failed |= 1 << lane
		}
	}
	return failed
}

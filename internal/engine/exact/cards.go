package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// Shuffling a list puts its items in a bag, and leaves a card in each place. A card is
// moved and copied like any value. It is drawn from the bag only when something looks at it.

type dealtCard struct {
	card uint64
	item item
}

// resolve returns what a card has proved to be, or else the item itself.
func (h *heap) resolve(it item) item {
	if isCard(it.x) {
		for _, dealt := range h.at(it.x).dealt {
			if dealt.card == math.Float64bits(it.x) {
				return dealt.item
			}
		}
	}
	return it
}

// reveal deals an item if it is a card.
func (m *machine) reveal(it item) (item, ending) {
	it = m.heap.resolve(it)
	if !isCard(it.x) {
		return it, ending{}
	}
	place := 0
	if left := m.heap.at(it.x).items; len(left) > 1 {
		drawn := m.take(func() []outcome {
			copies := m.scratch[:0]
			for _, kind := range left {
				copies = append(copies, float64(kind.copies))
			}
			m.scratch, m.buffer = copies, weighted(copies, m.buffer[:0])
			return m.buffer
		})
		if drawn.fate != goesOn {
			return it, drawn.ending
		}
		place = int(drawn.value)
	}
	from := m.heap.own(it.x)
	m.work += costOfLookup + len(from.items) + len(from.dealt)
	dealt := item{x: from.items[place].x, isInt: from.items[place].isInt}
	from.items[place].copies--
	if from.items[place].copies == 0 {
		from.items = slices.Delete(from.items, place, place+1)
	}
	from.dealt = append(from.dealt, dealtCard{math.Float64bits(it.x), dealt})
	return dealt, ending{}
}

// revealNumber is reveal for an item whose very value is needed.
func (m *machine) revealNumber(it item) (item, ending) {
	it, end := m.reveal(it)
	if m.heap.isUniform(it.x) {
		m.refuseUniform(it.x)
	}
	return it, end
}

func (m *machine) useDeck(pc int32, in *instruction, a, b float64) outcome {
	switch {
	case in.op == opReveal:
		it, end := m.reveal(item{x: a})
		return outcome{value: it.x, ending: end}
	case in.op == ir.Card && !m.heap.isList(a): // the shuffle's guard did not hold
		return value(0)
	case in.op == ir.Card:
		return value(m.heap.at(a).items[int(b)].x)
	case in.node.aux == shuffling:
		return m.shuffle(pc, a)
	}
	items := make([]item, len(in.in))
	for i, r := range in.in {
		items[i] = item{x: m.registers[r], isInt: in.node.x != 0}
	}
	m.work += len(items) * costOfInstruction
	return value(m.heap.add(objectTag, list, items))
}

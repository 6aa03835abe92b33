package exact

import (
	"math"
	"slices"
)

// maxCards is the longest list that is shuffled, since a card's number has 16 bits, and keys number them afresh.
const maxCards = 1 << 12

func (m *machine) shuffle(pc int32, address float64) outcome {
	h := &m.heap
	items := h.own(address).items
	if len(items) > maxCards {
		m.refuse(m.instructions[pc].node.at, "too many states: this shuffles a very long list", "draw from it with choice")
	}
	m.work += costOfLookup * len(items)
	for {
		h.tidy(items)
		card, needed := m.blocker(pc, address, items)
		if !needed {
			break
		}
		if _, end := m.reveal(item{x: card}); end.fate != goesOn {
			h.tidy(items)
			return outcome{ending: end}
		}
	}
	var contents []item
	for i, it := range items {
		switch {
		case !isCard(it.x):
			contents = append(contents, item{m.lumps.standIn(it.x), it.isInt, 1})
		case i == 0 || addressOf(it.x) != addressOf(items[i-1].x):
			if h.isOneBag(items) {
				return value(address) // they are in a random order already
			}
			contents = h.pour(it.x, contents, items[:i])
		}
	}
	shuffled := uint64(addressOf(h.add(objectTag, bag, h.gather(contents))))
	for i := range items {
		items[i] = item{x: math.Float64frombits(cardTag | uint64(i)<<32 | shuffled)}
	}
	return value(address)
}

// pour adds a card's bag to the contents, unless one of the earlier items is from it too.
func (h *heap) pour(card float64, contents, earlier []item) []item {
	if slices.ContainsFunc(earlier, func(it item) bool { return isCard(it.x) && addressOf(it.x) == addressOf(card) }) {
		return contents
	}
	return append(contents, h.at(card).items...)
}

func (h *heap) isOneBag(items []item) bool {
	return !slices.ContainsFunc(items, func(it item) bool { return !isCard(it.x) || addressOf(it.x) != addressOf(items[0].x) })
}

// gather sorts a bag's items and adds up the copies of each.
func (h *heap) gather(contents []item) (gathered []item) {
	h.tidy(contents)
	for _, it := range contents {
		last := len(gathered) - 1
		if last >= 0 && math.Float64bits(gathered[last].x) == math.Float64bits(it.x) && gathered[last].isInt == it.isInt {
			gathered[last].copies += it.copies
		} else {
			gathered = append(gathered, it)
		}
	}
	return gathered
}

// blocker returns a card that must be dealt before a tidy list can be shuffled again. The list's cards go back
// unseen if nothing else holds them, and if they are all that is left of their bag or all that is in the list.
func (m *machine) blocker(pc int32, address float64, items []item) (card float64, needed bool) {
	h := &m.heap
	if !slices.ContainsFunc(items, func(it item) bool { return isCard(it.x) }) {
		return 0, false
	}
	elsewhere := m.cardsOutside(pc, address)
	m.spend(len(items) * (costOfLookup + len(elsewhere)))
	inList := map[uint32]int32{}
	for i, it := range items {
		bits := math.Float64bits(it.x)
		if !isCard(it.x) {
			continue
		}
		if slices.Contains(elsewhere, bits) || i > 0 && bits == math.Float64bits(items[i-1].x) {
			return it.x, true
		}
		inList[addressOf(it.x)]++
	}
	if h.isOneBag(items) {
		return 0, false
	}
	for _, it := range items {
		if !isCard(it.x) {
			continue
		}
		from := addressOf(it.x)
		missing := -inList[from]
		for _, kind := range h.objects[from].items {
			missing += kind.copies
		}
		switch held := slices.IndexFunc(elsewhere, func(card uint64) bool { return uint32(card) == from }); {
		case missing == 0:
		case missing > inList[from]:
			return it.x, true
		case held >= 0:
			return math.Float64frombits(elsewhere[held]), true
		default: // one that was thrown away unseen
			return math.Float64frombits(cardTag | uint64(0xffff-len(h.objects[from].dealt))<<32 | uint64(from)), true
		}
	}
	return 0, false
}

// cardsOutside lists the undealt cards that later instructions can reach other than through a list.
func (m *machine) cardsOutside(pc int32, address float64) []uint64 {
	h := &m.heap
	h.beginKey()
	h.renamed[addressOf(address)] = 1
	for _, r := range m.liveAt(pc + 1) {
		if r != m.instructions[pc].to {
			h.rename(m.registers[r])
		}
	}
	for _, it := range h.at(address).items {
		if !isCard(it.x) {
			h.rename(it.x)
			continue
		}
		for _, kind := range h.at(it.x).items {
			h.rename(kind.x)
		}
	}
	h.appendObjects(nil)
	return h.cards
}

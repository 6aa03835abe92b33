package exact

import (
	"encoding/binary"
	"math"
	"slices"
)

// A heap holds the objects of the trial that the machine is playing. Its address 0 is not used.
type heap struct {
	objects []object

	// While a state's key is written: the new address of each object, the objects in that order, and the cards.
	renamed []uint32
	queue   []uint32
	cards   []uint64
	places  []int  // for each card's old number, the first in cards that has it
	items   []item // the store for the objects of a state that is read
}

type object struct {
	kind  objectKind
	items []item
	// isOwn says that the items are not shared with the state that the machine started from.
	isOwn bool
	// dealt lists the cards of a bag that have been looked at since that state.
	dealt []dealtCard
}

type objectKind uint8

const (
	list      objectKind = iota // or an object of the rules
	unordered                   // a list that is kept sorted, since nothing depends on its order
	bag                         // the cards of a shuffled list that nothing has looked at; each item has its copies
	interval                    // where a uniform roll is known to lie: its two ends, and the roll's node
	line                        // a + b·u: the interval of u, a and b
)

type item struct {
	x      float64
	isInt  bool
	copies int32
}

// The solver's own boxes lie just below those of the IR. All have an address in their lower half.
const (
	cardTag   = 0xfff9 << 48 // a card of the bag at the address, with its number in the 16 bits below the tag
	objectTag = 0xfffa << 48
	tagMask   = 0xffff << 48
)

func addressOf(x float64) uint32 {
	if b := math.Float64bits(x); b >= cardTag {
		return uint32(b)
	}
	return 0
}

func isCard(x float64) bool { return math.Float64bits(x)&tagMask == cardTag }

// add returns a new object's address, under the upper half of tag.
func (h *heap) add(tag uint64, kind objectKind, items []item) float64 {
	h.objects = append(h.objects, object{kind: kind, items: items, isOwn: true})
	return math.Float64frombits(tag | uint64(len(h.objects)-1))
}

func (h *heap) at(x float64) *object { return &h.objects[addressOf(x)] }

// own returns an object whose items may be changed.
func (h *heap) own(x float64) *object {
	o := h.at(x)
	if !o.isOwn {
		o.items, o.isOwn = append(make([]item, 0, len(o.items)+2), o.items...), true
	}
	return o
}

// A state's key numbers objects and cards in the order in which its live values reach them. It thus leaves out
// all that is unreachable, and does not depend on the order in which they were made.

func (h *heap) beginKey() {
	h.renamed = slices.Grow(h.renamed[:0], len(h.objects))[:len(h.objects)]
	clear(h.renamed)
	h.queue, h.cards = h.queue[:0], h.cards[:0]
}

// rename returns a value as the key has it.
func (h *heap) rename(x float64) float64 {
	if addressOf(x) == 0 {
		return x
	}
	if isCard(x) {
		x = h.resolve(item{x: x}).x
	}
	address, b := addressOf(x), math.Float64bits(x)
	if address == 0 {
		return x
	}
	if h.renamed[address] == 0 {
		h.queue = append(h.queue, address)
		h.renamed[address] = uint32(len(h.queue))
	}
	if isCard(x) {
		b = cardTag | uint64(h.numberOf(b))<<32
	}
	return math.Float64frombits(b>>32<<32 | uint64(h.renamed[address]))
}

// numberOf returns a card's place among those that the key has met.
func (h *heap) numberOf(card uint64) int {
	old := int(uint16(card >> 32))
	if old >= len(h.places) {
		h.places = append(h.places, make([]int, old+1-len(h.places))...)
	}
	// The entry may be left from another key. If it is not, it may be that of another bag's card.
	place := h.places[old]
	if place >= len(h.cards) || h.cards[place]>>32 != card>>32 {
		h.places[old] = len(h.cards)
	} else if later := slices.Index(h.cards[place:], card); later >= 0 {
		return place + later
	}
	h.cards = append(h.cards, card)
	return len(h.cards) - 1
}

// appendObjects adds to a key all that the values in it have reached.
func (h *heap) appendObjects(key []byte) []byte {
	for i := 0; i < len(h.queue); i++ {
		o := &h.objects[h.queue[i]]
		key = binary.AppendUvarint(append(key, byte(o.kind)), uint64(len(o.items)))
		for _, it := range o.items {
			it = h.resolve(it)
			key = binary.AppendUvarint(appendNumber(key, h.rename(it.x)), uint64(it.copies)<<1|uint64(truth(it.isInt)))
		}
	}
	return key
}

// read takes the objects from the end of a key.
func (h *heap) read(key []byte) {
	h.objects, h.items = append(h.objects[:0], object{}), h.items[:0]
	for len(key) > 0 {
		kind := objectKind(key[0])
		count, n := binary.Uvarint(key[1:])
		key = key[1+n:]
		first := len(h.items)
		for range count {
			var x float64
			x, key = readNumber(key)
			rest, n := binary.Uvarint(key)
			key = key[n:]
			h.items = append(h.items, item{x, rest&1 != 0, int32(rest >> 1)})
		}
		h.objects = append(h.objects, object{kind: kind, items: slices.Clip(h.items[first:])})
	}
}

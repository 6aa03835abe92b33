package exact

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
)

// An index numbers keys in the order in which it meets them.
type index struct {
	keys  [][]byte
	spare []byte // of the latest chunk. One growing slice would need twice the room.
	slots []slot
	read  uint64 // keeps warm from being optimised away
}

// A slot has a short key itself in its tag, which spares a look elsewhere in memory, and the hash of a longer one.
type slot struct {
	tag    uint64 // 0 if it is free
	number int32
}

const longKey = 0xff << 56

var keySeed = maphash.MakeSeed()

func tagOf(key []byte) uint64 {
	if len(key) > 7 {
		return longKey | maphash.Bytes(keySeed, key)
	}
	tag := uint64(1)
	for _, b := range key {
		tag = tag<<8 | uint64(b)
	}
	return tag
}

func (x *index) firstSlot(tag uint64) int {
	high, low := bits.Mul64(tag, 0x9e3779b97f4a7c15)
	return int((high ^ low ^ low>>32) & uint64(len(x.slots)-1))
}

// warm brings the slots of some tags into the cache.
func (x *index) warm(tags []uint64) {
	if len(x.slots) == 0 {
		return
	}
	read := uint64(0)
	for _, tag := range tags {
		read += x.slots[x.firstSlot(tag)].tag
	}
	x.read = read
}

func (x *index) number(key []byte, tag uint64) (number int32, isNew bool) {
	if 2*len(x.keys) >= len(x.slots) {
		x.grow()
	}
	at := x.firstSlot(tag)
	for ; x.slots[at].tag != 0; at = (at + 1) & (len(x.slots) - 1) {
		if s := x.slots[at]; s.tag == tag && (tag < longKey || bytes.Equal(x.keys[s.number], key)) {
			return s.number, false
		}
	}
	if len(x.spare) < len(key) {
		x.spare = make([]byte, max(len(key), min(16*len(key)*(1+len(x.keys)), 1<<20)))
	}
	x.slots[at] = slot{tag, int32(len(x.keys))}
	x.keys = append(x.keys, append(x.spare[:0], key...))
	x.spare = x.spare[len(key):]
	return x.slots[at].number, true
}

func (x *index) grow() {
	old := x.slots
	x.slots = make([]slot, max(64, 2*len(old)))
	for _, s := range old {
		if s.tag == 0 {
			continue
		}
		at := x.firstSlot(s.tag)
		for x.slots[at].tag != 0 {
			at = (at + 1) & (len(x.slots) - 1)
		}
		x.slots[at] = s
	}
}

// appendNumber adds a number to a key. A small whole one takes a byte or two. Any other is a 1 and then its halves,
// changed so that a box's are small.
func appendNumber(key []byte, x float64) []byte {
	b := math.Float64bits(x)
	if whole := int32(x); math.Float64bits(float64(whole)) == b {
		return binary.AppendVarint(key, 2*int64(whole))
	}
	key = binary.AppendUvarint(binary.AppendVarint(key, 1), b>>32^boxBits)
	return binary.AppendUvarint(key, uint64(uint32(b)))
}

const boxBits = 0xfffc0000

func readNumber(key []byte) (float64, []byte) {
	first, n := binary.Varint(key)
	if first != 1 {
		return float64(first / 2), key[n:]
	}
	high, m := binary.Uvarint(key[n:])
	low, k := binary.Uvarint(key[n+m:])
	return math.Float64frombits((high^boxBits)<<32 | low), key[n+m+k:]
}

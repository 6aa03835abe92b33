package native

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// An arena is the heap's memory. Each lane fills a region of it, and starts again at the floor with each
// trial. A lane that reaches its ceiling gets a new region of twice the size, and its objects stay where they are.
type arena struct {
	words   []uint64
	regions [MaxLanes]region
	stride  int
}

type region struct{ floor, ceiling int }

const (
	firstRegion = 256
	// A margin follows each region, for a vector that starts at its last word. It also
	// sets each a cache line further on, or all would compete for the same few sets of the L1 cache.
	margin = 8
	// keptWords is the largest arena whose memory is kept for the next batch.
	keptWords = 1 << 20
)

func (a *arena) reset() {
	if len(a.words) > keptWords {
		a.words = nil
	}
	a.words = slices.Grow(a.words[:0], sinkWords+margin)[:sinkWords+margin]
	clear(a.regions[:])
}

// enlarge gives a lane a region with room for so many words. It reports false if its trial has used all that it may.
func (a *arena) enlarge(lane, words int) bool {
	r, most := &a.regions[lane], ir.MaxItems*a.stride
	old := r.ceiling - r.floor
	if old >= most || words > most {
		return false
	}
	size := min(max(firstRegion, 2*old, words), most)
	r.floor = len(a.words)
	r.ceiling = r.floor + size
	a.words = slices.Grow(a.words, size+margin)[:r.ceiling+margin]
	return true
}

// items returns the words of an object's items, given the first word of its header.
func (a *arena) items(header uint64) []uint64 {
	start, length := int(header>>32), int(uint32(header))
	return a.words[start : start+length*a.stride]
}

// appendNumbers appends the numbers among the words of some items.
func (a *arena) appendNumbers(numbers []float64, items []uint64) []float64 {
	for i := 0; i < len(items); i += a.stride {
		numbers = append(numbers, math.Float64frombits(items[i]))
	}
	return numbers
}

// sort reorders an object's items, stably. Keys has the same count of numbers for each.
func (a *arena) sort(header, keyHeader uint64) {
	items, keys := a.items(header), a.appendNumbers(nil, a.items(keyHeader))
	order := make([]int, len(items)/a.stride)
	width := len(keys) / len(order)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		if c := slices.Compare(keys[i*width:(i+1)*width], keys[j*width:(j+1)*width]); c != 0 {
			return c
		}
		return i - j
	})
	old := slices.Clone(items)
	for to, from := range order {
		copy(items[to*a.stride:], old[from*a.stride:(from+1)*a.stride])
	}
}

package distributions

import "math"

// A labelCounter counts the indexes of labels, batch by batch.
type labelCounter struct {
	hits [][BatchCount]int64 // by index
	// packed has a byte for each of up to 16 indexes, the even ones in its first word. It is emptied before any can overflow.
	packed [BatchCount][2]uint64
	rounds int // since then
}

const (
	maxPackedLabels = 16
	maxPackedRounds = math.MaxUint8 / batchRun
)

func (c *labelCounter) reset(labels int) {
	c.hits = append(c.hits[:0], make([][BatchCount]int64, max(labels, 1))...)
}

// add counts whole runs of one round, from the given batch on.
func (c *labelCounter) add(batch int, indexes []float64) {
	if len(c.hits) > maxPackedLabels {
		for i, index := range indexes {
			c.hits[int(index)][batch+i/batchRun]++
		}
		return
	}
	if c.rounds == maxPackedRounds {
		c.unpack()
	}
	c.rounds++
	const evenNibbles = 0x0f0f0f0f0f0f0f0f
	for ; len(indexes) >= batchRun; indexes = indexes[batchRun:] {
		// Adding 2^50 leaves four times the index in a float's last bits: the place of its nibble.
		one := func(i int) uint64 { return 1 << (math.Float64bits(indexes[i]+1<<50) & 63) }
		nibbles := one(0) + one(1) + one(2) + one(3) + one(4) + one(5) + one(6) + one(7)
		c.packed[batch][0] += nibbles & evenNibbles
		c.packed[batch][1] += nibbles >> 4 & evenNibbles
		batch++
	}
}

// unpack brings hits up to date.
func (c *labelCounter) unpack() {
	if c.rounds == 0 {
		return
	}
	for index := range c.hits {
		hits, word, shift := &c.hits[index], index%2, index/2*8
		for batch := range hits {
			hits[batch] += int64(uint8(c.packed[batch][word&1] >> (shift & 63)))
		}
	}
	clear(c.packed[:])
	c.rounds = 0
}

// forgetAbsent takes out of a batch the trials with no label, which were counted under the index 0.
func (c *labelCounter) forgetAbsent(batch int, present int64) {
	for index := 1; index < len(c.hits); index++ {
		present -= c.hits[index][batch]
	}
	c.hits[0][batch] = present
}

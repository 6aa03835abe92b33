package distributions

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A window counts whole numbers in a narrow range. Its slots run from the least
// value seen to the greatest, so the bounds check also spots a new extreme.
type window struct {
	low    int64
	slots  []int64 // a part of buffer, starting at offset
	buffer []int64 // zero outside slots
	offset int
}

// count takes values of consecutive trials up to the first that has no slot,
// and returns how many it took.
func (w *window) count(first int64, values []float64, totals, counts *[BatchCount]int64) int {
	low, slots := w.low, w.slots
	for i, v := range values {
		n := int64(v)
		batch := batchOf(first + int64(i))
		if float64(n) != v {
			if !math.IsNaN(v) {
				return i
			}
			counts[batch]--
			continue
		}
		slot := uint64(n - low)
		if slot >= uint64(len(slots)) {
			return i
		}
		slots[slot]++
		totals[batch] += n
	}
	return len(values)
}

// widen gives v a slot, and reports whether that was possible.
func (w *window) widen(v float64) bool {
	if !isWhole(v) || math.Abs(v) >= 1<<31 {
		return false
	}
	if len(w.slots) == 0 {
		w.low, w.offset = int64(v), len(w.buffer)/2
	}
	low := min(w.low, int64(v))
	size := max(w.low+int64(len(w.slots)), int64(v)+1) - low
	if size > maxWholeBins {
		return false
	}
	below := int(w.low - low)
	offset := w.offset - below
	if offset < 0 || offset+int(size) > len(w.buffer) {
		w.buffer, offset = make([]int64, max(3*int(size), len(w.buffer))), int(size)
		copy(w.buffer[offset+below:], w.slots)
	}
	w.low, w.offset, w.slots = low, offset, w.buffer[offset:offset+int(size)]
	return true
}

// drain empties the window, appending to bins, and returns the sum of squares too.
func (w *window) drain(bins []bin) ([]bin, wide) {
	var squares wide
	for i, count := range w.slots {
		if count != 0 {
			n := w.low + int64(i)
			bins = append(bins, bin{float64(n), count})
			squares.addProduct(uint64(n*n), uint64(count))
		}
	}
	clear(w.slots)
	w.slots = nil
	return bins, squares
}

// A counter counts any floats: in a hash table while few are distinct, then in buckets.
type counter struct {
	fractional, bucketed bool

	table    []bin // open addressing, at most a quarter full
	distinct int
	buckets  pages[[1 << bucketBits]int64]
}

const leastTable = 8 * maxFractionalBins

func (c *counter) add(values []float64) {
	for !c.bucketed && len(values) > 0 {
		values = values[c.addToTable(values):]
		if c.distinct > binLimit(c.fractional) {
			c.spill()
		}
	}
	if !c.fractional {
		c.fractional = slices.ContainsFunc(values, func(v float64) bool { return !isWhole(v) && !math.IsNaN(v) })
	}
	slots, items := c.buckets.slots, c.buckets.items
	for _, v := range values {
		b := math.Float64bits(v)
		slot := slots[b>>fractionBits]
		if slot == 0 {
			slot = c.buckets.open(b >> fractionBits)
			items = c.buckets.items
		}
		items[slot-1][b>>bucketShift%(1<<bucketBits)]++
	}
}

// addToTable takes values up to and including the first new one, and returns how many.
func (c *counter) addToTable(values []float64) int {
	if 4*c.distinct >= len(c.table) {
		c.growTable()
	}
	table := c.table
	for i, v := range values {
		if math.IsNaN(v) {
			continue
		}
		entry := findBin(table, v)
		if entry.count++; entry.count == 1 {
			entry.value = v
			c.distinct++
			c.fractional = c.fractional || !isWhole(v)
			return i + 1
		}
	}
	return len(values)
}

// findBin returns v's entry in a hash table, or the empty one where it belongs.
func findBin(table []bin, v float64) *bin {
	b := math.Float64bits(v)
	i, _ := bits.Mul64((b^b>>32)*gamma, uint64(len(table)))
	for table[i].value != v && table[i].count != 0 {
		i = (i + 1) & uint64(len(table)-1)
	}
	return &table[i]
}

func (c *counter) growTable() {
	old := c.table
	c.table = make([]bin, max(4*len(old), leastTable))
	for _, entry := range old {
		if entry.count != 0 {
			*findBin(c.table, entry.value) = entry
		}
	}
}

// spill moves the table's counts to buckets.
func (c *counter) spill() {
	c.buckets.prepare()
	for _, entry := range c.table {
		if entry.count == 0 {
			continue
		}
		b := math.Float64bits(entry.value)
		slot := c.buckets.slots[b>>fractionBits]
		if slot == 0 {
			slot = c.buckets.open(b >> fractionBits)
		}
		c.buckets.items[slot-1][b>>bucketShift%(1<<bucketBits)] += entry.count
	}
	c.bucketed = true
}

// drain empties c into a histogram built in bins.
func (c *counter) drain(bins []bin) histogram {
	if c.distinct == 0 {
		return histogram{bins: bins}
	}
	if c.bucketed {
		bins = c.appendBuckets(bins)
	} else {
		for _, entry := range c.table {
			if entry.count != 0 {
				bins = append(bins, entry)
			}
		}
		slices.SortFunc(bins, func(a, b bin) int { return cmp.Compare(a.value, b.value) })
	}
	h := histogram{c.fractional, c.bucketed, bins}
	if len(c.table) > max(32*c.distinct, leastTable) {
		c.table = nil // too large to be worth clearing
	}
	clear(c.table)
	c.buckets.reset()
	c.distinct, c.fractional, c.bucketed = 0, false, false
	return h
}

func (c *counter) appendBuckets(bins []bin) []bin {
	edge := func(key uint64, bucket int) float64 {
		return math.Float64frombits(key<<fractionBits|uint64(bucket)<<bucketShift) + 0
	}
	keys := slices.DeleteFunc(slices.Clone(c.buckets.keys), func(key uint64) bool { return key&exponentMask == exponentMask })
	slices.SortFunc(keys, func(a, b uint64) int { return cmp.Compare(edge(a, 1), edge(b, 1)) })
	for _, key := range keys {
		page := &c.buckets.items[c.buckets.slots[key]-1]
		for bucket := range page {
			if key&signKey != 0 {
				bucket = len(page) - 1 - bucket
			}
			if page[bucket] != 0 {
				bins = appendBin(bins, bin{edge(key, bucket), page[bucket]})
			}
		}
	}
	return bins
}

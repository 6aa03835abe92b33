package distributions

import (
	"cmp"
	"math"
	"slices"
)

// pages holds the buckets of each sign and exponent in use.
type pages struct {
	byKey *[2 * signKey]*page // by a float's leading 12 bits
	keys  []uint64
	spare []*page
}

type page [1 << bucketBits]int64

// bucket returns the count of the bucket that holds the float with these bits.
func (p *pages) bucket(bits uint64) *int64 {
	if p.byKey[bits>>fractionBits] == nil {
		p.open(bits >> fractionBits)
	}
	return &p.byKey[bits>>fractionBits][bits>>bucketShift%(1<<bucketBits)]
}

func (p *pages) open(key uint64) {
	if len(p.keys) == len(p.spare) {
		p.spare = append(p.spare, new(page))
	}
	p.byKey[key], p.keys = p.spare[len(p.keys)], append(p.keys, key)
}

func (p *pages) reset() {
	for _, key := range p.keys {
		clear(p.byKey[key][:])
		p.byKey[key] = nil
	}
	p.keys = p.keys[:0]
}

// A counter counts any floats but NaN. It lists them while they are few, then counts
// them in a hash table while few are distinct, and then in buckets.
type counter struct {
	fractional, bucketed, coarse bool

	// listed spares a small cell the table, since its values must be sorted in any case.
	listed  []float64
	table   []bin  // open addressing, at most a quarter full
	used    []*bin // the table's entries
	buckets pages
}

const (
	leastTable = 16 * maxFractionalBins
	// maxListedWholes is larger than the limit for fractions, because whole numbers
	// that are mostly distinct would fill the table, and not move on to buckets.
	maxListedWholes = 1024
)

func hasFraction(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return !isWhole(v) })
}

// mayList reports whether values can join the list.
func (c *counter) mayList(values []float64) bool {
	total := len(c.listed) + len(values)
	switch {
	case len(c.used) > 0 || total > maxListedWholes:
		return false
	case total <= maxFractionalBins:
		return true
	}
	return !hasFraction(c.listed) && !hasFraction(values)
}

func (c *counter) add(values []float64) {
	if c.mayList(values) {
		c.listed = append(c.listed, values...)
		return
	}
	c.count(c.listed)
	c.listed = c.listed[:0]
	c.count(values)
}

func (c *counter) count(values []float64) {
	for !c.bucketed && len(values) > 0 {
		values = values[c.addToTable(values):]
		if len(c.used) > binLimit(c.fractional, c.coarse) {
			c.spill()
		}
	}
	if !c.fractional {
		c.fractional = hasFraction(values)
	}
	byKey := c.buckets.byKey
	for _, v := range values {
		if b := math.Float64bits(v); byKey[b>>fractionBits] != nil {
			byKey[b>>fractionBits][b>>bucketShift%(1<<bucketBits)]++
		} else {
			*c.buckets.bucket(b)++
		}
	}
}

// addToTable takes values up to and including the first new one, and returns how many.
func (c *counter) addToTable(values []float64) int {
	if 4*len(c.used) >= len(c.table) {
		c.growTable()
	}
	for i := 0; ; i++ {
		if i += countKnown(c.table, values[i:]); i == len(values) {
			return i
		}
		entry := findBin(c.table, values[i])
		if entry.count++; entry.count == 1 {
			entry.value = values[i]
			c.used = append(c.used, entry)
			c.fractional = c.fractional || !isWhole(values[i])
			return i + 1
		}
	}
}

// countKnown counts values for as long as each is in its first place, and returns how many.
func countKnown(table []bin, values []float64) int {
	mask := uint64(len(table) - 1)
	for i, v := range values {
		b := math.Float64bits(v)
		entry := &table[hash(b)&mask]
		if math.Float64bits(entry.value) != b || entry.count == 0 {
			return i
		}
		entry.count++
	}
	return len(values)
}

func hash(bits uint64) uint64 { return (bits ^ bits>>32) * gamma >> 40 }

// findBin returns v's entry in a hash table, or the empty one where it belongs.
func findBin(table []bin, v float64) *bin {
	b := math.Float64bits(v)
	i := hash(b) & uint64(len(table)-1)
	for math.Float64bits(table[i].value) != b && table[i].count != 0 {
		i = (i + 1) & uint64(len(table)-1)
	}
	return &table[i]
}

func (c *counter) growTable() {
	c.table = make([]bin, max(4*len(c.table), leastTable))
	for i, entry := range c.used {
		c.used[i] = findBin(c.table, entry.value)
		*c.used[i] = *entry
	}
}

// spill moves the table's counts to buckets.
func (c *counter) spill() {
	if c.buckets.byKey == nil {
		c.buckets.byKey = new([2 * signKey]*page)
	}
	for _, entry := range c.used {
		*c.buckets.bucket(math.Float64bits(entry.value)) += entry.count
	}
	c.bucketed = true
}

// drain empties c into a histogram built in bins.
func (c *counter) drain(bins []bin) histogram {
	if len(c.used) == 0 {
		return c.drainListed(bins)
	}
	if c.bucketed {
		bins = c.appendBuckets(bins)
	} else {
		for _, entry := range c.used {
			bins = append(bins, *entry)
		}
		slices.SortFunc(bins, func(a, b bin) int { return cmp.Compare(a.value, b.value) })
	}
	h := histogram{fractional: c.fractional, bucketed: c.bucketed, bins: bins}
	for _, entry := range c.used {
		*entry = bin{}
	}
	c.buckets.reset()
	c.used, c.fractional, c.bucketed = c.used[:0], false, false
	return h
}

func (c *counter) drainListed(bins []bin) histogram {
	h := histogram{fractional: hasFraction(c.listed), bins: bins}
	slices.Sort(c.listed)
	for _, v := range c.listed {
		h.bins = appendBin(h.bins, bin{v, 1})
	}
	c.listed = c.listed[:0]
	return h
}

func (c *counter) appendBuckets(bins []bin) []bin {
	edge := func(key uint64, bucket int) float64 {
		return math.Float64frombits(key<<fractionBits|uint64(bucket)<<bucketShift) + 0
	}
	keys := slices.Clone(c.buckets.keys)
	slices.SortFunc(keys, func(a, b uint64) int { return cmp.Compare(edge(a, 1), edge(b, 1)) })
	for _, key := range keys {
		page := c.buckets.byKey[key]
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

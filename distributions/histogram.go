package distributions

import "math"

const (
	fractionBits = 52
	exponentMask = 0x7ff
	signKey      = 0x800 // the sign, in a float's leading 12 bits

	maxWholeBins      = 1 << 16 // distinct whole numbers counted one by one
	maxCoarseBins     = 1000    // the same, for a coarse metric
	maxFractionalBins = 256     // the same, once any value has a fraction

	// A bucket holds the floats that share a sign, an exponent and 7 mantissa
	// bits. Its middle is within 2^-8 (0.39%) of them all.
	bucketBits  = 7
	bucketShift = fractionBits - bucketBits
)

// A histogram counts each distinct value or, past the limits above, each bucket.
// Which it does depends only on the values, not on the order of their arrival.
type histogram struct {
	fractional, bucketed, coarse bool
	bins                         []bin // rising
}

type bin struct {
	value float64 // of a bucket, the edge nearest to zero
	count int64
}

func isWhole(v float64) bool { return math.Abs(v) <= 1<<53 && float64(int64(v)) == v }

func binLimit(fractional, coarse bool) int {
	switch {
	case fractional:
		return maxFractionalBins
	case coarse:
		return maxCoarseBins
	}
	return maxWholeBins
}

// merge adds other's counts to h. It may overwrite other's bins.
func (h *histogram) merge(other histogram) {
	h.fractional = h.fractional || other.fractional
	if h.bucketed || other.bucketed {
		h.bucket()
		other.bucket()
	}
	if len(h.bins) == 0 {
		h.bins = append(h.bins, other.bins...)
	} else if len(other.bins) > 0 {
		h.bins = mergeBins(h.bins, other.bins)
	}
	if len(h.bins) > binLimit(h.fractional, h.coarse) {
		h.bucket()
	}
}

func (h *histogram) bucket() {
	if h.bucketed {
		return
	}
	buckets := h.bins[:0]
	for _, b := range h.bins {
		buckets = appendBin(buckets, bin{fromOrdinal(ordinal(b.value) / (1 << bucketShift) << bucketShift), b.count})
	}
	h.bins, h.bucketed = buckets, true
}

func appendBin(bins []bin, b bin) []bin {
	if last := len(bins) - 1; last >= 0 && bins[last].value == b.value {
		bins[last].count += b.count
		return bins
	}
	return append(bins, b)
}

func mergeBins(a, b []bin) []bin {
	merged := make([]bin, 0, len(a)+len(b))
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].value < a[0].value {
			a, b = b, a
		}
		merged, a = appendBin(merged, a[0]), a[1:]
	}
	return merged
}

// ordinal numbers the floats in rising order, with both zeros at 0.
func ordinal(v float64) int64 {
	magnitude := int64(math.Float64bits(v) &^ (1 << 63))
	if v < 0 {
		return -magnitude
	}
	return magnitude
}

func fromOrdinal(n int64) float64 {
	if n < 0 {
		return -math.Float64frombits(uint64(-n))
	}
	return math.Float64frombits(uint64(n))
}

// key numbers h's possible bins so that neighbours differ by little.
func (h *histogram) key(value float64) int64 {
	switch {
	case h.bucketed:
		return ordinal(value) >> bucketShift
	case h.fractional:
		return ordinal(value)
	}
	return int64(value)
}

func (h *histogram) value(key int64) float64 {
	switch {
	case h.bucketed:
		return fromOrdinal(key << bucketShift)
	case h.fractional:
		return fromOrdinal(key)
	}
	return float64(key)
}

// bounds returns the least and greatest values that a bin can hold.
func (h *histogram) bounds(value float64) (low, high float64) {
	if !h.bucketed || value == 0 {
		return value, value
	}
	low, high = math.Abs(value), fromOrdinal(ordinal(math.Abs(value))+1<<bucketShift-1)
	if !h.fractional {
		high = math.Floor(high)
	}
	if value < 0 {
		return -high, -low
	}
	return low, high
}

package distributions

import "math"

// A Bin counts the trials whose values lay from Low to High, both included.
// The two are equal in an exact summary.
type Bin struct {
	Low, High float64
	Count     int64
}

// Exact reports whether each distinct value has a bin of its own, which makes the
// quantiles exact. That holds for up to 65,536 whole numbers, or 256 of any kind.
func (s *Summary) Exact() bool { return !s.form.bucketed }

// Whole reports whether every value was a whole number.
func (s *Summary) Whole() bool { return !s.form.fractional }

// Bins returns the bins that are not empty, in rising order.
func (s *Summary) Bins() []Bin {
	const leastBinBytes = 2
	bins := make([]Bin, 0, min(int64(len(s.packed)-s.binsAt)/leastBinBytes, s.n))
	for b := range s.eachBin {
		bins = append(bins, s.bounded(b))
	}
	return bins
}

func (s *Summary) bounded(b bin) Bin {
	if !s.form.bucketed {
		return Bin{b.value, b.value, b.count}
	}
	low, high := s.form.bounds(b.value)
	e := s.extremes
	return Bin{min(max(low, e.min), e.max), max(min(high, e.max), e.min), b.count}
}

// Differing returns how many values differ from the commonest. In a summary that
// is not exact, that is a lower bound.
func (s *Summary) Differing() int64 {
	if s.law != nil {
		if s.law.Min == s.law.Max {
			return 0
		}
		return 1
	}
	if s.form.bucketed {
		return int64(binLimit(s.form.fractional, s.form.coarse))
	}
	var binned, commonest int64
	for b := range s.eachBin {
		binned, commonest = binned+b.count, max(commonest, b.count)
	}
	return s.n - max(commonest, s.n-binned) // a ratio's trials without a quotient count as one value
}

// Quantile returns the smallest value whose cumulative share reaches level.
// Unless the summary is exact, the answer is within 0.39% of that value.
func (s *Summary) Quantile(level float64) float64 { return s.Quantiles(level)[0] }

// Quantiles returns the quantile at each of some rising levels.
func (s *Summary) Quantiles(levels ...float64) []float64 {
	if s.law != nil {
		return s.law.quantiles(levels)
	}
	n := s.binned()
	ranks, quantiles := make([]int64, len(levels)), make([]float64, len(levels))
	for i, level := range levels {
		ranks[i], quantiles[i] = rankAt(level, n), math.NaN()
	}
	s.findRanks(ranks, func(i int, b Bin) {
		switch middle := b.Low + float64((b.High-b.Low)/2); {
		case ranks[i] == 1:
			quantiles[i] = s.extremes.min
		case ranks[i] == n:
			quantiles[i] = s.extremes.max
		case s.Whole():
			quantiles[i] = math.Round(middle)
		default:
			quantiles[i] = middle
		}
	})
	return quantiles
}

// QuantileInterval returns bounds on the population's quantile at level, from the
// ranks that Wilson's interval gives. A side with too few trials is infinite.
func (s *Summary) QuantileInterval(level, confidence float64) (low, high float64) {
	if s.law != nil {
		return s.law.quantile(level)
	}
	n := float64(s.binned())
	if n == 0 {
		return math.NaN(), math.NaN()
	}
	lowShare, highShare := wilson(level, n, Critical(confidence, math.Inf(1)))
	low, high = math.Inf(-1), math.Inf(1)
	if rank := int64(math.Floor(lowShare * n)); rank >= 1 {
		s.findRanks([]int64{rank}, func(_ int, b Bin) { low = b.Low })
	}
	s.findRanks([]int64{int64(math.Ceil(highShare*n)) + 1}, func(_ int, b Bin) { high = b.High })
	return low, high
}

// binned returns the number of values in the bins.
func (s *Summary) binned() (n int64) {
	if s.kind == numberKind || s.kind == rateKind {
		return s.n
	}
	for b := range s.eachBin {
		n += b.count
	}
	return n
}

// findRanks calls found with the bin of each of some rising ranks, counted from 1.
func (s *Summary) findRanks(ranks []int64, found func(i int, b Bin)) {
	i, below := 0, int64(0)
	for b := range s.eachBin {
		for below += b.count; i < len(ranks) && ranks[i] <= below; i++ {
			found(i, s.bounded(b))
		}
		if i == len(ranks) {
			return
		}
	}
}

// rankAt returns the least r ≥ 1 with r/n ≥ level. The product alone would not
// do: 0.07 × 100 is 7.000000000000001.
func rankAt(level float64, n int64) int64 {
	rank := int64(math.Floor(min(max(level, 0), 1) * float64(n)))
	if float64(rank)/float64(n) < level {
		rank++
	}
	return max(min(rank, n), 1)
}

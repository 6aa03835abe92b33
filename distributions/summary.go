package distributions

import (
	"math"
	"slices"
)

// A Summary describes the values that one metric took over some trials. It is
// immutable, and depends only on those values and their trial numbers: not on
// how they were split among accumulators or in what order those were merged.
//
// A figure that does not apply is NaN. The zero Summary has no values.
// Of a ratio, the extremes, quantiles and bins describe single trials' quotients.
// Of a label, there is only N and the rate of each value: see [Summary.Share].
type Summary struct {
	kind             metricKind
	n, first         int64
	mean, sd, stdErr float64
	extremes         extremes
	form             histogram // the flags alone
	packed           []byte
	binsAt           int
	law              *Law // in place of packed, if it was worked out and not sampled
}

func (t *tally) summary() *Summary {
	s := new(Summary)
	if sumCounts(&t.counts) > 0 {
		s.packed, s.binsAt = t.pack()
		s.describe(t)
	}
	return s
}

func (s *Summary) describe(t *tally) {
	s.kind, s.n, s.first, s.extremes = t.kind, sumCounts(&t.counts), t.first, t.extremes
	s.form = histogram{fractional: t.histogram.fractional, bucketed: t.histogram.bucketed, coarse: t.histogram.coarse}
	s.mean, s.sd, s.stdErr = math.NaN(), math.NaN(), math.NaN()
	if t.kind != labelKind {
		s.mean, s.sd, s.stdErr = t.moments(s.n)
	}
}

// unpack returns a pooled tally of a summary that has values, without its bins.
func (s *Summary) unpack() *tally {
	t := tallies.Get().(*tally)
	(&unpacker{rest: s.packed}).head(t)
	return t
}

func (s *Summary) eachBin(yield func(bin) bool) {
	(&unpacker{rest: s.packed[s.binsAt:]}).bins(&s.form, yield)
}

// Merge returns the summary of the trials of both a and b, which must be of one
// kind of metric and have no trial in common.
func Merge(a, b *Summary) *Summary {
	switch {
	case a.n == 0:
		return b
	case b.n == 0:
		return a
	case a.law != nil || b.law != nil:
		panic("distributions: Merge of a law")
	case a.kind != b.kind:
		panic("distributions: Merge of two kinds of metric")
	}
	var both [2]*tally
	for i, s := range [...]*Summary{a, b} {
		t := s.unpack()
		defer tallies.Put(t)
		for bin := range s.eachBin {
			t.histogram.bins = append(t.histogram.bins, bin)
		}
		both[i] = t
	}
	both[0].merge(both[1])
	return both[0].summary()
}

// WithZeros returns the summary of a number that is 0 in those trials of all where it has no value.
// Every trial of s must be one of all's, and lowest is the first of the others.
func (s *Summary) WithZeros(all *Summary, lowest int64) *Summary {
	if s.n == all.n {
		return s
	}
	if all.law != nil {
		return all.law.zeros().Summary()
	}
	zeros := all.unpack()
	defer tallies.Put(zeros)
	counts := zeros.counts
	if s.n > 0 {
		own := s.unpack()
		for batch, count := range &own.counts {
			counts[batch] -= count
		}
		tallies.Put(own)
	}
	zeros.reset(numberKind)
	zeros.first, zeros.counts = lowest, counts
	zeros.extremes.note(0, lowest)
	zeros.histogram.bins = append(zeros.histogram.bins, bin{0, all.n - s.n})
	return Merge(s, zeros.summary())
}

// AppendBinary appends a compact form of s, from which nothing is lost.
func (s *Summary) AppendBinary(b []byte) ([]byte, error) {
	if s.law != nil {
		return s.law.pack(b), nil
	}
	return append(b, s.packed...), nil
}

// UnmarshalBinary sets s from what AppendBinary wrote.
func (s *Summary) UnmarshalBinary(data []byte) error {
	*s = Summary{}
	if len(data) == 0 {
		return nil
	}
	if data[0] == lawMark {
		return s.unpackLaw(data)
	}
	t := tallies.Get().(*tally)
	defer tallies.Put(t)
	u := unpacker{rest: data}
	u.head(t)
	binsAt, n, binned := len(data)-len(u.rest), sumCounts(&t.counts), int64(0)
	u.bins(&t.histogram, func(b bin) bool {
		binned += b.count
		return true
	})
	if u.failed || n == 0 || binned != n && (t.kind == numberKind || t.kind == rateKind) {
		return errDamaged
	}
	s.packed, s.binsAt = slices.Clone(data), binsAt
	s.describe(t)
	return nil
}

// N returns the number of trials that had a value.
func (s *Summary) N() int64 { return s.n }

// Mean returns a number's mean, a rate, or a ratio's total over total.
func (s *Summary) Mean() float64 { return s.ifAny(s.mean) }

// SD returns the sample standard deviation of a number or a rate.
func (s *Summary) SD() float64 { return s.ifAny(s.sd) }

func (s *Summary) ifAny(v float64) float64 {
	if s.n == 0 {
		return math.NaN()
	}
	return v
}

// Min returns the least value.
func (s *Summary) Min() float64 {
	if s.MinTrial() < 0 {
		return math.NaN()
	}
	return s.extremes.min
}

// Max returns the greatest value.
func (s *Summary) Max() float64 {
	if s.MaxTrial() < 0 {
		return math.NaN()
	}
	return s.extremes.max
}

// FirstTrial returns the lowest trial that had a value, or −1.
func (s *Summary) FirstTrial() int64 { return s.trialIfAny(s.first) }

// MinTrial returns the lowest trial that had the least value, or −1.
func (s *Summary) MinTrial() int64 { return s.trialIfAny(s.extremes.minTrial) }

// MaxTrial returns the lowest trial that had the greatest value, or −1.
func (s *Summary) MaxTrial() int64 { return s.trialIfAny(s.extremes.maxTrial) }

func (s *Summary) trialIfAny(trial int64) int64 {
	if s.n == 0 {
		return -1
	}
	return trial
}

// Batches holds a metric's totals for each batch of trials. The mean is the sum
// of the numerators over the sum of the denominators, which for all but a ratio
// count the trials that had a value.
type Batches struct{ Numerators, Denominators [BatchCount]float64 }

// Batches returns the batch totals, from which paired intervals are made.
func (s *Summary) Batches() (b Batches) {
	if s.n == 0 || s.law != nil {
		return b
	}
	t := s.unpack()
	defer tallies.Put(t)
	for batch := range BatchCount {
		b.Numerators[batch], b.Denominators[batch] = t.values.totals[batch].rounded(), float64(t.counts[batch])
		if t.kind == ratioKind {
			b.Denominators[batch] = t.denominators.totals[batch].rounded()
		}
	}
	return b
}

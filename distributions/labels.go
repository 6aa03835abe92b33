package distributions

import (
	"iter"
	"slices"
)

// AddLabels adds the values of a label, each an index into names.
func (a *Accumulator) AddLabels(first int64, indexes []float64, names []string) {
	a.begin(labelKind)
	a.labels.reset(len(names))
	before := a.tally.counts
	for p := range a.parts(first, len(indexes)) {
		a.scan(p, p.of(indexes, &a.padded))
		a.labels.add(p.batch, a.splitter.rest[:p.runs*batchRun])
	}
	a.labels.unpack()
	for batch := range a.counts {
		a.tally.counts[batch] += a.counts[batch].sum()
		a.labels.forgetAbsent(batch, a.tally.counts[batch]-before[batch])
	}
	clear(a.counts[:])
	for index, name := range names {
		hits := &a.labels.hits[index]
		if sumCounts(hits) == 0 {
			continue
		}
		label := a.tally.label(name)
		addCounts(&label.hits, hits)
		if label.first > first {
			label.first = min(label.first, first+int64(slices.Index(indexes, float64(index))))
		}
	}
}

// Labels yields each value that a label took, in sorted order, with the lowest
// trial that had it.
func (s *Summary) Labels() iter.Seq2[string, int64] {
	return func(yield func(string, int64) bool) {
		if s.law != nil {
			for _, label := range s.law.Labels {
				if !yield(label.Text, 0) {
					return
				}
			}
		}
		if s.kind != labelKind {
			return
		}
		t := s.unpack()
		defer tallies.Put(t)
		for i := range t.labels {
			if !yield(t.labels[i].name, t.labels[i].first) {
				return
			}
		}
	}
}

// Share returns the rate at which a label took the given value, among the trials
// in which it took any. Its MaxTrial is the first with that value, and its MinTrial
// the first with another.
func (s *Summary) Share(value string) *Summary {
	if s.law != nil && len(s.law.Labels) > 0 {
		return s.law.share(value).Summary()
	}
	if s.kind != labelKind {
		return new(Summary)
	}
	t := tallies.Get().(*tally)
	defer tallies.Put(t)
	t.reset(rateKind)
	u := unpacker{rest: s.packed[1:]}
	t.first = u.signed()
	u.counts(&t.counts)
	var hits [BatchCount]int64
	for range u.count() {
		if name, first := u.bytes(u.count()), u.signed(); string(name) == value {
			u.counts(&hits)
			t.extremes.note(1, first)
		} else {
			u.skipCounts()
			t.extremes.note(0, first)
		}
	}
	for batch, count := range &hits {
		t.values.totals[batch].addInt(count)
	}
	total := sumCounts(&hits)
	t.values.squares.addInt(total)
	for _, b := range [...]bin{{0, s.n - total}, {1, total}} {
		if b.count > 0 {
			t.histogram.bins = append(t.histogram.bins, b)
		}
	}
	return t.summary()
}

func (u *unpacker) skipCounts() {
	size := 0
	for left := BatchCount; left > 0; size++ {
		left -= int(^u.rest[size] >> 7) // a varint's last byte has no top bit
	}
	u.rest = u.rest[size:]
}

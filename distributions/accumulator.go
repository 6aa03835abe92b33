package distributions

import (
	"math"
	"slices"
)

// An Accumulator gathers one metric's values into a [Summary], in memory that
// does not grow with trials. Its zero value is empty and ready.
//
// Each Add method takes the values of consecutive trials, the first of which is
// numbered first. NaN marks a trial without a value; no value may be infinite
// or −0. Calls must come in rising order of trials, and all to the same method.
type Accumulator struct {
	tally tally

	window  window
	general bool // a value did not fit the window, so the rest go the slower way
	counter counter

	values, denominators floatSums
	products             productSum
	pending              int // trials since the three above were flushed

	buffers   [2][]float64
	labelHits [][BatchCount]int64
	bins      []bin
}

// AddNumbers adds the values of a numeric metric.
func (a *Accumulator) AddNumbers(first int64, values []float64) { a.add(numberKind, first, values) }

// AddRates adds values that are 1 for true and 0 for false.
func (a *Accumulator) AddRates(first int64, values []float64) { a.add(rateKind, first, values) }

func (a *Accumulator) add(kind metricKind, first int64, values []float64) {
	a.begin(kind, first, values)
	for part := range slices.Chunk(values, maxPending) {
		taken := 0
		if !a.general {
			taken = a.addWhole(first, part)
		}
		if rest := part[taken:]; len(rest) > 0 {
			a.general = true
			a.addFloats(first+int64(taken), rest)
		}
		first += int64(len(part))
	}
}

// begin counts every trial as having a value; its callers take off those without.
func (a *Accumulator) begin(kind metricKind, first int64, values []float64) {
	t := &a.tally
	if t.kind == noKind {
		t.reset(kind)
	} else if t.kind != kind {
		panic("distributions: two kinds of metric in one Accumulator")
	}
	if t.first > first {
		if i := slices.IndexFunc(values, func(v float64) bool { return !math.IsNaN(v) }); i >= 0 {
			t.first = first + int64(i)
		}
	}
	t.countRun(first, len(values))
}

// addWhole takes values for as long as they fit the window, and returns how many.
func (a *Accumulator) addWhole(first int64, values []float64) (taken int) {
	var totals [BatchCount]int64
	for {
		taken += a.window.count(first+int64(taken), values[taken:], &totals, &a.tally.counts)
		if taken == len(values) || !a.window.widen(values[taken]) {
			break
		}
		a.tally.extremes.note(values[taken], first+int64(taken))
	}
	for batch, total := range &totals {
		a.tally.values.totals[batch].addInt(total)
	}
	return taken
}

func (a *Accumulator) addFloats(first int64, values []float64) {
	a.makeRoom(len(values))
	a.values.add(first, values)
	a.counter.add(values)
	low, high := a.tally.extremes.min, a.tally.extremes.max
	for i, v := range values {
		if v >= low && v <= high {
			continue
		}
		if trial := first + int64(i); math.IsNaN(v) {
			a.tally.counts[batchOf(trial)]--
		} else {
			a.tally.extremes.note(v, trial)
			low, high = a.tally.extremes.min, a.tally.extremes.max
		}
	}
}

// AddRatios adds the two parts of a metric that is reported as total over total.
// A denominator is ignored where its numerator is NaN.
func (a *Accumulator) AddRatios(first int64, numerators, denominators []float64) {
	a.begin(ratioKind, first, numerators)
	a.products.prepare()
	for part := range slices.Chunk(numerators, maxPending) {
		a.makeRoom(len(part))
		present, quotients := a.buffers[0][:0], a.buffers[1][:0]
		for i, x := range part {
			y, trial := denominators[i], first+int64(i)
			if math.IsNaN(x) {
				a.tally.counts[batchOf(trial)]--
				present = append(present, 0)
				continue
			}
			present = append(present, y)
			a.products.add(x, y)
			if q := x/y + 0; math.Abs(q) <= math.MaxFloat64 {
				quotients = append(quotients, q)
				a.tally.extremes.note(q, trial)
			}
		}
		a.values.add(first, part)
		a.denominators.add(first, present)
		a.counter.add(quotients)
		a.buffers = [2][]float64{present, quotients}
		first, denominators = first+int64(len(part)), denominators[len(part):]
	}
}

// AddLabels adds the values of a label, each an index into names.
func (a *Accumulator) AddLabels(first int64, indexes []float64, names []string) {
	a.begin(labelKind, first, indexes)
	hits := slices.Grow(a.labelHits[:0], len(names))[:len(names)]
	clear(hits)
	a.labelHits = hits
	for i, index := range indexes {
		if batch := batchOf(first + int64(i)); math.IsNaN(index) {
			a.tally.counts[batch]--
		} else {
			hits[int(index)][batch]++
		}
	}
	for index, name := range names {
		if sumCounts(&hits[index]) == 0 {
			continue
		}
		label := a.tally.label(name)
		addCounts(&label.hits, &hits[index])
		if label.first > first {
			label.first = min(label.first, first+int64(slices.Index(indexes, float64(index))))
		}
	}
}

func (a *Accumulator) makeRoom(trials int) {
	if a.pending+trials > maxPending {
		a.flush()
	}
	a.pending += trials
}

func (a *Accumulator) flush() {
	if a.pending == 0 {
		return
	}
	t := &a.tally
	a.values.flush(&t.values, &t.scratch)
	a.denominators.flush(&t.denominators, &t.scratch)
	a.products.flush(&t.products, &t.scratch)
	a.pending = 0
}

// Finish returns the summary of everything added, and empties a for reuse.
func (a *Accumulator) Finish() *Summary {
	t := &a.tally
	if t.kind == noKind {
		return new(Summary)
	}
	a.flush()
	var squares wide
	t.histogram.bins, squares = a.window.drain(t.histogram.bins)
	t.values.squares.addWide(squares, false, 0, &t.scratch)
	counted := a.counter.drain(a.bins[:0])
	t.histogram.merge(counted)
	summary := t.summary()
	t.kind, a.general, a.bins = noKind, false, counted.bins
	return summary
}

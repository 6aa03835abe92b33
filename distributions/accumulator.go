package distributions

import (
	"iter"
	"math"
	"slices"
	"sync"
)

// An Accumulator gathers one metric's values into a [Summary], in memory that
// does not grow with trials. Its zero value is empty and ready.
//
// Each Add method takes the values of consecutive trials, the first of which is
// numbered first. NaN marks a trial without a value; no value may be infinite
// or −0. Calls must come in rising order of trials, and all to the same method.
type Accumulator struct {
	// Coarse, set before the first value, gives whole numbers a bin each only while there are at most 1,000
	// different ones, and not 65,536. It keeps the many summaries of a series small.
	Coarse bool

	tally   tally
	window  window
	counter counter

	counts   [BatchCount]lanes
	values   limbSums
	pending  int // trials since those were flushed
	splitter splitter
	ratio    *ratioParts

	padded [round]float64
	labels labelCounter
}

// ratioParts is what only a ratio needs.
type ratioParts struct {
	denominators             limbSums
	products                 limbProducts
	splitter                 splitter
	padded, quotients, gated [round]float64
	uncounted                [BatchCount]lanes
}

// A part is the values of a call that lie in one round.
type part struct {
	from, to int   // among the call's values
	first    int64 // the trial that starts its first run
	lead     int   // trials of that run that come before it
	batch    int
	runs     int
}

func (a *Accumulator) parts(first int64, count int) iter.Seq[part] {
	return func(yield func(part) bool) {
		for from := 0; from < count; {
			trial := first + int64(from)
			size, lead := min(count-from, round-int(trial%round)), int(trial%batchRun)
			if a.pending += size; a.pending > maxPending {
				a.flush()
				a.pending = size
			}
			if !yield(part{from, from + size, trial - int64(lead), lead, int(batchOf(trial)), (lead + size + batchRun - 1) / batchRun}) {
				return
			}
			from += size
		}
	}
}

// of returns p's values as whole runs, filled out with NaN in buffer if need be.
func (p part) of(values []float64, buffer *[round]float64) []float64 {
	if p.to-p.from == p.runs*batchRun {
		return values[p.from:p.to]
	}
	padded := buffer[:p.runs*batchRun]
	for i := range batchRun {
		padded[i], padded[len(padded)-1-i] = math.NaN(), math.NaN()
	}
	copy(padded[p.lead:], values[p.from:p.to])
	return padded
}

// scan counts the trials of a part that have values, and leaves those in the splitter.
func (a *Accumulator) scan(p part, values []float64) (low, high float64, present int) {
	low, high, count := scan(values, a.splitter.rest[:], a.counts[p.batch:p.batch+p.runs])
	if t := &a.tally; count > 0 && t.first > p.first {
		t.first = min(t.first, p.first+int64(slices.IndexFunc(values, func(v float64) bool { return !math.IsNaN(v) })))
	}
	return low, high, int(count)
}

func (a *Accumulator) begin(kind metricKind) {
	if a.tally.kind == noKind {
		a.tally.reset(kind)
		a.tally.histogram.coarse, a.counter.coarse = a.Coarse, a.Coarse
		a.splitter.prepare()
	} else if a.tally.kind != kind {
		panic("distributions: two kinds of metric in one Accumulator")
	}
}

// AddNumbers adds the values of a numeric metric.
func (a *Accumulator) AddNumbers(first int64, values []float64) { a.add(numberKind, first, values) }

// AddRates adds values that are 1 for true and 0 for false.
func (a *Accumulator) AddRates(first int64, values []float64) { a.add(rateKind, first, values) }

func (a *Accumulator) add(kind metricKind, first int64, all []float64) {
	a.begin(kind)
	for p := range a.parts(first, len(all)) {
		values := p.of(all, &a.padded)
		low, high, present := a.scan(p, values)
		if present == 0 {
			continue
		}
		a.tally.extremes.noteAmong(low, high, p.first, values)
		split := a.splitter.split(p.batch, p.runs, max(-low, high), &a.values)
		if !split {
			a.tally.values.addEach(p.first, values)
		}
		if split && a.splitter.whole() && a.window.widen(low, high, binLimit(false, a.Coarse)) {
			a.addToWindow(values, low, high, present)
		} else {
			a.counter.add(withoutNaN(values, present, &a.padded))
		}
	}
}

// addToWindow counts a part's whole numbers. Many metrics have just one or two, as a rate has, and those are counted by vectors.
func (a *Accumulator) addToWindow(values []float64, low, high float64, present int) {
	if low == high {
		a.window.addCount(int64(low), present)
		return
	}
	// In a test of "low < v < high", which way v fails would be a coin toss for the branch predictor.
	isBetween := func(v float64) bool { return (v-low)*(high-v) > 0 }
	if !slices.ContainsFunc(values[:batchRun], isBetween) {
		lows, highs := countTwo(values, low, high)
		if lows+highs == present {
			a.window.addCount(int64(low), lows)
			a.window.addCount(int64(high), highs)
			return
		}
	}
	a.window.add(withoutNaN(values, present, &a.padded))
}

// withoutNaN returns the values that are present, moving them to buffer if some are not.
// It does not branch on a value, for the gaps are random.
func withoutNaN(values []float64, present int, buffer *[round]float64) []float64 {
	if present == len(values) {
		return values
	}
	n := uint64(0)
	for _, v := range values {
		buffer[n%round] = v
		n += (math.Float64bits(v)&^(1<<63) - (exponentMask<<fractionBits + 1)) >> 63
	}
	return buffer[:present]
}

// AddRatios adds the two parts of a metric that is reported as total over total.
// A denominator is ignored where its numerator is NaN.
func (a *Accumulator) AddRatios(first int64, numerators, denominators []float64) {
	if a.begin(ratioKind); a.ratio == nil {
		a.ratio = new(ratioParts)
		a.ratio.splitter.prepare()
	}
	r, t := a.ratio, &a.tally
	for p := range a.parts(first, len(numerators)) {
		x := p.of(numerators, &a.padded)
		y, quotients, uncounted := r.gated[:len(x)], r.quotients[:len(x)], r.uncounted[:p.runs]
		low, high, present := a.scan(p, x)
		if present == 0 {
			continue
		}
		divide(x, p.of(denominators, &r.padded), quotients, y)
		xSplit := a.splitter.split(p.batch, p.runs, max(-low, high), &a.values)
		if !xSplit {
			t.values.addEach(p.first, x)
		}
		low, high, _ = scan(y, r.splitter.rest[:], uncounted)
		ySplit := r.splitter.split(p.batch, p.runs, max(-low, high), &r.denominators)
		if !ySplit {
			t.denominators.addEach(p.first, y)
		}
		if xSplit && ySplit {
			r.products.add(&a.splitter, &r.splitter)
		} else {
			t.products.addProducts(x, y)
		}
		low, high, finite := scan(quotients, r.padded[:], uncounted)
		t.extremes.noteAmong(low, high, p.first, quotients)
		a.counter.add(withoutNaN(quotients, int(finite), &r.padded))
	}
}

func (a *Accumulator) flush() {
	t := &a.tally
	for batch := range a.counts {
		t.counts[batch] += a.counts[batch].sum()
	}
	clear(a.counts[:])
	a.values.flush(&t.values)
	if t.kind == ratioKind {
		a.ratio.denominators.flush(&t.denominators)
		a.ratio.products.flush(&t.products)
	}
	a.pending = 0
}

type binBuffer struct{ windowed, counted []bin }

// binBuffers is shared, since a worker finishes its many accumulators one at a time.
var binBuffers = sync.Pool{New: func() any { return new(binBuffer) }}

// Finish returns the summary of everything added, and empties a for reuse.
func (a *Accumulator) Finish() *Summary {
	t := &a.tally
	if t.kind == noKind {
		return new(Summary)
	}
	a.flush()
	buffers := binBuffers.Get().(*binBuffer)
	defer binBuffers.Put(buffers)
	t.histogram.bins = a.window.drain(buffers.windowed[:0])
	counted := a.counter.drain(buffers.counted[:0])
	t.histogram.merge(counted)
	summary := t.summary()
	buffers.windowed, buffers.counted = t.histogram.bins, counted.bins
	t.kind, t.histogram.bins = noKind, nil
	return summary
}

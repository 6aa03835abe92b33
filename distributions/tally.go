package distributions

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"
)

// BatchCount is the number of batches. Trial t is in batch (t / 8) mod 64.
const BatchCount = 64

const batchRun = 8

func batchOf(trial int64) uint64 { return uint64(trial) / batchRun % BatchCount }

type metricKind uint8

const (
	noKind metricKind = iota
	numberKind
	rateKind
	ratioKind
	labelKind
)

// A tally is all that is remembered of one metric, in a form that can grow.
// A Summary is a tally packed into bytes.
type tally struct {
	kind   metricKind
	first  int64             // the lowest trial with a value
	counts [BatchCount]int64 // trials with a value

	values       sums
	denominators sums  // of a ratio
	products     exact // of a ratio's two parts
	extremes     extremes
	histogram    histogram
	labels       []labelCount // sorted by name before packing
}

var tallies = sync.Pool{New: func() any { return new(tally) }}

type sums struct {
	totals  [BatchCount]exact
	squares exact
}

type labelCount struct {
	name  string
	first int64
	hits  [BatchCount]int64
}

// extremes holds the least and greatest values, and the lowest trial with each.
type extremes struct {
	min, max           float64
	minTrial, maxTrial int64
}

func noExtremes() extremes { return extremes{math.Inf(1), math.Inf(-1), -1, -1} }

func (e *extremes) note(v float64, trial int64) {
	if v < e.min || v == e.min && trial < e.minTrial {
		e.min, e.minTrial = v, trial
	}
	if v > e.max || v == e.max && trial < e.maxTrial {
		e.max, e.maxTrial = v, trial
	}
}

// noteAmong notes the extremes of the values of trials later than any noted before.
func (e *extremes) noteAmong(low, high float64, first int64, values []float64) {
	if low < e.min {
		e.min, e.minTrial = low, first+int64(slices.Index(values, low))
	}
	if high > e.max {
		e.max, e.maxTrial = high, first+int64(slices.Index(values, high))
	}
}

func (t *tally) reset(kind metricKind) {
	t.kind, t.first, t.counts, t.extremes = kind, math.MaxInt64, [BatchCount]int64{}, noExtremes()
	t.values = sums{}
	if kind == ratioKind {
		t.denominators, t.products = sums{}, exact{}
	}
	t.histogram, t.labels = histogram{bins: t.histogram.bins[:0]}, t.labels[:0]
}

// merge adds other, a tally of the same kind over other trials.
func (t *tally) merge(other *tally) {
	t.first = min(t.first, other.first)
	addCounts(&t.counts, &other.counts)
	t.values.add(&other.values)
	if t.kind == ratioKind {
		t.denominators.add(&other.denominators)
		t.products.add(&other.products)
	}
	if e := other.extremes; e.minTrial >= 0 {
		t.extremes.note(e.min, e.minTrial)
		t.extremes.note(e.max, e.maxTrial)
	}
	t.histogram.merge(other.histogram)
	for i := range other.labels {
		from := &other.labels[i]
		to := t.label(from.name)
		to.first = min(to.first, from.first)
		addCounts(&to.hits, &from.hits)
	}
}

// label returns the counts of a label, adding it in order if it is new.
func (t *tally) label(name string) *labelCount {
	i, found := slices.BinarySearchFunc(t.labels, name, func(l labelCount, name string) int { return strings.Compare(l.name, name) })
	if !found {
		t.labels = slices.Insert(t.labels, i, labelCount{name: name, first: math.MaxInt64})
	}
	return &t.labels[i]
}

func addCounts(to, from *[BatchCount]int64) {
	for batch, count := range from {
		to[batch] += count
	}
}

func sumCounts(counts *[BatchCount]int64) (n int64) {
	for _, count := range counts {
		n += count
	}
	return n
}

func (s *sums) add(other *sums) {
	for batch := range s.totals {
		s.totals[batch].add(&other.totals[batch])
	}
	s.squares.add(&other.squares)
}

// addEach adds the values of consecutive trials. It is slow, and takes any floats.
func (s *sums) addEach(first int64, values []float64) {
	for i, v := range values {
		if !math.IsNaN(v) {
			mantissa, exponent := unscale(v)
			s.totals[batchOf(first+int64(i))].addScaled(widen(mantissa), exponent)
		}
	}
	s.squares.addProducts(values, values)
}

func (s *sums) total() *big.Float {
	var total exact
	for batch := range s.totals {
		total.add(&s.totals[batch])
	}
	return total.big()
}

// moments returns the mean of n > 0 trials, the standard deviation and the mean's
// standard error. Nothing is rounded until the last division, so nothing cancels.
func (t *tally) moments(n int64) (mean, sd, stdErr float64) {
	if t.kind == ratioKind {
		mean, stdErr = t.ratioMoments(n)
		return mean, math.NaN(), stdErr
	}
	count, total := bigCount(n), t.values.total()
	mean = bigQuotient(total, count)
	if n < 2 {
		return mean, math.NaN(), math.NaN()
	}
	// variance = (n Σx² − (Σx)²) / (n (n − 1))
	spread := bigProduct(count, t.values.squares.big())
	spread.Sub(spread, bigProduct(total, total))
	sd = bigRoot(spread, bigProduct(count, bigCount(n-1)))
	return mean, sd, sd / math.Sqrt(float64(n))
}

// ratioMoments returns r = X / Y and its standard error by the delta method:
// the square root of n Σ(x − r y)² / ((n − 1) Y²), where X = Σx and Y = Σy.
func (t *tally) ratioMoments(n int64) (ratio, stdErr float64) {
	x, y := t.values.total(), t.denominators.total()
	if y.Sign() == 0 {
		return math.NaN(), math.NaN()
	}
	if n < 2 {
		return bigQuotient(x, y), math.NaN()
	}
	// Y² Σ(x − r y)² = Y² Σx² − 2 X Y Σxy + X² Σy²
	yy, cross := bigProduct(y, y), bigProduct(bigProduct(x, y), t.products.big())
	spread := bigProduct(yy, t.values.squares.big())
	spread.Add(spread, bigProduct(bigProduct(x, x), t.denominators.squares.big()))
	spread.Sub(spread, cross.Add(cross, cross))
	return bigQuotient(x, y), bigRoot(bigProduct(spread, bigCount(n)), bigProduct(bigProduct(yy, yy), bigCount(n-1)))
}

package caveat

import (
	"fmt"
	"math"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Student's interval falls short of its coverage by about skew² / 4n (Hall, 1992), and Cochran's rule
// asks for n > 25 skew². The samples whose intervals miss are those that understate the skew, so
// a number is held to twice that. A ratio's skew comes from 64 batches, and is too noisy for it.
const (
	trialsPerSquaredSkew  = 50
	batchesPerSquaredSkew = 25
	leastHeavySkew        = 3 // an exponential's is 2
	leastBatches          = 32
)

// HeavyTail reports whether so few trials carry a mean that its interval is too narrow. Wilson's
// interval needs no such test, so a rate never has one.
func HeavyTail(s *distributions.Summary, kind model.Kind) bool {
	if s.Law() != nil {
		return false
	}
	switch kind {
	case model.Number:
		least := max(leastHeavySkew, math.Sqrt(float64(s.N())/trialsPerSquaredSkew))
		// The skew is at most the farthest value's distance in deviations, which costs nothing to read.
		farthest := max(s.Max()-s.Mean(), s.Mean()-s.Min()) / s.SD()
		return farthest > least && math.Abs(skew(s)) > least
	case model.Ratio:
		return heavyBatches(s)
	}
	return false
}

// skew returns the mean cube of the values' distances from their mean, in deviations.
func skew(s *distributions.Summary) float64 {
	var sum float64
	for _, bin := range s.Bins() {
		// The point of the bin that is nearest the mean, so that a wide bin adds no skew of its own.
		z := (min(max(s.Mean(), bin.Low), bin.High) - s.Mean()) / s.SD()
		sum += float64(float64(bin.Count) * z * z * z)
	}
	return sum / float64(s.N())
}

// heavyBatches applies the rule to a ratio's residuals, x − r y, summed over each batch.
// With k batches, k / skew² is (Σd²)³ / (Σd³)².
func heavyBatches(s *distributions.Summary) bool {
	if e := s.Estimate(); s.N() < 8*leastBatches || !(e.StdErr > 1e-12*math.Abs(e.Value)) {
		return false
	}
	totals := s.Batches()
	var squares, cubes float64
	for batch, x := range totals.Numerators {
		d := x - float64(s.Mean()*totals.Denominators[batch])
		squares += float64(d * d)
		cubes += float64(d * d * d)
	}
	return squares*squares*squares < batchesPerSquaredSkew*cubes*cubes
}

// Shaky reports whether a heavy tail could explain why an estimate clears a level: its interval would not, were it twice as wide.
func Shaky(e answer.Estimate, level float64, kind model.Kind, of ...*distributions.Summary) bool {
	if Leeway(e, level) > (e.High-e.Low)/2 {
		return false
	}
	for _, s := range of {
		if HeavyTail(s, kind) {
			return true
		}
	}
	return false
}

// isNearlyConstant reports whether a number is skewed only by a few odd values that carry next to none of its
// mean, as when nearly every fight lasts 12 seconds and a few last 7. An interval too narrow would mislead nobody.
func isNearlyConstant(s *distributions.Summary, kind model.Kind) bool {
	const mostValues, mostOdd, mostError = 16, 0.1, 0.01 // the error is a share of the mean
	if kind != model.Number || !s.Exact() || s.Estimate().StdErr >= mostError*math.Abs(s.Mean()) {
		return false
	}
	return float64(s.Differing()) <= mostOdd*float64(s.N()) && len(s.Bins()) <= mostValues
}

// HeavyTailWarnings names those of some metrics that have a heavy tail in any cell.
func HeavyTailWarnings(r *montecarlo.Result, metrics ...string) []string {
	kinds := map[string]model.Kind{}
	for _, metric := range r.Metrics {
		kinds[metric.Name] = metric.Kind
	}
	var heavy []string
	first := -1
	for _, metric := range metrics {
		for index, cell := range r.Cells {
			if s := cell.Metric(metric); !HeavyTail(s, kinds[metric]) || isNearlyConstant(s, kinds[metric]) {
				continue
			}
			if first < 0 {
				first = index
			}
			heavy = append(heavy, metric)
			break
		}
	}
	if len(heavy) == 0 {
		return nil
	}
	return []string{tailOpening + fmt.Sprintf("%s is too heavy for %s%s: a few of them carry the mean, so its interval may be too narrow. Raise --trials, or go by a quantile.",
		answer.List(heavy), digits.Counted(r.Cells[first].Trials, "trial"), in(r, first))}
}

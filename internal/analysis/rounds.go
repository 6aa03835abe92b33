package analysis

import (
	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// LeastTrials fill two batches, the fewest that show noise.
	LeastTrials = 16
	// LeastValues is what a metric that is often None needs in a cell to count there.
	LeastValues = 30
)

// RoundSizes returns the numbers of trials at which a sequential test is judged: rising by factor, up to most.
func RoundSizes(most, factor int64) []int64 {
	const unit, latestStart = 8 * int64(Batches), 4096 // whole units leave the batches equal
	first := min(max(most/16/unit, 1)*unit, latestStart)
	var sizes []int64
	for size := first; size+size/2 <= most; size *= factor {
		sizes = append(sizes, size)
	}
	return append(sizes, most)
}

// HasValues reports whether a summary rests on at least so many trials. An exact one rests on all that there could be.
func HasValues(s *distributions.Summary, least int64) bool { return s.Law() != nil || s.N() >= least }

// HasMean reports whether a summary's mean can be compared: it has an interval, or is exact.
func HasMean(s *distributions.Summary) bool {
	e := s.Estimate()
	return answer.Finite(e.Low) || e.Exact && answer.Finite(e.Value)
}

// CanJudgeEarly reports whether a summary may be judged before the last round. A number
// that has hardly varied may be hiding a rare, large value.
func CanJudgeEarly(s *distributions.Summary, rate bool) bool {
	return s.Law() != nil || s.N() >= LeastValues && (rate || s.Differing() >= LeastValues || s.N() >= montecarlo.DefaultTrials)
}

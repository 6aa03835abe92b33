package analysis

import (
	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
)

// UsualRisk is the chance that a 95% interval misses.
const UsualRisk = 0.05

// RankingRisk is the chance that any two equal builds are ranked apart. It is half the
// usual risk, so that a few hundred seeds, which are noisy themselves, also show under 5%.
const RankingRisk = UsualRisk / 2

// Critical returns the t value that noise passes, in either direction, with the given risk.
func Critical(risk float64, df int) float64 {
	return distributions.Critical(1-risk, float64(max(df, 1)))
}

// Difference returns a less b, paired, with an interval that misses with the given risk.
func Difference(a, b *distributions.Summary, risk float64) answer.Estimate {
	if a.Law() != nil && b.Law() != nil {
		return MeanOf(a, false).Minus(MeanOf(b, false)).Estimate(risk)
	}
	d := distributions.Difference(a, b)
	low, high := d.Interval(1 - risk)
	return answer.Estimate{Value: d.Value, Low: low, High: high}
}

// Mean returns a summary's mean, with an interval that misses with the given risk.
func Mean(s *distributions.Summary, risk float64) answer.Estimate {
	if s.Law() != nil && s.Mean() == 0 && s.Min() != 0 {
		return MeanOf(s, false).Estimate(risk) // which knows a mean of 0 from rounding
	}
	low, high := s.Interval(1 - risk)
	return answer.Estimate{Value: s.Mean(), Low: low, High: high, Exact: s.Law() != nil}
}

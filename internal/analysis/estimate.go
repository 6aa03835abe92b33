package analysis

import (
	"math"

	"github.com/swingset/swingset/distributions"
)

// usualRisk is the chance that a 95% interval misses.
const usualRisk = 0.05

func exactly(value float64) Estimate { return Estimate{value, value, value} }

func around(value, margin float64) Estimate {
	margin = float64(margin)
	return Estimate{value, value - margin, value + margin}
}

func unknown() Estimate { return exactly(math.NaN()) }

func fromInterval(e distributions.Estimate) Estimate { return Estimate{e.Value, e.Low, e.High} }

// times returns e multiplied by a positive factor.
func (e Estimate) times(factor float64) Estimate {
	return Estimate{e.Value * factor, e.Low * factor, e.High * factor}
}

// critical returns the t value that noise passes, in either direction, with the given risk.
func critical(risk float64, df int) float64 {
	return distributions.Critical(1-risk, float64(max(df, 1)))
}

// difference returns a less b, paired, with an interval that misses with the given risk.
func difference(a, b *distributions.Summary, risk float64) Estimate {
	d := distributions.Difference(a, b)
	low, high := d.Interval(1 - risk)
	return Estimate{d.Value, low, high}
}

// side returns 1 if e's interval is above level, -1 if it is below, and otherwise 0.
func (e Estimate) side(level float64) int {
	switch {
	case e.Low > level:
		return 1
	case e.High < level:
		return -1
	}
	return 0
}

// share keeps an estimate of a share from 0 to 1.
func (e Estimate) share() Estimate {
	clamp := func(x float64) float64 { return min(max(x, 0), 1) }
	return Estimate{clamp(e.Value), clamp(e.Low), clamp(e.High)}
}

// mean returns a summary's mean, with an interval that misses with the given risk.
func mean(s *distributions.Summary, risk float64) Estimate {
	low, high := s.Interval(1 - risk)
	return Estimate{s.Mean(), low, high}
}

package optimize

import (
	"math"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// An excess is a requirement's left side less its right, and the least that is more than rounding.
type excess struct {
	answer.Estimate
	roundoff float64
}

// fixedPart returns the excess of the terms that need no trials. Texts that differ have an excess of 1.
func (r *requirement) fixedPart(valueOn func(axis int) any) excess {
	if r.texts != nil {
		read := func(o operand) any {
			if o.axis < 0 {
				return o.fixed
			}
			return valueOn(o.axis)
		}
		return excess{Estimate: answer.Exactly(numberOf(read(r.texts[0]) != read(r.texts[1])))}
	}
	sum, size := r.constant, math.Abs(r.constant)
	for _, t := range r.axes {
		x := float64(t.factor * numberOf(valueOn(t.axis)))
		sum, size = sum+x, size+math.Abs(x)
	}
	return excess{answer.Exactly(sum), size * analysis.Roundoff}
}

// excessIn returns the excess in a cell, with an interval that misses with the given risk.
func (r *requirement) excessIn(cell *montecarlo.Cell, valueOn func(axis int) any, risk float64) excess {
	e := r.fixedPart(valueOn)
	if len(r.metrics) == 0 {
		return e
	}
	fixed := e.Value
	summaries, allOrNone := make([]*distributions.Summary, len(r.metrics)), true
	for i, t := range r.metrics {
		s := cell.Metric(t.name)
		summaries[i] = s
		e.Value += float64(t.factor * s.Mean())
		e.roundoff += float64(math.Abs(t.factor*s.Mean()) * analysis.Roundoff)
		allOrNone = allOrNone && (s.Mean() == 0 || s.Mean() == 1) && s.Differing() == 0
	}
	switch {
	case cell.IsExact() && answer.Finite(e.Value):
		return r.exactExcess(fixed, summaries, e.roundoff)
	case !answer.Finite(e.Value), allOrNone && e.Value == 0:
		// No interval of a rate ends at 0% or 100%, so "dies<=0" is met if no trial breaks it.
		e.Low, e.High = e.Value, e.Value
	case len(r.metrics) == 1:
		mean, factor := analysis.Mean(summaries[0], risk), r.metrics[0].factor
		low, high := fixed+float64(factor*mean.Low), fixed+float64(factor*mean.High)
		e.Low, e.High = min(low, high), max(low, high)
	default:
		e.Low, e.High = distributions.Jackknife(func(means []float64) float64 {
			sum := fixed
			for i, t := range r.metrics {
				sum += float64(t.factor * means[i])
			}
			return sum
		}, summaries...).Interval(1 - risk)
	}
	return e
}

// exactExcess returns the excess of exact means. Their bounds allow for rounding, so any excess that they leave is real.
func (r *requirement) exactExcess(fixed float64, summaries []*distributions.Summary, roundoff float64) excess {
	sum := analysis.Constant(fixed)
	for i, t := range r.metrics {
		sum = analysis.Combine(1, sum, t.factor, analysis.MeanOf(summaries[i], false))
	}
	e := sum.Estimate(analysis.UsualRisk)
	if e.Side(0) != 0 {
		roundoff = min(roundoff, math.Abs(e.Low)/2, math.Abs(e.High)/2)
	}
	return excess{e, roundoff}
}

// holdsAt reports whether an excess of x meets the requirement.
func (r *requirement) holdsAt(x, roundoff float64) bool {
	switch r.relation {
	case "<=":
		return x <= roundoff
	case "<":
		return x < -roundoff
	case ">=":
		return x >= -roundoff
	case ">":
		return x > roundoff
	case "=":
		return math.Abs(x) <= roundoff
	}
	return math.Abs(x) > roundoff
}

// judge says whether all of an excess's interval meets the requirement, or none of it. A metric with no value fails.
func (r *requirement) judge(e excess) answer.Verdict {
	if !answer.Finite(e.Value) {
		return answer.Fail
	}
	if math.IsNaN(e.Low) || math.IsNaN(e.High) {
		return answer.Undecided
	}
	nearestZero := min(max(0, e.Low), e.High)
	low, middle, high := r.holdsAt(e.Low, e.roundoff), r.holdsAt(nearestZero, e.roundoff), r.holdsAt(e.High, e.roundoff)
	switch {
	case low && middle && high:
		return answer.Pass
	case low || middle || high:
		return answer.Undecided
	}
	return answer.Fail
}

// shortfall returns how far an excess is from meeting the requirement, as a share of the size of its terms.
func (r *requirement) shortfall(e excess) float64 {
	switch {
	case !answer.Finite(e.Value):
		return 1
	case r.holdsAt(e.Value, e.roundoff):
		return 0
	case e.roundoff == 0:
		return 1
	}
	// Beside a limit of 0, every miss is all of the terms' size. The second part still ranks those.
	miss := math.Abs(e.Value)
	return float64(max(miss, e.roundoff)/e.roundoff*analysis.Roundoff) + float64(miss*1e-9)
}

// worse returns the verdict on two things that must both hold.
func worse(a, b answer.Verdict) answer.Verdict {
	if b.Tone().Rank() < a.Tone().Rank() {
		return b
	}
	return a
}

package analysis

import (
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
)

const (
	// Batches is the number of groups into which every cell's trials are dealt.
	Batches = distributions.BatchCount
	// Roundoff is the relative difference that floating-point arithmetic alone can make.
	Roundoff = 1e-11
)

// A Combination is a mean, or a weighted sum of means, with the way it moves when
// each batch of trials is left out. Cells share their batches, so the luck
// that they have in common cancels when combinations are subtracted.
type Combination struct {
	Value   float64
	shifts  [Batches]float64 // centred and scaled: their squares sum to the jackknife variance
	Batches int              // the fewest batches behind any part
	unseen  float64          // the variance that one unseen event in each rate would add
	jump    float64          // the most that one trial of a rate can move Value
	// Bias is the most that trials which it leaves out could move it. It widens [Combination.Estimate].
	Bias     float64
	Roundoff float64 // the most that rounding can have moved Value

	// An exact part has no noise, but bounds. They lie so far below and above Value.
	below, above    float64
	size            float64 // of the terms that were added up, by which rounding is judged
	solved, sampled bool    // it has such parts
}

// MeanOf returns the mean of one metric in one cell. It shows no noise if one batch holds every value.
func MeanOf(s *distributions.Summary, rate bool) *Combination {
	c := &Combination{Value: s.Mean(), Roundoff: math.Abs(s.Mean()) * Roundoff, sampled: s.Law() == nil}
	if law := s.Law(); law != nil {
		c.Batches, c.solved = Batches, true
		c.below, c.above, c.size = law.Mean-law.Low, law.High-law.Mean, math.Abs(law.Mean)
		if !rate && !(law.Min >= 0) && answer.Finite(law.SD) { // gains and losses may have cancelled
			c.size += law.SD
		}
		return c
	}
	if rate {
		c.jump = 1 / float64(s.N())
		c.unseen = c.jump * c.jump
	}
	totals := s.Batches()
	var numerator, denominator, centre float64
	var used []int
	for b, d := range totals.Denominators {
		numerator += totals.Numerators[b]
		denominator += d
		if d != 0 || totals.Numerators[b] != 0 {
			used = append(used, b)
		}
	}
	c.Batches = len(used)
	if slices.Contains(totals.Denominators[:], denominator) {
		return c
	}
	for _, b := range used {
		c.shifts[b] = (numerator-totals.Numerators[b])/(denominator-totals.Denominators[b]) - numerator/denominator
		centre += c.shifts[b] / float64(c.Batches)
	}
	scale := math.Sqrt(float64(c.Batches-1) / float64(c.Batches))
	for _, b := range used {
		c.shifts[b] = (c.shifts[b] - centre) * scale
	}
	return c
}

// Constant returns a combination that has no noise.
func Constant(value float64) *Combination {
	return &Combination{Value: value, Batches: Batches, size: math.Abs(value)}
}

// IsExact reports whether it is made of exact means alone.
func (c *Combination) IsExact() bool { return c.solved && !c.sampled }

// bounds returns how far below and above its value the exact parts of weight×c may lie.
func (c *Combination) bounds(weight float64) (below, above float64) {
	switch {
	case weight > 0:
		return weight * c.below, weight * c.above
	case weight < 0:
		return -weight * c.above, -weight * c.below
	}
	return 0, 0 // even if they are infinite
}

// Combine returns u×a + v×b.
func Combine(u float64, a *Combination, v float64, b *Combination) *Combination {
	c := &Combination{
		Value:    float64(u*a.Value) + float64(v*b.Value),
		Batches:  min(a.Batches, b.Batches),
		unseen:   float64(u*u*a.unseen) + float64(v*v*b.unseen),
		jump:     max(math.Abs(u*a.jump), math.Abs(v*b.jump)),
		Bias:     math.Abs(u*a.Bias) + math.Abs(v*b.Bias),
		Roundoff: math.Abs(u*a.Roundoff) + math.Abs(v*b.Roundoff),
		size:     math.Abs(u*a.size) + math.Abs(v*b.size),
		solved:   a.solved || b.solved,
		sampled:  a.sampled || b.sampled,
	}
	if c.solved {
		aBelow, aAbove := a.bounds(u)
		bBelow, bAbove := b.bounds(v)
		c.below, c.above = float64(aBelow)+float64(bBelow), float64(aAbove)+float64(bAbove)
	}
	for i := range c.shifts {
		c.shifts[i] = float64(u*a.shifts[i]) + float64(v*b.shifts[i])
	}
	return c
}

// Minus returns c less other.
func (c *Combination) Minus(other *Combination) *Combination { return Combine(1, c, -1, other) }

// Covariance returns the jackknife covariance of two combinations.
func (c *Combination) Covariance(other *Combination) float64 {
	var sum float64
	for i, shift := range c.shifts {
		sum += float64(shift * other.shifts[i])
	}
	return sum
}

// StdErr returns the standard error for tests, which is never 0 for a rate. The bounds of exact parts count in full.
func (c *Combination) StdErr() float64 {
	return math.Sqrt(c.Covariance(c)+c.unseen) + c.Roundoff + max(c.below, c.above)
}

// Redrawn returns a value that the trials might as well have given, from standard normal draws. Combinations
// that are given the same weights for their batches keep the luck that they share. own is for unseen events.
func (c *Combination) Redrawn(weights *[Batches]float64, own float64) float64 {
	value := c.Value + float64(own*math.Sqrt(c.unseen))
	for i, shift := range c.shifts {
		value += float64(weights[i] * shift)
	}
	return value
}

// Sign returns 1 or -1 if c is more than z standard errors from zero, and otherwise 0.
func (c *Combination) Sign(z float64) int {
	if c.IsExact() {
		return c.bounded().Side(0)
	}
	if !(math.Abs(c.Value) > z*c.StdErr()) {
		return 0
	}
	return SignOf(c.Value)
}

// SignOf returns 1, 0 or -1.
func SignOf(x float64) int {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// Estimate returns a sum of rates with an interval that misses with the given risk.
// Under ten differing trials, it is widened by Wilson's bound on unseen events.
func (c *Combination) Estimate(risk float64) answer.Estimate {
	if c.IsExact() {
		return c.bounded()
	}
	value, variance := c.Value, c.Covariance(c)
	if math.Abs(value) <= c.Roundoff {
		value = 0
	}
	if c.Batches < 2 {
		return answer.Estimate{Value: value, Low: math.Inf(-1), High: math.Inf(1)}
	}
	t := Critical(risk, c.Batches-1)
	margin := float64(t * math.Sqrt(variance))
	if variance < 10*c.jump*c.jump {
		margin += float64(t * t * c.jump)
	}
	return answer.Around(value, margin+c.Bias+max(c.below, c.above))
}

// bounded returns an exact combination with its bounds. One that cannot be told from 0, though its bounds are tight, is 0.
func (c *Combination) bounded() answer.Estimate {
	const rounding = 1e-14 // of the sum itself
	slack := float64(rounding*c.size) + c.Bias
	e := answer.Estimate{Value: c.Value, Low: c.Value - c.below - slack, High: c.Value + c.above + slack, Exact: true}
	if e.Side(0) == 0 && e.High-e.Low <= answer.Resolution*c.size {
		return answer.Certainly(0)
	}
	return e
}

// Quotient returns top over bottom with Fieller's interval: the values q for which
// top − q×bottom is within noise of zero. It fails if bottom itself may be zero.
func Quotient(top, bottom *Combination) (answer.Estimate, bool) {
	t := Critical(UsualRisk, min(top.Batches, bottom.Batches)-1)
	if bottom.Sign(t) == 0 {
		return answer.Estimate{}, false
	}
	if top.IsExact() && bottom.IsExact() {
		return exactQuotient(top.bounded(), bottom.bounded()), true
	}
	// Solving around the point estimate keeps a narrow interval from cancelling away.
	q := top.Value / bottom.Value
	rest := Combine(1, top, -q, bottom)
	if math.Sqrt(rest.Covariance(rest)) <= rest.Roundoff {
		return answer.Exactly(q), true
	}
	a := float64(bottom.Value*bottom.Value) - float64(t*t*bottom.Covariance(bottom))
	b := float64(t * t * rest.Covariance(bottom))
	root := math.Sqrt(float64(b*b) + float64(a*t*t*rest.Covariance(rest)))
	return answer.Estimate{Value: q, Low: q + (-b-root)/a, High: q + (-b+root)/a}, true
}

func exactQuotient(top, bottom answer.Estimate) answer.Estimate {
	corners := []float64{top.Low / bottom.Low, top.Low / bottom.High, top.High / bottom.Low, top.High / bottom.High}
	return answer.Estimate{Value: top.Value/bottom.Value + 0, Low: slices.Min(corners) + 0, High: slices.Max(corners) + 0, Exact: true}
}

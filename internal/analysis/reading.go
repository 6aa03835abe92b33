package analysis

import (
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
)

const (
	batches = distributions.BatchCount
	// roundoff is the relative difference that floating-point arithmetic alone can make.
	roundoff = 1e-11
)

// A reading is a mean, or a weighted sum of means, with the way it moves when
// each batch of trials is left out. Cells share their batches, so the luck
// that they have in common cancels when readings are subtracted.
type reading struct {
	value  float64
	shifts [batches]float64 // centred and scaled: their squares sum to the jackknife variance
	used   int              // the fewest batches behind any part
	unseen float64          // the variance that one unseen event in each rate would add
	jump   float64          // the most that one trial of a rate can move value
	fuzz   float64          // the most that rounding can have moved value
}

// read returns the mean of one metric in one cell. It shows no noise if one batch holds every value.
func read(s *distributions.Summary, rate bool) *reading {
	r := &reading{value: s.Mean(), fuzz: math.Abs(s.Mean()) * roundoff}
	if rate {
		r.jump = 1 / float64(s.N())
		r.unseen = r.jump * r.jump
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
	if r.used = len(used); slices.Contains(totals.Denominators[:], denominator) {
		return r
	}
	for _, b := range used {
		r.shifts[b] = (numerator-totals.Numerators[b])/(denominator-totals.Denominators[b]) - numerator/denominator
		centre += r.shifts[b] / float64(r.used)
	}
	scale := math.Sqrt(float64(r.used-1) / float64(r.used))
	for _, b := range used {
		r.shifts[b] = (r.shifts[b] - centre) * scale
	}
	return r
}

// constant returns a reading that has no noise.
func constant(value float64) *reading { return &reading{value: value, used: batches} }

// mix returns u×a + v×b.
func mix(u float64, a *reading, v float64, b *reading) *reading {
	r := &reading{
		value:  float64(u*a.value) + float64(v*b.value),
		used:   min(a.used, b.used),
		unseen: float64(u*u*a.unseen) + float64(v*v*b.unseen),
		jump:   max(math.Abs(u*a.jump), math.Abs(v*b.jump)),
		fuzz:   math.Abs(u*a.fuzz) + math.Abs(v*b.fuzz),
	}
	for i := range r.shifts {
		r.shifts[i] = float64(u*a.shifts[i]) + float64(v*b.shifts[i])
	}
	return r
}

func (r *reading) minus(other *reading) *reading { return mix(1, r, -1, other) }

func (r *reading) covariance(other *reading) float64 {
	var sum float64
	for i, shift := range r.shifts {
		sum += float64(shift * other.shifts[i])
	}
	return sum
}

// noise returns the standard error for tests, which is never 0 for a rate.
func (r *reading) noise() float64 { return math.Sqrt(r.covariance(r)+r.unseen) + r.fuzz }

// sign returns 1 or -1 if r is more than z standard errors from zero, and otherwise 0.
func (r *reading) sign(z float64) int {
	if !(math.Abs(r.value) > z*r.noise()) {
		return 0
	}
	return signOf(r.value)
}

func signOf(x float64) int {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// estimate returns a sum of rates with an interval that misses with the given risk.
// Under ten differing trials, it is widened by Wilson's bound on unseen events.
func (r *reading) estimate(risk float64) Estimate {
	value, variance := r.value, r.covariance(r)
	if math.Abs(value) <= r.fuzz {
		value = 0
	}
	if r.used < 2 {
		return Estimate{value, math.Inf(-1), math.Inf(1)}
	}
	t := critical(risk, r.used-1)
	margin := float64(t * math.Sqrt(variance))
	if variance < 10*r.jump*r.jump {
		margin += float64(t * t * r.jump)
	}
	return around(value, margin)
}

// quotient returns top over bottom with Fieller's interval: the values q for which
// top − q×bottom is within noise of zero. It fails if bottom itself may be zero.
func quotient(top, bottom *reading) (Estimate, bool) {
	t := critical(usualRisk, min(top.used, bottom.used)-1)
	if bottom.sign(t) == 0 {
		return Estimate{}, false
	}
	// Solving around the point estimate keeps a narrow interval from cancelling away.
	q := top.value / bottom.value
	rest := mix(1, top, -q, bottom)
	if math.Sqrt(rest.covariance(rest)) <= rest.fuzz {
		return exactly(q), true
	}
	a := float64(bottom.value*bottom.value) - float64(t*t*bottom.covariance(bottom))
	b := float64(t * t * rest.covariance(bottom))
	root := math.Sqrt(float64(b*b) + float64(a*t*t*rest.covariance(rest)))
	return Estimate{q, q + (-b-root)/a, q + (-b+root)/a}, true
}

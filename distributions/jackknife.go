package distributions

import (
	"math"
	"slices"
)

// leastDiffering is the number of differing batches below which evidence is thin.
const leastDiffering = 10

// Difference estimates a's mean minus b's. See [Jackknife].
func Difference(a, b *Summary) Estimate {
	if (a.law == nil) != (b.law == nil) && a.n > 0 && b.n > 0 {
		return mixedDifference(a.Estimate(), b.Estimate())
	}
	return Jackknife(func(means []float64) float64 { return means[0] - means[1] }, a, b)
}

// Jackknife estimates a smooth function of the means of several summaries, by
// leaving out one batch at a time from all of them together. Luck that they share
// cancels, and the interval is as true of summaries that share none or that differ
// in their numbers of trials. f must neither keep nor change its argument.
func Jackknife(f func(means []float64) float64, of ...*Summary) Estimate {
	if slices.ContainsFunc(of, func(s *Summary) bool { return s.law != nil }) {
		return propagate(f, of)
	}
	j := jackknife{f: f, of: of, batches: make([]Batches, len(of)), means: make([]float64, len(of)), moved: make([]float64, len(of))}
	for i, s := range of {
		j.batches[i], j.means[i] = s.Batches(), s.Mean()
	}
	e := Estimate{Value: f(j.means)}
	e.StdErr, e.DF = j.stdErr(e.Value)
	if math.IsNaN(e.StdErr) {
		e.StdErr, e.DF = j.unpairedStdErr(e.Value)
	}
	if e.Thin = j.differing(e.Value) < leastDiffering; e.Thin {
		e.jump = j.jump(e.Value)
	}
	e.Low, e.High = e.Interval(Confidence)
	return e
}

// mixedDifference returns a less b, where one is exact and the other sampled.
func mixedDifference(a, b Estimate) Estimate {
	return Estimate{
		Value: a.Value - b.Value, Low: a.Low - b.High, High: a.High - b.Low,
		StdErr: a.StdErr + b.StdErr, DF: min(a.DF, b.DF), parts: &[2]Estimate{a, b},
	}
}

type jackknife struct {
	f            func([]float64) float64
	of           []*Summary
	batches      []Batches
	means, moved []float64
}

// stdErr returns √((k − 1)/k × Σ(θ_b − θ̄)²) over the k batches in use, where θ_b
// is the estimate without batch b. It is NaN if one batch holds all of a summary.
func (j *jackknife) stdErr(value float64) (stdErr, df float64) {
	totals := make([][2]float64, len(j.of))
	for i := range j.batches {
		for batch := range BatchCount {
			totals[i][0] += j.batches[i].Numerators[batch]
			totals[i][1] += j.batches[i].Denominators[batch]
		}
	}
	var k, sum, squares float64
	for batch := range BatchCount {
		used := false
		for i, mean := range j.means {
			x, y := j.batches[i].Numerators[batch], j.batches[i].Denominators[batch]
			if used = used || x != 0 || y != 0; y == totals[i][1] {
				return math.NaN(), 0
			}
			j.moved[i] = mean - (x-float64(mean*y))/(totals[i][1]-y)
		}
		if used {
			shift := j.f(j.moved) - value
			k, sum, squares = k+1, sum+shift, squares+float64(shift*shift)
		}
	}
	return math.Sqrt(max(squares-sum*sum/k, 0) * (k - 1) / k), k - 1
}

// unpairedStdErr bounds the standard error whatever the correlation, for trials
// too few to fill two batches.
func (j *jackknife) unpairedStdErr(value float64) (stdErr, df float64) {
	df = math.Inf(1)
	for i, s := range j.of {
		e := s.Estimate()
		stdErr, df = stdErr+j.effect(value, i, e.StdErr), min(df, e.DF)
	}
	return stdErr, df
}

// effect returns how far the estimate moves when one mean moves by step.
func (j *jackknife) effect(value float64, i int, step float64) float64 {
	copy(j.moved, j.means)
	j.moved[i] += step
	return math.Abs(j.f(j.moved) - value)
}

// differing returns how many batches, each taken alone, give another estimate
// than the commonest.
func (j *jackknife) differing(value float64) int {
	var rounding float64
	for i, mean := range j.means {
		rounding += j.effect(value, i, float64(mean*0x1p-48))
	}
	estimates := make([]float64, 0, BatchCount)
	for batch := range BatchCount {
		for i := range j.moved {
			j.moved[i] = j.batches[i].Numerators[batch] / j.batches[i].Denominators[batch]
		}
		if slices.ContainsFunc(j.moved, math.IsNaN) {
			continue
		}
		if estimate := j.f(j.moved); !math.IsNaN(estimate) {
			estimates = append(estimates, estimate)
		}
	}
	slices.Sort(estimates)
	commonest, start := 0, 0
	for end, estimate := range estimates {
		for estimate-estimates[start] > rounding {
			start++
		}
		commonest = max(commonest, end-start+1)
	}
	return len(estimates) - commonest
}

// jump returns the most that the estimate would move if one trial went from one
// end of its range to the other. A number that never varied takes the range of all.
func (j *jackknife) jump(value float64) (jump float64) {
	all := noExtremes()
	for _, s := range j.of {
		all.note(s.Min(), 0)
		all.note(s.Max(), 0)
	}
	for i, s := range j.of {
		reach := s.Max() - s.Min()
		if s.kind == rateKind {
			reach = 1
		} else if reach == 0 {
			reach = all.max - all.min
		}
		if effect := j.effect(value, i, reach/float64(s.n)); effect > jump {
			jump = effect
		}
	}
	return jump
}

package exact

import (
	"math"
	"slices"
)

// A tally is what one weighted sum of counters comes to, at the ends that have those weights.
type tally struct {
	factors []float64 // for each of a column's counters; NaN if it is 0 at all these ends
	ends    []int32
	// sums, magnitudes and squares have the expected sum, the same with each step taken as positive, and the expected square.
	sums, magnitudes, squares *tide
	levels                    *levels // nil if its values could not be listed
}

// talliesOf returns the tallies of a column that is worked out at the end.
func (r *run) talliesOf(index int) []*tally {
	if known, ok := r.tallies[index]; ok {
		return known
	}
	c := &r.columns[index]
	var all []*tally
	var isUsed [][]bool
	for i, e := range r.ends {
		if e.fate != finished || e.results[c.first] == 0 {
			continue
		}
		factors := e.results[c.first+2:][:len(c.counters)]
		if len(all) > 0 && isUsed == nil && !slices.Equal(all[0].factors, factors) {
			isUsed = r.whereUsed(c.counters)
		}
		factors = slices.Clone(factors)
		for k := range isUsed {
			factors[k] = either(isUsed[k][i], factors[k], math.NaN())
		}
		r.solver.spend(len(all) * len(factors))
		found := slices.IndexFunc(all, func(t *tally) bool { return t.admit(factors) })
		if found < 0 {
			found, all = len(all), append(all, &tally{factors: factors})
		}
		all[found].ends = append(all[found].ends, int32(i))
	}
	for _, t := range all {
		r.solveTally(t, c.counters, len(all))
	}
	r.tallies[index] = all
	return all
}

// admit takes in factors that agree with t's, and reports whether they do.
func (t *tally) admit(factors []float64) bool {
	for k, factor := range factors {
		if factor != t.factors[k] && !math.IsNaN(factor) && !math.IsNaN(t.factors[k]) {
			return false
		}
	}
	for k, factor := range factors {
		if !math.IsNaN(factor) {
			t.factors[k] = factor
		}
	}
	return true
}

// whereUsed says for each counter at which ends it may not be 0.
func (r *run) whereUsed(counters []int) (isUsed [][]bool) {
	for _, counter := range counters {
		steps := r.stepsOf([]int{counter}, []float64{1})
		added := r.newTide()
		r.weigh(r.flow, mapped(steps, math.Abs), added)
		r.spread(added, nil)
		isUsed = append(isUsed, mapped(added.ends, func(t total) bool { return t.value() > 0 }))
	}
	return isUsed
}

// stepsOf returns what each label adds to a sum of counters.
func (r *run) stepsOf(counters []int, factors []float64) []float64 {
	r.solver.spend(costOfInstruction * len(r.labels))
	factorOf := make([]float64, r.counters)
	for k, counter := range counters {
		factorOf[counter] = either(math.IsNaN(factors[k]), 0, factors[k])
	}
	steps := make([]float64, len(r.labels))
	for i := 1; i < len(steps); i++ {
		l := r.labels[i]
		steps[i] = steps[l.before]
		if l.kind == counts && factorOf[l.slot] != 0 {
			steps[i] += factorOf[l.slot] * math.Float64frombits(l.bits)
		}
	}
	return steps
}

// solveTally finds the moments. Along an edge with step d, a sum S becomes S + d, and its square S² + 2dS + d².
func (r *run) solveTally(t *tally, counters []int, rivals int) {
	steps := r.stepsOf(counters, t.factors)
	rises, falls := slices.Max(steps) > 0, slices.Min(steps) < 0
	t.sums, t.squares = r.newTide(), r.newTide()
	t.magnitudes = t.sums
	if !rises && !falls {
		t.levels = &levels{reached: r.atLevel(nil, 0, r.flow), tail: r.newTide()}
		return
	}
	r.weigh(r.flow, steps, t.sums)
	r.spread(t.sums, nil)
	r.weigh(r.flow, mapped(steps, func(d float64) float64 { return d * d }), t.squares)
	r.weigh(t.sums, mapped(steps, func(d float64) float64 { return 2 * d }), t.squares)
	r.spread(t.squares, nil)
	if rises && falls {
		t.magnitudes = r.newTide()
		r.weigh(r.flow, mapped(steps, math.Abs), t.magnitudes)
		r.spread(t.magnitudes, nil)
	} else {
		t.levels = r.climb(steps, t, rivals)
	}
	t.sums.states, t.squares.states, t.magnitudes.states = nil, nil, nil
}

func mapped[T, U any](all []T, f func(T) U) []U {
	results := make([]U, len(all))
	for i, x := range all {
		results[i] = f(x)
	}
	return results
}

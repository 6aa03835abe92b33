package optimize

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Kins are also learnt from results. If worths simply added up, a fit of one worth to each value would leave
// only noise. Two values whose combinations beat the fit by more than noise have a synergy, as two pieces of a set do.

const (
	// fitPasses is how often the fit goes through the axes.
	fitPasses = 12
	// leastSynergy is the number of standard errors by which a pair must beat the fit.
	leastSynergy = 3
	// mostLearnt bounds the kins that are learnt, and mostPartners the values that one is joined with.
	mostLearnt, mostPartners = 24, 5
)

// residuals returns what a least-squares fit of a worth to each band of each axis leaves of the merits, by backfitting.
func (s space) residuals(sample []combination, merits []float64) []float64 {
	left := slices.Clone(merits)
	for range fitPasses {
		for i := range s {
			totals, counts := make([]float64, s[i].bands()), make([]float64, s[i].bands())
			for k, c := range sample {
				totals[s[i].band(c[i])] += left[k]
				counts[s[i].band(c[i])]++
			}
			for k, c := range sample {
				band := s[i].band(c[i])
				left[k] -= totals[band] / counts[band]
			}
		}
	}
	return left
}

// synergies returns, for each choice, how many standard errors each partner that helps it does so by.
func (s space) synergies(sample []combination, residuals []float64) map[member]map[member]float64 {
	type sum struct{ total, count float64 }
	pairs := map[[2]member]sum{}
	var squares float64
	for k, c := range sample {
		squares += float64(residuals[k] * residuals[k])
		for i := range c {
			for j := range i {
				if !s[i].ordered && !s[j].ordered {
					pair := [2]member{{i, c[i]}, {j, c[j]}}
					pairs[pair] = sum{pairs[pair].total + residuals[k], pairs[pair].count + 1}
				}
			}
		}
	}
	variance := squares / float64(len(sample))
	partners := map[member]map[member]float64{}
	for pair, seen := range pairs {
		z := seen.total / math.Sqrt(seen.count*variance)
		for side := 0; side < 2 && z >= leastSynergy; side++ {
			if partners[pair[side]] == nil {
				partners[pair[side]] = map[member]float64{}
			}
			partners[pair[side]][pair[1-side]] = z
		}
	}
	return partners
}

func compareMembers(a, b member) int { return cmp.Or(a.axis-b.axis, a.place-b.place) }

// learnKins returns each choice with its best partners, the strongest kins first. The sample must not have been picked for merit.
func (s space) learnKins(sample []combination, merits []float64) []kin {
	partners := s.synergies(sample, s.residuals(sample, merits))
	strength := map[member]float64{}
	kins := map[member]kin{}
	for m, scores := range partners {
		best := slices.SortedFunc(maps.Keys(scores), func(a, b member) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), compareMembers(a, b)) })
		best = firstOf(best, mostPartners)
		for _, partner := range best {
			strength[m] += scores[partner]
		}
		kins[m] = slices.SortedFunc(slices.Values(append(best, m)), compareMembers)
	}
	var learnt []kin
	for _, m := range slices.SortedFunc(maps.Keys(kins), func(a, b member) int { return cmp.Or(cmp.Compare(strength[b], strength[a]), compareMembers(a, b)) }) {
		learnt = addKin(learnt, kins[m])
	}
	return firstOf(learnt, mostLearnt)
}

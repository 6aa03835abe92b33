package rare

import (
	"cmp"
	"math"
	"slices"
)

// Negligible reports whether no rare outcome could move a rate or a label by more than the question's margin.
func Negligible(q Question) bool { return min(MaxChance, Sightings/float64(q.Trials)) <= q.Margin }

// Unseen answers a question about the cell, with one outcome for each line.
//
// A line's outcomes are taken together, from the most extreme down, for as long as a run would
// barely see any of them. So a thousand prizes on one table count as the one jackpot that they are.
func (s *Survey) Unseen(q Question) []Outcome {
	mean, weight := s.usualMean(q.Metric)
	if weight == 0 {
		return nil
	}
	limit := min(MaxChance, Sightings/float64(q.Trials))
	// A line's streaks may be the very outcomes that its forks lead to, so they count only if those do not.
	type group struct {
		place   string
		streaks bool
	}
	groups := map[group][]effect{}
	for _, f := range s.findings {
		if g := (group{f.place, f.isStreak}); f.chance < limit {
			groups[g] = append(groups[g], effect{f.chance, f.effect(q.Metric, mean) / weight})
		}
	}
	chances, shifts := map[string]float64{}, map[string]float64{}
	for g, effects := range groups {
		chance, shift := extremes(effects, limit, q.Margin)
		if shift > q.Margin && (chances[g.place] == 0 || !g.streaks) {
			chances[g.place], shifts[g.place] = chance, shift
		}
	}
	var unseen []Outcome
	for place, chance := range chances {
		unseen = append(unseen, Outcome{place, chance, int64(math.Round(chance * float64(q.Trials)))})
	}
	slices.SortFunc(unseen, func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(shifts[b.Place], shifts[a.Place]), cmp.Compare(a.Place, b.Place))
	})
	return unseen
}

// An effect is what an outcome does to a metric in a trial that meets it.
type effect struct{ chance, size float64 }

// extremes gathers the largest effects until they shift the mean by more than margin, and then
// any others of about their size. It returns their chance, which it keeps under limit, and their shift.
func extremes(effects []effect, limit, margin float64) (chance, shift float64) {
	slices.SortStableFunc(effects, func(a, b effect) int { return cmp.Compare(math.Abs(b.size), math.Abs(a.size)) })
	least := 0.0
	for _, e := range effects {
		if chance+e.chance >= limit || math.Abs(e.size) < least {
			break
		}
		chance += e.chance
		shift += float64(e.chance * e.size)
		if least == 0 && math.Abs(shift) > margin {
			least = math.Abs(e.size) / 2
		}
	}
	return chance, math.Abs(shift)
}

// usualMean returns a metric's mean in the trials that were not forced, and the mean of its denominator.
func (s *Survey) usualMean(metric string) (mean, weight float64) {
	var total Reading
	for _, r := range s.usual {
		reading := r.reading(metric)
		total.Numerator += reading.Numerator
		total.Denominator += reading.Denominator
	}
	return total.Numerator / total.Denominator, math.Abs(total.Denominator) / float64(len(s.usual))
}

// effect returns the mean change in numerator − mean × denominator, which is what moves a ratio of
// totals. It is infinite if the outcome mostly ends in an error or an endless trial.
func (f *finding) effect(metric string, mean float64) float64 {
	total, compared, lost := 0.0, 0, 0
	for _, s := range f.samples {
		switch {
		case s.before.Metrics == nil:
		case s.after.Metrics == nil:
			lost++
		default:
			before := s.before.reading(metric)
			after := s.after.reading(metric)
			total += after.Numerator - before.Numerator - float64(mean*(after.Denominator-before.Denominator))
			compared++
		}
	}
	if lost > compared {
		return math.Inf(1)
	}
	return total / float64(max(compared, 1))
}

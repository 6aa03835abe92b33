package rare

import "slices"

// Twelve heads, or a pool of dice that all show six, are rare though no roll of theirs is, and
// no comparison tells of them. So a survey also tries each line's rolls all going the same way.

// A Streak has every roll of one line give its lowest result, or its highest. For a chance, those are a miss and a hit.
type Streak struct {
	Place   string
	Highest bool
}

// StreakOdds is the chance of a streak in one trial.
type StreakOdds struct {
	Streak
	Odds  float64
	Rolls int
}

const (
	// A streak that is less likely than this is broken off, and left out.
	leastStreakOdds = 1e-12
	// One that ends in an error or an endless trial counts only from these odds on. Rules seldom allow for less.
	leastLostStreakOdds = 1e-6
	streakSamples       = 4
)

// continueStreaks notes a roll whose lowest and highest results have the given odds.
// It reports whether the trial's streak forces the roll to one of them.
func (r *Rolls) continueStreaks(place string, lowest, highest float64) bool {
	at, known := r.streakAt[place]
	if !known {
		at = len(r.streaks)
		r.streakAt[place] = at
		r.streaks = append(r.streaks, StreakOdds{Streak{place, false}, 1, 0}, StreakOdds{Streak{place, true}, 1, 0})
	}
	forced := false
	for i, odds := range [...]float64{lowest, highest} {
		streak := &r.streaks[at+i]
		streak.Odds *= odds
		streak.Rolls++
		forced = forced || streak.Streak == r.trial.Streak && streak.Odds >= leastStreakOdds
	}
	return forced
}

// Streaks returns the odds of each streak in the trial so far.
func (r *Rolls) Streaks() []StreakOdds { return r.streaks }

func (o StreakOdds) isRare() bool {
	return o.Rolls > 1 && leastStreakOdds <= o.Odds && o.Odds < MaxChance
}

// tryStreaks forces, in a few of the usual trials, each streak that was rare there but within reach.
func (s *surveyor) tryStreaks(usual *scenario, limit int64) {
	var streaks []Streak
	trialsOf := map[Streak][]int{}
	for trial, result := range usual.results {
		for _, o := range result.Streaks {
			if result.Metrics == nil {
				continue
			}
			if o.isRare() && !slices.Contains(streaks, o.Streak) {
				streaks = append(streaks, o.Streak)
			}
			trialsOf[o.Streak] = append(trialsOf[o.Streak], trial)
		}
	}
	for _, streak := range streaks {
		sampled := trialsOf[streak][:min(len(trialsOf[streak]), streakSamples)]
		// Each sample stands for its share of the trials that get to the line.
		share := float64(len(trialsOf[streak])) / float64(len(sampled)*len(usual.trials))
		for _, trial := range sampled {
			if s.work > limit || !s.mayGoOn() {
				return
			}
			s.tryStreak(Trial{Number: usual.trials[trial].Number, Streak: streak}, usual.results[trial], share)
		}
	}
}

func (s *surveyor) tryStreak(trial Trial, before Result, share float64) {
	after := s.subject.Play(trial, func(Fork) {})
	s.spendOn(after)
	at := slices.IndexFunc(after.Streaks, func(o StreakOdds) bool { return o.Streak == trial.Streak })
	if at < 0 {
		return
	}
	o := after.Streaks[at]
	if o.isRare() && (after.Metrics != nil || o.Odds >= leastLostStreakOdds) {
		s.found = append(s.found, &finding{chance: o.Odds * share, place: o.Place, isStreak: true, samples: []sample{{before, after}}})
	}
}

package rare

// Rolls numbers the rolls of one trial as they are made, forces those that the trial says, and reports forks.
type Rolls struct {
	trial  Trial
	onFork func(Fork)
	made   int
	// quietUntil is the number of rolls that must be made before forks are reported.
	quietUntil int
	streaks    []StreakOdds
	streakAt   map[string]int // where each line's two are
}

// NewRolls starts a trial.
func NewRolls(trial Trial, onFork func(Fork)) *Rolls {
	r := &Rolls{trial: trial, onFork: onFork, streakAt: map[string]int{}}
	for _, band := range trial.Forced {
		r.quietUntil = max(r.quietUntil, band.Roll+1)
	}
	return r
}

// A roll is one that has been made, with the results that it may still have as far as the trial has asked.
type roll struct {
	*law
	number   int
	from, to int64
	place    string
}

// next notes a roll, and returns the value that it is forced to, if it is.
func (r *Rolls) next(l *law, place string) (made *roll, value float64, forced bool) {
	made = &roll{l, r.made, 0, l.count, place}
	r.made++
	if last := l.count - 1; l.count <= maxListed {
		all := l.mass(0, l.count)
		forced = r.continueStreaks(place, l.mass(0, 1)/all, l.mass(last, l.count)/all)
		value = l.value(0)
		if r.trial.Streak.Highest {
			value = l.value(last)
		}
	}
	for _, band := range r.trial.Forced {
		if band.Roll == made.number {
			made.from = min(band.From, l.count-1)
			made.to = min(band.To, l.count)
			value, forced = l.value(l.resultIn(band)), true
		}
	}
	return made, value, forced
}

// fork reports that a roll could have had one of its results from up to to.
func (r *Rolls) fork(made *roll, name ForkName, from, to int64) {
	if r.made >= r.quietUntil && from < to {
		odds := made.mass(from, to) / made.mass(made.from, made.to)
		r.onFork(Fork{name, made.place, odds, Band{Roll: made.number, From: from, To: to}})
	}
}

// forkEach reports each result that a roll may still have as an outcome of its own.
func (r *Rolls) forkEach(made *roll, site uint64) {
	for k := made.from; k < made.to; k++ {
		r.fork(made, ForkName{site, uint64(k)}, k, k+1)
	}
}

// Pick notes a roll among a few results, whose weights have the given running totals.
// It returns the number of the result, which is the one that was drawn unless it is forced.
func (r *Rolls) Pick(site uint64, place string, totals []float64, drawn int) int {
	made, value, forced := r.next(weightedLaw(0, totals), place)
	r.forkEach(made, site)
	if forced {
		return int(value)
	}
	return drawn
}

// Chance is Pick for a roll that holds with probability p. Result 0 is a hit, and 1 a miss.
func (r *Rolls) Chance(site uint64, place string, p float64, drawn bool) bool {
	number := r.made
	r.made++
	if 0 < p && p < 1 && r.continueStreaks(place, 1-p, p) {
		return r.trial.Streak.Highest
	}
	for _, band := range r.trial.Forced {
		if band.Roll == number {
			return band.From == 0
		}
	}
	if r.made >= r.quietUntil {
		r.onFork(Fork{ForkName{site, 0}, place, p, Band{Roll: number, From: 0, To: 1}})
		if p >= 0.5 {
			r.onFork(Fork{ForkName{site, 1}, place, 1 - p, Band{Roll: number, From: 1, To: 2}})
		}
	}
	return drawn
}

package rare

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// A Survey holds the rare outcomes of one cell, with trials that show their effects.
type Survey struct {
	usual    []Result
	findings []*finding
}

// A finding is an outcome that has been forced.
type finding struct {
	name   ForkName
	chance float64
	// place is the line of the least likely step on the way to it, and step the odds of that.
	place string
	step  float64
	// support counts the trials that its chance was worked out from.
	support  int
	depth    int // the outcomes that were forced on the way to it
	isStreak bool
	samples  []sample
}

// A sample is a trial without an outcome and with it.
type sample struct{ before, after Result }

const (
	// fullBudget is the work of a survey, of which a quarter goes on trials that are not forced.
	fullBudget = 8_000_000
	// A glance gets the work of one in so many of the cell's trials, which an engine plays some hundreds of times faster.
	glanceShare = 1 << 14
	leastBudget = 300_000
	// maxWork ends a survey whose trials are so long that even the fewest pass those budgets.
	maxWork = 100_000_000
	// trialWork is the cost of starting a trial, and forkWork that of noting a fork or a metric.
	trialWork, forkWork = 200, 16

	// Whatever the budget, a full survey plays so many usual trials and forces so many outcomes. A glance does a quarter.
	fewestUsual, fewestForced = 8, 16
	mostUsual                 = 512
	// enoughUsual trials will do if they have been everywhere.
	enoughUsual = 64
	mostSamples = 128

	// Outcomes under explored are forced, since a few trials may miss what lies behind them.
	explored = 0.25
	// MaxChance bounds the chance of an outcome that counts as rare.
	MaxChance = 0.02
	// sound is the support from which a chance needs no second opinion.
	sound = 8
)

// ErrNoTrials says that most trials of a subject fail.
var ErrNoTrials = errors.New("rare: most trials fail")

type surveyor struct {
	ctx          context.Context
	subject      Subject
	work         int64
	fewestForced int
	known        map[ForkName]*finding
	found        []*finding
}

// NewSurvey surveys a cell. With ErrNoTrials it also returns what it found.
func NewSurvey(ctx context.Context, subject Subject, effort Effort) (*Survey, error) {
	s := &surveyor{ctx: ctx, subject: subject, known: map[ForkName]*finding{}, fewestForced: effort.fewest(fewestForced)}
	usual := newScenario(&finding{chance: 1, step: 1}, 0)
	var perTrial int64
	for n := 0; n < mostUsual && s.mayGoOn(); n++ {
		if n >= effort.fewest(fewestUsual) && s.work >= effort.budget(perTrial)/4 {
			break
		}
		if n >= enoughUsual && s.hasSeenAll(usual) {
			break
		}
		s.play(usual, Trial{Number: int64(n)})
		perTrial = s.work / int64(n+1)
	}
	limit := effort.budget(perTrial)
	seenAll := s.hasSeenAll(usual)
	usual.outcomes = slices.DeleteFunc(usual.outcomes, func(c *candidate) bool {
		if seenAll && c.rate() >= MaxChance {
			return true // nothing new lies behind it
		}
		// An effect is measured against a trial that finishes.
		return !slices.ContainsFunc(c.forks, func(f notedFork) bool { return usual.results[f.trial].Metrics != nil })
	})
	s.tryStreaks(usual, s.work+limit/8)
	for level := []*scenario{usual}; len(level) > 0 && s.mayGoOn(); {
		level = s.descend(level, limit, perTrial)
	}
	survey := &Survey{usual: usual.results, findings: s.found}
	if 2*count(usual.results, func(r Result) bool { return r.Failed }) > len(usual.results) {
		return survey, cmp.Or(ctx.Err(), ErrNoTrials)
	}
	return survey, ctx.Err()
}

// LostTrials reports whether forcing an outcome made some trial fail.
func (s *Survey) LostTrials() bool {
	isLost := func(t sample) bool { return t.before.Metrics != nil && t.after.Failed }
	return slices.ContainsFunc(s.findings, func(f *finding) bool { return slices.ContainsFunc(f.samples, isLost) })
}

// hasSeenAll reports whether a scenario's trials have met every fork, each often enough to tell its chance.
func (s *surveyor) hasSeenAll(usual *scenario) bool {
	subject, ok := s.subject.(explorer)
	isDoubtful := func(c *candidate) bool { return c.support < sound }
	return ok && !slices.ContainsFunc(usual.outcomes, isDoubtful) && subject.Explored()
}

func (s *surveyor) mayGoOn() bool { return s.work < maxWork && s.ctx.Err() == nil }

// descend forces the rare outcomes of some scenarios, rarest first, and returns the scenarios that this makes.
func (s *surveyor) descend(level []*scenario, limit, perTrial int64) (next []*scenario) {
	var candidates []*candidate
	for _, from := range level {
		candidates = append(candidates, from.candidates()...)
	}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return !s.isWanted(c) })
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(a.chance(), b.chance()) })
	// Half of what is left is kept for the levels below.
	affordable := (limit - s.work) / 2 / max(1, perTrial*int64(len(candidates)))
	samples := int(min(max(affordable, 1), mostSamples))
	for _, c := range candidates {
		if s.work > limit && len(s.known) >= s.fewestForced || !s.mayGoOn() {
			return nil
		}
		if s.isWanted(c) {
			next = append(next, s.force(c, samples))
		}
	}
	return next
}

// isWanted reports whether forcing a candidate would tell something new.
func (s *surveyor) isWanted(c *candidate) bool {
	known := s.known[c.name]
	if known == nil || c.isCoincidence(known) {
		return true
	}
	// The more of its steps are forced, the less a chance rests on luck.
	return known.support < sound && (c.support > known.support || c.support == known.support && c.from.depth > known.depth)
}

func (s *surveyor) force(c *candidate, samples int) *scenario {
	f := &finding{name: c.name, chance: c.chance(), place: c.from.place, step: c.from.step, support: c.support, depth: c.from.depth}
	if odds := c.total / float64(c.met); odds < f.step {
		f.place, f.step = c.forks[0].Place, odds
	}
	switch known := s.known[c.name]; {
	case known == nil:
		s.known[c.name] = f
		s.found = append(s.found, f)
	case c.isCoincidence(known):
		s.found = append(s.found, f)
	default:
		s.found[slices.Index(s.found, known)] = f
		s.known[c.name] = f
	}
	forced := newScenario(f, c.from.depth+1)
	for _, fork := range c.spread(samples) {
		trial := c.from.trials[fork.trial]
		trial.Forced = append(slices.Clip(trial.Forced), fork.Band)
		f.samples = append(f.samples, sample{c.from.results[fork.trial], s.play(forced, trial)})
	}
	return forced
}

func (s *surveyor) spendOn(r Result) {
	s.work += trialWork + r.Work + forkWork*int64(len(r.Metrics))
}

func (s *surveyor) play(in *scenario, trial Trial) Result {
	in.trials = append(in.trials, trial)
	result := s.subject.Play(trial, func(fork Fork) {
		s.work += forkWork
		in.note(fork)
	})
	s.spendOn(result)
	in.results = append(in.results, result)
	return result
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

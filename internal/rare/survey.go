package rare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

// A Subject is a cell whose trials can be played with some rolls forced.
type Subject interface {
	// Play plays a trial, and tells onFork of the forks that come after its last forced roll.
	Play(trial Trial, onFork func(Fork)) Result
}

// An explorer is a subject that knows all the places where a trial can fork.
type explorer interface {
	// Explored reports whether the trials so far have been to each of them.
	Explored() bool
}

// A Trial is a numbered trial in which some rolls are forced, in the order in which they were chosen.
type Trial struct {
	Number int64
	Forced []Band
}

// A Band confines the roll that comes after so many others in its trial to its results
// From up to To. A roll's results are numbered in rising order.
type Band struct {
	Roll     int
	From, To int64
	// Point, from 0 to 1, says which result of the band is taken.
	Point float64
}

// A Fork is an outcome that a trial could have met at some point.
type Fork struct {
	Name  ForkName
	Place string
	Odds  float64 // of going that way, having come so far
	Band  Band
}

// A ForkName is the same for an outcome each time that it can come up.
type ForkName struct{ Site, Branch uint64 }

// A Result is how a trial went.
type Result struct {
	// Metrics is nil if the trial failed or did not finish. A label has an entry under its own
	// name, for the denominator, and another under "name=value" for the numerator.
	Metrics map[string]Reading
	// Failed tells an error or a trap from a trial that did not finish.
	Failed bool
	// Work is in the units of the budget: about the time of one operation of an evaluator.
	Work int64
}

// A Reading is one trial's share in a mean, which is the total of numerators over that of denominators.
type Reading struct{ Numerator, Denominator float64 }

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
	support int
	depth   int // the outcomes that were forced on the way to it
	samples []sample
}

// A sample is a trial without an outcome and with it.
type sample struct{ before, after Result }

const (
	// fullBudget is the work of a survey, of which a quarter goes on trials that are not forced.
	fullBudget = 8_000_000
	// A glance gets the work of one in so many of the cell's trials, which an engine plays some seventy times faster.
	glanceShare = 2048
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

// An Effort says how thorough a survey is. Questions with the same effort can share one.
type Effort struct{ glanceAt int64 }

// EffortFor returns the effort that a question needs.
func EffortFor(q Question) Effort {
	if !q.Glance {
		return Effort{}
	}
	return Effort{max(q.Trials, 1)}
}

// budget returns the work that a survey may take, given that of one trial.
func (e Effort) budget(perTrial int64) int64 {
	if e.glanceAt == 0 {
		return fullBudget
	}
	return int64(min(max(float64(e.glanceAt)*float64(perTrial)/glanceShare, leastBudget), fullBudget))
}

// fewest returns its part of a number that a full survey needs.
func (e Effort) fewest(n int) int {
	if e.glanceAt == 0 {
		return n
	}
	return n / 4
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
		if s.work > limit && len(s.found) >= s.fewestForced || !s.mayGoOn() {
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

func (s *surveyor) play(in *scenario, trial Trial) Result {
	in.trials = append(in.trials, trial)
	result := s.subject.Play(trial, func(fork Fork) {
		s.work += forkWork
		in.note(fork)
	})
	s.work += trialWork + result.Work + forkWork*int64(len(result.Metrics))
	in.results = append(in.results, result)
	return result
}

// A scenario is trials in which the same outcomes have been forced, with the forks that they met.
type scenario struct {
	*finding
	depth    int
	trials   []Trial
	results  []Result
	outcomes []*candidate
	byName   map[ForkName]*candidate
}

func newScenario(f *finding, depth int) *scenario {
	return &scenario{finding: f, depth: depth, byName: map[ForkName]*candidate{}}
}

// A candidate is an outcome that a scenario's trials could have met.
type candidate struct {
	from    *scenario
	name    ForkName
	forks   []notedFork
	met     int     // the forks that those stand for
	total   float64 // of their odds
	support int
}

type notedFork struct {
	Fork
	trial int
}

// note takes a fork of the trial that is being played.
func (s *scenario) note(fork Fork) {
	if !(fork.Odds > 0 && fork.Odds <= 0.5) {
		return
	}
	c := s.byName[fork.Name]
	if c == nil {
		c = &candidate{from: s, name: fork.Name}
		s.byName[fork.Name] = c
		s.outcomes = append(s.outcomes, c)
	}
	// A trial that is forced several times, at different points, has much the same luck each time.
	trial := len(s.trials) - 1
	if len(c.forks) == 0 || s.trials[c.forks[len(c.forks)-1].trial].Number != s.trials[trial].Number {
		c.support++
	}
	c.add(notedFork{fork, trial})
}

// fullyNoted is how many of an outcome's forks are each kept.
const fullyNoted = 1 << 14

// add notes a fork. A long trial may meet millions, so past the first few
// thousand one stands for those just after it, and carries their odds too.
func (c *candidate) add(fork notedFork) {
	c.met++
	c.total += fork.Odds
	if len(c.forks) >= fullyNoted {
		last := &c.forks[len(c.forks)-1]
		if last.trial == fork.trial && last.Odds < c.total/fullyNoted {
			last.Odds += fork.Odds
			return
		}
	}
	c.forks = append(c.forks, fork)
}

func (s *scenario) candidates() []*candidate {
	return slices.DeleteFunc(s.outcomes, func(c *candidate) bool { return c.rate() >= explored })
}

// rate is how often a trial of its scenario meets it.
func (c *candidate) rate() float64 { return c.total / float64(len(c.from.trials)) }

func (c *candidate) chance() float64 { return c.from.chance * c.rate() }

// isCoincidence reports whether c is one rare outcome on top of another that does not lead
// to it, as in "if lucky and blessed". The two may do together what neither does alone.
func (c *candidate) isCoincidence(known *finding) bool {
	return c.from.depth == 1 && c.from.chance < MaxChance && c.rate() < MaxChance && known.support >= sound && known != c.from.finding
}

// spread picks n forks in proportion to their odds, at even steps, each with a different point in its band.
func (c *candidate) spread(n int) []notedFork {
	picked := make([]notedFork, n)
	at, passed := 0, c.forks[0].Odds
	for i := range picked {
		for target := (float64(i) + 0.5) / float64(n) * c.total; passed < target && at+1 < len(c.forks); {
			at++
			passed += c.forks[at].Odds
		}
		picked[i] = c.forks[at]
		_, picked[i].Band.Point = math.Modf(0.5 + float64(float64(i)*math.Phi))
	}
	return picked
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

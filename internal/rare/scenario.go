package rare

import (
	"math"
	"slices"
)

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

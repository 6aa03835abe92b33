package optimize

import (
	"cmp"
	"context"
	"slices"

	"github.com/swingset/swingset/internal/answer"
)

// The search begins with a sample of the space, from which it learns which choices go together (kin.go
// and synergy.go). It then breeds new combinations from elites, a generation at a time. Each value of each
// parameter has an elite, which is the best combination found with it, and so has each number of pieces
// of a set. A piece that is poor on its own therefore stays in play until it meets the others.
//
// A combination's first trials flatter the lucky. Each generation therefore also moves the best of
// each round on to the next, and a mean is marked down by as much as such means have been seen to fall.

const (
	// searchEffort bounds the trials of a search, in units of effort.
	searchEffort = 50
	// Up to wanderingEffort of that goes on a first sample, of about wanderingBroods generations of legal combinations.
	wanderingEffort, wanderingBroods = 12, 16
	// An illegal combination is usually quick to say so, and counts for this many times less.
	illegalDiscount = 4
	// A generation has between so many new combinations, according to the number of elites.
	leastBrood, mostBrood = 128, 512
	// searchRounds is how many rounds a combination may play within the search.
	searchRounds = 6
	// The search ends once its leader has stood for as long as it took to find, and this many generations.
	leastPatience = 15
	// entrantCount is how many of the best go on to the race.
	entrantCount = 256
)

// unit returns the unit of effort: the most trials of one combination, but enough for a search to be of use.
func (p *pool) unit() int64 { return max(p.sim.Base.Trials, 8192) }

type searcher struct {
	*pool
	breeder *breeder
	// falls holds, for each round, the total change of merit in those that went on from it, and their count.
	falls [searchRounds]struct{ total, count float64 }
	cost  int64
}

// search returns the best combinations that it finds, the best first.
func (p *pool) search(ctx context.Context) ([]*candidate, error) {
	s := &searcher{pool: p, breeder: newBreeder(p)}
	s.breeder.kins = kinsByName(p.space, p.sim.Params)
	size := 0
	for _, a := range p.space {
		size += 2 * a.bands()
	}
	size = min(max(size, leastBrood), mostBrood)
	if err := s.wander(ctx, size); err != nil {
		return nil, err
	}
	var ranked []*candidate
	var leader *candidate
	for generation, found := 0, 0; ; generation++ {
		ranked = s.rank()
		if len(ranked) > 0 && ranked[0] != leader {
			leader, found = ranked[0], generation
		}
		isSettled := leader != nil && generation-found >= max(found, leastPatience)
		if isSettled || s.cost >= searchEffort*p.unit() && generation >= searchRounds {
			break
		}
		elites := s.elites(ranked)
		playing := slices.Concat(s.promising(ranked, elites, size), s.breeder.brood(ranked, elites, size))
		if len(playing) == 0 {
			break
		}
		if err := s.play(ctx, playing); err != nil {
			return nil, err
		}
	}
	if len(ranked) > 0 {
		return firstOf(ranked, entrantCount), nil
	}
	err := p.retryIllegal(ctx)
	return s.rank(), err
}

// wander plays a sample of the space, and learns from it which choices go together.
func (s *searcher) wander(ctx context.Context, brood int) error {
	var legal []*candidate
	for more := true; more; {
		playing := s.breeder.wanderers(legal, 2*brood)
		if err := s.play(ctx, playing); err != nil {
			return err
		}
		legal = keep(s.all, (*candidate).isLegal)
		more = len(playing) > 0 && len(legal) < wanderingBroods*brood && s.cost < wanderingEffort*s.unit()
	}
	sample, merits := make([]combination, len(legal)), make([]float64, len(legal))
	for i, c := range legal {
		sample[i], merits[i] = c.combination, s.merit(c.latest().Mean())
	}
	for _, learnt := range s.space.learnKins(sample, merits) {
		s.breeder.kins = addKin(s.breeder.kins, learnt)
	}
	return nil
}

// play plays a round of each candidate, and notes what it cost and how their means moved.
func (s *searcher) play(ctx context.Context, candidates []*candidate) error {
	if err := s.playRound(ctx, candidates); err != nil {
		return err
	}
	for _, c := range candidates {
		round := c.round()
		switch {
		case !c.isLegal():
			s.cost += firstTrials / illegalDiscount
		case round == 0:
			s.cost += firstTrials
		default:
			s.cost += s.sizes[round] - s.sizes[round-1]
			s.falls[round-1].total += float64(s.better * (c.seen[round].Mean() - c.seen[round-1].Mean()))
			s.falls[round-1].count++
		}
	}
	return nil
}

// score returns the merit that a candidate is expected to have after the search's last round.
func (s *searcher) score(c *candidate) float64 {
	score := s.meritOf(c.latest())
	for _, fall := range s.falls[min(c.round(), searchRounds):] {
		if fall.count > 0 && answer.Finite(fall.total) {
			score += fall.total / fall.count
		}
	}
	return score
}

// rank returns the legal candidates: those that seem to meet the requirements by their scores, and then the nearest misses.
func (s *searcher) rank() []*candidate {
	ranked := s.sorted(keep(s.all, (*candidate).isLegal), s.score)
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(a.shortfall, b.shortfall) })
	return ranked
}

// elites returns the first of the ranked candidates to have each kind of value, or so many members of a kin.
func (s *searcher) elites(ranked []*candidate) []*candidate {
	taken := make([][]bool, len(s.space))
	for i, a := range s.space {
		taken[i] = make([]bool, a.bands())
	}
	held := make([][]bool, len(s.breeder.kins))
	for i, k := range s.breeder.kins {
		held[i] = make([]bool, len(k)+1)
	}
	return keep(ranked, func(c *candidate) (isElite bool) {
		for i, k := range s.breeder.kins {
			count := k.heldBy(c.combination)
			isElite = isElite || count >= 2 && !held[i][count]
			held[i][count] = true
		}
		for i, place := range c.combination {
			band := s.space[i].band(place)
			isElite = isElite || !taken[i][band]
			taken[i][band] = true
		}
		return isElite
	})
}

// promising returns those that are to play a further round: of the best overall and the elites, half as many in each round as in the last.
func (s *searcher) promising(ranked, elites []*candidate, brood int) []*candidate {
	top := min(searchRounds-1, s.lastRound())
	taken := make([]int, top)
	return keep(distinct(slices.Concat(firstOf(ranked, brood/4), elites)), func(c *candidate) bool {
		round := c.round()
		if round >= top || taken[round] >= brood/4>>round {
			return false
		}
		taken[round]++
		return true
	})
}

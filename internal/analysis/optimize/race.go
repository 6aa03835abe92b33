package optimize

import (
	"context"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
)

// A candidate leaves the race in two ways, either of which is unlikely to happen to the true best.
//
//   - Paired with a leader on the same trials, it is clearly behind. This is keen when luck is shared, but
//     the leader is the luckiest of thousands, so the risk is split among them all.
//   - Its own interval falls short of the bar, which is the best of all the intervals' low ends. Only the bar's
//     risk is split, and that costs little, since a few leaders play rounds ahead of the rest.
//
// On a plateau few leave, so a round also has room for only so many. The rest are set aside, and the answer says so.

const (
	// A round's candidates have together at most roundEffort times the most trials of one.
	roundEffort = 10
	// In a field of more than manyRunning, the leaders play roundsAhead of the rest.
	manyRunning = 32
	leaders     = 3
	roundsAhead = 5
)

// roundRisk is the risk that one round takes with a given candidate.
func (p *pool) roundRisk() float64 { return analysis.RankingRisk / float64(len(p.sizes)) }

// sharedRisk is the same for a statement that may be made of any candidate.
func (p *pool) sharedRisk() float64 { return p.roundRisk() / float64(len(p.all)) }

// race returns the entrants that may yet be best, with the best of those that clearly meet the requirements first.
func (p *pool) race(ctx context.Context, entrants []*candidate) ([]*candidate, error) {
	running := keep(distinct(entrants), func(c *candidate) bool { return c.isLegal() && c.fate == open })
	effort := max(roundEffort*p.sim.Base.Trials, int64(len(running))*firstTrials)
	for round, size := range p.sizes {
		running = p.makeRoom(running, round, int(effort/size))
		if err := p.bringTo(ctx, running, round); err != nil {
			return nil, err
		}
		running = p.inOrder(keep(running, (*candidate).isLegal), round)
		if int64(len(running))*size < p.sim.Base.Trials/4 && len(running) > 1 {
			continue // a few can afford to wait for better evidence
		}
		if len(running) > manyRunning {
			if err := p.bringTo(ctx, firstOf(running, leaders), min(round+roundsAhead, p.lastRound())); err != nil {
				return nil, err
			}
		}
		running = p.sift(keep(running, (*candidate).isLegal), round)
		if len(running) == 0 || len(running) == 1 && p.verdict(running[0], p.sharedRisk()) == answer.Pass {
			break
		}
	}
	return running, nil
}

func distinct(candidates []*candidate) []*candidate {
	met := map[*candidate]bool{}
	return keep(candidates, func(c *candidate) bool {
		isNew := !met[c]
		met[c] = true
		return isNew
	})
}

// inOrder sorts candidates by their means in a round that all have played, and deals them out in turn from those
// that clearly meet the requirements, those that seem to, and the rest. The best are usually near a limit.
func (p *pool) inOrder(candidates []*candidate, round int) []*candidate {
	var piles [3][]*candidate
	for _, c := range p.sorted(candidates, func(c *candidate) float64 { return p.meritOf(c.seen[round]) }) {
		pile := 2
		if p.verdict(c, p.sharedRisk()) == answer.Pass {
			pile = 0
		} else if c.shortfall == 0 {
			pile = 1
		}
		piles[pile] = append(piles[pile], c)
	}
	dealt := make([]*candidate, 0, len(candidates))
	for i := 0; len(dealt) < len(candidates); i++ {
		for _, pile := range piles {
			if i < len(pile) {
				dealt = append(dealt, pile[i])
			}
		}
	}
	return dealt
}

// meritOf is the merit of a summary's mean. One of only a few values comes last.
func (p *pool) meritOf(s *distributions.Summary) float64 {
	if !analysis.HasValues(s, analysis.LeastTrials) {
		return -math.MaxFloat64 / float64(s.N()+1)
	}
	return p.merit(s.Mean())
}

// makeRoom sets aside those that a round has no room for. Any that has played it already stays.
// A twin of one before it goes last, or a parameter that does nothing would fill the round with copies.
func (p *pool) makeRoom(running []*candidate, round, room int) []*candidate {
	if len(running) <= room || round == 0 {
		return running
	}
	var firsts, twins []*candidate
	met := map[[2]float64]bool{}
	for _, c := range running {
		s := c.seen[round-1]
		mark := [2]float64{p.merit(s.Mean()), p.merit(s.Batches().Numerators[0])}
		if met[mark] && !p.isRate() && s.Differing() >= analysis.LeastValues {
			twins = append(twins, c)
		} else {
			firsts = append(firsts, c)
		}
		met[mark] = true
	}
	for _, c := range slices.Concat(firsts, twins)[room:] {
		if c.round() < round {
			c.fate = setAside
		}
	}
	return keep(running, func(c *candidate) bool { return c.fate == open })
}

// sift returns those that have neither clearly broken a requirement nor been beaten by one that clearly meets them all.
func (p *pool) sift(running []*candidate, round int) []*candidate {
	var leader, pacer *candidate
	bar := math.Inf(-1)
	for _, c := range running {
		verdict := p.verdict(c, p.sharedRisk())
		if verdict == answer.Fail {
			c.fate = broken
		}
		if verdict != answer.Pass || !analysis.HasValues(c.latest(), analysis.LeastValues) {
			continue
		}
		if leader == nil {
			leader, pacer = c, c
		}
		if low := p.toMerit(analysis.Mean(c.latest(), p.sharedRisk())).Low; low > bar {
			pacer, bar = c, low
		}
	}
	for _, c := range running {
		if c.fate != open || leader == nil || c == leader || !p.canJudge(c, leader, round) {
			continue
		}
		if p.isUnder(c, bar) || p.beats(leader, c) || pacer != leader && p.beats(pacer, c) {
			c.fate = beaten
		}
	}
	return keep(running, func(c *candidate) bool { return c.fate == open })
}

// canJudge reports whether a candidate has shown enough. Two numbers that have never varied are taken at
// their word, and the swaps of the winner are later asked about rolls that have not been seen.
func (p *pool) canJudge(c, leader *candidate, round int) bool {
	s := c.latest()
	isFixed := s.N() >= analysis.LeastValues && s.Differing() == 0 && leader.latest().Differing() == 0
	return round == p.lastRound() || isFixed || analysis.CanJudgeEarly(s, p.isRate())
}

// toMerit turns an estimate so that more is better.
func (p *pool) toMerit(e answer.Estimate) answer.Estimate {
	if p.better > 0 {
		return e
	}
	return answer.Estimate{Value: -e.Value, Low: -e.High, High: -e.Low, Exact: e.Exact}
}

func (p *pool) isUnder(c *candidate, bar float64) bool {
	e := p.toMerit(analysis.Mean(c.latest(), p.roundRisk()))
	return e.High < bar-float64(math.Abs(bar)*analysis.Roundoff) && !caveat.Shaky(e, bar, p.known[p.metric].Kind, c.latest())
}

// beats reports whether a is clearly better than b on the trials that both have played.
func (p *pool) beats(a, b *candidate) bool {
	round := min(a.round(), b.round())
	lead := p.toMerit(difference(a.seen[round], b.seen[round], p.sharedRisk()))
	return lead.Side(0) > 0 && !caveat.Shaky(lead, 0, p.known[p.metric].Kind, a.seen[round], b.seen[round])
}

// difference returns a less b, paired. One that is only the rounding of sums in another order is 0.
func difference(a, b *distributions.Summary, risk float64) answer.Estimate {
	d := analysis.Difference(a, b, risk)
	roundoff := math.Abs(a.Mean()) * analysis.Roundoff
	if d.Exact || math.Abs(d.Value) > roundoff {
		return d
	}
	if d.High-d.Low <= 4*roundoff {
		return answer.Exactly(0)
	}
	return answer.Around(0, (d.High-d.Low)/2)
}

// retryIllegal gives more trials to the combinations without a value, which may only be slow to have one.
// It tries harder once the metric has been seen to come and go, or while no combination is legal.
func (p *pool) retryIllegal(ctx context.Context) error {
	for round := 1; round <= p.lastRound(); round++ {
		waiting := keep(p.all, func(c *candidate) bool { return c.round() == round-1 && !c.isLegal() && !c.cell.Abandoned })
		noneIsLegal := !slices.ContainsFunc(p.all, (*candidate).isLegal)
		room := int(p.sim.Base.Trials / p.sizes[round])
		if noneIsLegal || slices.ContainsFunc(p.all, (*candidate).isPartial) {
			room *= roundEffort
		}
		if len(waiting) > room && !noneIsLegal {
			return nil
		}
		if err := p.bringTo(ctx, spread(waiting, room), round); err != nil {
			return err
		}
	}
	return nil
}

// isPartial reports whether its metric has had a value in some finished trials, but not in all.
func (c *candidate) isPartial() bool {
	return c.isLegal() && c.latest().N() < c.cell.Trials-c.cell.Unfinished
}

// spread returns up to count items, from all along a list.
func spread[T any](items []T, count int) []T {
	picked := make([]T, min(len(items), count))
	for i := range picked {
		picked[i] = items[i*len(items)/len(picked)]
	}
	return picked
}

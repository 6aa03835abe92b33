package optimize

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// Up to mostFinalists are confirmed and listed, with enough runners-up to make leastRanked.
	mostFinalists, leastRanked = 10, 5
	// mostContenders is how many that the race has not beaten play all the fresh trials. The rest play a share.
	mostContenders = 12
	// All entries share sharedEffort times the most trials of one, but each has at least one part in leastShare.
	sharedEffort, leastShare = 3, 16
	// mostAttempts bounds how often fresh trials may overturn the winner, whose successor needs fresh ones again.
	mostAttempts = 4
)

// An entry is a cell of a confirmation.
type entry struct {
	*candidate // nil for defaults that are no combination of the space, or were never played
	index      int
	short      *distributions.Summary // its metric on the trials that every entry plays
}

// A confirmation plays a winner and all that it is compared with, on trials that had no part in choosing any of them.
type confirmation struct {
	*pool
	*analysis.Experiment
	entries        []*entry
	best, defaults *entry
	ranked         []*entry // the race's best
	swaps          []swap
	outOfReach     bool // no combination meets the requirements, and best is the nearest miss
	overturned     bool // the attempts ran out, and the winner was overturned again
}

// confirm measures the first of the finalists or, if fresh trials overturn it, its successor.
func (p *pool) confirm(ctx context.Context, finalists []*candidate) (*confirmation, error) {
	for attempt := int64(1); ; attempt++ {
		c, err := p.listEntries(ctx, finalists)
		if err != nil {
			return nil, err
		}
		c.Plan.First += attempt * p.sim.Base.Trials
		if err := c.play(ctx); err != nil {
			return nil, err
		}
		p.spent += c.Spent()
		successors, fate := c.review(finalists)
		c.overturned = fate != open
		if fate == open || attempt == mostAttempts {
			return c, nil
		}
		c.best.fate, finalists = fate, successors
	}
}

// listEntries returns a confirmation with its cells, the winner's first. With no finalists, it is of the nearest miss.
func (p *pool) listEntries(ctx context.Context, finalists []*candidate) (c *confirmation, err error) {
	c = &confirmation{pool: p, Experiment: p.sim.NewExperiment(), outOfReach: len(finalists) == 0}
	if c.outOfReach {
		c.best = c.entryOf(p.nearestMiss())
	} else {
		c.best = c.entryOf(finalists[0])
		c.swaps, err = p.swapsOf(ctx, finalists[0])
		count := max(min(len(finalists)+1, mostFinalists), leastRanked)
		for _, ranked := range firstOf(distinct(slices.Concat(finalists, p.runnersUp(finalists[0]))), count) {
			c.ranked = append(c.ranked, c.entryOf(ranked))
		}
	}
	for _, s := range c.swaps {
		if s.standIn != nil {
			c.entryOf(s.standIn)
		}
	}
	usual := p.byKey[p.space.usual().key()]
	if usual != nil && maps.Equal(p.space.values(usual.combination), p.space.defaults()) {
		c.defaults = c.entryOf(usual)
	} else {
		c.defaults = c.addEntry(nil, p.space.defaults())
	}
	return c, err
}

func (c *confirmation) entryOf(of *candidate) *entry {
	if i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.candidate == of }); i >= 0 {
		return c.entries[i]
	}
	return c.addEntry(of, c.space.values(of.combination))
}

func (c *confirmation) addEntry(of *candidate, values model.Values) *entry {
	e := &entry{candidate: of, index: c.Add(values, 0)}
	c.entries = append(c.entries, e)
	return e
}

// runnersUp returns the allowed candidates, by how far behind a winner they were when they stopped.
// Those that stopped early are the least sure, and come after the rest.
func (p *pool) runnersUp(winner *candidate) []*candidate {
	others := p.sorted(keep(p.all, p.isAllowed), func(c *candidate) float64 {
		round := min(c.round(), winner.round())
		return p.meritOf(c.seen[round]) - p.meritOf(winner.seen[round])
	})
	slices.SortStableFunc(others, func(a, b *candidate) int { return min(b.round(), winner.round()) - min(a.round(), winner.round()) })
	return others
}

func (p *pool) nearestMiss() *candidate {
	legal := p.sorted(keep(p.all, (*candidate).isLegal), func(c *candidate) float64 { return p.meritOf(c.latest()) })
	return slices.MinFunc(legal, func(a, b *candidate) int { return cmp.Compare(a.shortfall, b.shortfall) })
}

// play gives all entries a share of the trials, and then the defaults, the race's best and the contenders all of them.
// Who plays how many is settled beforehand, so the intervals need no allowance for it.
func (c *confirmation) play(ctx context.Context) error {
	most := c.sim.Base.Trials
	const unit = 8 * analysis.Batches // whole units leave the batches equal
	share := max(sharedEffort*most/int64(len(c.entries)), most/leastShare)
	share = min(max(share/unit, 1)*unit, most)
	for _, e := range c.entries {
		c.Plan.CellTrials[e.index] = share
	}
	if err := c.Play(ctx); err != nil {
		return err
	}
	contenders := keep(c.entries, func(e *entry) bool {
		return e.candidate != nil && e.isLegal() && (e.fate == open || e.fate == setAside)
	})
	for _, e := range c.entries {
		e.short = c.summary(e)
	}
	for _, e := range slices.Concat([]*entry{c.best, c.defaults}, c.ranked, firstOf(contenders, mostContenders)) {
		c.Plan.CellTrials[e.index] = most
	}
	return c.Play(ctx)
}

func (c *confirmation) cell(e *entry) *montecarlo.Cell { return c.Result.Cells[e.index] }

func (c *confirmation) summary(e *entry) *distributions.Summary { return c.cell(e).Metric(c.metric) }

func (c *confirmation) isMeasured(e *entry) bool {
	return !c.cell(e).Abandoned && analysis.HasMean(c.summary(e))
}

// gap returns a less b, on the fresh trials that both have played.
func (c *confirmation) gap(a, b *entry, risk float64) answer.Estimate {
	switch {
	case !c.isMeasured(a) || !c.isMeasured(b):
		return answer.Unknown()
	case a == b:
		return answer.Exactly(0)
	case c.cell(a).Trials == c.cell(b).Trials:
		return difference(c.summary(a), c.summary(b), risk)
	}
	return difference(a.short, b.short, risk)
}

// risk is that of one of the comparisons with the winner.
func (c *confirmation) risk() float64 { return analysis.RankingRisk / float64(len(c.entries)) }

// leads reports whether a is clearly better than b.
func (c *confirmation) leads(a, b *entry) bool { return c.toMerit(c.gap(a, b, c.risk())).Side(0) > 0 }

// excess returns how an entry stands against a requirement on the fresh trials.
func (c *confirmation) excess(e *entry, r *requirement, risk float64) excess {
	valueOn := func(axis int) any { return c.Result.Value(e.index, c.space[axis].param.Name) }
	return r.excessIn(c.cell(e), valueOn, risk)
}

// meets says whether an entry meets the requirements on metrics. A pass in the race stands unless fresh trials clearly deny it.
func (c *confirmation) meets(e *entry) answer.Verdict {
	verdict := answer.Pass
	for _, r := range c.onMetrics {
		verdict = worse(verdict, r.judge(c.excess(e, r, c.risk())))
	}
	if verdict == answer.Undecided && e.candidate != nil && c.verdict(e.candidate, c.sharedRisk()) == answer.Pass {
		return answer.Pass
	}
	return verdict
}

// review returns the winner's fate on the fresh trials. Unless that is open, it also returns the finalists that are left, the new winner first.
func (c *confirmation) review(finalists []*candidate) ([]*candidate, fate) {
	if c.outOfReach {
		return nil, open
	}
	var successor *entry
	hasFailed := c.meets(c.best) == answer.Fail
	for _, e := range c.entries {
		if e == c.best || e.candidate == nil || !c.isMeasured(e) || c.meets(e) != answer.Pass {
			continue
		}
		if hasFailed || c.leads(e, c.best) {
			if successor == nil || c.toMerit(c.gap(e, successor, c.risk())).Value > 0 {
				successor = e
			}
		}
	}
	left := finalists[1:]
	if successor != nil {
		successor.fate = open
		left = distinct(slices.Concat([]*candidate{successor.candidate}, left))
	}
	switch {
	case hasFailed:
		return left, broken
	case successor != nil:
		return left, beaten
	}
	return nil, open
}

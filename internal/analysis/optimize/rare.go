package optimize

import (
	"context"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/montecarlo"
)

// rareInRequirements returns a barely seen outcome that could take the winner across a limit, or nil.
func (c *confirmation) rareInRequirements(ctx context.Context) (*caveat.Rare, error) {
	for _, r := range c.onMetrics {
		leeway := caveat.Leeway(c.excess(c.best, r, analysis.UsualRisk).Estimate, 0)
		for _, t := range r.metrics {
			rare, err := c.FindRare(ctx, c.best.index, t.name, leeway/math.Abs(t.factor))
			if rare != nil || err != nil {
				return rare, err
			}
		}
	}
	return nil, nil
}

// rareInRivals returns a barely seen outcome that could close the gap between the winner and another entry, or nil.
// The swaps hold every choice between them, so this also covers an item whose worth the race has never seen.
func (c *confirmation) rareInRivals(ctx context.Context) (*caveat.Rare, error) {
	rivals := keep(c.entries, func(e *entry) bool {
		return !c.outOfReach && e != c.best && e.candidate != nil && c.isMeasured(e) && c.unmetBy(e) == nil
	})
	if len(rivals) == 0 {
		return nil, nil
	}
	leeway := math.Inf(1)
	for _, e := range rivals {
		leeway = min(leeway, c.leeway(e))
	}
	rare, err := c.FindRare(ctx, c.best.index, c.metric, leeway)
	if rare != nil || err != nil {
		return rare, err
	}
	suspects, err := c.screen(ctx, rivals)
	if err != nil {
		return nil, err
	}
	for _, e := range suspects {
		rare, err := c.FindRare(ctx, e.index, c.metric, c.leeway(e))
		if rare != nil || err != nil {
			return rare, err
		}
	}
	return nil, nil
}

// leeway returns the shift in a mean that is too small to change how an entry stands against the winner.
// Beside a tie, that is any which would not show in the mean itself.
func (c *confirmation) leeway(e *entry) float64 {
	if c.isTie(e) {
		mean := analysis.Mean(c.summary(e), analysis.UsualRisk)
		return (mean.High - mean.Low) / 2
	}
	return caveat.Leeway(c.gap(c.best, e, c.risk()), 0)
}

// screen returns the rivals that are worth a survey, which can cost more than all their trials. It surveys
// instead a few candidates that hold all their changes between them, and suspects those of any with a rare roll.
func (c *confirmation) screen(ctx context.Context, rivals []*entry) (suspects []*entry, err error) {
	allowed := spread(keep(c.all, c.isAllowed), mostAtOnce)
	for len(rivals) > 0 {
		holder, held := c.holderOfMost(allowed, rivals)
		if len(held) < 2 {
			return append(suspects, rivals...), nil
		}
		rivals = keep(rivals, func(e *entry) bool { return !slices.Contains(held, e) })
		trials, leeway := c.sim.Base.Trials, math.Inf(1)
		for _, e := range held {
			trials, leeway = min(trials, c.cell(e).Trials), min(leeway, c.leeway(e))
		}
		alone := c.sim.NewExperiment()
		alone.Add(c.space.values(holder.combination), holder.cell.Trials)
		if err := alone.CarryOn([]*montecarlo.Cell{holder.cell}); err != nil {
			return nil, err
		}
		rare, err := caveat.FindRareIn(ctx, c.sim.Model, alone.Result, 0, trials, c.metric, leeway)
		if err != nil {
			return nil, err
		}
		if rare != nil {
			suspects = append(suspects, held...)
		}
	}
	return suspects, nil
}

// holderOfMost returns the candidate that has all the changes of the most rivals, and those rivals.
func (c *confirmation) holderOfMost(candidates []*candidate, rivals []*entry) (holder *candidate, most []*entry) {
	changes := make(map[*entry][]int, len(rivals))
	for _, e := range rivals {
		changes[e] = e.differences(c.best.combination)
	}
	for _, other := range candidates {
		held := keep(rivals, func(e *entry) bool {
			return !slices.ContainsFunc(changes[e], func(axis int) bool { return other.combination[axis] != e.combination[axis] })
		})
		if len(held) > len(most) {
			holder, most = other, held
		}
	}
	return holder, most
}

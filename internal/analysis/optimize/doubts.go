package optimize

import (
	"context"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// doubts returns why the answer is undecided, to follow "but", or "". It also returns the warnings.
func (c *confirmation) doubts(ctx context.Context) (doubt string, warnings []string, err error) {
	decisive, err := c.rareInRequirements(ctx)
	if err == nil && decisive == nil {
		decisive, err = c.rareInRivals(ctx)
	}
	if err != nil {
		return "", nil, err
	}
	mean := analysis.Mean(c.summary(c.best), analysis.UsualRisk)
	inMean, err := c.FindRare(ctx, c.best.index, c.metric, (mean.High-mean.Low)/2)
	if err != nil {
		return "", nil, err
	}
	warnings = slices.Concat(caveat.RareWarnings([]*caveat.Rare{inMean}), c.partialWarning(), caveat.HeavyTailWarnings(c.Result, c.metricsRead()...))
	switch doubt = c.unfinishedDoubt(); {
	case doubt != "":
	case decisive != nil:
		doubt = decisive.Reason()
	case c.Plan.Exact && c.isOpen():
		doubt = caveat.WideBounds
	case c.overturned:
		doubt = "fresh trials overturned one winner after another. Raise --trials."
	case c.outOfReach && c.meets(c.best) != answer.Fail, !c.outOfReach && c.meets(c.best) != answer.Pass:
		doubt = "it is too close to call whether it meets the requirements. Raise --trials."
	}
	return doubt, warnings, nil
}

// isOpen reports whether exact bounds leave it unsettled that the winner meets the requirements, or that no rival is better.
func (c *confirmation) isOpen() bool {
	return c.meets(c.best) == answer.Undecided || slices.ContainsFunc(c.all, func(rival *candidate) bool {
		if rival == c.best.candidate || !c.isAllowed(rival) {
			return false
		}
		lead := c.toMerit(difference(c.best.latest(), rival.latest(), analysis.UsualRisk))
		return lead.Low < 0
	})
}

func (c *confirmation) partialWarning() []string {
	warnings := analysis.PartialWarning(c.Result, c.metric)
	if len(warnings) > 0 {
		warnings[0] += " A combination can look good by seldom having a value; to rule that out, --require the rate at which it has one."
	}
	return warnings
}

// unfinishedDoubt tells of unfinished trials that could change the winner, or returns "".
func (c *confirmation) unfinishedDoubt() string {
	best := c.cell(c.best)
	if best.Unfinished == 0 {
		best = c.best.cell
	}
	bestReason := func() string { return caveat.UnfinishedReason(best, "") }
	for _, r := range c.onMetrics {
		e := c.excess(c.best, r, analysis.UsualRisk)
		if widened := c.widen(e, r, best); r.judge(widened) != r.judge(e) {
			return bestReason()
		}
	}
	for _, rival := range c.all {
		cell, gap := c.evidenceOn(rival)
		if rival == c.best.candidate || cell.Unfinished+best.Unfinished == 0 || !rival.isLegal() && cell.Unfinished == 0 || c.mustBreak(rival, cell) {
			continue
		}
		bias := caveat.BiasOf(best, c.metric, c.isRate()).Minus(caveat.BiasOf(cell, c.metric, c.isRate()))
		switch {
		case rival.isLegal() && !c.outOfReach && !bias.Overturns(gap, 0):
		case cell.Unfinished > best.Unfinished || cell.Abandoned:
			return caveat.UnfinishedReason(cell, fmt.Sprint(c.settings(rival.combination)))
		default:
			return bestReason()
		}
	}
	return ""
}

// evidenceOn returns the cell that says most of a rival's unfinished trials, and the winner's lead over it.
func (c *confirmation) evidenceOn(rival *candidate) (*montecarlo.Cell, answer.Estimate) {
	i := slices.IndexFunc(c.entries, func(e *entry) bool { return e.candidate == rival })
	if i >= 0 && c.cell(c.entries[i]).Unfinished > 0 {
		return c.cell(c.entries[i]), c.gap(c.best, c.entries[i], c.risk())
	}
	if rival.cell.Unfinished+c.best.cell.Unfinished+c.cell(c.best).Unfinished == 0 {
		return rival.cell, answer.Unknown() // it will not be needed
	}
	round := min(rival.round(), c.best.round())
	return rival.cell, difference(c.best.seen[round], rival.seen[round], analysis.UsualRisk)
}

// mustBreak reports whether a rival breaks a requirement however its unfinished trials would have ended.
func (c *confirmation) mustBreak(rival *candidate, cell *montecarlo.Cell) bool {
	return slices.ContainsFunc(c.onMetrics, func(r *requirement) bool {
		e := r.excessIn(cell, c.valuesOf(rival.combination), c.sharedRisk())
		return (cell.Unfinished == 0 || answer.Finite(e.Value)) && r.judge(c.widen(e, r, cell)) == answer.Fail
	})
}

// widen allows in an excess for whatever a cell's unfinished trials would have given.
func (c *confirmation) widen(e excess, r *requirement, cell *montecarlo.Cell) excess {
	for _, t := range r.metrics {
		bias := caveat.BiasOf(cell, t.name, analysis.IsRate(c.known[t.name].Kind))
		down, up := float64(-t.factor*bias.Down), float64(t.factor*bias.Up)
		e.Low, e.High = e.Low+min(down, up), e.High+max(down, up)
	}
	return e
}

package caveat

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A plain dict's missing key has no value, so its mean is of the trials that had it: a proc of 200 in one trial
// of twenty shows as 200, not 10. A summary cannot tell that from None, which is meant, so a trial is played again to see.

// A lister is a model that can list the names that a trial returned, with "damage." for a dict.
type lister interface {
	Returned(ctx context.Context, batch model.Batch) ([]string, error)
}

// A partial is a number within a dict, in the cell where the smallest share of trials have it.
type partial struct {
	name, dict string
	cell       int
	share      float64
}

// MissingKeyWarnings names the dicts whose keys come and go. It looks into a few trials only.
func MissingKeyWarnings(ctx context.Context, m model.Model, r *montecarlo.Result) (warnings []string) {
	const mostTrials = 6
	l, ok := m.(lister)
	if !ok {
		return nil
	}
	left := partials(r)
	for tries := 0; len(left) > 0 && tries < mostTrials; tries++ {
		p := left[0]
		left = left[1:]
		trial, found := trialWithout(ctx, m, r, p)
		if !found {
			continue
		}
		names, err := l.Returned(ctx, r.Batch(p.cell, trial))
		if err != nil {
			break
		}
		isMissing := slices.Contains(names, p.dict+".") && !slices.Contains(names, p.name)
		if isMissing {
			warnings = append(warnings, p.warning(r))
		}
		// Those of the dict that are in just as many trials are most likely in the same ones.
		left = slices.DeleteFunc(left, func(other partial) bool { return other.dict == p.dict && (isMissing || other.share == p.share) })
	}
	return warnings
}

// partials returns the numbers within dicts that over one trial in a hundred lacks, the rarest first.
func partials(r *montecarlo.Result) (found []partial) {
	for _, metric := range r.Metrics {
		dot := strings.LastIndex(metric.Name, ".")
		if dot < 0 || metric.Kind != model.Number || metric.Part.Shape != model.Single || metric.Split.By != "" {
			continue
		}
		p := partial{name: metric.Name, dict: metric.Name[:dot], share: 0.99}
		for index, cell := range r.Cells {
			share := cell.Share(metric.Name, montecarlo.Split{})
			if share > 0 && share < p.share {
				p.cell, p.share = index, share
			}
		}
		if p.share < 0.99 {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b partial) int { return cmp.Compare(a.share, b.share) })
	return found
}

// trialWithout returns an early trial that finished without the number, and with others of its dict if any did.
func trialWithout(ctx context.Context, m model.Model, r *montecarlo.Result, p partial) (trial int64, found bool) {
	const expected = 8 // such trials in the batch, which then has none once in 3,000 runs
	batch := r.Batch(p.cell, r.Plan.First)
	batch.Count = int(expected / (1 - p.share))
	if !r.Plan.Exact {
		batch.Count = int(min(r.Cells[p.cell].Trials, int64(batch.Count)))
	}
	batch.SkipUnfinishedAt = true
	var out model.Outcomes
	if m.NewPlayer().Play(ctx, batch, &out) != nil {
		return 0, false
	}
	for position := batch.Count - 1; position >= 0; position-- {
		has := func(wanted func(name string) bool) bool {
			return slices.ContainsFunc(out.Columns, func(c *model.Column) bool { return wanted(c.Name) && !math.IsNaN(c.Values[position]) })
		}
		if slices.Contains(out.Unfinished, position) || has(func(name string) bool { return name == p.name }) {
			continue
		}
		trial, found = batch.First+int64(position), true
		if has(func(name string) bool { return strings.HasPrefix(name, p.dict+".") }) {
			break
		}
	}
	return trial, found
}

func (p partial) warning(r *montecarlo.Result) string {
	cell := r.Cells[p.cell]
	share := digits.Count(cell.Metric(p.name).N()) + " of " + digits.Counted(cell.Trials-cell.Unfinished, "trial")
	if cell.IsExact() {
		share = Chance(p.share) + " of outcomes"
	}
	return fmt.Sprintf("The keys of %s come and go: %s is in only %s%s, and its mean is of those alone. "+
		"If a missing key means 0, make %s a tally(); if not, report None for it.",
		p.dict, p.name, share, in(r, p.cell), p.dict)
}

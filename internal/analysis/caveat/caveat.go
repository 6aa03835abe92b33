// Package caveat knows what an interval does not. An interval measures the luck of the trials that
// were played and finished, and is right when their mean is near normal. That fails in three ways:
//
//   - A rare outcome has not come up yet. The rules give its odds, so [FindRare] can name its line.
//   - Some trials did not finish. [BiasOf] bounds how far they could move the mean.
//   - A few values carry the whole mean. [HeavyTail] tells that from the sample's skew.
//
// An analysis asks about each before it stops early or gives a verdict, and [OfRun] words them for a plain run.
// An exact result has none of them, but for rules that may never end, whose share counts as unfinished.
package caveat

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// OfRun returns the warnings about a run's missing keys, rare rolls, heavy tails and coarse quantiles.
func OfRun(ctx context.Context, m model.Model, r *montecarlo.Result) ([]string, error) {
	if r.Plan.Exact {
		return append(MissingKeyWarnings(ctx, m, r), unboundedWarnings(r)...), nil
	}
	var found []*Rare
	metrics := withKeys(r)
	for _, cell := range CellsToSurvey(r) {
		for _, metric := range metricsToSurvey(r, metrics) {
			e := r.Cells[cell].Metric(metric).Estimate()
			margin, asked := r.Plan.Precision[metric]
			if !asked && isRate(r, metric) {
				continue // its interval allows for whatever has not been seen
			}
			find := FindRare // as the run did, to know when to stop
			if !asked {
				find = GlanceForRare
				margin = (e.High - e.Low) / 2
			}
			rare, err := find(ctx, m, r, cell, metric, margin)
			if err != nil {
				return nil, err
			}
			found = append(found, rare)
		}
	}
	var names, rows []string // a tally's total has no row, so no quantile of it is shown
	for _, metric := range metrics {
		names = append(names, metric.Name)
		if !slices.Contains(r.Totals, metric) {
			rows = append(rows, metric.Name)
		}
	}
	return slices.Concat(MissingKeyWarnings(ctx, m, r), RareWarnings(found), HeavyTailWarnings(r, names...), CoarseQuantileWarnings(r, rows...)), nil
}

// IsAboutMeans reports whether one of a run's warnings tells of a rare roll or a heavy tail.
func IsAboutMeans(warning string) bool {
	return strings.HasPrefix(warning, rareOpening) || strings.HasPrefix(warning, tailOpening)
}

const (
	rareOpening = "A rare roll could move "
	tailOpening = "The tail of "
)

// in returns " (crit=0.25)" for a cell that has others beside it.
func in(r *montecarlo.Result, cell int) string {
	if where := r.Describe(cell); where != "" {
		return fmt.Sprintf(" (%s)", where)
	}
	return ""
}

// Leeway returns the shift in an estimate that is too small to change its side of a level: the
// distance from the level to its interval, but at least a quarter of the interval's width.
func Leeway(e answer.Estimate, level float64) float64 {
	return max(e.Low-level, level-e.High, (e.High-e.Low)/4)
}

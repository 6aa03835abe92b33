package caveat

import (
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// quantileError returns the most by which the bins can put a summary's quantiles out, if that is
// over 5% of the span from p05 to p95, and otherwise 0. Bins are as wide as a share of their
// value, so they are coarse for a metric that keeps close to a large one.
func quantileError(s *distributions.Summary) float64 {
	const binError, mostShare = 0x1p-8, 0.05
	if s.Exact() {
		return 0
	}
	ends := s.Quantiles(0.05, 0.95)
	bound := min(binError*max(math.Abs(ends[0]), math.Abs(ends[1])), (s.Max()-s.Min())/2)
	if bound <= mostShare*(ends[1]-ends[0]) {
		return 0
	}
	return bound
}

// CoarseQuantileWarnings names, in one warning, those of some metrics whose quantiles are coarse in any cell.
func CoarseQuantileWarnings(r *montecarlo.Result, metrics ...string) []string {
	var warning string
	var others []string
	for _, metric := range slices.Concat(r.Metrics, r.Totals) {
		if metric.Kind != model.Number || !slices.Contains(metrics, metric.Name) {
			continue
		}
		index := slices.IndexFunc(r.Cells, func(cell *montecarlo.Cell) bool { return quantileError(cell.Metric(metric.Name)) > 0 })
		if index < 0 {
			continue
		}
		if warning != "" {
			others = append(others, metric.Name)
			continue
		}
		s := r.Cells[index].Metric(metric.Name)
		warning = fmt.Sprintf("The quantiles of %s are coarse%s: each is known only to ±%s. For finer ones, report its distance from %s.",
			metric.Name, in(r, index), digits.Significant(quantileError(s), 2), digits.Significant(s.Quantile(0.05), 3))
	}
	if warning == "" {
		return nil
	}
	if len(others) > 0 {
		warning += fmt.Sprintf(" Those of %s are coarse too.", answer.List(others))
	}
	return []string{warning}
}

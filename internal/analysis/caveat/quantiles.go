package caveat

import (
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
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

// CoarseQuantileWarnings names those of some metrics whose quantiles are coarse in any cell.
func CoarseQuantileWarnings(r *montecarlo.Result, metrics ...string) []string {
	const mostMetrics = 3
	var warnings []string
	for _, metric := range r.Metrics {
		if metric.Kind != model.Number || !slices.Contains(metrics, metric.Name) {
			continue
		}
		for index, cell := range r.Cells {
			s := cell.Metric(metric.Name)
			if bound := quantileError(s); bound > 0 {
				warnings = append(warnings, fmt.Sprintf("The quantiles of %s are coarse%s: each is known only to ±%s. For finer ones, report its distance from %s.",
					metric.Name, in(r, index), digits.Significant(bound, 2), digits.Significant(s.Quantile(0.05), 3)))
				break
			}
		}
	}
	if len(warnings) > mostMetrics {
		return append(warnings[:mostMetrics], fmt.Sprintf("So are those of %s.", digits.Counted(len(warnings)-mostMetrics, "more metric")))
	}
	return warnings
}

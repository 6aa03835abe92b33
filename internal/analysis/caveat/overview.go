package caveat

import (
	"slices"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Overview returns the metrics that stand for all of a result's, where each would get a search or a sentence:
// every one that is alone, one late point of each series and the total of each tally. It has no splits.
func Overview(r *montecarlo.Result) []montecarlo.Metric {
	kept := map[string]bool{}
	for _, g := range r.Groups() {
		switch g.Shape {
		case model.Series:
			kept[latePoint(r, g.Metrics).Name] = true
		case model.Tally:
			kept[g.Name] = true
		case model.Single:
			for _, m := range g.Metrics {
				kept[m.Name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Concat(r.Metrics, r.Totals), func(m montecarlo.Metric) bool { return !kept[m.Name] })
}

// latePoint returns the last point of a series that half the trials reach, in every cell of a sample.
func latePoint(r *montecarlo.Result, points []montecarlo.Metric) montecarlo.Metric {
	for _, index := range Sample(len(r.Cells)) {
		counts := make([]float64, len(points))
		for i, point := range points {
			counts[i] = r.Cells[index].Share(point.Name, point.Split)
		}
		most := slices.Max(counts)
		for 2*counts[len(points)-1] < most {
			points = points[:len(points)-1]
		}
	}
	return points[len(points)-1]
}

// withKeys returns the overview and the keys of its tallies. One key may be a rare proc, however tame their total is.
func withKeys(r *montecarlo.Result) []montecarlo.Metric {
	metrics := Overview(r)
	for _, m := range r.Metrics {
		if m.Part.Shape == model.Tally && m.Part.Of != "" && m.Split.By == "" {
			metrics = append(metrics, m)
		}
	}
	return metrics
}

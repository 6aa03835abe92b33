package diff

import (
	"context"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// findRares returns the barely seen outcomes, in a sample of either run's cells, that could make or undo a change.
func findRares(ctx context.Context, before, after Run, matches []match, metrics []montecarlo.Metric) ([]*caveat.Rare, error) {
	var found []*caveat.Rare
	telling := caveat.Overview(after.Result)
	metrics = slices.DeleteFunc(slices.Clone(metrics), func(m montecarlo.Metric) bool {
		return (m.Part.Shape == model.Series || m.Split.By != "") && !slices.Contains(telling, m)
	})
	for _, i := range caveat.Sample(len(matches)) {
		cells := [2]int{matches[i].before, matches[i].after}
		for _, metric := range metrics[:min(len(metrics), caveat.MostSurveyedMetrics)] {
			was, is := before.Result.Cells[cells[0]].Metric(metric.Name), after.Result.Cells[cells[1]].Metric(metric.Name)
			change := analysis.Difference(is, was, analysis.UsualRisk)
			margin := max(caveat.Leeway(change, 0), (change.High-change.Low)/2)
			for side, run := range []Run{before, after} {
				rare, err := caveat.FindRare(ctx, run.Model, run.Result, cells[side], metric.Name, margin)
				if err != nil {
					return nil, err
				}
				if rare != nil {
					found = append(found, rare)
				}
			}
		}
	}
	return found, nil
}

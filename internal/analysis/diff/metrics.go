package diff

import (
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// sharedMetrics returns the metrics that can be compared, with the totals of tallies.
// A label's value or a tally's key that one run never saw is 0 there.
func sharedMetrics(before, after Run) (shared []montecarlo.Metric, warnings []string) {
	listed := map[string]bool{}
	for _, runs := range [][2]Run{{after, before}, {before, after}} {
		theirs := map[identity]bool{}
		for _, metric := range allOf(runs[1].Result) {
			theirs[identityOf(metric)], theirs[ownerOf(metric)] = true, true
		}
		var alone []montecarlo.Metric
		for _, metric := range allOf(runs[0].Result) {
			switch {
			case !theirs[identityOf(metric)] && !theirs[ownerOf(metric)]:
				alone = append(alone, metric)
			case !listed[metric.Name]:
				listed[metric.Name] = true
				shared = append(shared, metric)
			}
		}
		if len(alone) > 0 {
			warnings = append(warnings, fmt.Sprintf("Only %s reports %s.", runs[0].Name, answer.List(briefly(alone))))
		}
	}
	return shared, warnings
}

func allOf(r *montecarlo.Result) []montecarlo.Metric { return slices.Concat(r.Metrics, r.Totals) }

// An identity is what two runs must share for a metric to be compared.
type identity struct {
	name, label, tally string
	isRate             bool
	split              montecarlo.Split
}

func identityOf(m montecarlo.Metric) identity {
	return identity{name: m.Name, isRate: analysis.IsRate(m.Kind)}
}

// ownerOf returns the identity of a metric's label or tally, or else its own.
func ownerOf(m montecarlo.Metric) identity {
	switch {
	case m.Label != "":
		return identity{label: m.Label}
	case m.Part.Shape == model.Tally:
		return identity{tally: m.Part.Of + ".", split: m.Split}
	}
	return identityOf(m)
}

// briefly names metrics, with a run of one series' points as "gold[61] to gold[90]" and each split once.
func briefly(metrics []montecarlo.Metric) (names []string) {
	_, groups := answer.GroupBy(metrics, func(m montecarlo.Metric) string {
		switch {
		case m.Split.By != "":
			return "|" + m.Split.By
		case m.Part.Shape == model.Series:
			return m.Part.Of + "["
		}
		return m.Name
	})
	for _, group := range groups {
		switch first, last := group[0], group[len(group)-1]; {
		case len(group) == 1:
			names = append(names, first.Name)
		case first.Split.By != "":
			names = append(names, fmt.Sprintf("%d figures split by %s", len(group), first.Split.By))
		default:
			names = append(names, first.Name+" to "+last.Name)
		}
	}
	return names
}

// shareRisk returns the risk at which each metric is tested in each cell, so that all add up to the usual risk.
// A series, a tally or a split gets one metric's share among all its rows, or sixty points would blunt every other test.
func shareRisk(metrics []montecarlo.Metric, cells int) []float64 {
	family := func(m montecarlo.Metric) string {
		switch {
		case m.Split.By != "":
			return "|" + m.Split.By
		case m.Part.Of != "":
			return m.Part.Of
		}
		return m.Name
	}
	sizes := map[string]int{}
	for _, m := range metrics {
		sizes[family(m)]++
	}
	risks := make([]float64, len(metrics))
	for i, m := range metrics {
		risks[i] = analysis.UsualRisk / float64(cells*len(sizes)*sizes[family(m)])
	}
	return risks
}

package breakdown

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// Sides returns a group's splits by one metric.
func Sides(g montecarlo.Group, by string) []montecarlo.Group {
	return slices.DeleteFunc(slices.Clone(g.Splits), func(side montecarlo.Group) bool { return side.Split.By != by })
}

// IsOneFigure reports whether a group has one mean, under its own name: it is a number, a rate, a ratio or a tally's total.
func IsOneFigure(g montecarlo.Group) bool {
	return g.Shape == model.Tally || g.Shape == model.Single && g.Metrics[0].Kind != model.Label
}

// SplitFinding tells of the first few figures that clearly differ between the sides of a split, in one cell.
// It says nothing if no figure has enough values on two sides.
func SplitFinding(cell *montecarlo.Cell, groups []montecarlo.Group, by string) []string {
	const most = 3
	var told []string
	compared := false
	for _, g := range groups {
		sides := slices.DeleteFunc(Sides(g, by), func(side montecarlo.Group) bool {
			return !analysis.HasValues(cell.Metric(side.Name), analysis.LeastValues)
		})
		if !IsOneFigure(g) || len(sides) < 2 || len(told) == most {
			continue
		}
		compared = true
		summary := func(side montecarlo.Group) *distributions.Summary { return cell.Metric(side.Name) }
		slices.SortStableFunc(sides, func(a, b montecarlo.Group) int { return cmp.Compare(summary(b).Mean(), summary(a).Mean()) })
		high, low := sides[0], sides[len(sides)-1]
		risk := analysis.UsualRisk / float64(len(groups)*len(sides)*(len(sides)-1)/2)
		if analysis.Difference(summary(high), summary(low), risk).Side(0) == 0 {
			continue
		}
		mean := func(side montecarlo.Group) string {
			return answer.FromInterval(summary(side).Estimate()).Brief(analysis.IsRate(g.Metrics[0].Kind))
		}
		told = append(told, fmt.Sprintf("%s is %s %swith %s, against %s with %s.",
			g.Name, mean(high), answer.Note(!cell.IsExact(), "in trials "), SplitName(high.Split), mean(low), SplitName(low.Split)))
	}
	if compared && len(told) == 0 {
		return []string{"no mean " + answer.Note(!cell.IsExact(), "clearly ") + "differs with " + by + "."}
	}
	return told
}

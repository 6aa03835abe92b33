package page

import (
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// splitFindings says how the sides of each split differ, in the cell that the page opens on.
func (r *result) splitFindings() []string {
	home := r.cell(r.home())
	var sentences []string
	for _, by := range r.Plan.By {
		for _, sentence := range breakdown.SplitFinding(r.Cells[home], r.groups, by) {
			if len(r.Cells) > 1 {
				sentence = fmt.Sprintf("With %s, %s", r.describeCell(home), sentence)
			}
			sentences = append(sentences, sentence+answer.Note(r.Cells[home].Unfinished > 0, caveat.FinishedAlone))
		}
	}
	return sentences
}

// splits has a section for each metric that the trials are split by. It opens on all
// the means together, and offers each series, tally and label with its sides overlaid.
func (r *result) splits() []answer.Section {
	var sections []answer.Section
	for _, by := range r.Plan.By {
		split := slices.DeleteFunc(slices.Clone(r.groups), func(g montecarlo.Group) bool { return len(breakdown.Sides(g, by)) == 0 })
		figures := slices.DeleteFunc(slices.Clone(split), func(g montecarlo.Group) bool { return !breakdown.IsOneFigure(g) })
		var names []string
		var views []func(cell int) answer.View
		if len(figures) > 0 {
			names = append(names, "the means")
			views = append(views, func(cell int) answer.View { return r.splitMeans(figures, by, cell) })
		}
		size := len(figures)
		for _, g := range split {
			if g.Shape != model.Single || g.Metrics[0].Kind == model.Label {
				names, size = append(names, g.Name), max(size, len(g.Metrics))
				views = append(views, func(cell int) answer.View { return r.splitGroup(g, by, cell) })
			}
		}
		if len(views) == 0 {
			continue
		}
		chooser, dims := answer.NewSelector("metric", names, 0), r.others()
		chooser.Ranked = true
		sections = append(sections, answer.Section{
			Heading: "Split by " + by, Selectors: append([]answer.Selector{chooser}, r.selectors(dims)...), Size: 2 * size,
			View: func(choice []int) answer.View {
				at := r.position(dims, choice[1:])
				v := views[choice[0]](r.cell(at))
				v.File, v.Figure.Title = "by "+by+" "+names[choice[0]], answer.Within(v.Figure.Title+", split by "+by, r.describe(at, dims))
				return v
			},
		})
	}
	return sections
}

// sides returns a group's strands in a cell: one for each side that has trials there, named with its share of them.
func (r *result) sides(g montecarlo.Group, by string, cell int) []strand {
	var strands []strand
	c := r.Cells[cell]
	for _, side := range breakdown.Sides(g, by) {
		if c.TrialsIn(side.Split) > 0 {
			share := answer.TileText(answer.Exactly(c.Share(by+"|"+breakdown.SplitName(side.Split), montecarlo.Split{})), true)
			strands = append(strands, strand{fmt.Sprintf("%s (%s)", side.Split.Value, share), cell, side})
		}
	}
	return strands
}

// splitMeans has a small chart for each figure, with a row for each side.
func (r *result) splitMeans(figures []montecarlo.Group, by string, cell int) answer.View {
	const mostDrawn = 12
	v := answer.View{Table: answer.Titled("metric", by, "mean or rate", "trials")}
	panels := plots.Panels{MaxColumns: 2, MinWidth: 300}
	for _, g := range figures {
		rate, whole := analysis.IsRate(g.Metrics[0].Kind), r.Cells[cell].Metric(g.Name).Mean()
		chart := plots.Intervals{X: answer.MetricAxis("", rate), Whisker: answer.IntervalName, Rules: []plots.Rule{{Value: whole, Name: "all " + r.unit() + "s"}}}
		for i, side := range r.sides(g, by, cell) {
			s := r.Cells[cell].Metric(side.group.Name)
			e := answer.FromInterval(s.Estimate())
			id := v.Table.Add(g.Name, side.name, e.Text(rate), trialsIn(s, r.Plan.Exact))
			r.link(&v, cell, side.group.Name)
			if i < answer.MaxRows {
				chart.Rows = append(chart.Rows, plots.Row{Name: side.name, Note: e.Text(rate), Estimates: []plots.Estimate{answer.Dot(e, plots.Blue, id)}})
			}
		}
		if len(chart.Rows) > 0 && answer.Finite(whole) && len(panels.Panels) < mostDrawn {
			panels.Panels = append(panels.Panels, plots.Panel{Title: g.Name, Chart: chart})
		}
	}
	v.Figure = plots.Figure{Title: "Means", Note: "Each row is a value of " + by + ", with its share of the " + r.unit() + "s.", Chart: panels}
	if len(figures) > mostDrawn {
		v.Figure.Note += fmt.Sprintf(" The first %d metrics are drawn; the table has all.", mostDrawn)
	}
	if len(panels.Panels) == 0 {
		v.Figure.Chart = plots.Message("No " + r.unit() + " here gave " + by + " a value.")
	}
	return v
}

// splitGroup sets the sides of a series, a tally or a label side by side.
func (r *result) splitGroup(g montecarlo.Group, by string, cell int) answer.View {
	strands := r.sides(g, by, cell)
	switch {
	case len(strands) == 0:
		return answer.View{Figure: plots.Figure{Title: g.Name, Chart: plots.Message("No " + r.unit() + " here gave " + by + " a value.")}}
	case g.Shape == model.Series:
		return r.courseView(strands, by)
	case g.Shape == model.Tally:
		return r.tallyView(strands, by)
	}
	return r.splitLabel(g, strands, by)
}

func (r *result) splitLabel(g montecarlo.Group, strands []strand, by string) answer.View {
	var values []string
	for _, m := range slices.SortedStableFunc(slices.Values(g.Metrics), byLabel) {
		values = append(values, labelValue(m))
	}
	v := answer.View{Table: answer.Titled(by, g.Name, "share of "+r.unit()+"s")}
	chart := plots.Stacks{Parts: palette(values)}
	for _, s := range strands {
		stack := plots.Stack{Name: s.name, Shares: make([]float64, len(chart.Parts)), PartIDs: make([]int, len(chart.Parts))}
		for _, m := range s.group.Metrics {
			e := answer.FromInterval(r.Cells[s.cell].Metric(m.Name).Estimate())
			place := min(slices.Index(values, labelValue(m)), len(chart.Parts)-1)
			stack.Shares[place] += e.Value
			stack.PartIDs[place] = v.Table.Add(s.name, labelValue(m), e.Text(true))
			r.link(&v, s.cell, m.Name)
		}
		chart.Stacks = append(chart.Stacks, stack)
	}
	v.Figure = plots.Figure{Title: "Shares of " + g.Name, Chart: chart}
	return v
}

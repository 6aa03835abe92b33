package page

import (
	"fmt"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// distributions draws one cell's histogram, over its "at least" curve.
func (r *result) distributions() []answer.Section {
	sections := r.sliced("Distribution", r.numbers, nil, func(m *metric, at position, where string) answer.View {
		cell := r.cell(at)
		v := distributionView(m, cell)
		for i := range v.Table.Rows {
			v.Table.Rows[i].Cells = []int{cell}
		}
		v.Figure.Title = answer.Within("Distribution of "+m.Name, where)
		if s := m.summaries[cell]; s.N() > 0 {
			v.Figure.Note = fmt.Sprintf("%s, from %s to %s.", digits.Counted(s.N(), "trial"), digits.Number(s.Min()), digits.Number(s.Max()))
			if !s.Exact() {
				v.Figure.Note += " Percentiles and the edges of bars are right to 0.4%."
			}
			if lacking := r.Cells[cell].Trials - s.N(); lacking > 0 {
				v.Figure.Note += fmt.Sprintf(" Another %s gave it no value.", digits.Count(lacking))
			}
		}
		return v
	})
	for i := range sections {
		sections[i].Size = mostBins / 2 // most have far fewer bars than they might
	}
	return sections
}

func distributionView(m *metric, cell int) answer.View {
	s := m.summaries[cell]
	v := answer.View{File: "distribution " + m.Name, Metric: m.Name, Table: answer.Titled(m.Name, "share of trials", "this or more", "trials")}
	if s.N() == 0 {
		v.Figure.Chart = noValue(m)
		return v
	}
	bars := binned(s)
	x := plots.Axis{Title: m.Name, Whole: s.Whole(), Include: []float64{bars[0].left, bars[len(bars)-1].right}}
	histogram, atLeast := plots.Histogram{X: x, Marks: quantileMarks(m, cell)}, plots.Series{}
	remaining := s.N()
	for _, b := range bars {
		id := v.Table.Add(b.name(), shareOf(b.count, s.N()), shareOf(remaining, s.N()), digits.Count(b.count))
		histogram.Bins = append(histogram.Bins, plots.Bin{Low: b.left, High: b.right, Share: float64(b.count) / float64(s.N()), ID: id})
		low, high := distributions.Wilson(remaining, s.N(), distributions.Confidence)
		p := plots.Point{X: b.first, Y: float64(remaining) / float64(s.N()), Low: low, High: high, ID: id}
		if n := len(atLeast.Points); n > 0 && b.first == b.last {
			// Past one value the share falls at once to that of the next.
			fall := p
			fall.X = atLeast.Points[n-1].X
			atLeast.Points = append(atLeast.Points, fall)
		}
		atLeast.Points = append(atLeast.Points, p)
		remaining -= b.count
	}
	y := plots.Axis{Title: "this or more", Percent: true, Include: []float64{0, 1}}
	v.Figure.Chart = plots.Panels{Panels: []plots.Panel{
		{Chart: histogram},
		{Title: "Chance of at least this much", Chart: plots.Curves{X: x, Y: y, Series: []plots.Series{atLeast}, Short: true}},
	}}
	return v
}

func shareOf(count, n int64) string {
	low, high := distributions.Wilson(count, n, distributions.Confidence)
	return digits.Percent(float64(count)/float64(n), low, high)
}

func quantileMarks(m *metric, cell int) []plots.Quantile {
	s, e, spread := m.summaries[cell], m.means[cell], m.spreads[cell]
	if !m.varies(cell) {
		return []plots.Quantile{{Value: e.Value, Label: "always " + digits.Number(s.Min())}}
	}
	return []plots.Quantile{
		{Value: spread.P50, Label: "median " + quantile(s, spread.P50)},
		{Value: spread.P05, Label: "5th percentile " + quantile(s, spread.P05)},
		{Value: spread.P95, Label: "95th percentile " + quantile(s, spread.P95)},
		{Value: e.Value, Label: "mean " + digits.Estimate(e.Value, e.Low, e.High)},
	}
}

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
		if s := m.summaries[cell]; s.Law() != nil {
			v.Figure.Note = lawNote(s.Law(), r.Cells[cell].Share(m.Name, m.Split))
		} else if s.N() > 0 {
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
	v := answer.View{File: "distribution " + m.Name, Metric: m.Name}
	var bars []bar
	var shares []barShare
	switch {
	case s.N() == 0:
		v.Figure.Chart = noValue(m)
		return v
	case s.Law() == nil:
		bars = binned(s)
		shares = sampledShares(&v, m.Name, bars, s.N())
	case len(s.Law().Points) == 0:
		v.Figure.Chart = tooManyValues(m)
		return v
	default:
		bars = binned(s)
		shares = exactShares(&v, m.Name, bars, s.Law())
	}
	x := plots.Axis{Title: m.Name, Whole: s.Whole(), Include: []float64{bars[0].left, bars[len(bars)-1].right}}
	histogram, atLeast := plots.Histogram{X: x, Marks: quantileMarks(m, cell)}, plots.Series{}
	for i, b := range bars {
		id, orMore := answer.RowID(i), shares[i].orMore
		histogram.Bins = append(histogram.Bins, plots.Bin{Low: b.left, High: b.right, Share: shares[i].own, ID: id})
		p := plots.Point{X: b.first, Y: orMore.Value, Low: orMore.Low, High: orMore.High, ID: id}
		if n := len(atLeast.Points); n > 0 && b.first == b.last {
			// Past one value the share falls at once to that of the next.
			fall := p
			fall.X = atLeast.Points[n-1].X
			atLeast.Points = append(atLeast.Points, fall)
		}
		atLeast.Points = append(atLeast.Points, p)
	}
	y := plots.Axis{Title: "this or more", Percent: true, Include: []float64{0, 1}}
	v.Figure.Chart = plots.Panels{Panels: []plots.Panel{
		{Chart: histogram},
		{Title: "Chance of at least this much", Chart: plots.Curves{X: x, Y: y, Series: []plots.Series{atLeast}, Short: true}},
	}}
	return v
}

// A barShare is the share of trials in a bar, and in it or a later one.
type barShare struct {
	own    float64
	orMore answer.Estimate
}

// sampledShares returns each bar's shares of n trials, and gives the view a row for each.
func sampledShares(v *answer.View, name string, bars []bar, n int64) []barShare {
	v.Table = answer.Titled(name, "share of trials", "this or more", "trials")
	shares, remaining := make([]barShare, len(bars)), n
	for i, b := range bars {
		count := int64(b.count)
		v.Table.Add(b.name(), shareOf(count, n), shareOf(remaining, n), digits.Count(count))
		low, high := distributions.Wilson(remaining, n, distributions.Confidence)
		shares[i] = barShare{b.count / float64(n), answer.Estimate{Value: float64(remaining) / float64(n), Low: low, High: high}}
		remaining -= count
	}
	return shares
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
	mean := plots.Quantile{Value: e.Value, Label: "mean " + e.Brief(false)}
	if spread == nil {
		return []plots.Quantile{mean}
	}
	return []plots.Quantile{
		{Value: spread.P50, Label: "median " + quantile(s, spread.P50)},
		{Value: spread.P05, Label: "5th percentile " + quantile(s, spread.P05)},
		{Value: spread.P95, Label: "95th percentile " + quantile(s, spread.P95)},
		mean,
	}
}

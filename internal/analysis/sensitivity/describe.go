package sensitivity

import (
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

// Describe returns the indices as a table and a figure.
func (s *Sensitivity) Describe() answer.Description {
	table := s.table()
	return answer.Description{
		Tables:   []answer.Table{table},
		Sections: []answer.Section{answer.Fixed("Sensitivity", answer.View{File: "sensitivity " + s.Metric, Figure: s.figure(), Table: table})},
		Cells:    answer.NoCells, // they are scattered samples, of no interest one by one
	}
}

func (s *Sensitivity) table() answer.Table {
	t := answer.Table{Name: "sensitivity", Columns: []answer.Column{
		{Title: "parameter", Fields: "parameter"},
		{Title: "range"},
		{Fields: "metric"},
		{Title: "first-order", Fields: "first,first_low,first_high", Figures: true},
		{Title: "total", Fields: "total,total_low,total_high", Figures: true},
		answer.FinishedAlone,
	}}
	for _, p := range s.Parameters {
		t.Add(p.Name, p.Range, s.Metric, answer.WithMargin(p.First, true), answer.WithMargin(p.Total, true), s.FinishedAlone)
	}
	return t
}

func (s *Sensitivity) figure() plots.Figure {
	chart := plots.Intervals{
		X: answer.MetricAxis("share of the variance of "+s.Metric, true), Bars: true, Whisker: answer.IntervalName,
		Keys: []plots.Key{{Name: "alone (first-order)", Color: plots.Sky}, {Name: "with its interactions (total)", Color: plots.Blue}},
	}
	for i, p := range answer.Drawn(s.Parameters) {
		id := answer.RowID(i)
		chart.Rows = append(chart.Rows, plots.Row{
			Name: p.Name, Note: p.Range,
			Estimates: []plots.Estimate{answer.Dot(p.First, plots.Sky, id), answer.Dot(p.Total, plots.Blue, id)},
		})
	}
	return plots.Figure{
		Title: "What moves " + s.Metric,
		Note: "Sobol indices. They hold for the ranges at the right: a wider range gives a parameter a larger share." +
			answer.DrawnNote(len(s.Parameters), "largest"),
		Chart: chart,
	}
}

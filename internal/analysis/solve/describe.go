package solve

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// Describe returns the solution for scripts, and the values tried as a curve. People read the solution in the findings.
func (s *Solution) Describe() answer.Description {
	tried := s.triedView()
	return answer.Description{
		Tables:   []answer.Table{s.table(), tried.Table},
		Sections: []answer.Section{answer.Fixed("Solution", tried)},
		Metric:   s.Metric,
		Cell:     s.cell,
	}
}

// cell returns the cell that was played at the solution's value, or −1.
func (s *Solution) cell(r *montecarlo.Result) int {
	for cell := range r.Cells {
		if x, _ := analysis.AsNumber(r.Value(cell, s.Parameter)); x == s.Value {
			return cell
		}
	}
	return -1
}

// table leaves the value empty when the goal is out of reach, so that no script takes a miss for an answer.
func (s *Solution) table() answer.Table {
	t := answer.Table{Name: "solution", Columns: []answer.Column{
		{Fields: "parameter"},
		{Fields: "value,low,high"},
		{Fields: "status"},
		{Fields: "metric"},
		{Fields: "relation"},
		{Fields: "target"},
		{Fields: "achieved,achieved_low,achieved_high"},
		{Fields: "crossed_again"},
		answer.FinishedAlone,
	}}
	var value any
	if s.Status != OutOfReach {
		value = answer.WithMargin(answer.Estimate{Value: s.Value, Low: s.Low, High: s.High}, false)
	}
	t.Add(s.Parameter, value, string(s.Status), s.Metric, s.Relation, s.Target, answer.WithMargin(s.Achieved, s.Rate), len(s.Crossings) > 1, s.FinishedAlone)
	return t
}

func (s *Solution) triedView() answer.View {
	v := answer.View{File: "solve " + s.Parameter}
	v.Table = answer.Table{Name: "values tried", Secondary: true, Columns: []answer.Column{
		{Title: s.Parameter, Fields: "value", Only: answer.Full},
		{Title: s.Metric, Fields: "mean,ci_low,ci_high", Only: answer.Full},
	}}
	series := plots.Series{Points: answer.CurvePoints(s.Curve, func(p answer.Point) int {
		return v.Table.Add(p.X, answer.WithMargin(p.Y, s.Rate))
	})}
	label := s.Parameter + " = " + digits.Number(s.Value)
	if s.Status == OutOfReach {
		label = "nearest miss: " + label
	}
	series.Marks = []plots.Mark{{
		Low: s.Value, High: s.Value, Label: label,
		ID: v.Remark(fmt.Sprintf("%s gives %s%s.", label, s.Achieved.Text(s.Rate), answer.Note(!s.Achieved.Exact, " on fresh trials"))),
	}}
	for _, c := range s.Crossings {
		if s.Value < c[0] || s.Value > c[1] {
			series.Marks = append(series.Marks, plots.Mark{Low: c[0], High: c[1], Label: "also " + answer.Bracket(c[0], c[1])})
		}
	}
	goal := fmt.Sprintf("goal: %s %s %s", s.Metric, s.Relation, answer.Given(s.Target, s.Rate))
	v.Figure = plots.Figure{
		Title: s.Metric + " against " + s.Parameter,
		Note:  "Each point is a value that the search tried.",
		Chart: plots.Curves{
			X: answer.CurveAxis(s.Parameter, series.Points), Y: answer.MetricAxis(s.Metric, s.Rate),
			Series: []plots.Series{series}, Line: s.Metric, Band: answer.IntervalName,
			Rules: []plots.Rule{{Value: s.Target, Name: goal}},
		},
	}
	return v
}

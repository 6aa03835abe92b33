package page

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/analysis/sensitivity"
	"github.com/swingset/swingset/internal/analysis/solve"
	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// maxRows is the most named rows that a figure shows. Its table has them all.
const maxRows = 40

const intervalName = "95% interval"

// answerSections returns the figures of an analysis. Breakpoints are drawn on the result's own curves.
func answerSections(a *answer.Answer) []section {
	switch detail := a.Detail.(type) {
	case *compare.Ranking:
		return []section{fixed("Ranking", rankingView(detail))}
	case *matchups.Matchups:
		return matchupSections(detail)
	case *weights.Weights:
		return []section{fixed("Weights", weightsView(detail))}
	case *solve.Solution:
		return []section{fixed("Solution", solutionView(detail))}
	case *sensitivity.Sensitivity:
		return []section{fixed("Sensitivity", sensitivityView(detail))}
	case *check.Gate:
		return gateSections(detail)
	case *diff.Diff:
		return diffSections(detail)
	}
	return nil
}

// leading says that a figure shows only the first of its rows, or nothing if it shows all.
func leading(total int, adjective string) string {
	if total <= maxRows {
		return ""
	}
	return fmt.Sprintf(" The %d %s of %s are drawn; the table has all.", maxRows, adjective, digits.Count(total))
}

func rankingView(r *compare.Ranking) view {
	u := unit{r.Rate}
	t := table{columns: []string{"rank", "build", r.Metric, "against the first", "trials", "note", "cell"}}
	chart := plots.Intervals{X: u.axis(r.Metric), Whisker: intervalName}
	for i, b := range r.Builds {
		colour, note, gap := plots.Blue, "", ""
		if b.Dropped {
			colour, note = plots.Grey, "dropped early"
		}
		if i > 0 {
			gap = u.signed(b.Gap)
		}
		id := t.add(digits.Count(b.Rank), b.Name, u.interval(b.Mean), gap, digits.Count(b.Trials), note, fmt.Sprint(b.Cell))
		if i >= maxRows {
			continue
		}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: fmt.Sprintf("%d. %s", b.Rank, b.Name), Note: u.interval(b.Mean), Group: b.Rank,
			Estimates: []plots.Estimate{mark(b.Mean, colour, id)},
		})
		if b.Dropped {
			chart.Keys = []plots.Key{{Name: "played to the end", Color: plots.Blue}, {Name: "dropped early", Color: plots.Grey}}
		}
	}
	best := "Higher"
	if r.Minimize {
		best = "Lower"
	}
	return view{file: "ranking " + r.Metric, table: t, figure: plots.Figure{
		Title: "Builds ranked by " + r.Metric,
		Note: best + " is better. Builds meet the same luck, so two can be told apart even where their intervals overlap." +
			leading(len(r.Builds), "best"),
		Chart: chart,
	}}
}

func sensitivityView(s *sensitivity.Sensitivity) view {
	t := table{columns: []string{"parameter", "range", "alone (first-order)", "in all (total)"}}
	chart := plots.Intervals{
		X: percent.axis("share of the variance of " + s.Metric), Bars: true, Whisker: intervalName,
		Keys: []plots.Key{{Name: "alone (first-order)", Color: plots.Sky}, {Name: "with its interactions (total)", Color: plots.Blue}},
	}
	for i, p := range s.Parameters {
		id := t.add(p.Name, p.Range, percent.interval(p.First), percent.interval(p.Total))
		if i < maxRows {
			chart.Rows = append(chart.Rows, plots.Row{
				Name: p.Name, Note: p.Range,
				Estimates: []plots.Estimate{mark(p.First, plots.Sky, id), mark(p.Total, plots.Blue, id)},
			})
		}
	}
	return view{file: "sensitivity " + s.Metric, table: t, figure: plots.Figure{
		Title: "What moves " + s.Metric,
		Note:  "Sobol indices. They hold for the ranges at the right: a wider range gives a parameter a larger share." + leading(len(s.Parameters), "largest"),
		Chart: chart,
	}}
}

func solutionView(s *solve.Solution) view {
	u := unit{s.Rate}
	v := view{file: "solve " + s.Parameter, table: table{columns: []string{s.Parameter, s.Metric}}}
	series := plots.Series{Points: curvePoints(s.Curve, func(p answer.Point) int {
		return v.table.add(digits.Number(p.X), u.interval(p.Y))
	})}
	label := s.Parameter + " = " + digits.Number(s.Value)
	if s.Status == solve.OutOfReach {
		label = "nearest miss: " + label
	}
	series.Marks = []plots.Mark{{
		Low: s.Value, High: s.Value, Label: label,
		ID: v.remark(fmt.Sprintf("%s gives %s on fresh trials.", label, u.interval(s.Achieved))),
	}}
	for _, c := range s.Crossings {
		if s.Value < c[0] || s.Value > c[1] {
			series.Marks = append(series.Marks, plots.Mark{Low: c[0], High: c[1], Label: "also " + bracket(c[0], c[1])})
		}
	}
	v.figure = plots.Figure{
		Title: s.Metric + " against " + s.Parameter,
		Note:  "Each point is a value that the search tried.",
		Chart: plots.Curves{
			X: curveAxis(s.Parameter, series.Points), Y: u.axis(s.Metric), Series: []plots.Series{series},
			Line: s.Metric, Band: intervalName,
			Rules: []plots.Rule{{Value: s.Target, Name: fmt.Sprintf("goal: %s %s %s", s.Metric, s.Relation, u.exact(s.Target))}},
		},
	}
	return v
}

func curvePoints(curve []answer.Point, id func(answer.Point) int) []plots.Point {
	points := make([]plots.Point, len(curve))
	for i, p := range curve {
		points[i] = plots.Point{X: p.X, Y: p.Y.Value, Low: p.Y.Low, High: p.Y.High, ID: id(p)}
	}
	return points
}

func curveAxis(name string, points []plots.Point) plots.Axis {
	xs := make([]float64, len(points))
	for i, p := range points {
		xs[i] = p.X
	}
	return numberAxis(name, xs)
}

// numberAxis returns the axis for a parameter's rising values. It is
// logarithmic if an even one would crowd most of them into a corner.
func numberAxis(name string, values []float64) plots.Axis {
	axis := plots.Axis{Title: name, Whole: true}
	for _, v := range values {
		axis.Whole = axis.Whole && v == float64(int64(v))
	}
	if n := len(values); n >= 4 && values[0] > 0 {
		first, middle, last := values[0], values[n/2], values[n-1]
		axis.Log = last >= 50*first && middle-first < (last-first)/6 && values[1] >= 1.2*first && last >= 1.2*values[n-2]
	}
	return axis
}

func bracket(low, high float64) string {
	if low == high {
		return digits.Number(low)
	}
	return digits.Number(low) + "→" + digits.Number(high)
}

func breakName(b breakpoints.Breakpoint) string {
	switch {
	case b.Overtaken != nil:
		return "passes " + b.Overtaken.Value
	case b.Kind == breakpoints.Crossover:
		return "passes 50%"
	}
	return string(b.Kind)
}

// breakMark labels a breakpoint, and keeps its sentence for hovering.
func (v *view) breakMark(b breakpoints.Breakpoint) plots.Mark {
	label := breakName(b) + " " + bracket(b.Low, b.High)
	if b.Kind == breakpoints.Crossover {
		label = breakName(b) + " at " + bracket(b.Low, b.High)
	}
	return plots.Mark{
		Low: b.Low, High: b.High, Vague: b.Kind != breakpoints.Step,
		Label: label, ID: v.remark(b.Finding),
	}
}

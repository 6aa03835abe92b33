package compare

import (
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// Describe returns the ranking as a table and a figure.
func (r *Ranking) Describe() answer.Description {
	table := r.table()
	d := answer.Description{
		Tables:   []answer.Table{table},
		Sections: []answer.Section{answer.Fixed("Ranking", answer.View{File: "ranking " + r.Metric, Figure: r.figure(), Table: table})},
		Cells:    answer.SideBySide,
		CellNoun: "build",
		Metric:   r.Metric,
	}
	if r.Baseline != "" {
		view := answer.View{File: "gains " + r.Metric, Figure: r.gainsFigure(), Table: table}
		d.Sections = slices.Insert(d.Sections, 0, answer.Fixed("Against "+r.Baseline, view))
	}
	if len(r.Builds) > 0 {
		d.Cell = func(*montecarlo.Result) int { return r.Builds[0].Cell }
	}
	return d
}

func (r *Ranking) table() answer.Table {
	t := answer.Table{Name: "ranking", Columns: []answer.Column{
		{Title: "rank", Fields: "rank", Only: answer.Full},
		{Title: "rank", Figures: true, Only: answer.Compact},
		{Title: "build", Fields: "build"},
		{Fields: "metric"},
		{Title: r.Metric, Fields: "mean,ci_low,ci_high", Figures: true},
		{Fields: "gap,gap_low,gap_high"},
		{Title: "gap to the first", Figures: true},
		{Title: "trials", Fields: "trials", Figures: true},
		{Fields: "dropped"},
		{Title: "note", Only: answer.Full},
		{Title: "cell", Only: answer.Full},
		{Title: "against " + r.Baseline, Fields: "gain,gain_low,gain_high", Figures: true, IfUsed: true},
		{Fields: "relative,relative_low,relative_high", IfUsed: r.Baseline == ""},
		{Title: "relative", Figures: true, IfUsed: true},
		{Title: "verdict", Fields: "verdict", IfUsed: true},
		{Title: "counting", IfUsed: true},
		answer.FinishedAlone,
		{Title: "made of", Only: answer.Full},
	}}
	sharing := map[int]int{}
	for _, b := range r.Builds {
		sharing[b.Rank]++
	}
	for i, b := range r.Builds {
		rank := answer.Note(sharing[b.Rank] > 1, "=") + fmt.Sprint(b.Rank)
		gap := answer.AsChange(b.Gap, r.Rate)
		var shownGap any
		if i > 0 {
			shownGap = gap
		}
		t.Add(b.Rank, rank, b.Name, r.Metric, answer.WithMargin(b.Mean, r.Rate), gap, shownGap,
			b.Trials, b.Dropped, answer.Note(b.Dropped, "dropped early"), fmt.Sprint(b.Cell),
			answer.Optional(answer.AsChange, b.Gain, r.Rate), answer.Optional(answer.AsChange, b.Relative, true), r.shownRelative(b), r.standing(b),
			answer.Note(b.FinishedAlone, "finished trials alone"), b.FinishedAlone, b.Makeup.String())
		t.Last().Cells = []int{b.Cell}
	}
	if r.Baseline != "" {
		return t.Hiding("gap to the first", "trials")
	}
	return t
}

func (r *Ranking) figure() plots.Figure {
	chart := plots.Intervals{X: answer.MetricAxis(r.Metric, r.Rate), Whisker: answer.IntervalName}
	for i, b := range answer.Drawn(r.Builds) {
		colour := plots.Blue
		if b.Dropped {
			colour = plots.Grey
			chart.Keys = []plots.Key{{Name: "played to the end", Color: plots.Blue}, {Name: "dropped early", Color: plots.Grey}}
		}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: fmt.Sprintf("%d. %s", b.Rank, b.Name), Note: b.Mean.Text(r.Rate), Group: b.Rank,
			Estimates: []plots.Estimate{answer.Dot(b.Mean, colour, answer.RowID(i))},
		})
	}
	best := "Higher"
	if r.Minimize {
		best = "Lower"
	}
	luck := answer.Note(!r.Confirmed.Exact, " Builds meet the same luck, so two can be told apart even where their intervals overlap.")
	return plots.Figure{
		Title: "Builds ranked by " + r.Metric,
		Note:  best + " is better." + luck + answer.DrawnNote(len(r.Builds), "best"),
		Chart: chart,
	}
}

package weights

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// Describe returns the weights as a table, and as bars beside their curves.
func (w *Weights) Describe() answer.Description {
	view := w.view()
	return answer.Description{
		Tables:   []answer.Table{view.Table},
		Sections: append(w.ranking(), answer.Fixed("Weights", view)),
		Metric:   w.Metric,
	}
}

func (w *Weights) table() answer.Table {
	t := answer.Table{Name: "weights", Columns: []answer.Column{
		{Title: "stat", Fields: "stat"},
		{Fields: "metric"},
		{Fields: "at"},
		{Fields: "step"},
		{Title: "from", Figures: true},
		{Title: "to", Figures: true},
		{Title: w.Metric + " a point", Fields: "weight,ci_low,ci_high", Figures: true},
		{Title: "relative", Fields: "relative,relative_low,relative_high", Figures: true},
		{Title: "below", Fields: "below,below_low,below_high", Only: answer.Full},
		{Title: "above", Fields: "above,above_low,above_high", Only: answer.Full},
		{Fields: "uneven"},
		{Fields: "cap_low"},
		{Fields: "cap_high"},
		{Only: answer.Compact},
		{Title: "note", Only: answer.Full},
		answer.FinishedAlone,
	}}
	for _, s := range w.Stats {
		low, at, high := s.ends()
		below := answer.Optional(answer.AsChange, s.Below, w.Rate)
		above := answer.Optional(answer.AsChange, s.Above, w.Rate)
		var capLow, capHigh any
		note := answer.Note(s.Uneven, "the two sides differ")
		if s.Cap != nil {
			capLow, capHigh = s.Cap.Low, s.Cap.High
			note = noun(s.Cap) + " at " + answer.Bracket(s.Cap.Low, s.Cap.High)
		}
		t.Add(s.Stat, w.Metric, s.At, s.Step, low, high, answer.AsChange(s.PerPoint, w.Rate),
			answer.Optional(answer.WithMargin, s.Relative, false), below, above,
			s.Uneven, capLow, capHigh, answer.Note(s.Uneven, "uneven"), note, s.FinishedAlone)
		if s.Uneven {
			t.Last().Tone = answer.Doubt
			t.Last().Parts = [][]any{
				{"  below", nil, nil, nil, low, at, below},
				{"  above", nil, nil, nil, at, high, above},
			}
		}
	}
	return t
}

// ends writes the values between which the stat was weighed, with its own in the middle.
func (w Weight) ends() (low, at, high string) {
	write := func(x float64) string { return digits.Significant(x, 12) }
	at = write(w.At)
	low, high = at, at
	if w.Below != nil {
		low = write(w.At - w.Step)
	}
	if w.Above != nil {
		high = write(w.At + w.Step)
	}
	return low, at, high
}

// ranking sets several stats on one chart, the strongest first.
func (w *Weights) ranking() []answer.Section {
	if len(w.Stats) < 2 {
		return nil
	}
	chart := plots.Intervals{X: answer.MetricAxis(w.Metric+" per point", w.Rate), Bars: true, Whisker: answer.IntervalName}
	for i, s := range w.Stats {
		for _, side := range s.sides() {
			chart.Rows = append(chart.Rows, plots.Row{
				Name: s.Stat + answer.Note(s.Uneven, ", "+side.name), Note: side.slope.Signed(w.Rate),
				Estimates: []plots.Estimate{answer.Dot(side.slope, plots.Blue, answer.RowID(i))},
			})
		}
	}
	strength := func(row plots.Row) float64 { return math.Abs(row.Estimates[0].Value) }
	slices.SortStableFunc(chart.Rows, func(a, b plots.Row) int { return cmp.Compare(strength(b), strength(a)) })
	note := answer.DrawnNote(len(chart.Rows), "strongest")
	chart.Rows = answer.Drawn(chart.Rows)
	figure := plots.Figure{Title: "Stats by what a point does to " + w.Metric, Note: note, Chart: chart}
	return []answer.Section{answer.Fixed("Strongest stats", answer.View{File: "strongest " + w.Metric, Figure: figure, Table: w.table()})}
}

// view draws each stat's bar beside its curve. All bars share a scale, and so do all curves.
func (w *Weights) view() answer.View {
	v := answer.View{File: "weights " + w.Metric, Table: w.table()}
	gain, level := answer.MetricAxis(w.Metric+" per point", w.Rate), answer.MetricAxis(w.Metric, w.Rate)
	for _, s := range w.Stats {
		for _, side := range s.sides() {
			gain.Include = append(gain.Include, side.slope.Value, side.slope.Low, side.slope.High)
		}
		for _, p := range s.Curve {
			level.Include = append(level.Include, p.Y.Low, p.Y.High)
		}
	}
	panels := plots.Panels{MaxColumns: 2, MinWidth: 300}
	for i, s := range w.Stats {
		bars := plots.Intervals{X: gain, Bars: true, Whisker: answer.IntervalName, Above: true}
		for _, side := range s.sides() {
			bars.Rows = append(bars.Rows, plots.Row{
				Name: side.name, Note: side.slope.Signed(w.Rate),
				Estimates: []plots.Estimate{answer.Dot(side.slope, plots.Blue, answer.RowID(i))},
			})
		}
		panels.Panels = append(panels.Panels, plots.Panel{Title: s.Stat, Chart: bars}, plots.Panel{Chart: s.chart(&v, level)})
	}
	v.Figure = plots.Figure{
		Title: "What a point of each stat adds to " + w.Metric,
		Note: fmt.Sprintf("%s is %s now. A weight is the slope of its curve at the present value, and holds only as far as the curve stays straight.",
			w.Metric, w.Base.Text(w.Rate)),
		Chart: panels,
	}
	return v
}

type side struct {
	name  string
	slope answer.Estimate
}

// sides returns a stat's slope, or both of them where one would describe neither side.
func (w Weight) sides() []side {
	at := digits.Number(w.At)
	if w.Uneven && w.Below != nil && w.Above != nil {
		return []side{{"below " + at, *w.Below}, {"above " + at, *w.Above}}
	}
	return []side{{"around " + at, w.PerPoint}}
}

// chart draws the metric around the stat's value, and adds the remarks for its points to v.
func (w Weight) chart(v *answer.View, level plots.Axis) plots.Curves {
	series := plots.Series{Points: answer.CurvePoints(w.Curve, func(p answer.Point) int {
		return v.Remark(fmt.Sprintf("%s is %s at %s %s.", level.Title, p.Y.Text(level.Percent), w.Stat, digits.Number(p.X)))
	})}
	series.Marks = []plots.Mark{{Low: w.At, High: w.At, Label: "now"}}
	if w.Cap != nil {
		series.Marks = append(series.Marks, breakpoints.Mark(v, *w.Cap))
	}
	return plots.Curves{X: answer.CurveAxis(w.Stat, series.Points), Y: level, Series: []plots.Series{series}, Short: true}
}

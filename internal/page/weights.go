package page

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// weightsView draws each stat's bar beside its curve. All bars share a scale, and so do all curves.
func weightsView(w *weights.Weights) view {
	u := unit{w.Rate}
	v := view{file: "weights " + w.Metric}
	v.table.columns = []string{"stat", "at", "step", w.Metric + " per point", "relative to the first", "below", "above", "note"}
	gain, level := u.axis(w.Metric+" per point"), u.axis(w.Metric)
	for _, s := range w.Stats {
		for _, side := range sides(s) {
			gain.Include = append(gain.Include, side.slope.Value, side.slope.Low, side.slope.High)
		}
		for _, p := range s.Curve {
			level.Include = append(level.Include, p.Y.Low, p.Y.High)
		}
	}
	panels := plots.Panels{MaxColumns: 2, MinWidth: 300}
	for _, s := range w.Stats {
		note := ""
		if s.Cap != nil {
			note = s.Cap.Finding
		} else if s.Uneven {
			note = "the two sides differ"
		}
		id := v.table.add(s.Stat, digits.Number(s.At), digits.Number(s.Step), u.signed(s.PerPoint),
			unit{}.optional(s.Relative), u.optional(s.Below), u.optional(s.Above), note)
		if s.Uneven {
			v.table.flag("doubt")
		}
		bars := plots.Intervals{X: gain, Bars: true, Whisker: intervalName, Above: true}
		for _, side := range sides(s) {
			bars.Rows = append(bars.Rows, plots.Row{
				Name: side.name, Note: u.signed(side.slope), Estimates: []plots.Estimate{mark(side.slope, plots.Blue, id)},
			})
		}
		panels.Panels = append(panels.Panels, plots.Panel{Title: s.Stat, Chart: bars}, plots.Panel{Chart: v.weightCurve(s, level)})
	}
	v.figure = plots.Figure{
		Title: "What a point of each stat adds to " + w.Metric,
		Note:  fmt.Sprintf("%s is %s now. A weight is the slope of its curve at the present value, and holds only as far as the curve stays straight.", w.Metric, u.interval(w.Base)),
		Chart: panels,
	}
	return v
}

type side struct {
	name  string
	slope answer.Estimate
}

// sides returns a stat's slope, or both of them where one would describe neither side.
func sides(s weights.Weight) []side {
	at := digits.Number(s.At)
	if s.Uneven && s.Below != nil && s.Above != nil {
		return []side{{"below " + at, *s.Below}, {"above " + at, *s.Above}}
	}
	return []side{{"around " + at, s.PerPoint}}
}

func (v *view) weightCurve(s weights.Weight, level plots.Axis) plots.Curves {
	series := plots.Series{Points: curvePoints(s.Curve, func(p answer.Point) int {
		return v.remark(fmt.Sprintf("%s is %s at %s %s.", level.Title, unit{level.Percent}.interval(p.Y), s.Stat, digits.Number(p.X)))
	})}
	series.Marks = []plots.Mark{{Low: s.At, High: s.At, Label: "now"}}
	if s.Cap != nil {
		series.Marks = append(series.Marks, v.breakMark(*s.Cap))
	}
	return plots.Curves{X: curveAxis(s.Stat, series.Points), Y: level, Series: []plots.Series{series}, Short: true}
}

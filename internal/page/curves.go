package page

import (
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

const (
	// mostPanels is the most curves that one figure compares.
	mostPanels = 32
	// mostMarks is the most breakpoints marked on one curve.
	mostMarks = 60
	// sharedMarks is the most on curves that share their axes.
	sharedMarks = 8
	// mostAlong is the most parameters that get a section of curves.
	mostAlong = 3
)

func isNumeric(d dimension) bool { return d.numbers != nil }

// curves draws one curve at a time, along each of the longest numeric dimensions.
func (r *result) curves() (sections []answer.Section) {
	numeric := r.byLength(isNumeric)
	for _, along := range numeric[:min(len(numeric), mostAlong)] {
		name := r.dims[along].name
		sections = append(sections, r.sliced("Along "+name, r.metrics, []int{along}, func(m *metric, at position, where string) answer.View {
			v := r.newView("curve "+name, m, along)
			series := r.series(&v, m, at, along, along)
			marked := r.breakpointsOn(m, at, along)
			for _, b := range marked[:min(len(marked), mostMarks)] {
				series.Marks = append(series.Marks, breakpoints.Mark(&v, b))
			}
			v.Figure = plots.Figure{
				Title: answer.Within(m.Name+" against "+name, where), Note: curveNote(m, series),
				Chart: r.curveChart(m, along, series),
			}
			return v
		})...)
	}
	return sections
}

func curveNote(m *metric, series plots.Series) string {
	note := "The blue band is how well the " + m.average() + " is known; more trials narrow it."
	hasSpread := slices.ContainsFunc(series.Points, func(p plots.Point) bool { return p.Spread != nil })
	switch {
	case m.exact:
		note = "Each point is exact." + answer.Note(hasSpread, " The grey bands are how much single outcomes differ.")
	case !m.random:
		note = "Every trial of a cell gave the same value."
	case hasSpread:
		note += " The grey bands are how much single trials differ; more trials leave them as they are."
	}
	if len(series.Marks) > 0 {
		note += " Rings mark breakpoints."
	}
	return note
}

// overlaid draws a curve for each value of a second dimension.
func (r *result) overlaid() []answer.Section {
	numeric := r.byLength(isNumeric)
	if len(numeric) == 0 {
		return nil
	}
	along := numeric[0]
	choices := r.byLength(func(d dimension) bool {
		return d.name != r.dims[along].name && (len(d.labels) <= plots.MaxOverlaid || !isNumeric(d) && len(d.labels) <= mostPanels)
	})
	if len(choices) == 0 {
		return nil
	}
	across := choices[max(0, slices.IndexFunc(choices, func(dim int) bool { return !isNumeric(r.dims[dim]) }))]
	d := r.dims[across]
	return r.sliced("Curves by "+d.name, r.metrics, []int{along, across}, func(m *metric, at position, where string) answer.View {
		v := r.newView("curves", m, across, along)
		all := make([]plots.Series, len(d.labels))
		note := ""
		for place, label := range d.labels {
			all[place] = r.series(&v, m, at.with(across, place), along, across, along)
			all[place].Name = label
			if _, text := r.Value(0, d.name).(string); !text {
				all[place].Name = d.name + "=" + label
			}
			marked, most := r.breakpointsOn(m, at.with(across, place), along), mostMarks
			if len(all) <= plots.MaxOverlaid {
				most = sharedMarks / len(all)
			}
			for _, b := range marked[:min(len(marked), most)] {
				all[place].Marks = append(all[place].Marks, breakpoints.Mark(&v, b))
				note = "The largest breakpoints of each curve are marked."
			}
		}
		v.Figure = plots.Figure{
			Title: answer.Within(fmt.Sprintf("%s against %s, for each %s", m.Name, r.dims[along].name, d.name), where), Note: note,
			Chart: r.curveChart(m, along, all...),
		}
		return v
	})
}

func (r *result) curveChart(m *metric, along int, series ...plots.Series) plots.Chart {
	if !slices.ContainsFunc(series, func(s plots.Series) bool {
		return slices.ContainsFunc(s.Points, func(p plots.Point) bool { return answer.Finite(p.Y) })
	}) {
		return noValue(m)
	}
	chart := plots.Curves{X: answer.NumberAxis(r.dims[along].name, r.dims[along].numbers), Y: m.axis(m.Name), Series: series, Rules: m.rules()}
	if m.random {
		chart.Line, chart.Band = m.average(), answer.IntervalName+" of the "+m.average()
	}
	return chart
}

func noValue(m *metric) plots.Chart {
	return plots.Message("No " + unitOf(m.exact) + " here gave " + m.Name + " a value.")
}

// series returns the curve through a position, and adds its cells to the view's table.
func (r *result) series(v *answer.View, m *metric, at position, along int, columns ...int) plots.Series {
	var s plots.Series
	for _, cell := range r.line(at, along) {
		e := m.means[cell]
		p := plots.Point{X: r.x(cell, along), Y: e.Value, Low: e.Low, High: e.High, ID: r.addCell(v, m, cell, columns...)}
		if m.random {
			p.Spread = m.spreads[cell]
		}
		s.Points = append(s.Points, p)
	}
	breakpoints.MarkJumps(s.Points, r.breakpointsOn(m, at, along))
	return s
}

// breakpointsOn returns those of the curve through a position, the largest first.
func (r *result) breakpointsOn(m *metric, at position, along int) []breakpoints.Breakpoint {
	return r.onCurve[[3]string{m.Name, r.dims[along].name, r.describe(at, r.others(along))}]
}

// heatMap draws the two longest dimensions against each other.
func (r *result) heatMap() []answer.Section {
	if len(r.dims) < 2 {
		return nil
	}
	longest := r.byLength(func(dimension) bool { return true })
	x, y := longest[0], longest[1]
	if !isNumeric(r.dims[x]) { // names read best down the side
		x, y = y, x
	}
	categories := func(d dimension) plots.Categories {
		return plots.Categories{Title: d.name, Names: d.labels, Numeric: isNumeric(d)}
	}
	return r.sliced("Heat map", r.metrics, []int{x, y}, func(m *metric, at position, where string) answer.View {
		v := r.newView("map", m, y, x)
		chart := plots.HeatMap{X: categories(r.dims[x]), Y: categories(r.dims[y]), Value: m.axis(m.Name + ", " + m.average())}
		v.Figure = plots.Figure{Title: answer.Within(fmt.Sprintf("%s by %s and %s", m.Name, r.dims[x].name, r.dims[y].name), where), Chart: noValue(m)}
		if m.isWin() {
			chart.Value, chart.Centre, chart.Contour = answer.WinAxis(m.Name), &half, isNumeric(r.dims[x])
		}
		drawn := false
		for j := range r.dims[y].labels {
			tiles := make([]plots.Tile, len(r.dims[x].labels))
			for i := range tiles {
				cell := r.cell(at.with(y, j).with(x, i))
				e := m.means[cell]
				tiles[i] = plots.Tile{Value: e.Value, Text: answer.TileText(e, m.percent), ID: r.addCell(&v, m, cell, y, x)}
				drawn = drawn || answer.Finite(e.Value)
			}
			chart.Tiles = append(chart.Tiles, tiles)
		}
		if m.random && !m.exact && !m.moves() {
			v.Figure.Note = "These cells differ by no more than luck could explain: read no pattern into the colours."
		}
		if drawn {
			v.Figure.Chart = chart
		}
		return v
	})
}

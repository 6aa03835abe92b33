package matchups

import (
	"slices"
	"strconv"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

// describeGrid gives every build's score at every point, and then all that one point has, for each in turn.
// Scripts get the tables of one point, end to end, with a last column for each varied parameter.
func (m *Matchups) describeGrid() answer.Description {
	each, wheres := make([]answer.Description, len(m.Points)), make([]string, len(m.Points))
	for i, p := range m.Points {
		each[i], wheres[i] = p.Describe(), p.Where.String()
	}
	d := each[0]
	d.Cell = func(*montecarlo.Result) int { return m.Points[0].Pairs[0][1].Cell }
	d.Tables = []answer.Table{m.scoresTable()}
	for t := range each[0].Tables {
		d.Tables = append(d.Tables, m.joined(each, t))
	}
	d.Sections = []answer.Section{answer.Fixed("Scores across the grid", m.scoresView())}
	for _, section := range each[0].Sections {
		if len(section.Selectors) > 0 {
			continue // its options are in another order at each point
		}
		d.Sections = append(d.Sections, answer.Section{
			Heading: section.Heading, Intro: section.Intro, Size: len(m.Points[0].Builds) * len(m.Points[0].Builds),
			Selectors: []answer.Selector{answer.NewSelector("where", wheres, 0)},
			View: func(choice []int) answer.View {
				sections := each[choice[0]].Sections
				i := slices.IndexFunc(sections, func(s answer.Section) bool { return s.Heading == section.Heading })
				if i < 0 {
					return answer.View{}
				}
				view := sections[i].View(nil)
				view.File, view.Figure.Title = view.File+" "+wheres[choice[0]], answer.Within(view.Figure.Title, wheres[choice[0]])
				return view
			},
		})
	}
	return d
}

// joined returns one of the points' tables, for scripts alone.
func (m *Matchups) joined(each []answer.Description, index int) answer.Table {
	first := each[0].Tables[index]
	t := answer.Table{Name: first.Name, Secondary: first.Secondary}
	for _, column := range first.Columns {
		t.Columns = append(t.Columns, answer.Column{Fields: column.Fields, IfUsed: column.IfUsed, Verbatim: column.Verbatim})
	}
	for _, setting := range m.Points[0].Where {
		t.Columns = append(t.Columns, answer.Column{Fields: setting.Name, Verbatim: true})
	}
	for i, p := range m.Points {
		at := slices.IndexFunc(each[i].Tables, func(other answer.Table) bool { return other.Name == first.Name })
		if at < 0 {
			continue
		}
		for _, row := range each[i].Tables[at].Rows {
			values := make([]any, len(first.Columns)+len(p.Where))
			copy(values, row.Values)
			for k, setting := range p.Where {
				values[len(first.Columns)+k] = typed(setting.Value)
			}
			t.Add(values...)
		}
	}
	return t
}

// typed returns a setting's value as a number, if it is one.
func typed(value string) any {
	if x, err := strconv.ParseFloat(value, 64); err == nil && answer.Finite(x) {
		return x
	}
	return value
}

// scoresTable has a row for each point. A terminal has room for the builds that move most.
func (m *Matchups) scoresTable() answer.Table {
	const mostCompact = 6
	names := m.byMovement()
	t := answer.Table{Secondary: true}
	for _, setting := range m.Points[0].Where {
		t.Columns = append(t.Columns, answer.Column{Title: setting.Name})
	}
	scores := make([][]answer.Estimate, len(names))
	for i, name := range names {
		column := answer.Column{Title: name, Figures: true}
		if i >= mostCompact {
			column.Only = answer.Full
		}
		t.Columns, scores[i] = append(t.Columns, column), m.scoresOf(name)
	}
	for point, p := range m.Points {
		var values []any
		for _, setting := range p.Where {
			values = append(values, setting.Value)
		}
		for i := range names {
			values = append(values, answer.Rounded(scores[i][point], true))
		}
		t.Add(values...)
	}
	return t
}

// scoresView draws the scores as curves along one number, and otherwise as a map.
func (m *Matchups) scoresView() answer.View {
	view := answer.View{File: "scores", Table: m.scoresTable()}
	view.Figure.Title = "Each build's score against the field"
	names := answer.Drawn(m.byMovement())
	var xs []float64
	for _, p := range m.Points {
		if x, isNumber := typed(p.Where[0].Value).(float64); isNumber && len(p.Where) == 1 {
			xs = append(xs, x)
		}
	}
	if len(xs) == len(m.Points) && len(xs) > 2 && slices.IsSorted(xs) {
		chart := plots.Curves{X: answer.NumberAxis(m.Points[0].Where[0].Name, xs), Y: answer.WinAxis("mean score"), Rules: []plots.Rule{even}, Band: answer.IntervalName}
		for _, name := range names {
			series := plots.Series{Name: name}
			for point, score := range m.scoresOf(name) {
				series.Points = append(series.Points, plots.Point{X: xs[point], Y: score.Value, Low: score.Low, High: score.High, ID: answer.RowID(point)})
			}
			chart.Series = append(chart.Series, series)
		}
		view.Figure.Chart = chart
		return view
	}
	chart := plots.HeatMap{X: plots.Categories{Title: "build", Names: names}, Value: answer.WinAxis("mean score"), Centre: &even}
	for point, p := range answer.Drawn(m.Points) {
		chart.Y.Names = append(chart.Y.Names, p.Where.String())
		var tiles []plots.Tile
		for _, name := range names {
			score := p.Builds[slices.Index(p.names(), name)].Score
			tiles = append(tiles, plots.Tile{Value: score.Value, Text: answer.TileText(score, true), ID: answer.RowID(point)})
		}
		chart.Tiles = append(chart.Tiles, tiles)
	}
	view.Figure.Chart, view.Figure.Note = chart, answer.DrawnNote(len(m.Points), "first")
	return view
}

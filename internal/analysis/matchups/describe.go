package matchups

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/montecarlo"
)

var even = plots.Rule{Value: 0.5, Name: "even (50%)"}

// Describe returns the standings and the pairs, each as a table and a figure, and each build's record.
func (m *Matchups) Describe() answer.Description {
	if len(m.Points) > 0 {
		return m.describeGrid()
	}
	standings, pairs := m.standingsTable(), m.pairsTable(0, len(m.Builds))
	d := answer.Description{Tables: []answer.Table{standings, pairs}, Metric: "win", CellNoun: "matchup"}
	if len(m.Builds) < 2 {
		return d
	}
	d.Cell = func(*montecarlo.Result) int { return m.Pairs[0][1].Cell }
	d.Sections = []answer.Section{
		answer.Fixed("Matchups", answer.View{File: "matchups", Figure: m.matrix(), Table: pairs.Hiding("win", "draw", "loss"), Chosen: answer.RowID(1)}),
		answer.Fixed("Standings", answer.View{File: "standings", Figure: m.standingsFigure(), Table: standings}),
		{
			Heading:   "Wins, draws and losses",
			Selectors: []answer.Selector{answer.NewSelector("build", m.names(), 0)},
			View:      func(choice []int) answer.View { return m.record(choice[0]) },
			Size:      len(m.Builds),
		},
	}
	if m.hasPickRates() {
		d.Sections = slices.Insert(d.Sections, 2, m.metagameSection())
	}
	return d
}

func (m *Matchups) names() []string {
	names := make([]string, len(m.Builds))
	for i, b := range m.Builds {
		names[i] = b.Name
	}
	return names
}

func (m *Matchups) standingsTable() answer.Table {
	t := answer.Table{Name: "standings", Secondary: true, Columns: []answer.Column{
		{Title: "build", Fields: "build"},
		{Title: "score", Fields: "score,score_low,score_high", Figures: true},
		{Title: "beats"},
		{Title: "dominated by", Only: answer.Compact},
		{Title: "dominated by", Fields: "dominated_by", Only: answer.Full},
		{Title: "made of", Only: answer.Full},
		{Title: "pick rate", Figures: true, IfUsed: true, Only: answer.Compact},
		{Fields: "no_counter", IfUsed: !m.hasPickRates()},
		{Fields: "pick_rate,pick_rate_low,pick_rate_high", IfUsed: true},
	}}
	for i, build := range m.Builds {
		t.Add(build.Name, answer.WithMargin(build.Score, true), firstNames(m.opponents(i, 1)),
			firstNames(build.DominatedBy), strings.Join(build.DominatedBy, ", "), build.Makeup.String())
		if m.hasPickRates() {
			t.Last().Values = append(t.Last().Values, m.pickText(build), m.hasNoCounter(i), answer.WithMargin(*build.PickRate, true))
		}
		for j, pair := range m.Pairs[i] {
			if j != i {
				t.Last().Cells = append(t.Last().Cells, pair.Cell)
			}
		}
	}
	return t
}

func firstNames(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}

// pairsTable has a row for each opponent of the builds from first up to end. The compact form gives each pair once.
func (m *Matchups) pairsTable(first, end int) answer.Table {
	t := answer.Table{Name: "matchups", Columns: []answer.Column{
		{Title: "build", Fields: "build"},
		{Title: "against", Fields: "opponent"},
		{Title: "verdict", Only: answer.Full},
		{Title: "win", Fields: "win,win_low,win_high", Figures: true},
		{Title: "draw", Fields: "draw,draw_low,draw_high", Figures: true},
		{Title: "loss", Fields: "loss,loss_low,loss_high", Figures: true},
		{Title: "score", Fields: "score,score_low,score_high", Figures: true},
		{Title: "as a", Fields: "score_as_a", Figures: true},
		{Title: "as b", Fields: "score_as_b", Figures: true},
		{Fields: "edge"},
		{Fields: "dominated"},
		{Only: answer.Compact},
		{Title: "cell", Only: answer.Full},
		{Fields: "lopsided", IfUsed: !m.hasPickRates()},
		{Fields: "no_counter", IfUsed: !m.hasPickRates()},
		{Fields: "pick_rate,pick_rate_low,pick_rate_high", IfUsed: true},
		answer.FinishedAlone,
	}}
	for i := first; i < end; i++ {
		build := m.Builds[i]
		for j, p := range m.Pairs[i] {
			opponent := m.Builds[j].Name
			t.Add(build.Name, opponent, p.verdict(i == j),
				answer.Rounded(p.Win, true), answer.Rounded(p.Draw, true), answer.Rounded(p.Loss, true),
				answer.WithMargin(p.Score, true), answer.Rounded(p.ScoreAsA, true), answer.Rounded(p.ScoreAsB, true),
				p.Edge, slices.Contains(build.DominatedBy, opponent), answer.Note(p.isUnsure(), "too close")+answer.Note(p.isEven(), "even"), fmt.Sprint(p.Cell),
				p.Lopsided, m.hasPickRates() && m.hasNoCounter(i), answer.Optional(answer.WithMargin, build.PickRate, true), p.FinishedAlone)
			t.Last().Minor, t.Last().Cells = j <= i, []int{p.Cell}
		}
	}
	return t
}

func (p Matchup) verdict(mirror bool) string {
	switch {
	case mirror:
		return "mirror"
	case p.Edge > 0:
		return "wins" + answer.Note(p.Lopsided, ", lopsided")
	case p.Edge < 0:
		return "loses" + answer.Note(p.Lopsided, ", lopsided")
	case p.isEven():
		return "even"
	}
	return "too close to call"
}

func (m *Matchups) matrix() plots.Figure {
	names := m.names()
	chart := plots.HeatMap{
		X: plots.Categories{Title: "opponent", Names: names}, Y: plots.Categories{Title: "build", Names: names},
		Value: answer.WinAxis("score of the row's build"), Centre: &even, Tiles: make([][]plots.Tile, len(names)),
	}
	for i, row := range m.Pairs {
		for j, pair := range row {
			text := answer.Note(i != j && pair.isUnsure(), "≈") + answer.TileText(pair.Score, true)
			chart.Tiles[i] = append(chart.Tiles[i], plots.Tile{Value: pair.Score.Value, Text: text, ID: answer.RowID(i*len(names) + j)})
		}
	}
	return plots.Figure{
		Title: "Who beats whom",
		Note: "A score is wins and half the draws, from both seats. Blue: the row's build is ahead." +
			answer.Note(!m.isExact() || m.hedge() != ".", " ≈ marks a pair too close to call."),
		Chart: chart,
	}
}

func (m *Matchups) standingsFigure() plots.Figure {
	chart := plots.Intervals{X: answer.WinAxis("mean score"), Whisker: answer.IntervalName, Rules: []plots.Rule{even}}
	for i, b := range answer.Drawn(m.Builds) {
		colour := plots.Blue
		if len(b.DominatedBy) > 0 {
			colour = plots.Vermilion
			chart.Keys = []plots.Key{{Name: "dominated by another build", Color: colour}}
		}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: b.Name, Note: b.Score.Text(true), Estimates: []plots.Estimate{answer.Dot(b.Score, colour, answer.RowID(i))},
		})
	}
	return plots.Figure{Title: "Builds against the field", Note: answer.DrawnNote(len(m.Builds), "strongest"), Chart: chart}
}

// record shows one build's wins, draws and losses against each opponent.
func (m *Matchups) record(build int) answer.View {
	chart := plots.Stacks{Parts: []plots.Key{{Name: "win", Color: plots.Blue}, {Name: "draw", Color: plots.Grey}, {Name: "loss", Color: plots.Vermilion}}}
	for j, pair := range answer.Drawn(m.Pairs[build]) {
		shares := []float64{pair.Win.Value, pair.Draw.Value, pair.Loss.Value}
		chart.Stacks = append(chart.Stacks, plots.Stack{Name: m.Builds[j].Name, Shares: shares, ID: answer.RowID(j)})
	}
	name := m.Builds[build].Name
	table := m.pairsTable(build, build+1).Hiding("build", "as a", "as b")
	return answer.View{File: "record " + name, Table: table, Figure: plots.Figure{
		Title: name + " against each opponent", Note: "Both seats together." + answer.DrawnNote(len(m.Builds), "strongest"), Chart: chart,
	}}
}

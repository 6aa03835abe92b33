package page

import (
	"fmt"
	"strings"

	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/plots"
)

var even = plots.Rule{Value: 0.5, Name: "even (50%)"}

func matchupSections(m *matchups.Matchups) []section {
	names := make([]string, len(m.Builds))
	for i, b := range m.Builds {
		names[i] = b.Name
	}
	return []section{
		fixed("Matchups", matrixView(m, names)),
		fixed("Standings", standingsView(m)),
		{
			heading: "Wins, draws and losses", selectors: []selector{newSelector("build", names, 0)},
			view: func(choice []int) view { return recordView(m, choice[0]) }, size: len(names), limit: 200,
		},
	}
}

func matrixView(m *matchups.Matchups, names []string) view {
	t := table{columns: []string{"build", "opponent", "score", "verdict", "as a", "as b", "cell"}}
	chart := plots.HeatMap{
		X: plots.Categories{Title: "opponent", Names: names}, Y: plots.Categories{Title: "build", Names: names},
		Value: winAxis("score of the row's build"), Centre: &even, Tiles: make([][]plots.Tile, len(names)),
	}
	for i, row := range m.Pairs {
		for j, pair := range row {
			text, verdict := percent.brief(pair.Score), [...]string{"loses", "too close to call", "wins"}[sign(pair.Edge)+1]
			if i == j {
				verdict = "mirror"
			} else if pair.Edge == 0 {
				text = "≈" + text
			}
			id := t.add(names[i], names[j], percent.interval(pair.Score), verdict,
				percent.interval(pair.ScoreAsA), percent.interval(pair.ScoreAsB), fmt.Sprint(pair.Cell))
			chart.Tiles[i] = append(chart.Tiles[i], plots.Tile{Value: pair.Score.Value, Text: text, ID: id})
		}
	}
	return view{file: "matchups", table: t, figure: plots.Figure{
		Title: "Who beats whom",
		Note:  "A score is wins and half the draws, from both seats. Blue: the row's build is ahead. ≈ marks a pair too close to call.",
		Chart: chart,
	}}
}

func sign(n int) int { return max(-1, min(1, n)) }

// winAxis keeps a map of nearly even fights pale, instead of stretching noise over every colour.
func winAxis(title string) plots.Axis {
	return plots.Axis{Title: title, Percent: true, Include: []float64{0.4, 0.6}}
}

func standingsView(m *matchups.Matchups) view {
	t := table{columns: []string{"build", "score against the field", "dominated by"}}
	chart := plots.Intervals{X: winAxis("mean score"), Whisker: intervalName, Rules: []plots.Rule{even}}
	for i, b := range m.Builds {
		id := t.add(b.Name, percent.interval(b.Score), strings.Join(b.DominatedBy, ", "))
		colour := plots.Blue
		if len(b.DominatedBy) > 0 {
			colour = plots.Vermilion
			chart.Keys = []plots.Key{{Name: "dominated by another build", Color: colour}}
		}
		if i < maxRows {
			chart.Rows = append(chart.Rows, plots.Row{Name: b.Name, Note: percent.interval(b.Score), Estimates: []plots.Estimate{mark(b.Score, colour, id)}})
		}
	}
	return view{file: "standings", table: t, figure: plots.Figure{Title: "Builds against the field", Note: leading(len(m.Builds), "strongest"), Chart: chart}}
}

func recordView(m *matchups.Matchups, build int) view {
	t := table{columns: []string{"opponent", "win", "draw", "loss"}}
	chart := plots.Stacks{Parts: []plots.Key{{Name: "win", Color: plots.Blue}, {Name: "draw", Color: plots.Grey}, {Name: "loss", Color: plots.Vermilion}}}
	for j, pair := range m.Pairs[build] {
		id := t.add(m.Builds[j].Name, percent.interval(pair.Win), percent.interval(pair.Draw), percent.interval(pair.Loss))
		if j < maxRows {
			chart.Stacks = append(chart.Stacks, plots.Stack{Name: m.Builds[j].Name, Shares: []float64{pair.Win.Value, pair.Draw.Value, pair.Loss.Value}, ID: id})
		}
	}
	name := m.Builds[build].Name
	return view{file: "record " + name, table: t, figure: plots.Figure{
		Title: name + " against each opponent", Note: "Both seats together." + leading(len(m.Builds), "strongest"), Chart: chart,
	}}
}

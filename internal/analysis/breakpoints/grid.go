package breakpoints

import (
	"cmp"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A grid arranges a result's cells in lines.
type grid struct {
	result  *montecarlo.Result
	metrics []montecarlo.Metric // that are searched
	lines   []Line
	rivals  []rivals
	points  int // on all lines
}

// A Line is the cells that differ only in one number.
type Line struct {
	Parameter string
	Where     answer.Settings
	X         []float64 // rising
	cells     []int
	values    model.Values // of the varied parameters, in its first cell
	whole     bool         // the parameter is an int, and every x is whole
}

// rivals are lines that differ only in their setting at index choice.
type rivals struct {
	lines  []int
	choice int
}

// Lines returns the lines along which a result is searched.
func Lines(result *montecarlo.Result) []Line { return newGrid(result).lines }

func newGrid(result *montecarlo.Result) *grid {
	g := &grid{result: result}
	settings := make([]answer.Settings, len(result.Cells))
	for cell := range settings {
		settings[cell] = answer.CellSettings(result, cell)
	}
	counts := countNumbers(result)
	for axis := range result.Varied {
		if counts[axis] <= fewValues && slices.Max(counts) > fewValues {
			continue // a few values beside a real sweep are choices, not a curve
		}
		first := len(g.lines)
		g.addLines(axis, settings)
		for choice := 0; choice < len(result.Varied)-1 && first < len(g.lines); choice++ {
			g.addRivals(first, choice)
		}
	}
	return g
}

// countNumbers returns how many different numbers each varied parameter takes.
func countNumbers(result *montecarlo.Result) []int {
	counts := make([]int, len(result.Varied))
	for i, name := range result.Varied {
		seen := map[float64]bool{}
		for cell := range result.Cells {
			if x, numeric := analysis.AsNumber(result.Value(cell, name)); numeric {
				seen[x] = true
			}
		}
		counts[i] = len(seen)
	}
	return counts
}

func (g *grid) addLines(axis int, settings []answer.Settings) {
	name := g.result.Varied[axis]
	x := make([]float64, len(settings))
	order := make([]int, len(settings))
	for cell := range settings {
		var numeric bool
		x[cell], numeric = analysis.AsNumber(g.result.Value(cell, name))
		if !numeric {
			return
		}
		order[cell] = cell
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
	var lines []Line
	index := map[string]int{}
	for _, cell := range order {
		where := settings[cell].Without(axis)
		i, known := index[where.Key()]
		if !known {
			i, index[where.Key()] = len(lines), len(lines)
			lines = append(lines, Line{Parameter: name, Where: where})
		}
		lines[i].X = append(lines[i].X, x[cell])
		lines[i].cells = append(lines[i].cells, cell)
	}
	param, _ := model.Find(g.result.Params, name) // it was varied, so it exists
	for _, l := range lines {
		if l.X[0] < l.X[len(l.X)-1] {
			l.values, l.whole = model.Values{}, analysis.IsInt(param) && analysis.AreWhole(l.X...)
			for _, varied := range g.result.Varied {
				l.values[varied] = g.result.Value(l.cells[0], varied)
			}
			g.lines = append(g.lines, l)
			g.points = g.points + len(l.X)
		}
	}
}

// addRivals groups the lines from first on, if their setting at index choice is a choice.
func (g *grid) addRivals(first, choice int) {
	_, numeric := analysis.AsNumber(g.result.Value(0, g.lines[first].Where[choice].Name))
	var groups []rivals
	index := map[string]int{}
	for i := first; i < len(g.lines); i++ {
		key := g.lines[i].Where.Without(choice).Key()
		if _, known := index[key]; !known {
			index[key] = len(groups)
			groups = append(groups, rivals{choice: choice})
		}
		groups[index[key]].lines = append(groups[index[key]].lines, i)
	}
	for _, group := range groups {
		if !numeric || len(group.lines) <= fewValues {
			g.rivals = append(g.rivals, group)
		}
	}
}

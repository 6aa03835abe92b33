package analysis

import (
	"cmp"
	"slices"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A grid arranges a result's cells in lines.
type grid struct {
	result *montecarlo.Result
	lines  []line
	rivals []rivals
	points int // on all lines
}

// A line is the cells that differ only in one number.
type line struct {
	parameter string
	where     Settings
	x         []float64 // rising
	cells     []int
	values    model.Values // of the varied parameters, in its first cell
	whole     bool         // the parameter is an int, and every x is whole
}

// rivals are lines that differ only in their setting at index choice.
type rivals struct {
	lines  []int
	choice int
}

func newGrid(result *montecarlo.Result) *grid {
	g := &grid{result: result}
	settings := make([]Settings, len(result.Cells))
	for cell := range settings {
		settings[cell] = cellSettings(result, cell)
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
			if x, numeric := AsNumber(result.Value(cell, name)); numeric {
				seen[x] = true
			}
		}
		counts[i] = len(seen)
	}
	return counts
}

func cellSettings(result *montecarlo.Result, cell int) Settings {
	settings := make(Settings, len(result.Varied))
	for i, name := range result.Varied {
		settings[i] = Setting{name, digits.Value(result.Value(cell, name))}
	}
	return settings
}

func (s Settings) without(i int) Settings { return slices.Concat(s[:i], s[i+1:]) }

// key returns a string that only equal settings share.
func (s Settings) key() string {
	var key []byte
	for _, setting := range s {
		key = append(append(append(append(key, setting.Name...), 0), setting.Value...), 0)
	}
	return string(key)
}

// AsNumber converts a parameter's value, if it is a number.
func AsNumber(value any) (float64, bool) {
	switch v := value.(type) {
	case int64:
		return float64(v), true
	case float64:
		return v, true
	}
	return 0, false
}

func (g *grid) addLines(axis int, settings []Settings) {
	name := g.result.Varied[axis]
	x := make([]float64, len(settings))
	order := make([]int, len(settings))
	for cell := range settings {
		var numeric bool
		if x[cell], numeric = AsNumber(g.result.Value(cell, name)); !numeric {
			return
		}
		order[cell] = cell
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
	var lines []line
	index := map[string]int{}
	for _, cell := range order {
		where := settings[cell].without(axis)
		i, known := index[where.key()]
		if !known {
			i, index[where.key()] = len(lines), len(lines)
			lines = append(lines, line{parameter: name, where: where})
		}
		lines[i].x, lines[i].cells = append(lines[i].x, x[cell]), append(lines[i].cells, cell)
	}
	param, _ := model.Find(g.result.Params, name) // it was varied, so it exists
	for _, l := range lines {
		if l.x[0] < l.x[len(l.x)-1] {
			l.values, l.whole = model.Values{}, isInt(param) && whole(l.x...)
			for _, varied := range g.result.Varied {
				l.values[varied] = g.result.Value(l.cells[0], varied)
			}
			g.lines, g.points = append(g.lines, l), g.points+len(l.x)
		}
	}
}

// addRivals groups the lines from first on, if their setting at index choice is a choice.
func (g *grid) addRivals(first, choice int) {
	_, numeric := AsNumber(g.result.Value(0, g.lines[first].where[choice].Name))
	var groups []rivals
	index := map[string]int{}
	for i := first; i < len(g.lines); i++ {
		key := g.lines[i].where.without(choice).key()
		if _, known := index[key]; !known {
			index[key], groups = len(groups), append(groups, rivals{choice: choice})
		}
		groups[index[key]].lines = append(groups[index[key]].lines, i)
	}
	for _, group := range groups {
		if !numeric || len(group.lines) <= fewValues {
			g.rivals = append(g.rivals, group)
		}
	}
}

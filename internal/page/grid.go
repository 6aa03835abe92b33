package page

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// A dimension is a parameter that takes several values, or a list of unrelated cells.
type dimension struct {
	name    string
	labels  []string
	numbers []float64 // rising; nil unless there are at least three, which make a curve
	home    int       // the value that the page opens on
	list    bool
}

// A grid arranges a result's cells along dimensions.
type grid struct {
	*montecarlo.Result
	dims []dimension // in the result's order
	// cells holds a cell for each position, the last dimension changing fastest.
	// Cells added later to narrow down a breakpoint lie off it, on its curves.
	cells  []int
	curves []map[string][]int // for each numeric dimension, cells by their other values
}

// newGrid arranges r, and opens on the given cell, or near the defaults if that is negative.
func newGrid(r *montecarlo.Result, home int) *grid {
	g := &grid{Result: r}
	var varied []string
	for _, name := range r.Varied {
		for cell := range r.Cells {
			if r.Value(cell, name) != r.Value(0, name) {
				varied = append(varied, name)
				break
			}
		}
	}
	size := fullPrefix(r, varied)
	if len(r.Cells) > 1 && (size == 0 || len(r.Plan.Names) > 0) {
		g.arrangeAsList(max(home, 0))
		return g
	}
	for _, name := range varied {
		g.dims = append(g.dims, g.newDimension(name, size, home))
	}
	g.place(max(size, 1))
	return g
}

// fullPrefix returns the largest number of leading cells that hold every combination of
// their values exactly once, with at least two values of each parameter. It is 0 if there is none.
func fullPrefix(r *montecarlo.Result, varied []string) int {
	seen := make([]map[any]bool, len(varied))
	for i := range seen {
		seen[i] = map[any]bool{}
	}
	combinations := map[string]bool{}
	size := 0
	for cell := range r.Cells {
		product, all, key := 1.0, true, ""
		for i, name := range varied {
			value := r.Value(cell, name)
			seen[i][value] = true
			product, all, key = product*float64(len(seen[i])), all && len(seen[i]) > 1, key+digits.Value(value)+"\x00"
		}
		if combinations[key] {
			break
		}
		combinations[key] = true
		if all && len(varied) > 0 && product == float64(cell+1) {
			size = cell + 1
		}
	}
	return size
}

func (g *grid) arrangeAsList(home int) {
	d := dimension{name: "case", home: home, list: true}
	for cell := range g.Cells {
		d.labels, g.cells = append(d.labels, g.Describe(cell)), append(g.cells, cell)
	}
	g.dims = []dimension{d}
}

// sortValues puts numbers in rising order, and leaves other values as they come.
func sortValues(values []any) {
	slices.SortStableFunc(values, func(a, b any) int {
		x, _ := analysis.AsNumber(a)
		y, _ := analysis.AsNumber(b)
		return cmp.Compare(x, y)
	})
}

func (g *grid) newDimension(name string, size, home int) dimension {
	var values []any
	seen := map[any]bool{}
	for cell := range size {
		if value := g.Value(cell, name); !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	_, numeric := analysis.AsNumber(values[0])
	sortValues(values)
	d := dimension{name: name}
	for _, value := range values {
		d.labels = append(d.labels, digits.Value(value))
		if x, _ := analysis.AsNumber(value); numeric && len(values) >= 3 {
			d.numbers = append(d.numbers, x)
		}
	}
	if home >= 0 {
		d.home = d.nearest(g.Value(home, name))
	}
	for _, p := range g.Params {
		if p.Name == name && home < 0 {
			d.home = d.nearest(p.Default)
			if x, _ := analysis.AsNumber(p.Default); d.numbers != nil && (x <= d.numbers[0] || x > d.numbers[len(values)-1]) {
				d.home = len(values) / 2 // a stat's lowest value often switches it off
			}
		}
	}
	return d
}

func (d dimension) nearest(value any) int {
	best := max(0, slices.Index(d.labels, digits.Value(value)))
	x, _ := analysis.AsNumber(value)
	for i, n := range d.numbers {
		if math.Abs(n-x) < math.Abs(d.numbers[best]-x) {
			best = i
		}
	}
	return best
}

// place fills cells and curves.
func (g *grid) place(size int) {
	g.cells, g.curves = make([]int, size), make([]map[string][]int, len(g.dims))
	places := make([]map[string]int, len(g.dims))
	for i, d := range g.dims {
		places[i], g.curves[i] = map[string]int{}, map[string][]int{}
		for place, label := range d.labels {
			places[i][label] = place
		}
	}
	for cell := range g.Cells {
		labels, index := g.labels(cell), 0
		for i, d := range g.dims {
			index = index*len(d.labels) + places[i][labels[i]]
			if d.numbers != nil {
				key := curveKey(labels, i)
				g.curves[i][key] = append(g.curves[i][key], cell)
			}
		}
		if cell < size {
			g.cells[index] = cell
		}
	}
	for i, curves := range g.curves {
		for _, cells := range curves {
			slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(g.x(a, i), g.x(b, i)) })
		}
	}
}

func curveKey(labels []string, along int) string {
	return strings.Join(slices.Delete(slices.Clone(labels), along, along+1), "\x00")
}

// x returns a cell's value in a numeric dimension.
func (g *grid) x(cell, dim int) float64 {
	x, _ := analysis.AsNumber(g.Value(cell, g.dims[dim].name))
	return x
}

// label returns a cell's value in a dimension.
func (g *grid) label(cell, dim int) string {
	if g.dims[dim].list {
		return g.dims[dim].labels[cell]
	}
	return digits.Value(g.Value(cell, g.dims[dim].name))
}

func (g *grid) labels(cell int) []string {
	labels := make([]string, len(g.dims))
	for i := range g.dims {
		labels[i] = g.label(cell, i)
	}
	return labels
}

// A position has a value's place for each dimension.
type position []int

func (g *grid) home() position {
	at := make(position, len(g.dims))
	for i, d := range g.dims {
		at[i] = d.home
	}
	return at
}

func (at position) with(dim, place int) position {
	at = slices.Clone(at)
	at[dim] = place
	return at
}

func (g *grid) cell(at position) int {
	index := 0
	for i, d := range g.dims {
		index = index*len(d.labels) + at[i]
	}
	return g.cells[index]
}

// line returns the cells that differ from a position in one dimension only, in its order.
func (g *grid) line(at position, along int) []int {
	if g.dims[along].numbers != nil {
		return g.curves[along][curveKey(g.labels(g.cell(at)), along)]
	}
	cells := make([]int, len(g.dims[along].labels))
	for place := range cells {
		cells[place] = g.cell(at.with(along, place))
	}
	return cells
}

// others lists the dimensions that are not among the given ones.
func (g *grid) others(drawn ...int) []int {
	var others []int
	for i := range g.dims {
		if !slices.Contains(drawn, i) {
			others = append(others, i)
		}
	}
	return others
}

// byLength lists the dimensions that pass a test, the longest first.
func (g *grid) byLength(keep func(dimension) bool) []int {
	dims := slices.DeleteFunc(g.others(), func(i int) bool { return !keep(g.dims[i]) })
	slices.SortStableFunc(dims, func(a, b int) int { return len(g.dims[b].labels) - len(g.dims[a].labels) })
	return dims
}

// selectors returns a selector for each of some dimensions.
func (g *grid) selectors(dims []int) []answer.Selector {
	selectors := make([]answer.Selector, len(dims))
	for i, dim := range dims {
		selectors[i] = answer.NewSelector(g.dims[dim].name, g.dims[dim].labels, g.dims[dim].home)
	}
	return selectors
}

// position returns the position that those selectors chose.
func (g *grid) position(dims, choice []int) position {
	at := g.home()
	for i, dim := range dims {
		at[dim] = choice[i]
	}
	return at
}

// describe names a position's values in some dimensions: "a.weapon=katana, a.str=50".
func (g *grid) describe(at position, dims []int) string {
	parts := make([]string, len(dims))
	for i, dim := range dims {
		parts[i] = g.dims[dim].labels[at[dim]]
		if !g.dims[dim].list {
			parts[i] = g.dims[dim].name + "=" + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

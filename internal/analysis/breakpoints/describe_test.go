package breakpoints

import (
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/plots"
)

func TestACliffIsDrawnOnlyWhereTheGridShowsOne(t *testing.T) {
	step := func(low, high float64) []Breakpoint {
		return []Breakpoint{{Kind: Step, Low: low, High: high}}
	}
	for name, c := range map[string]struct {
		spacing float64
		ys      []float64
		found   []Breakpoint
		cliffs  []int
	}{
		"a slope over two wide intervals": {50, []float64{1, 0.998, 0.484, 0.014, 0, 0}, step(50, 150), nil},
		"a wide gap between plateaus":     {100, []float64{1, 1, 0, 0}, step(100, 200), nil},
		"the same, refined to a step":     {100, []float64{1, 1, 0, 0}, step(133, 134), []int{2}},
		"neighbouring whole values":       {1, []float64{1, 1, 0, 0}, nil, []int{2}},
		"a fine grid":                     {5, []float64{1, 2, 3, 4, 5, 20, 21, 22, 23, 24, 25}, step(20, 25), []int{5}},
	} {
		points := make([]plots.Point, len(c.ys))
		for i, y := range c.ys {
			points[i] = plots.Point{X: float64(i) * c.spacing, Y: y}
		}
		MarkJumps(points, c.found)
		for i, p := range points {
			if p.Jump != slices.Contains(c.cliffs, i) {
				t.Errorf("%s: a cliff before point %d is %v", name, i, p.Jump)
			}
		}
	}
}

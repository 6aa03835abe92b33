package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// trace returns the lines through the points' values, broken where one is missing.
// A step rises half way between its points, since nothing says which it is nearer.
func (f frame) trace(points []Point, value func(Point) float64) [][]vg.Point {
	var lines [][]vg.Point
	var line []vg.Point
	for _, p := range points {
		v := value(p)
		if !known(p.X, v) {
			if line != nil {
				lines, line = append(lines, thinned(line)), nil
			}
			continue
		}
		at := vg.Point{X: tenths(f.x(p.X)), Y: tenths(f.y(v))}
		if last := len(line) - 1; p.Jump && last >= 0 && line[last].Y != at.Y {
			middle := (line[last].X + at.X) / 2
			line = append(line, vg.Point{X: middle, Y: line[last].Y}, vg.Point{X: middle, Y: at.Y})
		}
		if n := len(line); n >= 2 && line[n-1].Y == at.Y && line[n-2].Y == at.Y {
			line = line[:n-1] // a plateau needs only its ends
		}
		line = append(line, at)
	}
	if line != nil {
		lines = append(lines, thinned(line))
	}
	return lines
}

// thinned keeps, of the points within one point's width, the first, lowest, highest and last.
// The line looks the same, and is far quicker to draw.
func thinned(line []vg.Point) []vg.Point {
	var kept []vg.Point
	for start, end := 0, 0; start < len(line); start = end {
		low, high := start, start
		for ; end < len(line) && int(line[end].X) == int(line[start].X); end++ {
			if line[end].Y < line[low].Y {
				low = end
			} else if line[end].Y > line[high].Y {
				high = end
			}
		}
		for _, i := range slices.Compact([]int{start, min(low, high), max(low, high), end - 1}) {
			kept = append(kept, line[i])
		}
	}
	return kept
}

// tenths rounds away what no screen shows, which makes an SVG much smaller.
func tenths(l vg.Length) vg.Length { return vg.Length(math.Round(float64(l)*10) / 10) }

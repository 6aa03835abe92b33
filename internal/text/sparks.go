package text

import (
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// sparkWidth is the most columns that a histogram or a bar takes.
const sparkWidth = 20

var levels = []rune("▁▂▃▄▅▆▇█")

// level returns the block whose height is nearest to a share from 0 to 1.
func level(share float64) rune {
	return levels[min(max(int(math.Round(share*float64(len(levels)-1))), 0), len(levels)-1)]
}

// bar draws a share from 0 to 1, in eighths of a column.
func bar(share float64, width int) string {
	eighths := int(math.Round(share * float64(width) * 8))
	if share > 0 && share < 1 {
		eighths = min(max(eighths, 1), width*8-1)
	}
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// A scale maps values to a histogram's columns. The rows of one table share it.
type scale struct {
	low, step float64
	columns   int
}

// newScale spans the cells' values but for their farthest tails, which the end columns take in.
func newScale(cells []*montecarlo.Cell, metric montecarlo.Metric) scale {
	if metric.Kind != model.Number {
		return scale{}
	}
	low, high, whole := math.Inf(1), math.Inf(-1), true
	for _, cell := range cells {
		if s := cell.Metric(metric.Name); s.N() > 0 {
			ends := s.Quantiles(0.001, 0.999)
			if ends[0] == ends[1] {
				ends = []float64{s.Min(), s.Max()}
			}
			if math.IsNaN(ends[0] + ends[1]) { // an exact cell's tail hides them
				points := s.Law().Points
				if len(points) == 0 {
					continue
				}
				ends = []float64{points[0].Value, points[len(points)-1].Value}
			}
			low, high, whole = min(low, ends[0]), max(high, ends[1]), whole && s.Whole()
		}
	}
	switch width := high - low; {
	case !(width > 0) || math.IsInf(width, 0):
		return scale{}
	case whole: // each column holds the same count of whole numbers
		step := math.Ceil((width + 1) / sparkWidth)
		return scale{low, step, int(math.Ceil((width + 1) / step))}
	default:
		return scale{low, width / sparkWidth, sparkWidth}
	}
}

func (on scale) column(value float64) int {
	return int(min(max((value-on.low)/on.step, 0), float64(on.columns-1)))
}

// histogram leaves a column blank only if no trial fell in it.
func (on scale) histogram(s *distributions.Summary) string {
	if on.columns == 0 || !(on.step > 0) {
		return ""
	}
	counts := make([]float64, on.columns)
	if law := s.Law(); law != nil {
		for _, p := range law.Points {
			counts[on.column(p.Value)] += p.Probability
		}
	}
	for _, bin := range s.Bins() {
		first, last := on.column(bin.Low), on.column(bin.High)
		for i := first; i <= last; i++ {
			counts[i] += float64(bin.Count) / float64(last-first+1)
		}
	}
	tallest := slices.Max(counts)
	blocks := make([]rune, on.columns)
	for i, count := range counts {
		if blocks[i] = ' '; count > 0 {
			blocks[i] = level(count / tallest)
		}
	}
	return string(blocks)
}

// sparkline draws values between low and high in at most width columns. NaN leaves a gap.
func sparkline(values []float64, low, high float64, width int) string {
	blocks := make([]rune, min(len(values), width))
	for i := range blocks {
		sum, n := 0.0, 0.0
		for _, value := range values[i*len(values)/len(blocks) : (i+1)*len(values)/len(blocks)] {
			if !math.IsNaN(value) {
				sum, n = sum+value, n+1
			}
		}
		switch {
		case n == 0:
			blocks[i] = ' '
		case high > low:
			blocks[i] = level((sum/n - low) / (high - low))
		default:
			blocks[i] = level(0.5)
		}
	}
	return string(blocks)
}

package text

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

const (
	leastCurvePoints = 5
	mostCurves       = 12
	curveWidth       = 32
	extremeCells     = 4
)

// A curveSet shortens a large grid to one row for each curve along its longest numeric axis.
type curveSet struct {
	r      *montecarlo.Result
	axis   montecarlo.Axis
	stride int      // from one cell of a curve to the next
	others []string // the parameters that tell curves apart
	starts []int    // the first cell of each curve shown
	total  int
}

// newCurveSet returns nil if no axis makes a curve.
func newCurveSet(r *montecarlo.Result) *curveSet {
	c := &curveSet{r: r}
	stride := 1
	for _, axis := range slices.Backward(r.Plan.Vary) {
		if len(axis.Values) >= max(leastCurvePoints, len(c.axis.Values)+1) && isOrdered(axis.Values) {
			c.axis, c.stride = axis, stride
		}
		stride *= len(axis.Values)
	}
	if c.stride == 0 {
		return nil
	}
	c.others = slices.DeleteFunc(slices.Clone(r.Varied), func(name string) bool { return name == c.axis.Name })
	c.total = len(r.Cells) / len(c.axis.Values)
	for _, curve := range evenly(c.total, mostCurves) {
		c.starts = append(c.starts, curve/c.stride*c.stride*len(c.axis.Values)+curve%c.stride)
	}
	return c
}

// isOrdered reports whether the values are numbers that only rise or only fall.
func isOrdered(values []any) bool {
	numbers := make([]float64, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case int64:
			numbers[i] = float64(v)
		case float64:
			numbers[i] = v
		default:
			return false
		}
	}
	return slices.IsSorted(numbers) || slices.IsSortedFunc(numbers, func(a, b float64) int { return cmp.Compare(b, a) })
}

func (c *curveSet) write(w io.Writer, metric montecarlo.Metric) {
	last := len(c.axis.Values) - 1
	curves, low, high := c.means(metric)
	title := fmt.Sprintf("%s by %s: %s", metric.Name, c.axis.Name, meanTitle(c.r))
	if len(c.starts) < c.total {
		title += fmt.Sprintf(", %d of %s curves", len(c.starts), digits.Count(c.total))
	}
	Paragraph(w, gap, title)

	columns, _ := place(c.r, c.others, 0)
	table := Layout{Columns: append(columns,
		Column{Title: "at " + digits.Value(c.axis.Values[0]), Right: true},
		Column{Title: heights(metric, curves, low, high), Whole: true, Spare: 1},
		Column{Title: "at " + digits.Value(c.axis.Values[last]), Right: true})}
	for i, start := range c.starts {
		_, values := place(c.r, c.others, start)
		line := sparkline(curves[i], low, high, curveWidth)
		if slices.ContainsFunc(span(last+1), func(k int) bool { return c.r.Cells[start+k*c.stride].Unfinished > 0 }) {
			line += unfinishedMark
		}
		table.Add(append(values,
			mean(metric, c.r.Cells[start]),
			line,
			mean(metric, c.r.Cells[start+last*c.stride]))...)
	}
	table.Write(w)
}

// means returns the curves shown, and the range to draw them in. It is never
// narrower than a few intervals, so that noise does not look like a shape.
func (c *curveSet) means(metric montecarlo.Metric) (curves [][]float64, low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	var widths []float64
	for _, start := range c.starts {
		curve := make([]float64, len(c.axis.Values))
		for i := range curve {
			e := c.r.Cells[start+i*c.stride].Metric(metric.Name).Estimate()
			if curve[i] = e.Value; !math.IsNaN(e.Value) {
				low, high = min(low, e.Value), max(high, e.Value)
			}
			if e.High > e.Low {
				widths = append(widths, e.High-e.Low)
			}
		}
		curves = append(curves, curve)
	}
	if len(widths) > 0 {
		slices.Sort(widths)
		high = max(high, low+4*widths[len(widths)/2])
	}
	if isRate(metric) && high > 1 {
		low, high = max(low-(high-1), 0), 1
	}
	return curves, low, high
}

// heights names the blocks that stand for the lowest and the highest mean, on a scale from low to high.
func heights(metric montecarlo.Metric, curves [][]float64, low, high float64) string {
	means := slices.DeleteFunc(slices.Concat(curves...), math.IsNaN)
	if len(means) == 0 || !(high > low) {
		return ""
	}
	format, margin := digits.Estimate, (high-low)/float64(len(levels))
	if isRate(metric) {
		format = digits.Percent
	}
	text := func(mean float64) string { return format(mean, mean-margin, mean+margin) }
	block := func(mean float64) rune { return level((mean - low) / (high - low)) }
	lowest, highest := slices.Min(means), slices.Max(means)
	if lowest == highest {
		return text(lowest) + " everywhere"
	}
	return fmt.Sprintf("%c %s  %c %s", block(lowest), text(lowest), block(highest), text(highest))
}

// writeExtremes shortens a large grid to the cells with the highest and the lowest means.
func writeExtremes(w io.Writer, r *montecarlo.Result, metric montecarlo.Metric) {
	means := make([]float64, len(r.Cells))
	for i, cell := range r.Cells {
		means[i] = cell.Metric(metric.Name).Mean()
	}
	order := slices.DeleteFunc(span(len(means)), func(i int) bool { return math.IsNaN(means[i]) })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(means[b], means[a]) })
	if len(order) <= 2*extremeCells {
		Paragraph(w, gap, metric.Name+": the cells that have a value")
		writeCells(w, r, metric, order, -1)
		return
	}
	Paragraph(w, gap, fmt.Sprintf("%s: the highest and lowest of %s", metric.Name, digits.Counted(len(order), "cell")))
	writeCells(w, r, metric, slices.Concat(order[:extremeCells], order[len(order)-extremeCells:]), extremeCells)
}

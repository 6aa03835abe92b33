package text

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// How much of a series or a tally the terminal shows.
const (
	mostPoints     = 5  // of a series in a single cell
	mostParts      = 10 // of a tally in a single cell
	mostPartsAside = 5  // of a tally in a grid, a column each
	mostSides      = 8  // of one split
)

// indent sets a part of a group under the group's own row.
const indent = "  "

// groupRows returns the rows of a group in the table of a single cell, with its splits.
func groupRows(cell *montecarlo.Cell, g montecarlo.Group) [][]string {
	var rows [][]string
	switch g.Shape {
	case model.Series:
		return courseRows(cell, g)
	case model.Tally:
		rows = shareRows(cell, g)
	default:
		for _, metric := range g.Metrics {
			rows = append(rows, metricRow("", cell, metric, metric))
		}
	}
	for _, side := range g.Splits[:min(len(g.Splits), mostSides)] {
		switch {
		case g.Shape == model.Tally:
			rows = append(rows, metricRow(indent, cell, breakdown.TotalOf(side), breakdown.TotalOf(g)))
		case breakdown.IsOneFigure(g):
			rows = append(rows, metricRow(indent, cell, side.Metrics[0], g.Metrics[0]))
		default:
			for _, metric := range side.Metrics {
				rows = append(rows, metricRow(indent, cell, metric, metric))
			}
		}
	}
	return append(rows, moreRow(len(g.Splits)-mostSides, "split")...)
}

// metricRow draws a metric's histogram on the scale of another, of which it may be a split.
func metricRow(prefix string, cell *montecarlo.Cell, metric, whole montecarlo.Metric) []string {
	return append([]string{prefix + metric.Name}, statCells(cell, metric, newScale([]*montecarlo.Cell{cell}, whole))...)
}

// withPicture returns a row with something else in the place of its histogram.
func withPicture(row []string, picture string) []string {
	full := make([]string, 1+statCount)
	copy(full, row)
	full[statCount] = picture
	return full
}

func moreRow(left int, noun string) [][]string {
	if left <= 0 {
		return nil
	}
	return [][]string{{indent + "… " + digits.Counted(left, "more "+noun)}}
}

// courseRows draws the whole series as one line, over a few of its points. Each split gets its line, and its last point.
func courseRows(cell *montecarlo.Cell, g montecarlo.Group) [][]string {
	whole := breakdown.NewCourse(cell, g)
	courses := []breakdown.Course{whole}
	for _, side := range g.Splits[:min(len(g.Splits), mostSides)] {
		courses = append(courses, breakdown.NewCourse(cell, side))
	}
	lines, _, _ := courseLines(courses, sparkWidth)
	rows := [][]string{withPicture([]string{whole.Title(), digits.Counted(len(whole.Points), "point")}, lines[0])}
	points := whole.Valued()
	for _, i := range evenly(len(points), mostPoints) {
		rows = append(rows, withPicture(metricRow(indent, cell, points[i].Metric, points[i].Metric), ""))
	}
	for i, side := range courses[1:] {
		end := side.End().Metric
		rows = append(rows, withPicture(metricRow(indent, cell, end, end), lines[i+1]))
	}
	return append(rows, moreRow(len(g.Splits)-mostSides, "split")...)
}

// courseLines draws courses on one scale, which is never narrower than a few intervals,
// so that noise does not look like a shape. A point with few values is left blank.
func courseLines(courses []breakdown.Course, width int) (lines []string, curves [][]float64, on [2]float64) {
	const leastValues = 10
	low, high := math.Inf(1), math.Inf(-1)
	widths := []float64{0}
	for _, c := range courses {
		curve := slices.Repeat([]float64{math.NaN()}, len(c.Points))
		for i, p := range c.Points {
			if (analysis.HasValues(p.Summary, leastValues) || !p.Thin()) && !math.IsNaN(p.Mean.Value) {
				curve[i], low, high = p.Mean.Value, min(low, p.Mean.Value), max(high, p.Mean.Value)
				widths = append(widths, p.Mean.High-p.Mean.Low)
			}
		}
		curves = append(curves, curve)
	}
	slices.Sort(widths)
	if usual := widths[len(widths)/2]; usual < math.Inf(1) {
		high = max(high, low+4*usual)
	}
	for _, curve := range curves {
		lines = append(lines, sparkline(curve, low, high, width))
	}
	return lines, curves, [2]float64{low, high}
}

// shareRows has a tally's total, and then its parts from the largest down, each with its share.
func shareRows(cell *montecarlo.Cell, g montecarlo.Group) [][]string {
	shares := breakdown.NewShares(cell, g)
	rows := [][]string{metricRow("", cell, shares.Total.Metric, shares.Total.Metric)}
	picture := func(parts ...breakdown.Part) string {
		share := 0.0
		for _, p := range parts {
			share += p.Share
		}
		return fmt.Sprintf("%6s %s", shares.Percent(parts...), bar(min(share, 1), sparkWidth-len("100.0% ")))
	}
	shown, rest := cutParts(shares.Parts, mostParts)
	for _, p := range shown {
		rows = append(rows, withPicture(metricRow(indent, cell, p.Metric, p.Metric), picture(p)))
	}
	for _, row := range moreRow(len(rest), "part") {
		rows = append(rows, withPicture(row, picture(rest...)))
	}
	return rows
}

// cutParts keeps all the parts if they fit in so many places, and otherwise leaves one place for the rest.
func cutParts[T any](parts []T, places int) (shown, rest []T) {
	if len(parts) <= places {
		return parts, nil
	}
	return parts[:places-1], parts[places-1:]
}

// evenly picks at most so many of n places, with both ends among them.
func evenly(n, most int) []int {
	places := make([]int, min(n, most))
	for i := range places {
		places[i] = i * (n - 1) / max(len(places)-1, 1)
	}
	return places
}

// writeCellRows writes a table with a row for each cell of a small grid, or for an even spread of a large one's.
func writeCellRows(w io.Writer, r *montecarlo.Result, title string, cells []int, columns []Column, row func(i int) []string) {
	if len(cells) < len(r.Cells) {
		title += fmt.Sprintf(", %d of %s", len(cells), digits.Counted(len(r.Cells), "cell"))
	}
	Paragraph(w, gap, title)
	titles, _ := place(r, r.Varied, 0)
	table := Layout{Columns: slices.Concat([]Column{{Title: "cell", Right: true}}, titles, columns)}
	for i, cell := range cells {
		_, values := place(r, r.Varied, cell)
		table.Add(slices.Concat([]string{fmt.Sprint(cell)}, values, row(i))...)
	}
	table.Write(w)
}

// writeCourses gives each cell a series' first point, the last that most trials of every cell reach, and the whole as one line.
func writeCourses(w io.Writer, r *montecarlo.Result, g montecarlo.Group) {
	cells := evenly(len(r.Cells), mostCurves)
	courses := make([]breakdown.Course, len(cells))
	last := len(g.Metrics) - 1
	for i, cell := range cells {
		courses[i] = breakdown.NewCourse(r.Cells[cell], g)
		last = min(last, slices.Index(g.Metrics, courses[i].End().Metric))
	}
	first, end := g.Metrics[0], g.Metrics[last]
	lines, curves, on := courseLines(courses, curveWidth)
	columns := []Column{
		{Title: breakdown.Place(first.Part), Right: true, Spare: 1},
		{Title: breakdown.Place(end.Part), Right: true},
		{Title: "half reach", Right: true, Spare: 2},
		{Title: heights(first, curves, on[0], on[1]), Whole: true},
	}
	writeCellRows(w, r, courses[0].Title()+": "+meanTitle(r), cells, columns, func(i int) []string {
		cell, reach := r.Cells[cells[i]], ""
		if courses[i].Thins() && !courses[i].End().Thin() {
			reach = breakdown.Place(courses[i].End().Part)
		}
		return []string{mean(first, cell), mean(end, cell), reach, lines[i]}
	})
}

// writeShares gives each cell a tally's total, and the shares of the parts that are largest over all.
func writeShares(w io.Writer, r *montecarlo.Result, g montecarlo.Group) {
	cells := evenly(len(r.Cells), mostCurves)
	all := make([]breakdown.Shares, len(cells))
	sizes := map[string]float64{}
	for i, cell := range cells {
		all[i] = breakdown.NewShares(r.Cells[cell], g)
		for _, p := range all[i].Parts {
			if p.Summary.N() > 0 {
				sizes[p.Name] += math.Abs(p.Mean.Value)
			}
		}
	}
	bySize := slices.SortedStableFunc(slices.Values(g.Metrics), func(a, b montecarlo.Metric) int { return cmp.Compare(sizes[b.Name], sizes[a.Name]) })
	shown, rest := cutParts(bySize, mostPartsAside)
	columns := []Column{{Title: "total", Right: true}}
	for _, m := range shown {
		columns = append(columns, Column{Title: cut(Printable(m.Part.Key), narrowest), Right: true})
	}
	columns = append(columns, Column{Title: digits.Count(len(rest)) + " more", Right: true})
	writeCellRows(w, r, g.Name+": "+meanTitle(r)+", and its parts", cells, columns, func(i int) []string {
		row := []string{mean(all[i].Total.Metric, r.Cells[cells[i]])}
		for _, m := range shown {
			row = append(row, partText(all[i], m))
		}
		if len(rest) > 0 {
			row = append(row, partText(all[i], rest...))
		}
		return row
	})
}

// partText writes the share of some keys together, or their amount if the tally has no shares.
func partText(s breakdown.Shares, keys ...montecarlo.Metric) string {
	parts := slices.DeleteFunc(slices.Clone(s.Parts), func(p breakdown.Part) bool { return !slices.Contains(keys, p.Metric) })
	if s.Divisible {
		return s.Percent(parts...)
	}
	sum := 0.0
	for _, p := range parts {
		sum += p.Mean.Value
	}
	return digits.Significant(sum, 3)
}

// writeSides gives each cell a group's figure on each side of a split. That of a series is its end, and of a tally its total.
func writeSides(w io.Writer, r *montecarlo.Result, g montecarlo.Group, by string) {
	sides, _ := cutParts(breakdown.Sides(g, by), mostPartsAside)
	if len(sides) == 0 || g.Metrics[0].Kind == model.Label {
		return
	}
	whole := g.Metrics[0]
	switch g.Shape {
	case model.Tally:
		whole = breakdown.TotalOf(g)
	case model.Series:
		whole = breakdown.NewCourse(r.Cells[0], g).End().Metric
	}
	title := whole.Name + " by " + by + ": " + meanTitle(r)
	if all := len(breakdown.Sides(g, by)); len(sides) < all {
		title += fmt.Sprintf(", %d of %d values", len(sides), all)
	}
	var columns []Column
	for _, side := range sides {
		columns = append(columns, Column{Title: cut(Printable(breakdown.SplitName(side.Split)), 2*narrowest), Right: true})
	}
	cells := evenly(len(r.Cells), mostCurves)
	fmt.Fprintln(w)
	writeCellRows(w, r, title, cells, columns, func(i int) (row []string) {
		for _, side := range sides {
			part := whole
			part.Name += "|" + breakdown.SplitName(side.Split)
			row = append(row, mean(part, r.Cells[cells[i]]))
		}
		return row
	})
}

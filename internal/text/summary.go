package text

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// How much of a result the terminal shows.
const (
	mostMetricRows = 60  // of a single cell
	mostSections   = 8   // metrics of a grid
	mostCellRows   = 24  // a grid up to this size shows every cell,
	mostGridRows   = 100 // if that takes no more rows than this
)

// SummaryData returns the summary table: a row for each cell and metric.
func SummaryData(r *montecarlo.Result) Data {
	rows := func(yield func([]any) bool) {
		var fields []any
		for row := range r.Rows() {
			fields = append(fields[:0], row.Cell)
			for _, name := range r.Varied {
				fields = append(fields, r.Value(row.Cell, name))
			}
			var n, unfinished any = row.N, row.Unfinished
			if r.Plan.Exact {
				n, unfinished = nil, r.Cells[row.Cell].UnfinishedShare()
			}
			fields = append(fields, row.Metric.Name, n)
			for _, stat := range row.Stats {
				fields = append(fields, stat)
			}
			if !yield(append(fields, unfinished)) {
				return
			}
		}
	}
	return Data{Columns: r.Columns(), Rows: rows}
}

// WriteSummary writes a result for people, shortening a large grid. The lead metric,
// if one is named, comes first, and the rest in the order in which the rules return them.
func WriteSummary(w io.Writer, name string, r *montecarlo.Result, lead string) {
	Paragraph(w, gap, name+": "+size(r))
	switch {
	case len(r.Metrics) == 0 && r.Plan.Exact:
		fmt.Fprintln(w, "\nThe rules never report a value.")
	case len(r.Metrics) == 0:
		fmt.Fprintln(w, "\nNo trial reported a value.")
	case len(r.Cells) == 1:
		writeCell(w, r, lead)
	default:
		writeGrid(w, r, lead)
	}
	if len(r.Metrics) > 0 && slices.ContainsFunc(r.Cells, func(c *montecarlo.Cell) bool { return c.Unfinished > 0 }) {
		fmt.Fprintln(w)
		note := "Of the finished trials alone, which leaves out the longest. Raise --max-steps, or end the fight in the rules."
		if r.Plan.Exact {
			note = "Of the outcomes that end. Some never do, so end the fight in the rules."
		}
		Paragraph(w, gap, unfinishedMark+" "+note)
	}
}

// size returns "12 cells × 100,000 trials, seed 1", or "12 cells, exact".
func size(r *montecarlo.Result) string {
	if r.Plan.Exact {
		return answer.Note(len(r.Cells) > 1, digits.Counted(len(r.Cells), "cell")+", ") + "exact"
	}
	fewest, most := r.Cells[0].Trials, r.Cells[0].Trials
	for _, cell := range r.Cells {
		fewest, most = min(fewest, cell.Trials), max(most, cell.Trials)
	}
	trials := digits.Counted(most, "trial")
	if fewest < most {
		trials = digits.Count(fewest) + " to " + trials
	}
	trials += fmt.Sprint(", seed ", r.Plan.Seed)
	if len(r.Cells) == 1 {
		return trials
	}
	return digits.Counted(len(r.Cells), "cell") + " × " + trials
}

// meanTitle heads a column of means.
func meanTitle(r *montecarlo.Result) string {
	if r.Plan.Exact {
		return "exact mean"
	}
	return "mean (95% interval)"
}

// statCount is the number of [statColumns].
const statCount = 9

// statColumns describe one metric in one cell; see statCells.
func statColumns(r *montecarlo.Result) []Column {
	n := "n"
	if r.Plan.Exact {
		n = "has a value"
	}
	columns := [statCount]Column{
		{Title: meanTitle(r), Right: true},
		{Title: n, Right: true, Spare: 1},
		{Title: "sd", Right: true, Spare: 6},
		{Title: "min", Right: true, Spare: 5},
		{Title: "p05", Right: true, Spare: 4},
		{Title: "p50", Right: true, Spare: 2},
		{Title: "p95", Right: true, Spare: 4},
		{Title: "max", Right: true, Spare: 5},
		{Whole: true, Spare: 3},
	}
	return columns[:]
}

// valued says how many of a cell's trials have a value in a metric, or how likely an exact one is to. It is empty for all.
func valued(cell *montecarlo.Cell, metric montecarlo.Metric) string {
	if !cell.IsExact() {
		n := cell.Metric(metric.Name).N()
		return answer.Note(n != cell.Trials, digits.Count(n))
	}
	share := cell.Share(metric.Name, montecarlo.Split{})
	return answer.Note(share < 1, digits.Bounded(share, share, share, true, 3))
}

// statCells draws a number's histogram on the given scale, and a rate as a bar.
func statCells(cell *montecarlo.Cell, metric montecarlo.Metric, on scale) []string {
	s := cell.Metric(metric.Name)
	n := valued(cell, metric)
	switch {
	case s.N() == 0 || metric.Kind == model.Ratio:
		return []string{mean(metric, cell), n}
	case isRate(metric):
		odds := answer.Note(cell.IsExact(), digits.Odds(s.Mean()))
		return []string{mean(metric, cell), n, "", "", "", "", "", "", cmp.Or(odds, bar(s.Mean(), sparkWidth))}
	}
	cells := []string{mean(metric, cell), n, digits.Significant(s.SD(), 3)}
	for _, value := range slices.Concat([]float64{s.Min()}, s.Quantiles(0.05, 0.5, 0.95), []float64{s.Max()}) {
		cells = append(cells, digits.Significant(value, quantileDigits(s)))
	}
	return append(cells, on.histogram(s))
}

// quantileDigits allows for the 0.5% by which an inexact quantile may be off.
func quantileDigits(s *distributions.Summary) int {
	if s.Exact() {
		return 5
	}
	return 3
}

func isRate(metric montecarlo.Metric) bool {
	return metric.Kind == model.Rate || metric.Kind == model.Label
}

// unfinishedMark follows a figure that leaves out unfinished trials.
const unfinishedMark = "*"

func mean(metric montecarlo.Metric, cell *montecarlo.Cell) string {
	e := answer.FromInterval(cell.Metric(metric.Name).Estimate())
	return e.Text(isRate(metric)) + answer.Note(cell.Unfinished > 0, unfinishedMark)
}

func writeCell(w io.Writer, r *montecarlo.Result, lead string) {
	if where := r.Describe(0); where != "" {
		Paragraph(w, gap, where)
	}
	table := Layout{Columns: append([]Column{{Title: "metric"}}, statColumns(r)...)}
	var left []string
	for _, g := range withLead(r, lead) {
		rows, room := groupRows(r.Cells[0], g), max(mostMetricRows-len(table.rows), 0)
		if room == 0 {
			left = append(left, g.Name)
			continue
		}
		if len(rows) > room && g.Shape == model.Single { // a label with many values
			rows = append(rows[:room], moreRow(len(rows)-room, "row")...)
		}
		for _, row := range rows {
			table.Add(row...)
		}
	}
	fmt.Fprintln(w)
	table.Write(w)
	writeLeftOut(w, left, "")
	for _, g := range r.Groups() {
		if g.Shape == model.Series && len(g.Metrics) > mostPoints && len(left) == 0 {
			fmt.Fprintln(w, "\n--format csv prints every point.")
			break
		}
	}
}

// withLead returns the groups in order. A lead metric that is one point, key or side of a larger group also stands first by itself.
func withLead(r *montecarlo.Result, lead string) []montecarlo.Group {
	groups := analysis.InOrder(r, lead)
	metric, err := r.Metric(lead)
	if err != nil || groups[0].Name == lead || metric.Kind == model.Label && metric.Split.By == "" {
		return groups
	}
	return append([]montecarlo.Group{{Name: lead, Metrics: []montecarlo.Metric{metric}}}, groups...)
}

// gridGroups returns what gets a table of its own in a grid: a series, a tally, or any other metric that varies.
func gridGroups(r *montecarlo.Result, lead string) []montecarlo.Group {
	var groups []montecarlo.Group
	for _, g := range withLead(r, lead) {
		if g.Shape != model.Single {
			groups = append(groups, g)
			continue
		}
		for _, metric := range g.Metrics {
			if _, same := constant(r, metric); same {
				continue
			}
			alone := montecarlo.Group{Name: metric.Name, Metrics: []montecarlo.Metric{metric}, Splits: g.Splits}
			if metric.Name == lead {
				groups = slices.Insert(groups, 0, alone)
			} else {
				groups = append(groups, alone)
			}
		}
	}
	return groups
}

func writeGrid(w io.Writer, r *montecarlo.Result, lead string) {
	shown, left := choose(gridGroups(r, lead), lead)
	whole := len(r.Cells) <= mostCellRows && len(r.Cells)*len(shown) <= mostGridRows
	var curves *curveSet
	if !whole {
		curves = newCurveSet(r)
	}
	omitted := answer.Note(!whole && len(shown) > 0, "cell")
	for _, g := range shown {
		fmt.Fprintln(w)
		switch metric := g.Metrics[0]; {
		case g.Shape == model.Series:
			writeCourses(w, r, g)
			omitted = "cell and point"
		case g.Shape == model.Tally:
			writeShares(w, r, g)
		case whole:
			Paragraph(w, gap, metric.Name)
			writeCells(w, r, metric, span(len(r.Cells)), -1)
		case curves != nil:
			curves.write(w, metric)
		default:
			writeExtremes(w, r, metric)
		}
		for _, by := range r.Plan.By {
			writeSides(w, r, g, by)
		}
	}
	writeConstants(w, r)
	writeLeftOut(w, left, omitted)
}

// choose keeps the order of the groups, but leaves out labels' values and dotted metrics first, and never the lead.
func choose(groups []montecarlo.Group, lead string) (shown []montecarlo.Group, left []string) {
	depth := func(i int) int {
		if groups[i].Name == lead {
			return -1
		}
		return strings.Count(groups[i].Name, ".") + strings.Count(groups[i].Name, "=")
	}
	chosen := span(len(groups))
	slices.SortStableFunc(chosen, func(a, b int) int { return depth(a) - depth(b) })
	chosen = chosen[:min(len(chosen), mostSections)]
	for i, g := range groups {
		if slices.Contains(chosen, i) {
			shown = append(shown, g)
		} else {
			left = append(left, g.Name)
		}
	}
	return shown, left
}

func span(n int) []int {
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// writeCells writes a row for each of the cells, and an ellipsis before the one at skip.
func writeCells(w io.Writer, r *montecarlo.Result, metric montecarlo.Metric, indexes []int, skip int) {
	titles, _ := place(r, r.Varied, 0)
	table := Layout{Columns: slices.Concat([]Column{{Title: "cell", Right: true}}, titles, statColumns(r))}
	cells := make([]*montecarlo.Cell, len(indexes))
	for i, index := range indexes {
		cells[i] = r.Cells[index]
	}
	on := newScale(cells, metric)
	for i, index := range indexes {
		if i == skip {
			table.Add("…")
		}
		_, values := place(r, r.Varied, index)
		table.Add(slices.Concat([]string{fmt.Sprint(index)}, values, statCells(cells[i], metric, on))...)
	}
	table.Write(w)
}

// place returns columns for the named parameters, and a cell's values for them.
// Many parameters share one column.
func place(r *montecarlo.Result, names []string, cell int) (columns []Column, values []string) {
	const mostColumns = 4
	for _, name := range names {
		columns, values = append(columns, Column{Title: name}), append(values, digits.Value(r.Value(cell, name)))
	}
	if len(names) > mostColumns {
		return []Column{{Title: strings.Join(names, ", ")}}, []string{strings.Join(values, ", ")}
	}
	return columns, values
}

func writeConstants(w io.Writer, r *montecarlo.Result) {
	var same []string
	for _, metric := range standingAlone(r) {
		if value, ok := constant(r, metric); ok {
			same = append(same, metric.Name+" is "+value)
		}
	}
	if len(same) > 0 {
		fmt.Fprintln(w)
		Paragraph(w, gap, "In every cell, "+listOf(same, mostSections)+".")
	}
}

// writeLeftOut names the metrics that were not shown, or else says where to find every one of what was omitted.
func writeLeftOut(w io.Writer, names []string, omitted string) {
	switch {
	case len(names) > 0:
		fmt.Fprintln(w)
		Paragraph(w, gap, "Not shown: "+listOf(names, mostSections)+". --format csv prints every cell and metric.")
	case omitted != "":
		fmt.Fprintf(w, "\n--format csv prints every %s.\n", omitted)
	}
}

// listOf returns "a, b and c", or "a, b and 7 more".
func listOf(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], digits.Count(len(items)-most)+" more")
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

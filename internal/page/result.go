package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A result is a grid with all that its figures need.
type result struct {
	*grid
	groups []montecarlo.Group // a named lead's first, and then in the order of the rules
	// metrics are those that are drawn across the grid, in the same order. One point stands for a whole series.
	metrics []*metric
	numbers []*metric // those whose single trials have a distribution
	lead    *metric   // that the page opens on; nil if there are no metrics
	// breakpoints come in the order of the metrics, the lead's first. onCurve holds them by metric, parameter and curve.
	breakpoints []breakpoints.Breakpoint
	onCurve     map[[3]string][]breakpoints.Breakpoint
	// doubted is set if the run warned that its means may be further off than their intervals say.
	doubted bool
}

// newResult arranges a result. wanted names the metrics that were asked for, the lead first; a name may be of none.
func newResult(from *montecarlo.Result, home int, wanted []string, found []breakpoints.Breakpoint) *result {
	r := &result{grid: newGrid(from, home), onCurve: map[[3]string][]breakpoints.Breakpoint{}}
	all, lead := from.Groups(), ""
	if at := slices.IndexFunc(wanted, func(name string) bool {
		return slices.ContainsFunc(all, func(g montecarlo.Group) bool { return analysis.Holds(g, name) })
	}); at >= 0 {
		lead = wanted[at]
	}
	r.groups = analysis.InOrder(from, lead)
	r.measure(r.drawnAcross(wanted, lead))
	if len(r.metrics) > 0 {
		r.lead = r.metrics[0]
		if lead == "" {
			r.lead = mostTelling(r.metrics)
		}
	}
	r.numbers = r.metricsThat(func(m *metric) bool { return m.Kind == model.Number && m.random })
	r.placeBreakpoints(found)
	return r
}

// drawnAcross lists the metrics that the grid's figures offer: each that stands alone, a tally's
// total and keys, the last point of a series that most trials reach, and any other that is wanted.
func (r *result) drawnAcross(wanted []string, lead string) []montecarlo.Metric {
	var metrics []montecarlo.Metric
	for _, g := range r.groups {
		switch g.Shape {
		case model.Series:
			metrics = append(metrics, breakdown.NewCourse(r.Cells[r.cell(r.home())], g).End().Metric)
		case model.Tally:
			metrics = append(append(metrics, breakdown.TotalOf(g)), g.Metrics...)
		default:
			metrics = append(metrics, slices.SortedStableFunc(slices.Values(g.Metrics), byLabel)...)
		}
	}
	for _, name := range wanted {
		if m, err := r.Metric(name); err == nil && !slices.Contains(metrics, m) {
			metrics = append(metrics, m)
		}
	}
	if at := slices.IndexFunc(metrics, func(m montecarlo.Metric) bool { return m.Name == lead }); at > 0 {
		return slices.Concat(metrics[at:at+1], metrics[:at], metrics[at+1:])
	}
	return metrics
}

func (r *result) measure(metrics []montecarlo.Metric) {
	r.metrics = make([]*metric, len(metrics))
	workers := newWorkers()
	for i, m := range metrics {
		workers.Go(func() error {
			r.metrics[i] = newMetric(r.Result, m)
			return nil
		})
	}
	_ = workers.Wait() // none fails
}

func (r *result) placeBreakpoints(found []breakpoints.Breakpoint) {
	places := map[string]int{} // below the 0 of a metric that is not drawn
	for i, m := range r.leadFirst() {
		places[m.Name] = i - len(r.metrics)
	}
	coarse := map[string]int{} // between a handful of values, every move looks large
	for _, d := range r.dims {
		if len(d.labels) <= plots.MaxOverlaid {
			coarse[d.name] = 1
		}
	}
	r.breakpoints = slices.SortedStableFunc(slices.Values(found), func(a, b breakpoints.Breakpoint) int {
		return cmp.Or(places[a.Metric]-places[b.Metric], coarse[a.Parameter]-coarse[b.Parameter])
	})
	for _, b := range r.breakpoints {
		where := slices.DeleteFunc(slices.Clone(b.Where), func(s answer.Setting) bool {
			return !slices.ContainsFunc(r.dims, func(d dimension) bool { return d.name == s.Name })
		})
		key := [3]string{b.Metric, b.Parameter, where.String()}
		r.onCurve[key] = append(r.onCurve[key], b)
	}
}

// leadFirst returns the metrics in the order in which the findings tell of them.
func (r *result) leadFirst() []*metric {
	if r.lead == nil {
		return nil
	}
	return append([]*metric{r.lead}, r.metricsThat(func(m *metric) bool { return m != r.lead })...)
}

func (r *result) metricsThat(keep func(*metric) bool) []*metric {
	return slices.DeleteFunc(slices.Clone(r.metrics), func(m *metric) bool { return !keep(m) })
}

// sections returns the figures that fit the grid's shape.
func (r *result) sections() []answer.Section {
	if len(r.metrics) == 0 {
		return nil
	}
	if len(r.dims) == 0 {
		return slices.Concat(r.breakdowns(), r.overview(), r.distributions(), r.rates(), r.outcomes())
	}
	across := slices.Concat(r.overlaid(), r.heatMap(), r.curves(), r.means())
	opening := slices.Concat(across, r.breakdowns())
	if r.groups[0].Shape != model.Single && (r.lead.Part.Shape != model.Single || r.lead.Name != "win") {
		opening = slices.Concat(r.breakdowns(), across)
	}
	return slices.Concat(opening, r.breakpointList(), r.outcomes(), r.boxes(), r.distributions(), r.overview())
}

// breakdowns draws what happens within a trial, and what differs between kinds of trial.
func (r *result) breakdowns() []answer.Section {
	var series, tallies []montecarlo.Group
	for _, g := range r.groups {
		switch g.Shape {
		case model.Series:
			series = append(series, g)
		case model.Tally:
			tallies = append(tallies, g)
		}
	}
	sections := slices.Concat(r.courses(series), r.tallies(tallies))
	if len(series) > 0 && len(tallies) > 0 && r.groups[0].Shape == model.Tally {
		sections = slices.Concat(r.tallies(tallies), r.courses(series))
	}
	return append(sections, r.splits()...)
}

// sliced returns a section with a selector for the metric, and one for each dimension that is not drawn.
func (r *result) sliced(heading string, metrics []*metric, drawn []int, draw func(m *metric, at position, where string) answer.View) []answer.Section {
	if len(metrics) == 0 {
		return nil
	}
	others, size := r.others(drawn...), 1
	for _, dim := range drawn {
		size *= len(r.dims[dim].labels)
	}
	return []answer.Section{{
		Heading: heading, Selectors: append([]answer.Selector{r.metricSelector(metrics)}, r.selectors(others)...), Size: size,
		View: func(choice []int) answer.View {
			at := r.position(others, choice[1:])
			v := draw(metrics[choice[0]], at, r.describe(at, others))
			v.Chosen = rowOf(v.Table, r.cell(at))
			return v
		},
	}}
}

// rowOf returns the ID of a cell's first row, or 0.
func rowOf(t answer.Table, cell int) int {
	return answer.RowID(slices.IndexFunc(t.Rows, func(row answer.Row) bool { return slices.Contains(row.Cells, cell) }))
}

// newView starts a view whose table has a row for each cell drawn.
func (r *result) newView(file string, m *metric, dims ...int) answer.View {
	v := answer.View{File: file + " " + m.Name, Metric: m.Name}
	for _, dim := range dims {
		v.Table.AddColumns(r.dims[dim].name)
	}
	v.Table.AddColumns(m.columns()...)
	v.Table.AddColumns("cell")
	return v
}

// addCell adds a row to a view from newView, and returns its ID.
func (r *result) addCell(v *answer.View, m *metric, cell int, dims ...int) int {
	var row []string
	for _, dim := range dims {
		row = append(row, r.label(cell, dim))
	}
	id := v.Table.AddText(append(append(row, m.values(cell)...), fmt.Sprint(cell)))
	r.link(v, cell, "")
	return id
}

// link ties a view's last row to its cell, and to a metric if that is not the view's.
func (r *result) link(v *answer.View, cell int, metric string) {
	row := v.Table.Last()
	row.Cells, row.Metric = []int{cell}, metric
	if r.Cells[cell].Unfinished > 0 {
		row.Tone = answer.Doubt
	}
}

// overview lists every metric of one cell.
func (r *result) overview() []answer.Section {
	dims := r.others()
	return []answer.Section{{
		Heading: "Every metric", Selectors: r.selectors(dims), Size: len(r.metrics), Plain: true,
		View: func(choice []int) answer.View {
			cell := r.cell(r.position(dims, choice))
			v := answer.View{Table: answer.Titled("metric", "mean or rate", "median", "middle 90%", "least", "most", "trials")}
			for _, m := range r.metrics {
				s, least, most := m.summaries[cell], "", ""
				median, middle := m.middle(cell)
				if m.Kind == model.Number && s.N() > 0 {
					least, most = digits.Number(s.Min()), digits.Number(s.Max())
				}
				id := v.Table.Add(m.Name, m.interval(m.means[cell]), median, middle, least, most, trialsIn(s, m.exact))
				r.link(&v, cell, m.Name)
				if m == r.lead {
					v.Chosen = id
				}
			}
			return v
		},
	}}
}

// listedBreakpoints is the most rows in the list of breakpoints.
const listedBreakpoints = 2000

func (r *result) breakpointList() []answer.Section {
	if len(r.breakpoints) == 0 {
		return nil
	}
	t := breakpoints.List(r.breakpoints[:min(len(r.breakpoints), listedBreakpoints)]).Table()
	s := answer.Fixed("Breakpoints", answer.View{Table: t})
	s.Intro = "By metric, the largest first."
	if len(r.breakpoints) > listedBreakpoints {
		s.Intro += fmt.Sprintf(" These are the first %s of %s.", digits.Count(listedBreakpoints), digits.Count(len(r.breakpoints)))
	}
	return []answer.Section{s}
}

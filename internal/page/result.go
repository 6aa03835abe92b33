package page

import (
	"cmp"
	"fmt"
	"slices"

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
	dir     string    // as the replay commands name it
	metrics []*metric // the most telling first
	numbers []*metric // those whose single trials have a distribution
	// breakpoints come in the order of the metrics. onCurve holds them by metric, parameter and curve.
	breakpoints []breakpoints.Breakpoint
	onCurve     map[[3]string][]breakpoints.Breakpoint
	// doubted is set if the run warned that its means may be further off than their intervals say.
	doubted bool
}

func newResult(from *montecarlo.Result, dir string, home int, wanted []string, found []breakpoints.Breakpoint) *result {
	r := &result{grid: newGrid(from, home), dir: dir, onCurve: map[[3]string][]breakpoints.Breakpoint{}}
	r.metrics = make([]*metric, len(from.Metrics))
	workers := newWorkers()
	for i, m := range from.Metrics {
		workers.Go(func() error {
			r.metrics[i] = newMetric(from, m)
			return nil
		})
	}
	_ = workers.Wait() // none fails
	rankMetrics(r.metrics, wanted)
	r.numbers = r.metricsThat(func(m *metric) bool { return m.Kind == model.Number && m.random })
	places := map[string]int{}
	for i, m := range r.metrics {
		places[m.Name] = i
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
	return r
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
		return slices.Concat(r.overview(), r.distributions(), r.rates(), r.outcomes())
	}
	return slices.Concat(r.overlaid(), r.heatMap(), r.curves(), r.breakpointList(), r.means(),
		r.outcomes(), r.boxes(), r.distributions(), r.overview())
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
		Heading: heading, Selectors: append([]answer.Selector{metricSelector(metrics)}, r.selectors(others)...), Size: size, Limit: mostViews,
		View: func(choice []int) answer.View {
			at := r.position(others, choice[1:])
			return draw(metrics[choice[0]], at, r.describe(at, others))
		},
	}}
}

// mostViews is the most views that a section draws.
const mostViews = 240

// newView starts a view whose table has a row for each cell drawn, and whose commands replay one of them.
func (r *result) newView(file string, m *metric, at position, dims ...int) answer.View {
	v := answer.View{File: file + " " + m.Name, Commands: m.replay(r.dir, fmt.Sprint(r.cell(at)))}
	for _, dim := range dims {
		v.Table.AddColumns(r.dims[dim].name)
	}
	v.Table.AddColumns(m.columns()...)
	v.Table.AddColumns("cell")
	v.Replay = m.replay(r.dir, answer.CellMark)
	return v
}

// addCell adds a row to a view from newView, and returns its ID.
func (r *result) addCell(v *answer.View, m *metric, cell int, dims ...int) int {
	var row []string
	for _, dim := range dims {
		row = append(row, r.label(cell, dim))
	}
	id := v.Table.AddText(append(append(row, m.values(cell)...), fmt.Sprint(cell)))
	if r.Cells[cell].Unfinished > 0 {
		v.Table.Last().Tone = answer.Doubt
	}
	return id
}

// overview lists every metric of one cell.
func (r *result) overview() []answer.Section {
	dims := r.others()
	return []answer.Section{{
		Heading: "Every metric", Selectors: r.selectors(dims), Size: len(r.metrics), Limit: 2 * mostViews,
		View: func(choice []int) answer.View {
			cell := r.cell(r.position(dims, choice))
			t := answer.Titled("metric", "mean or rate", "median", "middle 90%", "least", "most", "trials")
			for _, m := range r.metrics {
				s, least, most := m.summaries[cell], "", ""
				median, middle := m.middle(cell)
				if median != "" {
					least, most = digits.Number(s.Min()), digits.Number(s.Max())
				}
				t.Add(m.Name, m.interval(m.means[cell]), median, middle, least, most, digits.Count(s.N()))
			}
			return answer.View{Table: t}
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
	s.Intro = "By metric, the most telling first."
	if len(r.breakpoints) > listedBreakpoints {
		s.Intro += fmt.Sprintf(" These are the first %s of %s.", digits.Count(listedBreakpoints), digits.Count(len(r.breakpoints)))
	}
	return []answer.Section{s}
}

package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// choice returns the dimension whose values are best compared as named rows.
func (r *result) choice() (dim int, named bool) {
	if dims := r.byLength(func(d dimension) bool { return !isNumeric(d) }); len(dims) > 0 {
		return dims[0], true
	}
	return r.byLength(isNumeric)[0], false
}

// rowName names a cell among those that differ in one dimension.
func (r *result) rowName(cell, dim int) string {
	if _, text := r.Value(cell, r.dims[dim].name).(string); text || r.dims[dim].list {
		return r.label(cell, dim)
	}
	return r.dims[dim].name + "=" + r.label(cell, dim)
}

// means compares the values of a dimension that makes no curve, the highest first.
func (r *result) means() []answer.Section {
	dim, named := r.choice()
	if !named {
		return nil
	}
	return r.meansAlong(dim)
}

func (r *result) meansAlong(dim int) []answer.Section {
	name := r.dims[dim].name
	return r.sliced("Compared by "+name, r.metrics, []int{dim}, func(m *metric, at position, where string) answer.View {
		v := r.newView("compare", m, dim)
		chart := plots.Intervals{X: m.axis(m.Name), Whisker: answer.IntervalName + " of the " + m.average(), Rules: m.rules()}
		cells := r.line(at, dim)
		slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(m.means[b].Value, m.means[a].Value) })
		for i, cell := range cells {
			if id := r.addCell(&v, m, cell, dim); i < answer.MaxRows {
				chart.Rows = append(chart.Rows, plots.Row{
					Name: r.rowName(cell, dim), Note: m.interval(m.means[cell]), Estimates: []plots.Estimate{answer.Dot(m.means[cell], plots.Blue, id)},
				})
			}
		}
		v.Figure = plots.Figure{Title: answer.Within(m.Name+" by "+name, where), Note: answer.DrawnNote(len(cells), "highest"), Chart: chart}
		if !answer.Finite(m.means[cells[0]].Value) {
			v.Figure.Chart = noValue(m)
		}
		return v
	})
}

// mostBoxes is the most values of a numeric dimension that get a box.
const mostBoxes = 12

// boxes compares the spread of single trials along one dimension.
func (r *result) boxes() []answer.Section {
	if len(r.dims) == 0 {
		return nil
	}
	dim, named := r.choice()
	if !named && len(r.dims[dim].labels) > mostBoxes {
		return nil // the curve's bands show the same
	}
	return r.sliced("Spread", r.numbers, []int{dim}, func(m *metric, at position, where string) answer.View {
		v := r.newView("spread", m, dim)
		chart := plots.Boxes{X: m.axis(m.Name)}
		cells := r.line(at, dim)
		for i, cell := range cells {
			if id := r.addCell(&v, m, cell, dim); i < answer.MaxRows {
				chart.Rows = append(chart.Rows, plots.Box{Name: r.rowName(cell, dim), Spread: m.spreads[cell], Mean: m.means[cell].Value, ID: id})
			}
		}
		v.Figure = plots.Figure{
			Title: answer.Within(m.Name+" in single "+r.unit()+"s, by "+r.dims[dim].name, where), Chart: chart,
			Note: "How much one fight differs from the next" + answer.Note(!m.exact, ", which more trials do not change") + "." + answer.DrawnNote(len(cells), "first"),
		}
		if !slices.ContainsFunc(chart.Rows, func(b plots.Box) bool { return b.Spread != nil }) {
			v.Figure.Chart = noValue(m)
			if slices.ContainsFunc(chart.Rows, func(b plots.Box) bool { return answer.Finite(b.Mean) }) {
				v.Figure.Chart = tooManyValues(m)
			}
		}
		return v
	})
}

// rates draws the rates of a lone cell.
func (r *result) rates() []answer.Section {
	rates := r.metricsThat(func(m *metric) bool { return m.Kind == model.Rate && m.Part.Shape == model.Single })
	if len(rates) == 0 {
		return nil
	}
	v := answer.View{File: "rates", Table: answer.Titled("metric", "rate", "trials")}
	chart := plots.Intervals{X: answer.MetricAxis("share of "+r.unit()+"s", true), Bars: true, Whisker: answer.IntervalName}
	chart.X.Include = []float64{0, 1}
	for i, m := range rates {
		e := m.means[0]
		id := v.Table.Add(m.Name, m.interval(e), trialsIn(m.summaries[0], m.exact))
		r.link(&v, 0, m.Name)
		if i < answer.MaxRows {
			chart.Rows = append(chart.Rows, plots.Row{Name: m.Name, Note: m.interval(e), Estimates: []plots.Estimate{answer.Dot(e, plots.Blue, id)}})
		}
	}
	v.Figure = plots.Figure{Title: "How often each is true", Note: answer.DrawnNote(len(rates), "first"), Chart: chart}
	return []answer.Section{answer.Fixed("Rates", v)}
}

// outcomes stacks the shares of each label's values, along the longest dimension.
func (r *result) outcomes() []answer.Section {
	names, groups := answer.GroupBy(r.metricsThat(func(m *metric) bool { return m.Kind == model.Label && m.Split.By == "" }), func(m *metric) string { return m.Label })
	if len(names) == 0 {
		return nil
	}
	drawn := r.byLength(func(dimension) bool { return true })
	drawn = drawn[:min(len(drawn), 1)]
	others := r.others(drawn...)
	chooser := answer.NewSelector("label", names, 0)
	chooser.Ranked = true
	size := 0
	for i, values := range groups {
		groups[i] = commonestFirst(values)
		size = max(size, min(len(values), plots.MaxParts)*len(r.outcomeCells(r.home(), drawn)))
	}
	return []answer.Section{{
		Heading: "Outcomes", Selectors: append([]answer.Selector{chooser}, r.selectors(others)...), Size: size,
		View: func(choice []int) answer.View {
			at := r.position(others, choice[1:])
			v := r.outcomeView(groups[choice[0]], at, drawn)
			v.File, v.Figure.Title = "outcomes "+names[choice[0]], answer.Within("Shares of "+names[choice[0]], r.describe(at, others))
			return v
		},
	}}
}

func (r *result) outcomeCells(at position, drawn []int) []int {
	if len(drawn) == 0 {
		return []int{0}
	}
	return r.line(at, drawn[0])
}

// commonestFirst puts the values that get a colour first, by name, and then the rarer ones.
func commonestFirst(values []*metric) []*metric {
	slices.SortStableFunc(values, func(a, b *metric) int { return cmp.Compare(b.means[b.highest].Value, a.means[a.highest].Value) })
	slices.SortFunc(values[:colouredParts(values)], func(a, b *metric) int { return byLabel(a.Metric, b.Metric) })
	return values
}

// byLabel orders the values of labels by name, but 2HKO before 10HKO.
func byLabel(a, b montecarlo.Metric) int {
	return cmp.Or(cmp.Compare(a.Label, b.Label), leadingDigits(labelValue(a))-leadingDigits(labelValue(b)), cmp.Compare(a.Name, b.Name))
}

func leadingDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

// labelValue returns the "draw" of "outcome=draw", or of "outcome=draw|first=true".
func labelValue(m montecarlo.Metric) string {
	split := ""
	if m.Split.By != "" {
		split = "|" + breakdown.SplitName(m.Split)
	}
	return strings.TrimPrefix(strings.TrimSuffix(m.Name, split), strings.TrimSuffix(m.Label, split)+"=")
}

func colouredParts(values []*metric) int {
	if len(values) > plots.MaxParts {
		return plots.MaxParts - 1
	}
	return len(values)
}

func (r *result) outcomeView(values []*metric, at position, drawn []int) answer.View {
	var v answer.View
	var chart plots.Stacks
	named := colouredParts(values)
	for _, dim := range drawn {
		v.Table.AddColumns(r.dims[dim].name)
		if isNumeric(r.dims[dim]) && len(r.dims[dim].labels) > mostBoxes {
			chart.X = answer.NumberAxis(r.dims[dim].name, r.dims[dim].numbers)
		}
	}
	for i, m := range values[:named] {
		v.Table.AddColumns(labelValue(m.Metric))
		chart.Parts = append(chart.Parts, plots.Key{Name: cmp.Or(labelValue(m.Metric), `""`), Color: plots.Color(i)})
	}
	if named < len(values) {
		chart.Parts = append(chart.Parts, plots.Key{Name: fmt.Sprintf("%d other values", len(values)-named), Color: plots.Grey})
	}
	v.Table.AddColumns("trials", "cell")
	cells := r.outcomeCells(at, drawn)
	for i, cell := range cells {
		stack, row := plots.Stack{Name: "all " + r.unit() + "s", Shares: make([]float64, len(chart.Parts))}, []string(nil)
		for _, dim := range drawn {
			stack.Name, stack.X, row = r.rowName(cell, dim), r.x(cell, dim), []string{r.label(cell, dim)}
		}
		for part, m := range values {
			stack.Shares[min(part, named)] += m.means[cell].Value
			if part < named {
				row = append(row, m.interval(m.means[cell]))
			}
		}
		stack.ID = v.Table.AddText(append(row, trialsIn(values[0].summaries[cell], r.Plan.Exact), fmt.Sprint(cell)))
		r.link(&v, cell, values[0].Name)
		if chart.X.Title != "" || i < answer.MaxRows {
			chart.Stacks = append(chart.Stacks, stack)
		}
	}
	if v.Figure.Chart = chart; chart.X.Title == "" {
		v.Figure.Note = answer.DrawnNote(len(cells), "first")
	}
	return v
}

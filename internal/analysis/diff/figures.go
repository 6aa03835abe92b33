package diff

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

// Before and after have these colours in every figure.
const beforeColor, afterColor = plots.Grey, plots.Blue

const nothingInCommon = plots.Message("The two results have no values in common here.")

// changeSections draws the changes, one metric at a time. What the first finding is about comes first.
func (d *Diff) changeSections() []answer.Section {
	all := d.byMetric()
	those := func(keep func(Change) bool) [][]Change {
		return slices.DeleteFunc(slices.Clone(all), func(changes []Change) bool { return !keep(changes[0]) })
	}
	whole := d.metricSections(those(func(c Change) bool { return c.Point == nil && c.Key == nil }))
	series := partSections("Series", those(func(c Change) bool { return c.Point != nil }), courses)
	tallies := partSections("Shares", those(func(c Change) bool { return c.Key != nil }), parts)
	if len(all) > 0 && all[subjectSelector(all).First][0].Point != nil {
		return slices.Concat(series, whole, tallies)
	}
	return slices.Concat(whole, series, tallies)
}

// subjectSelector opens on the first subject that changed clearly.
func subjectSelector(subjects [][]Change) answer.Selector {
	var names []string
	for _, changes := range subjects {
		names = append(names, changes[0].subject())
	}
	changed := slices.IndexFunc(subjects, func(changes []Change) bool { return changes[0].Clear })
	selector := answer.NewSelector("metric", names, max(changed, 0))
	selector.Ranked = true
	return selector
}

// compareNames puts "str=9" before "str=10".
func compareNames(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

func (d *Diff) metricSections(byMetric [][]Change) []answer.Section {
	if len(byMetric) == 0 {
		return nil
	}
	metric := subjectSelector(byMetric)
	section := func(heading string, draw func([]Change) answer.View) answer.Section {
		return answer.Section{
			Heading:   heading,
			Selectors: []answer.Selector{metric},
			View:      func(choice []int) answer.View { return draw(byMetric[choice[0]]) },
			Size:      len(byMetric[0]),
		}
	}
	sections := append(d.curveSections(metric, byMetric), section("Before and after", d.beforeAndAfter))
	if len(byMetric[0]) > 1 { // one bar compares with nothing
		sections = append(sections, section("Differences", d.differences))
	}
	return sections
}

// curveSections draws both results along the number that takes the most values, if one takes enough.
func (d *Diff) curveSections(metric answer.Selector, byMetric [][]Change) []answer.Section {
	along, points := longestAxis(byMetric[0])
	if points <= plots.MaxOverlaid {
		return nil
	}
	wheres, _ := answer.GroupBy(byMetric[0], func(c Change) string { return c.apartFrom(along) })
	return []answer.Section{{
		Heading:   "Along " + along,
		Selectors: []answer.Selector{metric, answer.NewSelector("where", wheres, 0)},
		View:      func(choice []int) answer.View { return d.curves(byMetric[choice[0]], along, wheres[choice[1]]) },
		Size:      2 * points,
	}}
}

// longestAxis returns the numeric parameter that takes the most values, and their number.
func longestAxis(changes []Change) (name string, points int) {
	for _, setting := range changes[0].Where {
		values := map[float64]bool{}
		for _, c := range changes {
			if x := c.number(setting.Name); answer.Finite(x) {
				values[x] = true
			}
		}
		if len(values) > points {
			name, points = setting.Name, len(values)
		}
	}
	return name, points
}

// number returns the change's value of a parameter, or NaN if that is no number.
func (c Change) number(name string) float64 {
	for _, setting := range c.Where {
		if setting.Name != name {
			continue
		}
		if x, err := strconv.ParseFloat(setting.Value, 64); err == nil {
			return x
		}
	}
	return math.NaN()
}

// apartFrom returns the change's settings other than a numeric parameter's.
func (c Change) apartFrom(name string) string {
	if math.IsNaN(c.number(name)) {
		return c.Where.String()
	}
	return c.Where.Without(slices.IndexFunc(c.Where, func(s answer.Setting) bool { return s.Name == name })).String()
}

// curves draws one metric's changes along a parameter, where the others have those settings.
func (d *Diff) curves(all []Change, along, where string) answer.View {
	metric := all[0].Metric
	v := answer.View{File: "diff curve " + metric}
	v.Figure.Title = answer.Within(metric+" against "+along+", before and after", where)
	changes := slices.DeleteFunc(slices.Clone(all), func(c Change) bool { return c.apartFrom(along) != where })
	if len(changes) == 0 {
		v.Figure.Chart = nothingInCommon
		return v
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.number(along), b.number(along)) })
	v.Table = table(changes, "where", Change.whereText)
	chart := beforeAndAfterCurves(changes, along, metric, func(c Change) float64 { return c.number(along) })
	for _, s := range chart.Series {
		breakpoints.MarkJumps(s.Points, nil)
	}
	v.Figure.Chart = chart
	return v
}

// beforeAndAfterCurves draws changes, which come in rising order of x, as two curves.
func beforeAndAfterCurves(changes []Change, along, metric string, x func(Change) float64) plots.Curves {
	before := curve("before", changes, x, func(c Change) answer.Estimate { return c.Old })
	after := curve("after", changes, x, func(c Change) answer.Estimate { return c.New })
	return plots.Curves{
		X: answer.CurveAxis(along, before.Points), Y: answer.MetricAxis(metric, changes[0].Rate), Band: answer.IntervalName,
		Series: []plots.Series{before, after}, Colors: []plots.Color{beforeColor, afterColor},
	}
}

func curve(name string, changes []Change, x func(Change) float64, y func(Change) answer.Estimate) plots.Series {
	s := plots.Series{Name: name}
	for i, c := range changes {
		e := y(c)
		s.Points = append(s.Points, plots.Point{X: x(c), Y: e.Value, Low: e.Low, High: e.High, Thin: c.thinness() > 0, ID: answer.RowID(i)})
	}
	return s
}

// rowName names a change among those of its metric.
func (c Change) rowName() string { return cmp.Or(c.Where.String(), c.Metric) }

// pairs has a row for each change, with its values before and after.
func pairs(changes []Change, axis string, name func(Change) string) plots.Intervals {
	chart := plots.Intervals{
		X: answer.MetricAxis(axis, changes[0].Rate), Whisker: answer.IntervalName,
		Keys: []plots.Key{{Name: "before", Color: beforeColor}, {Name: "after", Color: afterColor}},
	}
	for i, c := range answer.Drawn(changes) {
		id := answer.RowID(i)
		chart.Rows = append(chart.Rows, plots.Row{
			Name: name(c), Note: c.Difference.Signed(c.Rate),
			Estimates: []plots.Estimate{answer.Dot(c.Old, beforeColor, id), answer.Dot(c.New, afterColor, id)},
		})
	}
	return chart
}

func (d *Diff) beforeAndAfter(changes []Change) answer.View {
	metric := changes[0].Metric
	return answer.View{File: "diff " + metric, Table: table(changes, "where", Change.whereText), Figure: plots.Figure{
		Title: metric + " before and after",
		Note:  "The change stands at the right. Clear changes come first, the largest at the top." + answer.DrawnNote(len(changes), "first"),
		Chart: pairs(changes, metric, Change.rowName),
	}}
}

func (d *Diff) differences(changes []Change) answer.View {
	metric := changes[0].Metric
	chart := plots.Intervals{
		X: answer.MetricAxis("after less before", changes[0].Rate), Bars: true, Whisker: answer.IntervalName,
		Keys:  []plots.Key{{Name: "clear rise", Color: plots.Green}, {Name: "clear fall", Color: plots.Purple}, {Name: "not clear", Color: plots.Yellow}},
		Rules: []plots.Rule{{Value: 0}},
	}
	if d.clearly() == "" {
		chart.Keys[0].Name, chart.Keys[1].Name, chart.Keys[2].Name = "rise", "fall", "no change"
	}
	for i, c := range answer.Drawn(changes) {
		colour := plots.Yellow
		if c.Clear && c.Difference.Value > 0 {
			colour = plots.Green
		} else if c.Clear {
			colour = plots.Purple
		}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: c.rowName(), Note: c.Difference.Signed(c.Rate), Estimates: []plots.Estimate{answer.Dot(c.Difference, colour, answer.RowID(i))},
		})
	}
	return answer.View{File: "difference " + metric, Table: table(changes, "where", Change.whereText), Figure: plots.Figure{
		Title: "Change in " + metric,
		Note:  answer.Note(!changes[0].Difference.Exact, "A change is clear if it stands after allowing for the number of comparisons.") + answer.DrawnNote(len(changes), "first"),
		Chart: chart,
	}}
}

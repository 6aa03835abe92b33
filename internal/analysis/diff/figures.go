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

// changeSections draws the changes, one metric at a time.
func (d *Diff) changeSections() []answer.Section {
	byMetric := d.byMetric()
	if len(byMetric) == 0 {
		return nil
	}
	var names []string
	for _, changes := range byMetric {
		names = append(names, changes[0].Metric)
	}
	// The page opens on the metric of the first finding.
	changed := slices.IndexFunc(byMetric, func(changes []Change) bool { return changes[0].Clear })
	metric := answer.NewSelector("metric", names, max(changed, 0))
	metric.Ranked = true
	section := func(heading string, draw func([]Change) answer.View) answer.Section {
		return answer.Section{
			Heading:   heading,
			Selectors: []answer.Selector{metric},
			View:      func(choice []int) answer.View { return draw(byMetric[choice[0]]) },
			Size:      len(byMetric[0]),
		}
	}
	return append(d.curveSections(metric, byMetric), section("Before and after", d.beforeAndAfter), section("Differences", d.differences))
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
	metric, rate := all[0].Metric, all[0].Rate
	v := answer.View{File: "diff curve " + metric}
	v.Figure.Title = answer.Within(metric+" against "+along+", before and after", where)
	changes := slices.DeleteFunc(slices.Clone(all), func(c Change) bool { return c.apartFrom(along) != where })
	if len(changes) == 0 {
		v.Figure.Chart = plots.Message("The two results have no values in common here.")
		return v
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.number(along), b.number(along)) })
	v.Table = table(changes)
	series := []plots.Series{{Name: "before"}, {Name: "after"}}
	for i, c := range changes {
		for side, e := range []answer.Estimate{c.Old, c.New} {
			point := plots.Point{X: c.number(along), Y: e.Value, Low: e.Low, High: e.High, ID: answer.RowID(i)}
			series[side].Points = append(series[side].Points, point)
		}
	}
	for _, s := range series {
		breakpoints.MarkJumps(s.Points, nil)
	}
	v.Figure.Chart = plots.Curves{
		X: answer.CurveAxis(along, series[0].Points), Y: answer.MetricAxis(metric, rate), Series: series, Band: answer.IntervalName,
		Colors: []plots.Color{beforeColor, afterColor},
	}
	return v
}

// row returns the change as a row of a figure.
func (c Change) row(dots ...plots.Estimate) plots.Row {
	return plots.Row{Name: cmp.Or(c.Where.String(), c.Metric), Note: c.Difference.Signed(c.Rate), Estimates: dots}
}

func (d *Diff) beforeAndAfter(changes []Change) answer.View {
	metric := changes[0].Metric
	chart := plots.Intervals{
		X: answer.MetricAxis(metric, changes[0].Rate), Whisker: answer.IntervalName,
		Keys: []plots.Key{{Name: "before", Color: beforeColor}, {Name: "after", Color: afterColor}},
	}
	for i, c := range answer.Drawn(changes) {
		id := answer.RowID(i)
		chart.Rows = append(chart.Rows, c.row(answer.Dot(c.Old, beforeColor, id), answer.Dot(c.New, afterColor, id)))
	}
	return answer.View{File: "diff " + metric, Table: table(changes), Figure: plots.Figure{
		Title: metric + " before and after",
		Note:  "The change stands at the right. Clear changes come first, the largest at the top." + answer.DrawnNote(len(changes), "first"),
		Chart: chart,
	}}
}

func (d *Diff) differences(changes []Change) answer.View {
	metric := changes[0].Metric
	chart := plots.Intervals{
		X: answer.MetricAxis("after less before", changes[0].Rate), Bars: true, Whisker: answer.IntervalName,
		Keys:  []plots.Key{{Name: "clear rise", Color: plots.Green}, {Name: "clear fall", Color: plots.Purple}, {Name: "not clear", Color: plots.Yellow}},
		Rules: []plots.Rule{{Value: 0}},
	}
	for i, c := range answer.Drawn(changes) {
		colour := plots.Yellow
		if c.Clear && c.Difference.Value > 0 {
			colour = plots.Green
		} else if c.Clear {
			colour = plots.Purple
		}
		chart.Rows = append(chart.Rows, c.row(answer.Dot(c.Difference, colour, answer.RowID(i))))
	}
	return answer.View{File: "difference " + metric, Table: table(changes), Figure: plots.Figure{
		Title: "Change in " + metric,
		Note:  "A change is clear if it stands after allowing for the number of comparisons." + answer.DrawnNote(len(changes), "first"),
		Chart: chart,
	}}
}

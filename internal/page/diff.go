package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

func diffSections(d *diff.Diff) []section {
	var sections []section
	if names, groups := groupBy(d.Changes, func(c diff.Change) string { return c.Metric }); len(names) > 0 {
		metric := newSelector("metric", names, 0)
		metric.ranked = true
		each := func(heading string, draw func([]diff.Change) view) section {
			return section{
				heading: heading, selectors: []selector{metric}, size: len(groups[0]), limit: 200,
				view: func(choice []int) view { return draw(groups[choice[0]]) },
			}
		}
		sections = append(diffCurves(metric, groups), each("Before and after", beforeAndAfterView), each("Differences", differenceView))
	}
	if len(d.Moves) > 0 {
		t := table{columns: []string{"what happened"}}
		for _, m := range d.Moves {
			t.add(m.Finding)
		}
		sections = append(sections, fixed("Breakpoints that moved", view{table: t}))
	}
	if len(d.Edits) > 0 {
		t := table{columns: []string{"parameter or file", "before: " + d.Old, "after: " + d.New}}
		for _, e := range d.Edits {
			if e.Old == e.New {
				e.New = "edited"
			}
			t.add(e.Name, e.Old, e.New)
		}
		sections = append(sections, fixed("What was edited", view{table: t}))
	}
	return sections
}

// diffCurves draws both results along the number that takes the most values, if one takes enough.
func diffCurves(metric selector, byMetric [][]diff.Change) []section {
	along, most := "", plots.MaxOverlaid
	for _, setting := range byMetric[0][0].Where {
		values := map[float64]bool{}
		for _, c := range byMetric[0] {
			if x, _ := split(c, setting.Name); finite(x) {
				values[x] = true
			}
		}
		if len(values) > most {
			along, most = setting.Name, len(values)
		}
	}
	if along == "" {
		return nil
	}
	rest := func(c diff.Change) string { _, rest := split(c, along); return rest }
	wheres, _ := groupBy(byMetric[0], rest)
	return []section{{
		heading: "Along " + along, selectors: []selector{metric, newSelector("where", wheres, 0)}, size: 2 * most, limit: mostViews,
		view: func(choice []int) view {
			changes, where := byMetric[choice[0]], wheres[choice[1]]
			return diffCurveView(changes[0], slices.DeleteFunc(slices.Clone(changes), func(c diff.Change) bool { return rest(c) != where }), along, where)
		},
	}}
}

// split returns a change's value of one parameter, or NaN if that is no number, and its other settings.
func split(c diff.Change, name string) (x float64, rest string) {
	i := slices.IndexFunc(c.Where, func(s answer.Setting) bool { return s.Name == name })
	if i >= 0 {
		if x, err := strconv.ParseFloat(c.Where[i].Value, 64); err == nil {
			return x, slices.Concat(c.Where[:i], c.Where[i+1:]).String()
		}
	}
	return math.NaN(), c.Where.String()
}

func diffCurveView(first diff.Change, changes []diff.Change, along, where string) view {
	v := view{file: "diff curve " + first.Metric, figure: plots.Figure{Title: within(first.Metric+" against "+along+", before and after", where)}}
	if len(changes) == 0 {
		v.figure.Chart = plots.Message("The two results have no values in common here.")
		return v
	}
	x := func(c diff.Change) float64 { x, _ := split(c, along); return x }
	slices.SortFunc(changes, func(a, b diff.Change) int { return cmp.Compare(x(a), x(b)) })
	v.table, _ = changeRows(changes, func(diff.Change, int) []plots.Estimate { return nil })
	series := []plots.Series{{Name: "before"}, {Name: "after"}}
	for i, c := range changes {
		for side, e := range []answer.Estimate{c.Old, c.New} {
			series[side].Points = append(series[side].Points, plots.Point{X: x(c), Y: e.Value, Low: e.Low, High: e.High, ID: i + 1})
		}
	}
	for _, s := range series {
		markJumps(s.Points, nil)
	}
	v.figure.Chart = plots.Curves{X: curveAxis(along, series[0].Points), Y: unit{first.Rate}.axis(first.Metric), Series: series, Band: intervalName}
	return v
}

// changeRows returns the table of one metric's changes, and a figure's rows for the largest.
func changeRows(changes []diff.Change, marks func(c diff.Change, id int) []plots.Estimate) (table, []plots.Row) {
	u := unit{changes[0].Rate}
	t := table{columns: []string{"where", "before", "after", "difference", "verdict"}}
	var rows []plots.Row
	for i, c := range changes {
		where, verdict := cmp.Or(c.Where.String(), c.Metric), "no clear change"
		if c.Clear {
			verdict = "changed"
		}
		id := t.add(where, u.interval(c.Old), u.interval(c.New), u.signed(c.Difference), verdict)
		if i < maxRows {
			rows = append(rows, plots.Row{Name: where, Note: u.signed(c.Difference), Estimates: marks(c, id)})
		}
	}
	return t, rows
}

func beforeAndAfterView(changes []diff.Change) view {
	metric := changes[0].Metric
	t, rows := changeRows(changes, func(c diff.Change, id int) []plots.Estimate {
		return []plots.Estimate{mark(c.Old, plots.Grey, id), mark(c.New, plots.Blue, id)}
	})
	return view{file: "diff " + metric, table: t, figure: plots.Figure{
		Title: metric + " before and after", Note: "The largest clear changes come first." + leading(len(changes), "first"),
		Chart: plots.Intervals{
			X: unit{changes[0].Rate}.axis(metric), Rows: rows, Whisker: intervalName,
			Keys: []plots.Key{{Name: "before", Color: plots.Grey}, {Name: "after", Color: plots.Blue}},
		},
	}}
}

func differenceView(changes []diff.Change) view {
	metric := changes[0].Metric
	t, rows := changeRows(changes, func(c diff.Change, id int) []plots.Estimate {
		if c.Clear {
			return []plots.Estimate{mark(c.Difference, plots.Blue, id)}
		}
		return []plots.Estimate{mark(c.Difference, plots.Grey, id)}
	})
	return view{file: "difference " + metric, table: t, figure: plots.Figure{
		Title: "Change in " + metric,
		Note:  "A change is clear if it stands after allowing for the number of comparisons." + leading(len(changes), "first"),
		Chart: plots.Intervals{
			X: unit{changes[0].Rate}.axis("after less before"), Rows: rows, Bars: true, Whisker: intervalName,
			Keys:  []plots.Key{{Name: "clear", Color: plots.Blue}, {Name: "not clear", Color: plots.Grey}},
			Rules: []plots.Rule{{Value: 0}},
		},
	}}
}

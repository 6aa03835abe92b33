package page

import (
	"cmp"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/plots"
)

func diffSections(d *analysis.Diff) []section {
	var sections []section
	if names, groups := groupBy(d.Changes, func(c analysis.Change) string { return c.Metric }); len(names) > 0 {
		metric := newSelector("metric", names, 0)
		metric.ranked = true
		each := func(heading string, draw func([]analysis.Change) view) section {
			return section{
				heading: heading, selectors: []selector{metric}, size: len(groups[0]), limit: 200,
				view: func(choice []int) view { return draw(groups[choice[0]]) },
			}
		}
		sections = append(sections, each("Before and after", beforeAndAfterView), each("Differences", differenceView))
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

// changeRows returns the table of one metric's changes, and a figure's rows for the largest.
func changeRows(changes []analysis.Change, marks func(c analysis.Change, id int) []plots.Estimate) (table, []plots.Row) {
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

func beforeAndAfterView(changes []analysis.Change) view {
	metric := changes[0].Metric
	t, rows := changeRows(changes, func(c analysis.Change, id int) []plots.Estimate {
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

func differenceView(changes []analysis.Change) view {
	metric := changes[0].Metric
	t, rows := changeRows(changes, func(c analysis.Change, id int) []plots.Estimate {
		if c.Clear {
			return []plots.Estimate{mark(c.Difference, plots.Blue, id)}
		}
		return []plots.Estimate{mark(c.Difference, plots.Grey, id)}
	})
	return view{file: "difference " + metric, table: t, figure: plots.Figure{
		Title: "Change in " + metric,
		Note:  "A change is clear if it stands after allowing for the number of comparisons." + leading(len(changes), "first"),
		Chart: plots.Intervals{
			X: unit{changes[0].Rate}.axis(metric + ", after less before"), Rows: rows, Bars: true, Whisker: intervalName,
			Keys:  []plots.Key{{Name: "clear", Color: plots.Blue}, {Name: "not clear", Color: plots.Grey}},
			Rules: []plots.Rule{{Value: 0}},
		},
	}}
}

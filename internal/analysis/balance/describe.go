package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// Describe returns the edits, which are the CSV, and the checks before and after them.
func (p *Patch) Describe() answer.Description {
	checks := slices.Clone(p.Checks)
	slices.SortStableFunc(checks, func(a, b Check) int {
		return cmp.Or(a.Verdict.Tone().Rank()-b.Verdict.Tone().Rank(), cmp.Compare(b.moved(), a.moved()))
	})
	d := answer.Description{Tables: []answer.Table{p.editsTable(), p.notesTable(), checksTable(checks)}, Verdict: p.Verdict}
	if len(p.Edits) > 0 {
		edits := answer.Fixed("Edits", answer.View{File: "edits", Figure: p.editsFigure(), Table: p.notesTable()})
		if len(p.Files) > 0 {
			edits.Intro = "The sheets with these edits are beside this page, as " + answer.List(p.Files) + "."
		}
		d.Sections = append(d.Sections, edits)
	}
	names, groups := answer.GroupBy(checks, func(c Check) string { return c.Expectation() })
	if len(names) == 0 {
		return d
	}
	d.Metric = checks[0].Metric
	d.Sections = slices.Insert(d.Sections, 0, answer.Section{
		Heading:   "Before and after",
		Selectors: []answer.Selector{answer.NewSelector("expectation", names, 0)},
		View:      func(choice []int) answer.View { return beforeAndAfter(groups[choice[0]]) },
		Size:      2 * len(checks) / len(names),
	})
	return d
}

// moved returns how far the patch has moved a check: a rate's change, or another's as a share.
func (c Check) moved() float64 {
	change := math.Abs(c.Observed.Value - c.Before.Value)
	if c.Rate || change == 0 {
		return change
	}
	return change / max(math.Abs(c.Observed.Value), math.Abs(c.Before.Value))
}

func (p *Patch) editsTable() answer.Table {
	t := answer.Table{Name: "patch", Columns: []answer.Column{{Fields: "parameter"}, {Fields: "old"}, {Fields: "new"}}}
	for _, e := range p.Edits {
		t.Add(e.Parameter, e.Old, e.New)
	}
	return t
}

// notesTable is for the page and the workbook. The terminal has the same in sentences.
func (p *Patch) notesTable() answer.Table {
	t := answer.Table{Name: "patch notes", Secondary: true, Columns: []answer.Column{
		{Title: "parameter", Fields: "parameter", Only: answer.Full},
		{Title: "old", Fields: "old", Figures: true, Only: answer.Full},
		{Title: "new", Fields: "new", Figures: true, Only: answer.Full},
		{Title: "change", Figures: true, Only: answer.Full},
		{Fields: "cost"},
		{Title: "without it", Fields: "without_it", Only: answer.Full, IfUsed: true},
		{Title: "where", Fields: "cell", Only: answer.Full, IfUsed: true},
		{Fields: "note"},
	}}
	for _, e := range p.Edits {
		without := ""
		if u := e.Undone; u != nil {
			c := p.Checks[u.Check]
			without = fmt.Sprintf("%s is %s", c.subject(), u.Observed.Text(c.Rate))
		}
		t.Add(e.Parameter, e.Old, e.New, e.change(), e.Cost, without, e.Cell, p.note(e))
	}
	return t
}

// change returns "-35%", or for an edit of 0 the amount.
func (e Edit) change() string {
	sign := answer.Note(e.New > e.Old, "+")
	if e.Old == 0 {
		return sign + digits.Full(e.New)
	}
	return sign + digits.Significant(100*e.share(), 2) + "%"
}

func (e Edit) share() float64 { return (e.New - e.Old) / math.Abs(e.Old) }

func (p *Patch) editsFigure() plots.Figure {
	chart := plots.Intervals{X: plots.Axis{Title: "change", Percent: true}, Bars: true}
	for i, e := range answer.Drawn(p.Edits) {
		row := plots.Row{Name: e.Label, Note: digits.Full(e.Old) + " → " + digits.Full(e.New)}
		if e.Old != 0 {
			row.Estimates = []plots.Estimate{answer.Dot(answer.Exactly(e.share()), plots.Blue, answer.RowID(i))}
		}
		chart.Rows = append(chart.Rows, row)
	}
	title := fmt.Sprintf("%s among the %s that could change", digits.Counted(len(p.Edits), "edit"), digits.Counted(p.Tuned, "number"))
	return plots.Figure{Title: title, Note: answer.DrawnNote(len(p.Edits), "first"), Chart: chart}
}

func checksTable(checks []Check) answer.Table {
	t := answer.Table{Name: "checks", Secondary: true, Columns: []answer.Column{
		{Title: "verdict", Fields: "verdict"},
		{Title: "check"},
		{Title: "expected"},
		{Fields: "metric"},
		{Fields: "stat"},
		{Fields: "where"},
		{Fields: "min"},
		{Fields: "max"},
		{Title: "before", Fields: "before,before_low,before_high", Figures: true},
		{Title: "after", Fields: "after,after_low,after_high", Figures: true},
		{Title: "trials", Fields: "trials", Figures: true},
		answer.FinishedAlone,
	}}
	for _, c := range checks {
		t.Add(string(c.Verdict), c.subject(), c.Band(), c.Metric, c.Stat, c.Where.String(), answer.OrNil(c.Min), answer.OrNil(c.Max),
			answer.WithMargin(c.Before, c.Rate), answer.WithMargin(c.Observed, c.Rate), c.Trials, c.FinishedAlone)
		t.Last().Tone, t.Last().Cells = c.Verdict.Tone(), []int{c.Cell}
	}
	return t
}

// beforeAndAfter draws the checks of one expectation against its limits.
func beforeAndAfter(checks []Check) answer.View {
	checks = slices.Clone(checks)
	slices.SortStableFunc(checks, func(a, b Check) int {
		return cmp.Or(a.Verdict.Tone().Rank()-b.Verdict.Tone().Rank(), cmp.Compare(b.Before.Value, a.Before.Value))
	})
	first := checks[0]
	before, after, short := plots.Key{Name: "before", Color: plots.Grey}, plots.Key{Name: "after", Color: plots.Blue}, plots.Key{Name: "after, not passing", Color: plots.Vermilion}
	chart := plots.Intervals{X: answer.MetricAxis(first.Figure(), first.Rate), Target: "allowed", Whisker: "interval", Keys: []plots.Key{before}}
	for i, c := range answer.Drawn(checks) {
		key := after
		if c.Verdict != answer.Pass {
			key = short
		}
		row := c.AddTo(&chart, key, c.round(c.Before)+" → "+c.round(c.Observed))
		row.Estimates = slices.Insert(row.Estimates, 0, answer.Dot(c.Before, before.Color, answer.RowID(i)))
		if len(c.Where) == 1 {
			row.Name = c.Where[0].Called()
		}
	}
	return answer.View{File: "balance " + first.Figure(), Table: checksTable(checks).Hiding("expected"), Figure: plots.Figure{
		Title: "Expected: " + first.Expectation(), Chart: chart,
		Note: answer.Note(!first.Before.Exact, "After is on fresh trials, with intervals widened for the number of checks.") + answer.DrawnNote(len(checks), "first"),
	}}
}

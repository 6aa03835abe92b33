package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

var colours = map[answer.Tone]plots.Color{answer.Bad: plots.Vermilion, answer.Doubt: plots.Grey, answer.Good: plots.Blue}

// Describe returns a table of the checks. Its page lists the expectations with their verdicts, and then draws each one's checks.
func (g *Gate) Describe() answer.Description {
	d := answer.Description{Tables: []answer.Table{checksTable(g.Checks)}, Verdict: g.Verdict, Cells: answer.WholeGrid}
	if len(g.Checks) == 0 {
		return d
	}
	d.Metric = g.Checks[0].Metric
	names, groups := answer.GroupBy(g.Checks, func(c Check) string { return c.Expectation() })
	worst, size := 0, 0
	for i, checks := range groups {
		slices.SortStableFunc(checks, func(a, b Check) int {
			return cmp.Or(a.urgency()-b.urgency(), cmp.Compare(a.slack(), b.slack()))
		})
		if checks[0].urgency() < groups[worst][0].urgency() {
			worst = i
		}
		size = max(size, len(checks))
	}
	chooser := answer.NewSelector("expectation", names, worst)
	chooser.Ranked = true
	d.Sections = []answer.Section{
		answer.Fixed("Verdicts", answer.View{Table: expectationsTable(names, groups)}),
		{
			Heading:   "Checks",
			Selectors: []answer.Selector{chooser},
			View:      func(choice []int) answer.View { return checksView(groups[choice[0]]) },
			Size:      size,
		},
	}
	return d
}

func checksTable(checks []Check) answer.Table {
	t := answer.Table{Name: "checks", WorstFirst: true, Columns: []answer.Column{
		{Title: "verdict", Fields: "verdict"},
		{Title: "check"},
		{Title: "expected"},
		{Fields: "metric"},
		{Fields: "stat"},
		{Fields: "cell"},
		{Fields: "where"},
		{Fields: "min"},
		{Fields: "max"},
		{Title: "observed", Fields: "value,low,high", Figures: true},
		{Title: "trials", Fields: "trials", Figures: true},
		{Title: "cell", Only: answer.Full},
		{Title: "counting", IfUsed: true},
		answer.FinishedAlone,
	}}
	for _, c := range checks {
		t.Add(string(c.Verdict), c.Subject(), c.Band(), c.Metric, c.Stat, c.Cell, c.Where.String(), answer.OrNil(c.Min), answer.OrNil(c.Max),
			answer.WithMargin(c.Observed, c.Rate), c.Trials, fmt.Sprint(c.Cell), answer.Note(c.FinishedAlone, "finished trials alone"), c.FinishedAlone)
		t.Last().Tone, t.Last().Cells, t.Last().Metric = c.Verdict.Tone(), []int{c.Cell}, c.Metric
	}
	return t
}

// expectationsTable counts each expectation's checks, which come with the worst first.
func expectationsTable(names []string, groups [][]Check) answer.Table {
	t := answer.Titled("verdict", "expectation", "failed", "undecided", "passed")
	for i, checks := range groups {
		part, verdict := Gate{Checks: checks}, checks[0].Verdict
		t.Add(string(verdict), names[i], part.Count(answer.Fail), part.Count(answer.Undecided), part.Count(answer.Pass))
		t.Last().Tone, t.Last().Cells, t.Last().Metric = verdict.Tone(), []int{checks[0].Cell}, checks[0].Metric
	}
	return t
}

// checksView draws the checks of one expectation against its limits.
func checksView(checks []Check) answer.View {
	first := checks[0]
	chart := plots.Intervals{X: answer.MetricAxis(first.Figure(), first.Rate), Target: "allowed", Whisker: "interval, widened for the number of checks"}
	for _, c := range answer.Drawn(checks) {
		c.AddTo(&chart, plots.Key{Name: string(c.Verdict), Color: colours[c.Verdict.Tone()]}, string(c.Verdict))
	}
	return answer.View{File: "check " + first.Figure(), Table: checksTable(checks).Hiding("expected"), Figure: plots.Figure{
		Title: "Expected: " + first.Expectation(), Note: "The worst come first." + answer.DrawnNote(len(checks), "worst"), Chart: chart,
	}}
}

// AddTo gives a chart a row that shows the check against its limits, and returns that row.
func (c *Check) AddTo(chart *plots.Intervals, key plots.Key, note string) *plots.Row {
	if !slices.Contains(chart.Keys, key) {
		chart.Keys = append(chart.Keys, key)
	}
	low, high := c.limits()
	at := len(chart.Rows)
	chart.Rows = append(chart.Rows, plots.Row{
		Name: cmp.Or(c.Where.String(), "the only cell"), Note: note, Target: &plots.Range{Low: low, High: high},
		Estimates: []plots.Estimate{answer.Dot(c.Observed, key.Color, answer.RowID(at))},
	})
	return &chart.Rows[at]
}

// Figure names what is checked, in any cell: "p95 of rounds".
func (c *Check) Figure() string {
	if c.Stat == "mean" || c.Stat == "" {
		return c.Metric
	}
	return c.Stat + " of " + c.Metric
}

// Expectation returns "win from 45% to 55%", or "p95 of rounds at most 30".
func (c *Check) Expectation() string {
	return c.Figure() + answer.Note(c.Min != nil && c.Max != nil, " from") + " " + c.Band()
}

func (c *Check) urgency() int { return c.Verdict.Tone().Rank() }

// slack is how far inside its limits a check lies; it is negative outside them.
func (c *Check) slack() float64 {
	low, high := c.limits()
	return min(c.Observed.Value-low, high-c.Observed.Value)
}

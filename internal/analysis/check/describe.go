package check

import (
	"cmp"
	"fmt"
	"math"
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
	limit := func(x *float64) any {
		if x == nil {
			return nil
		}
		return *x
	}
	for _, c := range checks {
		t.Add(string(c.Verdict), c.Subject(), c.Band(), c.Metric, c.Stat, c.Cell, c.Where.String(), limit(c.Min), limit(c.Max),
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
	for i, c := range answer.Drawn(checks) {
		key := plots.Key{Name: string(c.Verdict), Color: colours[c.Verdict.Tone()]}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: cmp.Or(c.Where.String(), "the only cell"), Note: string(c.Verdict), Target: c.Allowed(),
			Estimates: []plots.Estimate{answer.Dot(c.Observed, key.Color, answer.RowID(i))},
		})
		if !slices.Contains(chart.Keys, key) {
			chart.Keys = append(chart.Keys, key)
		}
	}
	return answer.View{File: "check " + first.Figure(), Table: checksTable(checks).Hiding("expected"), Figure: plots.Figure{
		Title: "Expected: " + first.Expectation(), Note: "The worst come first." + answer.DrawnNote(len(checks), "worst"), Chart: chart,
	}}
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

// Allowed returns the band, for a figure.
func (c *Check) Allowed() *plots.Range {
	r := plots.Range{Low: math.Inf(-1), High: math.Inf(1)}
	if c.Min != nil {
		r.Low = *c.Min
	}
	if c.Max != nil {
		r.High = *c.Max
	}
	return &r
}

// slack is how far inside its limits a check lies; it is negative outside them.
func (c *Check) slack() float64 {
	r := c.Allowed()
	return min(c.Observed.Value-r.Low, r.High-c.Observed.Value)
}

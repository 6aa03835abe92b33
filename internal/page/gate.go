package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// verdicts come in the order of their claim on a reader's attention.
var verdicts = []struct {
	verdict answer.Verdict
	colour  plots.Color
	flag    string
}{
	{answer.Fail, plots.Vermilion, "bad"},
	{answer.Undecided, plots.Grey, "doubt"},
	{answer.Pass, plots.Blue, "good"},
}

func urgency(c check.Check) int {
	for i, v := range verdicts {
		if v.verdict == c.Verdict {
			return i
		}
	}
	return 1
}

// gateSections lists the expectations with their verdicts, then draws each one's checks.
func gateSections(g *check.Gate) []section {
	names, groups := groupBy(g.Checks, expectation)
	if len(names) == 0 {
		return nil
	}
	list := table{columns: []string{"expectation", "verdict", "failed", "undecided", "passed"}}
	first, size := 0, 0
	for i, checks := range groups {
		slices.SortStableFunc(checks, func(a, b check.Check) int {
			return cmp.Or(urgency(a)-urgency(b), cmp.Compare(slack(a), slack(b)))
		})
		var counts [3]int
		for _, c := range checks {
			counts[urgency(c)]++
		}
		list.add(names[i], string(checks[0].Verdict), digits.Count(counts[0]), digits.Count(counts[1]), digits.Count(counts[2]))
		list.flag(verdicts[urgency(checks[0])].flag)
		if urgency(checks[0]) < urgency(groups[first][0]) {
			first = i
		}
		size = max(size, len(checks))
	}
	chooser := newSelector("expectation", names, first)
	chooser.ranked = true
	return []section{fixed("Verdicts", view{table: list}), {
		heading: "Checks", selectors: []selector{chooser}, size: size, limit: 200,
		view: func(choice []int) view { return checksView(names[choice[0]], groups[choice[0]]) },
	}}
}

// groupBy splits items by name, in the order in which the names first appear.
func groupBy[T any](items []T, name func(T) string) (names []string, groups [][]T) {
	places := map[string]int{}
	for _, item := range items {
		key := name(item)
		if _, seen := places[key]; !seen {
			places[key], names, groups = len(names), append(names, key), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], item)
	}
	return names, groups
}

func checked(c check.Check) string {
	if c.Stat == "mean" || c.Stat == "" {
		return c.Metric
	}
	return c.Stat + " of " + c.Metric
}

func expectation(c check.Check) string {
	u := unit{c.Rate}
	switch {
	case c.Min != nil && c.Max != nil:
		return fmt.Sprintf("%s from %s to %s", checked(c), u.exact(*c.Min), u.exact(*c.Max))
	case c.Min != nil:
		return checked(c) + " at least " + u.exact(*c.Min)
	case c.Max != nil:
		return checked(c) + " at most " + u.exact(*c.Max)
	}
	return checked(c)
}

func allowed(c check.Check) *plots.Range {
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
func slack(c check.Check) float64 {
	r := allowed(c)
	return min(c.Observed.Value-r.Low, r.High-c.Observed.Value)
}

func checksView(name string, checks []check.Check) view {
	u := unit{checks[0].Rate}
	t := table{columns: []string{"where", "verdict", checked(checks[0]), "trials", "cell"}}
	chart := plots.Intervals{X: u.axis(checked(checks[0])), Target: "allowed", Whisker: "interval, widened for the number of checks"}
	for i, c := range checks {
		style := verdicts[urgency(c)]
		where := cmp.Or(c.Where.String(), "the only cell")
		id := t.add(where, string(c.Verdict), u.interval(c.Observed), digits.Count(c.Trials), fmt.Sprint(c.Cell))
		t.flag(style.flag)
		if i >= maxRows {
			continue
		}
		chart.Rows = append(chart.Rows, plots.Row{
			Name: where, Note: string(c.Verdict), Target: allowed(c), Estimates: []plots.Estimate{mark(c.Observed, style.colour, id)},
		})
		if key := (plots.Key{Name: string(c.Verdict), Color: style.colour}); !slices.Contains(chart.Keys, key) {
			chart.Keys = append(chart.Keys, key)
		}
	}
	return view{file: "check " + checked(checks[0]), table: t, figure: plots.Figure{
		Title: "Expected: " + name, Note: "The worst come first." + leading(len(checks), "worst"), Chart: chart,
	}}
}

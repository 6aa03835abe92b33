package diff

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Run is one side of a diff.
type Run struct {
	Name        string
	Result      *montecarlo.Result
	Generator   int               // the version of the random streams
	Files       map[string][]byte // the rules and tables
	Breakpoints []breakpoints.Breakpoint
	Lead        string      // the metric that the run was about; may be empty
	Model       model.Model // those rules, to ask about their rare rolls; may be nil
}

// A match is a cell of each run with the same settings.
type match struct {
	before, after int
	where         answer.Settings
}

// Contrast says what changed from one run to another.
func Contrast(ctx context.Context, before, after Run) (*answer.Answer, error) {
	matches := matchCells(before.Result, after.Result)
	if len(matches) == 0 {
		return nil, fmt.Errorf("%s and %s have no cell in common, so they cannot be paired or compared; run both on the same grid", before.Name, after.Name)
	}
	metrics, warnings := sharedMetrics(before, after)
	if len(metrics) == 0 {
		return nil, fmt.Errorf("%s and %s have no metric in common, so they cannot be paired or compared", before.Name, after.Name)
	}
	d := &Diff{Old: before.Name, New: after.Name, Edits: edits(before, after), Moves: moves(before, after)}
	d.Metrics = namesInOrder(after.Result, metrics, cmp.Or(after.Lead, before.Lead, "win"))
	d.Changes = scoreChanges(before, after)
	if len(d.Changes) > 0 {
		d.Metrics = slices.Insert(d.Metrics, 0, scoreMetric)
	}
	ans := &answer.Answer{Question: Name, Detail: d, Exact: before.Result.Plan.Exact && after.Result.Plan.Exact}
	d.Paired, ans.Warnings = pairing(before, after, matches)
	ans.Warnings = append(ans.Warnings, warnings...)
	risks, oneSided := shareRisk(metrics, len(matches)), 0
	for _, m := range matches {
		for i, metric := range metrics {
			was := before.Result.Cells[m.before].Metric(metric.Name)
			is := after.Result.Cells[m.after].Metric(metric.Name)
			if had, has := answer.Finite(was.Mean()), answer.Finite(is.Mean()); had && has {
				c := change(metric, m.where, was, is, risks[i])
				c.allowForUnfinished(before.Result.Cells[m.before], after.Result.Cells[m.after])
				c.place(metric, before.Result.Cells[m.before], after.Result.Cells[m.after])
				d.Changes = append(d.Changes, c)
			} else if had || has {
				oneSided++
			}
		}
	}
	if oneSided > 0 {
		ans.Warnings = append(ans.Warnings, fmt.Sprintf("Left out for having a value in only one of the runs: %s.", digits.Counted(oneSided, "figure")))
	}
	slices.SortStableFunc(d.Changes, func(a, b Change) int {
		return cmp.Or(a.certainty()-b.certainty(), analysis.CompareRounded(b.Size, a.Size))
	})
	// The same rules and values have the same rare rolls, but an exact run has seen them all.
	if len(d.Edits) > 0 || before.Result.Plan.Exact != after.Result.Plan.Exact {
		rares, err := findRares(ctx, before, after, matches, metrics)
		if err != nil {
			return nil, err
		}
		ans.Undecided = len(rares) > 0
		ans.Warnings = append(ans.Warnings, caveat.RareWarnings(rares)...)
	}
	ans.Findings = d.findings(ans.Undecided)
	ans.Undecided = ans.Undecided || len(d.undecided()) > 0
	return ans, nil
}

// namesInOrder names the metrics: the lead first, then in the order of a result's rules, and last any that it lacks.
func namesInOrder(result *montecarlo.Result, metrics []montecarlo.Metric, lead string) []string {
	var names []string
	for _, metric := range metrics {
		names = append(names, metric.Name)
	}
	places := map[string]int{}
	for _, whole := range analysis.InOrder(result, lead) {
		for _, g := range append([]montecarlo.Group{whole}, whole.Splits...) {
			places[g.Name] = len(places) - math.MaxInt32 // below the 0 of one that it lacks
			for _, metric := range g.Metrics {
				places[metric.Name] = len(places) - math.MaxInt32
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(places[a], places[b]) })
	return names
}

func change(metric montecarlo.Metric, where answer.Settings, was, is *distributions.Summary, risk float64) Change {
	d := distributions.Difference(is, was)
	low, high := d.Interval(1 - risk)
	c := Change{Metric: metric.Name, Rate: analysis.IsRate(metric.Kind), Where: where, Old: analysis.Mean(was, analysis.UsualRisk), New: analysis.Mean(is, analysis.UsualRisk),
		Difference: answer.FromInterval(d), Size: math.Abs(d.Value), tested: answer.Estimate{Value: d.Value, Low: low, High: high}}
	scale := max(math.Abs(was.Mean()), math.Abs(is.Mean()))
	c.Clear = (low > 0 || high < 0) && c.Size > analysis.Roundoff*scale
	if d.Exact {
		c.tested = analysis.Difference(is, was, risk)
		c.Difference, c.Size, c.Clear = c.tested, math.Abs(c.tested.Value), c.tested.Side(0) != 0
	}
	if !c.Rate && scale > 0 {
		c.Size /= scale
	}
	return c
}

// allowForUnfinished leaves a clear change undecided if the cells' unfinished trials could undo it.
func (c *Change) allowForUnfinished(was, is *montecarlo.Cell) {
	c.FinishedAlone = was.Unfinished+is.Unfinished > 0
	bias := caveat.BiasOf(is, c.Metric, c.Rate).Minus(caveat.BiasOf(was, c.Metric, c.Rate))
	if c.Clear && bias.Overturns(c.tested, 0) {
		c.Clear, c.Undecided = false, true
	}
}

// matchCells pairs cells by the parameters that either run varies and both have.
// Named cells, such as builds, are paired by name instead, since a patch may change their values.
func matchCells(before, after *montecarlo.Result) []match {
	named := len(before.Plan.Names) > 0 && len(after.Plan.Names) > 0
	var names []string
	for _, name := range slices.Concat(after.Varied, before.Varied) {
		if !slices.Contains(names, name) && before.Value(0, name) != nil && after.Value(0, name) != nil {
			names = append(names, name)
		}
	}
	place := func(r *montecarlo.Result, cell int) answer.Settings {
		if named {
			return answer.Settings{{Name: "build", Value: r.Describe(cell)}}
		}
		var where answer.Settings
		for _, name := range names {
			where = append(where, answer.Setting{Name: name, Value: digits.Value(r.Value(cell, name))})
		}
		return where
	}
	// own adds the settings of parameters that the other run's rules lack.
	own := func(r *montecarlo.Result, cell int) answer.Settings {
		return slices.DeleteFunc(answer.CellSettings(r, cell), func(s answer.Setting) bool { return named || slices.Contains(names, s.Name) })
	}
	index := map[string][]int{}
	for cell := range before.Cells {
		key := place(before, cell).Key()
		index[key] = append(index[key], cell)
	}
	var matches []match
	for cell := range after.Cells {
		where := place(after, cell)
		seen := map[string]bool{} // a sample may hold the same cell twice
		for _, old := range index[where.Key()] {
			if extra := own(before, old); !seen[extra.Key()] {
				seen[extra.Key()] = true
				matches = append(matches, match{old, cell, slices.Concat(where, extra, own(after, cell))})
			}
		}
	}
	return matches
}

// pairing reports whether the runs met the same luck, and what weakens the comparison.
func pairing(before, after Run, matches []match) (paired bool, warnings []string) {
	const unpaired = "The runs cannot be paired: %s. The intervals hold, but are wider than with shared luck."
	was, is := before.Result, after.Result
	switch {
	case was.Plan.Exact || is.Plan.Exact: // which has no luck to share
	case was.Plan.Seed != is.Plan.Seed:
		warnings = append(warnings, fmt.Sprintf(unpaired, fmt.Sprintf("their seeds differ (%d and %d)", was.Plan.Seed, is.Plan.Seed)))
	case before.Generator != after.Generator:
		warnings = append(warnings, fmt.Sprintf(unpaired, "their versions of Swingset roll differently"))
	case was.Plan.First != is.Plan.First:
		warnings = append(warnings, fmt.Sprintf(unpaired, "they start at different trials"))
	default:
		paired = true
	}
	if i := slices.IndexFunc(matches, func(m match) bool { return was.Cells[m.before].Trials != is.Cells[m.after].Trials }); i >= 0 && paired {
		warnings = append(warnings, fmt.Sprintf("The runs are only partly paired: their numbers of trials differ (%s and %s). The intervals hold, but are wider than with equal numbers.",
			digits.Count(was.Cells[matches[i].before].Trials), digits.Count(is.Cells[matches[i].after].Trials)))
	}
	used := [2]map[string]bool{{}, {}}
	for _, m := range matches {
		used[0][was.Describe(m.before)], used[1][is.Describe(m.after)] = true, true
	}
	for i, run := range []Run{before, after} {
		left := 0
		for cell := range run.Result.Cells {
			if !used[i][run.Result.Describe(cell)] {
				left++
			}
		}
		if left > 0 {
			warnings = append(warnings, fmt.Sprintf("Left out for having no match in the other run: %s of %s.", digits.Counted(left, "cell"), run.Name))
		}
		if slices.ContainsFunc(run.Result.Cells, analysis.HasUnfinished) {
			warnings = append(warnings, fmt.Sprintf("Some trials of %s did not finish, and are in none of its figures.", run.Name))
		}
	}
	return paired, warnings
}

// Clear returns the changes that stand after allowing for their number.
func (d *Diff) Clear() []Change {
	if i := slices.IndexFunc(d.Changes, func(c Change) bool { return !c.Clear }); i >= 0 {
		return d.Changes[:i]
	}
	return d.Changes
}

func (d *Diff) undecided() []Change {
	return slices.DeleteFunc(slices.Clone(d.Changes), func(c Change) bool { return !c.Undecided })
}

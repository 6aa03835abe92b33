package text

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// mostWarnings is the number of metrics named in one warning.
const mostWarnings = 5

// CellName returns "cell 3 (crit=0.25)".
func CellName(r *montecarlo.Result, cell int) string {
	if where := r.Describe(cell); where != "" {
		return fmt.Sprintf("cell %d (%s)", cell, where)
	}
	return fmt.Sprintf("cell %d", cell)
}

// UnfinishedWarnings names the first cell in which trials passed the step limit, and sums up the others.
func UnfinishedWarnings(r *montecarlo.Result) []string {
	var cells []int
	for index, cell := range r.Cells {
		if cell.Unfinished > 0 {
			cells = append(cells, index)
		}
	}
	const mostInFull = 2
	if len(cells) <= mostInFull {
		var warnings []string
		for _, index := range cells {
			warnings = append(warnings, unfinishedIn(r, index))
		}
		return warnings
	}
	if r.Plan.Exact {
		return []string{unfinishedIn(r, cells[0]), fmt.Sprintf("The rules may never end in %s.", digits.Counted(len(cells)-1, "more cell"))}
	}
	share := func(index int) float64 { return r.Cells[index].UnfinishedShare() }
	worst := slices.MaxFunc(cells[1:], func(a, b int) int { return cmp.Compare(share(a), share(b)) })
	return []string{unfinishedIn(r, cells[0]), fmt.Sprintf("Trials are unfinished in %s: as many as %s of %s, in %s.",
		digits.Counted(len(cells)-1, "more cell"), digits.Count(r.Cells[worst].Unfinished), digits.Count(r.Cells[worst].Trials), CellName(r, worst))}
}

func unfinishedIn(r *montecarlo.Result, index int) string {
	cell := r.Cells[index]
	if cell.IsExact() {
		return fmt.Sprintf("%s: %s; every figure leaves that out", CellName(r, index), caveat.Endless(cell, ""))
	}
	outcome := "they are left out of every figure, so raise --max-steps or end the fight in the rules"
	if cell.Abandoned {
		outcome = "the cell was abandoned"
	}
	where := ""
	if cell.UnfinishedAt != "" {
		where = " at " + cell.UnfinishedAt
	}
	return fmt.Sprintf("%s: %s of %s unfinished after %s loop passes (--max-steps), first trial %d%s; %s",
		CellName(r, index), digits.Count(cell.Unfinished), digits.Counted(cell.Trials, "trial"),
		digits.Count(r.Plan.MaxSteps), cell.FirstUnfinished, where, outcome)
}

// WithUnfinished adds to saved warnings those of [UnfinishedWarnings] that they lack, as a run's and an older analysis's do.
func WithUnfinished(warnings []string, r *montecarlo.Result) []string {
	for _, warning := range UnfinishedWarnings(r) {
		if !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// ConstantWarnings names the metrics that never vary, which often means that a
// roll or a parameter does not reach them.
func ConstantWarnings(r *montecarlo.Result) []string {
	if !canVary(r) {
		return nil
	}
	var names, values []string
	for _, metric := range standingAlone(r) {
		if value, same := constant(r, metric); same {
			names, values = append(names, metric.Name), append(values, value)
		}
	}
	switch {
	case len(names) == 1 && r.Plan.Exact:
		return []string{fmt.Sprintf("%s never varies: it is always %s", names[0], values[0])}
	case len(names) > 1 && r.Plan.Exact:
		return []string{listOf(names, mostWarnings) + " never vary: each has only one possible value"}
	case len(names) == 1:
		return []string{fmt.Sprintf("%s never varies: it is %s in every trial that reports it", names[0], values[0])}
	case len(names) > 1:
		return []string{fmt.Sprintf("%s never vary: each has one value in every trial that reports it", listOf(names, mostWarnings))}
	}
	return nil
}

func canVary(r *montecarlo.Result) bool {
	return r.Plan.Exact || slices.ContainsFunc(r.Cells, func(c *montecarlo.Cell) bool { return c.Trials-c.Unfinished > 1 })
}

// HasUnseenRate reports whether some rate of a sampled result was never true, or never false, which may be only rare.
func HasUnseenRate(r *montecarlo.Result) bool {
	return !r.Plan.Exact && canVary(r) && slices.ContainsFunc(standingAlone(r), func(m montecarlo.Metric) bool {
		_, same := constant(r, m)
		return same && m.Kind == model.Rate
	})
}

// standingAlone returns the metrics that are no part of a series, a tally or a split. It is no
// news that such a part is constant: every fight starts at full health.
func standingAlone(r *montecarlo.Result) []montecarlo.Metric {
	var metrics []montecarlo.Metric
	for _, g := range r.Groups() {
		if g.Shape == model.Single {
			metrics = append(metrics, g.Metrics...)
		}
	}
	return metrics
}

// constant returns a metric's value if it is the same in every trial of every cell.
func constant(r *montecarlo.Result, metric montecarlo.Metric) (string, bool) {
	value := math.NaN()
	for _, cell := range r.Cells {
		s := cell.Metric(metric.Name)
		if s.N() == 0 {
			continue
		}
		low, high := s.Min(), s.Max()
		if isRate(metric) {
			low, high = math.Floor(s.Mean()), math.Ceil(s.Mean())
		}
		if law := s.Law(); law != nil && law.Low != law.High {
			return "", false // the outcomes that were not followed may differ
		}
		if low != high || !math.IsNaN(value) && low != value {
			return "", false
		}
		value = low
	}
	switch {
	case math.IsNaN(value), metric.Kind == model.Label && value == 0:
		return "", false
	case isRate(metric):
		return fmt.Sprint(value == 1), true
	}
	return digits.Number(value), true
}

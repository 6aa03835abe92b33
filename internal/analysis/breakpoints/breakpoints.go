package breakpoints

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

const (
	// breakpointRisk is the chance that noise makes a breakpoint of one kind anywhere in a result.
	breakpointRisk = 0.01
	// ampleTrials fill every batch, which the strictest tests need.
	ampleTrials = 8 * int64(analysis.Batches)
	// fewValues is the most values at which a numeric parameter also counts as a choice.
	fewValues = 3
	// mostRivals is the most choices that are all compared; past it, only those that lead or trail somewhere.
	mostRivals = 12
)

// Find looks along every varied number of a result, in every metric of its [caveat.Overview].
func Find(result *montecarlo.Result) *answer.Answer { return FindOfSize(result, DefaultSize) }

// FindOfSize is [Find] for breakpoints of another size than the default. It also looks in the metrics named.
func FindOfSize(result *montecarlo.Result, size float64, also ...string) *answer.Answer {
	ans, _ := survey(result, size, also)
	return ans
}

func survey(result *montecarlo.Result, size float64, also []string) (*answer.Answer, []site) {
	ans := &answer.Answer{Question: Name, Detail: List{}, Exact: result.Plan.Exact}
	g := newGrid(result)
	switch {
	case len(g.lines) == 0:
		ans.Findings = []string{"No number was varied, so there is no curve to break. Run with --vary NAME=LO:HI."}
		return ans, nil
	case !result.Plan.Exact && !slices.ContainsFunc(result.Cells, func(c *montecarlo.Cell) bool { return c.Trials >= analysis.LeastTrials }):
		ans.Findings = []string{fmt.Sprintf("Telling breakpoints from noise takes at least %d trials a cell.", analysis.LeastTrials)}
		return ans, nil
	}
	var sites []site
	g.metrics = caveat.Overview(result)
	for _, name := range also {
		if metric, err := result.Metric(name); err == nil && !slices.Contains(g.metrics, metric) {
			g.metrics = append(g.metrics, metric)
		}
	}
	for _, metric := range g.metrics {
		sites = append(sites, g.breakpoints(metric, size)...)
	}
	setBreakpoints(ans, sites, size)
	if !result.Plan.Exact && !slices.ContainsFunc(result.Cells, func(c *montecarlo.Cell) bool { return c.Trials >= ampleTrials }) {
		ans.Warnings = []string{fmt.Sprintf("Under %d trials a cell, noise can hide even a large breakpoint; raise --trials.", ampleTrials)}
	}
	return ans, sites
}

// Covers reports whether [Find] looks in a metric. Of a series it takes one point, of a tally the total, and no split.
func Covers(result *montecarlo.Result, metric montecarlo.Metric) bool {
	return slices.Contains(caveat.Overview(result), metric)
}

// KeepMetric drops the breakpoints of every other metric.
func KeepMetric(a *answer.Answer, name string) {
	if list := In(a); len(list) > 0 {
		list = slices.DeleteFunc(list, func(b Breakpoint) bool { return b.Metric != name })
		a.Detail, a.Findings = list, append(summarise(list), cmp.Or(Sought(a), sought(DefaultSize)))
	}
}

// setBreakpoints sorts the sites by size, and makes them the answer.
func setBreakpoints(a *answer.Answer, sites []site, size float64) {
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(b.Size, a.Size) })
	var list List
	for _, s := range sites {
		list = append(list, s.Breakpoint)
	}
	a.Detail, a.Findings = list, append(summarise(list), sought(size))
}

// usable reports whether a cell says enough about a metric to stand on a curve.
func usable(cell *montecarlo.Cell, s *distributions.Summary) bool {
	return !cell.Abandoned && answer.Finite(s.Mean()) && analysis.HasValues(s, max(min(analysis.LeastValues, cell.Trials), analysis.LeastTrials))
}

// curves returns a metric's curve on each line.
func (g *grid) curves(metric montecarlo.Metric, size float64) []*curve {
	means := make([]*analysis.Combination, len(g.result.Cells))
	summaries := make([]*distributions.Summary, len(means))
	low, high, used := math.Inf(1), math.Inf(-1), analysis.Batches
	for i, cell := range g.result.Cells {
		if s := cell.Metric(metric.Name); usable(cell, s) {
			means[i], summaries[i] = analysis.MeanOf(s, analysis.IsRate(metric.Kind)), s
			low, high, used = min(low, s.Mean()), max(high, s.Mean()), min(used, means[i].Batches)
		}
	}
	z := analysis.Critical(breakpointRisk/float64(g.points*len(g.metrics)), used-1)
	curves := make([]*curve, len(g.lines))
	for i, l := range g.lines {
		c := &curve{metric: metric.Name, rate: analysis.IsRate(metric.Kind), parameter: l.Parameter, where: l.Where, z: z, size: size, extent: high - low}
		c.values, c.whole = l.values, l.whole
		for k, cell := range l.cells {
			if summaries[cell] != nil {
				c.insert(l.X[k], summaries[cell], means[cell])
				c.trials = max(c.trials, g.result.Cells[cell].Trials)
				c.noteUnfinished(l.X[k], g.result.Cells[cell])
			}
		}
		curves[i] = c
	}
	return curves
}

func (g *grid) breakpoints(metric montecarlo.Metric, size float64) []site {
	var found []site
	curves := g.curves(metric, size)
	for _, c := range curves {
		for _, b := range c.breakpoints() {
			found = append(found, site{Breakpoint: b, curve: c})
		}
	}
	for _, group := range g.rivals {
		field := contenders(curves, group.lines)
		for i, a := range field {
			for _, b := range field[i+1:] {
				found = append(found, crossings(a, b, group.choice)...)
			}
		}
	}
	return found
}

// contenders returns the rivals worth comparing: all of a small field, and of
// a large one those that are most often the highest or the lowest.
func contenders(curves []*curve, lines []int) []*curve {
	field := make([]*curve, len(lines))
	for i, l := range lines {
		field[i] = curves[l]
	}
	if len(field) <= mostRivals {
		return field
	}
	times := map[*curve]int{}
	for _, direction := range []float64{1, -1} {
		leaders, best := map[float64]*curve{}, map[float64]float64{}
		for _, c := range field {
			for i, x := range c.x {
				if y := direction * c.at[i].Value; leaders[x] == nil || y > best[x] {
					leaders[x], best[x] = c, y
				}
			}
		}
		for _, c := range leaders {
			times[c]++
		}
	}
	slices.SortStableFunc(field, func(a, b *curve) int { return times[b] - times[a] })
	return field[:min(len(times), mostRivals)]
}

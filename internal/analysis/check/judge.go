package check

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// judge gives every check its verdict so far. The risk is shared among the checks,
// and within each, half goes to the last round and half to the early ones.
func (g *gate) judge(ctx context.Context, earlyRounds int) error {
	g.warnings = nil
	var metric montecarlo.Metric
	for i, from := range g.sources {
		var err error
		if i == 0 || from.Expectation != g.sources[i-1].Expectation {
			metric, err = g.metric(from)
		}
		if err == nil {
			err = g.judgeCheck(ctx, &g.checks[i], from, metric, earlyRounds)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", from.Source, err)
		}
	}
	return nil
}

func (g *gate) judgeCheck(ctx context.Context, check *Check, from source, metric montecarlo.Metric, earlyRounds int) error {
	trials := g.Plan.Trials
	for _, cell := range from.cells {
		trials = min(trials, g.Result.Cells[cell].Trials)
	}
	unfinished := g.unfinished(from)
	if check.Verdict != answer.Undecided && check.Trials == trials && unfinished == nil {
		return nil
	}
	risk, last := g.risk/float64(len(g.checks)), trials == g.Plan.Trials
	if !last {
		risk /= float64(2 * earlyRounds)
	} else if earlyRounds > 0 {
		risk /= 2
	}
	check.Rate, check.Trials, check.Verdict = analysis.IsRate(metric.Kind), trials, answer.Undecided
	var err error
	check.Observed, err = g.observe(from, risk)
	if unfinished != nil { // which is also why a score may be missing
		check.FinishedAlone = true
		check.Finding = fmt.Sprintf("%s cannot be judged: %s", check.Subject(), caveat.UnfinishedReason(unfinished, ""))
		return nil
	}
	if err != nil {
		return err
	}
	s := g.Result.Cells[check.Cell].Metric(from.Metric)
	// A handful of values can agree by chance, and would then show no spread at all.
	trusted := from.Quantile > 0 || check.Rate || analysis.CanJudgeEarly(s, false) || last && s.N() >= analysis.LeastValues
	if g.Plan.Exact {
		check.decideExactly()
		return nil
	}
	if !trusted || math.IsNaN(check.Observed.Low) {
		check.Finding = fmt.Sprintf("%s cannot be judged from %s in %s.", check.Subject(), digits.Counted(s.N(), "value"), digits.Counted(trials, "trial"))
		return nil
	}
	check.decide()
	if from.Quantile > 0 { // its interval holds for any distribution
		return nil
	}
	if !last && caveat.Shaky(check.Observed, check.nearestLimit(), metric.Kind, s) {
		check.Verdict = answer.Undecided
	}
	// In a short round, playing on costs less than searching the rules for rare rolls. So it does
	// for a score, which would need a search in each of its many cells.
	cheaperToPlay := trials < g.usualFirst || from.score && !last
	if cheaperToPlay && check.Rate && caveat.Leeway(check.Observed, check.nearestLimit())*float64(trials) < rare.Sightings {
		check.Verdict = answer.Undecided
	}
	if check.Verdict == answer.Undecided && !last {
		return nil
	}
	return g.waitForRareRolls(ctx, check, from)
}

// observe returns what a check measures, with an interval that misses with the given risk.
func (g *gate) observe(from source, risk float64) (answer.Estimate, error) {
	if from.score {
		total, err := score(g.Result, from.cells)
		if err != nil {
			return answer.Unknown(), err
		}
		return total.Estimate(risk).AsShare(), nil
	}
	s := g.Result.Cells[from.cells[0]].Metric(from.Metric)
	if from.Quantile > 0 {
		low, high := s.QuantileInterval(from.Quantile, 1-risk)
		return answer.Estimate{Value: s.Quantile(from.Quantile), Low: low, High: high, Exact: g.Plan.Exact}, nil
	}
	return analysis.Mean(s, risk), nil
}

// waitForRareRolls leaves a check undecided while a barely seen roll could carry its mean across a limit.
func (g *gate) waitForRareRolls(ctx context.Context, check *Check, from source) error {
	metric := from.Metric
	if from.score {
		metric = "win"
	}
	for _, cell := range from.cells {
		found, err := g.FindRare(ctx, cell, metric, caveat.Leeway(check.Observed, check.nearestLimit()))
		if err != nil {
			return err
		}
		if found != nil {
			check.Verdict = answer.Undecided
			check.Finding = fmt.Sprintf("%s is %s so far, but %s", check.Subject(), check.Observed.Text(check.Rate), found.Reason())
			break
		}
	}
	return nil
}

// metric finds an expectation's metric. One that is missing may be only rare, so it has some trials to appear in.
func (g *gate) metric(from source) (montecarlo.Metric, error) {
	e := from.Expectation
	metric, err := g.Result.Metric(e.Metric)
	if from.score {
		if err == nil {
			g.warnings = append(g.warnings, e.Source+": score is each build's wins and half its draws, not the rules' metric of that name.")
		}
		metric = montecarlo.Metric{Name: scoreMetric, Kind: model.Rate}
		return metric, e.suits(metric)
	}
	if err != nil {
		never := "no trial gave"
		if g.Plan.Exact {
			never = "no outcome that was followed gives"
		}
		isValueOf := func(m montecarlo.Metric) bool { return m.Label != "" && strings.HasPrefix(e.Metric, m.Label+"=") }
		isKeyOf := func(total montecarlo.Metric) bool { return strings.HasPrefix(e.Metric, total.Name+".") }
		switch {
		case slices.ContainsFunc(g.Result.Metrics, isValueOf):
			g.warnings = append(g.warnings, fmt.Sprintf("%s: %s %s, so its rate is 0; check its spelling.", e.Source, never, e.Metric))
			metric.Kind = model.Label
		case slices.ContainsFunc(g.Result.Totals, isKeyOf):
			g.warnings = append(g.warnings, fmt.Sprintf("%s: %s %s, so it counts as 0; check its spelling.", e.Source, never, e.Metric))
		case len(g.Result.Metrics) == 0 && g.Result.Cells[0].Unfinished > 0:
			return metric, nil
		case slices.Max(g.Plan.CellTrials) < min(g.Plan.Trials, montecarlo.DefaultTrials) && !slices.ContainsFunc(g.Result.Cells, analysis.HasUnfinished):
			return metric, nil
		case e.Metric == scoreMetric:
			return metric, fmt.Errorf(`%w; a build has a score only in a gate with builds, rules with groups a and b, and no "as"`, err)
		default:
			return metric, err
		}
	}
	return metric, e.suits(metric)
}

// suits returns an error if the expectation makes no sense for that kind of metric.
func (e *Expectation) suits(metric montecarlo.Metric) error {
	outside := func(limit *float64) bool { return limit != nil && (*limit < 0 || *limit > 1) }
	switch {
	case analysis.IsRate(metric.Kind) && e.Quantile > 0:
		return fmt.Errorf("%s is a rate, so it has no quantiles; leave out stat", e.Metric)
	case analysis.IsRate(metric.Kind) && (outside(e.Min) || outside(e.Max)):
		return fmt.Errorf("%s is a rate, so its limits must be from 0 to 1, such as 0.45 or 45%%", e.Metric)
	}
	return nil
}

// limits returns the band's ends, which are infinite where it has none.
func (c *Check) limits() (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	if c.Min != nil {
		low = *c.Min
	}
	if c.Max != nil {
		high = *c.Max
	}
	return low, high
}

func (c *Check) nearestLimit() float64 {
	low, high := c.limits()
	if math.Abs(c.Observed.Value-low) < math.Abs(c.Observed.Value-high) {
		return low
	}
	return high
}

// decideExactly is decide for an exact figure, which meets a limit that it equals.
func (c *Check) decideExactly() {
	low, high := c.limits()
	c.Observed = c.Observed.Settled(c.Rate, low, high)
	switch {
	case math.IsNaN(c.Observed.Low):
		c.Finding = c.Subject() + " cannot be judged, since it never has a value."
	case math.IsNaN(c.Observed.Value) && math.IsInf(c.Observed.Low, 0):
		c.Finding = c.Subject() + " cannot be worked out exactly; check its mean, or leave out --exact."
	default:
		c.decide()
	}
}

// decide compares what was observed with the band.
func (c *Check) decide() {
	low, high := c.limits()
	seen := c.Subject() + " is " + c.Observed.Text(c.Rate)
	switch {
	case c.Observed.High < low:
		c.Verdict = answer.Fail
		c.Finding = fmt.Sprintf("%s, below the minimum of %s.", seen, answer.Given(low, c.Rate))
	case c.Observed.Low > high:
		c.Verdict = answer.Fail
		c.Finding = fmt.Sprintf("%s, above the maximum of %s.", seen, answer.Given(high, c.Rate))
	case c.Observed.Low >= low && c.Observed.High <= high:
		c.Verdict = answer.Pass
		c.Finding = fmt.Sprintf("%s, as expected (%s).", seen, c.Band())
	case c.Observed.Exact:
		c.Finding = fmt.Sprintf("%s (expected %s), but %s", seen, c.Band(), caveat.WideBounds)
	case c.Rate && (high == 0 || low == 1):
		c.Finding = fmt.Sprintf("%s after %s, but no number of trials can prove %s. Allow a little, such as 0.1%%.", seen, digits.Counted(c.Trials, "trial"), c.Band())
	case c.Stat != "mean" && (math.IsInf(c.Observed.Low, 0) || math.IsInf(c.Observed.High, 0)):
		c.Finding = fmt.Sprintf("%s so far, but %s are too few to bound a quantile so far out (expected %s).", seen, digits.Counted(c.Trials, "trial"), c.Band())
	default:
		c.Finding = fmt.Sprintf("%s: too close to call after %s (expected %s).", seen, digits.Counted(c.Trials, "trial"), c.Band())
	}
}

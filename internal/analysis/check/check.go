package check

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// gateRisk is the chance that any interval of a gate misses. Half of it can fail a sound game.
const gateRisk = 0.02

// An Expectation is a band in which a metric's mean or quantile must lie, ends included.
type Expectation struct {
	Metric   string
	Quantile float64 // from 0 to 1; 0 stands for the mean
	Min, Max *float64
	// Applies picks cells by their values; nil picks all.
	Applies func(model.Values) bool
	// Source starts an error about it: "gate.yaml:7".
	Source string
}

type gate struct {
	*analysis.Experiment
	checks   []Check
	expected []*Expectation // one for each check
	warnings []string
}

// Run checks expectations on the grid of sim.Base. A cell stops once all its checks are decided.
func Run(ctx context.Context, sim analysis.Simulator, expectations []Expectation) (*answer.Answer, *montecarlo.Result, error) {
	g, err := newGate(sim, expectations)
	if err != nil {
		return nil, nil, err
	}
	at := analysis.RoundSizes(g.Plan.Trials, 2)
	g.Plan.CellTrials = slices.Repeat(at[:1], len(g.Result.Cells))
	g.Result = nil
	for round, trials := range at {
		open := false
		for _, check := range g.checks {
			if check.Verdict == answer.Undecided && (round == 0 || g.Result.Cells[check.Cell].Unfinished == 0) {
				open, g.Plan.CellTrials[check.Cell] = true, trials
			}
		}
		if !open {
			break
		}
		if err := g.Play(ctx); err != nil {
			return nil, nil, err
		}
		if err := g.judge(len(at) - 1); err != nil {
			return nil, nil, err
		}
	}
	outcome := &Gate{Verdict: answer.Pass, Checks: g.checks}
	for _, verdict := range []answer.Verdict{answer.Undecided, answer.Fail} {
		if outcome.Count(verdict) > 0 {
			outcome.Verdict = verdict
		}
	}
	ans := &answer.Answer{Question: Name, Detail: outcome, Findings: outcome.findings(), Warnings: g.warnings,
		Undecided: outcome.Verdict == answer.Undecided, Trials: g.Spent()}
	return ans, g.Result, nil
}

func newGate(sim analysis.Simulator, expectations []Expectation) (g *gate, err error) {
	if len(expectations) == 0 {
		return nil, errors.New("there is nothing to check")
	}
	g = &gate{Experiment: sim.NewExperiment()}
	g.Plan.Vary = sim.Base.Vary
	g.Result, err = montecarlo.NewResult(sim.Params, g.Plan)
	if err != nil {
		return nil, err
	}
	for i, e := range expectations {
		stat, before := "mean", len(g.checks)
		if e.Quantile > 0 {
			stat = "p" + digits.Full(analysis.Tidy(100*e.Quantile))
		}
		for cell := range g.Result.Cells {
			if e.Applies == nil || e.Applies(g.Result.Values(cell)) {
				g.checks = append(g.checks, Check{Metric: e.Metric, Stat: stat, Min: e.Min, Max: e.Max,
					Cell: cell, Where: answer.CellSettings(g.Result, cell), Verdict: answer.Undecided})
				g.expected = append(g.expected, &expectations[i])
			}
		}
		if len(g.checks) == before {
			return nil, fmt.Errorf("%s: where picks no cell of the grid", e.Source)
		}
	}
	return g, nil
}

// judge gives every check its verdict so far. The risk is shared among the checks,
// and within each, half goes to the last round and half to the early ones.
func (g *gate) judge(earlyRounds int) error {
	g.warnings = nil
	var metric montecarlo.Metric
	for i := range g.checks {
		check, e := &g.checks[i], g.expected[i]
		if i == 0 || e != g.expected[i-1] {
			var err error
			metric, err = g.metric(e)
			if err != nil {
				return fmt.Errorf("%s: %w", e.Source, err)
			}
		}
		cell := g.Result.Cells[check.Cell]
		risk, last := gateRisk/float64(len(g.checks)), cell.Trials == g.Plan.Trials
		if !last {
			risk /= float64(2 * earlyRounds)
		} else if earlyRounds > 0 {
			risk /= 2
		}
		s := cell.Metric(e.Metric)
		check.Rate = analysis.IsRate(metric.Kind)
		check.Trials = cell.Trials
		check.Observed = analysis.Mean(s, risk)
		if e.Quantile > 0 {
			low, high := s.QuantileInterval(e.Quantile, 1-risk)
			check.Observed = answer.Estimate{Value: s.Quantile(e.Quantile), Low: low, High: high}
		}
		// A handful of values can agree by chance, and would then show no spread at all.
		trusted := e.Quantile > 0 || check.Rate || analysis.CanJudgeEarly(s, false) || last && s.N() >= analysis.LeastValues
		check.decide(cell, trusted)
	}
	return nil
}

// metric finds an expectation's metric. One that is missing may be only rare, so it has some trials to appear in.
func (g *gate) metric(e *Expectation) (montecarlo.Metric, error) {
	metric, err := g.Result.Metric(e.Metric)
	if err != nil {
		isValueOf := func(m montecarlo.Metric) bool { return m.Label != "" && strings.HasPrefix(e.Metric, m.Label+"=") }
		switch {
		case slices.ContainsFunc(g.Result.Metrics, isValueOf):
			g.warnings = append(g.warnings, fmt.Sprintf("%s: no trial gave %s, so its rate is 0; check its spelling.", e.Source, e.Metric))
			metric.Kind = model.Label
		case len(g.Result.Metrics) == 0 && g.Result.Cells[0].Unfinished > 0:
			return metric, nil
		case slices.Max(g.Plan.CellTrials) < min(g.Plan.Trials, montecarlo.DefaultTrials) && !slices.ContainsFunc(g.Result.Cells, analysis.HasUnfinished):
			return metric, nil
		default:
			return metric, err
		}
	}
	outside := func(limit *float64) bool { return limit != nil && (*limit < 0 || *limit > 1) }
	switch {
	case analysis.IsRate(metric.Kind) && e.Quantile > 0:
		return metric, fmt.Errorf("%s is a rate, so it has no quantiles; leave out stat", e.Metric)
	case analysis.IsRate(metric.Kind) && (outside(e.Min) || outside(e.Max)):
		return metric, fmt.Errorf("%s is a rate, so its limits must be from 0 to 1, such as 0.45 or 45%%", e.Metric)
	}
	return metric, nil
}

func (c *Check) decide(cell *montecarlo.Cell, trusted bool) {
	low, high := math.Inf(-1), math.Inf(1)
	if c.Min != nil {
		low = *c.Min
	}
	if c.Max != nil {
		high = *c.Max
	}
	seen := c.Subject() + " is " + c.Observed.Text(c.Rate)
	c.Verdict = answer.Undecided
	switch {
	case cell.Unfinished > 0:
		c.Finding = fmt.Sprintf("%s cannot be judged: %s of %s did not finish (%s).",
			c.Subject(), digits.Count(cell.Unfinished), digits.Counted(cell.Trials, "trial"), cell.UnfinishedAt)
	case !trusted || math.IsNaN(c.Observed.Low):
		c.Finding = fmt.Sprintf("%s cannot be judged from %s in %s.",
			c.Subject(), digits.Counted(cell.Metric(c.Metric).N(), "value"), digits.Counted(cell.Trials, "trial"))
	case c.Observed.High < low:
		c.Verdict = answer.Fail
		c.Finding = fmt.Sprintf("%s, below the minimum of %s.", seen, answer.Given(low, c.Rate))
	case c.Observed.Low > high:
		c.Verdict = answer.Fail
		c.Finding = fmt.Sprintf("%s, above the maximum of %s.", seen, answer.Given(high, c.Rate))
	case c.Observed.Low >= low && c.Observed.High <= high:
		c.Verdict, c.Finding = answer.Pass, fmt.Sprintf("%s, as expected (%s).", seen, c.Band())
	default:
		c.Finding = fmt.Sprintf("%s: too close to call after %s (expected %s).", seen, digits.Counted(cell.Trials, "trial"), c.Band())
	}
}

// Subject returns what is checked: "p95 of rounds with a.weapon=katana".
func (c *Check) Subject() string {
	if c.Stat == "mean" {
		return c.Metric + c.Where.Clause()
	}
	return c.Stat + " of " + c.Metric + c.Where.Clause()
}

// Band returns what is expected: "45% to 55%", or "at most 30".
func (c *Check) Band() string {
	switch {
	case c.Max == nil:
		return "at least " + answer.Given(*c.Min, c.Rate)
	case c.Min == nil:
		return "at most " + answer.Given(*c.Max, c.Rate)
	}
	return answer.Given(*c.Min, c.Rate) + " to " + answer.Given(*c.Max, c.Rate)
}

// Count returns how many checks have that verdict.
func (g *Gate) Count(verdict answer.Verdict) (n int) {
	for _, check := range g.Checks {
		if check.Verdict == verdict {
			n++
		}
	}
	return n
}

func (g *Gate) findings() []string {
	const mostSentences = 6
	opening := map[answer.Verdict]string{answer.Pass: "passes", answer.Fail: "fails", answer.Undecided: "is undecided"}[g.Verdict]
	findings := []string{fmt.Sprintf("The gate %s: of %s, %s passed, %s failed and %s undecided.", opening,
		digits.Counted(len(g.Checks), "check"), digits.Count(g.Count(answer.Pass)), digits.Count(g.Count(answer.Fail)), digits.Count(g.Count(answer.Undecided)))}
	for _, verdict := range []answer.Verdict{answer.Fail, answer.Undecided} {
		for _, check := range g.Checks {
			if check.Verdict == verdict && len(findings) < mostSentences {
				findings = append(findings, check.Finding)
			}
		}
	}
	return findings
}

package optimize

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/montecarlo"
)

// The metrics of the rules are known only from trials, and an illegal combination may report
// none. So a name is looked for with the defaults, then in a sample, and last in all that was played.

// sampleSize is how many random combinations are played to look for a name.
const sampleSize = 128

// newPool reads a problem, and plays enough to refuse a misspelt name before the real work.
func newPool(ctx context.Context, sim analysis.Simulator, problem Problem, warn func(string)) (*pool, error) {
	s, err := newSpace(problem.Vary, sim.Params, warn)
	if err != nil {
		return nil, err
	}
	p := &pool{sim: sim, space: s, metric: problem.Metric, better: 1, sizes: roundSizes(sim.Base.Trials),
		byKey: map[string]*candidate{}, known: map[string]montecarlo.Metric{}}
	if problem.Minimize {
		p.better = -1
	}
	words := vocabulary{space: s, params: sim.Params, set: sim.Base.Set, isMetric: p.isMetric}
	if err := p.require(words, problem); err != nil {
		return nil, err
	}
	if err := p.lookForMetrics(ctx); err != nil {
		return nil, err
	}
	if err := p.require(words, problem); err != nil { // again, now that a name may be known as a metric's
		return nil, err
	}
	p.warnOfRequirements(warn)
	if p.isMetric(p.metric) {
		return p, p.checkNames(func(string) {})
	}
	if p.fullest != nil && p.isMisspelt() {
		return nil, p.unknown(p.metric)
	}
	return p, nil
}

func (p *pool) require(words vocabulary, problem Problem) error {
	p.onParams, p.onMetrics = nil, nil
	for _, written := range problem.Require {
		r, err := words.read(written)
		switch {
		case err != nil:
			return err
		case len(r.metrics) > 0:
			p.onMetrics = append(p.onMetrics, r)
		default:
			p.onParams = append(p.onParams, r)
		}
	}
	return nil
}

// lookForMetrics plays the combination nearest to the defaults and, if that lacks a metric, some random ones.
func (p *pool) lookForMetrics(ctx context.Context) error {
	b := newBreeder(p)
	sample := keep([]combination{p.space.usual()}, b.repair)
	for range 2 {
		e := p.sim.NewExperiment()
		for _, c := range sample {
			e.Add(p.space.values(c), firstTrials)
		}
		if len(sample) > 0 {
			if err := e.Play(ctx); err != nil {
				return err
			}
			p.spent += e.Spent()
			p.noteMetrics(e.Result)
		}
		if !slices.ContainsFunc(p.metricsRead(), func(name string) bool { return !p.isMetric(name) }) {
			break
		}
		sample = nil
		for range int(min(sampleSize, p.space.size())) {
			sample = append(sample, b.random())
		}
		sample = keep(sample, b.repair)
	}
	return nil
}

// noteMetrics adds a result's metrics to those that are known.
func (p *pool) noteMetrics(result *montecarlo.Result) {
	for _, metric := range slices.Concat(result.Metrics, result.Totals) {
		p.known[metric.Name] = metric
	}
	if len(result.Metrics) > 0 && (p.fullest == nil || len(result.Metrics) > len(p.fullest.Metrics)) {
		p.fullest = &montecarlo.Result{Metrics: result.Metrics, Totals: result.Totals}
	}
}

func (p *pool) isMetric(name string) bool {
	_, isKnown := p.known[name]
	return isKnown
}

// isMisspelt reports whether the metric's name is near to one that is known, or is that of a label or a series.
func (p *pool) isMisspelt() bool {
	var names []string
	for _, metric := range p.fullest.Metrics {
		if metric.Label == p.metric || metric.Part.Of == p.metric {
			return true
		}
		names = append(names, metric.Name)
	}
	return !strings.Contains(p.metric, "=") && suggest.Hint(p.metric, names) != ""
}

// unknown returns the error for a name that no trial has reported.
func (p *pool) unknown(name string) error {
	_, err := p.fullest.Metric(name)
	return err
}

// checkNames refuses a metric that no trial has reported. A label's value may rightly never come up in a requirement.
func (p *pool) checkNames(warn func(string)) error {
	if !p.isMetric(p.metric) {
		return p.unknown(p.metric)
	}
	for _, r := range p.onMetrics {
		for _, t := range r.metrics {
			switch {
			case p.isMetric(t.name):
			case p.isValueOfLabel(t.name):
				warn(fmt.Sprintf("%s: %s never came up, so it counts as 0%%", r.written.Where, t.name))
			default:
				return r.written.Errorf("%w", p.unknownTerm(t.name))
			}
		}
	}
	return nil
}

func (p *pool) isValueOfLabel(name string) bool {
	label, _, hasValue := strings.Cut(name, "=")
	return hasValue && slices.ContainsFunc(p.fullest.Metrics, func(m montecarlo.Metric) bool { return m.Label == label })
}

// unknownTerm is unknown for a name that may have been meant as a parameter's.
func (p *pool) unknownTerm(name string) error {
	var params []string
	for _, param := range p.sim.Params {
		params = append(params, param.Name)
	}
	if left, _, found := strings.Cut(name, "-"); found && (slices.Contains(params, left) || p.isMetric(left)) {
		return fmt.Errorf("no parameter or metric is called %q; to subtract, put spaces around the minus", name)
	}
	if hint := suggest.Hint(name, params); hint != "" {
		return fmt.Errorf("no parameter or metric is called %q%s", name, hint)
	}
	return fmt.Errorf("%w. A requirement names parameters, or metrics that the rules return", p.unknown(name))
}

func (p *pool) warnOfRequirements(warn func(string)) {
	for _, r := range slices.Concat(p.onParams, p.onMetrics) {
		if len(r.metrics)+len(r.involves()) == 0 {
			warn(r.written.Where + ": this names no metric and nothing that is varied, so it is the same for every combination")
		}
		for _, t := range r.axes {
			if p.isMetric(t.name) {
				warn(fmt.Sprintf("%s: %s is both a varied parameter and a metric, and is taken for the parameter", r.written.Where, t.name))
			}
		}
	}
}

// whyNoneIsLegal returns the error for a pool in which the metric has no value.
func (p *pool) whyNoneIsLegal() error {
	for _, c := range p.all {
		if c.cell.Abandoned {
			err := analysis.MostlyUnfinished(c.cell, p.settings(c.combination).String())
			err.Cause = fmt.Sprintf("no combination has a value of %s, and %s", p.metric, err.Cause)
			return err
		}
	}
	cause := fmt.Sprintf("%s has no value in any of the %s tried, so none is legal", p.metric, digits.Counted(len(p.all), "combination"))
	if p.fullest != nil && !p.isMetric(p.metric) {
		return fmt.Errorf("%s, unless the name is wrong: %w", cause, p.unknown(p.metric))
	}
	return &analysis.NoDataError{Cause: cause}
}

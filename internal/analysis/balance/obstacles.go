package balance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
)

const (
	mostObstacles = 3
	// mostSuspects is how many targets, the tightest first, are searched for a conflict.
	mostSuspects = 40
)

// obstacles explains the failed checks of the nearest patch, the worst first.
func (s *search) obstacles(ctx context.Context, p patch, checks []Check) (found []Obstacle, err error) {
	model := s.model.copy()
	if err := model.recentre(ctx, p, s.probeTrials); err != nil {
		return nil, err
	}
	tightest := upTo(len(checks))
	slack := func(target int) float64 {
		return s.goals[target].slack(checks[target].Observed.Value) / s.goals[target].scale
	}
	slices.SortStableFunc(tightest, func(a, b int) int { return cmp.Compare(slack(a), slack(b)) })
	tightest = tightest[:min(len(tightest), mostSuspects)]

	var suspects []int // that could each be met alone
	for _, target := range tightest {
		var alone *Obstacle
		if checks[target].Verdict == answer.Fail {
			alone, err = s.tryAlone(ctx, model, p, target)
		}
		switch {
		case err != nil:
			return nil, err
		case alone != nil:
			found = append(found, *alone)
		case answer.Finite(slack(target)):
			suspects = append(suspects, target)
		}
		if len(found) == mostObstacles {
			return found, nil
		}
	}
	if conflict := model.conflict(p, suspects); conflict != nil {
		found = append(found, *conflict)
	}
	return found, nil
}

// tryAlone plays the patch that is best for one target, whatever it does to the rest. It returns nil if that meets it.
func (s *search) tryAlone(ctx context.Context, model *surrogate, from patch, target int) (*Obstacle, error) {
	alone := model.only([]int{target})
	best := alone.utmost(from)
	if best.shortfall == 0 {
		return nil, nil
	}
	readings, err := s.measure(ctx, []int{target}, best.patch, s.fineTrials)
	if err != nil || s.goals[target].slack(readings[0].Value) >= 0 {
		return nil, err
	}
	seen := s.estimate(target, readings[0])
	unmoved := true
	for k, knob := range s.knobs {
		for _, end := range []int{0, knob.last} {
			unmoved = unmoved && alone.assess(best.patch.with(k, end)).shortfall == best.shortfall
		}
	}
	return &Obstacle{Checks: []int{target}, Best: &seen, Unmoved: unmoved, Bounds: alone.binding(best)}, nil
}

// conflict returns targets that cannot be met together, but could if any one were left out; or nil. It is the deletion filter.
func (s *surrogate) conflict(from patch, targets []int) *Obstacle {
	// Noise in the surrogate must not pass for a conflict.
	least := s.only(targets).utmost(from).shortfall / 10
	if least == 0 {
		return nil
	}
	for _, target := range slices.Backward(slices.Clone(targets)) {
		rest := slices.DeleteFunc(slices.Clone(targets), func(t int) bool { return t == target })
		if s.only(rest).utmost(from).shortfall > least {
			targets = rest
		}
	}
	if len(targets) < 2 {
		return nil
	}
	together := s.only(targets)
	return &Obstacle{Checks: slices.Sorted(slices.Values(targets)), Bounds: together.binding(together.utmost(from))}
}

// only returns a surrogate that wants just some targets, and those with no margin.
func (s *surrogate) only(targets []int) *surrogate {
	narrow := s.copy()
	narrow.goals = slices.Repeat([]goal{{low: math.Inf(-1), high: math.Inf(1), scale: 1}}, len(s.goals))
	for _, target := range targets {
		g := s.goals[target]
		narrow.goals[target] = goal{low: g.low, high: g.high, scale: g.scale}
	}
	return narrow
}

// utmost returns the nearest patch when every knob may move.
func (s *surrogate) utmost(from patch) proposal {
	const passes = 2
	best := s.assess(from)
	for range passes {
		for k := range s.knobs {
			if tried := s.scan(best.patch, k); tried.loss < best.loss {
				best = tried
			}
		}
		best = s.descend(best.patch, upTo(len(s.knobs)))
	}
	return best
}

// binding returns the bounds that a patch presses against: those at which a step back would clearly do harm.
func (s *surrogate) binding(p proposal) (bounds []Bound) {
	harm := map[string]float64{}
	for k, knob := range s.knobs {
		stride := max(knob.last/8, 1)
		back := map[int]int{0: stride, knob.last: knob.last - stride}
		notch, atEnd := back[p.patch[k]]
		if !atEnd {
			continue
		}
		harm[knob.name] = s.assess(p.patch.with(k, notch)).shortfall - p.shortfall
		if harm[knob.name] > p.shortfall/1000 {
			bounds = append(bounds, Bound{knob.name, knob.value(p.patch[k]), p.patch[k] > 0})
		}
	}
	slices.SortStableFunc(bounds, func(a, b Bound) int { return cmp.Compare(harm[b.Parameter], harm[a.Parameter]) })
	return slices.DeleteFunc(slices.Clone(bounds), func(b Bound) bool { return harm[b.Parameter] < harm[bounds[0].Parameter]/20 })
}

// estimate gives a target's reading its 95% interval.
func (s *search) estimate(target int, r reading) answer.Estimate {
	e := r.Estimate(analysis.UsualRisk)
	e.Exact = s.sim.Base.Exact
	e.Low, e.High = e.Low-float64(2*r.spread), e.High+float64(2*r.spread)
	if s.survey.Targets[target].Rate {
		return e.AsShare()
	}
	return e
}

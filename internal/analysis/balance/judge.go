package balance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/answer"
)

// A judgement is what each target gave under a patch, from as many trials as it took.
type judgement struct {
	patch    patch
	readings []reading
	trials   []int64
	verdict  answer.Verdict
}

// A standard says how sure a judgement must be.
type standard struct {
	margin func(goal) float64
	// A target is inside or outside once it is so many standard errors from its margin.
	inside, outside float64
	most            int64 // trials
}

// judge plays a patch in rounds of doubling length, each on only the targets that are still in doubt. It stops at the first clear miss.
func (s *search) judge(ctx context.Context, p patch, by standard) (judgement, error) {
	j := judgement{patch: p, readings: make([]reading, len(s.goals)), trials: make([]int64, len(s.goals)), verdict: answer.Pass}
	open := upTo(len(s.goals))
	for trials := min(s.probeTrials, by.most); ; trials = min(2*trials, by.most) {
		readings, err := s.measure(ctx, open, p, trials)
		if err != nil {
			return j, err
		}
		var doubtful []int
		for i, target := range open {
			r, g := readings[i], s.goals[target]
			j.readings[target], j.trials[target] = r, trials
			beyond, stdErr := g.slack(r.Value)-s.margin(target, r, by.margin(g)), r.stdErr()
			if s.survey.Targets[target].Rate {
				stdErr = max(stdErr, g.stdErr(trials)) // a rate that has not varied yet shows no noise
			}
			switch {
			case r.unfinished || !(beyond >= -by.outside*stdErr):
				j.verdict = answer.Fail
			case beyond < by.inside*stdErr:
				doubtful = append(doubtful, target)
			}
		}
		if j.verdict == answer.Fail || len(doubtful) == 0 {
			return j, nil
		}
		if trials == by.most {
			j.verdict = answer.Undecided
			return j, nil
		}
		open = doubtful
	}
}

// margin returns the margin that a reading must have. A figure with no noise, as a quantile of whole numbers often is, may stand on its limit.
func (s *search) margin(target int, r reading, wanted float64) float64 {
	if r.stdErr() <= r.Roundoff && !s.survey.Targets[target].Rate {
		return 0
	}
	return wanted
}

// tryOut judges whether a patch has the margins that it needs. At the last round, the readings are taken as they are.
func (s *search) tryOut(ctx context.Context, p patch) (judgement, error) {
	by := standard{margin: func(g goal) float64 { return g.need }, inside: 1.5, outside: 3, most: s.fineTrials}
	if s.roughly {
		by.inside, by.outside, by.most = 1, 2, min(4*s.probeTrials, s.fineTrials)
	}
	j, err := s.judge(ctx, p, by)
	if err == nil && j.verdict == answer.Undecided {
		j.verdict = answer.Fail
		if s.shortfall(j) == 0 {
			j.verdict = answer.Pass
		}
	}
	return j, err
}

// asTheGate judges a patch by the bands themselves, and as surely as the gate does.
func (s *search) asTheGate(ctx context.Context, p patch) (judgement, error) {
	return s.judge(ctx, p, standard{margin: func(goal) float64 { return 0 }, inside: 5, outside: 4, most: s.sim.Base.Trials})
}

// shortfall is that of a [proposal], for what was played.
func (s *search) shortfall(j judgement) (sum float64) {
	for target, r := range j.readings {
		g := s.goals[target]
		sum += penalty(g.miss(r.Value, s.margin(target, r, g.need)))
		if r.unfinished {
			sum += penalty(noValue)
		}
	}
	return sum
}

// worst returns the target that is farthest outside its band, or nearest to an edge.
func (s *search) worst(j judgement) int {
	slacks := make([]float64, len(s.goals))
	for target, r := range j.readings {
		slacks[target] = s.goals[target].slack(r.Value) / s.goals[target].scale
		if r.unfinished || math.IsNaN(r.Value) {
			slacks[target] = math.Inf(-1)
		}
	}
	return slices.Index(slacks, slices.Min(slacks))
}

// outside counts the targets that are not within their bands.
func (s *search) outside(j judgement) (count int) {
	for target, r := range j.readings {
		if r.unfinished || !(s.goals[target].slack(r.Value) >= 0) {
			count++
		}
	}
	return count
}

// dropNeedless takes back each edit in turn, and leaves it out if the gate would pass without it.
// It returns what remains, and for each of its edits the judgement of the patch without it.
func (s *search) dropNeedless(ctx context.Context, p patch) (patch, map[int]judgement, error) {
	undone := map[int]judgement{}
	edits := s.knobs.edits(p)
	slices.SortStableFunc(edits, func(a, b int) int { return cmp.Compare(s.knobs[b].cost, s.knobs[a].cost) })
	for _, k := range edits {
		j, err := s.asTheGate(ctx, p.with(k, s.knobs[k].home))
		if err != nil {
			return nil, nil, err
		}
		if j.verdict == answer.Pass {
			return s.dropNeedless(ctx, j.patch)
		}
		undone[k] = j
	}
	return p, undone, nil
}

// shrink moves each edit that goes in steps back towards its old value, by bisection, for as long as the
// patch passes in play. The surrogate may be a step or two out, or miss where a staircase has its edge.
// Where a try would take more trials than measuring every knob, the surrogate's values stand.
func (s *search) shrink(ctx context.Context, p patch) (patch, error) {
	for _, k := range s.knobs.edits(p) {
		if s.knobs[k].round || s.fineTrials*int64(len(s.model.curves[k].figures)) > roundTrials/2 {
			continue
		}
		// Most edits are as small as can be already, which one step shows.
		failing := s.knobs[k].home
		for notch := p[k] + cmp.Compare(failing, p[k]); notch != failing && notch != p[k]; notch = (failing + p[k]) / 2 {
			j, err := s.tryOut(ctx, p.with(k, notch))
			if err != nil {
				return nil, err
			}
			if j.verdict == answer.Pass {
				p = j.patch
			} else {
				failing = notch
			}
		}
	}
	return p, nil
}

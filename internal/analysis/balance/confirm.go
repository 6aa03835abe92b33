package balance

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// mostAttempts is how many patches the gate may be asked about, each on trials of its own.
const mostAttempts = 3

// An outcome is a patch, and what the gate said of it.
type outcome struct {
	patch  patch
	gate   *answer.Answer
	result *montecarlo.Result
	// promising is set if the search expected it to pass.
	promising bool
	// undone has, for each edit of a promising patch, what was seen without it.
	undone map[int]judgement
}

func (o outcome) verdict() answer.Verdict { return o.gate.Detail.(*check.Gate).Verdict }

// run searches, and has the gate confirm what it finds. If the gate disagrees, it searches again with wider margins.
func (s *search) run(ctx context.Context) (o outcome, err error) {
	s.progress(fmt.Sprintf("tuning %s against %s", digits.Counted(len(s.knobs), "number"), digits.Counted(len(s.terms), "check")))
	if err := s.begin(ctx); err != nil {
		return o, err
	}
	start := s.knobs.unedited()
	for attempt := range int64(mostAttempts) {
		next, err := s.attempt(ctx, start, attempt == 0)
		if err != nil {
			return o, err
		}
		if o.patch != nil && slices.Equal(next.patch, o.patch) {
			break
		}
		s.progress("confirming " + digits.Counted(len(s.knobs.edits(next.patch)), "edit") + onFreshTrials(s.sim.Base.Exact))
		o = next
		o.gate, o.result, err = s.confirm(ctx, o.patch, attempt)
		if err != nil {
			return o, err
		}
		if o.verdict() == answer.Pass && !o.promising {
			return s.withoutNeedless(ctx, o)
		}
		if o.verdict() == answer.Pass || !o.promising || !s.mayHelp(o) {
			break
		}
		if o.verdict() == answer.Fail {
			s.reachEverywhere()
		}
		start, s.caution = o.patch, 2*s.caution
	}
	return o, nil
}

// attempt returns a patch for the gate to judge. The first is no patch at all, if the game may pass as it is.
func (s *search) attempt(ctx context.Context, start patch, first bool) (o outcome, err error) {
	if err := s.calibrate(ctx, start); err != nil {
		return o, err
	}
	if first {
		j, err := s.asTheGate(ctx, start)
		if err != nil || j.verdict == answer.Pass {
			return outcome{patch: start, promising: true}, err
		}
	}
	found, err := s.find(ctx, start)
	if err != nil {
		return o, err
	}
	o = outcome{patch: found.patch, promising: found.verdict == answer.Pass}
	if !o.promising {
		o.patch, err = s.dropIdle(ctx, found)
		return o, err
	}
	o.patch, err = s.shrink(ctx, o.patch)
	if err != nil {
		return o, err
	}
	o.patch, o.undone, err = s.dropNeedless(ctx, o.patch)
	return o, err
}

// withoutNeedless finishes a patch that has passed against the search's expectation, with too little margin.
func (s *search) withoutNeedless(ctx context.Context, o outcome) (outcome, error) {
	p, undone, err := s.dropNeedless(ctx, o.patch)
	if err != nil || slices.Equal(p, o.patch) {
		o.undone = undone
		return o, err
	}
	fewer := outcome{patch: p, undone: undone}
	fewer.gate, fewer.result, err = s.confirm(ctx, p, mostAttempts)
	if err != nil || fewer.verdict() == answer.Pass {
		return fewer, err
	}
	return o, nil
}

// dropIdle takes back the edits of a patch that falls short, if it comes about as near without them.
func (s *search) dropIdle(ctx context.Context, nearest judgement) (patch, error) {
	limit := 1.02 * s.shortfall(nearest)
	for _, k := range s.knobs.edits(nearest.patch) {
		j, err := s.tryOut(ctx, nearest.patch.with(k, s.knobs[k].home))
		if err != nil {
			return nil, err
		}
		if s.shortfall(j) <= limit {
			nearest = j
		}
	}
	return nearest.patch, nil
}

// mayHelp reports whether wider margins could change the gate's mind. They cannot if all that
// it doubts is inside its band already, and waits for a rare roll or for trials to finish.
func (s *search) mayHelp(o outcome) bool {
	for target, c := range o.gate.Detail.(*check.Gate).Checks {
		g := s.goals[target]
		if c.Verdict != answer.Pass && !(g.slack(c.Observed.Low) >= 0 && g.slack(c.Observed.High) >= 0) {
			return true
		}
	}
	return false
}

// confirm plays the gate with a patch, on trials that neither the search nor another attempt has seen.
func (s *search) confirm(ctx context.Context, p patch, attempt int64) (*answer.Answer, *montecarlo.Result, error) {
	set, builds, err := s.apply(p)
	if err != nil {
		return nil, nil, err
	}
	sim, roster := s.sim, s.roster
	sim.Base.Set, roster.Builds = maps.Clone(sim.Base.Set), builds
	if sim.Base.Set == nil {
		sim.Base.Set = set
	}
	maps.Copy(sim.Base.Set, set)
	sim.Base.First += (attempt + 1) * sim.Base.Trials
	gate, result, err := check.Confirm(ctx, sim, roster, s.expectations, 4*s.probeTrials, mostAttempts+1)
	if err == nil {
		s.spent += gate.Trials
	}
	return gate, result, err
}

package balance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// Limits on a search.
const (
	mostRounds       = 8  // of measuring every knob
	mostAlternatives = 3  // proposals that are played in one round
	mostCorrections  = 10 // of one proposal's values
	// roundTrials is what measuring every knob may take before it is done less finely.
	roundTrials = 300_000
)

// A search looks for the cheapest patch that has the margins that the gate needs.
type search struct {
	*meter
	progress func(string)

	goals []goal
	// caution multiplies the margins. It grows if the gate turns down a patch that seemed to pass.
	caution float64
	// probeTrials measure the knobs' curves, and fineTrials are the most that a patch is tried out on.
	probeTrials, fineTrials int64

	roughly bool // patches are being tried out on few trials
	rounds  int
	model   *surrogate     // the latest
	nearest judgement      // of the patches that fall short
	failed  map[string]int // how often each set of edits has been played and has fallen short
}

func newSearch(g *game, progress func(string)) *search {
	if progress == nil {
		progress = func(string) {}
	}
	return &search{meter: newMeter(g), progress: progress, caution: 1}
}

// calibrate sets the margins and the numbers of trials by the noise under a patch.
func (s *search) calibrate(ctx context.Context, p patch) error {
	most := s.sim.Base.Trials
	trials := min(cmp.Or(s.probeTrials, pilotTrials), most)
	readings, err := s.measure(ctx, upTo(len(s.terms)), p, trials)
	if err != nil {
		return err
	}
	s.goals = make([]goal, len(readings))
	for i, r := range readings {
		g := newGoal(&s.survey.Targets[i], r, trials, most, s.sim.Base.Exact)
		g.need = min(s.caution*g.need, max(g.need, 0.8*g.scale))
		g.aim = max(g.need, min(s.caution*g.aim, max(g.aim, 0.9*g.scale)))
		s.goals[i] = g
	}
	limit := min(max(most/16, pilotTrials), most)
	s.probeTrials = trialsFor(s.goals, func(g goal) float64 { return g.scale / 5 }, limit)
	fewest := trialsFor(s.goals, func(g goal) float64 { return g.scale / 2 }, limit)
	for s.probeTrials/2 >= fewest && s.probeTrials*int64(s.probes()) > roundTrials {
		s.probeTrials /= 2
	}
	s.fineTrials = max(s.probeTrials, trialsFor(s.goals, func(g goal) float64 { return g.need / 1.8 }, most))
	s.fineTrials = max(s.fineTrials, min(roundTrials/4/int64(len(s.cells)), most)) // a small gate can afford more
	return nil
}

// probes returns about how many cells it takes to measure every knob.
func (s *search) probes() (count int) {
	for _, cell := range s.cells {
		count += (curveNotches - 1) * len(s.reach[cell])
	}
	return count
}

// find returns the cheapest patch that it can make pass, or else the one that comes nearest.
// Most patches are passed over, so at first they are tried out on few trials, and only the best on many.
func (s *search) find(ctx context.Context, start patch) (judgement, error) {
	s.roughly = true
	best, err := s.explore(ctx, start)
	s.roughly = false
	if err != nil {
		return best, err
	}
	if best.verdict != answer.Pass && s.shortfall(best) > nearShortfall {
		return best, nil
	}
	s.nearest = judgement{}
	best, err = s.settle(ctx, s.model.copy(), best.patch)
	if err != nil || best.verdict == answer.Pass {
		return best, err
	}
	return s.explore(ctx, best.patch)
}

// explore goes round by round, for as long as each finds a cheaper patch that passes, or a nearer one that does not.
func (s *search) explore(ctx context.Context, start patch) (judgement, error) {
	var best judgement
	s.nearest, s.failed = judgement{}, map[string]int{}
	centre, scattered := start, false
	for range mostRounds {
		s.rounds++
		bound := math.Inf(1)
		if best.patch != nil {
			bound = s.knobs.cost(best.patch)
		}
		before := s.nearest
		found, err := s.round(ctx, centre, bound)
		if err != nil {
			return found, err
		}
		switch {
		case found.verdict == answer.Pass:
			best, centre = found, found.patch
			s.progress(fmt.Sprintf("round %d: %s would do", s.rounds, digits.Counted(len(s.knobs.edits(centre)), "edit")))
			if len(s.knobs.edits(centre)) == 0 {
				return best, nil
			}
			continue
		case best.patch != nil:
			return best, nil
		}
		s.progress(fmt.Sprintf("round %d: the nearest patch has %s, and misses %s of %s", s.rounds,
			digits.Counted(len(s.knobs.edits(s.nearest.patch)), "edit"), digits.Count(s.outside(s.nearest)), digits.Counted(len(s.goals), "check")))
		stalled := before.patch != nil && s.shortfall(s.nearest) > 0.8*s.shortfall(before) || slices.Equal(s.nearest.patch, centre)
		if stalled && !scattered {
			scattered = true
			stalled, err = s.scatter(ctx)
		}
		if stalled || err != nil {
			return s.nearest, err
		}
		centre = s.nearest.patch
	}
	if best.patch != nil {
		return best, nil
	}
	return s.nearest, nil
}

// round measures every knob around a centre, and plays the best proposals that cost less than bound until one passes.
func (s *search) round(ctx context.Context, centre patch, bound float64) (found judgement, err error) {
	if err := s.calibrate(ctx, centre); err != nil {
		return found, err
	}
	s.model, err = newSurrogate(ctx, s.meter, s.goals, centre, s.probeTrials)
	if err != nil {
		return found, err
	}
	found, err = s.tryOut(ctx, centre)
	if err != nil {
		return found, err
	}
	s.model.pin(centre, upTo(len(s.goals)), found.readings)
	s.consider(found)
	atCentre := found

	proposals, nearest := s.model.propose(bound)
	if math.IsInf(bound, 1) {
		proposals = append(proposals, nearest)
	}
	tried := map[string]bool{}
	for _, p := range proposals {
		key := fmt.Sprint(s.knobs.edits(p.patch))
		if tried[key] || s.failed[key] > 1 || len(tried) == mostAlternatives {
			continue
		}
		tried[key] = true
		found, err = s.settle(ctx, s.model.copy(), s.model.tidy(p).patch)
		if err != nil || found.verdict == answer.Pass {
			return found, err
		}
		s.failed[key]++
		if math.IsInf(bound, 1) && s.shortfall(found) < s.shortfall(atCentre)/4 {
			break // the knobs are better measured again from there
		}
	}
	if atCentre.verdict == answer.Pass && s.knobs.cost(centre) < bound {
		return atCentre, nil
	}
	return judgement{}, nil
}

// consider keeps a patch if it is the nearest so far. One with more edits must be clearly nearer.
func (s *search) consider(j judgement) {
	if s.nearest.patch == nil {
		s.nearest = j
		return
	}
	factor := 1.0
	if s.knobs.cost(j.patch) > s.knobs.cost(s.nearest.patch) {
		factor = 0.98
	}
	if s.shortfall(j) < factor*s.shortfall(s.nearest) {
		s.nearest = j
	}
}

// settle corrects the values of a patch's edits until it passes and no smaller change is to be had. It adds no edits.
func (s *search) settle(ctx context.Context, model *surrogate, p patch) (best judgement, err error) {
	free, previous := s.knobs.edits(p), model.centre
	visited := map[string]bool{}
	for correction := range mostCorrections {
		visited[fmt.Sprint(p)] = true
		j, err := s.tryOut(ctx, p)
		if err != nil {
			return j, err
		}
		s.consider(j)
		if best.patch == nil || j.verdict == answer.Pass || best.verdict != answer.Pass && s.shortfall(j) < s.shortfall(best) {
			best = j
		}
		if err := model.recentre(ctx, p, s.probeTrials); err != nil {
			return j, err
		}
		model.pin(p, upTo(len(s.goals)), j.readings)
		// The first correction is often enough, and needs no trials.
		if correction > 0 && (j.verdict != answer.Pass || s.isExact(j)) {
			if err := model.refine(ctx, s.around(p, previous, free), s.probeTrials); err != nil {
				return j, err
			}
			if err := model.recentre(ctx, p, s.probeTrials); err != nil {
				return j, err
			}
			model.pin(p, upTo(len(s.goals)), j.readings)
		}
		next := model.tidy(model.descend(p, free))
		hopeless := next.shortfall > 0 && (next.shortfall > nearShortfall || correction > 1) && next.shortfall > s.shortfall(j)/2
		if visited[fmt.Sprint(next.patch)] || hopeless || j.verdict == answer.Pass && !s.differ(model, j, next.patch) {
			break
		}
		previous, p = p, next.patch
	}
	return best, nil
}

// isExact reports whether a patch's figures have no noise, so that any correction is a true one.
func (s *search) isExact(j judgement) bool {
	return !slices.ContainsFunc(j.readings, func(r reading) bool { return r.stdErr() > r.Roundoff })
}

// differ reports whether another patch is expected to move some target by more than its reading's noise.
func (s *search) differ(model *surrogate, j judgement, other patch) bool {
	for target, value := range model.predict(other) {
		if r := j.readings[target]; math.Abs(value-r.Value) > 2*r.stdErr() {
			return true
		}
	}
	return false
}

// around returns, for each free knob, its notch and one on either side: as far off as it last moved, within limits.
func (s *search) around(p, previous patch, free []int) map[int][]int {
	notches := map[int][]int{}
	for _, k := range free {
		last, moved := s.knobs[k].last, max(p[k]-previous[k], previous[k]-p[k])
		least := 1
		if slices.ContainsFunc(s.goals, func(g goal) bool { return g.noise > 0 }) {
			least = max(last/12, 1) // any nearer, and noise would hide the slope
		}
		stride := max(min(moved, last/6), least)
		notches[k] = []int{max(p[k]-stride, 0), p[k], min(p[k]+stride, last)}
	}
	return notches
}

// scatter looks for a way off a plateau, where no knob does anything alone. It plays patches that move
// every knob at once, to its ends or at random, and reports whether none is clearly nearer.
func (s *search) scatter(ctx context.Context) (stalled bool, err error) {
	// As many as take about the trials of a round.
	count := min(max(s.probes()/len(s.cells), 12), 64)
	before, stream := s.shortfall(s.nearest), distributions.NewStream(s.sim.Base.Seed, 0)
	for n := range count {
		p := make(patch, len(s.knobs))
		for k, knob := range s.knobs {
			switch share := stream.Float64(); {
			case n < 2:
				p[k] = n * knob.last
			case n%2 == 0:
				p[k] = int(math.Round(share)) * knob.last
			default:
				p[k] = int(share * float64(knob.last+1))
			}
		}
		j, err := s.tryOut(ctx, p)
		if err != nil {
			return true, err
		}
		if s.shortfall(j) < 0.8*before {
			s.consider(j)
		}
	}
	return s.shortfall(s.nearest) >= before, nil
}

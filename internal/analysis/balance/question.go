// Package balance finds the smallest patch that passes a gate: the fewest edits, weighted by
// their costs, and then the least relative change.
//
// Trials are dear and arithmetic is cheap, so the search is done on a surrogate. It plays each
// tuned number (a knob) at a few values, in only the cells that the knob can reach, and takes the
// knobs' effects on a cell to multiply: those on the odds of a rate, and those on any other positive
// figure. A beam search over the surrogate then proposes sets of edits (propose.go). A proposal is
// played, the surrogate is corrected to match, and the edits' values are chosen again until they
// hold (search.go). The knobs are then measured afresh around that patch, in search of a cheaper one.
//
// Nothing that is reported rests on the surrogate alone. Each edit is taken back in turn, to see that
// it is needed, and the verdict is that of package check, on trials that the search has not seen.
// The search is a heuristic: a patch is one that no cheaper one was found for, not a proven optimum.
package balance

import (
	"context"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "balance"

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Patch](Name, "patch")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   65,
		Title:   "Balance patch for",
		Summary: "Find the smallest patch that passes a gate",
		Help: `Balance changes as few numbers as it can, and those as little as it can, until every item of a
study's expect list passes. The numbers may be cells of sheets or declared parameters:

  tune:
    roster.*.hp: {by: 50%}
    roster.*.power: {from: 0, to: 40, cost: 2}
  lock: [roster.Footman.*]
  expect:
    - {metric: score, min: 45%, max: 55%}

It writes patched copies of the sheets to DIR/patched, and never changes your files.
It exits 0 if the patch passes on fresh trials, 1 if the goal is out of reach, and 3 if undecided.`,
		Example: `  sweep balance uo-balance
  sweep balance roster.yaml --lock roster.Ogre.hp --format csv`,
		TrialsHelp: "play at most `N` trials in a cell (default 100000)",
		NeedsStudy: true,
		Varies:     true,
		Options: []analysis.Option{
			{Key: study.Tune, Flag: "also let `NAME=50%` or NAME=LO:HI[:STEP] change; repeatable", NamesParameter: true, RefusesRepeats: true,
				IfMissing: `nothing may change; give the study a line such as "tune: {roster.*.hp: {by: 50%}}"`},
			{Key: study.Lock, Flag: "keep `NAME` as it is; * stands for any part; repeatable", RefusesRepeats: true},
			{Key: check.ExpectKey},
			analysis.BuildsOption,
			analysis.SheetOption,
			analysis.AsOption,
		},
		ReadIfExact: []string{"seed"}, // for the patches that it tries at random
		MayAbandon:  true,             // the gate says what unfinished trials mean
		Fits:        func(s *study.Study) bool { return s.Has(study.Tune) },
		Ask:         ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	g, err := newGame(r)
	if err != nil {
		return nil, nil, err
	}
	s := newSearch(g, r.Note)
	found, err := s.run(ctx)
	if err != nil {
		return nil, nil, err
	}
	ans, err := s.report(ctx, found)
	return ans, found.result, err
}

// Package check passes or fails a study's expectations, as a gate for CI. It plays the grid
// in rounds of doubling length, and stops a cell once each of its checks has an interval
// wholly inside or outside its band. The risk of error is shared among checks and rounds.
package check

import (
	"context"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "check"

// ExpectKey holds a study's expectations.
var ExpectKey = study.NewKey("expect", readExpect, nil)

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Gate](Name, "gate")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   60,
		Title:   "Balance gate",
		Summary: "Pass or fail a study's expectations, as a gate for CI",
		Help: `Check tests every item of a study's expect list in every cell of its grid:

  expect:
    - {metric: win, min: 0.45, max: 0.55}
    - {metric: seconds, stat: p95, max: 120, where: {a.weapon: katana}}

With builds, it checks each build. If the rules have groups a and b and there is no --as, it checks
score for each build, and any other metric for each ordered pair.

It exits 0 if all pass, 1 if any clearly fails, and 3 if the trials ran out first.`,
		Example: `  sweep check uo-gate
  sweep check gate.yaml --junit balance.xml --markdown balance.md`,
		TrialsHelp: "play at most `N` trials in a cell (default 100000)",
		NeedsStudy: true,
		Varies:     true,
		Options: []analysis.Option{
			{Key: ExpectKey},
			analysis.BuildsOption,
			analysis.SheetOption,
			analysis.AsOption,
			{Key: study.Tune}, // these two are for "sweep balance", whose study is a gate
			{Key: study.Lock},
		},
		Files: []analysis.File{{Flag: "junit", Help: "also write the checks to `FILE` as JUnit XML", Encode: junit}},
		Fits:  func(s *study.Study) bool { return len(ExpectKey.In(s)) > 0 },
		Ask:   ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	sim, roster, expectations, err := Read(r)
	if err != nil {
		return nil, nil, err
	}
	return Run(ctx, sim, roster, expectations)
}

// Read returns the gate that a study describes, as [Run] takes it.
func Read(r analysis.Request) (sim analysis.Simulator, roster Roster, expectations []Expectation, err error) {
	sim = r.Simulator
	sim.Base, err = r.Study.Plan(r.Params, r.Warn)
	if err != nil {
		return sim, roster, nil, err
	}
	roster, err = rosterOf(r)
	if err != nil {
		return sim, roster, nil, err
	}
	expectations, err = expectationsOf(ExpectKey.In(r.Study), roster, r.Params, sim.Base)
	return sim, roster, expectations, err
}

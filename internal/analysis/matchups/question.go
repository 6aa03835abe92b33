// Package matchups plays every build against every other, from both seats. A pair's
// score is its wins and half its draws, averaged over the seats so that moving first
// cancels. The clear wins form a graph, which gives counter cycles and dominated builds.
// The scores also form a game, whose equilibrium gives each build's pick rate (metagame.go).
package matchups

import (
	"context"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// Name is that of the question.
const Name = "matchups"

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[*Matchups](Name, "matchups")
	analysis.Register(&analysis.Question{
		Name:    Name,
		Order:   20,
		Title:   "Matchups of",
		Summary: "Play every build against every other, from both seats",
		Help: `Matchups gives each pair's wins, draws and losses, the first-move advantage, the builds that
are dominated or have no counter, the counter cycles, the lopsided pairs, and how often players
who pick to win would take each build. The rules need groups a and b, and must report win for a.
The sheet has a build in each row, and its column hp sets a.hp or b.hp.

With --vary, it plays them all at each value, and shows how every build's score moves.`,
		Example: `  sweep matchups combats-matchups
  sweep matchups combats/duel --builds builds.csv --format csv`,
		TrialsHelp: "play `N` trials for each pair in each seat (default 100000)",
		Varies:     true,
		Options:    []analysis.Option{analysis.BuildsOption, analysis.SheetOption},
		Fits:       func(s *study.Study) bool { return s.Has(study.Builds) && !s.Has(study.Metric) },
		Ask:        ask,
	})
}

func ask(ctx context.Context, r analysis.Request) (*answer.Answer, *montecarlo.Result, error) {
	builds, err := r.Study.ReadSeatBuilds(r.Params, r.Warn)
	if err != nil {
		return nil, nil, err
	}
	if len(r.Study.Vary) == 0 {
		return Play(ctx, r.Simulator, builds)
	}
	r.Base, err = r.Study.Plan(r.Params, r.Warn)
	if err != nil {
		return nil, nil, err
	}
	return PlayGrid(ctx, r.Simulator, builds)
}

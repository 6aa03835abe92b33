package main

import (
	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/montecarlo"
)

func newMatchupsCommand() *cobra.Command {
	q := &inquiry{answer: func(j *job, sim analysis.Simulator) (*analysis.Answer, *montecarlo.Result, error) {
		builds, err := j.study.ReadSeatBuilds(sim.Params, j.warn)
		if err != nil {
			return nil, nil, err
		}
		return analysis.PlayMatchups(j.cmd.Context(), sim, builds)
	}}
	cmd := &cobra.Command{
		Use:   "matchups TARGET",
		Short: "Play every build against every other, from both seats",
		Long: `Matchups gives each pair's wins, draws and losses, the first-move advantage, the builds that
are dominated and the counter cycles. The rules need groups a and b, and must report win for a.
The sheet has a build in each row, and its column hp sets a.hp or b.hp.`,
		Example: `  sweep matchups combats-matchups
  sweep matchups combats/duel --builds builds.csv --format csv`,
	}
	q.addBuilds(cmd)
	return q.attach(cmd, "play `N` trials for each pair in each seat (default 100000)")
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/montecarlo"
)

func newCompareCommand() *cobra.Command {
	var minimize bool
	q := &inquiry{answer: func(j *job, sim analysis.Simulator) (*analysis.Answer, *montecarlo.Result, error) {
		builds, err := j.study.ReadBuilds(sim.Params, j.warn)
		if err != nil {
			return nil, nil, err
		}
		if j.cmd.Flags().Changed("minimize") {
			j.study.Minimize = minimize
		}
		return analysis.Compare(j.cmd.Context(), sim, builds, j.study.Metric, j.study.Minimize)
	}}
	cmd := &cobra.Command{
		Use:   "compare TARGET",
		Short: "Rank a sheet of builds, and stop once the best is known",
		Long: `Compare ranks builds by a metric. The sheet has a build in each row, its name in the first
column, and parameters as the others; an empty cell keeps the default. Clear losers stop early,
and builds that are too close to call share a rank.`,
		Example: `  sweep compare uo-loadouts
  sweep compare uo/duel --builds builds.csv --as a --metric win
  sweep compare boss.star --builds gear.xlsx --metric seconds --minimize`,
	}
	q.addBuilds(cmd)
	q.addMetric(cmd, "rank by the mean of metric `M`")
	cmd.Flags().Var(textFlag{&q.ask.As}, "as", "fill `GROUP`: with --as a, the column hp sets a.hp")
	cmd.Flags().BoolVar(&minimize, "minimize", false, "rank the lowest first, as for a time")
	return q.attach(cmd, "play at most `N` trials for a build (default 100000)")
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/montecarlo"
)

func newWeightsCommand() *cobra.Command {
	q := &inquiry{answer: func(j *job, sim analysis.Simulator) (*analysis.Answer, *montecarlo.Result, error) {
		stats, err := j.study.StatSteps(sim.Params)
		if err != nil {
			return nil, nil, err
		}
		return analysis.Weigh(j.cmd.Context(), sim, j.study.Metric, stats)
	}}
	cmd := &cobra.Command{
		Use:   "weights TARGET",
		Short: "Measure what a point of each stat is worth",
		Long: `Weights moves each stat a step down and a step up, and gives the metric's gain per point, also
relative to the first stat. Where the two sides differ, it shows both and looks for the cap.`,
		Example: `  sweep weights lotro-weights
  sweep weights uo/duel --metric win --stat a.str=10 --stat a.dex=10 --stat a.hp=10`,
	}
	q.addMetric(cmd, "measure the gain in metric `M`")
	cmd.Flags().StringArrayVar(&q.ask.Stats, "stat", nil, "weigh a parameter, as `NAME=STEP`; repeatable")
	completeFlag(cmd, "stat", completeSetting)
	return q.attach(cmd, "play `N` trials at each value (default 100000)")
}

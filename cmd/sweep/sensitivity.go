package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/montecarlo"
)

func newSensitivityCommand() *cobra.Command {
	q := &inquiry{trials: analysis.SensitivityTrials, answer: func(j *job, sim analysis.Simulator) (*analysis.Answer, *montecarlo.Result, error) {
		factors, err := j.study.Factors(sim.Params)
		if err != nil {
			return nil, nil, err
		}
		samples := cmp.Or(int(j.study.Samples), analysis.SensitivitySamples)
		return analysis.MeasureSensitivity(j.cmd.Context(), sim, j.study.Metric, factors, samples)
	}}
	cmd := &cobra.Command{
		Use:   "sensitivity TARGET",
		Short: "Find which parameters matter across their ranges",
		Long: `Sensitivity shares out a metric's variance among the varied parameters, as Sobol indices: the
first-order index is a parameter's effect alone, and the total adds its interactions.

A range with no step is sampled throughout, in whole values if the default, LO and HI are whole.
Sampling stops once every index is known to ±1%.`,
		Example: `  sweep sensitivity uo-sensitivity
  sweep sensitivity uo/duel --metric win --vary a.str=50:125 --vary a.weapon=katana,halberd`,
	}
	q.addMetric(cmd, "explain the variance of metric `M`")
	q.addVary(cmd)
	cmd.Flags().Var(textFlag{&q.ask.Samples}, "samples", "draw at most `N` base points (default 16384)")
	return q.attach(cmd, "play `N` trials at each point (default 256)")
}

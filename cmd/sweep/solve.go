package main

import (
	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/montecarlo"
)

func newSolveCommand() *cobra.Command {
	q := &inquiry{trials: analysis.SolveTrials, answer: solve, conclude: concludeSolve}
	cmd := &cobra.Command{
		Use:   "solve TARGET",
		Short: "Find the value of a parameter that meets a goal",
		Long: `Solve finds where a metric's mean equals a target or, for >= and <=, the smallest value that
meets it. It tries whole values when the default, LO and HI are whole and there is no step.

It exits 1 when the goal is out of reach, and 3 when even that is too close to call.`,
		Example: `  sweep solve uo-handicap
  sweep solve uo/duel --set a.armour=leather --for a.hp=50:400 --goal 'win=0.5'
  sweep solve examples/mtg_land_drops.star --for lands=17:30 --goal 'on_curve>=75%'`,
	}
	cmd.Flags().Var(textFlag{&q.ask.For}, "for", "search `NAME=LO:HI[:STEP]`")
	cmd.Flags().Var(textFlag{&q.ask.Goal}, "goal", "meet `GOAL`: 'M=X', 'M>=X' or 'M<=X', in quotes")
	completeFlag(cmd, "for", completeSetting)
	return q.attach(cmd, "play at most `N` trials at a value (default 1000000)")
}

func solve(j *job, sim analysis.Simulator) (*analysis.Answer, *montecarlo.Result, error) {
	span, err := j.study.Unknown(sim.Params)
	if err != nil {
		return nil, nil, err
	}
	goal, err := j.study.ParsedGoal()
	if err != nil {
		return nil, nil, err
	}
	return analysis.Solve(j.cmd.Context(), sim, span, goal)
}

// concludeSolve lets a value be abandoned, since a search may well try one at which no fight ends.
func concludeSolve(_ *job, answer *analysis.Answer, _ *montecarlo.Result) error {
	switch {
	case answer.Solution.Status == analysis.OutOfReach:
		return cli.Exit(cli.Failed, nil)
	case answer.Undecided:
		return cli.Exit(cli.Undecided, nil)
	}
	return nil
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo/store"
)

func newBreakpointsCommand() *cobra.Command {
	var format text.Format
	var metric string
	var size float64 // 0 when not given
	cmd := &cobra.Command{
		Use:   "breakpoints DIR",
		Short: "List where a result's numbers break",
		Long: `Breakpoints looks along every varied number, in every metric, and lists the largest first:

  step       a jump, such as one hit fewer to kill
  kink       a change of slope, such as a cap
  crossover  one choice overtakes another, or win passes 50%
  reversal   a move against the curve's trend

Each lies between the values low and high. "sweep run --refine" narrows them.
A series is searched at one late point and a tally by its total, unless --metric names a part.`,
		Example: `  report breakpoints results/uo-weapons
  report breakpoints results/uo-weapons --metric win --format csv`,
		Args:              cli.Args("DIR"),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := job.OpenResult(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			a, err := findBreakpoints(cmd, folder, size, metric)
			if err != nil {
				return err
			}
			job.AddWarnings(a, folder)
			return printAnswer(cmd, a, format)
		},
	}
	cmd.Flags().StringVar(&metric, "metric", "", "list only those of the metric `NAME`")
	_ = cmd.RegisterFlagCompletionFunc("metric", completeMetrics) // the flag exists
	cmd.Flags().Func("breakpoint-size", breakpoints.SizeHelp, func(arg string) (err error) {
		size, err = breakpoints.ParseSize(arg)
		return err
	})
	cli.ChoiceFlag(cmd, &format, "format", "print as", text.Formats...)
	return cmd
}

func findBreakpoints(cmd *cobra.Command, folder *store.Folder, size float64, name string) (*answer.Answer, error) {
	if !cmd.Flags().Changed("metric") {
		return job.Breakpoints(cmd.Context(), folder, size)
	}
	metric, err := folder.Result.Metric(name)
	if err != nil {
		return nil, fmt.Errorf("--metric: %w", err)
	}
	return job.BreakpointsOf(cmd.Context(), folder, size, metric)
}

func printAnswer(cmd *cobra.Command, a *answer.Answer, format text.Format) error {
	if err := text.WriteAnswer(cmd.OutOrStdout(), a, format); err != nil {
		return cli.Exit(cli.Failed, err)
	}
	for _, warning := range a.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", text.Printable(warning))
	}
	return nil
}

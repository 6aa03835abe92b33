package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
)

func newRunCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "run TARGET",
		Short: "Play a grid of parameter values, and summarise each cell",
		Long: `Run plays the same number of trials in every cell of a grid, prints a summary and writes a
result folder. Several --vary flags make a cross product, the last varying fastest. A flag
replaces a study's entry of the same name.`,
		Example: `  sweep run uo-weapons --report
  sweep run duel.star --vary crit=0:0.5:0.05 --trials 1e6 --metric swings --minimize
  sweep run uo/duel --set b.weapon=kryss --vary a.weapon=katana,halberd --format csv
  sweep run uo/duel --vary a.str=90:110 --precision win=0.5% --trials 1e6`,
		Args: cli.Args("TARGET"),
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.open(cmd, args[0])
			if err != nil {
				return err
			}
			defer j.Close()
			return run(j)
		},
	}
	cmd.Flags().SortFlags = false
	flags.addGrid(cmd)
	flags.add(cmd)
	flags.addOption(cmd, analysis.Option{Key: study.Metric, Flag: "open with what the grid says of metric `M`"})
	flags.addOption(cmd, analysis.Option{Key: headline.AboutKey, Flag: "make that answer about the varied parameter `NAME`", NamesParameter: true})
	flags.addOption(cmd, analysis.Option{Key: study.Minimize, Flag: "count the lowest as best there, as for a time"})
	flags.addFolder(cmd)
	flags.addOption(cmd, analysis.Option{Key: breakpoints.RefineKey, Flag: "play more cells to narrow each breakpoint"})
	flags.addOption(cmd, analysis.Option{Key: breakpoints.SizeKey, Flag: breakpoints.SizeHelp})
	cmd.Flags().BoolVar(&flags.KeepTrials, "keep-trials", false, "also write trials.arrow, with a row for each trial")
	cmd.Flags().BoolVar(&flags.Resume, "resume", false, "carry on from an interrupted run, or extend a finished one")
	return cmd
}

func run(j *invocation) error {
	outcome, err := j.Run(j.cmd.Context())
	if err != nil {
		return j.withNextStep(err)
	}
	result := outcome.Result
	leadMetric := j.printHeadline(outcome.Headline)
	if out := j.cmd.OutOrStdout(); j.flags.format == text.Table {
		text.WriteSummary(out, j.Study.Name, result, leadMetric)
		fmt.Fprintln(out)
	} else if err := text.SummaryData(result).Write(out, j.flags.format); err != nil {
		return err
	}
	if err := j.printBreakpoints(outcome); err != nil {
		return err
	}
	for _, warning := range slices.Concat(text.UnfinishedWarnings(result), outcome.Warnings, text.ConstantWarnings(result)) {
		j.Warn(warning)
	}
	j.suggestExact(outcome)
	j.sayHowFast()
	if err := j.announce(outcome.Dir); err != nil {
		return err
	}
	return errors.Join(shortfall(result), outcome.Unanswered)
}

// printHeadline prints a run's answer, if it has one, and returns the metric that it is about.
func (j *invocation) printHeadline(a *headline.Answer) string {
	if a == nil {
		return ""
	}
	out := j.cmd.OutOrStdout()
	if j.flags.format != text.Table {
		out = j.cmd.ErrOrStderr()
	}
	for _, finding := range a.Findings {
		text.Paragraph(out, "  ", finding)
	}
	fmt.Fprintln(out)
	return a.Metric
}

// printBreakpoints sums up a run's breakpoints for people. Scripts hear of them only if they asked.
func (j *invocation) printBreakpoints(o *job.Outcome) error {
	found, out := o.Answer, j.cmd.OutOrStdout()
	if j.flags.format != text.Table {
		out = j.cmd.ErrOrStderr()
	}
	if found == nil {
		if j.flags.format != text.Table {
			return nil
		}
		var err error
		found, err = job.Await(j.cmd.Context(), func() (*answer.Answer, error) { return breakpoints.Find(o.Result), nil })
		if err != nil {
			return err
		}
		const leastForCurve = 5 // cells; with fewer, nobody was looking for a breakpoint
		if len(breakpoints.In(found)) == 0 && (breakpoints.Sought(found) == "" || len(o.Result.Cells) < leastForCurve) {
			return nil
		}
	}
	if o.Headline != nil {
		breakpoints.KeepMetric(found, o.Headline.Metric)
		found.Findings = slices.DeleteFunc(found.Findings, func(finding string) bool { return slices.Contains(o.Headline.Findings, finding) })
	}
	fmt.Fprintf(out, "Breakpoints (report breakpoints %s):\n", text.Printable(shell.Quote(o.Dir)))
	text.WriteFindings(out, found)
	fmt.Fprintln(out)
	return nil
}

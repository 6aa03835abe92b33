package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

func newRunCommand() *cobra.Command {
	var flags playFlags
	var tracking store.Tracking
	var refine bool
	cmd := &cobra.Command{
		Use:   "run TARGET",
		Short: "Play a grid of parameter values, and summarise each cell",
		Long: `Run plays the same number of trials in every cell of a grid, prints a summary and writes a
result folder. Several --vary flags make a cross product, the last varying fastest. A flag
replaces a study's entry of the same name.`,
		Example: `  sweep run uo-weapons --report
  sweep run duel.star --vary crit=0:0.5:0.05 --trials 1e6
  sweep run uo/duel --set b.weapon=kryss --vary a.weapon=katana,halberd --format csv
  sweep run uo/duel --vary a.str=90:110 --precision win=0.5% --trials 1e6`,
		Args: cli.Args("TARGET"),
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.open(cmd, args[0])
			if err != nil {
				return err
			}
			defer j.close()
			if cmd.Flags().Changed("refine") {
				j.study.Refine = refine
			}
			return run(j, tracking)
		},
	}
	cmd.Flags().SortFlags = false
	flags.addGrid(cmd)
	flags.add(cmd)
	flags.addFolder(cmd)
	cmd.Flags().BoolVar(&refine, "refine", false, "play more cells to narrow each breakpoint")
	cmd.Flags().BoolVar(&tracking.KeepTrials, "keep-trials", false, "also write trials.arrow, with a row for each trial")
	cmd.Flags().BoolVar(&tracking.Resume, "resume", false, "carry on from an interrupted run, or extend a finished one")
	return cmd
}

func run(j *job, tracking store.Tracking) error {
	if command := j.study.Command(); command != "run" {
		j.warn(fmt.Sprintf(`this study is meant for "sweep %s"; run plays only its grid`, command))
	}
	plan, err := j.study.Plan(j.model.Params(), j.warn)
	if err != nil {
		return err
	}
	dir := j.folder("")
	result, refined, err := playAndSave(j, plan, dir, tracking)
	if err != nil {
		return err
	}
	if out := j.cmd.OutOrStdout(); j.flags.format == text.Table {
		text.WriteSummary(out, j.study.Name, result)
		fmt.Fprintln(out)
	} else if err := text.SummaryData(result).Write(out, j.flags.format); err != nil {
		return err
	}
	if err := j.printBreakpoints(result, refined, dir); err != nil {
		return err
	}
	for _, warning := range slices.Concat(text.UnfinishedWarnings(result), text.ConstantWarnings(result)) {
		j.warn(warning)
	}
	j.sayHowFast()
	if err := j.announce(dir); err != nil {
		return err
	}
	return shortfall(result)
}

// playAndSave plays a plan, saving its progress on the way and its result in dir.
// It also returns the refined breakpoints, if they were asked for.
func playAndSave(j *job, plan montecarlo.Plan, dir string, tracking store.Tracking) (*montecarlo.Result, *analysis.Answer, error) {
	ctx := j.cmd.Context()
	w, err := store.Create(dir)
	if err != nil {
		return nil, nil, err
	}
	tracking.Note = j.note
	// A large result takes seconds to take up, and is safe if that is cut short.
	options, err := cli.Await(ctx, func() (montecarlo.Options, error) {
		options, err := w.Track(j.model.Params(), plan, j.info(), tracking)
		if err != nil {
			w.Close()
		}
		return options, err
	})
	if err != nil {
		return nil, nil, withNextStep(j, err, false)
	}
	result, err := j.play(ctx, plan, options)
	if err != nil {
		defer w.Close()
		return nil, nil, withNextStep(j, err, w.Resumable())
	}
	refined, info := j.refine(result), j.info()
	if refined != nil {
		if info.Files[analysis.AnswerFile], err = refined.Encode(); err != nil {
			w.Close()
			return nil, nil, err
		}
	}
	// A large folder takes seconds to write, and one cut short can be resumed.
	resumable, err := cli.Await(ctx, func() (bool, error) {
		defer w.Close()
		err := w.Commit(result, info)
		return err != nil && w.Resumable(), err
	})
	if err != nil {
		return nil, nil, withNextStep(j, withExitCode(err), resumable || ctx.Err() != nil)
	}
	return result, refined, nil
}

// withNextStep adds the command to type after a run has stopped early.
func withNextStep(j *job, err error, resumable bool) error {
	if failure, ok := errors.AsType[*montecarlo.CellError](err); ok {
		return fmt.Errorf("%w\nTo follow that trial roll by roll:\n  %s", err, replayCommand(j, failure.Cell, failure.Trial))
	}
	interrupted := errors.Is(err, context.Canceled)
	if interrupted {
		err = cli.Exit(cli.Interrupted, errors.New("interrupted"))
	}
	if _, badPlan := errors.AsType[*montecarlo.PlanError](err); badPlan || !resumable {
		return err
	}
	args := cli.CommandLine(j.cmd)
	if !slices.Contains(args, "--resume") {
		args = append(slices.Clone(args), "--resume")
	}
	return fmt.Errorf("%w\nThe trials played so far are saved. To carry on:\n  sweep %s", err, cli.Quote(args...))
}

// shortfall returns the error for a result that holds less than was asked for.
func shortfall(r *montecarlo.Result) error {
	var abandoned, imprecise []int
	for index, cell := range r.Cells {
		if cell.Abandoned {
			abandoned = append(abandoned, index)
		} else if cell.Imprecise {
			imprecise = append(imprecise, index)
		}
	}
	cells := func(indexes []int) string {
		if len(indexes) == 1 {
			return text.CellName(r, indexes[0])
		}
		return text.CellName(r, indexes[0]) + " and " + digits.Counted(len(indexes)-1, "more cell")
	}
	switch {
	case abandoned != nil:
		return cli.Exit(cli.Failed, fmt.Errorf("abandoned %s, where most trials did not finish; end the fight in the rules, or raise --max-steps", cells(abandoned)))
	case imprecise != nil:
		return cli.Exit(cli.Undecided, fmt.Errorf("%s reached the cap of %s before the precision asked for; raise --trials and add --resume",
			cells(imprecise), digits.Counted(r.Plan.Trials, "trial")))
	}
	return nil
}

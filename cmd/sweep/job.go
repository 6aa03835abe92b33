package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// An invocation is a job with the command that asked for it.
type invocation struct {
	*job.Job
	*console
	cmd   *cobra.Command
	flags *playFlags
}

// open opens the job that the flags describe. The caller closes it.
func (f *playFlags) open(cmd *cobra.Command, target string) (*invocation, error) {
	if err := f.checkCluster(); err != nil {
		return nil, err
	}
	j := &invocation{console: &console{w: cmd.ErrOrStderr()}, cmd: cmd, flags: f}
	options := f.Options
	options.Version = cli.Version()
	options.Command = "sweep " + shell.Quote(cli.CommandLine(cmd)...)
	if f.cluster.Address != "" {
		options.Connect = j.openCluster
	}
	var err error
	j.Job, err = job.Open(cmd.Context(), target, options, j.console)
	return j, err
}

// suggestExact offers --exact after a sampled answer that it could mend.
func (j *invocation) suggestExact(o *job.Outcome) {
	if hint := j.ExactHint(j.cmd.Context(), o); hint != "" {
		j.Note(hint)
	}
}

// sayHowFast reports the speed of all that the job has played.
func (j *invocation) sayHowFast() {
	switch {
	case j.Played == 0:
	case j.IsExact():
		j.Note(text.SolvedIn(j.Played, j.Elapsed))
	default:
		j.Note(text.Speed(j.Played, j.Elapsed) + ", engine " + j.Engine())
	}
}

// announce ends a command's output with where its folder and any patched sheets are, and writes the report if asked.
func (j *invocation) announce(dir string, patched ...string) error {
	w := j.cmd.OutOrStdout()
	if j.flags.format != text.Table {
		w = j.cmd.ErrOrStderr()
	}
	for _, file := range patched {
		fmt.Fprintln(w, "Patched:", text.Printable(filepath.Join(dir, file)))
	}
	fmt.Fprintln(w, "Results:", text.Printable(dir))
	if !j.flags.report {
		return nil
	}
	ctx := j.cmd.Context()
	file, err := job.Await(ctx, func() (string, error) { return page.Write(ctx, dir, page.Options{}) })
	if err != nil {
		code := cli.Failed
		if ctx.Err() != nil {
			code, err = cli.Interrupted, errors.New("interrupted")
		}
		return cli.Exit(code, fmt.Errorf("%w\nThe result is saved. To write its report:\n  report %s", err, shell.Quote(dir)))
	}
	fmt.Fprintln(w, "Report: ", text.Printable(file))
	return nil
}

// withNextStep adds the command to type after a job has stopped early.
func (j *invocation) withNextStep(err error) error {
	const follow = "%w\nTo follow that trial roll by roll:\n  %s"
	if failure, ok := errors.AsType[*job.TrialError](err); ok {
		args := []string{"sweep", "replay", j.cmd.Flags().Arg(0), "--trial", fmt.Sprint(failure.Trial), "--seed", fmt.Sprint(failure.Seed)}
		for _, setting := range failure.Set {
			args = append(args, "--set", setting.Name+"="+setting.Value)
		}
		return fmt.Errorf(follow, err, shell.Quote(args...))
	}
	if failure, ok := errors.AsType[*montecarlo.CellError](err); ok && !j.IsExact() {
		return fmt.Errorf(follow, err, replayCommand(j, failure.Cell, failure.Trial))
	}
	if _, resumable := errors.AsType[*job.ResumableError](err); !resumable {
		return err
	}
	if errors.Is(err, context.Canceled) {
		err = cli.Exit(cli.Interrupted, errors.New("interrupted"))
	}
	args := cli.CommandLine(j.cmd)
	if !slices.Contains(args, "--resume") {
		args = append(slices.Clone(args), "--resume")
	}
	saved := "trials played"
	if j.IsExact() {
		saved = "cells solved"
	}
	return fmt.Errorf("%w\nThe %s so far are saved. To carry on:\n  sweep %s", err, saved, shell.Quote(args...))
}

// shortfall returns the error for a result that holds less than was asked for.
func shortfall(r *montecarlo.Result) error {
	var abandoned, imprecise, biased []int
	for index, cell := range r.Cells {
		if cell.Abandoned {
			abandoned = append(abandoned, index)
		} else if cell.Imprecise {
			imprecise = append(imprecise, index)
		} else if caveat.SpoilsPrecision(r, cell) {
			biased = append(biased, index)
		}
	}
	cells := func(indexes []int) string {
		if len(indexes) == 1 {
			return text.CellName(r, indexes[0])
		}
		return text.CellName(r, indexes[0]) + " and " + digits.Counted(len(indexes)-1, "more cell")
	}
	switch {
	case abandoned != nil && r.Plan.Exact:
		return cli.Exit(cli.Failed, fmt.Errorf("the rules mostly never end in %s; end the fight in the rules", cells(abandoned)))
	case abandoned != nil:
		return cli.Exit(cli.Failed, fmt.Errorf("abandoned %s, where most trials did not finish; end the fight in the rules, or raise --max-steps", cells(abandoned)))
	case imprecise != nil:
		return cli.Exit(cli.Undecided, fmt.Errorf("%s reached the cap of %s before the precision asked for; raise --trials and add --resume",
			cells(imprecise), digits.Counted(r.Plan.Trials, "trial")))
	case biased != nil:
		return cli.Exit(cli.Undecided, fmt.Errorf("the unfinished trials of %s could move a mean by more than the precision asked for; raise --max-steps, or end the fight in the rules", cells(biased)))
	}
	return nil
}

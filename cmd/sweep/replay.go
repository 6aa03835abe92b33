package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// A replayer finds one trial, in a result folder or in a TARGET's grid, and plays it.
type replayer struct {
	*console
	flags       playFlags
	cell, trial string // as typed; empty when not given
	logOnly     bool

	name   string
	model  *rules.Model
	result *montecarlo.Result
	saved  bool // the result has trials in it
}

func newReplayCommand() *cobra.Command {
	var r replayer
	cmd := &cobra.Command{
		Use:   "replay DIR",
		Short: "Show one trial of a result, roll by roll",
		Long: `Replay plays one trial again from the rules saved in a result folder. It shows each roll with
its line, what the rules print, and the metrics. Cells and trials count from 0. Without --cell,
min:METRIC and max:METRIC look through every cell. With --log it shows only what the rules print.

In place of DIR it takes a TARGET, with --set, --vary, --seed and --max-steps. That shows a trial
of rules that have no result yet, such as the trial that stopped a run.`,
		Example: `  sweep replay results/uo-weapons --cell 3 --trial 17
  sweep replay results/uo-weapons --cell 3 --trial max:seconds
  sweep replay results/uo-weapons --trial min:win --log
  sweep replay uo/duel --set a.weapon=halberd --trial 5`,
		Args: cli.Args("DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.console = &console{w: cmd.ErrOrStderr()}
			if err := r.open(cmd, args[0]); err != nil {
				return err
			}
			return r.replay(cmd)
		},
	}
	cmd.Flags().Var(textFlag{&r.cell}, "cell", "replay in cell `K` (default 0)")
	cmd.Flags().Var(textFlag{&r.trial}, "trial", "replay trial `N`, or min:METRIC or max:METRIC (default the first)")
	cmd.Flags().BoolVar(&r.logOnly, "log", false, "show the combat log alone: what the rules print, without rolls or metrics")
	r.flags.addRules(cmd)
	r.flags.addVary(cmd)
	r.flags.Engine = "interpreter"
	return cmd
}

// replayCommand returns the command that replays a trial of a job that has left no folder.
func replayCommand(j *invocation, cell int, trial int64) string {
	args := []string{"sweep", "replay", j.cmd.Flags().Arg(0)}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag, value)
			}
		}
	}
	add("--set", j.flags.Set...)
	add("--vary", j.flags.Vary...)
	add("--seed", j.flags.Seed)
	add("--max-steps", j.flags.MaxSteps)
	return shell.Quote(append(args, "--cell", fmt.Sprint(cell), "--trial", fmt.Sprint(trial))...)
}

func (r *replayer) open(cmd *cobra.Command, arg string) error {
	if !isFolder(arg) {
		if _, notTarget := study.Open(arg); notTarget == nil || study.IsTargetFile(arg) {
			return r.openTarget(cmd, arg)
		}
		if usual := filepath.Join("results", arg); isFolder(usual) {
			return fmt.Errorf("there is no folder %s; did you mean %q?", arg, usual)
		}
	}
	for _, name := range []string{"set", "vary", "seed", "max-steps"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s: a result is replayed as it was played; to change that, replay a TARGET instead of a folder", name)
		}
	}
	folder, err := job.Await(cmd.Context(), func() (*store.Folder, error) { return store.Open(arg) })
	switch {
	case err != nil:
		return err
	case folder.Rules == "":
		return fmt.Errorf("%s holds no rules to replay: its model was written in Go", arg)
	case folder.Generator != distributions.GeneratorVersion:
		return fmt.Errorf("%s was rolled with generator %d, and this version has generator %d; replay it with sweep %s",
			arg, folder.Generator, distributions.GeneratorVersion, folder.Version)
	}
	r.name, r.result, r.saved = folder.Name, folder.Result, true
	r.model, err = job.Await(cmd.Context(), func() (*rules.Model, error) {
		return rules.Sources{Main: folder.Rules, Files: folder.Sources}.Load(rules.Options{Engine: r.flags.Engine, MaxSteps: r.result.Plan.MaxSteps, Warn: r.Warn})
	})
	return err
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (r *replayer) openTarget(cmd *cobra.Command, target string) error {
	j, err := r.flags.open(cmd, target)
	if err != nil {
		return err
	}
	defer j.Close()
	j.Reads("replay", "vary")
	plan, err := j.Study.Plan(j.Params, j.Warn)
	if err != nil {
		return err
	}
	r.name, r.model = j.Study.Name, j.Model
	r.result, err = montecarlo.NewResult(j.Params, plan)
	return err
}

func (r *replayer) replay(cmd *cobra.Command) error {
	cell, trial, err := r.choose()
	if err != nil {
		return err
	}
	story, err := r.model.Replay(cmd.Context(), r.result.Batch(cell, trial))
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	}
	w := cmd.OutOrStdout()
	heading := fmt.Sprintf("%s: %s, trial %d, seed %d", r.name, text.CellName(r.result, cell), trial, r.result.Plan.Seed)
	if r.logOnly {
		text.Paragraph(cmd.ErrOrStderr(), "  ", heading)
		text.WriteLog(w, story)
		r.warnOfLog(story)
	} else {
		text.Paragraph(w, "  ", heading)
		text.WriteReplay(w, story)
	}
	return job.AsFailure(err)
}

// warnOfLog says why a log is empty or stops short.
func (r *replayer) warnOfLog(story rules.Replay) {
	printed := slices.ContainsFunc(story.Events, func(e rules.Event) bool { return e.Roll == "" })
	switch {
	case story.Omitted > 0:
		r.Warn(fmt.Sprintf("the log stops early: %s more rolls and prints followed", digits.Count(story.Omitted)))
	case !printed:
		r.Warn("this trial printed nothing; the log is what the rules pass to print()")
	}
	if story.UnfinishedAt != "" {
		r.Warn("the trial is unfinished: the loop at " + story.UnfinishedAt + " passed the step limit")
	}
}

// choose returns the cell and the trial that the flags ask for.
func (r *replayer) choose() (cell int, trial int64, err error) {
	from, to := 0, len(r.result.Cells)
	if r.cell != "" {
		if cell, err = strconv.Atoi(r.cell); err != nil || cell < 0 || cell >= to {
			return 0, 0, fmt.Errorf("--cell: there is no cell %s; the cells are numbered from 0 to %d", r.cell, to-1)
		}
		from, to = cell, cell+1
	}
	if end, metric, ok := strings.Cut(r.trial, ":"); ok && (end == "min" || end == "max") {
		if cell, trial, err = r.extreme(metric, end == "max", from, to); err != nil {
			err = fmt.Errorf("--trial %s: %w", r.trial, err)
		}
		return cell, trial, err
	}
	first, count := r.result.Plan.First, int64(montecarlo.MaxTrials)
	if r.saved && !r.result.Plan.Exact {
		count = r.result.Cells[cell].Trials
	}
	if r.trial == "" {
		return cell, first, nil
	}
	if trial, err = strconv.ParseInt(r.trial, 10, 64); err != nil {
		return 0, 0, fmt.Errorf("--trial: %q is not a trial's number, min:METRIC or max:METRIC", r.trial)
	}
	if trial < first || trial-first >= count {
		return 0, 0, fmt.Errorf("--trial: there is no trial %d; those of cell %d are numbered from %d to %d", trial, cell, first, first+count-1)
	}
	return cell, trial, nil
}

// extreme finds the first trial with a metric's lowest or highest value in a span of cells.
func (r *replayer) extreme(name string, highest bool, from, to int) (cell int, trial int64, err error) {
	if !r.saved {
		return 0, 0, errors.New(`only a result folder knows its extremes; "sweep run" writes one`)
	}
	if r.result.Plan.Exact {
		return 0, 0, errors.New("an exact result played no trials; name any trial by its number, or sample the rules to find an extreme")
	}
	metric, err := r.result.Metric(name)
	if err != nil {
		return 0, 0, err
	}
	cell, best := -1, 0.0
	for index := from; index < to; index++ {
		s := r.result.Cells[index].Metric(name)
		value, at := -s.Min(), s.MinTrial()
		if highest {
			value, at = s.Max(), s.MaxTrial()
		}
		if s.N() > 0 && (cell < 0 || value > best) {
			cell, trial, best = index, at, value
		}
	}
	switch isRate := metric.Kind == model.Rate || metric.Kind == model.Label; {
	case cell < 0:
		return 0, 0, fmt.Errorf("no trial of that cell reported %s", name)
	case isRate && (highest && best == 0 || !highest && best == -1):
		r.Warn(fmt.Sprintf("%s is never %t there, so this is just the first trial that reports it", name, highest))
	}
	return cell, trial, nil
}

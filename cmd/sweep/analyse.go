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
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// An inquiry is what the analysis commands share: their flags, and the way from a TARGET to a saved answer.
type inquiry struct {
	playFlags
	ask study.AskFlags

	trials int64 // the default for --trials; 0 is the usual one
	// answer plays the trials.
	answer func(*job, analysis.Simulator) (*analysis.Answer, *montecarlo.Result, error)
	// conclude, if set, comes last, and returns the error that decides the exit code.
	conclude func(*job, *analysis.Answer, *montecarlo.Result) error
}

// attach adds the shared flags after a command's own, and makes it run the inquiry.
func (q *inquiry) attach(cmd *cobra.Command, trialsUsage string) *cobra.Command {
	q.add(cmd)
	q.addFolder(cmd)
	flags := cmd.Flags()
	flags.Lookup("trials").Usage = trialsUsage
	flags.Lookup("out").Usage = fmt.Sprintf("write the result to `DIR` (default results/<name>-%s)", cmd.Name())
	flags.Lookup("report").Hidden = true // an analysis always writes its report
	if cmd.Args == nil {
		cmd.Args = cli.Args("TARGET")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		q.report = true
		j, err := q.open(cmd, args[0])
		if err != nil {
			return err
		}
		defer j.close()
		return q.run(j)
	}
	return cmd
}

func (q *inquiry) addMetric(cmd *cobra.Command, usage string) {
	cmd.Flags().Var(textFlag{&q.ask.Metric}, "metric", usage)
}

func (q *inquiry) addBuilds(cmd *cobra.Command) {
	cmd.Flags().Var(textFlag{&q.ask.Builds}, "builds", "read a build from each row of `FILE`, a CSV or xlsx sheet")
	cmd.Flags().Var(textFlag{&q.ask.Sheet}, "sheet", "read the workbook's sheet `NAME` (default the first)")
}

func (q *inquiry) run(j *job) error {
	suffix := "-" + j.cmd.Name()
	if j.study.Command() == j.cmd.Name() {
		suffix = "" // the study's name is its question's already
	}
	sim, err := q.simulator(j)
	if err != nil {
		return err
	}
	dir := j.folder(suffix)
	w, err := store.Create(dir)
	if err != nil {
		return err
	}
	defer w.Close()
	answer, result, err := q.answer(j, sim)
	if _, noData := errors.AsType[*analysis.NoDataError](err); noData {
		return cli.Exit(cli.Failed, err)
	} else if err != nil {
		return err
	}
	info := j.info()
	if info.Files[analysis.AnswerFile], err = answer.Encode(); err == nil {
		err = w.Commit(result, info)
	}
	if err := errors.Join(j.print(answer, result), withExitCode(err)); err != nil {
		return err
	}
	w.Close()
	if err := j.announce(dir); err != nil {
		return err
	}
	if q.conclude != nil {
		return q.conclude(j, answer, result)
	}
	return shortfall(result)
}

// simulator applies the flags, and warns of what the study holds that this command does not use.
func (q *inquiry) simulator(j *job) (analysis.Simulator, error) {
	if err := j.study.Apply(q.ask); err != nil {
		return analysis.Simulator{}, err
	}
	if j.cmd.Flags().Lookup("metric") != nil && j.study.Metric == "" {
		return analysis.Simulator{}, errors.New(`name a metric with --metric M; "sweep describe" lists them`)
	}
	if j.study.Trials == 0 {
		j.study.Trials = q.trials
	}
	if len(j.study.Vary) > 0 && j.cmd.Flags().Lookup("vary") == nil {
		j.warn(fmt.Sprintf("%s: %s does not use vary, so those parameters keep their defaults; fix them with --set", j.study.Vary[0].Where, j.cmd.Name()))
	}
	if len(j.study.Precision) > 0 {
		j.warn(fmt.Sprintf("%s: %s does not use precision", j.study.Precision[0].Where, j.cmd.Name()))
	}
	base, err := j.study.BasePlan(j.model.Params())
	return j.simulator(base), err
}

// simulator lets an analysis play trials wherever the job does.
func (j *job) simulator(base montecarlo.Plan) analysis.Simulator {
	play := func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
		result, err := j.play(ctx, plan, o)
		if failure, ok := errors.AsType[*montecarlo.CellError](err); ok {
			err = fmt.Errorf("%w\nTo follow that trial roll by roll:\n  %s", err, j.replayOf(plan, failure))
		}
		return result, err
	}
	return analysis.Simulator{Params: j.model.Params(), Base: base, Play: play}
}

// replayOf returns the command that replays a failed trial of a plan that no folder holds.
func (j *job) replayOf(plan montecarlo.Plan, failure *montecarlo.CellError) string {
	args := []string{"sweep", "replay", j.cmd.Flags().Arg(0), "--trial", fmt.Sprint(failure.Trial), "--seed", fmt.Sprint(plan.Seed)}
	layout, _ := montecarlo.NewResult(j.model.Params(), plan) // it has just been played
	for _, p := range layout.Params {
		_, set := plan.Set[p.Name]
		varied := slices.ContainsFunc(j.study.Vary, func(v study.Variation) bool { return v.Name == p.Name })
		if set || varied || slices.Contains(layout.Varied, p.Name) {
			args = append(args, "--set", p.Name+"="+digits.Value(layout.Value(failure.Cell, p.Name)))
		}
	}
	return cli.Quote(args...)
}

// print writes an answer. CSV has no place for sentences, so they then go to standard error.
func (j *job) print(answer *analysis.Answer, result *montecarlo.Result) error {
	out := j.cmd.OutOrStdout()
	err := text.WriteAnswer(out, answer, j.flags.format)
	switch j.flags.format {
	case text.Table:
		fmt.Fprintln(out)
	case text.CSV:
		text.WriteFindings(j.cmd.ErrOrStderr(), answer)
	}
	for _, warning := range slices.Concat(answer.Warnings, text.UnfinishedWarnings(result)) {
		j.warn(warning)
	}
	j.sayHowFast()
	return err
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/guard"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/montecarlo"
)

// benchAttempts is how many measurements are pooled before a slow or unsure one is
// believed. A change in the code slows every one, and a neighbour's burst of work does not.
// One that is both slow and unsure gets longer, for the machine to fall quiet.
const benchAttempts, busyAttempts = 4, 10

type benchFlags struct {
	playFlags
	save, against string
	time          time.Duration
	tolerance     float64
}

func newBenchCommand() *cobra.Command {
	f := benchFlags{time: 3 * time.Second, tolerance: guard.DefaultTolerance}
	cmd := &cobra.Command{
		Use:   "bench TARGET",
		Short: "Measure how fast the rules play, and fail if they have slowed",
		Long: `Bench plays one cell on one core, in turns with a fixed piece of scalar code. The ratio of their
times, refs/op, holds steady on a noisy machine. The output is in Go's benchmark format, which
"benchstat -ignore engine" reads.

A file of baselines holds one for each TARGET, processor model and back end. On a machine
that it has not seen, --against says so and applies only a generous floor.`,
		Example: `  sweep bench uo/duel
  sweep bench duel.star --save baselines.txt
  sweep bench duel.star --against baselines.txt`,
		Args:              cli.Args("TARGET"),
		ValidArgsFunction: completeTarget,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := f.open(cmd, args[0])
			if err != nil {
				return err
			}
			defer j.Close()
			j.Reads("bench")
			return f.bench(j, args[0])
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(textFlag{&f.save}, "save", "keep this as the processor's baseline in `FILE`")
	flags.Var(textFlag{&f.against}, "against", "exit 1 if significantly slower than the baseline in `FILE`")
	flags.Func("tolerance", "let a trial take `PERCENT` longer than the baseline (default 12%)", f.setTolerance)
	flags.Func("time", "measure for `DURATION` of processor time (default 3s)", f.setTime)
	flags.StringArrayVar(&f.Set, "set", nil, "give a parameter a value, as `NAME=VALUE`; repeatable")
	flags.Var(textFlag{&f.MaxSteps}, "max-steps", "call a trial unfinished after `N` loop passes (default 100000)")
	cli.ChoiceFlag(cmd, &f.Engine, "engine", "use", engines...)
	completeFlag(cmd, "set", completeSetting)
	return cmd
}

func (f *benchFlags) setTolerance(arg string) error {
	number, isPercent := strings.CutSuffix(arg, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if !isPercent || err != nil || !(percent >= 0 && percent <= 1e6) {
		return errors.New("give a percentage, such as 15%")
	}
	f.tolerance = percent / 100
	return nil
}

func (f *benchFlags) setTime(arg string) (err error) {
	if f.time, err = time.ParseDuration(arg); err != nil || f.time <= 0 {
		return errors.New("give a time, such as 10s or 500ms")
	}
	return nil
}

func (f *benchFlags) bench(j *invocation, target string) error {
	plan, err := j.Study.BasePlan(j.Params)
	if err != nil {
		return err
	}
	plan.Exact = false // it times trials
	r := guard.Record{Name: f.name(target, plan), Processor: guard.Processor()}
	saved, err := f.readBaselines(r.Name)
	if err != nil {
		return err
	}
	var verdict guard.Verdict
	for attempt := 1; ; attempt++ {
		samples, err := guard.Measure(j.cmd.Context(), j.Model, plan, f.time)
		if err != nil {
			return job.AsFailure(err)
		}
		if r.Samples, r.Engine = guard.Pool(r.Samples, samples), j.Model.Engine(); saved != nil {
			verdict = saved.Judge(r, f.tolerance)
		}
		limit := benchAttempts
		if verdict.Slower && verdict.Busy {
			limit = busyAttempts
		}
		if !verdict.Slower && !verdict.Busy || attempt >= limit {
			break
		}
		j.Note(r.Name + ": " + verdict.Text + "; measuring again")
	}
	fmt.Fprint(j.cmd.OutOrStdout(), r)
	if verdict.Slower {
		return cli.Exit(cli.Failed, fmt.Errorf("%s has slowed: %s", r.Name, verdict.Text))
	} else if saved != nil {
		j.Note(r.Name + " passes: " + verdict.Text)
	}
	if f.save == "" {
		return nil
	}
	if err := guard.Save(f.save, r); err != nil {
		return cli.Exit(cli.Failed, fmt.Errorf("--save: %w", err))
	}
	j.Note(fmt.Sprintf("Saved the baseline of %s for %s in %s", r.Name, r.Processor, f.save))
	return nil
}

// name names the benchmark by what was asked for, not by the engine that answered,
// so that a fall to the interpreter is a slowdown and not a new benchmark.
func (f *benchFlags) name(target string, plan montecarlo.Plan) string {
	var settings []string
	for _, setting := range f.Set {
		name, _, _ := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		settings = append(settings, fmt.Sprintf("%s=%v", name, plan.Set[name]))
	}
	if f.Engine != "auto" {
		settings = append(settings, "engine="+f.Engine)
	}
	return guard.Name(benchTarget(target), settings)
}

// readBaselines checks both files before any time is spent, and returns those of --against.
func (f *benchFlags) readBaselines(name string) (guard.Baselines, error) {
	if f.save != "" {
		if err := guard.CheckSave(f.save); err != nil {
			return nil, fmt.Errorf("--save: %w", err)
		}
	}
	if f.against == "" {
		return nil, nil
	}
	saved, err := guard.Read(f.against)
	switch names := saved.Names(); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("--against: there is no file %s; make it with --save", f.against)
	case err != nil:
		return nil, fmt.Errorf("--against: %w", err)
	case !slices.Contains(names, name):
		return nil, fmt.Errorf("--against: %s has no baseline of %s%s; add one with --save", f.against, name, onlyOf(names))
	}
	return saved, nil
}

func onlyOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return ", only of " + strings.Join(names, ", ")
}

// benchTarget returns a scenario's name, or a file's path from the working folder,
// so that two games' rules.star can share a file of baselines.
func benchTarget(target string) string {
	if _, err := os.Stat(target); err != nil {
		if scenario, ok := study.Scenario(target); ok {
			return scenario
		}
		return target
	}
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, target); err == nil {
		target = relative
	}
	return filepath.ToSlash(filepath.Clean(target))
}

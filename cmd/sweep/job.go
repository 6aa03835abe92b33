package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// A job is a TARGET with its flags applied and its rules loaded.
type job struct {
	*console
	cmd   *cobra.Command
	flags *playFlags
	study *study.Study
	model *rules.Model

	executor executor      // nil until the first plan is played
	played   int64         // trials, over every plan
	elapsed  time.Duration // in playing them
}

// An executor plays plans with a job's rules, here or on other machines.
type executor interface {
	Run(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error)
	Engine() string
	Close()
}

// newExecutor chooses where the job's trials are played.
func (j *job) newExecutor(ctx context.Context) (executor, error) {
	if j.flags.cluster.Address != "" {
		return j.openCluster(ctx)
	}
	return local{j.model}, nil
}

type local struct{ model *rules.Model }

func (l local) Run(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	return montecarlo.Run(ctx, l.model, plan, o)
}

func (l local) Engine() string { return l.model.Engine() }

func (local) Close() {}

// engine names the engine that has played, which on a cluster is the workers' choice.
func (j *job) engine() string {
	if j.executor == nil {
		return j.model.Engine()
	}
	return j.executor.Engine()
}

// open finds the target, applies the flags and loads the rules. The caller closes the job.
func (f *playFlags) open(cmd *cobra.Command, target string) (*job, error) {
	if err := f.checkCluster(cmd); err != nil {
		return nil, err
	}
	s, err := study.Open(target)
	if err != nil {
		return nil, err
	}
	if err := s.Override(f.Flags); err != nil {
		return nil, err
	}
	j := &job{console: &console{w: cmd.ErrOrStderr()}, cmd: cmd, flags: f, study: s}
	j.model, err = cli.Await(cmd.Context(), func() (*rules.Model, error) {
		return s.Load(rules.Options{Engine: f.engine, MaxSteps: int(s.MaxSteps), Warn: j.warn})
	})
	return j, err
}

func (j *job) close() {
	if j.executor != nil {
		j.executor.Close()
	}
}

// play plays a plan with a progress bar. Its errors carry their exit codes.
func (j *job) play(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
	if j.executor == nil {
		executor, err := j.newExecutor(ctx)
		if err != nil {
			return nil, err
		}
		j.executor = executor
	}
	start, before := time.Now(), j.played
	j.showBar(text.NewBar(j.w))
	defer j.showBar(nil)
	o.Workers = j.flags.workers
	o.Progress = func(p montecarlo.Progress) {
		j.played = before + p.Played
		j.progress(p)
	}
	result, err := j.executor.Run(ctx, plan, o)
	j.elapsed += time.Since(start)
	return result, withExitCode(err)
}

// withExitCode tells a run that failed from one that was badly asked for or interrupted.
func withExitCode(err error) error {
	if _, badPlan := errors.AsType[*montecarlo.PlanError](err); err == nil || badPlan || errors.Is(err, context.Canceled) {
		return err
	}
	return cli.Exit(cli.Failed, err)
}

// sayHowFast reports the speed of all that the job has played.
func (j *job) sayHowFast() {
	if j.played > 0 {
		j.note(text.Speed(j.played, j.elapsed) + ", engine " + j.engine())
	}
}

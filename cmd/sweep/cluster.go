package main

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/cluster"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/study"
)

// clusterFlags say where jobs and workers meet. No flag takes a secret, because
// the command line is shown by ps and saved in the manifest.
type clusterFlags struct{ cluster.Config }

func (f *clusterFlags) add(cmd *cobra.Command, addressUsage string) {
	flags := cmd.Flags()
	flags.Var(textFlag{&f.Address}, "temporal", addressUsage)
	flags.Var(textFlag{&f.Namespace}, "namespace", "use the Temporal namespace `NAME` (default $TEMPORAL_NAMESPACE)")
	flags.Var(textFlag{&f.TaskQueue}, "task-queue", "use the Temporal task queue `NAME` (default "+cluster.DefaultTaskQueue+")")
	for _, name := range []string{"temporal", "namespace", "task-queue"} {
		completeFlag(cmd, name, cobra.NoFileCompletions)
	}
}

// checkCluster refuses what cannot work on a cluster, before anything is loaded or written.
func (f *playFlags) checkCluster() error {
	if f.cluster.Address == "" {
		if f.cluster.Namespace != "" || f.cluster.TaskQueue != "" {
			return errors.New("--namespace and --task-queue need --temporal ADDRESS")
		}
		return nil
	}
	if f.KeepTrials {
		return errors.New(`--keep-trials cannot be used with --temporal, because workers send back only summaries; ` +
			`run it locally, or look at any one trial with "sweep replay"`)
	}
	return cluster.CheckAddress(f.cluster.Address)
}

func (j *invocation) openCluster(ctx context.Context) (job.Executor, error) {
	if j.flags.Workers != 0 {
		j.Warn(`--workers has no effect with --temporal; give it to "sweep worker"`)
	}
	config := j.flags.cluster.Config
	config.Note = j.Note
	build, err := cli.Build()
	if err != nil {
		return nil, job.AsFailure(err)
	}
	remote, err := cluster.Open(ctx, config, j.Model, cluster.JobOptions{
		Engine: j.flags.Engine, MaxSteps: int(j.Study.MaxSteps), Version: build, Warn: j.Warn,
	})
	if err != nil {
		return nil, withClusterExitCode(err)
	}
	return remote, nil
}

func withClusterExitCode(err error) error {
	if _, badSettings := errors.AsType[*cluster.SettingsError](err); badSettings {
		return err
	}
	return job.AsFailure(err)
}

func newWorkerCommand() *cobra.Command {
	var flags clusterFlags
	var slots int64
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Lend this machine to the runs on a Temporal cluster",
		Long: `Worker plays trials for any command that is given --temporal with the same server, namespace
and task queue. It needs no files: rules and tables travel with each job. Ctrl-C stops it once
the shards in hand are done.

TLS and the API key come from Temporal's own settings: TEMPORAL_API_KEY, the TEMPORAL_TLS
variables, or a profile in temporal.toml.`,
		Example: `  sweep worker --temporal 127.0.0.1:7233
  sweep worker --temporal 127.0.0.1:7233 --task-queue nightly --workers 4`,
		Args:              cli.Args(),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			flags.Note = (&console{w: cmd.ErrOrStderr()}).Note
			build, err := cli.Build()
			if err != nil {
				return job.AsFailure(err)
			}
			return withClusterExitCode(cluster.Serve(cmd.Context(), flags.Config, cmp.Or(int(slots), runtime.GOMAXPROCS(0)), build))
		},
	}
	cmd.Flags().SortFlags = false
	flags.add(cmd, "serve the Temporal server at `ADDRESS` (default $TEMPORAL_ADDRESS)")
	cmd.Flags().Func("workers", "play `N` shards at a time (default one for each core)", func(arg string) (err error) {
		slots, err = study.ParseCount(arg, maxWorkers)
		return err
	})
	return cmd
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/serve"
	"github.com/swingset/swingset/internal/study"
)

// newServeCommand returns the command, which shows its page by calling openBrowser.
func newServeCommand(openBrowser func(url string) error) *cobra.Command {
	var flags playFlags
	var port uint16
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "serve TARGET",
		Short: "Open a live page: drag a number and watch the game change",
		Long: `Serve opens a page with a control for every parameter and every cell of the rules' sheets. Its
figures follow each change, and so do the matchups and the gate of a study that has them. Saving
the rules or a sheet reloads it. It listens on this machine alone, never writes your files, and
runs until Ctrl-C.`,
		Example: `  sweep serve uo/duel
  sweep serve uo-balance
  sweep serve battle.py --builds roster.xlsx --no-browser --port 8080`,
		Args: cli.Args("TARGET"),
		RunE: func(cmd *cobra.Command, args []string) error {
			stderr := &console{w: cmd.ErrOrStderr()}
			server, err := serve.Listen(cmd.Context(), serve.Options{Target: args[0], Job: flags.Options, Port: int(port), Warn: stderr.Warn})
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), server.URL())
			stderr.Note("Press Ctrl-C to stop.")
			if !noBrowser {
				go func() { // some browsers return only when they are closed
					if err := openBrowser(server.URL()); err != nil {
						stderr.Warn("no browser opened, so paste the address into one: " + err.Error())
					}
				}()
			}
			return job.AsFailure(server.Serve(cmd.Context()))
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on port `N` (default any that is free)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	for _, option := range []analysis.Option{
		analysis.BuildsOption, analysis.SheetOption, analysis.AsOption,
		{Key: study.Metric, Flag: "open on metric `M`, and rank any builds by it"},
		{Key: study.Minimize, Flag: "count the lowest as best there, as for a time"},
	} {
		flags.addOption(cmd, option)
	}
	flags.addLocal(cmd)
	return cmd
}

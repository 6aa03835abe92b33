// Report turns a result folder into a page, plots, findings or tables for other
// programs. See docs/reports.md, or "report --help".
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/montecarlo/store"
)

func main() { cli.Main(newRoot()) }

// commands lists the commands in the order of the help.
func commands() []*cobra.Command {
	return []*cobra.Command{
		newBreakpointsCommand(),
		newDiffCommand(),
		newExportCommand(),
	}
}

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	var options page.Options
	var cell int
	root := &cobra.Command{
		Use:   "report DIR",
		Short: "Draw a result as a page to send to the team",
		Long: `Report draws the result in DIR as DIR/report.html, one file that works offline, and saves
its leading figures in DIR/plots as PNG and SVG. It prints the page's path.

Exit codes: 0 done, 1 a file could not be written, 2 bad usage or input, 130 interrupted.`,
		Example: `  report results/uo-weapons
  report results/uo-weapons --metric win --cell 40
  report breakpoints results/uo-weapons
  report export results/uo-weapons --to xlsx`,
		Args:              folderOrCommand,
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("cell") {
				options.Cell = &cell
			}
			path, err := page.Write(cmd.Context(), args[0], options)
			if err != nil {
				return reportError(err)
			}
			fmt.Fprintln(cmd.OutOrStdout(), path)
			return nil
		},
	}
	root.Flags().StringVar(&options.Metric, "metric", "", "open every figure on the metric `NAME`")
	root.Flags().IntVar(&cell, "cell", 0, "open every figure on the slice through cell `K`")
	_ = root.RegisterFlagCompletionFunc("metric", completeMetrics) // the flag exists
	root.AddCommand(commands()...)
	return root
}

// folderOrCommand requires one argument, and tells a misspelt command from a missing folder.
func folderOrCommand(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		var names []string
		for _, c := range cmd.Commands() {
			names = append(names, c.Name())
		}
		if _, err := os.Stat(args[0]); errors.Is(err, fs.ErrNotExist) {
			if hint := suggest.Hint(args[0], names); hint != "" {
				return fmt.Errorf("%s is neither a folder nor a command%s", args[0], hint)
			}
		}
	}
	return cli.Args("DIR")(cmd, args)
}

// reportError gives a failure of package page its exit code.
func reportError(err error) error {
	if failed := (*page.WriteError)(nil); errors.As(err, &failed) {
		return cli.Exit(cli.Failed, err)
	}
	return err
}

func completeFolders(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveDefault
}

func completeMetrics(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		if folder, err := store.Open(args[0]); err == nil {
			for _, m := range folder.Result.Metrics {
				names = append(names, m.Name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

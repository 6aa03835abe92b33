package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/montecarlo/store/export"
)

func newExportCommand() *cobra.Command {
	var format export.Format
	var out string
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Copy a result's tables to CSV, xlsx or Parquet",
		Long: `Export copies the summary, the histograms, the cells and any kept trials, at full precision,
and prints the paths of the files. In CSV, text that a spreadsheet would take for a formula
gets an apostrophe in front; xlsx and Parquet hold it unchanged, as text.`,
		Example: `  report export results/uo-weapons --to xlsx
  report export results/uo-weapons --to parquet --out tables`,
		Args:              cli.Args("DIR"),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := job.OpenResult(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			paths, warnings, err := export.Write(cmd.Context(), folder, format, cmp.Or(out, filepath.Join(args[0], "export")))
			for _, warning := range warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning: left out, for", warning)
			}
			for _, path := range paths {
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			if err != nil && cmd.Context().Err() == nil {
				return cli.Exit(cli.Failed, err)
			}
			return err
		},
	}
	cli.ChoiceFlag(cmd, &format, "to", "the format", export.CSV, export.XLSX, export.Parquet)
	cmd.Flags().StringVar(&out, "out", "", "the `FOLDER` for the files (default DIR/export)")
	return cmd
}

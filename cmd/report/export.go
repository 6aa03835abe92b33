package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/montecarlo/store"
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
gets an apostrophe in front; xlsx and Parquet hold it unchanged, as text.

A workbook also holds the findings and tables of an analysis, or of a diff saved with --out.`,
		Example: `  report export results/uo-weapons --to xlsx
  report export results/uo-weapons --to parquet --out tables`,
		Args:              cli.Args("DIR"),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := job.OpenDiff(args[0])
			if err != nil || format != export.XLSX {
				folder, err = job.OpenResult(cmd.Context(), args[0])
			}
			if err != nil {
				return err
			}
			paths, warnings, err := write(cmd.Context(), folder, format, cmp.Or(out, filepath.Join(args[0], "export")))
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

// write exports a folder's tables, and to a workbook its answer too.
func write(ctx context.Context, folder *store.Folder, format export.Format, dir string) (paths, warnings []string, err error) {
	if format != export.XLSX {
		return export.Write(ctx, folder, format, dir)
	}
	a, err := job.Conclusions(folder)
	if err != nil {
		return nil, nil, err
	}
	return export.WriteWorkbook(ctx, folder, dir, answerSheets(a))
}

// answerSheets returns a sheet of an answer's sentences, and one for each of its tables. a may be nil.
func answerSheets(a *answer.Answer) []export.Sheet {
	if a == nil {
		return nil
	}
	about := a.Describe()
	sentences := [][]any{{"kind", "sentence"}}
	if about.Verdict != "" {
		sentences = append(sentences, []any{"verdict", string(about.Verdict)})
	}
	for _, finding := range a.Findings {
		sentences = append(sentences, []any{"finding", finding})
	}
	for _, warning := range a.Warnings {
		sentences = append(sentences, []any{"warning", warning})
	}
	sheets := []export.Sheet{{Name: "findings", Rows: sentences}}
	for _, table := range about.Tables {
		var header []any
		for _, name := range table.FieldNames() {
			header = append(header, name)
		}
		if header != nil {
			sheets = append(sheets, export.Sheet{Name: table.Name, Rows: slices.AppendSeq([][]any{header}, table.Fields())})
		}
	}
	return sheets
}

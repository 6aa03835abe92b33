package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/text"
)

const markdown text.Format = "markdown"

func newDiffCommand() *cobra.Command {
	var format text.Format
	var out string
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what a patch changed",
		Long: `Diff compares two results cell by cell, and lists the differences by size and the breakpoints
that moved. Runs with the same seed meet the same luck, so that even a small change shows.`,
		Example: `  report diff results/before results/after
  report diff results/before results/after --format markdown --out results/patch`,
		Args:              cli.Args("OLD", "NEW"),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			a, err := job.Diff(cmd.Context(), args[0], args[1])
			if err != nil {
				return err
			}
			title := fmt.Sprintf("What changed from %s to %s", filepath.Clean(args[0]), filepath.Clean(args[1]))
			if format == markdown {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text.Markdown(title, a))
			} else {
				err = printAnswer(cmd, a, format)
			}
			if err != nil || out == "" {
				return err
			}
			return saveDiff(cmd, out, title, a)
		},
	}
	cli.ChoiceFlag(cmd, &format, "format", "print as", text.Table, text.CSV, text.JSON, markdown)
	cmd.Flags().StringVar(&out, "out", "", "also write the answer, its page and its plots to `DIR`")
	return cmd
}

// saveDiff writes the answer, its page and its plots.
func saveDiff(cmd *cobra.Command, dir, title string, a *answer.Answer) error {
	if err := job.SaveDiff(dir, a); err != nil {
		return err
	}
	path, err := page.WriteAnswer(cmd.Context(), dir, title, a)
	if err != nil {
		return reportError(err)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Report:", text.Printable(path))
	return nil
}

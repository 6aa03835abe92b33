package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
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
			answer, err := diff(cmd, args[0], args[1])
			if err != nil {
				return err
			}
			title := fmt.Sprintf("What changed from %s to %s", answer.Diff.Old, answer.Diff.New)
			if format == markdown {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text.Markdown(title, answer))
			} else {
				err = printAnswer(cmd, answer, format)
			}
			if err != nil || out == "" {
				return err
			}
			return saveDiff(cmd, out, title, answer)
		},
	}
	cli.ChoiceFlag(cmd, &format, "format", "print as", text.Table, text.CSV, text.JSON, markdown)
	cmd.Flags().StringVar(&out, "out", "", "also write the answer, its page and its plots to `DIR`")
	return cmd
}

func diff(cmd *cobra.Command, dirs ...string) (*analysis.Answer, error) {
	var runs []analysis.Run
	for _, dir := range dirs {
		folder, err := openResult(cmd, dir)
		if err != nil {
			return nil, err
		}
		found, err := breakpointsOf(cmd, folder)
		if err != nil {
			return nil, err
		}
		runs = append(runs, analysis.Run{Name: filepath.Clean(dir), Result: folder.Result,
			Generator: folder.Generator, Files: folder.Sources, Breakpoints: found.Breakpoints})
	}
	return cli.Await(cmd.Context(), func() (*analysis.Answer, error) { return analysis.Contrast(runs[0], runs[1]) })
}

// saveDiff writes to a folder that is new, empty or an earlier diff's.
func saveDiff(cmd *cobra.Command, dir, title string, answer *analysis.Answer) error {
	file := filepath.Join(dir, analysis.AnswerFile)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		data, _ := os.ReadFile(file)
		if earlier, err := analysis.Decode(data); err != nil || earlier.Question != analysis.AskDiff {
			return fmt.Errorf("--out: %s holds something other than a diff; name a new folder", dir)
		}
	}
	data, err := answer.Encode()
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err == nil {
		err = os.WriteFile(file, data, 0o666)
	}
	if err != nil {
		return cli.Exit(cli.Failed, err)
	}
	path, err := page.WriteAnswer(cmd.Context(), dir, title, answer)
	if err != nil {
		return reportError(err)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Report:", text.Printable(path))
	return nil
}

package main

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/experiments"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model/games"
)

func newListCommand() *cobra.Command {
	var format text.Format
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "List the built-in scenarios and the shipped studies",
		Example:           "  sweep list\n  sweep list --format csv",
		Args:              cli.Args(),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return list(cmd.OutOrStdout(), format) },
	}
	addFormat(cmd, &format)
	return cmd
}

// A builtIn is a TARGET that comes with the command.
type builtIn struct{ kind, name, command, about string }

func builtIns() ([]builtIn, error) {
	var all []builtIn
	for _, name := range games.Scenarios() {
		source, err := fs.ReadFile(games.FS, name+".star")
		if err != nil {
			return nil, err
		}
		all = append(all, builtIn{"scenario", name, "run", firstParagraph(study.LeadingComment(source))})
	}
	for _, name := range experiments.Names() {
		s, err := study.Shipped(name)
		if err != nil {
			return nil, err
		}
		all = append(all, builtIn{"study", name, analysis.CommandFor(s), firstParagraph(s.Question)})
	}
	return all, nil
}

func firstParagraph(comment string) string {
	first, _, _ := strings.Cut(comment, "\n\n")
	return strings.ReplaceAll(first, "\n", " ")
}

func list(w io.Writer, format text.Format) error {
	all, err := builtIns()
	if err != nil {
		return err
	}
	if format != text.Table {
		var rows [][]any
		for _, b := range all {
			rows = append(rows, []any{b.kind, b.name, b.command, b.about})
		}
		return text.Data{Columns: []string{"kind", "name", "command", "about"}, Rows: slices.Values(rows)}.Write(w, format)
	}
	scenarios := text.Layout{Columns: []text.Column{{Title: "scenario", Whole: true}, {Title: "what it plays", Wrap: true}}}
	studies := text.Layout{Columns: []text.Column{{Title: "study", Whole: true}, {Title: "command", Whole: true}, {Title: "question", Wrap: true}}}
	for _, b := range all {
		if b.kind == "scenario" {
			scenarios.Add(b.name, b.about)
		} else {
			studies.Add(b.name, b.command, b.about)
		}
	}
	scenarios.Write(w)
	fmt.Fprintln(w)
	studies.Write(w)
	fmt.Fprintln(w, "\nGive a name to its command, as in \"sweep run uo-weapons\", or to \"sweep describe\".")
	return nil
}

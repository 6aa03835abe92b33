package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// sampleTrials is how many trials describe plays to learn the metrics' names.
const sampleTrials = 64

func newDescribeCommand() *cobra.Command {
	var flags playFlags
	var showIR bool
	cmd := &cobra.Command{
		Use:   "describe TARGET",
		Short: "Show each parameter's default, range, meaning and origin",
		Long: `Describe shows what a TARGET asks, the metrics that a few trials report, and each parameter's
default, range, meaning and origin. An origin of "assumed" marks a guess.`,
		Example:           "  sweep describe uo/duel\n  sweep describe uo-weapons\n  sweep describe uo/duel --format json",
		Args:              cli.Args("TARGET"),
		ValidArgsFunction: completeTarget,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.Engine = "interpreter" // a few trials do not repay compiling
			j, err := flags.open(cmd, args[0])
			if err != nil {
				return err
			}
			defer j.Close()
			if showIR {
				return describeIR(j)
			}
			if flags.format != text.Table {
				declared, _ := model.Declared(j.Params)
				return paramData(declared).Write(cmd.OutOrStdout(), flags.format)
			}
			return describe(j)
		},
	}
	addFormat(cmd, &flags.format)
	cmd.Flags().BoolVar(&showIR, "ir", false, "list the compiled code of a trial instead")
	cmd.MarkFlagsMutuallyExclusive("ir", "format")
	return cmd
}

// describeIR lists the program for a plan's first cell and those that differ from it only in numbers.
func describeIR(j *invocation) error {
	plan, err := j.Study.Plan(j.Params, j.Warn)
	if err != nil {
		return err
	}
	grid, err := montecarlo.NewResult(j.Params, plan)
	if err != nil {
		return err
	}
	cells := make([]model.Values, len(grid.Cells))
	for i := range cells {
		cells[i] = grid.Batch(i, 0).Values
	}
	listing, err := j.Model.IR(j.cmd.Context(), cells[0], cells[1:]...)
	if err != nil {
		return cli.Exit(cli.Failed, err)
	}
	_, err = fmt.Fprint(j.cmd.OutOrStdout(), listing)
	return err
}

func describe(j *invocation) error {
	w, params := j.cmd.OutOrStdout(), j.Params
	plan, err := j.Study.Plan(params, j.Warn)
	if err != nil {
		return err
	}
	about := j.Study.Question
	if about == "" {
		sources := j.Model.Sources()
		about = study.LeadingComment(sources.Files[sources.Main])
	}
	for paragraph := range strings.SplitSeq(about, "\n\n") {
		if paragraph != "" {
			text.Paragraph(w, "", paragraph)
			fmt.Fprintln(w)
		}
	}
	writePlan(w, j.Study, plan)
	if err := writeMetrics(j, plan); err != nil {
		return err
	}
	fmt.Fprintln(w)
	declared, _ := model.Declared(params)
	writeParams(w, declared)
	writeSheets(w, sheet.CatalogueOf(params))
	return nil
}

func writePlan(w io.Writer, s *study.Study, plan montecarlo.Plan) {
	text.Paragraph(w, "  ", "Rules: "+strings.TrimPrefix(s.Rules, "@"))
	for _, setting := range s.Set {
		text.Paragraph(w, "  ", fmt.Sprintf("Sets %s to %s", setting.Name, digits.Value(plan.Set[setting.Name])))
	}
	for _, axis := range plan.Vary {
		const mostShown = 8
		shown := axis.Values
		if len(shown) > mostShown {
			shown = []any{shown[0], shown[1], "…", shown[len(shown)-1]}
		}
		text.Paragraph(w, "  ", fmt.Sprintf("Varies %s over %s: %s", axis.Name, digits.Counted(len(axis.Values), "value"), joinValues(shown, ", ")))
	}
	if s.Trials > 0 {
		fmt.Fprintf(w, "Plays up to %s in each cell\n", digits.Counted(s.Trials, "trial"))
	}
}

// writeMetrics plays a few trials of the first cell, since only a trial names its metrics.
func writeMetrics(j *invocation, plan montecarlo.Plan) error {
	for _, axis := range plan.Vary {
		plan.Set[axis.Name] = axis.Values[0]
	}
	plan.Vary, plan.Precision, plan.By, plan.Trials = nil, nil, nil, sampleTrials
	result, err := montecarlo.Run(j.cmd.Context(), j.Model, plan, montecarlo.Options{})
	if err != nil {
		if j.cmd.Context().Err() != nil {
			return err
		}
		j.Warn("the metrics are unknown, for a trial failed: " + err.Error())
		return nil
	}
	var names []string
	for _, g := range result.Ordered(j.cmd.Context(), j.Model).Groups() {
		if last := len(g.Metrics) - 1; g.Shape == model.Series && last > 0 {
			names = append(names, g.Metrics[0].Name+" to "+g.Metrics[last].Name)
			continue
		}
		for _, metric := range g.Metrics {
			names = append(names, metric.Name)
		}
	}
	if len(names) == 0 {
		names = []string{"none"}
	}
	text.Paragraph(j.cmd.OutOrStdout(), "  ", fmt.Sprintf("Metrics seen in %d trials: %s", sampleTrials, strings.Join(names, ", ")))
	return nil
}

func writeParams(w io.Writer, params []model.Param) {
	if len(params) == 0 {
		fmt.Fprintln(w, "There are no parameters.")
		return
	}
	table := text.Layout{Columns: []text.Column{
		{Title: "parameter", Whole: true}, {Title: "default", Wrap: true}, {Title: "range", Wrap: true},
		{Title: "origin", Wrap: true}, {Title: "meaning", Wrap: true},
	}}
	listedBy := map[string]string{} // the first parameter to have each long list of choices
	for _, p := range params {
		span, meaning := valueRange(p), p.Doc
		if p.Whole {
			span = strings.TrimPrefix(span+", whole", ", ")
		}
		if len(p.Choices) > 0 {
			const longestInColumn = 16
			choices := joinValues(p.Choices, ", ")
			if span = choices; len(choices) > longestInColumn {
				span = digits.Counted(len(p.Choices), "choice")
				meaning = strings.TrimPrefix(strings.TrimSuffix(meaning, ".")+". ", ". ")
				if first, listed := listedBy[choices]; listed {
					meaning += "Choices as for " + first
				} else {
					meaning, listedBy[choices] = meaning+"One of: "+choices, p.Name
				}
			}
		}
		table.Add(p.Name, digits.Value(p.Default), span, p.Origin, meaning)
	}
	table.Write(w)
}

// writeSheets says how each sheet's cells are named. They are too many to list.
func writeSheets(w io.Writer, catalogue *sheet.Catalogue) {
	const mostRows, mostColumns = 4, 12
	table := text.Layout{Columns: []text.Column{{Title: "sheet", Whole: true}, {Title: "rows", Wrap: true}, {Title: "columns", Wrap: true}}}
	example := ""
	for _, e := range catalogue.Entries {
		var columns []string
		for _, column := range e.Settable() {
			columns = append(columns, e.Columns[column].Name)
		}
		if len(columns) == 0 || len(e.Rows) == 0 {
			continue
		}
		example = cmp.Or(example, e.Stem+"."+e.RowNames()[0]+"."+columns[0])
		table.Add(e.Stem, firstOf(e.RowNames(), mostRows), firstOf(columns, mostColumns))
	}
	if example != "" {
		fmt.Fprintln(w)
		text.Paragraph(w, "  ", "Every cell of these sheets is a parameter too, such as "+text.Printable(example)+".")
		fmt.Fprintln(w)
		table.Write(w)
	}
}

func firstOf(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(names[:most-1], ", "), digits.Count(len(names)-most+1))
}

func valueRange(p model.Param) string {
	switch {
	case p.Min != nil && p.Max != nil:
		return digits.Full(*p.Min) + " to " + digits.Full(*p.Max)
	case p.Min != nil:
		return "from " + digits.Full(*p.Min)
	case p.Max != nil:
		return "up to " + digits.Full(*p.Max)
	}
	return ""
}

func joinValues(values []any, separator string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = digits.Value(value)
	}
	return strings.Join(words, separator)
}

func paramData(params []model.Param) text.Data {
	bound := func(limit *float64) any {
		if limit == nil {
			return nil
		}
		return *limit
	}
	rows := make([][]any, len(params))
	for i, p := range params {
		rows[i] = []any{p.Name, p.Default, bound(p.Min), bound(p.Max), p.Choices, p.Origin, p.Doc, p.Whole}
	}
	return text.Data{Columns: []string{"name", "default", "min", "max", "choices", "origin", "doc", "whole"}, Rows: slices.Values(rows)}
}

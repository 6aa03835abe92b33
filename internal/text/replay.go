package text

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

// WriteReplay writes a trial's rolls and prints, each after its line, and then its
// metrics. Rolls are indented, so that what the rules print reads as the story.
func WriteReplay(w io.Writer, r rules.Replay) {
	out := bufio.NewWriter(w)
	defer out.Flush()
	width := 0
	for _, event := range r.Events {
		width = max(width, uniseg.StringWidth(Printable(event.At)))
	}
	fmt.Fprintln(out)
	for _, event := range r.Events {
		at, said := Printable(event.At), PrintableLines(event.Text)
		if event.Roll != "" {
			said = gap + Printable(event.Roll) + " = " + said
		}
		said = strings.ReplaceAll(said, "\n", "\n"+strings.Repeat(" ", width)+gap)
		fmt.Fprintln(out, at+strings.Repeat(" ", width-uniseg.StringWidth(at))+gap+said)
	}
	switch {
	case r.Omitted > 0:
		fmt.Fprintf(out, "… and %s more rolls and prints\n", digits.Count(r.Omitted))
	case len(r.Events) == 0:
		fmt.Fprintln(out, "Nothing was rolled or printed.")
	}
	if r.UnfinishedAt != "" {
		fmt.Fprintf(out, "\nUnfinished: the loop at %s passed the step limit, so the trial has no metrics.\n", Printable(r.UnfinishedAt))
	}
	if len(r.Metrics) > 0 {
		fmt.Fprintln(out)
	}
	_, groups := answer.GroupBy(r.Metrics, func(m rules.Metric) string { return cmp.Or(m.Part.Of, m.Name) })
	for _, group := range groups {
		writeValues(out, group)
	}
}

// WriteLog writes only what a trial printed.
func WriteLog(w io.Writer, r rules.Replay) {
	out := bufio.NewWriter(w)
	defer out.Flush()
	for _, event := range r.Events {
		if event.Roll == "" {
			fmt.Fprintln(out, PrintableLines(event.Text))
		}
	}
}

// writeValues writes a metric, or a whole series or tally as one paragraph.
func writeValues(w io.Writer, group []rules.Metric) {
	first, last := group[0], group[len(group)-1]
	var values []string
	switch {
	case first.Part.Shape == model.Series:
		for _, m := range group {
			values = append(values, metricValue(m))
		}
		Paragraph(w, gap, fmt.Sprintf("%s[%s…%s] = %s", first.Part.Of, digits.Full(first.Part.At), digits.Full(last.Part.At), strings.Join(values, ", ")))
	case first.Part.Shape == model.Tally && first.Part.Of != "":
		total := "0"
		slices.SortStableFunc(group, func(a, b rules.Metric) int { return cmp.Compare(b.Value, a.Value) })
		for _, m := range group {
			if m.Part.Key == "" {
				total = metricValue(m)
			} else {
				values = append(values, m.Part.Key+" "+metricValue(m))
			}
		}
		Paragraph(w, gap, first.Part.Of+" = "+total+answer.Note(len(values) > 0, ": ")+strings.Join(values, ", "))
	default:
		fmt.Fprintln(w, Printable(first.Name+" = "+metricValue(first)))
	}
}

func metricValue(m rules.Metric) string {
	switch m.Kind {
	case model.Rate:
		return fmt.Sprint(m.Value == 1)
	case model.Label:
		return m.Label
	case model.Ratio:
		return fmt.Sprintf("ratio(%s, %s)", digits.Full(m.Value), digits.Full(m.Denominator))
	}
	return digits.Full(m.Value)
}

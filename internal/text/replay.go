package text

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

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
	for _, metric := range r.Metrics {
		fmt.Fprintln(out, Printable(metric.Name+" = "+metricValue(metric)))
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

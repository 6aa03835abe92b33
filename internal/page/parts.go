package page

import (
	"context"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// These are the parts of a report that the live page puts together for itself.

// A DrawnView is a view whose JSON [ViewScript] reads.
type DrawnView = drawnView

// Draw draws a view at one width, which the script knows as "wide".
func Draw(v answer.View, width float64) DrawnView { return drawAt(v, width) }

// A Cell is what a report says of a result that has one cell.
type Cell struct {
	// Means has each metric that can be drawn across a grid, in the order of the rules. Lead names the one that the figures open on.
	Means []Mean
	Lead  string

	Findings []string
	Sections []answer.Section
}

// A Mean is a metric's mean or rate, written with its interval.
type Mean struct {
	montecarlo.Metric
	Text string
}

// OfCell describes a result that has one cell. The first of the wanted metrics that it has is the lead.
func OfCell(from *montecarlo.Result, wanted ...string) Cell {
	r := newResult(from, 0, wanted, nil)
	c := Cell{Findings: r.findings()}
	if r.lead == nil {
		return c
	}
	c.Lead = r.lead.Name
	for _, section := range slices.Concat(r.distributions(), r.breakdowns(), r.outcomes(), r.overview()) {
		c.Sections = append(c.Sections, r.worded(section))
	}
	r.groups = from.Groups()
	for _, inOrder := range r.drawnAcross(wanted, "") {
		for _, m := range r.metricsThat(func(m *metric) bool { return m.Name == inOrder.Name }) {
			c.Means = append(c.Means, Mean{m.Metric, m.interval(m.means[0])})
		}
	}
	return c
}

// ViewAlong draws a metric of a result that varies one parameter: as a curve with its breakpoints, or else
// as a row for each value. The result must have some metric, and at least two cells.
func ViewAlong(from *montecarlo.Result, metric string, found []breakpoints.Breakpoint) (v answer.View, findings []string) {
	r := newResult(from, 0, []string{metric}, found)
	all := func(breakpoints.Breakpoint) bool { return true }
	findings = append([]string{r.finding(r.lead)}, r.largestBreakpoints(r.lead, 3, all)...)
	if r.dims[0].numbers == nil {
		return r.worded(r.meansAlong(0)[0]).View([]int{0}), findings
	}
	return r.worded(r.curves()[0]).View([]int{0}), findings
}

// Sentences gives warnings that were worded for a terminal the form that they have on a page.
func Sentences(warnings []string) (sentences []string) {
	for _, warning := range warnings {
		sentences = append(sentences, asSentence(warning))
	}
	return sentences
}

// A Digest is a report that belongs to no result folder.
type Digest struct {
	Title, Question           string
	Facts, Findings, Warnings []string
	Verdict                   answer.Verdict
	Sections                  []answer.Section
}

// HTML returns the digest as one file that works offline.
func (g Digest) HTML(ctx context.Context) ([]byte, error) {
	a := &answer.Answer{Findings: g.Findings, Warnings: g.Warnings}
	d := answerDocument(g.Title, a, answer.Description{Verdict: g.Verdict, Sections: g.Sections})
	d.Question, d.Facts = g.Question, g.Facts
	html, _, err := d.html(ctx)
	return html, err
}

package page

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/analysis/sensitivity"
	"github.com/swingset/swingset/internal/analysis/solve"
	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// A source is what a page is made from.
type source struct {
	dir, title, question string
	result               *montecarlo.Result
	answer               *answer.Answer // nil after a plain run
	command              string         // that made the result
	about                []fact         // the rules, the engine, the version
}

// mostFindings is the most sentences that an analysis puts at the top of a page.
const mostFindings = 10

func answerDocument(title string, a *answer.Answer) document {
	d := document{Title: title, Findings: slices.Clone(a.Findings), Warnings: slices.Clone(a.Warnings), sections: answerSections(a)}
	if len(d.Findings) > mostFindings {
		d.Findings, d.MoreFindings = d.Findings[:mostFindings:mostFindings], d.Findings[mostFindings:min(len(d.Findings), 1000)]
	}
	if detail, ok := a.Detail.(*check.Gate); ok {
		d.Verdict = string(detail.Verdict)
	}
	return d
}

func (s source) document(o Options) (document, error) {
	home, err := o.check(s.result)
	if err != nil {
		return document{}, err
	}
	a := s.answer
	if a == nil {
		a = breakpoints.Find(s.result)
	}
	if cell := answerCell(a, s.result); home < 0 && cell < len(s.result.Cells) {
		home = cell
	}
	d := answerDocument(s.title, a)
	d.Question, d.Background, _ = strings.Cut(strings.ReplaceAll(s.question, "`", ""), "\n\n")
	d.Redraw = "report " + quoted(s.dir) + " --cell K --metric NAME"
	wanted := []string{o.Metric, subject(a)}
	for _, match := range backquoted.FindAllStringSubmatch(s.question, -1) {
		wanted = append(wanted, match[1])
	}
	if a.Question != sensitivity.Name { // whose cells are scattered samples, of no interest one by one
		d.addResult(newResult(s.result, s.dir, home, wanted, breakpoints.In(a)), a.Question)
	}
	d.sections = append(d.sections, parameters(s.result)...)
	d.addRun(s, a.Trials)
	return d, nil
}

var backquoted = regexp.MustCompile("`([^`]+)`")

// answerCell returns the cell that an analysis points to, or −1.
func answerCell(a *answer.Answer, r *montecarlo.Result) int {
	switch detail := a.Detail.(type) {
	case *compare.Ranking:
		return detail.Builds[0].Cell
	case *matchups.Matchups:
		return detail.Pairs[0][1].Cell
	case *solve.Solution:
		for cell := range r.Cells {
			if x, _ := analysis.AsNumber(r.Value(cell, detail.Parameter)); x == detail.Value {
				return cell
			}
		}
	}
	return -1
}

// subject returns the metric that an analysis is about, if there is one.
func subject(a *answer.Answer) string {
	switch detail := a.Detail.(type) {
	case *compare.Ranking:
		return detail.Metric
	case *weights.Weights:
		return detail.Metric
	case *solve.Solution:
		return detail.Metric
	case *check.Gate:
		return detail.Checks[0].Metric
	}
	return ""
}

// addResult adds as much about the cells as goes with the question.
func (d *document) addResult(r *result, question string) {
	switch question {
	case breakpoints.Name:
		switch {
		case len(r.breakpoints) > 0:
			d.Findings, d.MoreFindings = r.breakpointFindings(), nil
		case slices.ContainsFunc(r.dims, isNumeric) && len(r.metrics) > 0:
			d.Findings = append(r.findings(4), d.Findings...) // which say that there are none
		default:
			d.Findings = r.findings(5)
		}
		d.sections = r.sections()
	case check.Name:
		d.sections = append(d.sections, r.sections()...)
	case compare.Name:
		if len(r.dims) == 1 && r.dims[0].list {
			r.dims[0].name = "build"
		}
		d.sections = slices.Concat(d.sections, r.boxes(), r.outcomes(), r.distributions(), r.overview())
	default:
		d.sections = slices.Concat(d.sections, r.distributions(), r.overview())
	}
}

// addRun says how the result was made. An analysis may have played more trials than it kept.
func (d *document) addRun(s source, played int64) {
	r, t := s.result, count(s.result)
	d.Facts = []string{digits.Counted(len(r.Cells), "cell"), digits.Counted(max(t.trials, played), "trial"), fmt.Sprint("seed ", r.Plan.Seed)}
	unfinished := "none"
	if t.unfinished > 0 {
		unfinished = fmt.Sprintf("%s, stopped after %s loop passes and left out of every figure", digits.Count(t.unfinished), digits.Count(r.Plan.MaxSteps))
	}
	d.Run = []fact{{"Seed", fmt.Sprint(r.Plan.Seed)}, {"Trials", t.describe(len(r.Cells))}, {"Unfinished trials", unfinished}}
	if played > t.trials {
		d.Run = append(d.Run, fact{"Trials in all stages", digits.Count(played)})
	}
	for _, f := range s.about {
		if f.Value != "" {
			d.Run = append(d.Run, f)
		}
	}
	for _, warning := range text.UnfinishedWarnings(r) {
		d.Warnings = append(d.Warnings, strings.ToUpper(warning[:1])+warning[1:]+".")
	}
	if t.imprecise > 0 {
		d.Warnings = append(d.Warnings, fmt.Sprintf("The trials ran out before the precision asked for in %s.", digits.Counted(t.imprecise, "cell")))
	}
	if s.command != "" {
		d.Commands = []command{{"To reproduce it", s.command}}
	}
}

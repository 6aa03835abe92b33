package page

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// A source is what a page is made from.
type source struct {
	dir, title, question string
	result               *montecarlo.Result
	answer               *analysis.Answer // nil after a plain run
	command              string           // that made the result
	about                []fact           // the rules, the engine, the version
}

// mostFindings is the most sentences that an analysis puts at the top of a page.
const mostFindings = 10

func answerDocument(title string, a *analysis.Answer) document {
	d := document{Title: title, Findings: slices.Clone(a.Findings), Warnings: slices.Clone(a.Warnings), sections: answerSections(a)}
	if len(d.Findings) > mostFindings {
		d.Findings, d.MoreFindings = d.Findings[:mostFindings:mostFindings], d.Findings[mostFindings:min(len(d.Findings), 1000)]
	}
	if a.Gate != nil {
		d.Verdict = string(a.Gate.Verdict)
	}
	return d
}

func (s source) document(o Options) (document, error) {
	home, err := o.check(s.result)
	if err != nil {
		return document{}, err
	}
	answer := s.answer
	if answer == nil {
		answer = analysis.FindBreakpoints(s.result)
	}
	if cell := answerCell(answer, s.result); home < 0 && cell < len(s.result.Cells) {
		home = cell
	}
	d := answerDocument(s.title, answer)
	d.Question, d.Background, _ = strings.Cut(strings.ReplaceAll(s.question, "`", ""), "\n\n")
	d.Redraw = "report " + quoted(s.dir) + " --cell K --metric NAME"
	wanted := []string{o.Metric, subject(answer)}
	for _, match := range backquoted.FindAllStringSubmatch(s.question, -1) {
		wanted = append(wanted, match[1])
	}
	if answer.Question != analysis.AskSensitivity { // whose cells are scattered samples, of no interest one by one
		d.addResult(newResult(s.result, s.dir, home, wanted, answer.Breakpoints), answer.Question)
	}
	d.sections = append(d.sections, parameters(s.result)...)
	d.addRun(s, answer.Trials)
	return d, nil
}

var backquoted = regexp.MustCompile("`([^`]+)`")

// answerCell returns the cell that an analysis points to, or −1.
func answerCell(a *analysis.Answer, r *montecarlo.Result) int {
	switch {
	case a.Ranking != nil && len(a.Ranking.Builds) > 0:
		return a.Ranking.Builds[0].Cell
	case a.Matchups != nil && len(a.Matchups.Pairs) > 1:
		return a.Matchups.Pairs[0][1].Cell
	case a.Solution != nil:
		for cell := range r.Cells {
			if x, _ := analysis.AsNumber(r.Value(cell, a.Solution.Parameter)); x == a.Solution.Value {
				return cell
			}
		}
	}
	return -1
}

// subject returns the metric that an analysis is about, if there is one.
func subject(a *analysis.Answer) string {
	switch {
	case a.Ranking != nil:
		return a.Ranking.Metric
	case a.Weights != nil:
		return a.Weights.Metric
	case a.Solution != nil:
		return a.Solution.Metric
	case a.Gate != nil && len(a.Gate.Checks) > 0:
		return a.Gate.Checks[0].Metric
	}
	return ""
}

// addResult adds as much about the cells as goes with the question.
func (d *document) addResult(r *result, question analysis.Question) {
	switch question {
	case analysis.AskBreakpoints:
		switch {
		case len(r.breakpoints) > 0:
			d.Findings, d.MoreFindings = r.breakpointFindings(), nil
		case slices.ContainsFunc(r.dims, isNumeric) && len(r.metrics) > 0:
			d.Findings = append(r.findings(4), d.Findings...) // which say that there are none
		default:
			d.Findings = r.findings(5)
		}
		d.sections = r.sections()
	case analysis.AskCheck:
		d.sections = append(d.sections, r.sections()...)
	case analysis.AskCompare:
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

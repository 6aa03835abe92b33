package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/shell"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/montecarlo"
)

// A source is what a page is made from.
type source struct {
	dir, title, question string
	result               *montecarlo.Result
	answer               *answer.Answer   // nil after a plain run
	headline             *headline.Answer // nil unless a run named a metric
	noRules              bool             // its model was written in Go, so no trial can be replayed
	command              string           // that made the result
	about                []fact           // the rules, the engine, the version
	caveats              []string         // a run's warnings about its input and its figures
}

// The most sentences that an analysis, and that a plain run, puts at the top of a page. The rest are folded away.
const (
	mostFindings = 10
	mostOfARun   = 6
)

func answerDocument(title string, a *answer.Answer, about answer.Description) document {
	d := document{Title: title, Findings: slices.Clone(a.Findings), Warnings: slices.Clone(a.Warnings), Verdict: about.Verdict, sections: about.Sections}
	if len(d.Findings) > mostFindings {
		d.Findings, d.MoreFindings = d.Findings[:mostFindings:mostFindings], d.Findings[mostFindings:min(len(d.Findings), 1000)]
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
	about := a.Describe()
	if home < 0 && about.Cell != nil && about.Cell(s.result) < len(s.result.Cells) {
		home = about.Cell(s.result)
	}
	d := answerDocument(s.title, a, about)
	d.Question, d.Background, _ = strings.Cut(strings.ReplaceAll(s.question, "`", ""), "\n\n")
	d.Redraw = "report " + shell.Quote(s.dir) + " --cell K --metric NAME"
	wanted := []string{o.Metric, about.Metric}
	if s.headline != nil {
		wanted = append(wanted, s.headline.Metric)
	}
	wanted = append(wanted, headline.Named(s.question)...)
	if about.Cells != answer.NoCells {
		r := newResult(s.result, home, wanted, breakpoints.In(a))
		if a.Question == breakpoints.Name { // as after any plain run
			r.doubted = r.lead != nil && slices.ContainsFunc(s.caveats, func(warning string) bool { return doubts(warning, r.lead.Name) })
			d.findInResult(r, s.headline)
		}
		for _, section := range r.sectionsFor(about) {
			d.sections = append(d.sections, r.worded(section))
		}
		if !s.noRules && !s.result.Plan.Exact && r.lead != nil {
			d.replays = newReplays(s.result, s.dir, r.lead.Name)
		}
	}
	d.sections = append(d.sections, parameters(s.result)...)
	d.addRun(s, a.Trials)
	return d, nil
}

// worded returns a section in the words that suit the result: an exact one has no trials.
func (r *result) worded(section answer.Section) answer.Section {
	if r.Plan.Exact {
		return section.Exact()
	}
	return section
}

// doubts reports whether a warning may be about a metric's mean: it names the metric, or does not name all that it is about.
func doubts(warning, metric string) bool {
	words := strings.Fields(strings.NewReplacer(", ", " ", ": ", " ").Replace(warning))
	named := slices.Contains(words, metric) || strings.Contains(metric, " ") && strings.Contains(warning, metric)
	return caveat.IsAboutMeans(warning) && (named || slices.Contains(words, "others") || slices.Contains(words, "other"))
}

// findInResult words the findings of a plain run, which are about its grid as well as its breakpoints.
// If the run answered for the page's lead metric, that answer stands for it.
func (d *document) findInResult(r *result, answered *headline.Answer) {
	noBreakpoints := d.Findings
	d.Findings, d.MoreFindings = r.findings(), nil
	if answered != nil && r.lead != nil && answered.Metric == r.lead.Name {
		d.Findings, d.MoreFindings = answered.Findings, r.otherFindings()
	}
	if answered == nil && len(d.Findings) > mostOfARun+1 {
		d.Findings, d.MoreFindings = d.Findings[:mostOfARun:mostOfARun], d.Findings[mostOfARun:]
	}
	if len(r.breakpoints) == 0 && slices.ContainsFunc(r.dims, isNumeric) && r.lead != nil {
		d.MoreFindings = append(d.MoreFindings, noBreakpoints...)
	}
}

// sectionsFor returns as much about the cells as goes with an answer.
func (r *result) sectionsFor(about answer.Description) []answer.Section {
	if about.CellNoun != "" && len(r.dims) == 1 && r.dims[0].list {
		r.dims[0].name = about.CellNoun
	}
	switch about.Cells {
	case answer.WholeGrid:
		return r.sections()
	case answer.SideBySide:
		return slices.Concat(r.breakdowns(), r.boxes(), r.outcomes(), r.distributions(), r.overview())
	}
	return slices.Concat(r.breakdowns(), r.distributions(), r.overview())
}

// asSentence gives a warning that was worded for a terminal its full stop, and its capital unless it opens with a file's name.
func asSentence(warning string) string {
	if rest, ok := strings.CutPrefix(warning, "cell "); ok {
		warning = "Cell " + rest
	}
	if strings.HasSuffix(warning, ".") || strings.HasSuffix(warning, "?") {
		return warning
	}
	return warning + "."
}

// addRun says how the result was made. An analysis may have played more trials than it kept.
func (d *document) addRun(s source, played int64) {
	r, t := s.result, count(s.result)
	if r.Plan.Exact {
		d.addExactRun(s)
	} else {
		d.addTrials(r, t, played)
	}
	for _, f := range s.about {
		if f.Value != "" {
			d.Run = append(d.Run, f)
		}
	}
	d.Warnings = text.WithUnfinished(append(d.Warnings, s.caveats...), r)
	for i, warning := range d.Warnings {
		d.Warnings[i] = asSentence(warning)
	}
	if t.imprecise > 0 {
		d.Warnings = append(d.Warnings, fmt.Sprintf("The trials ran out before the precision asked for in %s.", digits.Counted(t.imprecise, "cell")))
	}
	if s.command != "" {
		d.Commands = []answer.Command{{Label: "To reproduce it", Line: s.command}}
	}
}

func (d *document) addTrials(r *montecarlo.Result, t totals, played int64) {
	d.Facts = []string{digits.Counted(len(r.Cells), "cell"), digits.Counted(max(t.trials, played), "trial"), fmt.Sprint("seed ", r.Plan.Seed)}
	unfinished := "none"
	if t.unfinished > 0 {
		unfinished = fmt.Sprintf("%s, stopped after %s loop passes and left out of every figure", digits.Count(t.unfinished), digits.Count(r.Plan.MaxSteps))
	}
	d.Run = []fact{{"Seed", fmt.Sprint(r.Plan.Seed)}, {"Trials", t.describe(len(r.Cells))}, {"Unfinished trials", unfinished}}
	if played > t.trials {
		d.Run = append(d.Run, fact{"Trials in all stages", digits.Count(played)})
	}
}

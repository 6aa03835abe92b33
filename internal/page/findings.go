package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// findings describes the leading metrics, a sentence each.
func (r *result) findings(most int) []string {
	if len(r.metrics) == 0 {
		return []string{"No trial gave any metric a value, so there is nothing to draw."}
	}
	var sentences []string
	for _, m := range r.metrics[:min(most, len(r.metrics))] {
		sentences = append(sentences, r.finding(m))
	}
	return append(r.leadFindings(), sentences...)
}

// leadFindings says which choice leads in the first metric. Nothing tells whether more of a number is better.
func (r *result) leadFindings() []string {
	m := r.metrics[0]
	if r.doubted {
		return nil
	}
	highest := headline.Leaders(r.Result, m.Metric, r.breakpoints, false)
	if m.percent {
		return highest
	}
	return append(highest, headline.Leaders(r.Result, m.Metric, nil, true)...)
}

// breakpointFindings describes the leading metrics, each followed by its largest breakpoints.
func (r *result) breakpointFindings() []string {
	sentences, told := r.leadFindings(), 0
	for i, m := range r.metrics {
		largest := r.largestBreakpoints(m, max(1, 3-i))
		if len(sentences) >= 7 || i >= 2 && len(largest) == 0 {
			continue
		}
		if i == 0 || i == 1 && m.moves() {
			sentences = append(sentences, r.finding(m))
		}
		sentences, told = append(sentences, largest...), told+len(largest)
	}
	if rest := len(r.breakpoints) - told; rest > 0 {
		sentences = append(sentences, fmt.Sprintf("The list of breakpoints below has %s more.", digits.Count(rest)))
	}
	return sentences
}

// largestBreakpoints returns sentences about a metric's breakpoints: the largest of each kind
// along the leading parameter, before any other.
func (r *result) largestBreakpoints(m *metric, most int) []string {
	var first, others []string
	seen, parameter := map[string]bool{}, ""
	for _, b := range r.breakpoints {
		if b.Metric != m.Name {
			continue
		}
		if kind := fmt.Sprint(b.Kind, b.Overtaken != nil); seen[kind] || len(first) > 0 && b.Parameter != parameter {
			others = append(others, b.Finding)
		} else {
			seen[kind], parameter, first = true, b.Parameter, append(first, b.Finding)
		}
	}
	return append(first, others...)[:min(most, len(first)+len(others))]
}

func (r *result) finding(m *metric) string {
	switch {
	case m.lowest < 0:
		return m.Name + " has no value in any cell."
	case slices.ContainsFunc(r.Cells, analysis.HasUnfinished):
		return r.describeRange(m) + caveat.FinishedAlone
	}
	return r.describeRange(m)
}

func (r *result) describeRange(m *metric) string {
	low, high := m.means[m.lowest], m.means[m.highest]
	switch {
	case !m.random && low.Value == high.Value && m.percent:
		return fmt.Sprintf("%s is %t in every trial that reports it.", m.Name, low.Value == 1)
	case !m.random && low.Value == high.Value:
		return fmt.Sprintf("%s is %s in every trial that reports it.", m.Name, digits.Number(low.Value))
	case len(r.Cells) == 1:
		return loneFinding(m, r.Cells[0])
	case low.Value == high.Value:
		return fmt.Sprintf("%s is %s in every cell that has a value for it.", m.Name, m.interval(low))
	}
	return fmt.Sprintf("%s ranges from %s with %s up to %s with %s.",
		m.Name, m.interval(low), r.extreme(m, m.lowest), m.interval(high), r.extreme(m, m.highest))
}

// extreme names a cell, and counts those that tie with it.
func (r *result) extreme(m *metric, cell int) string {
	ties := -1
	for _, e := range m.means {
		if e.Value == m.means[cell].Value {
			ties++
		}
	}
	name := r.describeCell(cell)
	if ties > 0 {
		name += " (and " + digits.Counted(ties, "other cell") + ")"
	}
	return name
}

func (r *result) describeCell(cell int) string {
	if where := r.Describe(cell); where != "" {
		return where
	}
	return fmt.Sprint("cell ", cell)
}

func loneFinding(m *metric, cell *montecarlo.Cell) string {
	var sentence string
	value := m.interval(m.means[0])
	switch m.Kind {
	case model.Label:
		sentence = fmt.Sprintf("%s is %s in %s of trials.", m.Label, labelValue(m), value)
	case model.Rate:
		sentence = fmt.Sprintf("%s is true in %s of trials.", m.Name, value)
	case model.Ratio:
		sentence = fmt.Sprintf("%s is %s, as total over total.", m.Name, value)
	default:
		median, middle := m.middle(0)
		sentence = fmt.Sprintf("%s averages %s. Its median is %s, and nine trials in ten give %s.", m.Name, value, median, middle)
	}
	if n := m.summaries[0].N(); n < cell.Trials-cell.Unfinished {
		sentence += fmt.Sprintf(" That counts only the %s in which it has a value.", digits.Counted(n, "trial"))
	}
	return sentence
}

// totals counts a result's trials.
type totals struct {
	trials, least, most, unfinished int64
	imprecise                       int
}

func count(r *montecarlo.Result) totals {
	t := totals{least: r.Cells[0].Trials}
	for _, c := range r.Cells {
		t.trials, t.unfinished = t.trials+c.Trials, t.unfinished+c.Unfinished
		t.least, t.most = min(t.least, c.Trials), max(t.most, c.Trials)
		if c.Imprecise {
			t.imprecise++
		}
	}
	return t
}

func (t totals) describe(cells int) string {
	switch {
	case cells == 1:
		return digits.Count(t.trials)
	case t.least == t.most:
		return fmt.Sprintf("%s: %s in each of %s", digits.Count(t.trials), digits.Count(t.most), digits.Counted(cells, "cell"))
	}
	return fmt.Sprintf("%s: %s to %s in each of %s", digits.Count(t.trials), digits.Count(t.least), digits.Count(t.most), digits.Counted(cells, "cell"))
}

func isAssumed(p model.Param) bool { return strings.HasPrefix(strings.ToLower(p.Origin), "assumed") }

// parameters lists every parameter: the varied, then those that were set, the assumed and the rest.
func parameters(r *montecarlo.Result) []answer.Section {
	if len(r.Params) == 0 {
		return nil
	}
	source := func(p model.Param) (rank int, origin string) {
		switch {
		case slices.Contains(r.Varied, p.Name):
			return 0, "varied"
		case r.Value(0, p.Name) != p.Default:
			return 1, "set; by default " + digits.Value(p.Default)
		case isAssumed(p):
			return 2, p.Origin
		}
		return 3, p.Origin
	}
	t := answer.Titled("parameter", "value", "origin", "meaning")
	assumed := 0
	for wanted := range 4 {
		for _, p := range r.Params {
			if rank, origin := source(p); rank == wanted {
				if t.Add(p.Name, valuesOf(r, p.Name), origin, p.Doc); rank == 2 {
					t.Last().Tone = answer.Doubt
					assumed++
				}
			}
		}
	}
	s := answer.Fixed("Parameters", answer.View{Table: t})
	if assumed > 0 {
		s.Intro = fmt.Sprintf("Assumed values are shaded (%d of %d). No source gives them, so a finding that rests on one is no surer than it is.", assumed, len(r.Params))
	}
	return []answer.Section{s}
}

// valuesOf lists the values that a parameter takes, shortening a long list.
func valuesOf(r *montecarlo.Result, name string) string {
	if !slices.Contains(r.Varied, name) {
		return digits.Value(r.Value(0, name))
	}
	var values []any
	seen := map[any]bool{}
	for cell := range r.Cells {
		if value := r.Value(cell, name); !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	sortValues(values)
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = digits.Value(value)
	}
	if n := len(texts); n > 8 {
		return fmt.Sprintf("%s, … %s (%s)", strings.Join(texts[:3], ", "), texts[n-1], digits.Counted(n, "value"))
	}
	return strings.Join(texts, ", ")
}

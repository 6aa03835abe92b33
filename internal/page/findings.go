package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// mostTold is the most single metrics, the most series and the most tallies that get a sentence besides the lead.
const mostTold = 3

// findings tells of the lead metric, and then of the others.
func (r *result) findings() []string {
	if r.lead == nil {
		return []string{"No " + r.unit() + " gave any metric a value, so there is nothing to draw."}
	}
	leaders := r.leaders()
	sentences := leaders
	if len(leaders) == 0 || len(r.dims) > 1 { // of one choice, the leaders' sentence gives the range too
		sentences = append(sentences, r.finding(r.lead))
	}
	// Where the leaders cross has been told with them.
	isNews := func(b breakpoints.Breakpoint) bool { return !slices.Contains(leaders, b.Finding) }
	sentences = append(sentences, r.largestBreakpoints(r.lead, 3, isNews)...)
	return append(sentences, r.otherFindings()...)
}

// leaders says which choice leads in the lead metric. Nothing tells whether more of a number is better.
func (r *result) leaders() []string {
	if r.doubted {
		return nil
	}
	highest := headline.Leaders(r.Result, r.lead.Metric, r.breakpoints, false)
	if r.lead.percent || len(r.dims) == 1 {
		return highest
	}
	return append(highest, headline.Leaders(r.Result, r.lead.Metric, nil, true)...)
}

// otherFindings has a sentence for each of the first things that the rules return besides the
// lead, and for each split. A breakpoint is told only where the lead has none at the same place.
func (r *result) otherFindings() []string {
	var sentences []string
	told := map[string]bool{}
	for _, b := range r.breakpoints {
		told[b.Place()] = told[b.Place()] || b.Metric == r.lead.Name
	}
	isNews := func(b breakpoints.Breakpoint) bool { return !told[b.Place()] }
	others := r.metricsThat(func(m *metric) bool {
		isLeadsLabel := m.Kind == model.Label && m.Label == r.lead.Label
		return m != r.lead && !isLeadsLabel && m.Part.Key == "" && m.Split.By == "" && (len(r.dims) == 0 && m.random || m.moves() || m.Part.Shape != model.Single)
	})
	others = slices.CompactFunc(others, func(a, b *metric) bool { return a.Kind == model.Label && a.Label == b.Label })
	var kept []*metric
	counts := map[model.Shape]int{}
	for _, m := range others {
		counts[m.Part.Shape]++
		if counts[m.Part.Shape] <= mostTold {
			kept = append(kept, m)
		}
	}
	for _, m := range kept {
		sentences = append(sentences, r.finding(m))
		sentences = append(sentences, r.largestBreakpoints(m, 1, isNews)...)
		for _, b := range r.breakpoints {
			told[b.Place()] = told[b.Place()] || b.Metric == m.Name
		}
	}
	return append(sentences, r.splitFindings()...)
}

// largestBreakpoints returns sentences about those of a metric's breakpoints that keep accepts:
// the largest of each kind along the leading parameter, before any other.
func (r *result) largestBreakpoints(m *metric, most int, keep func(breakpoints.Breakpoint) bool) []string {
	var first, others []string
	seen, parameter := map[string]bool{}, ""
	own := slices.DeleteFunc(slices.Clone(r.breakpoints), func(b breakpoints.Breakpoint) bool { return b.Metric != m.Name || !keep(b) })
	for _, b := range breakpoints.List(own).Distinct(m.Name) {
		kind := fmt.Sprint(b.Kind, b.Overtaken != nil)
		if seen[kind] || len(first) > 0 && b.Parameter != parameter {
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
		return r.describeMetric(m) + caveat.FinishedAlone
	}
	return r.describeMetric(m)
}

// describeMetric tells of a metric, or of the whole series or tally that it stands for.
func (r *result) describeMetric(m *metric) string {
	at := slices.IndexFunc(r.groups, func(g montecarlo.Group) bool { return g.Shape != model.Single && g.Name == m.Part.Of })
	if at < 0 || m.Part.Key != "" || m.Split.By != "" {
		return r.describeRange(m)
	}
	g, home := r.groups[at], r.cell(r.home())
	within := breakdown.NewShares(r.Cells[home], g).Finding
	if g.Shape == model.Series {
		within = breakdown.NewCourse(r.Cells[home], g).Finding
	}
	switch {
	case len(r.Cells) == 1:
		return within()
	case m.moves():
		return r.describeRange(m)
	}
	return fmt.Sprintf("With %s, %s", r.describeCell(home), within())
}

func (r *result) describeRange(m *metric) string {
	low, high := m.means[m.lowest], m.means[m.highest]
	switch {
	case !m.random && low.Value == high.Value && m.percent:
		return fmt.Sprintf("%s is %t in every %s that reports it.", m.Name, low.Value == 1, r.unit())
	case !m.random && low.Value == high.Value:
		return fmt.Sprintf("%s is %s in every %s that reports it.", m.Name, digits.Number(low.Value), r.unit())
	case len(r.Cells) == 1 && m.Kind == model.Label && m.Split.By == "":
		return labelFinding(r.metricsThat(func(other *metric) bool { return other.Label == m.Label }))
	case len(r.Cells) == 1:
		return loneFinding(m, r.Cells[0])
	case low.Value == high.Value || m.exact && analysis.Difference(m.summaries[m.highest], m.summaries[m.lowest], analysis.UsualRisk).IsTie():
		return fmt.Sprintf("%s is %s in every cell that has a value for it.", m.Name, m.interval(low))
	}
	sentence := fmt.Sprintf("%s runs from %s (%s) to %s (%s)",
		breakdown.Called(m.Metric), low.Brief(m.percent), r.extreme(m, m.lowest), high.Brief(m.percent), r.extreme(m, m.highest))
	for _, cell := range []int{m.lowest, m.highest} {
		if r.Cells[cell].Share(m.Name, m.Split) < 1 {
			sentence += ", in the " + r.unit() + "s that have a value for it"
			break
		}
	}
	if m.random && !m.exact && !m.moves() {
		return sentence + ", but luck alone could make much of that difference."
	}
	return sentence + "."
}

// labelFinding tells of a label's commonest values in a lone cell.
func labelFinding(values []*metric) string {
	slices.SortStableFunc(values, func(a, b *metric) int { return cmp.Compare(b.means[0].Value, a.means[0].Value) })
	parts := make([]string, len(values))
	for i, m := range values {
		parts[i] = labelValue(m.Metric) + " in " + m.means[0].Brief(true) + answer.Note(i == 0, " of "+unitOf(m.exact)+"s")
	}
	return values[0].Label + " is " + answer.List(parts) + "."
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
		name += ", and " + digits.Counted(ties, "other cell")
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
	case model.Rate, model.Label:
		sentence = fmt.Sprintf("%s is true in %s of %ss.", m.Name, value, unitOf(m.exact))
	case model.Ratio:
		sentence = fmt.Sprintf("%s is %s, as total over total.", m.Name, value)
	default:
		median, middle := m.middle(0)
		sentence = fmt.Sprintf("%s averages %s.", m.Name, value)
		if median != "" {
			sentence += fmt.Sprintf(" Its median is %s, and nine %ss in ten give %s.", median, unitOf(m.exact), middle)
		}
	}
	if share := cell.Share(m.Name, m.Split); share < 1 {
		counted := digits.Counted(m.summaries[0].N(), "trial")
		if m.exact {
			counted = caveat.Chance(share) + " of outcomes"
		}
		sentence += fmt.Sprintf(" That counts only the %s in which it has a value.", counted)
	}
	return sentence
}

package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
)

// The most metrics, and the most breakpoints, that get a sentence each.
const (
	mostMetrics = 4
	mostMoves   = 4
)

// findings words the diff: what became of each metric, the lead first, and then what was edited.
// hidden says that a rare roll could hide a change.
func (d *Diff) findings(hidden bool) []string {
	var findings []string
	undecided, figures := d.undecided(), digits.Counted(len(d.Changes), "figure")
	switch {
	case len(d.Clear()) > 0:
		findings = d.metricFindings()
	case len(undecided) > 0: // they get their own sentence
	case hidden:
		findings = []string{fmt.Sprintf("No change shows in %s so far, but a rare roll that has barely been seen could hide one.", figures)}
	case len(d.Changes) == 0 || d.Changes[0].Size == 0:
		findings = []string{fmt.Sprintf("Nothing changed in %s.", figures)}
	default:
		c := d.Changes[0]
		findings = []string{fmt.Sprintf("No clear change in %s. The largest is too close to call: %s%s, %s.",
			figures, c.Metric, c.Where.Clause(), c.tested.Signed(c.Rate))}
	}
	if len(findings) > 0 && slices.ContainsFunc(d.Changes, func(c Change) bool { return c.FinishedAlone }) {
		findings[0] += caveat.FinishedAlone
	}
	if len(undecided) > 0 {
		c := undecided[0]
		advice := "Raise --max-steps, or end the fight in the rules."
		if c.Difference.Exact {
			advice = "End the fight in the rules."
		}
		findings = append(findings, fmt.Sprintf("Undecided: %s of %s moved, but unfinished trials could undo that. The largest, of the finished trials alone: %s %s %s%s. %s",
			digits.Count(len(undecided)), figures, c.Metric, c.verb(), c.fromTo(), c.Where.Clause(), advice))
	}
	return slices.Concat(findings, d.editFindings(), d.moveFindings())
}

// metricFindings has a sentence for each of the first metrics that changed clearly, and one for those that did not.
func (d *Diff) metricFindings() []string {
	var findings, others, still []string
	for _, changes := range d.byMetric() {
		metric := changes[0].subject()
		switch {
		case changes[0].Split != "" && len(findings) > 0: // the whole has told the story, and the table has its sides
		case changes[0].Clear && changes[0].Key != nil && len(findings) < mostMetrics:
			findings = append(findings, keyFinding(changes))
		case changes[0].Clear && metric == scoreMetric:
			findings = append(findings, scoreFinding(changes))
		case changes[0].Clear && len(findings) < mostMetrics:
			findings = append(findings, metricFinding(changes, d.clearly()))
		case changes[0].Clear:
			others = append(others, metric)
		case !changes[0].Undecided:
			still = append(still, metric)
		}
	}
	if len(others) > 0 {
		findings = append(findings, answer.List(others)+" also changed.")
	}
	if len(still) > 0 {
		findings = append(findings, answer.List(still)+" did not "+d.clearly()+"change.")
	}
	return findings
}

// clearly returns "clearly ", unless every figure has either changed or is known not to have.
func (d *Diff) clearly() string {
	isSure := func(c Change) bool { return c.Difference.Exact && !c.Difference.IsOpen(0, false) }
	return answer.Note(slices.ContainsFunc(d.Changes, func(c Change) bool { return !isSure(c) }), "clearly ")
}

// metricFinding tells of one metric's changes, which come with the largest clear one first.
func metricFinding(changes []Change, clearly string) string {
	largest := changes[0]
	with, against := 0, 0
	for _, c := range changes {
		switch {
		case !c.Clear:
		case c.verb() == largest.verb():
			with++
		default:
			against++
		}
	}
	opening, cells, where := largest.Metric+" "+largest.verb(), digits.Counted(len(changes), "cell"), largest.Where.Clause()
	if p := largest.Point; p != nil {
		opening, cells = answer.Within(p.Series, largest.Split)+" "+largest.verb(), digits.Counted(len(changes), "point")
		where = " at " + breakdown.Place(model.Part{Axis: p.Axis, At: p.At}) + where
	}
	switch {
	case len(changes) == 1:
		return fmt.Sprintf("%s %s%s.", opening, largest.fromTo(), where)
	case against > 0:
		opening += fmt.Sprintf(" in %s of %s and %s in %s", digits.Count(with), cells,
			answer.Either(largest.Difference.Value, "fell", "rose"), digits.Count(against))
	case with == 1:
		return fmt.Sprintf("%s %sin one of %s: %s%s.", opening, clearly, cells, largest.fromTo(), where)
	case with == len(changes):
		opening += " in all " + cells
	default:
		opening += fmt.Sprintf(" %sin %s of %s", clearly, digits.Count(with), cells)
	}
	isSmaller := func(c Change) bool {
		return c.Clear && analysis.CompareRounded(c.Difference.Value, largest.Difference.Value) != 0
	}
	if largest.Difference.Exact && !slices.ContainsFunc(changes, isSmaller) {
		return fmt.Sprintf("%s, by the same amount: %s%s.", opening, largest.fromTo(), where)
	}
	return fmt.Sprintf("%s, most%s: %s.", opening, where, largest.fromTo())
}

func (c Change) verb() string { return answer.Either(c.Difference.Value, "rose", "fell") }

// fromTo returns "from 40% to 45% (+5% ± 1%)".
func (c Change) fromTo() string {
	return fmt.Sprintf("from %s to %s (%s)", c.Old.Brief(c.Rate), c.New.Brief(c.Rate), c.Difference.Signed(c.Rate))
}

func (d *Diff) editFindings() []string {
	if len(d.Edits) == 0 {
		return nil
	}
	names := make([]string, len(d.Edits))
	for i, edit := range d.Edits {
		names[i] = edit.String()
	}
	return []string{"Edited: " + answer.List(names) + "."}
}

// moveFindings tells of the largest breakpoints that moved, the lead metric's first.
// One step often shows in every metric, and is told once.
func (d *Diff) moveFindings() []string {
	place := func(m Move) int { return slices.Index(d.Metrics, cmp.Or(m.New, m.Old).Metric) }
	moves := slices.SortedStableFunc(slices.Values(d.Moves), func(a, b Move) int { return place(a) - place(b) })
	_, distinct := answer.GroupBy(moves, func(m Move) string { return cmp.Or(m.New, m.Old).Place() })
	var findings []string
	for _, same := range distinct[:min(len(distinct), mostMoves)] {
		findings = append(findings, same[0].Finding)
	}
	if len(d.Moves) > len(findings) {
		findings = append(findings, fmt.Sprintf("In all, %s moved, appeared or went.", digits.Counted(len(d.Moves), "breakpoint")))
	}
	return findings
}

// byMetric returns each metric's changes, in the order of the metrics; those of a series, or of a tally's parts,
// go together. Within one, the clear changes come first, and then the undecided, each by the size of
// the difference. Points that few trials reach come after the others.
func (d *Diff) byMetric() [][]Change {
	_, groups := answer.GroupBy(d.Changes, Change.subject)
	places := map[string]int{}
	for i, name := range d.Metrics {
		places[name] = i
	}
	slices.SortStableFunc(groups, func(a, b []Change) int { return places[a[0].Metric] - places[b[0].Metric] })
	for _, changes := range groups {
		slices.SortStableFunc(changes, func(a, b Change) int {
			return cmp.Or(a.certainty()-b.certainty(), a.thinness()-b.thinness(), analysis.CompareRounded(math.Abs(b.Difference.Value), math.Abs(a.Difference.Value)))
		})
	}
	return groups
}

// certainty is 0 for a clear change, 1 for an undecided one and 2 for the rest.
func (c Change) certainty() int {
	switch {
	case c.Clear:
		return 0
	case c.Undecided:
		return 1
	}
	return 2
}

func (c Change) thinness() int {
	if c.Point != nil && c.Point.Thin {
		return 1
	}
	return 0
}

// String returns "hp 500 → 550", or a file's name.
func (e Edit) String() string {
	if e.Old == "" && e.New == "" {
		return e.Name + answer.Note(e.Part != "", " ("+e.Part+")")
	}
	return strings.Join([]string{e.Name, cmp.Or(e.Old, "(none)"), "→", cmp.Or(e.New, "(none)")}, " ")
}

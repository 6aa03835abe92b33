package weights

import (
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// findings has a sentence for each stat, in the order asked.
func (w *Weights) findings() []string {
	var findings []string
	first := w.Stats[0]
	for i, stat := range w.Stats {
		text := fmt.Sprintf("A point of %s %s %s by %s", stat.Stat, answer.Either(stat.PerPoint.Value, "raises", "lowers"), w.Metric, answer.Amount(stat.PerPoint, w.Rate))
		switch {
		case stat.Uneven:
			text = fmt.Sprintf("%s has two weights: a point changes %s by %s below %s, and by %s above it. ",
				stat.Stat, w.Metric, stat.Below.Signed(w.Rate), digits.Full(stat.At), stat.Above.Signed(w.Rate))
			if stat.Cap == nil {
				text += "No sharp cap shows; try a smaller step" + answer.Note(!w.Base.Exact, " or more trials") + "."
			} else {
				text += "The " + noun(stat.Cap) + ": " + stat.Cap.Finding
			}
		case stat.PerPoint.IsTie():
			text = fmt.Sprintf("%s does not change %s over this step.", stat.Stat, w.Metric)
		case stat.PerPoint.Side(0) == 0:
			text = fmt.Sprintf("Whether %s changes %s is too close to call: %s a point.", stat.Stat, w.Metric, stat.PerPoint.Signed(w.Rate))
		case i > 0 && stat.Relative != nil:
			worth := stat.Relative.Text(false) + " points"
			if worth == "1 points" {
				worth = "1 point"
			}
			text += fmt.Sprintf(", as much as %s of %s.", worth, first.Stat)
		default:
			text += "."
		}
		findings = append(findings, text)
	}
	return findings
}

// rankFindings puts the stats' sentences in order of strength, after one that names the strongest.
// A stat's strength is how far its next point moves the metric, up or down.
func (w *Weights) rankFindings(ans *answer.Answer, curves []*statCurve) {
	order := make([]int, len(curves))
	strengths := make([]*analysis.Combination, len(curves))
	for i, s := range curves {
		slope := s.wholeSlope()
		if w.Stats[i].Uneven {
			slope = s.slopeFrom(s.last() - 1)
		}
		order[i] = i
		strengths[i] = analysis.Combine(math.Copysign(1, slope.Value), slope, 0, analysis.Constant(0))
	}
	slices.SortStableFunc(order, func(a, b int) int { return analysis.CompareRounded(strengths[b].Value, strengths[a].Value) })
	var ranked []string
	if len(order) > 1 && !ans.Undecided {
		ranked = w.strongest(order, strengths)
	}
	for _, i := range order {
		ranked = append(ranked, ans.Findings[i])
	}
	ans.Findings = ranked
}

// strongest names the first stat if it is clear of every other, allowing for its being picked from all pairs.
func (w *Weights) strongest(order []int, strengths []*analysis.Combination) []string {
	top := strengths[order[0]]
	risk := analysis.UsualRisk / float64(len(order)*(len(order)-1))
	if top.Estimate(risk).Side(0) == 0 {
		return nil
	}
	tied, equal := []string{w.Stats[order[0]].Stat}, true
	for _, i := range order[1:] {
		// A rival that may be zero may also have the other sign.
		asSeen, reversed := top.Minus(strengths[i]), analysis.Combine(1, top, 1, strengths[i])
		if asSeen.Estimate(risk).Side(0) <= 0 || reversed.Estimate(risk).Side(0) <= 0 {
			tied = append(tied, w.Stats[i].Stat)
			equal = equal && asSeen.Estimate(risk).IsTie()
		}
	}
	from := answer.Note(slices.ContainsFunc(w.Stats, func(s Weight) bool { return s.Uneven }), " from the present values up")
	if len(tied) > 1 && equal {
		return []string{fmt.Sprintf("Point for point%s, %s tie exactly as the strongest stat for %s.", from, answer.List(tied), w.Metric)}
	}
	if len(tied) > 1 {
		return []string{fmt.Sprintf("Point for point%s, the strongest stat for %s is too close to call between %s.", from, w.Metric, answer.List(tied))}
	}
	return []string{fmt.Sprintf("%s is the strongest stat for %s, point for point%s.", tied[0], w.Metric, from)}
}

func noun(b *breakpoints.Breakpoint) string {
	if b.Kind == breakpoints.Kink && math.Abs(b.SlopeAfter.Value) < math.Abs(b.SlopeBefore.Value) {
		return "cap"
	}
	return string(b.Kind)
}

func (w *Weights) warnings() []string {
	switch first := w.Stats[0]; {
	case len(w.Stats) == 1:
	case first.Relative == nil:
		verb := "may be"
		if first.PerPoint.IsTie() {
			verb = "is"
		}
		return []string{fmt.Sprintf("There are no relative weights, because that of %s %s zero. Put another stat first.", first.Stat, verb)}
	case first.Uneven:
		return []string{fmt.Sprintf("The relative weights rest on the average of the two weights of %s. Put another stat first.", first.Stat)}
	}
	return nil
}

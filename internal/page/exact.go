package page

import (
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// What a page says differently of a result that was solved, and not sampled.

// unit is what the shares of a result are shares of.
func (r *result) unit() string { return unitOf(r.Plan.Exact) }

func unitOf(exact bool) string {
	if exact {
		return "outcome"
	}
	return "trial"
}

// trialsIn writes a summary's number of trials. That of an exact one is empty, which leaves its column out.
func trialsIn(s *distributions.Summary, exact bool) string {
	return answer.Note(!exact, digits.Count(s.N()))
}

// withOdds writes an estimate, and a small exact chance also as odds.
func withOdds(e answer.Estimate, rate bool) string {
	if odds := digits.Odds(e.Value); rate && e.Exact && odds != "" {
		return e.Text(rate) + " (" + odds + ")"
	}
	return e.Text(rate)
}

func tooManyValues(m *metric) plots.Chart {
	return plots.Message("The values of " + m.Name + " are too many to list; its mean is exact all the same.")
}

// thinEnd is the probability that a histogram of many or endless values leaves out at each end, which would squeeze the rest into a corner.
const thinEnd = 1e-5

// bodyOf returns the values of a law that its histogram draws.
func bodyOf(law *distributions.Law) (bins []bin) {
	points := law.Points
	if len(points) > mostBins || math.IsNaN(law.Max) && len(points) > 0 {
		for cut := points[0].Probability; cut < thinEnd && len(points) > 1; cut += points[0].Probability {
			points = points[1:]
		}
		for cut := points[len(points)-1].Probability; cut < thinEnd && len(points) > 1; cut += points[len(points)-1].Probability {
			points = points[:len(points)-1]
		}
	}
	for _, p := range points {
		bins = append(bins, bin{p.Value, p.Value, p.Probability})
	}
	return bins
}

// exactShares returns each bar's probabilities, and gives the view a row for each.
func exactShares(v *answer.View, name string, bars []bar, law *distributions.Law) []barShare {
	shares := make([]barShare, len(bars))
	// Adding from the top keeps the digits of the smallest chances.
	next, above := len(law.Points)-1, 0.0
	for i, b := range slices.Backward(bars) {
		for ; next >= 0 && law.Points[next].Value >= b.first-(b.right-b.left)*1e-9; next-- {
			above += law.Points[next].Probability
		}
		orMore := answer.Estimate{Value: above, Low: above, High: above + law.Tail, Exact: true}
		switch {
		case next < 0 && (law.Tail < 1e-9 || law.TailFrom >= b.first):
			orMore = answer.Certainly(1)
		case law.TailFrom >= b.first:
			orMore = answer.Certainly(above + law.Tail)
		}
		shares[i] = barShare{b.count, orMore.AsShare()}
	}
	v.Table = answer.Titled(name, "probability", "this or more", "odds")
	for i, b := range bars {
		v.Table.Add(b.name(), answer.Certainly(b.count).Text(true), shares[i].orMore.Text(true), digits.Odds(b.count))
	}
	return shares
}

// lawNote describes an exact distribution that has a value with that probability.
func lawNote(law *distributions.Law, share float64) string {
	note := "Exact"
	switch {
	case !math.IsNaN(law.Min + law.Max):
		note += fmt.Sprintf(", from %s to %s", digits.Number(law.Min), digits.Number(law.Max))
	case !math.IsNaN(law.Min):
		note += fmt.Sprintf(", from %s up", digits.Number(law.Min))
	}
	note += "."
	leftOut := law.Tail
	if body := bodyOf(law); len(body) < len(law.Points) {
		for _, p := range law.Points {
			if p.Value < body[0].Low || p.Value > body[len(body)-1].High {
				leftOut += p.Probability
			}
		}
	}
	if leftOut > 1e-9 && len(law.Points) > 0 {
		note += fmt.Sprintf(" The bars leave out far values, which together come to %s%%.", digits.Significant(100*leftOut, 2))
	}
	if share < 1 {
		note += " It has a value with probability " + caveat.Chance(share) + ", and the bars are shares of that."
	}
	return note
}

// addExactRun is the start of addRun for an exact result.
func (d *document) addExactRun(s source) {
	d.Facts = []string{digits.Counted(len(s.result.Cells), "cell"), "exact"}
	d.Run = []fact{{"Method", "Exact: every figure is worked out from the rules, and none is sampled"}}
}

package breakpoints

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

func (b *Breakpoint) Between() string {
	return fmt.Sprintf("between %s %s and %s", b.Parameter, digits.Full(b.Low), digits.Full(b.High))
}

// describe sets the breakpoint's sentence.
func (b *Breakpoint) describe() {
	place := b.Between() + b.Where.Clause()
	switch {
	case b.Overtaken != nil:
		b.Finding = b.Overtaking(false)
	case b.Kind == Crossover:
		b.Finding = fmt.Sprintf("%s %s 50%% %s, from %s to %s.", b.Metric, answer.Either(b.Change.Value, "rises past", "falls below"),
			place, b.Before.Text(true), b.After.Text(true))
	case b.Kind == Kink:
		b.Finding = fmt.Sprintf("%s %s %s: %s a point before, %s after.", b.Metric, b.Bending(),
			place, b.SlopeBefore.Signed(b.Rate), b.SlopeAfter.Signed(b.Rate))
	case b.SlopeAfter != nil:
		b.Finding = fmt.Sprintf("%s %s %s, then %s by %s.", b.Metric, answer.Either(b.Change.Value, "bottoms out", "peaks"),
			place, answer.Either(b.Change.Value, "rises", "falls"), answer.Amount(b.Change, b.Rate))
	default:
		verb, aside := answer.Either(b.Change.Value, "jumps", "drops"), ""
		if b.Kind == Reversal {
			verb, aside = answer.Either(b.Change.Value, "rises", "drops"), ", against its trend"
		}
		b.Finding = fmt.Sprintf("%s %s from %s to %s %s%s (%s).", b.Metric, verb,
			b.Before.Brief(b.Rate), b.After.Brief(b.Rate), place, aside, b.Change.Signed(b.Rate))
	}
	if b.FinishedAlone {
		b.Finding += caveat.FinishedAlone
	}
}

func (b *Breakpoint) choice() int {
	for i, setting := range b.Where {
		if setting.Name == b.Overtaken.Name {
			return i
		}
	}
	return 0
}

// Overtaking words a crossover of two choices. More is not always better, so it
// says which way the lead goes: to the higher value, or to the lower if lowest is set.
func (b *Breakpoint) Overtaking(lowest bool) string {
	leader, overtaken, extreme := b.Choice(), *b.Overtaken, "higher"
	if lowest {
		leader, overtaken, extreme = overtaken, leader, "lower"
	}
	place := b.Between()
	if b.whole && b.High-b.Low == 1 {
		place = "at " + b.Parameter + " " + digits.Full(b.High)
	}
	return fmt.Sprintf("%s overtakes %s %s%s, for the %s %s.",
		leader.Called(), overtaken.Called(), place, b.Where.Without(b.choice()).Clause(), extreme, b.Metric)
}

// Choice returns the setting of the curve that rises above Overtaken.
func (b *Breakpoint) Choice() answer.Setting { return b.Where[b.choice()] }

// Place is the same for breakpoints that are one event seen in several metrics.
func (b *Breakpoint) Place() string {
	where := b.Where
	if b.Overtaken != nil { // another metric may cross the other way
		where = append(where.Without(b.choice()), b.Choice(), *b.Overtaken)
		slices.SortFunc(where[len(where)-2:], func(p, q answer.Setting) int { return strings.Compare(p.Value, q.Value) })
	}
	return b.Between() + " " + where.Key()
}

// Distinct keeps one breakpoint for each place: the first of the preferred metric, or else the first.
func (list List) Distinct(preferred string) List {
	_, places := answer.GroupBy(list, func(b Breakpoint) string { return b.Place() })
	distinct := make(List, len(places))
	for i, same := range places {
		distinct[i] = same[max(0, slices.IndexFunc(same, func(b Breakpoint) bool { return b.Metric == preferred }))]
	}
	return distinct
}

// Bending names what a kink does to the slope.
func (b *Breakpoint) Bending() string {
	before, after := b.SlopeBefore.Value, b.SlopeAfter.Value
	negligible := func(e *answer.Estimate, other float64) bool {
		return e.Side(0) == 0 && math.Abs(e.Value) < math.Abs(other)/5
	}
	switch {
	case negligible(b.SlopeAfter, before):
		return "stops " + answer.Either(before, "rising", "falling")
	case negligible(b.SlopeBefore, after):
		return "starts " + answer.Either(after, "rising", "falling")
	case analysis.SignOf(before) != analysis.SignOf(after):
		return "turns " + answer.Either(after, "up", "down")
	}
	return answer.Either(after, "rises ", "falls ") + answer.Either(math.Abs(after)-math.Abs(before), "faster", "more slowly")
}

// summarise picks the sentences that stand for sorted breakpoints: the largest
// few of each kind along each curve's axes, each place once, and a count of them all.
func summarise(breakpoints []Breakpoint) []string {
	const mostSentences = 6
	if len(breakpoints) == 0 {
		return []string{"No step, kink, crossover or reversal stands out."}
	}
	type family struct {
		kind              Kind
		metric, parameter string
		choices           bool
	}
	var rounds [mostSentences][]string // the largest of each family, then the second largest, and so on
	seen := map[family]int{}
	counts := map[Kind]int{}
	for _, b := range breakpoints {
		counts[b.Kind]++
	}
	for _, b := range List(breakpoints).Distinct("win") {
		f := family{b.Kind, b.Metric, b.Parameter, b.Overtaken != nil}
		if seen[f] < mostSentences {
			rounds[seen[f]] = append(rounds[seen[f]], b.Finding)
		}
		seen[f]++
	}
	var sentences, totals []string
	for _, round := range rounds {
		sentences = append(sentences, round...)
	}
	if len(breakpoints) <= min(len(sentences), mostSentences) {
		return sentences
	}
	for _, kind := range []Kind{Step, Kink, Crossover, Reversal} {
		if counts[kind] > 0 {
			totals = append(totals, digits.Counted(counts[kind], string(kind)))
		}
	}
	return append(sentences[:min(len(sentences), mostSentences-1)], "In all: "+answer.List(totals)+".")
}

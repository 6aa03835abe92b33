package analysis

import (
	"fmt"
	"math"
	"strings"

	"github.com/swingset/swingset/internal/digits"
)

// Text formats e with its margin: "19.350 ± 0.016", or for a rate "54.2% ± 0.3%".
func (e Estimate) Text(rate bool) string {
	if rate {
		return digits.PercentInterval(e.Value, e.Low, e.High)
	}
	return digits.Interval(e.Value, e.Low, e.High)
}

// Brief formats e's value alone, to the digits that its interval supports.
func (e Estimate) Brief(rate bool) string {
	if rate {
		return digits.Percent(e.Value, e.Low, e.High)
	}
	return digits.Estimate(e.Value, e.Low, e.High)
}

// Signed is Text with a plus sign for a gain.
func (e Estimate) Signed(rate bool) string {
	if e.Value > 0 {
		return "+" + e.Text(rate)
	}
	return e.Text(rate)
}

// amount formats the size of a difference. One between rates is in percentage
// points, since "by 3%" would read as a share of the rate.
func amount(e Estimate, rate bool) string {
	if e.Value < 0 {
		e = Estimate{-e.Value, -e.High, -e.Low}
	}
	if rate {
		return e.times(100).Text(false) + " percentage points"
	}
	return e.Text(false)
}

// plain formats a number that the user gave, such as a goal.
func plain(x float64, rate bool) string {
	if rate {
		return digits.Significant(x*100, 10) + "%"
	}
	return digits.Full(x)
}

// either returns up for a positive x, and otherwise down.
func either(x float64, up, down string) string {
	if x > 0 {
		return up
	}
	return down
}

// list joins names as "a, b and c", naming at most five.
func list(names []string) string {
	const most = 5
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %s others", strings.Join(names[:most], ", "), digits.Count(len(names)-most))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// clause returns " with a.weapon=katana", or nothing.
func (s Settings) clause() string {
	if len(s) == 0 {
		return ""
	}
	return " with " + s.String()
}

func (b *Breakpoint) between() string {
	return fmt.Sprintf("between %s %s and %s", b.Parameter, digits.Full(b.Low), digits.Full(b.High))
}

// describe sets the breakpoint's sentence.
func (b *Breakpoint) describe() {
	place := b.between() + b.Where.clause()
	switch {
	case b.Overtaken != nil:
		b.Finding = b.overtaking()
	case b.Kind == Crossover:
		b.Finding = fmt.Sprintf("%s %s 50%% %s, from %s to %s.", b.Metric, either(b.Change.Value, "rises past", "falls below"),
			place, b.Before.Text(true), b.After.Text(true))
	case b.Kind == Kink:
		b.Finding = fmt.Sprintf("%s %s %s: %s a point before, %s after.", b.Metric, b.bending(),
			place, b.SlopeBefore.Signed(b.Rate), b.SlopeAfter.Signed(b.Rate))
	case b.SlopeAfter != nil:
		b.Finding = fmt.Sprintf("%s %s %s, then %s by %s.", b.Metric, either(b.Change.Value, "bottoms out", "peaks"),
			place, either(b.Change.Value, "rises", "falls"), amount(b.Change, b.Rate))
	default:
		verb, aside := either(b.Change.Value, "jumps", "drops"), ""
		if b.Kind == Reversal {
			verb, aside = either(b.Change.Value, "rises", "drops"), ", against its trend"
		}
		b.Finding = fmt.Sprintf("%s %s from %s to %s %s%s (%s).", b.Metric, verb,
			b.Before.Brief(b.Rate), b.After.Brief(b.Rate), place, aside, b.Change.Signed(b.Rate))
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

// overtaking says "rises above" or "falls below", since more is not always better.
func (b *Breakpoint) overtaking() string {
	mine, theirs := b.Where[b.choice()], *b.Overtaken
	return fmt.Sprintf("%s with %s goes from below that with %s to above it %s%s.",
		b.Metric, Settings{mine}, Settings{theirs}, b.between(), b.Where.without(b.choice()).clause())
}

// bending names what a kink does to the slope.
func (b *Breakpoint) bending() string {
	before, after := b.SlopeBefore.Value, b.SlopeAfter.Value
	negligible := func(e *Estimate, other float64) bool {
		return e.side(0) == 0 && math.Abs(e.Value) < math.Abs(other)/5
	}
	switch {
	case negligible(b.SlopeAfter, before):
		return "stops " + either(before, "rising", "falling")
	case negligible(b.SlopeBefore, after):
		return "starts " + either(after, "rising", "falling")
	case signOf(before) != signOf(after):
		return "turns " + either(after, "up", "down")
	}
	return either(after, "rises ", "falls ") + either(math.Abs(after)-math.Abs(before), "faster", "more slowly")
}

// summarise picks the sentences that stand for sorted breakpoints: the largest
// few of each kind along each curve's axes, and a count of the rest.
func summarise(breakpoints []Breakpoint) []string {
	const mostSentences = 6
	if len(breakpoints) == 0 {
		return []string{"No step, kink, crossover or reversal stands out."}
	}
	type family struct {
		kind              BreakKind
		metric, parameter string
		choices           bool
	}
	var rounds [mostSentences][]string // the largest of each family, then the second largest, and so on
	seen := map[family]int{}
	counts := map[BreakKind]int{}
	for _, b := range breakpoints {
		f := family{b.Kind, b.Metric, b.Parameter, b.Overtaken != nil}
		if seen[f] < mostSentences {
			rounds[seen[f]] = append(rounds[seen[f]], b.Finding)
		}
		seen[f]++
		counts[b.Kind]++
	}
	var sentences, totals []string
	for _, round := range rounds {
		sentences = append(sentences, round...)
	}
	if len(breakpoints) <= mostSentences {
		return sentences
	}
	for _, kind := range []BreakKind{Step, Kink, Crossover, Reversal} {
		if counts[kind] > 0 {
			totals = append(totals, digits.Counted(counts[kind], string(kind)))
		}
	}
	return append(sentences[:mostSentences-1], "In all: "+list(totals)+".")
}

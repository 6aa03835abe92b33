package optimize

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// findings returns the answer's sentences. doubt is why it is undecided, or "".
func (c *confirmation) findings(o *Optimum, doubt string) []string {
	findings := []string{c.opening(o, doubt)}
	if !c.outOfReach {
		findings = append(findings, c.gainSentence(o), o.tieSentence(), o.swapSentence())
	}
	findings = append(findings, c.requirementSentence(), c.effortSentence(o.Effort), c.stepSentence())
	return keep(findings, func(s string) bool { return s != "" })
}

func (c *confirmation) opening(o *Optimum, doubt string) string {
	values, extreme := c.settings(c.best.combination), answer.Either(c.better, "highest ", "lowest ")+o.Metric
	switch {
	case c.outOfReach && doubt != "":
		return fmt.Sprintf("Undecided: no combination has met the requirements, and the nearest is %s, but %s", values, doubt)
	case c.outOfReach && o.Effort.Enumerated:
		return fmt.Sprintf("Out of reach: no combination meets the requirements. The nearest is %s.", values)
	case c.outOfReach:
		return fmt.Sprintf("Out of reach, as far as the search went: it found no combination that meets the requirements. The nearest is %s.", values)
	case doubt != "":
		return fmt.Sprintf("Undecided: the %s so far comes with %s, but %s", extreme, values, doubt)
	case o.Effort.Enumerated && o.Effort.SetAside == 0 && !slices.ContainsFunc(o.ties(), func(r Ranked) bool { return r.Gap.Value != 0 }):
		return fmt.Sprintf("The %s comes with %s.", extreme, values)
	}
	return fmt.Sprintf("The %s found comes with %s.", extreme, values)
}

func (c *confirmation) gainSentence(o *Optimum) string {
	best := o.Ranked[0]
	text := fmt.Sprintf("On %s, it has %s %s", digits.Counted(best.Trials, "fresh trial"), o.Metric, best.Mean.Text(o.Rate))
	if c.Plan.Exact {
		text = fmt.Sprintf("It has %s %s", o.Metric, best.Mean.Text(o.Rate))
	}
	defaults := "the defaults' " + o.Defaults.Mean.Brief(o.Rate)
	switch {
	case c.defaults == c.best:
		text += ". These are the defaults."
	case c.cell(c.defaults).Abandoned:
		text += ". There is no gain to give, since most trials of the defaults do not finish."
	case !c.isMeasured(c.defaults):
		text += ". There is no gain to give, since the defaults are illegal."
	case best.Gain.IsTie():
		text += ", just as the defaults do."
	case best.Gain.Side(0) == 0:
		text += fmt.Sprintf(", which is too close to call against %s (%s).", defaults, best.Gain.Signed(o.Rate))
	default:
		text += fmt.Sprintf(": %s%s %s %s.", answer.Amount(best.Gain, o.Rate), o.share(best.Gain), answer.Either(best.Gain.Value, "above", "below"), defaults)
	}
	if unmet := c.unmetBy(c.defaults); unmet != nil && c.isMeasured(c.defaults) {
		text += fmt.Sprintf(" The defaults break %s.", unmet)
	}
	return text + answer.Note(best.FinishedAlone || o.Defaults.FinishedAlone, caveat.FinishedAlone)
}

// share returns " (8.7%)" for a gain, where that means something.
func (o *Optimum) share(gain answer.Estimate) string {
	base := o.Defaults.Mean
	if o.Rate || base.Side(0) <= 0 || base.High-base.Low > base.Value/5 {
		return ""
	}
	relative := gain.Times(1 / base.Value)
	return " (" + strings.TrimPrefix(relative.Brief(true), "-") + ")"
}

func (o *Optimum) ties() []Ranked {
	return keep(o.Ranked[1:], func(r Ranked) bool { return r.Rank == 1 })
}

// changesFromBest spells what a combination has that the best does not.
func (o *Optimum) changesFromBest(values []any) (changes answer.Settings) {
	for i, value := range values {
		if value != o.Ranked[0].Values[i] {
			changes = append(changes, answer.Setting{Name: o.Params[i], Value: digits.Value(value)})
		}
	}
	return changes
}

func (o *Optimum) tieSentence() string {
	const mostNamed = 3
	ties := o.ties()
	var named []string
	for _, tie := range firstOf(ties, mostNamed) {
		gap := tie.Gap.Signed(o.Rate) + answer.Note(tie.Borderline, ", if it meets the requirements")
		if tie.Gap.Value == 0 && !tie.Borderline {
			gap = "just the same mean"
		}
		named = append(named, fmt.Sprintf("%s (%s)", o.changesFromBest(tie.Values), gap))
	}
	if len(ties) > mostNamed {
		named = append(named, "and "+digits.Count(len(ties)-mostNamed)+" more")
	}
	var sentences []string
	if len(ties) > 0 {
		verb := answer.Either(float64(len(ties)-1), "tie", "ties")
		sentences = append(sentences, fmt.Sprintf("%s %s with it: %s.", digits.Counted(len(ties), "other"), verb, strings.Join(named, "; ")))
	}
	if len(ties)+1 < len(o.Ranked) {
		next := o.Ranked[len(ties)+1]
		sentences = append(sentences, fmt.Sprintf("Next comes %s, behind by %s.", o.changesFromBest(next.Values), answer.Amount(next.Gap, o.Rate)))
	}
	return strings.Join(sentences, " ")
}

// swapSentence names the choice that is dearest to give up, going by its best replacement.
func (o *Optimum) swapSentence() string {
	loss := func(s Swap) float64 { return math.Abs(s.Change.Value) }
	byLoss := func(a, b Swap) int { return cmp.Compare(loss(a), loss(b)) }
	var cheapest []Swap
	_, groups := answer.GroupBy(keep(o.Swaps, Swap.isUsable), func(s Swap) string { return s.Param })
	for _, swaps := range groups {
		_, isNumber := swaps[0].To.(float64)
		if !isNumber && !slices.ContainsFunc(swaps, func(s Swap) bool { return s.Tie }) {
			cheapest = append(cheapest, slices.MinFunc(swaps, byLoss))
		}
	}
	if len(cheapest) < 2 {
		return ""
	}
	dearest := slices.MaxFunc(cheapest, byLoss)
	return fmt.Sprintf("The hardest to do without is %s=%s: its best replacement, %s%s, is behind by %s.",
		dearest.Param, digits.Value(dearest.From), digits.Value(dearest.To), dearest.With.Clause(), answer.Amount(dearest.Change, o.Rate))
}

// isUsable reports whether a swap was measured in a combination that is allowed.
func (s Swap) isUsable() bool {
	return answer.Finite(s.Change.Value) && (s.Blocked == "" || len(s.With) > 0)
}

// requirementSentence gives the winner's figure for each requirement on a metric.
func (c *confirmation) requirementSentence() string {
	var parts []string
	for _, r := range c.onMetrics {
		e := c.excess(c.best, r, analysis.UsualRisk)
		isRate := len(r.axes) == 0 && !slices.ContainsFunc(r.metrics, func(t term) bool { return !analysis.IsRate(c.known[t.name].Kind) })
		switch {
		case !answer.Finite(e.Value):
			parts = append(parts, fmt.Sprintf("%s has no value", r))
		case r.limit == nil:
			parts = append(parts, fmt.Sprintf("%s has its left side less its right at %s", r, e.Signed(isRate)))
		default:
			left := answer.Estimate{Value: e.Value + *r.limit, Low: e.Low + *r.limit, High: e.High + *r.limit, Exact: e.Exact}
			parts = append(parts, fmt.Sprintf("%s is %s, for %s", r.left, left.Text(isRate), r))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "With it, " + strings.Join(parts, "; ") + "."
}

func (c *confirmation) effortSentence(e Effort) string {
	total := digits.Significant(e.Combinations, 2)
	if e.Combinations < 1e15 {
		total = digits.Count(int64(e.Combinations))
	}
	var text string
	switch {
	case !e.Enumerated:
		text = fmt.Sprintf("It searched, trying %s of %s combinations, so a better one may exist.", digits.Count(e.Tried), total)
	case float64(e.Tried) < e.Combinations:
		text = fmt.Sprintf("It tried all %s of the %s combinations that meet the requirements on parameters.", digits.Count(e.Tried), total)
	default:
		text = "It tried all " + digits.Counted(e.Tried, "combination") + "."
	}
	var counts []string
	if e.Illegal > 0 {
		counts = append(counts, digits.Count(e.Illegal)+answer.Either(float64(e.Illegal-1), " were", " was")+" illegal")
	}
	if e.Broken > 0 {
		counts = append(counts, digits.Count(e.Broken)+" broke a requirement")
	}
	if len(counts) > 0 {
		text += " Of those, " + answer.List(counts) + "."
	}
	if e.Enumerated && e.SetAside > 0 {
		text += fmt.Sprintf(" The race had no room for %s that had not yet been clearly beaten, so there may be more ties; a higher --trials makes room.", digits.Count(e.SetAside))
	}
	return text
}

// stepSentence gives the steps that were chosen for ranges that had none.
func (c *confirmation) stepSentence() string {
	var steps []string
	for _, a := range c.space {
		if a.chosenStep {
			steps = append(steps, a.param.Name+" by "+digits.Full(a.span.Step))
		}
	}
	if len(steps) == 0 {
		return ""
	}
	return "It stepped " + answer.List(steps) + "."
}

package headline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// A curve is the metric along a sweep, in one slice.
type curve struct {
	*grid
	slice
	sweep  *axis
	line   []*reading
	places []int // those that have readings, in order
	risk   float64
}

// courses describes each curve along a sweep. Of many, it takes those that move furthest.
func (g *grid) courses(sweep *axis) []string {
	all := g.slices(sweep)
	curves := make([]*curve, len(all))
	for i, s := range all {
		line := g.along(sweep, s.offset)
		curves[i] = &curve{g, s, sweep, line, slices.Sorted(slices.Values(ranked(line, 1))), sharedRisk(len(line), len(all))}
	}
	if len(curves) > mostSlices {
		slices.SortStableFunc(curves, func(a, b *curve) int { return analysis.CompareRounded(spread(b.line), spread(a.line)) })
	}
	sentences := make([]string, len(curves))
	for i, c := range curves[:min(len(curves), mostSlices)] {
		sentences[i] = c.opening() + c.describe()
	}
	return shortened(sentences, "curve")
}

func (c *curve) describe() string {
	if len(c.places) == 0 {
		return fmt.Sprintf("%s has too few values at every %s.", c.metric, c.sweep.name)
	}
	sentence := c.metric + " " + c.trend()
	events := slices.Concat(c.halfway(), c.bends(), c.steps())
	if len(events) > 0 {
		sentence += ". It " + strings.Join(events, ". It ")
	}
	if missing := len(c.line) - len(c.places); missing > 0 {
		sentence += fmt.Sprintf(". It has too few values at %s", digits.Counted(missing, "other point"))
	}
	return sentence + "."
}

// point returns "54% at 100".
func (c *curve) point(place int) string {
	return c.line[place].shown.Brief(c.rate) + " at " + c.sweep.values[place].text
}

// trend says where the curve starts and ends, and where it turns.
func (c *curve) trend() string {
	first, last := c.places[0], c.places[len(c.places)-1]
	ends := fmt.Sprintf("from %s at %s=%s to %s", c.line[first].shown.Brief(c.rate), c.sweep.name, c.sweep.values[first].text, c.point(last))
	if first == last {
		return fmt.Sprintf("is %s at %s", c.line[first].shown.Text(c.rate), c.sweep.setting(first))
	}
	turnsAt := func(place int) bool {
		return differs(c.line[place], c.line[first], c.risk) && differs(c.line[place], c.line[last], c.risk)
	}
	best, worst := ranked(c.line, c.direction())[0], ranked(c.line, -c.direction())[0]
	if turnsAt(best) {
		return fmt.Sprintf("is %s, against %s and %s", c.extreme(best, c.direction()), c.point(first), c.point(last))
	}
	if turnsAt(worst) { // the best is then at an end, and is still what was asked for
		return fmt.Sprintf("is %s, and %s", c.extreme(best, c.direction()), c.extreme(worst, -c.direction()))
	}
	if differs(c.line[first], c.line[last], c.risk) {
		return answer.Either(c.line[last].mean.Value-c.line[first].mean.Value, "rises ", "falls ") + ends + c.unclearBest()
	}
	order := ranked(c.line, 1)
	high, low := order[0], order[len(order)-1]
	if differs(c.line[high], c.line[low], c.risk) {
		return fmt.Sprintf("moves between %s and %s, with no clear trend along %s", c.point(low), c.point(high), c.sweep.name)
	}
	if hiddenByUnfinished(c.line[high], c.line[low], c.risk) {
		return fmt.Sprintf("moves between %s and %s, but its unfinished trials could undo any trend along %s", c.point(low), c.point(high), c.sweep.name)
	}
	if c.line[low].shown.High < c.line[high].shown.Low {
		return fmt.Sprintf("does not clearly change with %s, though it runs from %s to %s, which more trials may tell apart", c.sweep.name, c.point(low), c.point(high))
	}
	return fmt.Sprintf("does not %schange with %s, and is %s at %s", c.clearly(), c.sweep.name, c.line[first].shown.Text(c.rate), c.sweep.values[first].text)
}

// extreme returns "highest at x=8, with 64".
func (c *curve) extreme(place, direction int) string {
	return fmt.Sprintf("%s at %s, with %s%s%s", either(direction, "highest", "lowest"), c.sweep.setting(place),
		c.line[place].shown.Text(c.rate), c.rivals(place), c.beside(place, place))
}

// unclearBest mentions a best point that lies between the ends, but is not clear of the better end.
func (c *curve) unclearBest() string {
	best := ranked(c.line, c.direction())[0]
	for _, end := range []int{c.places[0], c.places[len(c.places)-1]} {
		if c.line[best].mean.Value == c.line[end].mean.Value {
			return ""
		}
	}
	return fmt.Sprintf(", and is %s with %s%s", either(c.direction(), "highest", "lowest"), c.point(best), c.rivals(best))
}

// rivals names the other places that the extreme does not clearly beat.
func (c *curve) rivals(extreme int) string {
	tied := slices.DeleteFunc(slices.Clone(c.places), func(place int) bool {
		return place != extreme && differs(c.line[extreme], c.line[place], c.risk)
	})
	from, to := tied[0], tied[len(tied)-1]
	level := "too close to call"
	if c.clearly() == "" {
		level = "the same"
	}
	switch len(tied) {
	case 1:
		return ""
	case to - from + 1:
		return fmt.Sprintf(" (%s from %s)", level, c.sweep.span(from, to))
	}
	return fmt.Sprintf(" (%s among %s)", level, answer.List(c.sweep.texts(tied)))
}

// beside gives the other metrics that the question names, at two places.
func (c *curve) beside(from, to int) string {
	var texts []string
	for _, other := range slices.Concat(c.result.Metrics, c.result.Totals) {
		if other.Name == c.metric || !slices.Contains(c.Beside, other.Name) {
			continue
		}
		var ends []string
		for _, place := range []int{from, to} {
			e := c.estimate(c.offset+c.sweep.values[place].offset, other.Name)
			if answer.Finite(e.Value) {
				ends = append(ends, e.Brief(analysis.IsRate(other.Kind)))
			}
		}
		if len(ends) == 2 {
			texts = append(texts, other.Name+" is "+strings.Join(slices.Compact(ends), " to "))
		}
	}
	if len(texts) == 0 {
		return ""
	}
	return ", where " + answer.List(texts)
}

// halfway says where a rate goes from clearly below 50% to clearly above it, or back.
func (c *curve) halfway() []string {
	if !c.rate {
		return nil
	}
	const mostTold = 2
	var events []string
	side, latest := 0, 0
	for _, place := range c.places {
		cell := c.result.Cells[c.offset+c.sweep.values[place].offset]
		rate := analysis.Mean(cell.Metric(c.metric), analysis.UsualRisk/float64(len(c.readings)))
		here := c.line[place].bias.Widen(rate).Side(0.5)
		if here == 0 {
			continue
		}
		if here == -side {
			events = append(events, fmt.Sprintf("%s 50%% between %s and %s%s", either(here, "passes", "falls below"),
				c.sweep.values[latest].text, c.sweep.values[place].text, c.beside(latest, place)))
		}
		side, latest = here, place
	}
	if len(events) > mostTold {
		return []string{fmt.Sprintf("crosses 50%% %d times, and first %s", len(events), events[0])}
	}
	return events
}

// largest returns the curve's breakpoints that keep accepts, in the order of the sweep, and their number. Of many, it returns the largest few.
func (c *curve) largest(few int, keep func(breakpoints.Breakpoint) bool) (kept breakpoints.List, count int) {
	const mostTold = 4
	for _, b := range c.breakpoints { // the largest come first
		onCurve := !slices.ContainsFunc(c.where, func(s answer.Setting) bool { return !slices.Contains(b.Where, s) })
		if b.Metric == c.metric && b.Parameter == c.sweep.name && onCurve && keep(b) {
			kept = append(kept, b)
		}
	}
	count = len(kept)
	if count > mostTold {
		kept = kept[:few]
	}
	slices.SortFunc(kept, func(a, b breakpoints.Breakpoint) int { return cmp.Compare(a.Low, b.Low) })
	return kept, count
}

func between(b breakpoints.Breakpoint) string {
	return "between " + digits.Full(b.Low) + " and " + digits.Full(b.High)
}

// unit returns the power of ten that a slope is quoted for: about a tenth of the sweep, or less.
func (a *axis) unit() float64 {
	length, exponent := a.values[len(a.values)-1].x-a.values[0].x, -300
	for math.Pow10(exponent+2) <= length {
		exponent++
	}
	return math.Pow10(exponent)
}

func (c *curve) bends() []string {
	kinks, count := c.largest(4, func(b breakpoints.Breakpoint) bool { return b.Kind == breakpoints.Kink })
	unit := c.sweep.unit()
	var events []string
	for _, b := range kinks {
		events = append(events, fmt.Sprintf("%s %s (from %s to %s per %s)", b.Bending(), between(b),
			b.SlopeBefore.Times(unit).Brief(c.rate), b.SlopeAfter.Times(unit).Brief(c.rate), digits.Full(unit)))
	}
	if count > len(kinks) {
		events = append(events, "has "+digits.Counted(count-len(kinks), "smaller bend"))
	}
	return events
}

// steps tells of jumps, whether with the trend or against it. A peak is no step.
func (c *curve) steps() []string {
	steps, count := c.largest(1, func(b breakpoints.Breakpoint) bool {
		return b.Kind == breakpoints.Step || b.Kind == breakpoints.Reversal && b.SlopeAfter == nil
	})
	var texts []string
	for _, b := range steps {
		texts = append(texts, fmt.Sprintf("from %s to %s %s", b.Before.Brief(c.rate), b.After.Brief(c.rate), between(b)))
	}
	switch {
	case count == 0:
		return nil
	case count > len(steps):
		return []string{fmt.Sprintf("has %d steps, the largest %s", count, answer.List(texts))}
	}
	return []string{"steps " + answer.List(texts)}
}

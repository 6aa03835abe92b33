package headline

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// A stretch is a run of a sweep's values over which the same choices lead.
type stretch struct {
	from, to int
	leaders  []int // one choice, or several that give just the same
	// The leader is furthest ahead of the runner-up at the place widest.
	widest       int
	best, second *reading
}

func (s stretch) margin() float64 { return math.Abs(s.best.mean.Value - s.second.mean.Value) }

// Leaders says which choice has the highest metric, or the lowest, and where along a swept number. It says
// nothing unless the grid is one choice, alone or against one number, and some choice leads somewhere.
func Leaders(result *montecarlo.Result, metric montecarlo.Metric, found breakpoints.List, lowest bool) []string {
	if len(result.Plan.Cells) > 0 {
		return nil
	}
	g := newGrid(result, metric, found, Request{Minimize: lowest})
	choice, sweep := g.subject(), g.sweep()
	switch {
	case choice == nil || choice.isNumeric():
		return nil
	case len(g.axes) == 1 && !g.rank(g.along(choice, 0), sharedRisk(len(choice.values), 1)).level():
		return g.qualified(g.rankings(choice))
	case len(g.axes) == 2 && sweep != nil && len(g.stretches(choice, sweep, slice{}, sharedRisk(len(choice.values), len(sweep.values)))) > 0:
		return g.qualified(g.leaders(choice, sweep))
	}
	return nil
}

// leaders says which value of a choice leads where along a sweep, in a sentence for each slice.
func (g *grid) leaders(choice, sweep *axis) []string {
	all := g.slices(choice, sweep)
	risk := sharedRisk(len(choice.values), len(all)*len(sweep.values))
	var sentences []string
	for _, s := range all {
		stretches := g.stretches(choice, sweep, s, risk)
		if len(all) == 1 {
			sentences = g.handover(choice, sweep, stretches)
		}
		sentences = append(sentences, s.opening()+g.describeStretches(choice, sweep, stretches))
	}
	return shortened(sentences, "setting")
}

// handover says where the last leader overtakes the first, if their curves cross just once.
func (g *grid) handover(choice, sweep *axis, stretches []stretch) []string {
	if len(stretches) == 0 {
		return nil
	}
	first, last := choice.texts(stretches[0].leaders), choice.texts(stretches[len(stretches)-1].leaders)
	var sentences []string
	for _, b := range g.breakpoints {
		if b.Overtaken == nil || b.Overtaken.Name != choice.name || b.Metric != g.metric || b.Parameter != sweep.name {
			continue
		}
		pair := []string{b.Choice().Value, b.Overtaken.Value}
		if first[0] != last[0] && slices.Contains(pair, first[0]) && slices.Contains(pair, last[0]) {
			sentences = append(sentences, b.Overtaking(g.Minimize))
		}
	}
	if len(sentences) != 1 {
		return nil
	}
	return sentences
}

func (g *grid) stretches(choice, sweep *axis, s slice, risk float64) []stretch {
	var found []stretch
	for place, v := range sweep.values {
		r := g.rank(g.along(choice, s.offset+v.offset), risk)
		if r.level() {
			continue
		}
		best := r.line[r.places[0]]
		if slices.ContainsFunc(r.tied, func(rival int) bool { return r.line[rival].mean.Value != best.mean.Value }) {
			continue
		}
		here := stretch{place, place, r.tied, place, best, r.line[r.runnerUp()]}
		if len(found) == 0 || found[len(found)-1].to != place-1 || !slices.Equal(found[len(found)-1].leaders, here.leaders) {
			found = append(found, here)
			continue
		}
		last := &found[len(found)-1]
		last.to = place
		if here.margin() > last.margin()+best.mean.Roundoff {
			last.widest, last.best, last.second = place, here.best, here.second
		}
	}
	return found
}

// describeStretches gives each leader in the order in which it first leads.
func (g *grid) describeStretches(choice, sweep *axis, stretches []stretch) string {
	extreme := either(g.direction(), "highest", "lowest")
	if len(stretches) == 0 {
		return fmt.Sprintf("%s is not %s%s with any one %s, at any %s.", g.metric, g.clearly(), extreme, choice.name, sweep.name)
	}
	var names []string
	led, covered := map[string][]stretch{}, 0
	for _, s := range stretches {
		var leaders []string
		for _, place := range s.leaders {
			leaders = append(leaders, choice.called(place))
		}
		name := strings.Join(leaders, " or ")
		if led[name] == nil {
			names = append(names, name)
		}
		led[name] = append(led[name], s)
		covered += s.to - s.from + 1
	}
	clauses := make([]string, len(names))
	for i, name := range names {
		widest := slices.MaxFunc(led[name], func(a, b stretch) int { return analysis.CompareRounded(a.margin(), b.margin()) })
		verb := "leads"
		if i == 0 {
			verb = "has the " + extreme + " " + g.metric
		}
		clauses[i] = fmt.Sprintf("%s %s at %s, by up to %s (at %s)", name, verb, describePlaces(sweep, led[name]),
			g.gap(widest.best, widest.second), sweep.values[widest.widest].text)
	}
	sentence := strings.Join(clauses, "; ") + "."
	if covered < len(sweep.values) {
		sentence += " Elsewhere none stands clear."
	}
	return sentence
}

// describePlaces spells out a few stretches. Of many, it gives the count, the bounds and the longest.
func describePlaces(sweep *axis, stretches []stretch) string {
	const mostSpelt = 4
	var spans []string
	count, longest := 0, stretches[0]
	for _, s := range stretches {
		spans = append(spans, sweep.span(s.from, s.to))
		count += s.to - s.from + 1
		if s.to-s.from > longest.to-longest.from {
			longest = s
		}
	}
	switch {
	case count == len(sweep.values):
		return "every " + sweep.name
	case len(spans) <= mostSpelt:
		return sweep.name + " " + answer.List(spans)
	}
	text := fmt.Sprintf("%d values of %s within %s", count, sweep.name, sweep.span(stretches[0].from, stretches[len(stretches)-1].to))
	if longest.to > longest.from {
		text += ", among them all of " + sweep.span(longest.from, longest.to)
	}
	return text
}

// span returns "10 to 50", or "10".
func (a *axis) span(from, to int) string {
	if from == to {
		return a.values[from].text
	}
	return a.values[from].text + " to " + a.values[to].text
}

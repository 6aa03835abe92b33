package headline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// A ranking orders the values of a choice, the best first.
type ranking struct {
	line   []*reading
	places []int
	tied   []int // the best, and those that it does not clearly beat
	risk   float64
}

func (g *grid) rank(line []*reading, risk float64) ranking {
	r := ranking{line: line, places: ranked(line, g.direction()), risk: risk}
	for i, place := range r.places {
		if i == 0 || !differs(line[r.places[0]], line[place], risk) {
			r.tied = append(r.tied, place)
		}
	}
	return r
}

// level reports whether no value is clearly beaten.
func (r ranking) level() bool { return len(r.tied) == len(r.places) }

// hasClearLeader reports whether one value clearly beats every other.
func (r ranking) hasClearLeader() bool {
	return len(r.tied) == 1 && len(r.places) > 1 && len(r.places) == len(r.line)
}

// hiddenByUnfinished reports whether the best would clearly beat the worst, but for unfinished trials.
func (r ranking) hiddenByUnfinished() bool {
	return hiddenByUnfinished(r.line[r.places[0]], r.line[r.places[len(r.places)-1]], r.risk)
}

// runnerUp returns the best place among those that are clearly beaten.
func (r ranking) runnerUp() int {
	return r.places[slices.IndexFunc(r.places, func(place int) bool { return !slices.Contains(r.tied, place) })]
}

// rankings says which value of a choice is best: on average, and then in the slices that tell most.
func (g *grid) rankings(choice *axis) []string {
	all := g.slices(choice)
	if len(all) == 1 {
		return []string{g.describeRanking(choice, g.rank(g.along(choice, 0), sharedRisk(len(choice.values), 1)))}
	}
	risk := sharedRisk(len(choice.values), len(all)+1)
	overall := g.rank(g.averaged(choice), risk)
	var sentences []string
	if len(overall.places) > 0 {
		sentences = append(sentences, g.averageOpening(choice)+g.describeRanking(choice, overall))
	}

	// A slice with another winner comes first, since the average hides it.
	upset := func(s slice) int {
		r := g.rank(g.along(choice, s.offset), risk)
		if len(overall.places) > 0 && !r.level() && !slices.Contains(r.tied, overall.places[0]) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b slice) int {
		return cmp.Or(upset(b)-upset(a), cmp.Compare(spread(g.along(choice, b.offset)), spread(g.along(choice, a.offset))))
	})
	var told, agreeing, level []string
	for _, s := range all {
		r := g.rank(g.along(choice, s.offset), risk)
		name := strings.ReplaceAll(s.where.String(), ", ", " ")
		switch {
		case len(r.places) > 1 && r.level() && !r.hiddenByUnfinished():
			level = append(level, name)
		case r.hasClearLeader() && overall.hasClearLeader() && r.places[0] == overall.places[0]:
			agreeing = append(agreeing, name)
		default:
			told = append(told, s.opening()+g.describeRanking(choice, r))
		}
	}
	switch {
	case len(agreeing) > 2 && len(agreeing) < len(all):
		sentences = append(sentences, fmt.Sprintf("It leads in %s of %s.", digits.Count(len(agreeing)), digits.Counted(len(all), "setting")))
	case len(agreeing) == len(all):
		sentences = append(sentences, fmt.Sprintf("It leads in all %s.", digits.Counted(len(all), "setting")))
	case len(agreeing) > 0:
		sentences = append(sentences, fmt.Sprintf("It leads with %s.", answer.List(agreeing)))
	}
	sentences = append(sentences, shortened(told, "setting")...)
	if len(level) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s makes no %sdifference with %s.", choice.name, answer.Note(g.clearly() != "", "clear "), answer.List(level)))
	}
	return sentences
}

func (g *grid) averageOpening(choice *axis) string {
	var names []string
	for _, a := range g.except(choice) {
		names = append(names, a.name)
	}
	return "On average over " + answer.List(names) + ", "
}

func (g *grid) describeRanking(choice *axis, r ranking) string {
	if len(r.places) == 0 {
		return g.metric + " has too few values to compare."
	}
	best, worst := r.places[0], r.places[len(r.places)-1]
	top := r.line[best].shown.Text(g.rate)
	switch {
	case len(r.places) == 1:
		return fmt.Sprintf("%s has enough values only with %s, where it is %s.", g.metric, choice.setting(best), top)
	case r.level() && r.hiddenByUnfinished():
		return fmt.Sprintf("%s is %s with %s, and %s with %s, but its unfinished trials could undo that order.", g.metric,
			top, choice.setting(best), r.line[worst].shown.Text(g.rate), choice.values[worst].text)
	case r.level():
		return fmt.Sprintf("%s does not %sdiffer with %s: it is %s with %s, and %s with %s.", g.metric, g.clearly(), choice.name,
			top, choice.values[best].text, r.line[worst].shown.Text(g.rate), choice.values[worst].text)
	}

	sentence := fmt.Sprintf("%s has the %s %s, at %s", choice.called(best), either(g.direction(), "highest", "lowest"), g.metric, top)
	if len(r.tied) > 1 {
		sentence += ", " + g.levelWith() + answer.List(choice.texts(r.tied[1:]))
	}
	behind := func(place int) string {
		return fmt.Sprintf("%s %s %s (%s)", g.gap(r.line[best], r.line[place]), either(g.direction(), "above", "below"),
			choice.called(place), r.line[place].shown.Brief(g.rate))
	}
	sentence += ": " + behind(r.runnerUp())
	if worst != r.runnerUp() && !slices.Contains(r.tied, worst) {
		sentence += ", and " + behind(worst)
	}
	return sentence + "."
}

func (g *grid) levelWith() string {
	if g.clearly() == "" {
		return "level with "
	}
	return "though not clear of "
}

func (a *axis) texts(places []int) []string {
	texts := make([]string, len(places))
	for i, place := range places {
		texts[i] = a.values[place].text
	}
	return texts
}

// effects ranks the varied parameters by how far each moves the metric, on average over the others.
func (g *grid) effects() []string {
	type effect struct {
		size float64
		text string
	}
	var effects []effect
	var idle, hidden []string
	for _, a := range g.axes {
		line := g.averaged(a)
		places := ranked(line, 1)
		if len(places) == 0 {
			continue
		}
		high, low := places[0], places[len(places)-1]
		risk := sharedRisk(len(a.values), len(g.axes))
		if hiddenByUnfinished(line[high], line[low], risk) {
			hidden = append(hidden, a.name)
			continue
		}
		if !differs(line[high], line[low], risk) {
			idle = append(idle, a.name)
			continue
		}
		effects = append(effects, effect{spread(line), fmt.Sprintf("%s, by %s (%s at %s, %s at %s)", a.name, g.gap(line[high], line[low]),
			line[high].shown.Brief(g.rate), a.values[high].text, line[low].shown.Brief(g.rate), a.values[low].text)})
	}
	slices.SortStableFunc(effects, func(a, b effect) int { return analysis.CompareRounded(b.size, a.size) })

	var texts, sentences []string
	for _, e := range effects {
		texts = append(texts, e.text)
	}
	if len(texts) > 0 {
		sentences = append(sentences, fmt.Sprintf("On average over the grid, %s changes with %s.", g.metric, strings.Join(texts, "; with ")))
	}
	if len(idle) > 0 {
		sentences = append(sentences, fmt.Sprintf("On average over the grid, %s does not %schange with %s.", g.metric, g.clearly(), answer.List(idle)))
	}
	if len(hidden) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s seems to change with %s, but its unfinished trials could undo that.", g.metric, answer.List(hidden)))
	}
	cells := ranked(g.readings, 1)
	high, low := cells[0], cells[len(cells)-1]
	return append(sentences, fmt.Sprintf("Its cells run from %s with %s up to %s with %s.",
		g.readings[low].shown.Text(g.rate), g.result.Describe(low), g.readings[high].shown.Text(g.rate), g.result.Describe(high)))
}

package balance

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

const (
	maxKnobs = 500
	// fineSteps is the fewest steps into which the range of a real number is cut.
	fineSteps = 1000
)

// A candidate is something that a pattern names, which may or may not make a knob.
type candidate struct {
	knob
	tuning study.Tuning
	named  bool // outright, and not by a wildcard
}

// chooseKnobs turns the study's tune and lock into knobs.
func (g *game) chooseKnobs(s *study.Study, warn func(string)) error {
	candidates, err := g.candidates(s)
	if err != nil {
		return err
	}
	var reasons []string
	skipped := map[string][]string{} // the names, by the place and the reason
	for _, c := range candidates {
		why, err := g.prepare(c)
		switch {
		case err != nil:
			return c.tuning.Errorf("%w", err)
		case why == "":
			g.knobs = append(g.knobs, &c.knob)
		case c.named:
			return c.tuning.Errorf("%s cannot be tuned, for %s", c.name, why)
		case why != notANumber:
			reason := c.tuning.Where + ": not tuned, for " + why
			if skipped[reason] == nil {
				reasons = append(reasons, reason)
			}
			skipped[reason] = append(skipped[reason], c.name)
		}
		if len(g.knobs) > maxKnobs {
			return c.tuning.Errorf("over %d numbers would be tuned, which is the limit; name fewer rows or columns", maxKnobs)
		}
	}
	for _, reason := range reasons {
		warn(reason + ": " + answer.List(skipped[reason]))
	}
	if len(g.knobs) == 0 {
		return fmt.Errorf("%s: no number is left to tune; all that it names are locked, fixed or not numbers", s.Where(study.Tune))
	}
	return nil
}

// candidates returns what tune names and lock does not. Where two entries name one thing, the later counts.
func (g *game) candidates(s *study.Study) (all []*candidate, err error) {
	type identity struct {
		name string
		at   sheet.Location // since a sheet that is read under two keys has two names for a cell
	}
	identify := func(k knob) identity {
		if k.cell != nil {
			return identity{at: k.cell.Location()}
		}
		return identity{name: k.name}
	}
	chosen := map[identity]*candidate{}
	for _, tuning := range study.Tune.In(s) {
		matches, err := g.match(tuning.Setting)
		if err != nil {
			return nil, err
		}
		for _, k := range matches {
			if chosen[identify(k)] == nil {
				all = append(all, new(candidate))
				chosen[identify(k)] = all[len(all)-1]
			}
			*chosen[identify(k)] = candidate{k, tuning, !strings.Contains(tuning.Name, "*")}
		}
	}
	for _, lock := range study.Lock.In(s) {
		matches, err := g.match(lock)
		if err != nil {
			return nil, err
		}
		for _, k := range matches {
			delete(chosen, identify(k))
		}
	}
	return slices.DeleteFunc(all, func(c *candidate) bool { return chosen[identify(c.knob)] == nil }), nil
}

// innerDot stands for a dot inside one part of a name, as in a row called "St. George".
const innerDot = "\x00"

// match returns the parameters and cells that a pattern names. A * stands for any text
// within one part of a name, and at the end for any further parts too.
func (g *game) match(pattern study.Setting) (matches []knob, err error) {
	const mostMatches = 100 * maxKnobs // locks, text and empty cells may take most of them away
	expression := strings.NewReplacer(`\*`, `[^.]*`, `\.`, `[.\x00]`).Replace(regexp.QuoteMeta(pattern.Name))
	if strings.HasSuffix(pattern.Name, "*") {
		expression += ".*"
	}
	matcher, err := regexp.Compile("^(?s)" + expression + "$")
	if err != nil {
		return nil, pattern.Errorf("%s is not a name", study.Shorten(pattern.Name))
	}
	prefix, _, _ := strings.Cut(pattern.Name, "*")
	for k := range g.named(prefix) {
		parts := make([]string, len(k.parts))
		for i, part := range k.parts {
			parts[i] = strings.ReplaceAll(part, ".", innerDot)
		}
		if matcher.MatchString(strings.Join(parts, ".")) {
			matches = append(matches, k)
		}
		if len(matches) > mostMatches {
			return nil, pattern.Errorf("%s names over %s cells; name fewer rows or columns", pattern.Name, digits.Count(mostMatches))
		}
	}
	if len(matches) == 0 {
		return nil, pattern.Errorf("%w", g.noMatch(pattern.Name))
	}
	return matches, nil
}

// named yields every parameter and cell whose name starts with prefix.
func (g *game) named(prefix string) iter.Seq[knob] {
	return func(yield func(knob) bool) {
		declared, _ := model.Declared(g.sim.Params)
		taken := map[string]bool{}
		for _, p := range declared {
			taken[p.Name] = true
			if strings.HasPrefix(p.Name, prefix) && !yield(knob{name: p.Name, parts: strings.Split(p.Name, "."), inRules: true}) {
				return
			}
		}
		for _, e := range g.sheets.Entries {
			if !strings.HasPrefix(e.Stem+".", prefix) && !strings.HasPrefix(prefix, e.Stem+".") {
				continue
			}
			inRules := slices.Contains(g.rulesSheets.Entries, e)
			for ref := range e.Refs() {
				name := ref.Name()
				if taken[name] || !strings.HasPrefix(name, prefix) {
					continue
				}
				if !yield(knob{name: name, parts: []string{e.Stem, ref.RowName(), ref.ColumnName()}, cell: &ref, inRules: inRules}) {
					return
				}
			}
		}
	}
}

// noMatch says what a pattern that names nothing may have meant.
func (g *game) noMatch(pattern string) error {
	declared, _ := model.Declared(g.sim.Params)
	if !strings.Contains(pattern, "*") {
		_, err := model.Find(append(declared, model.Param{Sheets: g.sheets}), pattern)
		return err
	}
	return fmt.Errorf(`nothing is called %s%s; "sweep describe" lists the parameters and the sheets`, pattern, g.sheets.Hint(pattern))
}

const notANumber = "it holds no number"

// prepare finds a candidate's value and its bounds. It returns why it cannot be a knob, or "".
func (g *game) prepare(c *candidate) (why string, err error) {
	old, limits, why := g.inspect(&c.knob)
	if why != "" {
		return why, nil
	}
	t := c.tuning
	c.old, c.cost = old, t.Cost
	low, high, step := t.Range.Low, t.Range.High, t.Range.Step
	if t.By > 0 {
		// The number keeps its sign.
		near, far := analysis.Tidy(old*max(1-t.By, 0)), analysis.Tidy(old*(1+t.By))
		low, high = min(near, far), max(near, far)
	} else if !(low < high) || step < 0 {
		return "", fmt.Errorf("the range of %s must rise, but runs from %s to %s", t.Name, digits.Full(low), digits.Full(high))
	}
	start, whole := low, analysis.AreWhole(old) && (t.By > 0 || analysis.AreWhole(low, high))
	if t.By > 0 {
		start = old
	}
	for _, p := range limits {
		switch {
		case len(p.Choices) > 0:
			return "it takes only the values listed in the rules", nil
		case p.Whole && !analysis.AreWhole(start, step):
			return "", fmt.Errorf("%s must be a whole number, so its bounds and its step must be too", p.Name)
		}
		whole = p.Whole || whole && analysis.IsInt(p)
		if p.Min != nil {
			low = max(low, *p.Min)
		}
		if p.Max != nil {
			high = min(high, *p.Max)
		}
	}
	// A 1 among fractions, as 100% is, is no count.
	isLoneWhole := whole && high-low < 2 && c.cell != nil && hasFractions(*c.cell)
	switch {
	case !(low < high) && old == 0 && t.By > 0:
		return "a share of 0 is 0 (give it a from and a to)", nil
	case !(low < high):
		return noRoom, nil
	case step > 0:
	case whole && !isLoneWhole:
		step = 1
	default:
		start, step, c.round = 0, analysis.PowerOfTen((high-low)/fineSteps), true
	}
	if (high-low)/step > 1e9 {
		return "", fmt.Errorf("the range of %s has too many steps", c.name)
	}
	const slack = 1e-9 // for the rounding of a bound that is on a step
	first, last := math.Ceil((low-start)/step-slack), math.Floor((high-start)/step+slack)
	if first > last {
		return noRoom, nil
	}
	at := func(k float64) float64 { return analysis.Shifted(start, float64(k*step)) }
	c.setSpan(analysis.Span{Name: c.name, Low: at(first), High: at(last), Step: step})
	if c.last == 0 {
		return noRoom, nil
	}
	return "", nil
}

const noRoom = "its bounds hold no other value"

func hasFractions(ref sheet.Ref) bool {
	return slices.ContainsFunc(ref.Rows, func(row sheet.Row) bool {
		_, isFraction := row.Cells[ref.Column].Value.(float64)
		return isFraction
	})
}

// inspect returns a knob's value and the declared parameters that it must suit, or why it cannot move.
func (g *game) inspect(k *knob) (old float64, limits []model.Param, why string) {
	var value any
	if k.cell == nil {
		p, _ := model.Find(g.sim.Params, k.name) // it came from there
		value, limits = g.survey.Layout.Value(0, k.name), []model.Param{p}
	} else {
		value, limits = k.cell.Value(), g.filledBy(k.cell.Location())
	}
	old, isNumber := analysis.AsNumber(value)
	_, isSet := g.sim.Base.Set[k.name]
	switch {
	case !isNumber:
		why = notANumber
	case slices.Contains(g.survey.Layout.Varied, k.name):
		why = "the study varies it, or the builds set it"
	case k.cell == nil:
	case isSet:
		why = "the study sets it"
	case g.sheets.IsWorkedOut(*k.cell):
		why = "it is a formula (tune the cells that it reads)"
	}
	return old, limits, why
}

package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// totals counts a result's trials.
type totals struct {
	trials, least, most, unfinished int64
	imprecise                       int
}

func count(r *montecarlo.Result) totals {
	t := totals{least: r.Cells[0].Trials}
	for _, c := range r.Cells {
		t.trials, t.unfinished = t.trials+c.Trials, t.unfinished+c.Unfinished
		t.least, t.most = min(t.least, c.Trials), max(t.most, c.Trials)
		if c.Imprecise {
			t.imprecise++
		}
	}
	return t
}

func (t totals) describe(cells int) string {
	switch {
	case cells == 1:
		return digits.Count(t.trials)
	case t.least == t.most:
		return fmt.Sprintf("%s: %s in each of %s", digits.Count(t.trials), digits.Count(t.most), digits.Counted(cells, "cell"))
	}
	return fmt.Sprintf("%s: %s to %s in each of %s", digits.Count(t.trials), digits.Count(t.least), digits.Count(t.most), digits.Counted(cells, "cell"))
}

func isAssumed(p model.Param) bool { return strings.HasPrefix(strings.ToLower(p.Origin), "assumed") }

// parameters lists every parameter: the varied, then those that were set, the assumed and the rest.
func parameters(r *montecarlo.Result) []answer.Section {
	if len(r.Params) == 0 {
		return nil
	}
	source := func(p model.Param) (rank int, origin string) {
		switch {
		case slices.Contains(r.Varied, p.Name):
			return 0, "varied"
		case r.Value(0, p.Name) != p.Default:
			return 1, "set; by default " + digits.Value(p.Default)
		case isAssumed(p):
			return 2, p.Origin
		}
		return 3, p.Origin
	}
	t := answer.Titled("parameter", "value", "origin", "meaning")
	assumed := 0
	for wanted := range 4 {
		for _, p := range r.Params {
			if rank, origin := source(p); rank == wanted {
				if t.Add(p.Name, valuesOf(r, p.Name), origin, p.Doc); rank == 2 {
					t.Last().Tone = answer.Doubt
					assumed++
				}
			}
		}
	}
	s := answer.Fixed("Parameters", answer.View{Table: t})
	if assumed > 0 {
		s.Intro = fmt.Sprintf("Assumed values are shaded (%d of %d). No source gives them, so a finding that rests on one is no surer than it is.", assumed, len(r.Params))
	}
	return []answer.Section{s}
}

// valuesOf lists the values that a parameter takes, shortening a long list.
func valuesOf(r *montecarlo.Result, name string) string {
	if !slices.Contains(r.Varied, name) {
		return digits.Value(r.Value(0, name))
	}
	var values []any
	seen := map[any]bool{}
	for cell := range r.Cells {
		if value := r.Value(cell, name); !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	sortValues(values)
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = digits.Value(value)
	}
	if n := len(texts); n > 8 {
		return fmt.Sprintf("%s, … %s (%s)", strings.Join(texts[:3], ", "), texts[n-1], digits.Counted(n, "value"))
	}
	return strings.Join(texts, ", ")
}

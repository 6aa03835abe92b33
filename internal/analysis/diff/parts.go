package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// place says which point, key or side the change is of.
func (c *Change) place(m montecarlo.Metric, was, is *montecarlo.Cell) {
	if m.Split.By != "" {
		c.Split = breakdown.SplitName(m.Split)
	}
	switch {
	case m.Part.Shape == model.Series:
		c.Point = &Point{Series: m.Part.Of, Axis: breakdown.AxisName(m.Part), At: m.Part.At}
		c.Point.Thin = breakdown.NewPoint(was, m).Thin() || breakdown.NewPoint(is, m).Thin()
	case m.Part.Of != "" && m.Part.Key != "":
		c.Key = &Key{Tally: m.Part.Of, Name: m.Part.Key}
	}
}

// subject names what is told and drawn together with the change: its series, its tally's parts, or only its metric.
func (c Change) subject() string {
	switch {
	case c.Point != nil:
		return answer.Within(c.Point.Series+" by "+c.Point.Axis, c.Split)
	case c.Key != nil:
		return answer.Within("the parts of "+c.Key.Tally, c.Split)
	}
	return c.Metric
}

// keyFinding tells of the parts of a tally, which come with the largest clear change first.
func keyFinding(changes []Change) string {
	largest := changes[0]
	sentence := fmt.Sprintf("Of %s, %s %s most%s: %s.", largest.subject(), largest.Key.Name, largest.verb(), largest.Where.Clause(), largest.fromTo())
	changed := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.Clear || c.Key.Name == largest.Key.Name })
	others, _ := answer.GroupBy(changed, func(c Change) string { return c.Key.Name })
	if len(others) > 0 {
		sentence += " " + answer.List(others) + " changed too."
	}
	return sentence
}

// partSections draws some series, or the parts of some tallies, a cell at a time.
func partSections(heading string, subjects [][]Change, draw func([]Change) answer.View) []answer.Section {
	if len(subjects) == 0 {
		return nil
	}
	wheres, _ := answer.GroupBy(slices.Concat(subjects...), func(c Change) string { return c.Where.String() })
	subject := subjectSelector(subjects)
	opening := subjects[subject.First]
	slices.SortFunc(wheres, compareNames)
	return []answer.Section{{
		Heading:   heading,
		Selectors: []answer.Selector{subject, answer.NewSelector("where", wheres, slices.Index(wheres, opening[0].Where.String()))},
		Size:      3 * len(opening) / len(wheres),
		View: func(choice []int) answer.View {
			all, where := subjects[choice[0]], wheres[choice[1]]
			changes := slices.DeleteFunc(slices.Clone(all), func(c Change) bool { return c.Where.String() != where })
			v := answer.View{Figure: plots.Figure{Chart: nothingInCommon}}
			if len(changes) > 0 {
				v = draw(changes)
			}
			v.File, v.Figure.Title = "diff "+all[0].subject(), answer.Within("Before and after: "+all[0].subject(), where)
			return v
		},
	}}
}

// courses draws a series before and after, over the difference, which shared luck makes far sharper than either.
func courses(changes []Change) answer.View {
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Point.At, b.Point.At) })
	first := changes[0]
	at := func(c Change) float64 { return c.Point.At }
	both := beforeAndAfterCurves(changes, first.Point.Axis, first.Point.Series, at)
	both.X.Log = false
	difference := plots.Curves{
		X: both.X, Y: answer.MetricAxis("after less before", first.Rate), Short: true, Rules: []plots.Rule{{Value: 0}},
		Series: []plots.Series{curve("", changes, at, func(c Change) answer.Estimate { return c.Difference })}, Colors: []plots.Color{plots.Black},
	}
	v := answer.View{Table: table(changes, first.Point.Axis, func(c Change) string { return digits.Full(c.Point.At) })}
	v.Figure.Chart = plots.Panels{Panels: []plots.Panel{{Chart: both}, {Title: "The change", Chart: difference}}}
	if slices.ContainsFunc(changes, func(c Change) bool { return c.Point.Thin }) {
		v.Figure.Note = "A dashed line has a value under half of the time, in one run or both."
	}
	return v
}

// parts draws a tally's parts before and after, the largest first.
func parts(changes []Change) answer.View {
	size := func(c Change) float64 { return max(c.Old.Value, c.New.Value) }
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(size(b), size(a)) })
	name := func(c Change) string { return c.Key.Name }
	chart := pairs(changes, changes[0].Key.Tally+answer.Note(!changes[0].Difference.Exact, " in a trial")+", on average", name)
	chart.Bars = true
	return answer.View{Table: table(changes, "part", name), Figure: plots.Figure{
		Note: "The change stands at the right." + answer.DrawnNote(len(changes), "largest"), Chart: chart,
	}}
}

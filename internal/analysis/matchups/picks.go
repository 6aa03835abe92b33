package matchups

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
)

// The metagame in words, and as a figure.

// leastPick is the pick rate below which a build counts as not picked.
const leastPick = 0.005

// hasPickRates is false for too many builds, and for an answer that an earlier release saved.
func (m *Matchups) hasPickRates() bool { return len(m.Builds) > 0 && m.Builds[0].PickRate != nil }

// byPickRate returns the places of the builds, the most picked first.
func (m *Matchups) byPickRate() []int {
	order := make([]int, len(m.Builds))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(m.Builds[b].PickRate.Value, m.Builds[a].PickRate.Value) })
	return order
}

// pickText writes a build's pick rate with the ends of its interval, which is seldom even. All builds get the same
// decimals, as the widest interval supports. A rate that is the same in every redraw stands alone.
func (m *Matchups) pickText(build Standing) string {
	rate := *build.PickRate
	if rate.High-rate.Low < leastPick/10 {
		return digits.Significant(100*rate.Value, 3) + "%"
	}
	places := 1
	if slices.ContainsFunc(m.Builds, func(b Standing) bool { return b.PickRate.High-b.PickRate.Low > 0.1 }) {
		places = 0
	}
	percent := func(share float64) string { return digits.Fixed(100*share, places) + "%" }
	return fmt.Sprintf("%s (%s to %s)", percent(rate.Value), percent(rate.Low), percent(rate.High))
}

// metagameFindings tells what players would pick, and which builds have no answer. Of two builds, the first finding has said it all.
func (m *Matchups) metagameFindings() []string {
	if len(m.Builds) == 2 {
		return nil
	}
	return slices.Concat(m.pickFindings(), m.cloneFindings(), m.noCounterFindings(), m.lopsidedFindings())
}

func (m *Matchups) pickFindings() []string {
	if !m.hasPickRates() {
		return []string{fmt.Sprintf("There are no pick rates for more than %d different builds.", mostInMetagame)}
	}
	var picked, never []string
	for _, i := range m.byPickRate() {
		switch build := m.Builds[i]; {
		case build.PickRate.Value >= leastPick:
			picked = append(picked, build.Name+" "+m.pickText(build))
		case build.PickRate.High < leastPick:
			never = append(never, build.Name)
		}
	}
	text := "Players who pick to win would settle on " + answer.List(picked)
	switch {
	case len(never) == len(m.Builds)-1:
		text = fmt.Sprintf("Players who pick to win would all take %s", m.Builds[m.byPickRate()[0]].Name)
	case len(never) > 0:
		text += ", and never take " + strings.Replace(answer.List(never), " and ", " or ", 1)
	}
	return []string{text + "." + answer.Note(m.Ambiguous, " Other mixes do as well"+answer.Note(!m.isExact(), " "+m.soFar())+", and this is the most even of them.")}
}

func (m *Matchups) cloneFindings() (findings []string) {
	clones := slices.DeleteFunc(slices.Clone(m.Builds), func(b Standing) bool { return b.CloneOf == "" })
	originals, groups := answer.GroupBy(clones, func(b Standing) string { return b.CloneOf })
	for i, group := range groups[:min(len(groups), mostOfAKind)] {
		names := []string{originals[i]}
		for _, clone := range group {
			names = append(names, clone.Name)
		}
		findings = append(findings, answer.List(names)+" score just the same against every build, so any picks are split evenly between them.")
	}
	return findings
}

// hasNoCounter reports whether no build clearly beats one.
func (m *Matchups) hasNoCounter(build int) bool { return len(m.opponents(build, -1)) == 0 }

func (m *Matchups) noCounterFindings() []string {
	var names []string
	isSure := true
	for i, build := range m.Builds {
		if !m.hasNoCounter(i) {
			continue
		}
		names = append(names, build.Name)
		for j, pair := range m.Pairs[i] {
			areClones := cmp.Or(build.CloneOf, build.Name) == cmp.Or(m.Builds[j].CloneOf, m.Builds[j].Name)
			isSure = isSure && (pair.Edge > 0 || pair.isEven() || areClones)
		}
	}
	hedge := answer.Note(!isSure, ", "+m.soFar())
	switch len(names) {
	case 0:
		return []string{"Every build has a counter."}
	case 1:
		return []string{names[0] + " has no counter" + hedge + "."}
	}
	return []string{answer.List(names) + " have no counter" + hedge + "."}
}

func (m *Matchups) lopsidedFindings() []string {
	var pairs [][2]int
	for i, row := range m.Pairs {
		for j, pair := range row {
			if pair.Lopsided && pair.Edge > 0 {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	score := func(pair [2]int) answer.Estimate { return m.Pairs[pair[0]][pair[1]].Score }
	slices.SortStableFunc(pairs, func(a, b [2]int) int { return cmp.Compare(score(b).Value, score(a).Value) })
	var worst []string
	for _, pair := range pairs[:min(len(pairs), mostOfAKind)] {
		worst = append(worst, fmt.Sprintf("%s over %s (%s)", m.Builds[pair[0]].Name, m.Builds[pair[1]].Name, score(pair).Brief(true)))
	}
	n := len(m.Builds)
	return []string{fmt.Sprintf("%s of %s %s lopsided, past %s: %s%s.", digits.Count(len(pairs)), digits.Counted(n*(n-1)/2, "pair"),
		answer.Either(float64(len(pairs)-1), "are", "is"), answer.Given(lopsidedScore, true), answer.Note(len(pairs) > len(worst), "most of all "), answer.List(worst))}
}

// metagameSection draws the pick rates.
func (m *Matchups) metagameSection() answer.Section {
	v := answer.View{File: "pick rates", Table: answer.Titled("build", "pick rate", "countered by", "note")}
	v.Table.Columns[1].Figures = true
	chart := plots.Intervals{X: answer.MetricAxis("pick rate", true), Bars: true, Whisker: answer.IntervalName}
	for _, i := range m.byPickRate() {
		build, colour := m.Builds[i], plots.Blue
		if m.hasNoCounter(i) {
			colour = plots.Vermilion
			chart.Keys = []plots.Key{{Name: "no build " + answer.Note(!m.isExact(), "clearly ") + "beats it", Color: colour}}
		}
		id := v.Table.Add(build.Name, m.pickText(build), strings.Join(m.opponents(i, -1), ", "), answer.Note(build.CloneOf != "", "a clone of "+build.CloneOf))
		chart.Rows = append(chart.Rows, plots.Row{Name: build.Name, Note: m.pickText(build), Estimates: []plots.Estimate{answer.Dot(*build.PickRate, colour, id)}})
	}
	chart.Rows = answer.Drawn(chart.Rows)
	v.Figure = plots.Figure{
		Title: "What players who pick to win would settle on",
		Note:  "No build scores over 50% against this mix, so nobody gains by changing their pick." + answer.DrawnNote(len(m.Builds), "most picked"),
		Chart: chart,
	}
	return answer.Fixed("Metagame", v)
}

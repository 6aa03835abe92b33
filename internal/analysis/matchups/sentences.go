package matchups

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
)

// mostOfAKind is the most cycles, and the most groups of dominated builds, that get a sentence each.
const mostOfAKind = 3

func (m *Matchups) findings() []string {
	return slices.Concat(m.topFindings(), m.counterFindings(), m.metagameFindings(), []string{m.seatFinding()})
}

// opponents returns the builds against which one has the given edge.
func (m *Matchups) opponents(build, edge int) []string {
	var names []string
	for j, pair := range m.Pairs[build] {
		if j != build && pair.Edge == edge {
			names = append(names, m.Builds[j].Name)
		}
	}
	return names
}

// champion returns the build that clearly beats every other, or −1. It need not have the highest score.
func (m *Matchups) champion() int {
	for build := range m.Builds {
		if len(m.opponents(build, 1)) == len(m.Builds)-1 {
			return build
		}
	}
	return -1
}

// topFindings says which build is on top, and what it is made of.
func (m *Matchups) topFindings() []string {
	best, second := m.Builds[0], m.Builds[1]
	if champion := m.champion(); champion >= 0 {
		return m.championFindings(champion)
	}
	if m.Lead.IsTie() {
		var level []string
		for _, build := range m.Builds {
			if build.Score.Is(best.Score.Value, true) || len(level) < 2 {
				level = append(level, build.Name)
			}
		}
		return []string{fmt.Sprintf("%s tie exactly as the strongest, each scoring %s against the field.", answer.List(level), best.Score.Text(true))}
	}
	if m.Lead.Side(0) == 0 {
		return []string{fmt.Sprintf("The strongest build is too close to call: %s scores %s against the field, and %s %s.",
			best.Name, best.Score.Text(true), second.Name, second.Score.Text(true))}
	}
	catch := "it does not clearly beat " + answer.List(m.opponents(0, 0))
	if m.isExact() && m.hedge() == "." {
		catch = "it only draws level with " + answer.List(m.opponents(0, 0))
	}
	if counters := m.opponents(0, -1); len(counters) > 0 {
		catch = "it loses to " + answer.List(counters)
	}
	strongest := fmt.Sprintf("%s is strongest, but %s. It scores %s against the field, %s ahead of %s.",
		best.Name, catch, best.Score.Text(true), answer.Amount(m.Lead, true), second.Name)
	return append([]string{strongest}, analysis.MadeOf(best.Name, best.Makeup)...)
}

func (m *Matchups) championFindings(champion int) []string {
	build := m.Builds[champion]
	closest := -1
	for j, pair := range m.Pairs[champion] {
		if j != champion && (closest < 0 || cmp.Less(pair.Score.Value, m.Pairs[champion][closest].Score.Value)) {
			closest = j
		}
	}
	rival, score := m.Builds[closest].Name, m.Pairs[champion][closest].Score
	findings := []string{fmt.Sprintf("%s beats every other build. It scores %s against the field, and %s against %s, its closest rival.",
		build.Name, build.Score.Text(true), score.Text(true), rival)}
	if len(m.Builds) == 2 {
		findings[0] = fmt.Sprintf("%s beats %s, scoring %s.", build.Name, rival, score.Text(true))
	}
	findings = append(findings, analysis.MadeOf(build.Name, build.Makeup)...)
	if champion != 0 && m.Lead.Side(0) != 0 {
		findings = append(findings, fmt.Sprintf("%s scores more against the field, %s, by winning its other fights more heavily.",
			m.Builds[0].Name, m.Builds[0].Score.Text(true)))
	}
	return findings
}

// counterFindings tells of cycles and dominated builds. Of two builds, the first finding has said it all.
func (m *Matchups) counterFindings() []string {
	if len(m.Builds) == 2 {
		return nil
	}
	var findings []string
	for _, cycle := range m.Cycles[:min(len(m.Cycles), mostOfAKind)] {
		findings = append(findings, fmt.Sprintf("Counter cycle: %s beats %s.", cycle[0],
			strings.Join(append(slices.Clone(cycle[1:]), cycle[0]), ", which beats ")))
	}
	dominated := m.dominatedFindings()
	switch {
	case len(m.Cycles) == 0 && len(dominated) == 0:
		return []string{"No build is dominated, and there is no counter cycle" + m.hedge()}
	case len(m.Cycles) == 0:
		return append(dominated, "There is no counter cycle"+m.hedge())
	case len(dominated) == 0:
		return append(findings, "No build is dominated"+m.hedge())
	}
	return append(findings, dominated...)
}

// dominatedFindings has a sentence for the builds that the same others dominate, the weakest first.
func (m *Matchups) dominatedFindings() []string {
	dominated := slices.DeleteFunc(slices.Clone(m.Builds), func(b Standing) bool { return len(b.DominatedBy) == 0 })
	slices.Reverse(dominated)
	_, groups := answer.GroupBy(dominated, func(b Standing) string { return strings.Join(b.DominatedBy, "\x00") })
	var findings, rest []string
	for i, group := range groups {
		var names []string
		for _, build := range group {
			names = append(names, build.Name)
		}
		verb := "is dominated: it"
		if len(names) > 1 {
			verb = "are dominated: each"
		}
		if i >= mostOfAKind {
			rest = append(rest, names...)
			continue
		}
		findings = append(findings, fmt.Sprintf("%s %s loses to %s, and does no better against any other build.",
			answer.List(names), verb, answer.List(group[0].DominatedBy)))
	}
	if len(rest) > 0 {
		findings = append(findings, fmt.Sprintf("Also dominated: %s.", answer.List(rest)))
	}
	return findings
}

// hedge ends a sentence that is sure only if every pair has a clear winner.
func (m *Matchups) hedge() string {
	for i, row := range m.Pairs {
		if slices.ContainsFunc(row[:i], Matchup.isUnsure) {
			return ", " + m.soFar() + "."
		}
	}
	return "."
}

func (m *Matchups) seatFinding() string {
	if m.FirstMove.IsTie() {
		return "Neither seat has an advantage."
	}
	if m.FirstMove.Side(0) == 0 {
		return fmt.Sprintf("Neither seat has a clear advantage: a's edge over b is %s percentage points.", m.FirstMove.Times(100).Signed(false))
	}
	return fmt.Sprintf("The seat matters: seat a wins %s often than seat b, by %s.",
		answer.Either(m.FirstMove.Value, "more", "less"), answer.Amount(m.FirstMove, true))
}

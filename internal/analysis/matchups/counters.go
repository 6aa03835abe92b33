package matchups

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
)

// cycles returns the shortest counter cycle through each build that is in one.
func (m *Matchups) cycles() [][]string {
	var found [][]int
	for start := range m.Builds {
		cycle := m.shortestCycle(start)
		if cycle == nil {
			continue
		}
		strongest := slices.Index(cycle, slices.Min(cycle))
		found = append(found, slices.Concat(cycle[strongest:], cycle[:strongest]))
	}
	slices.SortFunc(found, slices.Compare)
	var named [][]string
	for _, cycle := range slices.CompactFunc(found, slices.Equal) {
		names := make([]string, len(cycle))
		for i, build := range cycle {
			names[i] = m.Builds[build].Name
		}
		named = append(named, names)
	}
	return named
}

// shortestCycle searches breadth first along clear wins.
func (m *Matchups) shortestCycle(start int) []int {
	reached := map[int]bool{start: true}
	for paths := [][]int{{start}}; len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		for next, pair := range m.Pairs[path[len(path)-1]] {
			switch {
			case pair.Edge <= 0:
			case next == start:
				return path
			case !reached[next]:
				reached[next] = true
				paths = append(paths, append(slices.Clone(path), next))
			}
		}
	}
	return nil
}

// hedge ends a sentence that is sure only if every pair has a clear winner.
func (m *Matchups) hedge() string {
	for i, row := range m.Pairs {
		if slices.ContainsFunc(row[:i], func(pair Matchup) bool { return pair.Edge == 0 }) {
			return ", as far as these trials show."
		}
	}
	return "."
}

func (m *Matchups) findings() []string {
	const mostOfAKind = 3
	best, second := m.Builds[0], m.Builds[1]
	findings := []string{fmt.Sprintf("%s is strongest, scoring %s against the field: ahead of %s by %s.",
		best.Name, best.Score.Text(true), second.Name, answer.Amount(m.Lead, true))}
	if m.Lead.Side(0) == 0 {
		findings[0] = fmt.Sprintf("The strongest build is too close to call: %s scores %s against the field, and %s %s.",
			best.Name, best.Score.Text(true), second.Name, second.Score.Text(true))
	}
	for _, cycle := range m.Cycles[:min(len(m.Cycles), mostOfAKind)] {
		findings = append(findings, fmt.Sprintf("Counter cycle: %s beats %s.", cycle[0],
			strings.Join(append(slices.Clone(cycle[1:]), cycle[0]), ", which beats ")))
	}
	if len(m.Cycles) == 0 && len(m.Builds) > 2 {
		findings = append(findings, "There is no counter cycle"+m.hedge())
	}
	var dominated []string
	for _, build := range slices.Backward(m.Builds) {
		if len(build.DominatedBy) == 0 {
			continue
		}
		dominated = append(dominated, build.Name)
		if len(dominated) <= mostOfAKind {
			findings = append(findings, fmt.Sprintf("%s is dominated: it loses to %s, and does no better against any other build.",
				build.Name, answer.List(build.DominatedBy)))
		}
	}
	switch {
	case len(dominated) == 0:
		findings = append(findings, "No build is dominated"+m.hedge())
	case len(dominated) > mostOfAKind:
		findings = append(findings, fmt.Sprintf("Also dominated: %s.", answer.List(dominated[mostOfAKind:])))
	}
	if m.FirstMove.Side(0) == 0 {
		return append(findings, fmt.Sprintf("The first-move advantage is too close to call: seat a's wins less seat b's are %s of all fights.", m.FirstMove.Signed(true)))
	}
	return append(findings, fmt.Sprintf("First-move advantage: seat a wins %s often than seat b, by %s.",
		answer.Either(m.FirstMove.Value, "more", "less"), answer.Amount(m.FirstMove, true)))
}

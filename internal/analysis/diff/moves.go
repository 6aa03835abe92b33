package diff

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
	"github.com/swingset/swingset/montecarlo"
)

// moves returns the breakpoints that moved, appeared or went, the largest first.
func moves(before, after Run) []Move {
	var order []string
	families := map[string]*[2][]*breakpoints.Breakpoint{}
	for side, run := range []Run{before, after} {
		for i := range run.Breakpoints {
			b := &run.Breakpoints[i]
			if families[familyOf(b)] == nil {
				order = append(order, familyOf(b))
				families[familyOf(b)] = new([2][]*breakpoints.Breakpoint)
			}
			families[familyOf(b)][side] = append(families[familyOf(b)][side], b)
		}
	}
	searched := [2]map[string]breakpoints.Line{linesOf(before.Result), linesOf(after.Result)}
	// inView reports whether a run could have shown a breakpoint that only the other has.
	inView := func(b *breakpoints.Breakpoint, side int, run Run) bool {
		l, found := searched[side][lineKey(b.Parameter, b.Where)]
		_, err := run.Result.Metric(b.Metric)
		return found && err == nil && l.X[0] <= b.Low && b.High <= l.X[len(l.X)-1]
	}
	var found []Move
	for _, family := range order {
		for _, move := range align(families[family][0], families[family][1]) {
			switch was, is := move.Old, move.New; {
			case was == nil && inView(is, 0, before):
				move.Finding = fmt.Sprintf("A new %s: %s", is.Kind, is.Finding)
			case is == nil && inView(was, 1, after):
				move.Finding = fmt.Sprintf("This %s no longer shows: %s", was.Kind, was.Finding)
			case was != nil && is != nil && (was.High <= is.Low || is.High <= was.Low):
				move.Finding = fmt.Sprintf("The %s in %s%s moved: it was %s, and is now between %s and %s.",
					is.Kind, is.Metric, is.Where.Clause(), was.Between(), digits.Full(is.Low), digits.Full(is.High))
			default:
				continue
			}
			found = append(found, move)
		}
	}
	size := func(m Move) float64 { return cmp.Or(m.New, m.Old).Size }
	slices.SortStableFunc(found, func(a, b Move) int { return cmp.Compare(size(b), size(a)) })
	return found
}

func lineKey(parameter string, where answer.Settings) string {
	sorted := slices.SortedFunc(slices.Values(where), func(a, b answer.Setting) int { return strings.Compare(a.Name, b.Name) })
	return parameter + "\x00" + answer.Settings(sorted).Key()
}

func linesOf(result *montecarlo.Result) map[string]breakpoints.Line {
	lines := map[string]breakpoints.Line{}
	for _, l := range breakpoints.Lines(result) {
		lines[lineKey(l.Parameter, l.Where)] = l
	}
	return lines
}

// familyOf returns a key shared by breakpoints of one kind and direction on one curve.
func familyOf(b *breakpoints.Breakpoint) string {
	if b.Overtaken != nil {
		return fmt.Sprintf("%q %q %q", b.Metric, lineKey(b.Parameter, b.Where), *b.Overtaken)
	}
	return fmt.Sprintf("%q %q %s %d", b.Metric, lineKey(b.Parameter, b.Where), b.Kind, analysis.SignOf(b.Change.Value))
}

// align pairs two lists of breakpoints without changing their order along the parameter.
// It prefers partners of like size and level, and then near ones: when every step
// of a staircase moves, the nearest step is often not the same one.
func align(before, after []*breakpoints.Breakpoint) []Move {
	const unmatched = 0.5
	low, high := math.Inf(1), math.Inf(-1)
	for _, side := range [][]*breakpoints.Breakpoint{before, after} {
		slices.SortFunc(side, func(a, b *breakpoints.Breakpoint) int { return cmp.Compare(a.Low, b.Low) })
		for _, b := range side {
			low, high = min(low, b.Low), max(high, b.High)
		}
	}
	// cost[i][j] is the least for before[i:] and after[j:].
	cost := make([][]float64, len(before)+1)
	for i := len(before); i >= 0; i-- {
		cost[i] = make([]float64, len(after)+1)
		for j := len(after); j >= 0; j-- {
			if i == len(before) || j == len(after) {
				cost[i][j] = unmatched * float64(len(before)-i+len(after)-j)
			} else {
				cost[i][j] = min(cost[i+1][j+1]+unlikeness(before[i], after[j], high-low), cost[i+1][j]+unmatched, cost[i][j+1]+unmatched)
			}
		}
	}
	var pairs []Move
	for i, j := 0, 0; i < len(before) || j < len(after); {
		switch {
		case i < len(before) && cost[i][j] == cost[i+1][j]+unmatched:
			pairs = append(pairs, Move{Old: before[i]})
			i = i + 1
		case j < len(after) && cost[i][j] == cost[i][j+1]+unmatched:
			pairs = append(pairs, Move{New: after[j]})
			j = j + 1
		default:
			pairs = append(pairs, Move{Old: before[i], New: after[j]})
			i = i + 1
			j = j + 1
		}
	}
	return pairs
}

// unlikeness is under 1, so that two lone breakpoints always pair. A step is known mainly by the level that it crosses.
func unlikeness(a, b *breakpoints.Breakpoint, extent float64) float64 {
	share := func(x, of float64) float64 { return min(math.Abs(x)/max(of, math.SmallestNonzeroFloat64), 1) }
	level := share(a.Before.Value+a.After.Value-b.Before.Value-b.After.Value, math.Abs(a.Change.Value)+math.Abs(b.Change.Value))
	if a.SlopeAfter != nil || a.Kind == breakpoints.Crossover {
		level = 0
	}
	sum := float64(0.6*level) + float64(0.15*share(a.Size-b.Size, max(a.Size, b.Size))) + float64(0.2*share(a.Low-b.Low, extent))
	if a.Low < b.High && b.Low < a.High {
		return sum / 3
	}
	return sum
}

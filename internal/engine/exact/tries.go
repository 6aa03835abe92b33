package exact

import (
	"errors"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// answer solves for all the metrics at once, or else for each by itself, which may need far fewer states.
// Which way is better shows only by trying, so it tries both for a short while before it tries either for long.
func (s *solver) answer(by []string) (*odds.Answer, error) {
	all := make([]int, len(s.cell.Metrics))
	for i := range all {
		all[i] = i
	}
	type try struct {
		work     int
		together bool
	}
	tries := []try{{maxWork / 30, true}, {maxWork / 12, false}, {maxWork, true}, {maxWork, false}}
	if len(all) < 2 {
		tries = []try{{maxWork, true}}
	}
	var result *solution
	var err error
	for k, t := range tries {
		if t.work < maxWork && !t.together && s.sharesOneState(all) {
			continue
		}
		result, err = s.solveAll(all, by, t.work, t.together, approach{useCounters: true, hasFallback: k+1 < len(tries), isBrief: t.work < maxWork})
		if _, isOverrun := errors.AsType[*overrun](err); !isOverrun || s.work > maxWork/2 {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	for _, i := range all {
		for _, useCounters := range []bool{true, false} {
			if !result.mayImprove(i, useCounters) || s.work > maxWork/4 {
				continue
			}
			var one *solution
			err := s.attempt(maxWork/20, func() { one = s.solveFor([]int{i}, by, approach{useCounters: useCounters}) })
			if err == nil && one.improves(result, i) {
				result = result.with(one, i)
			}
		}
	}
	return result.answer(s)
}

// sharesOneState reports whether the first metric alone plainly needs all the loops' variables that the metrics need together.
func (s *solver) sharesOneState(all []int) (shares bool) {
	variables := func(wanted []int) (count int) {
		t := translate(s.program, s.budget)
		var columns []column
		for _, i := range wanted {
			columns = append(columns, t.columnsOf(s.cell.Metrics, i)...)
		}
		r := &run{solver: s, approach: approach{useCounters: true}, columns: columns}
		p := settle(t.plan, columns).withResults(nil)
		r.report(p)
		for _, n := range p.layOut().all {
			count += int(truth(n.op == ir.Carry))
		}
		return count
	}
	isDeck := func(n ir.Node) bool { return n.Op == ir.Deck || n.Op == ir.Shuffle }
	err := s.attempt(maxWork/30, func() {
		alone := variables(all[:1])
		shares = alone > 0 && alone == variables(all) && !slices.ContainsFunc(s.program.Nodes, isDeck)
	})
	return err == nil && shares
}

func (s *solver) solveAll(all []int, by []string, work int, together bool, how approach) (result *solution, err error) {
	if together {
		err = s.attempt(work, func() { result = s.solveFor(all, by, how) })
		return result, err
	}
	for _, i := range all {
		var one *solution
		if err := s.attempt(work, func() { one = s.solveFor([]int{i}, by, how) }); err != nil {
			return nil, err
		}
		result = result.with(one, i)
	}
	return result, nil
}

// with returns the solution with one metric taken from another. It may be nil before.
func (s *solution) with(other *solution, i int) *solution {
	if s == nil {
		return other
	}
	s.Unexplored = max(s.Unexplored, other.Unexplored)
	s.metrics[i], s.wasJoint[i], s.counted[i] = other.metrics[i], false, other.counted[i]
	for k, group := range s.Groups {
		isLike := func(g odds.Group) bool { return g.By == group.By && g.Value == group.Value && g.Label == group.Label }
		s.groups[k][i] = nil
		if found := slices.IndexFunc(other.Groups, isLike); found >= 0 {
			s.groups[k][i] = other.groups[found][i]
		}
	}
	return s
}

// widthOf returns how far apart the widest bounds of any of the means are, for its size.
func widthOf(metrics []odds.Metric) (widest float64) {
	for _, m := range metrics {
		if math.IsInf(m.Mean.High-m.Mean.Low, 1) {
			return math.Inf(1)
		}
		if width := (m.Mean.High - m.Mean.Low) / math.Abs(m.Mean.Value); width > widest {
			widest = width
		}
	}
	return widest
}

func isUnlisted(m odds.Metric) bool { return m.Kind == model.Number && m.Tail == 1 }

// isNarrow reports whether a metric's values may be few enough to list. A variance that rounding has swamped is small.
func isNarrow(m odds.Metric) bool {
	return m.Variance < 1e8 || math.IsNaN(m.Variance) && !math.IsInf(m.Mean.High-m.Mean.Low, 1)
}

// mayImprove reports whether solving for a metric alone could bound its mean, or doing so with no counters could list its values.
func (s *solution) mayImprove(i int, useCounters bool) bool {
	if useCounters {
		return s.wasJoint[i] && s.Unexplored > 0 && widthOf(s.metrics[i]) > 1e-10 && s.metrics[i][0].Kind != model.Rate
	}
	return s.counted[i] && slices.ContainsFunc(s.metrics[i], func(m odds.Metric) bool { return isUnlisted(m) && isNarrow(m) })
}

// improves reports whether s has better figures for a metric than an earlier solution. If it only lists the values of a counter, it takes over the earlier moments.
func (s *solution) improves(earlier *solution, i int) bool {
	if len(s.metrics[i]) != len(earlier.metrics[i]) || len(s.groups) != len(earlier.groups) {
		return false
	}
	if widthOf(s.metrics[i]) <= widthOf(earlier.metrics[i]) && (s.counted[i] || !earlier.counted[i]) {
		return widthOf(s.metrics[i]) < math.Inf(1)
	}
	if s.counted[i] || !earlier.counted[i] {
		return false
	}
	keepMoments := func(listed, counted []odds.Metric) {
		for k := range min(len(listed), len(counted)) {
			listed[k].Mean = counted[k].Mean
			listed[k].Variance = either(math.IsNaN(counted[k].Variance), listed[k].Variance, counted[k].Variance)
		}
	}
	keepMoments(s.metrics[i], earlier.metrics[i])
	for k := range s.groups {
		keepMoments(s.groups[k][i], earlier.groups[k][i])
	}
	return true
}

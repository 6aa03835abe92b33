package exact

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// A solution has some of a cell's metrics, by their indexes there.
type solution struct {
	odds.Answer // with no metrics, in itself or in its groups
	metrics     map[int][]odds.Metric
	groups      []map[int][]odds.Metric
	// wasJoint marks the metrics that were solved along with others, and counted those that follow from counters.
	wasJoint, counted map[int]bool
}

// maxGroups bounds the values of a metric that others are split by, and those of a label.
const maxGroups = 256

func (s *solver) solveFor(wanted []int, by []string, how approach) *solution {
	s.parts = map[string]*part{}
	t, metrics := translate(s.program, s.budget), s.cell.Metrics
	var columns, splits []column
	firsts := map[int]int{}
	for _, i := range wanted {
		firsts[i], columns = len(columns), append(columns, t.columnsOf(metrics, i)...)
	}
	splitBy := s.splitters(by)
	for _, i := range splitBy {
		split := t.columnsOf(metrics, i)[0]
		split.value = t.merge(split.present, split.value, t.no)
		splits = append(splits, split)
	}
	r := s.run(t.plan, columns, splits, how)

	result := &solution{wasJoint: map[int]bool{}, counted: map[int]bool{}}
	r.describeStops(&result.Answer)
	read := func(v *view, except string) map[int][]odds.Metric {
		found := map[int][]odds.Metric{}
		for _, i := range wanted {
			if metrics[i].Name != except || metrics[i].IsList {
				found[i] = v.metrics(metrics[i], firsts[i])
			}
			result.wasJoint[i], result.counted[i] = len(wanted) > 1, r.columns[firsts[i]].atEnd
		}
		return found
	}
	result.metrics = read(r.whole(), "")
	for k, i := range splitBy {
		for _, group := range r.groupsBy(metrics[i], k) {
			v := r.view(func(results []float64) bool { return results[2*k] != 0 && isSame(results[2*k+1], group.Value) })
			group.Probability = v.probability
			if metrics[i].Kind == model.Label {
				group.Value = 0
			}
			result.Groups, result.groups = append(result.Groups, group), append(result.groups, read(v, group.By))
		}
	}
	return result
}

func isSame(a, b float64) bool { return a == b || math.Float64bits(a) == math.Float64bits(b) }

// splitters returns the indexes of the named metrics.
func (s *solver) splitters(by []string) (indexes []int) {
	for _, name := range by {
		for i, m := range s.cell.Metrics {
			isPoint := m.IsList && len(name) > len(m.Name) && name[:len(m.Name)+1] == m.Name+"["
			if isPoint || m.Name == name && m.Kind == model.Ratio {
				panic(abort{&odds.Refusal{At: s.cell.At, Reason: "the metrics cannot be split by " + name, Advice: "report a bool, a label or a small int to split by"}})
			}
			if m.Name == name && !m.IsList {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// groupsBy lists the values of the k-th split. A label's Value is still its box.
func (r *run) groupsBy(m Metric, k int) (groups []odds.Group) {
	for _, e := range r.ends {
		if e.fate != finished || e.results[2*k] == 0 {
			continue
		}
		group := odds.Group{By: m.Name, Value: either(e.results[2*k+1] == 0, 0, e.results[2*k+1])}
		if slices.ContainsFunc(groups, func(g odds.Group) bool { return isSame(g.Value, group.Value) }) {
			continue
		}
		if len(groups) == maxGroups {
			reason := fmt.Sprintf("%s has over %d values, which is too many to split by", m.Name, maxGroups)
			panic(abort{&odds.Refusal{At: r.cell.At, Reason: reason, Advice: "split by a bool, a label or a small int"}})
		}
		if m.Kind == model.Label {
			group.Label, _ = r.cell.Env.Label(group.Value)
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b odds.Group) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Value, b.Value)) })
	return groups
}

// describeStops says what becomes of the trials that do not finish, or gives up if they leave no answer.
func (r *run) describeStops(answer *odds.Answer) {
	slices.SortStableFunc(r.stopped, func(a, b outcome) int { return cmp.Compare(b.probability, a.probability) })
	var traps Traps
	for _, stop := range r.stopped {
		if stop.fate == trapped {
			traps.All = append(traps.All, Trap{r.solver.place(stop.at), stop.probability})
		}
	}
	if traps.All != nil {
		panic(abort{&traps})
	}
	for _, stop := range r.stopped {
		switch {
		case stop.fate == endless:
			answer.Endless += stop.probability
			answer.EndlessAt = cmp.Or(answer.EndlessAt, r.solver.place(stop.at))
		case r.unexplored <= either(r.isBrief, 1e-14, 10*maxUnexplored), stop.fate == tooLarge && r.unexplored <= maxUnexplored:
		case stop.fate == tooLarge:
			reason := fmt.Sprintf("with a probability of %.3g, a number, a list or the depth of calls grows past what can be compiled", stop.probability)
			r.refuse(stop.at, reason, "keep ints under 2^53, write recursion as a loop, or sample these rules")
		default:
			panic(abort{&overrun{at: stop.at}})
		}
	}
	answer.Endless, answer.Unexplored = min(answer.Endless, 1), r.unexplored
}

func (s *solution) answer(by *solver) (*odds.Answer, error) {
	answer := s.Answer
	answer.States = int64(by.states)
	for i := range by.cell.Metrics {
		answer.Metrics = append(answer.Metrics, s.metrics[i]...)
		for k := range answer.Groups {
			answer.Groups[k].Metrics = append(answer.Groups[k].Metrics, s.groups[k][i]...)
		}
	}
	earlier := map[string]odds.Metric{}
	for _, m := range answer.Metrics {
		if other, clashes := earlier[m.Name]; clashes {
			err := fmt.Errorf("%s: metric %q is a %s in some trials and a %s in others", by.cell.At, m.Name, other.Kind, m.Kind)
			return nil, &odds.Failure{Probability: min(m.Present, other.Present), Err: err}
		}
		if len(m.Labels) > maxGroups {
			return nil, fmt.Errorf("%s: metric %q has over %d labels", by.cell.At, m.Name, maxGroups)
		}
		earlier[m.Name] = m
	}
	return &answer, nil
}

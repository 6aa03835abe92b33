package exact

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/model"
)

// isKey reports whether m is a key of a tally. Its first column is 0 where the key is missing, and its second is present only where it is not.
func isKey(m Metric) bool { return m.Part.Shape == model.Tally && m.Part.Key != "" }

// columnsOf returns the columns of the cell's i-th metric.
func (t *translator) columnsOf(metrics []Metric, i int) []column {
	m, output := metrics[i], i
	for _, earlier := range metrics[:i] {
		output += int(truth(earlier.Kind == model.Ratio))
	}
	absent := t.constant(math.NaN())
	if m.Kind == model.Label || m.IsList {
		absent = t.no
	}
	at := func(output int) column {
		v := t.program.Outputs[output].Value
		present, value := t.unwrap(t.moved(v), absent, map[*node][2]*node{})
		if value.isLazy && t.lazy[v]&lazyCard != 0 && present != t.no {
			value = t.add(node{op: opReveal, in: []*node{value}, guard: present, traits: traits{isLazy: t.lazy[v]&lazyUniform != 0}}, t.top)
		}
		return column{present: present, value: value, isList: m.IsList}
	}
	switch {
	case m.Kind == model.Ratio:
		return []column{at(output), at(output + 1)}
	case isKey(m):
		part := m.Part
		part.Key = ""
		key, total := at(output), column{present: t.no}
		if i := slices.IndexFunc(metrics, func(m Metric) bool { return m.Part == part }); i >= 0 {
			total = t.columnsOf(metrics, i)[0]
		}
		return []column{{present: total.present, value: t.merge(key.present, key.value, t.no)}, {present: key.present, value: t.no}}
	}
	return []column{at(output)}
}

// unwrap splits an output into whether it is reported, and its value if so.
func (t *translator) unwrap(n, absent *node, done map[*node][2]*node) (present, value *node) {
	known, ok := done[n]
	switch {
	case n == absent:
		return t.no, t.no
	case n.op != ir.Merge:
		return t.yes, n
	case ok:
		return known[0], known[1]
	}
	hasNew, newValue := t.unwrap(n.in[1], absent, done)
	hasOld, oldValue := t.unwrap(n.in[2], absent, done)
	t.at = n.at
	present, value = t.merge(n.in[0], hasNew, hasOld), t.merge(n.in[0], newValue, oldValue)
	switch t.no {
	case hasOld:
		value = newValue
	case hasNew:
		value = oldValue
	}
	done[n] = [2]*node{present, value}
	return present, value
}

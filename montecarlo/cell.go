package montecarlo

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

// probeTrials is the number of first trials by which a cell may be abandoned.
const probeTrials = 256

// A Cell holds what was seen with one set of parameter values. It is read-only.
type Cell struct {
	Trials          int64  // played, the unfinished included
	Unfinished      int64  // trials that passed the step limit
	FirstUnfinished int64  // the lowest of them
	UnfinishedAt    string // the "file:line" where that one was stopped

	Abandoned bool // over half of its first 256 trials were unfinished
	Imprecise bool // it reached its cap before the plan's precision, or before a rare roll had shown

	metrics []cellMetric // sorted
	by      []string     // the plan's

	solution *solution // nil unless it is exact
}

// A metricKey includes the kind and the role so that a change of either can be held,
// and then reported at the same trial however the work was shared.
type metricKey struct {
	name string // with its split, as in "rounds|win=true"
	kind model.Kind
	role unique.Handle[role]
}

// A role says what a metric is a part of, and which trials it is limited to.
type role struct {
	part  model.Part
	split Split
}

var alone = unique.Make(role{})

func (r role) isTotal() bool { return r.part.Shape == model.Tally && r.part.Key == "" }

func (r role) isKey() bool { return r.part.Shape == model.Tally && r.part.Key != "" }

// totalName names the total of a key's tally, over the same trials.
func (r role) totalName() string {
	return model.Part{Shape: model.Tally, Of: r.part.Of}.Name() + r.split.suffix()
}

// A cellMetric is the values that a metric took. Those of a tally's key leave out the trials
// that lacked it, whose zeros are added when it is read: so a key may turn up at any time.
type cellMetric struct {
	metricKey
	summary *distributions.Summary
	gap     int64 // the lowest trial that had the tally but not this key
}

const noGap = -1

func compareMetrics(a, b cellMetric) int {
	order := cmp.Or(strings.Compare(a.name, b.name), cmp.Compare(a.kind, b.kind))
	if order != 0 || a.role == b.role {
		return order
	}
	return compareRoles(a.role.Value(), b.role.Value())
}

func compareRoles(a, b role) int {
	return cmp.Or(cmp.Compare(a.part.Shape, b.part.Shape), strings.Compare(a.part.Of, b.part.Of),
		strings.Compare(a.part.Axis, b.part.Axis), strings.Compare(a.split.By, b.split.By))
}

// valueName names the row of one value of a label: "outcome=draw", or "outcome=draw|first=true".
func (m cellMetric) valueName(value string) string {
	suffix := m.role.Value().split.suffix()
	return strings.TrimSuffix(m.name, suffix) + "=" + value + suffix
}

// Metric returns the summary of a metric by its row's name, such as "swings", "outcome=draw",
// "gold[3]", "damage.fire" or "rounds|win=true". A tally's own name gives its total.
// The summary is empty if the cell has no values for that name.
func (c *Cell) Metric(name string) *distributions.Summary {
	m, found := c.find(name)
	switch {
	case found && m.gap == noGap:
		return m.summary
	case found:
		return m.summary.WithZeros(c.Metric(m.role.Value().totalName()), m.gap)
	}
	m, rest, found := c.owner(name)
	switch {
	case !found:
		return new(distributions.Summary)
	case m.kind == model.Label:
		return m.summary.Share(rest)
	}
	return new(distributions.Summary).WithZeros(m.summary, m.summary.FirstTrial())
}

// owner returns the label or the tally of which name would be a value or a key, and that value or key.
func (c *Cell) owner(name string) (owner cellMetric, rest string, found bool) {
	for _, m := range c.metrics {
		if m.kind != model.Label && !m.role.Value().isTotal() {
			continue
		}
		role := m.role.Value()
		prefix := role.part.Of + "."
		if m.kind == model.Label {
			prefix = strings.TrimSuffix(m.name, role.split.suffix()) + "="
		} else if role.part.Of == "" {
			prefix = ""
		}
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		rest, hasSuffix := strings.CutSuffix(rest, role.split.suffix())
		namesSplit := func(by string) bool { return strings.Contains(rest, "|"+by+"=") }
		if hasPrefix && hasSuffix && !slices.ContainsFunc(c.by, namesSplit) {
			return m, rest, true
		}
	}
	return cellMetric{}, "", false
}

// Only returns a copy of the cell with no metric but those named, as [Cell.Metric] names them.
func (c *Cell) Only(names ...string) *Cell {
	kept := slices.Clone(names)
	for _, name := range names {
		if owner, _, isOwned := c.owner(name); isOwned {
			kept = append(kept, owner.name)
		}
	}
	narrow := *c
	narrow.metrics = nil
	for _, m := range c.metrics {
		if slices.Contains(kept, m.name) {
			narrow.metrics = append(narrow.metrics, m)
		}
	}
	return &narrow
}

func (c *Cell) find(name string) (cellMetric, bool) {
	i, found := slices.BinarySearchFunc(c.metrics, name, func(m cellMetric, name string) int { return strings.Compare(m.name, name) })
	if !found {
		return cellMetric{}, false
	}
	return c.metrics[i], true
}

func (c *Cell) hopeless() bool { return c.Trials <= probeTrials && c.UnfinishedShare() > 0.5 }

// followedBy returns a new cell of c's trials and those that come next.
func (c *Cell) followedBy(next *Cell) *Cell {
	if c.Trials == 0 {
		return next
	}
	joined := &Cell{Trials: c.Trials + next.Trials, Unfinished: c.Unfinished + next.Unfinished, by: c.by}
	earliest := c
	if c.Unfinished == 0 {
		earliest = next
	}
	joined.FirstUnfinished, joined.UnfinishedAt = earliest.FirstUnfinished, earliest.UnfinishedAt
	joined.metrics = slices.Clone(c.metrics)
	for _, m := range next.metrics {
		i, found := slices.BinarySearchFunc(joined.metrics, m, compareMetrics)
		if found {
			joined.metrics[i].summary = distributions.Merge(joined.metrics[i].summary, m.summary)
		} else {
			joined.metrics = slices.Insert(joined.metrics, i, m)
		}
	}
	for i, m := range joined.metrics {
		if !m.role.Value().isKey() {
			continue
		}
		joined.metrics[i].gap = c.gapOf(m)
		if joined.metrics[i].gap == noGap {
			joined.metrics[i].gap = next.gapOf(m)
		}
	}
	return joined
}

// gapOf returns the lowest of c's trials that had a key's tally but not the key.
func (c *Cell) gapOf(key cellMetric) int64 {
	if own, found := c.find(key.name); found {
		return own.gap
	}
	if total, found := c.find(key.role.Value().totalName()); found {
		return total.summary.FirstTrial()
	}
	return noGap
}

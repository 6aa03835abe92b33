package montecarlo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/model"
)

// A position orders trials as one worker would play them.
type position struct {
	cell  int
	trial int64
}

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.cell, q.cell), cmp.Compare(p.trial, q.trial))
}

// A fault is a failure of the model in one trial.
type fault struct {
	at  position
	err error
	// since is the earlier trial with which this one conflicts, if that is the cause.
	since *position
}

// earlier returns the lower of two faults, either of which may be nil; in a tie, f.
func (f *fault) earlier(g *fault) *fault {
	if f == nil || g != nil && g.at.compare(f.at) < 0 {
		return g
	}
	return f
}

// A catalogue remembers where each metric, kind and label value was first seen.
// The lowest position wins, so the order in which work returns does not matter.
type catalogue struct {
	names   map[string][]sighting // one for each thing that has gone by a name
	values  map[string]int        // how many each label has taken
	splits  map[string]int        // how many each metric that is split by has taken
	count   int                   // of names, without labels' values or splits
	split   int                   // of the names in splits, without labels' values
	suspect bool                  // there is a fault to look for
}

type sighting struct {
	Metric
	isValue bool // of a label
	at      position
}

func compareSightings(a, b sighting) int {
	return cmp.Or(a.at.compare(b.at), strings.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind), compareRoles(a.role(), b.role()))
}

func newCatalogue() *catalogue {
	return &catalogue{names: map[string][]sighting{}, values: map[string]int{}, splits: map[string]int{}}
}

func (c *catalogue) add(index int, cell *Cell) {
	for _, m := range cell.metrics {
		role := m.role.Value()
		c.see(sighting{Metric{Name: m.name, Kind: m.kind, Part: role.part, Split: role.split}, false, position{index, m.summary.FirstTrial()}})
		if m.kind == model.Label {
			for value, trial := range m.summary.Labels() {
				row := Metric{Name: m.valueName(value), Kind: model.Label, Label: m.name, Split: role.split}
				c.see(sighting{row, true, position{index, trial}})
			}
		}
	}
}

func (c *catalogue) see(s sighting) {
	known := c.names[s.Name]
	for i := range known {
		if known[i].Metric == s.Metric {
			if s.at.compare(known[i].at) < 0 {
				known[i].at = s.at
			}
			return
		}
	}
	c.names[s.Name] = append(known, s)
	switch {
	case s.isValue:
		c.values[s.Label]++
	case s.countsSplit():
		c.splits[s.Split.By]++
	case s.Split.By != "":
		c.split++
	default:
		c.count++
	}
	overValues := c.values[s.Label] > model.MaxLabels || c.splits[s.Split.By] > maxSplitValues
	c.suspect = c.suspect || len(known) > 0 || overValues || c.count > model.MaxMetrics || c.split > maxSplitMetrics
}

// fault returns the lowest trial that changed a kind or passed a limit, or nil.
func (c *catalogue) fault() *fault {
	if !c.suspect {
		return nil
	}
	var all []sighting
	for _, sightings := range c.names {
		all = append(all, sightings...)
	}
	slices.SortFunc(all, compareSightings)
	inOrder := newCatalogue()
	for _, s := range all {
		inOrder.see(s)
		if inOrder.suspect {
			return inOrder.blame(s)
		}
	}
	return nil
}

// blame explains why the sighting just made is a fault.
func (c *catalogue) blame(s sighting) *fault {
	first := c.names[s.Name][0]
	switch {
	case first != s && (first.isValue || s.isValue):
		return &fault{at: s.at, err: fmt.Errorf("%q names both a label's value and another metric", s.Name)}
	case first.Part != s.Part:
		return &fault{s.at, fmt.Errorf("metric %q is %s here, but %s in cell %d, trial %d", s.Name, s.Part, first.Part, first.at.cell, first.at.trial), &first.at}
	case first != s:
		return &fault{s.at, fmt.Errorf("metric %q is a %s here, but a %s in cell %d, trial %d", s.Name, s.Kind, first.Kind, first.at.cell, first.at.trial), &first.at}
	case s.isValue:
		return &fault{s.at, fmt.Errorf("label %q has more than %d values; report a number instead", s.Label, model.MaxLabels), &c.names[s.Label][0].at}
	case s.countsSplit():
		return &fault{at: s.at, err: tooManyValues(s.Split.By)}
	case s.Split.By != "":
		return &fault{at: s.at, err: fmt.Errorf("the splits make over %d more metrics, which is the limit; split by fewer values, or report shorter series", maxSplitMetrics)}
	}
	return &fault{at: s.at, err: fmt.Errorf("metric %q is one too many: a run may report %d", s.Name, model.MaxMetrics)}
}

// metrics returns the rows of the summary table, and the totals of tallies.
func (c *catalogue) metrics() (rows, totals []Metric) {
	for _, sightings := range c.names {
		switch s := sightings[0]; {
		case s.role().isTotal():
			totals = append(totals, s.Metric)
		case s.isValue || s.Kind != model.Label && !s.countsSplit():
			rows = append(rows, s.Metric)
		}
	}
	slices.SortFunc(rows, compareRows)
	slices.SortFunc(totals, compareRows)
	return rows, totals
}

package montecarlo

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/model"
)

// A Group is one thing that trials return, with its rows of the summary table: a
// single metric, a label with its values, a series with its points or a tally with its keys.
type Group struct {
	// Name is "swings", "outcome", "gold" or "damage", and in a split "gold|win=true".
	// [Cell.Metric] gives a tally's total by this name.
	Name    string
	Shape   model.Shape
	Split   Split
	Metrics []Metric // at least one; a series' are in the order of its axis
	Splits  []Group  // the same thing over the trials with each value of each of [Plan.By]
}

// Groups returns the metrics as the model returns them, in the order of [Result.Order].
// Those that it does not list come last, by name.
func (r *Result) Groups() []Group {
	var groups []Group
	places := map[string]int{}
	for _, g := range groupRows(r.Metrics) {
		whole, found := places[strings.TrimSuffix(g.Name, g.Split.suffix())]
		if found && g.Split.By != "" {
			groups[whole].Splits = append(groups[whole].Splits, g)
			continue
		}
		places[g.Name] = len(groups)
		groups = append(groups, g)
	}
	ranks := map[string]int{}
	for i, name := range r.Order {
		ranks[name] = i - len(r.Order) // below the 0 of one that is not listed
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(ranks[a.Name], ranks[b.Name]) })
	return groups
}

// groupRows cuts sorted rows into groups, and leaves the splits among them.
func groupRows(rows []Metric) (groups []Group) {
	for i, m := range rows {
		name, shape := m.group()
		name += m.Split.suffix()
		last := len(groups) - 1
		if last >= 0 && groups[last].Name == name && groups[last].Shape == shape {
			groups[last].Metrics = rows[i-len(groups[last].Metrics) : i+1 : i+1]
		} else {
			groups = append(groups, Group{Name: name, Shape: shape, Split: m.Split, Metrics: rows[i : i+1 : i+1]})
		}
	}
	return groups
}

// group returns the name, without its split, and the shape of the group that a row belongs to.
// The keys of a tally that is all a trial returns are unrelated metrics, so each stands alone.
func (m Metric) group() (string, model.Shape) {
	if m.Part.Of != "" {
		return m.Part.Of, m.Part.Shape
	}
	return strings.TrimSuffix(cmp.Or(m.Label, m.Name), m.Split.suffix()), model.Single
}

// compareRows is the order of the summary table.
func compareRows(a, b Metric) int {
	if a.role() == (role{}) && b.role() == (role{}) {
		return strings.Compare(a.Name, b.Name)
	}
	return cmp.Or(
		strings.Compare(a.stem(), b.stem()),
		strings.Compare(a.Split.By, b.Split.By),
		compareValues(a.Split.Value, b.Split.Value),
		cmp.Compare(a.Part.At, b.Part.At),
		compareValues(a.Part.Key, b.Part.Key),
		strings.Compare(strings.TrimSuffix(a.Name, a.Split.suffix()), strings.TrimSuffix(b.Name, b.Split.suffix())),
	)
}

// stem returns the start that the names in a row's group share.
func (m Metric) stem() string {
	name, shape := m.group()
	if m.Kind == model.Label {
		return name + "="
	}
	return name + [...]string{model.Single: "", model.Series: "[", model.Tally: "."}[shape]
}

// compareValues orders a tally's keys or a split's values: true, then numbers by size, then other text.
func compareValues(a, b string) int {
	size := func(text string) float64 {
		if text == "true" {
			return math.Inf(-1)
		}
		if x, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(x) {
			return x
		}
		return math.Inf(1)
	}
	if a == b {
		return 0
	}
	return cmp.Or(cmp.Compare(size(a), size(b)), strings.Compare(a, b))
}

package analysis

import (
	"slices"

	"github.com/swingset/swingset/montecarlo"
)

// InOrder returns a result's metrics as people are shown them: the group that holds the
// lead metric, if one is named, and then the rest in the order in which the rules return them.
func InOrder(result *montecarlo.Result, lead string) []montecarlo.Group {
	groups := result.Groups()
	at := slices.IndexFunc(groups, func(g montecarlo.Group) bool { return Holds(g, lead) })
	if at <= 0 {
		return groups
	}
	return slices.Concat(groups[at:at+1], groups[:at], groups[at+1:])
}

// Holds reports whether a group, or one of its splits, has that name or a metric of that name.
func Holds(g montecarlo.Group, name string) bool {
	return g.Name == name ||
		slices.ContainsFunc(g.Metrics, func(m montecarlo.Metric) bool { return m.Name == name }) ||
		slices.ContainsFunc(g.Splits, func(split montecarlo.Group) bool { return Holds(split, name) })
}

package montecarlo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

const (
	firstLook = 4096
	// leastDiffering keeps a number from stopping before its rare values have shown.
	leastDiffering = 30
)

// nextLook returns the least count above trials at which precision is judged.
// The counts grow by a quarter, so a cell overshoots its need by an eighth on average.
func nextLook(trials int64) int64 {
	const round = 512 // leaves the 64 batches equal
	look := int64(firstLook)
	for look <= trials {
		look += look / 4 / round * round
	}
	return look
}

func isLook(trials int64) bool { return nextLook(trials-1) == trials }

// precise reports whether every interval named is narrow enough. A label's name
// stands for all of its values.
func (c *Cell) precise(precision map[string]float64) bool {
	for name, half := range precision {
		m, found := c.find(name)
		switch {
		case !found:
			// A tally's key that has yet to be seen is all zeros, and its interval says nothing.
			if owner, _, _ := c.owner(name); owner.kind != model.Label || !within(c.Metric(name), half) {
				return false
			}
		case m.kind == model.Label:
			for value := range m.summary.Labels() {
				if !within(m.summary.Share(value), half) {
					return false
				}
			}
		default:
			if s := c.Metric(name); !within(s, half) || m.kind != model.Rate && s.Differing() < leastDiffering {
				return false
			}
		}
	}
	return true
}

func within(s *distributions.Summary, half float64) bool {
	e := s.Estimate()
	return e.High-e.Low <= 2*half
}

// missing returns an error if the plan names a metric that no cell has reported.
func (c *catalogue) missing(plan *Plan) error {
	hint := func(name string) string {
		rows, _ := c.metrics()
		return metricHint(name, rows)
	}
	for _, name := range plan.By {
		if !c.hasSplit(name) {
			return &PlanError{fmt.Errorf("cannot split by %q: no cell has reported that metric%s", name, hint(name))}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(plan.Precision)) {
		if c.names[name] == nil {
			return &PlanError{fmt.Errorf("precision is asked of %q, but no cell has reported that metric%s", name, hint(name))}
		}
	}
	return nil
}

func (c *catalogue) hasAll(plan *Plan) bool {
	for name := range plan.Precision {
		if c.names[name] == nil {
			return false
		}
	}
	return !slices.ContainsFunc(plan.By, func(name string) bool { return !c.hasSplit(name) })
}

// hasSplit reports whether a metric to split by exists. A name such as "a|b=x" asks
// for a split by b, unless it turns out to be a value of the label "a|b".
func (c *catalogue) hasSplit(by string) bool {
	if c.names[by] != nil {
		return true
	}
	for label := range c.values {
		if strings.HasSuffix(label, "|"+by) {
			return true
		}
	}
	return false
}

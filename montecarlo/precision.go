package montecarlo

import (
	"fmt"
	"maps"
	"slices"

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
			if !within(c.Metric(name), half) {
				return false
			}
		case m.kind == model.Label:
			for value := range m.summary.Labels() {
				if !within(m.summary.Share(value), half) {
					return false
				}
			}
		case !within(m.summary, half), m.kind != model.Rate && m.summary.Differing() < leastDiffering:
			return false
		}
	}
	return true
}

func within(s *distributions.Summary, half float64) bool {
	e := s.Estimate()
	return e.High-e.Low <= 2*half
}

// missing returns an error if precision names a metric that no cell has reported.
func (c *catalogue) missing(precision map[string]float64) error {
	for _, name := range slices.Sorted(maps.Keys(precision)) {
		if c.names[name] == nil {
			hint := metricHint(name, slices.Sorted(maps.Keys(c.names)))
			return &PlanError{fmt.Errorf("precision is asked of %q, but no cell has reported that metric%s", name, hint)}
		}
	}
	return nil
}

func (c *catalogue) hasAll(precision map[string]float64) bool {
	for name := range precision {
		if c.names[name] == nil {
			return false
		}
	}
	return true
}

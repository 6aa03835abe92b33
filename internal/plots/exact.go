package plots

import (
	"math"
	"slices"
)

// Exact returns a chart as it is drawn for figures that were worked out, and not sampled. Its
// legend speaks of outcomes and not of trials, and of bounds only if some are wide enough to see.
func Exact(chart Chart) Chart {
	switch c := chart.(type) {
	case Intervals:
		isWide := func(e Estimate) bool { return showsBounds(e.Value, e.Low, e.High) }
		c.Whisker = boundsName(slices.ContainsFunc(c.Rows, func(r Row) bool { return slices.ContainsFunc(r.Estimates, isWide) }))
		c.bare = c.Whisker == ""
		return c
	case Curves:
		isWide := func(p Point) bool { return showsBounds(p.Y, p.Low, p.High) }
		c.Band = boundsName(slices.ContainsFunc(c.Series, func(s Series) bool { return slices.ContainsFunc(s.Points, isWide) }))
		c.exact = true
		return c
	case Boxes:
		c.exact = true
		return c
	case Stacks:
		c.exact = true
		return c
	case Histogram:
		c.exact = true
		return c
	case Panels:
		c.Panels = slices.Clone(c.Panels)
		for i := range c.Panels {
			c.Panels[i].Chart = Exact(c.Panels[i].Chart)
		}
		return c
	}
	return chart
}

func showsBounds(value, low, high float64) bool { return high-low > max(1e-4*math.Abs(value), 1e-9) }

func boundsName(shown bool) string {
	if shown {
		return "bounds"
	}
	return ""
}

// tieName is the legend's name for rows of one rank.
func (iv Intervals) tieName() string {
	if iv.bare {
		return "tied"
	}
	return "too close to call"
}

// ofTrials ends the name of a share.
func ofTrials(exact bool) string {
	if exact {
		return " of outcomes"
	}
	return " of trials"
}

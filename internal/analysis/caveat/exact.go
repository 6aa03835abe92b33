package caveat

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// NeedsExact reports whether a sampled result has unfinished trials, or what was said of it tells of a rare roll.
func NeedsExact(r *montecarlo.Result, said []string) bool {
	isUnfinished := func(c *montecarlo.Cell) bool { return c.Unfinished > 0 }
	tellsOfRare := func(sentence string) bool { return strings.Contains(sentence, barelySeen) }
	return !r.Plan.Exact && (slices.ContainsFunc(r.Cells, isUnfinished) || slices.ContainsFunc(said, tellsOfRare))
}

// WideBounds is why an exact figure has no verdict, to follow "but".
const WideBounds = "rounding, or the outcomes that were too unlikely to follow, could change that."

// unboundedWarnings names the metrics of an exact result whose mean has an infinite bound.
func unboundedWarnings(r *montecarlo.Result) []string {
	var names []string
	first := -1
	for _, m := range r.Metrics {
		at := slices.IndexFunc(r.Cells, func(c *montecarlo.Cell) bool {
			e := c.Metric(m.Name).Estimate()
			return math.IsInf(e.High-e.Low, 0)
		})
		if at < 0 {
			continue
		}
		names = append(names, m.Name)
		if first < 0 {
			first = at
		}
	}
	if first < 0 {
		return nil
	}
	return []string{fmt.Sprintf("The mean of %s%s is not certain. The outcomes that were not followed are very unlikely but could be of any size, "+
		"so the true mean may differ, or be infinite.", answer.List(names), in(r, first))}
}

// Endless says how likely it is that the rules never end in an exact cell, as a clause. name may be empty.
func Endless(cell *montecarlo.Cell, name string) string {
	text := "the loop at " + cell.UnfinishedAt
	if cell.UnfinishedAt == "" {
		text = "a loop"
	}
	if name != "" {
		text += " (" + name + ")"
	}
	return text + " never ends with probability " + Chance(cell.UnfinishedShare())
}

// Chance formats an exact probability in passing.
func Chance(p float64) string { return digits.Bounded(p, p, p, true, digits.InBrief) }

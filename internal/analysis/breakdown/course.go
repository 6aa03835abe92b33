package breakdown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// A Course is a series in one cell.
type Course struct {
	Name   string // "gold", without any split
	Axis   string
	Rate   bool
	Points []Point // every one that the series has in any cell
}

// A Point is one place of a course.
type Point struct {
	montecarlo.Metric
	Summary *distributions.Summary
	Mean    answer.Estimate
	// Reach is the share of trials that have a value here. The mean is of those alone.
	Reach float64
}

// NewPoint reads one point of a series in a cell.
func NewPoint(cell *montecarlo.Cell, m montecarlo.Metric) Point {
	s := cell.Metric(m.Name)
	return Point{Metric: m, Summary: s, Mean: answer.FromInterval(s.Estimate()), Reach: cell.Share(m.Name, m.Split)}
}

// Thin reports whether most trials have no value at the point, so that its mean is not that of a usual trial.
func (p Point) Thin() bool { return p.Reach < 0.5 }

// NewCourse reads a series, or one of its splits, in a cell.
func NewCourse(cell *montecarlo.Cell, g montecarlo.Group) Course {
	first := g.Metrics[0]
	c := Course{Name: first.Part.Of, Axis: AxisName(first.Part), Rate: analysis.IsRate(first.Kind), Points: make([]Point, len(g.Metrics))}
	for i, m := range g.Metrics {
		c.Points[i] = NewPoint(cell, m)
	}
	return c
}

// Title returns "gold by day".
func (c Course) Title() string { return c.Name + " by " + c.Axis }

// Valued returns the points at which some trial has a value.
func (c Course) Valued() []Point {
	return slices.DeleteFunc(slices.Clone(c.Points), func(p Point) bool { return p.Summary.N() == 0 })
}

// usual returns the points that most trials reach. If there are none, it returns those that any does.
func (c Course) usual() []Point {
	if points := slices.DeleteFunc(slices.Clone(c.Points), Point.Thin); len(points) > 0 {
		return points
	}
	return c.Valued()
}

// End returns the last point that most trials reach.
func (c Course) End() Point {
	points := c.usual()
	if len(points) == 0 {
		points = c.Points
	}
	return points[len(points)-1]
}

// Thins reports whether some trials lack a point that others have.
func (c Course) Thins() bool {
	return slices.ContainsFunc(c.Points, func(p Point) bool { return p.Reach > 0 && p.Reach < 1 })
}

// Thinning says where trials drop out, or nothing if none does.
func (c Course) Thinning() string {
	if !c.Thins() {
		return ""
	}
	points := c.Valued()
	last := points[len(points)-1]
	some, all := "Some trials", "Trials"
	if last.Mean.Exact {
		some, all = "Some outcomes", "Outcomes"
	}
	if !slices.IsSortedFunc(points, func(a, b Point) int { return analysis.CompareRounded(b.Reach, a.Reach) }) {
		fewest := slices.MinFunc(points, func(a, b Point) int { return cmp.Compare(a.Reach, b.Reach) })
		return fmt.Sprintf("%s have no value at some points: at %s only %s have one. Each mean is of the %s that do.",
			some, Place(fewest.Part), trialsOf(fewest), strings.ToLower(all))
	}
	if analysis.CompareRounded(points[0].Reach, last.Reach) == 0 {
		return fmt.Sprintf("Only %s have this series, and the means are of those alone.", trialsOf(last))
	}
	var steps []string
	if short := slices.IndexFunc(points, func(p Point) bool { return p.Reach < 1 }); short > 0 {
		steps = append(steps, "all reach "+Place(points[short-1].Part))
	}
	if thin := slices.IndexFunc(points, Point.Thin); thin >= 0 && thin < len(points)-1 {
		steps = append(steps, "under half reach "+Place(points[thin].Part))
	}
	steps = append(steps, trialsOf(last)+" reach "+Place(last.Part))
	return all + " thin out: " + strings.Join(steps, "; ") + ". Each mean is of those that get that far."
}

func trialsOf(p Point) string {
	if p.Mean.Exact {
		return caveat.Chance(p.Reach) + " of outcomes"
	}
	return fmt.Sprintf("%s of %s", digits.Count(p.Summary.N()), digits.Counted(int64(float64(p.Summary.N())/p.Reach+0.5), "trial"))
}

// Finding says how the series runs over the points that most trials reach, and where they thin out.
func (c Course) Finding() string {
	points := c.usual()
	if len(points) == 0 {
		return c.Name + " has no value."
	}
	sentence := c.Name + " " + c.trend(points) + "."
	if c.Thins() {
		sentence += " " + c.Thinning()
	}
	return sentence
}

func (c Course) trend(points []Point) string {
	at := func(p Point) string { return p.Mean.Brief(c.Rate) + " at " + Place(p.Part) }
	first, last := points[0], points[len(points)-1]
	if len(points) == 1 {
		return "is " + at(first)
	}
	byMean := func(a, b Point) int { return analysis.CompareRounded(a.Mean.Value, b.Mean.Value) }
	high, low := slices.MaxFunc(points, byMean), slices.MinFunc(points, byMean)
	risk := analysis.UsualRisk / float64(len(points)*(len(points)-1)/2)
	above := func(a, b Point) bool { return analysis.Difference(a.Summary, b.Summary, risk).Side(0) > 0 }
	peaks, dips := above(high, first) && above(high, last), above(first, low) && above(last, low)
	switch {
	case peaks && dips:
		return fmt.Sprintf("starts at %s and ends at %s, swinging between %s and %s",
			first.Mean.Brief(c.Rate), last.Mean.Brief(c.Rate), at(low), at(high))
	case peaks:
		return fmt.Sprintf("rises from %s to a peak of %s, and is down to %s", at(first), at(high), at(last))
	case dips:
		return fmt.Sprintf("falls from %s to a low of %s, and is back up to %s", at(first), at(low), at(last))
	case above(last, first):
		return fmt.Sprintf("rises from %s to %s", at(first), at(last))
	case above(first, last):
		return fmt.Sprintf("falls from %s to %s", at(first), at(last))
	case analysis.Difference(high.Summary, low.Summary, risk).IsTie():
		return fmt.Sprintf("stays at %s from %s to %s", first.Mean.Brief(c.Rate), Place(first.Part), Place(last.Part))
	}
	return fmt.Sprintf("shows no clear trend, from %s to %s", at(first), at(last))
}

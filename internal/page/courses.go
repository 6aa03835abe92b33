package page

import (
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/breakdown"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// courses draws each series along its axis.
func (r *result) courses(series []montecarlo.Group) []answer.Section {
	return r.strandSections(series, strandKind{
		heading: func(g montecarlo.Group) string { return g.Name + " by " + breakdown.AxisName(g.Metrics[0].Part) },
		plural:  "Series",
		most: func(d dimension) int {
			if isNumeric(d) {
				return plots.MaxOverlaid
			}
			return mostPanels / 2
		},
		draw: r.courseView,
	})
}

// courseView draws the mean of each strand with its interval, and a lone strand's bands of single trials.
// Where trials drop out, a second chart shows how many are left.
func (r *result) courseView(strands []strand, apart string) answer.View {
	courses := make([]breakdown.Course, len(strands))
	for i, s := range strands {
		courses[i] = breakdown.NewCourse(r.Cells[s.cell], s.group)
	}
	c := courses[0]
	v := newStrandView("series "+c.Name, apart, c.Axis, c.Name, "median", "middle 90% of "+r.unit()+"s", "trials")
	v.Figure = plots.Figure{Title: "Mean " + c.Title(), Note: r.courseNote(courses), Chart: plots.Message("No " + r.unit() + " here gave " + c.Name + " a value.")}
	means := plots.Curves{X: courseAxis(c), Y: answer.MetricAxis(c.Name, c.Rate), Line: "mean", Band: answer.IntervalName + " of the mean"}
	reach := plots.Curves{X: means.X, Y: plots.Axis{Title: r.unit() + "s", Percent: true, Include: []float64{0, 1}}, Short: true}
	for i, s := range strands {
		mean, left := r.courseSeries(&v, s, courses[i])
		means.Series, reach.Series = append(means.Series, mean), append(reach.Series, left)
		if slices.ContainsFunc(courses[i].Valued(), breakdown.Point.Thin) {
			means.Thin = "under half of the " + r.unit() + "s"
		}
	}
	switch {
	case len(v.Table.Rows) == 0:
	case slices.ContainsFunc(courses, breakdown.Course.Thins) && len(strands) <= plots.MaxOverlaid:
		title := "Trials that have a value"
		if r.Plan.Exact {
			title = "Chance of having a value"
		}
		v.Figure.Chart = plots.Panels{Panels: []plots.Panel{{Chart: means}, {Title: title, Chart: reach}}}
	default:
		v.Figure.Chart = means
	}
	return v
}

// courseSeries returns a strand's curve of means and its curve of the trials left, and adds its points to the view's table.
func (r *result) courseSeries(v *answer.View, s strand, c breakdown.Course) (means, reach plots.Series) {
	means.Name, reach.Name = s.name, s.name
	end, last := c.End(), math.Inf(-1)
	for _, p := range c.Valued() {
		last = p.Part.At
	}
	for _, p := range c.Points {
		if p.Part.At > last {
			break
		}
		point := plots.Point{X: p.Part.At, Y: p.Mean.Value, Low: p.Mean.Low, High: p.Mean.High, Thin: p.Thin()}
		left := math.NaN()
		if p.Summary.N() > 0 {
			if p.Kind == model.Number {
				point.Spread = spreadIn(p.Summary)
			}
			median, middle := middleOf(p.Summary, point.Spread)
			point.ID = v.Table.Add(s.name, digits.Full(p.Part.At), p.Mean.Text(c.Rate), median, middle, trialsIn(p.Summary, r.Plan.Exact))
			r.link(v, s.cell, p.Name)
			left = p.Reach
			if p.Name == end.Name && v.Chosen == 0 {
				v.Chosen = point.ID
			}
		}
		means.Points = append(means.Points, point)
		reach.Points = append(reach.Points, plots.Point{X: p.Part.At, Y: left, Low: left, High: left, ID: point.ID})
	}
	return means, reach
}

func courseAxis(c breakdown.Course) plots.Axis {
	places := make([]float64, len(c.Points))
	for i, p := range c.Points {
		places[i] = p.Part.At
	}
	axis := answer.NumberAxis(c.Axis, places)
	axis.Log = false
	return axis
}

func (r *result) courseNote(courses []breakdown.Course) string {
	var notes []string
	if len(courses) == 1 && courses[0].Points[0].Kind == model.Number {
		notes = append(notes, "The grey bands are how much single "+r.unit()+"s differ"+answer.Note(!r.Plan.Exact, "; the blue band is how well the mean is known")+".")
	}
	switch {
	case len(courses) == 1:
		notes = append(notes, courses[0].Thinning())
	case slices.ContainsFunc(courses, breakdown.Course.Thins):
		notes = append(notes, "Not every "+r.unit()+" has every point. Each mean is of those that do.")
	}
	return strings.Join(notes, " ")
}

package headline

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// A grid is the lead metric in every cell of a run.
type grid struct {
	Request
	result      *montecarlo.Result
	metric      string
	rate        bool
	axes        []*axis    // those with more than one value
	readings    []*reading // by cell; nil where it has too few values
	breakpoints breakpoints.List
}

// An axis is a varied parameter. A cell's number is the sum of one offset from each axis.
type axis struct {
	name   string
	values []value // rising, if they are numbers
}

type value struct {
	text   string
	x      float64 // NaN unless it is a number
	offset int
}

func (a *axis) isNumeric() bool { return !math.IsNaN(a.values[0].x) }

// isSweep reports whether the axis has enough numbers to make a curve. Fewer are choices.
func (a *axis) isSweep() bool { return a.isNumeric() && len(a.values) > 3 }

// setting returns "a.weapon=katana".
func (a *axis) setting(place int) string { return a.name + "=" + a.values[place].text }

// called returns "katana", or "str=50" for a value that says nothing alone.
func (a *axis) called(place int) string {
	return answer.Setting{Name: a.name, Value: a.values[place].text}.Called()
}

// A reading is the metric's mean in a cell, or its average over several.
type reading struct {
	mean  *analysis.Combination
	shown answer.Estimate
	bias  caveat.Bias // what unfinished trials could do to it
	// alone gives an interval of a given risk that rests on the trials, not on their batches.
	alone func(risk float64) answer.Estimate
}

func newGrid(result *montecarlo.Result, metric montecarlo.Metric, found breakpoints.List, r Request) *grid {
	g := &grid{Request: r, result: result, metric: metric.Name, rate: analysis.IsRate(metric.Kind), breakpoints: found}
	stride := len(result.Cells)
	for _, varied := range result.Plan.Vary {
		stride /= len(varied.Values)
		if len(varied.Values) > 1 {
			g.axes = append(g.axes, newAxis(varied, stride))
		}
	}
	g.readings = make([]*reading, len(result.Cells))
	for i, cell := range result.Cells {
		s := cell.Metric(g.metric)
		if !cell.Abandoned && answer.Finite(s.Mean()) && analysis.HasValues(s, analysis.LeastValues) {
			alone := func(risk float64) answer.Estimate { return analysis.Mean(s, risk) }
			g.readings[i] = &reading{analysis.MeanOf(s, g.rate), g.estimate(i, g.metric), caveat.BiasOf(cell, g.metric, g.rate), alone}
		}
	}
	return g
}

func newAxis(varied montecarlo.Axis, stride int) *axis {
	a := &axis{name: varied.Name}
	for i, v := range varied.Values {
		x, numeric := analysis.AsNumber(v)
		if !numeric {
			x = math.NaN()
		}
		a.values = append(a.values, value{digits.Value(v), x, i * stride})
	}
	slices.SortStableFunc(a.values, func(p, q value) int { return cmp.Compare(p.x, q.x) })
	return a
}

func (g *grid) estimate(cell int, metric string) answer.Estimate {
	return answer.FromInterval(g.result.Cells[cell].Metric(metric).Estimate())
}

func (g *grid) except(axes ...*axis) []*axis {
	return slices.DeleteFunc(slices.Clone(g.axes), func(a *axis) bool { return slices.Contains(axes, a) })
}

// A slice fixes some of the axes.
type slice struct {
	where  answer.Settings
	offset int
}

// slices returns every way to fix the axes other than those that are left free.
func (g *grid) slices(free ...*axis) []slice {
	all := []slice{{}}
	for _, a := range g.except(free...) {
		var longer []slice
		for _, s := range all {
			for _, v := range a.values {
				where := append(slices.Clone(s.where), answer.Setting{Name: a.name, Value: v.text})
				longer = append(longer, slice{where, s.offset + v.offset})
			}
		}
		all = longer
	}
	return all
}

// opening starts a sentence about the slice.
func (s slice) opening() string {
	if len(s.where) == 0 {
		return ""
	}
	return "With " + s.where.List() + ", "
}

// along returns the readings at each value of an axis, with the other axes at an offset.
func (g *grid) along(a *axis, offset int) []*reading {
	line := make([]*reading, len(a.values))
	for i, v := range a.values {
		line[i] = g.readings[offset+v.offset]
	}
	return line
}

// averaged returns the readings along an axis, averaged over the slices in which it has them all.
// It returns nil if there is no such slice.
func (g *grid) averaged(a *axis) []*reading {
	var lines [][]*reading
	for _, s := range g.slices(a) {
		line := g.along(a, s.offset)
		if !slices.Contains(line, nil) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	averages := make([]*reading, len(a.values))
	for place := range averages {
		mean, share := analysis.Constant(0), 1/float64(len(lines))
		var bias caveat.Bias
		for _, line := range lines {
			mean = analysis.Combine(1, mean, share, line[place].mean)
			bias.Down += float64(share * line[place].bias.Down)
			bias.Up += float64(share * line[place].bias.Up)
		}
		shown := mean.Estimate(analysis.UsualRisk)
		if g.rate {
			shown = shown.AsShare()
		}
		alone := func(risk float64) answer.Estimate { return averageAlone(lines, place, risk) }
		averages[place] = &reading{mean, shown, bias, alone}
	}
	return averages
}

// averageAlone averages the intervals at one place of several lines, which is right if they share all their luck, and otherwise wide.
func averageAlone(lines [][]*reading, place int, risk float64) answer.Estimate {
	var sum answer.Estimate
	for _, line := range lines {
		e := line[place].alone(risk)
		sum = answer.Estimate{Value: sum.Value + e.Value, Low: sum.Low + e.Low, High: sum.High + e.High}
	}
	return sum.Times(1 / float64(len(lines)))
}

// clearly returns "clearly " for a sentence that noise must qualify, and nothing if the figures are exact and tight.
func (g *grid) clearly() string {
	isLoose := func(r *reading) bool { return r != nil && !r.mean.Minus(r.mean).Estimate(analysis.UsualRisk).IsTie() }
	return answer.Note(!g.result.Plan.Exact || slices.ContainsFunc(g.readings, isLoose), "clearly ")
}

// direction is 1 if more of the metric is better, and otherwise −1.
func (g *grid) direction() int {
	if g.Minimize {
		return -1
	}
	return 1
}

// ranked returns the places on a line that have readings, the furthest in a direction first.
func ranked(line []*reading, direction int) []int {
	var places []int
	for place, r := range line {
		if r != nil {
			places = append(places, place)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return direction * analysis.CompareRounded(line[b].mean.Value, line[a].mean.Value) })
	return places
}

// sharedRisk returns the risk for one comparison, when any two of n readings may be compared on each of some lines.
func sharedRisk(n, lines int) float64 {
	return analysis.UsualRisk / float64(lines) / (float64(n) * float64(n-1) / 2)
}

// differs reports whether two readings differ by more than noise would, with that risk,
// whatever their unfinished trials would have given.
func differs(a, b *reading, risk float64) bool {
	return a.bias.Minus(b.bias).Widen(a.minus(b, risk)).Side(0) != 0
}

// minus returns r less other, paired. A short run has so few batches that a paired interval of a
// small risk is vast. The cells' own intervals then bound the difference better, whatever luck they share.
func (r *reading) minus(other *reading, risk float64) answer.Estimate {
	difference := r.mean.Minus(other.mean)
	paired := difference.Estimate(risk)
	if paired.Exact {
		return paired
	}
	if paired.High-paired.Low <= difference.Roundoff { // the same in every trial
		return answer.Exactly(paired.Value)
	}
	if difference.Batches == analysis.Batches {
		return paired
	}
	a, b := r.alone(risk), other.alone(risk)
	apart := answer.Estimate{Value: paired.Value, Low: a.Low - b.High, High: a.High - b.Low}
	if paired.Value != 0 && apart.High-apart.Low < paired.High-paired.Low {
		return apart
	}
	return paired
}

// hiddenByUnfinished reports whether two readings differ beyond noise, but their unfinished trials could undo that.
func hiddenByUnfinished(a, b *reading, risk float64) bool {
	return a.minus(b, risk).Side(0) != 0 && !differs(a, b, risk)
}

// gap words the size of the difference between two readings.
func (g *grid) gap(a, b *reading) string {
	return answer.Amount(a.minus(b, analysis.UsualRisk), g.rate)
}

// spread returns the distance from the lowest reading on a line to the highest.
func spread(line []*reading) float64 {
	places := ranked(line, 1)
	if len(places) == 0 {
		return 0
	}
	return line[places[0]].mean.Value - line[places[len(places)-1]].mean.Value
}

// either returns up for a direction of 1, and otherwise down.
func either(direction int, up, down string) string {
	return answer.Either(float64(direction), up, down)
}

package exact

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

// metrics returns what a view has of one of the cell's metrics, whose columns start at first. A list gives one for each point.
func (v *view) metrics(m Metric, first int) (all []odds.Metric) {
	if m.IsList {
		for k, d := range v.distributions(first) {
			all = append(all, v.point(m.Axis.Point(m.Name, k), d)...)
		}
		return all
	}
	d := v.distributions(first)[0]
	isUnseenKey := isKey(m) && v.whole().distributions(first + 1)[0].mass == 0
	if d.mass == 0 || isUnseenKey {
		return nil
	}
	if m.Kind != model.Label && math.IsNaN(d.sum) {
		v.refuse(ir.None, m.Name+" grows too large for a float, or is no number", "sample these rules to find the line")
	}
	metric := odds.Metric{Name: m.Name, Kind: m.Kind, Part: m.Part, Present: min(d.mass/v.probabilityOfGroup(), 1)}
	switch m.Kind {
	case model.Label:
		v.fillLabels(&metric, d)
	case model.Ratio:
		metric.Mean = quotient(v.mean(d, v.lazyRange(first)), v.mean(v.distributions(first + 1)[0], v.lazyRange(first+1)))
		metric.Variance, metric.Min, metric.Max, metric.Tail, metric.TailFrom = math.NaN(), math.NaN(), math.NaN(), 1, math.Inf(-1)
	case model.Rate:
		v.fillNumbers(&metric, d, between(0, 1))
	default:
		v.fillNumbers(&metric, d, v.lazyRange(first))
	}
	return []odds.Metric{metric}
}

// lazyRange is a column's span, where unexplored trials make that matter.
func (r *run) lazyRange(column int) span {
	if r.unexplored == 0 {
		return anything
	}
	if _, known := r.spans[column]; !known {
		r.spans[column] = r.rangeOf(column)
	}
	return r.spans[column]
}

// point returns a point of a list as a metric of each kind that it has.
func (v *view) point(part model.Part, items *distribution) (all []odds.Metric) {
	byKind := map[model.Kind]*distribution{model.Number: newDistribution(), model.Rate: newDistribution()}
	for _, item := range items.sorted() {
		x, kind, ok := v.cell.Env.Point(item.Value)
		if !ok {
			err := fmt.Errorf("%s must be a finite number, a bool or None", part.Name())
			panic(abort{&odds.Failure{Probability: item.Probability, Err: err}})
		}
		if !math.IsNaN(x) {
			byKind[kind].addPoint(x, item.Probability)
		}
	}
	for _, kind := range []model.Kind{model.Number, model.Rate} {
		d, possible := byKind[kind], anything
		d.addUp()
		if kind == model.Rate {
			possible = between(0, 1)
		}
		if d.mass > 0 {
			metric := odds.Metric{Name: part.Name(), Kind: kind, Part: part, Present: min(d.mass/v.probabilityOfGroup(), 1)}
			v.fillNumbers(&metric, d, possible)
			all = append(all, metric)
		}
	}
	return all
}

func (v *view) fillLabels(metric *odds.Metric, d *distribution) {
	metric.Mean = odds.Bounded{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	metric.Variance, metric.Min, metric.Max = math.NaN(), math.NaN(), math.NaN()
	for _, p := range d.sorted() {
		text, _ := v.cell.Env.Label(p.Value)
		share := &distribution{mass: d.mass, sum: p.Probability, magnitude: p.Probability}
		if len(d.points) == 1 {
			share.points = d.points
		}
		metric.Labels = append(metric.Labels, odds.Label{Text: text, Share: clamped(v.mean(share, between(0, 1)), 0, 1)})
	}
	slices.SortFunc(metric.Labels, func(a, b odds.Label) int { return cmp.Compare(a.Text, b.Text) })
}

func (v *view) fillNumbers(metric *odds.Metric, d *distribution, possible span) {
	metric.Mean, metric.Points = v.mean(d, possible), d.sorted()
	whole := d.mass + v.unexplored
	for i := range metric.Points {
		metric.Points[i].Probability /= whole
	}
	metric.Tail, metric.TailFrom = min((d.tail+v.unexplored)/whole, 1), d.tailFrom
	tailTo := d.tailTo
	if v.unexplored > 0 {
		metric.TailFrom, tailTo = min(metric.TailFrom, possible.lo), max(tailTo, possible.hi)
	}
	metric.Min, metric.Max = math.NaN(), math.NaN()
	if len(metric.Points) == 0 {
		metric.Tail = 1
	} else {
		least, most := metric.Points[0].Value, metric.Points[len(metric.Points)-1].Value
		metric.Min, metric.Max = either(least <= metric.TailFrom, least, math.NaN()), either(most >= tailTo, most, math.NaN())
	}
	if !math.IsNaN(metric.Min + metric.Max) {
		room := truth(d.isRounded) * 1e-13
		metric.Mean = clamped(metric.Mean, metric.Min-room*math.Abs(metric.Min), metric.Max+room*math.Abs(metric.Max))
	} else if metric.Kind == model.Rate {
		metric.Mean = clamped(metric.Mean, 0, 1)
	}

	mean := metric.Mean.Value
	switch {
	case math.IsInf(metric.Mean.High-metric.Mean.Low, 1):
		metric.Variance = math.NaN()
	case d.tail > 0 && (!math.IsNaN(d.spread) || d.tail > 1e-20*d.mass):
		metric.Variance = d.spread / d.mass
	case len(metric.Points) > 1:
		for _, p := range metric.Points {
			metric.Variance += p.Probability * (p.Value - mean) * (p.Value - mean)
		}
	}
}

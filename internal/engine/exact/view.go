package exact

import (
	"math"
	"slices"
)

// A view is the finished trials that come to some of a run's ends.
type view struct {
	*run
	isIn        []bool // by end
	probability float64
	isGroup     bool
	reported    map[int32][]*distribution // by column, and then by index in a list
}

// view returns the finished trials whose results pass a test, or all of them if that is nil.
func (r *run) view(test func(results []float64) bool) *view {
	v := &view{run: r, isIn: make([]bool, len(r.ends)), isGroup: test != nil, reported: map[int32][]*distribution{}}
	var probability total
	for i, e := range r.ends {
		v.isIn[i] = e.fate == finished && (test == nil || test(e.results))
		probability.add(truth(v.isIn[i]) * r.flow.ends[i].value())
	}
	v.probability = probability.value()
	r.solver.spend(costOfInstruction * len(r.ends))
	if slices.ContainsFunc(r.labels, func(l label) bool { return l.kind == reports }) {
		v.gatherReports(test == nil && len(r.stopped) == 0)
	}
	return v
}

// whole returns the view of all finished trials.
func (r *run) whole() *view {
	if r.all == nil {
		r.all = r.view(nil)
	}
	return r.all
}

// probabilityOfGroup is that of the trials among which a metric's presence is measured.
func (v *view) probabilityOfGroup() float64 { return either(v.isGroup, v.probability, 1) }

// gatherReports weighs each edge's reports by the chance that a trial takes it and then ends in the view.
func (v *view) gatherReports(hasAll bool) {
	var chances []float64
	if !hasAll {
		chances = v.chances(v.isIn)
	}
	v.solver.spend(costOfFlow*v.edgeCount + costOfCall*len(v.labels))
	weights, isMet := make([]total, len(v.labels)), make([]bool, len(v.labels))
	for state, edges := range v.edges {
		for _, e := range edges {
			chance := 1.0
			switch {
			case e.label == 0:
				continue
			case e.to < 0:
				chance = truth(v.isIn[^e.to])
			case !hasAll:
				chance = chances[e.to]
			}
			weights[e.label].add(v.flow.states[state] * e.probability * chance)
			isMet[e.label] = isMet[e.label] || chance > 0
		}
	}
	for i := len(v.labels) - 1; i > 0; i-- {
		l := v.labels[i]
		if !isMet[i] {
			continue
		}
		weights[l.before].add(weights[i].value())
		isMet[l.before] = true
		if l.kind != reports {
			continue
		}
		for len(v.reported[l.slot]) <= int(l.index) {
			v.reported[l.slot] = append(v.reported[l.slot], newDistribution())
		}
		v.reported[l.slot][l.index].addPoint(math.Float64frombits(l.bits), weights[i].value())
	}
}

// distributions returns that of a column, or that of each item if it is a list.
func (v *view) distributions(index int) []*distribution {
	c := &v.columns[index]
	if c.atEnd {
		return []*distribution{v.atEnd(index)}
	}
	all := v.reported[int32(index)]
	if all == nil && !c.isList {
		return []*distribution{newDistribution()}
	}
	for _, d := range all {
		d.addUp()
	}
	return all
}

func (v *view) atEnd(index int) *distribution {
	d, restAt := newDistribution(), v.columns[index].first+1
	var mass, sum, magnitude, squares total
	for _, t := range v.talliesOf(index) {
		isCounted := make([]bool, len(v.ends))
		for _, end := range t.ends {
			if !v.isIn[end] {
				continue
			}
			isCounted[end] = true
			p, rest, counted := v.flow.ends[end].value(), v.ends[end].results[restAt], t.sums.ends[end].value()
			mass.add(p)
			sum.add(counted + p*rest)
			magnitude.add(math.Abs(t.magnitudes.ends[end].value()) + p*math.Abs(rest))
			squares.add(t.squares.ends[end].value() + rest*(2*counted+p*rest))
			switch {
			case t.levels == nil:
				d.addTail(p, math.Inf(-1), math.Inf(1))
			case t.levels.falls:
				d.addTail(t.levels.tail.ends[end].value(), math.Inf(-1), t.levels.tailFrom+rest)
			default:
				d.addTail(t.levels.tail.ends[end].value(), t.levels.tailFrom+rest, math.Inf(1))
			}
		}
		if t.levels == nil {
			continue
		}
		v.solver.spend(costOfLookup * len(t.levels.reached))
		for _, at := range t.levels.reached {
			switch rest := v.ends[at.end].results; {
			case !isCounted[at.end]:
			case at.sum == 0:
				d.addPoint(rest[restAt], at.probability)
			default:
				tidy := tidyLevel(at.sum + rest[restAt])
				d.addPoint(tidy, at.probability)
				d.isRounded = d.isRounded || tidy != at.sum+rest[restAt]
			}
		}
	}
	d.mass, d.sum, d.magnitude, d.squares = mass.value(), sum.value(), magnitude.value(), squares.value()
	if d.tail > 0 {
		d.spread = v.spreadAbout(index, d.sum/d.mass)
	}
	return d
}

// spreadAbout adds up (counted + rest − mean)². The mean is taken from the rest first, since a large start would swamp the squares.
func (v *view) spreadAbout(index int, mean float64) float64 {
	var spread total
	size := 0.0
	for _, t := range v.talliesOf(index) {
		for _, end := range t.ends {
			if v.isIn[end] {
				p, offset := v.flow.ends[end].value(), v.ends[end].results[v.columns[index].first+1]-mean
				spread.add(t.squares.ends[end].value() + offset*(2*t.sums.ends[end].value()+p*offset))
				size += t.squares.ends[end].value() + p*offset*offset
			}
		}
	}
	// Roundings add up like a random walk, and three digits must be left.
	return either(spread.value() >= 1e3*math.Sqrt(float64(v.roundings+4))*0x1p-53*size, spread.value(), math.NaN())
}

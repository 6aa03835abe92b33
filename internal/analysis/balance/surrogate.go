package balance

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/portable"
)

// A surrogate predicts the targets under any patch, without trials.
//
// Each knob has a curve for each figure that it can reach, drawn through the notches at which it
// was played. On the figure's own scale, the curves of different knobs are taken to add up.
type surrogate struct {
	*meter
	goals  []goal
	scales []scale   // for each figure
	curves []*curve  // for each knob
	base   []float64 // each figure with no knob's effect, in the form that effects apply to
	bias   []float64 // added to each target
	centre patch     // where it was last corrected

	figures, targets []float64 // scratch
}

// A scale is a way in which effects on a figure combine.
type scale uint8

const (
	odds   scale = iota // of a rate: they multiply
	ratio               // of a figure that has been above 0: they multiply
	amount              // of any other: they add
)

// A curve is one knob's effect on the figures that it can reach.
type curve struct {
	figures []int
	notches []int       // rising
	levels  [][]float64 // for each of those, each figure on its scale, less its level at the centre
	// lowest and highest bound the notches that may be tried. Beyond them, trials did not finish or had no value.
	lowest, highest int
	effects         map[int][]float64 // by notch, in the form in which they apply
}

// half returns what is added to each side of the odds, so that they are finite: half a trial or, for exact figures, next to nothing.
func (s *surrogate) half(trials int64) float64 {
	if !s.sim.Base.Exact {
		return 0.5 / float64(trials)
	}
	narrowest := slices.MinFunc(s.goals, func(a, b goal) int { return cmp.Compare(a.scale, b.scale) })
	return min(narrowest.scale, 1) / 100
}

// level puts a figure on its scale.
func (s scale) level(x, half float64) float64 {
	switch s {
	case odds:
		return portable.Log((x + half) / (1 - x + half))
	case ratio:
		return portable.Log(x)
	}
	return x
}

// form turns a level into a factor, where effects multiply.
func (s scale) form(level float64) float64 {
	if s == amount {
		return level
	}
	return portable.Exp(level)
}

// curveNotches is how many a curve is first drawn through.
const curveNotches = 5

// newSurrogate plays every knob across its range, with the others as they are in centre.
func newSurrogate(ctx context.Context, m *meter, goals []goal, centre patch, trials int64) (*surrogate, error) {
	s := &surrogate{meter: m, goals: goals, curves: make([]*curve, len(m.knobs))}
	notches := map[int][]int{}
	for i, k := range m.knobs {
		notches[i] = append(k.spread(curveNotches), k.home, centre[i])
	}
	if err := s.probe(ctx, centre, notches, trials); err != nil {
		return nil, err
	}
	s.chooseScales(centre, notches, trials)
	for i := range m.knobs {
		s.curves[i] = s.draw(i, centre, notches[i], trials)
	}
	return s, s.recentre(ctx, centre, trials)
}

// probe plays some knobs at some notches, one at a time. It sorts the notches.
func (s *surrogate) probe(ctx context.Context, centre patch, notches map[int][]int, trials int64) error {
	if _, err := s.measure(ctx, upTo(len(s.goals)), centre, trials); err != nil {
		return err
	}
	for k, list := range notches {
		notches[k] = slices.Compact(slices.Sorted(slices.Values(list)))
	}
	var requests []request
	for _, cell := range s.cells {
		for _, k := range s.reach[cell] {
			for _, notch := range notches[k] {
				requests = append(requests, request{cell, centre.with(k, notch), trials})
			}
		}
	}
	return s.play(ctx, requests, false)
}

func (s *surrogate) chooseScales(centre patch, notches map[int][]int, trials int64) {
	s.scales = slices.Repeat([]scale{ratio}, len(s.meter.figures))
	for target, terms := range s.terms {
		for _, t := range terms {
			if s.survey.Targets[target].Rate {
				s.scales[t.figure] = odds
			}
		}
	}
	for figure, f := range s.meter.figures {
		for _, k := range s.reach[f.Cell] {
			for _, notch := range notches[k] {
				if s.scales[figure] == ratio && s.figure(figure, centre.with(k, notch), trials).Value <= 0 {
					s.scales[figure] = amount
				}
			}
		}
		if len(s.reach[f.Cell]) == 0 && s.scales[figure] == ratio {
			s.scales[figure] = amount
		}
	}
}

// draw returns a knob's curve through notches that have been probed, among which is the centre's.
func (s *surrogate) draw(k int, centre patch, notches []int, trials int64) *curve {
	c := &curve{notches: notches, highest: s.knobs[k].last, effects: map[int][]float64{}}
	for _, cell := range s.cells {
		if slices.Contains(s.reach[cell], k) {
			c.figures = append(c.figures, s.inCell[cell]...)
		}
	}
	half := s.half(trials)
	for n, notch := range notches {
		levels, probed := make([]float64, len(c.figures)), centre.with(k, notch)
		for i, figure := range c.figures {
			here, there := s.figure(figure, centre, trials), s.figure(figure, probed, trials)
			levels[i] = s.scales[figure].level(there.Value, half) - s.scales[figure].level(here.Value, half)
			if !answer.Finite(levels[i]) {
				levels[i] = 0
			}
			switch worse := there.unfinished && !here.unfinished || math.IsNaN(there.Value) && !math.IsNaN(here.Value); {
			case worse && notch < centre[k]:
				c.lowest = max(c.lowest, (notch+notches[n+1]+1)/2)
			case worse:
				c.highest = min(c.highest, (notch+notches[n-1])/2)
			}
		}
		c.levels = append(c.levels, levels)
	}
	return c
}

// levelsAt reads a curve between its notches, along straight lines.
func (c *curve) levelsAt(k *knob, notch int) []float64 {
	above, found := slices.BinarySearch(c.notches, notch)
	if found {
		return c.levels[above]
	}
	from, to := k.rough(c.notches[above-1]), k.rough(c.notches[above])
	share := (k.rough(notch) - from) / (to - from)
	levels := make([]float64, len(c.figures))
	for i := range levels {
		levels[i] = float64((1-share)*c.levels[above-1][i]) + float64(share*c.levels[above][i])
	}
	return levels
}

// effect returns what a knob at a notch does to its figures, compared with leaving it unedited.
func (s *surrogate) effect(k, notch int) []float64 {
	c, knob := s.curves[k], s.knobs[k]
	if c.effects[notch] == nil {
		unedited := c.levelsAt(knob, knob.home)
		effect := slices.Clone(c.levelsAt(knob, notch))
		for i, figure := range c.figures {
			effect[i] = s.scales[figure].form(effect[i] - unedited[i])
		}
		c.effects[notch] = effect
	}
	return c.effects[notch]
}

// combine applies a patch's effects to the base, into s.figures.
func (s *surrogate) combine(p patch) {
	s.figures = append(s.figures[:0], s.base...)
	for k, notch := range p {
		if notch == s.knobs[k].home {
			continue
		}
		effect := s.effect(k, notch)
		for i, figure := range s.curves[k].figures {
			if s.scales[figure] == amount {
				s.figures[figure] += effect[i]
			} else {
				s.figures[figure] *= effect[i]
			}
		}
	}
}

// predict returns every target's value under a patch. The slice is valid until the next call.
func (s *surrogate) predict(p patch) []float64 {
	s.combine(p)
	for figure, x := range s.figures {
		if s.scales[figure] == odds {
			s.figures[figure] = x / (1 + x)
		}
	}
	s.targets = append(s.targets[:0], s.bias...)
	for target, terms := range s.terms {
		for _, t := range terms {
			s.targets[target] += float64(t.weight * s.figures[t.figure])
		}
	}
	return s.targets
}

// recentre corrects the surrogate so that it gives just what a patch gave in play.
func (s *surrogate) recentre(ctx context.Context, centre patch, trials int64) error {
	readings, err := s.measure(ctx, upTo(len(s.goals)), centre, trials)
	if err != nil {
		return err
	}
	s.centre, s.base = centre, make([]float64, len(s.scales))
	for figure, scale := range s.scales {
		s.base[figure] = scale.form(0)
	}
	s.combine(centre)
	half := s.half(trials)
	for figure, scale := range s.scales {
		seen := scale.form(scale.level(s.figure(figure, centre, trials).Value, half))
		switch {
		case scale == amount:
			s.base[figure] = seen - s.figures[figure]
		case seen > 0:
			s.base[figure] = seen / s.figures[figure]
		default:
			s.base[figure] = 0 // the bias makes up for it
		}
	}
	s.bias = make([]float64, len(s.goals))
	s.pin(centre, upTo(len(s.goals)), readings)
	return nil
}

// pin moves some targets' predictions for a patch to their readings.
func (s *surrogate) pin(p patch, targets []int, readings []reading) {
	predicted := s.predict(p)
	for i, target := range targets {
		s.bias[target] += readings[i].Value - predicted[target]
	}
}

// refine plays some knobs at notches near the centre, and redraws their curves there. Farther out, a curve keeps its shape.
func (s *surrogate) refine(ctx context.Context, notches map[int][]int, trials int64) error {
	if err := s.probe(ctx, s.centre, notches, trials); err != nil {
		return err
	}
	for _, k := range slices.Sorted(maps.Keys(notches)) {
		old, near := s.curves[k], s.draw(k, s.centre, notches[k], trials)
		joined := &curve{figures: old.figures, lowest: max(old.lowest, near.lowest), highest: min(old.highest, near.highest), effects: map[int][]float64{}}
		keep := func(edge int, outside func(notch int) bool) {
			shift := old.levelsAt(s.knobs[k], near.notches[edge])
			for n, notch := range old.notches {
				if outside(notch) {
					levels := slices.Clone(old.levels[n])
					for i := range levels {
						levels[i] += near.levels[edge][i] - shift[i]
					}
					joined.notches, joined.levels = append(joined.notches, notch), append(joined.levels, levels)
				}
			}
		}
		last := len(near.notches) - 1
		keep(0, func(notch int) bool { return notch < near.notches[0] })
		joined.notches, joined.levels = append(joined.notches, near.notches...), append(joined.levels, near.levels...)
		keep(last, func(notch int) bool { return notch > near.notches[last] })
		s.curves[k] = joined
	}
	return nil
}

// copy returns a surrogate that can be corrected without changing s.
func (s *surrogate) copy() *surrogate {
	c := *s
	c.curves, c.bias, c.figures, c.targets = slices.Clone(s.curves), slices.Clone(s.bias), nil, nil
	return &c
}

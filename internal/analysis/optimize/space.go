package optimize

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// An axis is the values that one parameter may take, which are numbered from 0.
type axis struct {
	param  model.Param
	listed []any          // if they are a list
	span   *analysis.Span // if they are a range
	size   int
	// ordered is set for numbers, which rise with their places, so that near places are alike.
	ordered bool
	// chosenStep is set if the range came with no step, and has fractions.
	chosenStep bool
	// usual is the place of the default, or of the nearest number to it.
	usual int
}

// A combination has a place on each axis.
type combination []int

// A space is every combination of its axes.
type space []axis

// leastSteps is the fewest steps into which a range of fractions is cut. It has up to ten times as many.
const leastSteps = 50

func newSpace(variations []study.Variation, params []model.Param, warn func(string)) (space, error) {
	if len(variations) == 0 {
		return nil, errors.New("name what may change with --vary NAME, for all its choices, or --vary " + study.VaryForm)
	}
	s := make(space, len(variations))
	for i, v := range variations {
		var err error
		s[i], err = newAxis(v, params, warn)
		if err != nil {
			return nil, err
		}
		s[i].usual = s[i].nearest(defaultOf(s[i].param))
	}
	return s, nil
}

func newAxis(v study.Variation, params []model.Param, warn func(string)) (axis, error) {
	p, err := v.Param(params)
	if err != nil {
		return axis{}, err
	}
	span, err := analysis.SpanOf(v, params)
	if err != nil {
		return axis{}, err
	}
	if span != nil && span.Low < span.High && len(p.Choices) == 0 {
		a, err := rangeAxis(p, *span, params)
		if err != nil {
			return a, v.Errorf("%w", err)
		}
		return a, nil
	}
	listed, err := v.Axis(params, warn)
	a := axis{param: p, listed: listed.Values, size: len(listed.Values)}
	_, a.ordered = analysis.AsNumber(defaultOf(p))
	if a.ordered {
		slices.SortFunc(a.listed, func(x, y any) int { return analysis.SignOf(numberOf(x) - numberOf(y)) })
	}
	return a, err
}

func rangeAxis(p model.Param, span analysis.Span, params []model.Param) (axis, error) {
	span, err := span.Checked(params)
	chosenStep := err == nil && span.Step == 0
	if chosenStep {
		span.Step = analysis.PowerOfTen((span.High - span.Low) / leastSteps)
		span, err = span.Checked(params)
	}
	if err != nil {
		return axis{}, err
	}
	a := axis{param: p, span: &span, size: int(span.Steps()) + 1, ordered: true, chosenStep: chosenStep}
	_, err = p.Coerce(span.At(1)) // a whole parameter takes no fraction of a step
	return a, err
}

// defaultOf returns a parameter's default in the type that its other values have, since a Go model's may be any int.
func defaultOf(p model.Param) any {
	value, _ := p.Coerce(p.Default)
	return value
}

// numberOf returns a number, or a bool as 0 or 1.
func numberOf(value any) float64 {
	if value == true {
		return 1
	}
	x, _ := analysis.AsNumber(value)
	return x
}

func (a *axis) value(place int) any {
	if a.span == nil {
		return a.listed[place]
	}
	x := a.span.At(float64(place))
	if analysis.IsInt(a.param) && analysis.AreWhole(x) && math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return x
}

// nearest returns the place of a value. Without it, that is the nearest number's, or else the first.
func (a *axis) nearest(value any) int {
	if a.span != nil {
		steps := math.Round((numberOf(value) - a.span.Low) / a.span.Step)
		return int(min(max(steps, 0), float64(a.size-1)))
	}
	if !a.ordered {
		return max(slices.Index(a.listed, value), 0)
	}
	distance := func(place int) float64 { return math.Abs(numberOf(a.listed[place]) - numberOf(value)) }
	best := 0
	for place := range a.size {
		if distance(place) < distance(best) {
			best = place
		}
	}
	return best
}

// mostBands is how many parts of a range of numbers the search tells apart.
const mostBands = 12

// bands returns the number of kinds of value that an axis has: its choices, or the parts of its range.
func (a *axis) bands() int {
	if a.ordered {
		return min(a.size, mostBands)
	}
	return a.size
}

func (a *axis) band(place int) int { return place * a.bands() / a.size }

// size returns the number of combinations, which may be past any int.
func (s space) size() float64 {
	size := 1.0
	for _, a := range s {
		size = min(size*float64(a.size), math.MaxFloat64)
	}
	return size
}

func (s space) values(c combination) model.Values {
	values := make(model.Values, len(s))
	for i := range s {
		values[s[i].param.Name] = s[i].value(c[i])
	}
	return values
}

// usual returns the combination that is nearest to the defaults.
func (s space) usual() combination {
	c := make(combination, len(s))
	for i, a := range s {
		c[i] = a.usual
	}
	return c
}

// defaults returns the default of each varied parameter, which its axis need not hold.
func (s space) defaults() model.Values {
	values := make(model.Values, len(s))
	for _, a := range s {
		values[a.param.Name] = defaultOf(a.param)
	}
	return values
}

// changes counts the axes on which c is away from the default.
func (s space) changes(c combination) (count int) {
	for i, a := range s {
		if c[i] != a.usual {
			count++
		}
	}
	return count
}

// with returns a copy of c that has another place on one axis.
func (c combination) with(axis, place int) combination {
	changed := slices.Clone(c)
	changed[axis] = place
	return changed
}

// key returns a string that only equal combinations share.
func (c combination) key() string {
	var key []byte
	for _, place := range c {
		key = binary.AppendUvarint(key, uint64(place))
	}
	return string(key)
}

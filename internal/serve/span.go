package serve

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

const (
	// maxCurvePoints is the most values on a curve. With more steps than that, it takes about coarsePoints of them.
	maxCurvePoints = 128
	coarsePoints   = 60
	// A declared bound is left to the box if it is over about this many times the value, since a pixel would be too large a step.
	widestRange = 20
)

// spanOf returns the range of a number's slider: what the study varies, or else what
// the rules declare, or else from zero to about twice its value.
func (e *edition) spanOf(p model.Param) analysis.Span {
	value, _ := analysis.AsNumber(e.savedValue(p))
	size, whole := e.scaleOf(p, value)
	if varied := e.variedNumbers(p); len(varied) > 1 {
		return stepped(analysis.Span{Low: slices.Min(varied), High: slices.Max(varied)}, value, whole && analysis.AreWhole(varied...))
	}
	reach := roundUp(2 * size)
	switch {
	case whole:
		reach = max(math.Ceil(reach), 10)
	case size == 0 || size < 1 && reach > 1: // most likely a chance
		reach = 1
	}
	span := analysis.Span{Low: 0, High: reach}
	if value < 0 {
		span.Low = -reach
	}
	farthest := max(widestRange*reach/2, 1)
	if p.Min != nil && *p.Min >= -farthest {
		span.Low = *p.Min
	}
	if p.Max != nil && *p.Max <= farthest {
		span.High = *p.Max
	}
	return stepped(span, value, whole)
}

// scaleOf returns the size of a parameter's usual values, and whether they are whole. A value
// of 0 has no size, so that of its column is taken, or a small part of its declared maximum.
func (e *edition) scaleOf(p model.Param, value float64) (size float64, whole bool) {
	size, whole = math.Abs(value), p.Whole || analysis.IsInt(p) && analysis.AreWhole(value)
	if value == 0 && p.Max != nil && *p.Max > 100 {
		size = min(*p.Max/10, 1000)
	}
	ref, isCell := e.cell(p.Name)
	if !isCell {
		return size, whole
	}
	for _, row := range ref.Rows[:min(len(ref.Rows), shownRows)] {
		other, _ := analysis.AsNumber(row.Cells[ref.Column].Value)
		whole = whole && analysis.AreWhole(other)
		if value == 0 {
			size = max(size, math.Abs(other)/2)
		}
	}
	return size, whole
}

// variedNumbers returns the ends of the range over which the study varies a parameter, or else the numbers that it lists.
// A fault there is for whichever question plays that grid to report.
func (e *edition) variedNumbers(p model.Param) (numbers []float64) {
	at := slices.IndexFunc(e.study.Vary, func(v study.Variation) bool { return v.Name == p.Name })
	if at < 0 {
		return nil
	}
	if span, _ := e.study.Vary[at].Range(p); span != nil && span.Step == 0 {
		return []float64{span.Low, span.High}
	}
	axis, _ := e.study.Vary[at].Axis(e.params, nil)
	for _, value := range axis.Values {
		if x, isNumber := analysis.AsNumber(value); isNumber {
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// stepped widens a span to hold a value, and gives it from 100 to 1,000 steps, or whole ones. Its ends are on steps.
func stepped(span analysis.Span, value float64, whole bool) analysis.Span {
	span.Low, span.High, span.Step = min(span.Low, value), max(span.High, value), 1
	if !whole && span.Low < span.High {
		span.Step = analysis.PowerOfTen((span.High - span.Low) / 100)
	}
	span.Low = analysis.Tidy(math.Ceil(analysis.Tidy(span.Low/span.Step)) * span.Step)
	span.High = analysis.Tidy(math.Floor(analysis.Tidy(span.High/span.Step)) * span.Step)
	return span
}

// roundUp returns the least of 1, 1.5, 2, 3, 4, 5, 6, 8 and 10 times a power of ten that is at least x.
func roundUp(x float64) float64 { return leastMultiple(x, 1, 1.5, 2, 3, 4, 5, 6, 8) }

func leastMultiple(x float64, factors ...float64) float64 {
	if x == 0 {
		return 0
	}
	power := analysis.PowerOfTen(x)
	for _, factor := range factors {
		if round := analysis.Tidy(factor * power); round >= x {
			return round
		}
	}
	return analysis.Tidy(10 * power)
}

// pointsOf returns the values that a curve takes across a span: every step if they are few, and otherwise round ones.
func pointsOf(span analysis.Span) (points []any) {
	stride := span.Step
	if span.Steps() >= maxCurvePoints || span.Step != 1 {
		stride = max(stride, leastMultiple((span.High-span.Low)/coarsePoints, 1, 2, 5))
	}
	first := math.Ceil(analysis.Tidy(span.Low / stride))
	for k := range maxCurvePoints {
		x := analysis.Tidy((first + float64(k)) * stride)
		if x <= span.High {
			points = append(points, x)
		}
	}
	return slices.Compact(points)
}

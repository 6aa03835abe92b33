package balance

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/sheet"
)

// A knob is a number that the search may change. Its values are numbered in rising order, and
// such a number is a notch. The value that it has now is always among them, even if it is off the steps.
type knob struct {
	name  string
	parts []string   // of its name
	cell  *sheet.Ref // nil for a declared parameter
	// inRules is false for a cell that only the builds are read from.
	inRules bool
	cost    float64

	old     float64
	span    analysis.Span
	home    int  // the notch of old
	offStep bool // old has a notch to itself, between or beyond the span's
	last    int  // the highest notch
	// round is set if the step is only a fine default, so that a rounder value is to be preferred.
	round bool
}

// setSpan gives the knob its values.
func (k *knob) setSpan(span analysis.Span) {
	k.span, k.last = span, int(span.Steps())
	k.home = int(min(max(math.Round((k.old-span.Low)/span.Step), 0), span.Steps()))
	k.offStep = span.At(float64(k.home)) != k.old
	if k.offStep {
		k.last++
	}
	if span.At(float64(k.home)) < k.old {
		k.home++
	}
}

func (k *knob) value(notch int) float64 {
	switch {
	case notch == k.home:
		return k.old
	case k.offStep && notch > k.home:
		notch--
	}
	return k.span.At(float64(notch))
}

// rough is value without the care for its last digits, which is slow.
func (k *knob) rough(notch int) float64 {
	switch {
	case notch == k.home:
		return k.old
	case k.offStep && notch > k.home:
		notch--
	}
	return k.span.Low + float64(float64(notch)*k.span.Step)
}

// change returns how far a notch is from the old value: as a share of that or, if it is 0, of the range.
func (k *knob) change(notch int) float64 {
	size := math.Abs(k.old)
	if size == 0 {
		size = k.rough(k.last) - k.rough(0)
	}
	return math.Abs(k.rough(notch)-k.old) / size
}

// spread returns up to count notches from the lowest to the highest, evenly spaced.
func (k *knob) spread(count int) (notches []int) {
	for i := range count {
		notches = append(notches, int(math.Round(float64(i)*float64(k.last)/float64(count-1))))
	}
	return slices.Compact(notches)
}

// A patch has a notch for each knob.
type patch []int

type knobs []*knob

// unedited returns the patch that changes nothing.
func (ks knobs) unedited() patch {
	p := make(patch, len(ks))
	for i, k := range ks {
		p[i] = k.home
	}
	return p
}

// edits returns the knobs that a patch moves.
func (ks knobs) edits(p patch) (moved []int) {
	for i, k := range ks {
		if p[i] != k.home {
			moved = append(moved, i)
		}
	}
	return moved
}

// cost returns the number of edits, each weighted by its cost.
func (ks knobs) cost(p patch) (sum float64) {
	for _, i := range ks.edits(p) {
		sum += ks[i].cost
	}
	return analysis.Tidy(sum)
}

// with returns a copy of p with one knob at another notch.
func (p patch) with(knob, notch int) patch {
	moved := slices.Clone(p)
	moved[knob] = notch
	return moved
}

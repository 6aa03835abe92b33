package breakpoints

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

// Describe lists the breakpoints. They have no figure of their own: a page marks them on the result's curves.
func (list List) Describe() answer.Description {
	return answer.Description{Tables: []answer.Table{list.Table()}, Cells: answer.WholeGrid}
}

// Table returns a row for each breakpoint.
func (list List) Table() answer.Table {
	t := answer.Table{Name: "breakpoints", Columns: []answer.Column{
		{Title: "kind", Fields: "kind"},
		{Title: "metric", Fields: "metric"},
		{Title: "parameter", Fields: "parameter", Only: answer.Compact},
		{Title: "low", Fields: "low", Figures: true, Only: answer.Compact},
		{Title: "high", Fields: "high", Figures: true, Only: answer.Compact},
		{Title: "at", Only: answer.Full},
		{Fields: "where"},
		{Fields: "overtaken"},
		{Title: "before", Fields: "before", Figures: true},
		{Title: "after", Fields: "after", Figures: true},
		{Fields: "change,change_low,change_high"},
		{Fields: "slope_before"},
		{Fields: "slope_after"},
		{Title: "gain a point", Only: answer.Full},
		{Fields: "size"},
		{Fields: "finding"},
		{Title: "where"},
	}}
	for _, b := range list {
		overtaken, place := "", b.Where.String()
		if b.Overtaken != nil {
			overtaken = answer.Settings{*b.Overtaken}.String()
			place += " passes " + b.Overtaken.Value
		}
		at, slopes := b.Parameter+"\u00a0"+answer.Bracket(b.Low, b.High), ""
		if b.SlopeBefore != nil && b.SlopeAfter != nil {
			slopes = b.SlopeBefore.Brief(b.Rate) + " to " + b.SlopeAfter.Brief(b.Rate)
		}
		t.Add(string(b.Kind), b.Metric, b.Parameter, b.Low, b.High, at, b.Where.String(), overtaken,
			answer.Rounded(b.Before, b.Rate), answer.Rounded(b.After, b.Rate), answer.AsChange(b.Change, b.Rate),
			answer.Optional(answer.AsChange, b.SlopeBefore, b.Rate), answer.Optional(answer.AsChange, b.SlopeAfter, b.Rate),
			slopes, b.Size, b.Finding, place)
	}
	return t
}

// Mark labels a breakpoint, and keeps its sentence for hovering.
func Mark(v *answer.View, b Breakpoint) plots.Mark {
	label := name(b) + " " + answer.Bracket(b.Low, b.High)
	if b.Kind == Crossover {
		label = name(b) + " at " + answer.Bracket(b.Low, b.High)
	}
	lean := 0.0
	if b.Kind == Crossover && b.Overtaken == nil && b.After.Value != b.Before.Value { // where the drawn line meets 50%
		lean = min(max(2*(0.5-b.Before.Value)/(b.After.Value-b.Before.Value)-1, -1), 1)
	}
	return plots.Mark{
		Low: b.Low, High: b.High, Lean: lean, Vague: b.Kind != Step,
		Label: label, ID: v.Remark(b.Finding),
	}
}

func name(b Breakpoint) string {
	switch {
	case b.Overtaken != nil:
		return "passes " + b.Overtaken.Value
	case b.Kind == Crossover:
		return "passes 50%"
	}
	return string(b.Kind)
}

// MarkJumps has a move drawn as a cliff only where the grid shows one: it was found to be a step or lies
// between two exact plateaus, and is too narrow to hide a slope.
func MarkJumps(points []plots.Point, found []Breakpoint) {
	if len(points) < 2 {
		return
	}
	const widest = 0.1 + 1e-9 // as a share of the axis
	axis := points[len(points)-1].X - points[0].X
	whole := !slices.ContainsFunc(points, func(p plots.Point) bool { return p.X != math.Trunc(p.X) })
	narrow := func(low, high float64) bool { return high-low <= widest*axis || whole && high-low <= 1 }
	for _, b := range found {
		i, _ := slices.BinarySearchFunc(points, b.High, func(p plots.Point, x float64) int { return cmp.Compare(p.X, x) })
		inOneInterval := i > 0 && i < len(points) && points[i-1].X <= b.Low
		if b.Kind == Step && inOneInterval && narrow(b.Low, b.High) {
			points[i].Jump = true
		}
	}
	for i := 2; i+1 < len(points); i++ {
		if points[i-2].Y == points[i-1].Y && points[i].Y == points[i+1].Y && narrow(points[i-1].X, points[i].X) {
			points[i].Jump = true
		}
	}
}

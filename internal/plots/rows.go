package plots

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A rowLayout places named rows against a horizontal axis. Names stand to the left,
// or above their rows where they would leave the data too little room.
type rowLayout struct {
	names, notes []string // notes stand to the right, and may be nil
	thickness    vg.Length
	axis         Axis
	above        bool
}

const nameHeight = 15

// columns returns the room for names and for notes, or none if they go above the rows.
func (r rowLayout) columns(width vg.Length) (names, notes vg.Length, above bool) {
	names, notes = widest(labelFont, r.names), widest(tickFont, r.notes)
	if r.above || width < 500 && names+notes > width*0.42 {
		return 0, 0, true
	}
	return min(names, width*0.36), min(notes, width*0.3), false
}

func (r rowLayout) pitch(width vg.Length) vg.Length {
	if _, _, above := r.columns(width); above {
		return r.thickness + nameHeight
	}
	return r.thickness
}

func (r rowLayout) height(width vg.Length) vg.Length {
	return r.pitch(width)*vg.Length(len(r.names)) + xAxisHeight(r.axis) + 4
}

// draw draws the axis, and calls row with the height of each row's middle before it writes the row's texts.
func (r rowLayout) draw(c canvas, x scale, row func(f frame, i int, y vg.Length)) frame {
	names, notes, above := r.columns(c.width())
	f := newFrame(c.crop(names+12, notes, 0, 0), x, scale{})
	pitch := (f.Max.Y - f.Min.Y) / vg.Length(max(1, len(r.names)))
	if above {
		notes = min(widest(tickFont, r.notes), c.width()*0.55)
		names = c.width() - notes - 8
	}
	for i, name := range allFitting(labelFont, r.names, names) {
		top := f.Max.Y - pitch*vg.Length(i)
		note := ""
		if r.notes != nil {
			note = fitting(tickFont, r.notes[i], notes)
		}
		if above {
			row(f, i, top-nameHeight-(pitch-nameHeight)/2+1)
			c.writeAbove(top-nameHeight/2-2, name, note)
			continue
		}
		y := top - pitch/2
		row(f, i, y)
		c.write(labelFont, draw.XRight, c.Min.X+names, y, name)
		c.write(tickFont, draw.XRight, c.Max.X, y, note)
	}
	return f
}

// writeAbove writes a row's name and note on one line, over the grid.
func (c canvas) writeAbove(y vg.Length, name, note string) {
	c.fillBox(paper, c.Min.X, y-7, c.Max.X, y+7)
	c.write(labelFont, draw.XLeft, c.Min.X, y, name)
	c.write(tickFont, draw.XRight, c.Max.X, y, note)
}

// drawRules draws vertical rules through one row.
func (f frame) drawRules(rules []Rule, y, thickness vg.Length) {
	for _, rule := range rules {
		f.StrokeLine2(dashed(ink), f.x(rule.Value), y+thickness/2, f.x(rule.Value), y-thickness/2)
	}
}

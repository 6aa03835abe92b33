package plots

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A frame is the region inside a pair of axes.
type frame struct {
	canvas
	plot *plot.Plot
}

func (f frame) x(v float64) vg.Length { return f.X(f.plot.X.Norm(v)) }

func (f frame) y(v float64) vg.Length { return f.Y(f.plot.Y.Norm(v)) }

const (
	tickLength = 4
	// gutter is the least room for a vertical axis's labels, so that stacked charts line up.
	gutter = 32
)

// newFrame draws two axes and their grid. A y scale without a range gives no vertical axis.
func newFrame(c canvas, x, y scale) frame {
	p := plot.New()
	p.BackgroundColor = nil
	height := c.Max.Y - c.Min.Y - xAxisHeight(x.Axis)
	var yTicks []plot.Tick
	if y.filled {
		yTicks = y.ticks(height, false)
	}
	styleAxis(&p.Y, y, yTicks, c.Max.Y-c.Min.Y)
	p.Y.Width, p.Y.Tick.Length, p.Y.Padding = 0, 0, 3
	if y.filled {
		room := max(0, gutter-widest(tickFont, labels(yTicks)))
		if y.Title == "" {
			c = c.crop(room, 0, 0, 0)
		}
		p.Y.Label.Padding = room + 4
	}
	xTicks := x.ticks(c.width()-widest(tickFont, labels(yTicks)), true)
	styleAxis(&p.X, x, xTicks, c.width()-gutter)
	// Leave every chart the room that a last label on the edge would take.
	c = c.crop(0, 14, 0, 0)

	p.Draw(c.Canvas)
	c.Canvas = p.DataCanvas(c.Canvas)
	f := frame{c, p}
	for _, tick := range yTicks {
		f.StrokeLine2(solid(gridline, 1), f.Min.X, f.y(tick.Value), f.Max.X, f.y(tick.Value))
	}
	if !y.filled {
		for _, tick := range xTicks {
			f.StrokeLine2(solid(gridline, 1), f.x(tick.Value), f.Min.Y, f.x(tick.Value), f.Max.Y)
		}
	}
	return f
}

// xAxisHeight is about the room that a horizontal axis takes.
func xAxisHeight(a Axis) vg.Length {
	if a.Title == "" {
		return 22
	}
	return 42
}

func styleAxis(a *plot.Axis, s scale, ticks []plot.Tick, length vg.Length) {
	a.Min, a.Max = s.lo, s.hi
	if s.Log {
		a.Scale = plot.LogScale{}
		if s.Title != "" {
			s.Title += " (log scale)"
		}
	}
	a.Label.Text = fitting(labelFont, s.Title, length)
	a.Label.Padding = 5
	a.Label.TextStyle = labelFont
	a.Label.TextStyle.XAlign, a.Label.TextStyle.YAlign = draw.XCenter, draw.YBottom
	a.LineStyle, a.Tick.LineStyle = solid(faint, 1), solid(faint, 1)
	a.Padding, a.Tick.Length = 0, tickLength
	a.Tick.Label.Font, a.Tick.Label.Color, a.Tick.Label.Handler = tickFont.Font, tickFont.Color, tickFont.Handler
	a.Tick.Marker = plot.ConstantTicks(ticks)
}

// A Rule is a dashed line at a value that matters: even odds, a goal, no change.
type Rule struct {
	Value float64
	Name  string // for the legend; may be empty
}

func ruleLegend(rules []Rule) []legendItem {
	var items []legendItem
	for _, rule := range rules {
		if rule.Name != "" {
			items = append(items, legendItem{rule.Name, dashSymbol, ink})
		}
	}
	return items
}

// A flag is a label above a frame, with a line down to what it names.
type flag struct {
	x, y vg.Length // where the line ends
	text string
}

const flagHeight = 16

// flagLanes returns how many rows of labels to leave room for: enough for the flags
// at these fractions of width, up to limit.
func flagLanes(fractions []float64, texts []string, width vg.Length, limit int) int {
	flags := make([]flag, len(texts))
	for i, text := range texts {
		flags[i] = flag{x: vg.Length(fractions[i]) * width, text: text}
	}
	lanes := 0
	for _, place := range placeFlags(flags, 0, width+12, limit) {
		lanes = max(lanes, place.lane+1)
	}
	return lanes
}

type flagPlace struct {
	lane        int // −1 when there is no room
	left, right vg.Length
}

// placeFlags gives each label the lowest lane where it touches no other. Earlier flags choose first.
func placeFlags(flags []flag, left, right vg.Length, lanes int) []flagPlace {
	places := make([]flagPlace, len(flags))
	taken := make([][]flagPlace, lanes)
	for i, f := range flags {
		width := textWidth(smallFont, f.text)
		if slices.ContainsFunc(flags[:i], func(other flag) bool { return other.text == f.text }) {
			width = 0 // curves that break at one place share a label
		}
		start := f.x + 3 // like a flag on its pole, flying left where the frame ends
		if start+width > right {
			start = max(left, f.x-3-width)
		}
		places[i] = flagPlace{-1, start, start + width}
		for lane := 0; lane < lanes && width > 0 && width <= right-left; lane++ {
			if places[i].clearOf(taken[lane]) {
				places[i].lane = lane
				taken[lane] = append(taken[lane], places[i])
				break
			}
		}
	}
	return places
}

func (p flagPlace) clearOf(others []flagPlace) bool {
	for _, other := range others {
		if p.left < other.right+9 && other.left < p.right+9 {
			return false
		}
	}
	return true
}

// drawFlags labels the flags that fit in the given number of lanes above the frame.
func (f frame) drawFlags(flags []flag, lanes int) {
	places := placeFlags(flags, f.Min.X, f.Max.X+12, lanes)
	base := func(i int) vg.Length { return f.Max.Y + 3 + flagHeight*vg.Length(places[i].lane) }
	for i, fl := range flags {
		if places[i].lane >= 0 {
			f.StrokeLine2(draw.LineStyle{Color: muted, Width: 1, Dashes: []vg.Length{2, 2}}, fl.x, fl.y, fl.x, base(i)+flagHeight-3)
		}
	}
	for i, fl := range flags {
		if places[i].lane >= 0 {
			f.fillBox(paper, places[i].left-1, base(i), places[i].right+1, base(i)+flagHeight-2)
			f.write(smallFont, draw.XLeft, places[i].left, base(i)+flagHeight/2-1, fl.text)
		}
	}
}

// fraction returns how far along the scale v lies, from 0 to 1.
func (s scale) fraction(v float64) float64 {
	if s.Log {
		return plot.LogScale{}.Normalize(s.lo, s.hi, max(v, s.lo))
	}
	return (v - s.lo) / (s.hi - s.lo)
}

package plots

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// HeatMap shows a value for each pair of a column and a row.
type HeatMap struct {
	X, Y    Categories
	Tiles   [][]Tile // by row, then column
	Value   Axis
	Centre  *Rule // the value that colours diverge from; may be nil
	Contour bool  // draw the border between tiles above and below Centre
}

// Categories are the columns or rows of a heat map.
type Categories struct {
	Title string
	Names []string
	// Numeric says that the names are rising numbers: rows then run upwards, and labels may be skipped.
	Numeric bool
}

// A Tile is one value of a heat map.
type Tile struct {
	Value float64
	Text  string // written in the tile if every tile's fits
	ID    int
}

const (
	shades      = 65 // odd, so that the centre has a shade of its own
	scaleHeight = 52
)

var missingPaint = rgb(0xAEB4BC)

func (h HeatMap) legend() []legendItem {
	var items []legendItem
	if h.Contour && h.crossesCentre() {
		items = append(items, legendItem{h.Centre.Name, contourSymbol, darkInk})
	}
	for _, row := range h.Tiles {
		if slices.ContainsFunc(row, func(t Tile) bool { return !known(t.Value) }) {
			return append(items, legendItem{"no value", patchSymbol, missingPaint})
		}
	}
	return items
}

func (h HeatMap) values() span {
	var values span
	for _, row := range h.Tiles {
		for _, t := range row {
			values.add(t.Value)
		}
	}
	return values
}

func (h HeatMap) crossesCentre() bool {
	values := h.values()
	return h.Centre != nil && values.lo < h.Centre.Value && values.hi >= h.Centre.Value
}

// colours returns the range of the colour scale and its ramp.
func (h HeatMap) colours() (scale, []uint32) {
	values := h.values()
	if h.Centre == nil {
		return h.Value.over(values, 0), sequential
	}
	values.add(h.Value.Include...)
	values.add(2*h.Centre.Value-values.lo, 2*h.Centre.Value-values.hi)
	return h.Value.over(values, 0), diverging
}

// A heatLayout holds the room that each part of a heat map takes.
type heatLayout struct {
	left, bottom, grid vg.Length // row labels, column labels, height of the tiles
	turned             bool      // column labels run upwards
}

func (h HeatMap) layout(width vg.Length) heatLayout {
	l := heatLayout{left: min(widest(tickFont, h.Y.Names), width*0.28) + 6, bottom: 20}
	column := (width - l.left - roomFor(h.Y.Title)) / vg.Length(len(h.X.Names))
	if names := widest(tickFont, h.X.Names); !h.X.Numeric && names+6 > column {
		l.turned, l.bottom = true, min(names, 120)+10
	}
	rows := vg.Length(len(h.Y.Names))
	l.grid = min(rows*44, max(240, width*0.52))
	if !h.Y.Numeric {
		l.grid = max(l.grid, min(rows*16, 1600))
	}
	return l
}

func (h HeatMap) height(width vg.Length) vg.Length {
	l := h.layout(width)
	return scaleHeight + l.grid + l.bottom + roomFor(h.X.Title)
}

// A heatGrid is the region of the tiles.
type heatGrid struct {
	canvas
	HeatMap
}

// column returns the left edge of column i. Edges are whole points, which keeps tiles crisp and files small.
func (g heatGrid) column(i int) vg.Length {
	return vg.Length(math.Round(float64(g.canvas.X(float64(i) / float64(len(g.HeatMap.X.Names))))))
}

// row returns the edge where row j starts.
func (g heatGrid) row(j int) vg.Length {
	fraction := float64(j) / float64(len(g.HeatMap.Y.Names))
	if !g.HeatMap.Y.Numeric {
		fraction = 1 - fraction
	}
	return vg.Length(math.Round(float64(g.canvas.Y(fraction))))
}

func (h HeatMap) draw(c canvas) {
	l := h.layout(c.width())
	g := heatGrid{c.crop(roomFor(h.Y.Title)+l.left, 0, roomFor(h.X.Title)+l.bottom, scaleHeight), h}
	c.write(labelFont, draw.XCenter, g.Center().X, c.Min.Y+7, fitting(labelFont, h.X.Title, g.width()))
	c.writeTurned(labelFont, draw.XCenter, math.Pi/2, c.Min.X+7, g.Center().Y, fitting(labelFont, h.Y.Title, l.grid+2*l.bottom))
	s, ramp := h.colours()
	bar := c.crop(g.Min.X-c.Min.X, 0, c.Max.Y-c.Min.Y-scaleHeight, 0)
	h.drawColourScale(bar.crop(0, max(14, bar.width()-320), 0, 0), s, ramp)
	paint := func(v float64) color.NRGBA {
		if !known(v) {
			return missingPaint
		}
		return along(ramp, math.Round(s.fraction(v)*(shades-1))/(shades-1))
	}
	g.drawTiles(paint)
	g.drawTexts(paint)
	if h.Contour && h.crossesCentre() {
		g.drawContour()
	}
	g.drawLabels(l)
}

func (h HeatMap) drawColourScale(c canvas, s scale, ramp []uint32) {
	c.write(labelFont, draw.XLeft, c.Min.X, c.Max.Y-7, fitting(labelFont, s.Title, c.width()))
	top := c.Max.Y - 17
	for i := range shades {
		c.fillBox(along(ramp, float64(i)/(shades-1)), c.X(float64(i)/shades), top-9, min(c.X(float64(i+1)/shades)+1, c.Max.X), top)
	}
	ticks := s.ticks(c.width(), true)
	if h.Centre != nil && len(ticks) > 1 && !slices.ContainsFunc(ticks, func(t plot.Tick) bool { return t.Value == h.Centre.Value }) {
		// Shift the ticks so that one names the centre.
		step := ticks[1].Value - ticks[0].Value
		ticks = nil
		for i := -math.Floor((s.hi - h.Centre.Value) / step); h.Centre.Value+i*step <= s.hi; i++ {
			ticks = append(ticks, plot.Tick{Value: h.Centre.Value + i*step, Label: s.label(h.Centre.Value+i*step, step)})
		}
	}
	for _, tick := range ticks {
		x := c.X(s.fraction(tick.Value))
		c.StrokeLine2(solid(muted, 1), x, top-9, x, top-12)
		c.write(tickFont, draw.XCenter, x, top-20, tick.Label)
	}
}

// drawTiles fills one path for each shade.
func (g heatGrid) drawTiles(paint func(float64) color.NRGBA) {
	// Large tiles stand apart. Small ones overlap, or their seams would show.
	var inset vg.Length = -0.25
	if min(g.column(1)-g.column(0), abs(g.row(1)-g.row(0))) >= 14 {
		inset = 0.5
	}
	paths := map[color.NRGBA]vg.Path{}
	var order []color.NRGBA
	for j, row := range g.Tiles {
		bottom, top := min(g.row(j), g.row(j+1)), max(g.row(j), g.row(j+1))
		start := 0
		for i, t := range row {
			g.spot(t.ID, g.column(i), bottom, g.column(i+1), top)
			shade := paint(t.Value)
			if inset < 0 && i+1 < len(row) && paint(row[i+1].Value) == shade {
				continue
			}
			if left, right := g.column(start), g.column(i+1); left < right && bottom < top {
				if paths[shade] == nil {
					order = append(order, shade)
				}
				paths[shade] = append(paths[shade], box(left+inset, bottom+inset, right-inset, top-inset)...)
			}
			start = i + 1
		}
	}
	for _, shade := range order {
		g.fill(shade, paths[shade])
	}
}

func abs(l vg.Length) vg.Length { return max(l, -l) }

func (g heatGrid) drawTexts(paint func(float64) color.NRGBA) {
	room := g.width()/vg.Length(len(g.HeatMap.X.Names)) - 5
	if abs(g.row(1)-g.row(0)) < 15 {
		return
	}
	for _, row := range g.Tiles {
		if slices.ContainsFunc(row, func(t Tile) bool { return textWidth(smallFont, t.Text) > room }) {
			return
		}
	}
	for j, row := range g.Tiles {
		for i, t := range row {
			style := smallFont
			style.Color = inkOn(paint(t.Value))
			g.write(style, draw.XCenter, (g.column(i)+g.column(i+1))/2, (g.row(j)+g.row(j+1))/2, t.Text)
		}
	}
}

// drawContour follows the tiles' edges, and so claims nothing about values between those measured.
func (g heatGrid) drawContour() {
	apart := func(a, b Tile) bool {
		return known(a.Value, b.Value) && (a.Value < g.Centre.Value) != (b.Value < g.Centre.Value)
	}
	var path vg.Path
	for j, row := range g.Tiles {
		for i, t := range row {
			if i > 0 && apart(row[i-1], t) {
				path.Move(vg.Point{X: g.column(i), Y: g.row(j)})
				path.Line(vg.Point{X: g.column(i), Y: g.row(j + 1)})
			}
			if j > 0 && apart(g.Tiles[j-1][i], t) {
				path.Move(vg.Point{X: g.column(i) - 1, Y: g.row(j)})
				path.Line(vg.Point{X: g.column(i+1) + 1, Y: g.row(j)})
			}
		}
	}
	g.SetLineStyle(solid(darkInk, 2))
	g.Stroke(path)
}

func (g heatGrid) drawLabels(l heatLayout) {
	columns, rows := g.HeatMap.X.Names, allFitting(tickFont, g.HeatMap.Y.Names, l.left-6)
	need := widest(tickFont, columns) + 12
	if l.turned {
		need, columns = 13, allFitting(tickFont, columns, l.bottom-10)
	}
	for _, i := range labelled(columns, need, g.width()) {
		x := (g.column(i) + g.column(i+1)) / 2
		if l.turned {
			g.writeTurned(tickFont, draw.XRight, math.Pi/2, x, g.Min.Y-5, columns[i])
		} else {
			g.StrokeLine2(solid(faint, 1), x, g.Min.Y-1, x, g.Min.Y-4)
			g.write(tickFont, draw.XCenter, min(x, g.Max.X+margin-textWidth(tickFont, columns[i])/2), g.Min.Y-12, columns[i])
		}
	}
	need = 13
	if g.HeatMap.Y.Numeric {
		need = 18
	}
	for _, j := range labelled(rows, need, l.grid) {
		g.write(tickFont, draw.XRight, g.Min.X-6, (g.row(j)+g.row(j+1))/2, rows[j])
	}
}

// labelled picks evenly spaced names that have the room they need, and of such sets the roundest.
func labelled(names []string, need, length vg.Length) []int {
	stride := 1
	for round := 0; vg.Length(stride)*length < need*vg.Length(len(names)); round++ {
		stride = []int{2, 5, 10}[round%3] * int(math.Pow10(round/3))
	}
	var best []int
	bestScore := math.Inf(1)
	for first := range min(stride, len(names)) {
		var picked []int
		score := 0.0
		for i := first; i < len(names); i += stride {
			picked, score = append(picked, i), score+roughness(names[i])
		}
		if score /= float64(len(picked)); score < bestScore-0.3 {
			best, bestScore = picked, score
		}
	}
	return best
}

// roughness is lower for numbers that end in 0 or 5, or have fewer decimals.
func roughness(number string) float64 {
	score := 2.0
	if i := slices.Index([]byte(number), '.'); i >= 0 {
		score += 2 * float64(len(number)-i-1)
	}
	switch number[max(0, len(number)-1):] {
	case "0":
		score -= 2
	case "5":
		score--
	}
	return score
}

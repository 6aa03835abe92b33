// Package plots draws Swingset's figures with gonum/plot. A figure takes plain
// data, in which NaN means "no value", and lays itself out for any width.
package plots

import (
	"fmt"
	"html"
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// The widths that figures are designed for, in points. A page shows a point as a CSS pixel.
const (
	Wide   = 840
	Narrow = 350
)

const (
	margin = 8
	pngDPI = 144
)

// A Figure is a chart under its title, note and legend, which never cover it.
type Figure struct {
	Title string
	Note  string // how to read the chart
	Chart Chart
}

// A Chart is one of this package's kinds of chart.
type Chart interface {
	legend() []legendItem
	height(width vg.Length) vg.Length
	draw(c canvas)
}

// A Spot is the rectangle where a datum was drawn, in points from the top left corner.
type Spot struct {
	Left, Top, Right, Bottom float64
	ID                       int // the datum's ID
}

// A Drawing is a figure as an svg element, fit for a file or for an HTML page.
type Drawing struct {
	SVG   string
	Spots []Spot
}

// A canvas is a region of a figure that remembers where data went.
type canvas struct {
	draw.Canvas
	top   vg.Length // of the whole figure
	spots *[]Spot
}

// crop moves the region's edges inwards.
func (c canvas) crop(left, right, bottom, top vg.Length) canvas {
	c.Canvas = draw.Crop(c.Canvas, left, -right, bottom, -top)
	return c
}

func (c canvas) width() vg.Length { return c.Max.X - c.Min.X }

// spot records a datum's place. ID 0 is for data that nobody will ask about.
func (c canvas) spot(id int, x0, y0, x1, y1 vg.Length) {
	if id != 0 {
		*c.spots = append(*c.spots, Spot{
			Left: float64(min(x0, x1)), Right: float64(max(x0, x1)),
			Top: float64(c.top - max(y0, y1)), Bottom: float64(c.top - min(y0, y1)),
			ID: id,
		})
	}
}

// SVG draws the figure at the given width, in fixed colours on white, as for a file.
func (f Figure) SVG(width float64) Drawing { return f.svg(width, false) }

// ThemedSVG is [Figure.SVG] for a page with a light and a dark theme. It takes its colours
// from the CSS variables that [ThemeVariables] lists.
func (f Figure) ThemedSVG(width float64) Drawing { return f.svg(width, true) }

func (f Figure) svg(width float64, themed bool) Drawing {
	const root = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" role="img" ` +
		`aria-label="%[3]s" font-family="'Liberation Sans',Arial,Helvetica,sans-serif" fill="none" stroke-linejoin="round">`
	surface := &svgSurface{height: f.height(vg.Length(width)), themed: themed}
	surface.out = fmt.Appendf(make([]byte, 0, 8<<10), root, width, float64(surface.height), html.EscapeString(printable(f.Title)))
	spots := f.draw(draw.NewCanvas(surface, vg.Length(width), surface.height))
	surface.write("</svg>\n")
	return Drawing{SVG: string(surface.out), Spots: spots}
}

// WritePNG draws the figure Wide, at two pixels a point.
func (f Figure) WritePNG(w io.Writer) error {
	surface := vgimg.NewWith(vgimg.UseWH(Wide, f.height(Wide)), vgimg.UseDPI(pngDPI))
	f.draw(draw.New(surface))
	return png.Encode(w, surface.Image())
}

func (f Figure) height(width vg.Length) vg.Length {
	inner := width - 2*margin
	h := f.heading(inner).height() + f.Chart.height(inner) + 2*margin
	return vg.Length(math.Ceil(float64(h)))
}

func (f Figure) draw(whole draw.Canvas) []Spot {
	var spots []Spot
	c := canvas{Canvas: whole, top: whole.Max.Y, spots: &spots}
	c.fillBox(paper, c.Min.X, c.Min.Y, c.Max.X, c.Max.Y)
	c = c.crop(margin, margin, margin, margin)
	head := f.heading(c.width())
	head.draw(c)
	f.Chart.draw(c.crop(0, 0, 0, head.height()))
	return spots
}

// Message is a chart with nothing to draw, which says why.
type Message string

func (Message) legend() []legendItem { return nil }

func (Message) height(vg.Length) vg.Length { return 90 }

func (m Message) draw(c canvas) {
	c.fillBox(wash, c.Min.X, c.Min.Y, c.Max.X, c.Max.Y)
	lines := wrap(noteFont, string(m), c.width()-2*margin, 4)
	y := c.Center().Y + lineHeight*vg.Length(len(lines)-1)/2
	for i, line := range lines {
		c.write(noteFont, draw.XCenter, c.Center().X, y-lineHeight*vg.Length(i), line)
	}
}

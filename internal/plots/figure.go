// Package plots draws Swingset's figures with gonum/plot. A figure takes plain
// data, in which NaN means "no value", and lays itself out for any width.
package plots

import (
	"fmt"
	"html"
	"image/png"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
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

// SVG draws the figure at the given width.
func (f Figure) SVG(width float64) (Drawing, error) {
	w := vg.Length(width)
	h := f.height(w)
	surface := &measuringSurface{Canvas: vgsvg.New(w, h)}
	spots := f.draw(draw.New(surface))
	var file strings.Builder
	if _, err := surface.WriteTo(&file); err != nil {
		return Drawing{}, fmt.Errorf("drawing %q: %w", f.Title, err)
	}
	// vgsvg names a font that few machines have, on every text. Name it once, with
	// fallbacks of the same metrics. Quotes in users' text are escaped, so never match.
	body := file.String()[strings.Index(file.String(), "<g "):]
	body = strings.NewReplacer(
		`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `style="`,
		`style="font-family:Liberation Sans;font-variant:normal;`, `style="`,
	).Replace(surface.fixWidths(body))
	const root = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" ` +
		`role="img" aria-label="%[3]s" font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round">`
	return Drawing{SVG: fmt.Sprintf(root, width, float64(h), html.EscapeString(printable(f.Title))) + body, Spots: spots}, nil
}

// A measuringSurface notes the width of each text that it writes.
type measuringSurface struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (s *measuringSurface) FillString(face font.Face, at vg.Point, text string) {
	width, _, _ := labelFont.Handler.Box(text, face.Font)
	s.widths = append(s.widths, width)
	s.Canvas.FillString(face, at, text)
}

// fixWidths holds each text to the room that was left for it, even where a wider font stands in.
func (s *measuringSurface) fixWidths(svg string) string {
	parts := strings.Split(svg, "<text ")
	for i, width := range s.widths {
		parts[i+1] = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, width) + parts[i+1]
	}
	return strings.Join(parts, "<text ")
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

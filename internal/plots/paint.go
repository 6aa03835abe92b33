package plots

import (
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	paper    = rgb(0xFFFFFF)
	ink      = rgb(0x1C2430)
	muted    = rgb(0x586272)
	faint    = rgb(0xC5CBD3)
	gridline = rgb(0xE6E9ED)
	wash     = rgb(0xF3F5F7)
)

// A heat map's tiles and a stack's parts keep their colours in a dark theme, and so does what is written on them.
var (
	lightInk = rgb(0xFEFEFE)
	darkInk  = rgb(0x101418)
)

// themeNames names the colours that a page's theme may change.
var themeNames = map[color.NRGBA]string{
	paper: "paper", ink: "ink", muted: "muted", faint: "faint", gridline: "gridline", wash: "wash",
	Blue.paint(): "blue", Vermilion.paint(): "vermilion", Green.paint(): "green", Sky.paint(): "sky", Black.paint(): "black",
}

// ThemeVariables lists the CSS variables, without their dashes, that [Figure.ThemedSVG] reads.
func ThemeVariables() []string { return slices.Sorted(maps.Values(themeNames)) }

// A Color is a place in the palette of Okabe and Ito, whose colours stay
// distinct under the common kinds of colour blindness.
type Color int

// The colours, in the order in which series take them.
const (
	Blue Color = iota
	Vermilion
	Green
	Purple
	Orange
	Sky
	Black
	Yellow
	Grey
)

func (c Color) paint() color.NRGBA {
	palette := [...]uint32{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x333333, 0xF0E442, 0x98A0AB}
	return rgb(palette[int(c)%len(palette)])
}

// Ramps for heat maps, from ColorBrewer's YlGnBu and RdBu (Cynthia Brewer), both colour-blind safe.
var (
	sequential = []uint32{0xFFFFD9, 0xEDF8B1, 0xC7E9B4, 0x7FCDBB, 0x41B6C4, 0x1D91C0, 0x225EA8, 0x253494}
	diverging  = []uint32{0xB2182B, 0xD6604D, 0xF4A582, 0xFDDBC7, 0xF7F7F7, 0xD1E5F0, 0x92C5DE, 0x4393C3, 0x2166AC}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// along returns the ramp's colour at t, from 0 to 1.
func along(ramp []uint32, t float64) color.NRGBA {
	t *= float64(len(ramp) - 1)
	i := min(int(t), len(ramp)-2)
	return blend(rgb(ramp[i]), rgb(ramp[i+1]), t-float64(i))
}

func blend(from, to color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + t*(float64(b)-float64(a)))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// inkOn returns the text colour that is readable on a background.
func inkOn(background color.NRGBA) color.NRGBA {
	if 0.299*float64(background.R)+0.587*float64(background.G)+0.114*float64(background.B) < 125 {
		return lightInk
	}
	return darkInk
}

func solid(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

func dashed(c color.Color) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: 1, Dashes: []vg.Length{4, 3}}
}

func box(x0, y0, x1, y1 vg.Length) vg.Path {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}.Path()
}

func (c canvas) fill(paint color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(paint)
		c.Fill(path)
	}
}

func (c canvas) fillBox(paint color.Color, x0, y0, x1, y1 vg.Length) {
	c.fill(paint, box(x0, y0, x1, y1))
}

func (c canvas) dot(paint color.Color, radius, x, y vg.Length) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: paint, Radius: radius, Shape: draw.CircleGlyph{}}, vg.Point{X: x, Y: y})
}

// ring is hollow, so that a point under it still shows.
func (c canvas) ring(paint color.Color, radius, x, y vg.Length) {
	var circle vg.Path
	circle.Move(vg.Point{X: x + radius, Y: y})
	circle.Arc(vg.Point{X: x, Y: y}, radius, 0, 2*math.Pi)
	circle.Close()
	c.SetLineStyle(solid(paint, 1.3))
	c.Stroke(circle)
}

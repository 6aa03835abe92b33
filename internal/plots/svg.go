package plots

import (
	"fmt"
	"html"
	"image"
	"image/color"
	"math"
	"strconv"

	imagefont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// An svgSurface writes what is drawn on it as SVG elements. gonum's own cannot name a page's
// colours or hold a text to its width, and writes several times the bytes, for thousands of figures a page.
type svgSurface struct {
	height vg.Length // SVG counts down from the top, and gonum up from the bottom
	themed bool
	out    []byte
	pen
	saved []pen
}

// A pen is the state that Push saves.
type pen struct {
	paint  color.NRGBA
	width  vg.Length
	dashes []vg.Length
	origin vg.Point
	angle  float64
}

func (s *svgSurface) SetLineWidth(width vg.Length)                { s.width = width }
func (s *svgSurface) SetLineDash(dashes []vg.Length, _ vg.Length) { s.dashes = dashes }
func (s *svgSurface) Rotate(angle float64)                        { s.angle += angle }
func (s *svgSurface) Translate(by vg.Point)                       { s.origin = s.place(by) }
func (s *svgSurface) Push()                                       { s.saved = append(s.saved, s.pen) }

func (s *svgSurface) Pop() {
	last := len(s.saved) - 1
	s.pen, s.saved = s.saved[last], s.saved[:last]
}

func (s *svgSurface) SetColor(c color.Color) {
	s.paint = ink
	if c != nil {
		s.paint, _ = color.NRGBAModel.Convert(c).(color.NRGBA)
	}
}

func (*svgSurface) Scale(_, _ float64)                  { panic("plots: no chart scales") }
func (*svgSurface) DrawImage(vg.Rectangle, image.Image) { panic("plots: no chart has images") }

// place returns where a point lies on the whole figure.
func (s *svgSurface) place(p vg.Point) vg.Point {
	if s.angle != 0 {
		sin, cos := math.Sincos(s.angle)
		p = vg.Point{X: p.X*vg.Length(cos) - p.Y*vg.Length(sin), Y: p.X*vg.Length(sin) + p.Y*vg.Length(cos)}
	}
	return p.Add(s.origin)
}

func (s *svgSurface) write(texts ...string) {
	for _, text := range texts {
		s.out = append(s.out, text...)
	}
}

// number writes a length to a tenth of a point, after a prefix.
func (s *svgSurface) number(prefix string, l vg.Length) {
	tenths := int64(math.Round(float64(l) * 10))
	s.write(prefix)
	if tenths < 0 {
		s.out, tenths = append(s.out, '-'), -tenths
	}
	s.out = strconv.AppendInt(s.out, tenths/10, 10)
	if tenths%10 != 0 {
		s.out = append(s.out, '.', byte('0'+tenths%10))
	}
}

func (s *svgSurface) point(prefix string, p vg.Point) {
	p = s.place(p)
	s.number(prefix, p.X)
	s.number(",", s.height-p.Y)
}

// style opens a style attribute with the pen's colour, as the fill or the stroke.
func (s *svgSurface) style(property string) {
	s.write(` style="`, property, ":")
	if name := themeNames[translucent(s.paint, 1)]; s.themed && name != "" {
		s.write("var(--", name, ")")
	} else {
		s.out = fmt.Appendf(s.out, "#%02X%02X%02X", s.paint.R, s.paint.G, s.paint.B)
	}
	if s.paint.A < 255 {
		s.write(";opacity:", strconv.FormatFloat(float64(s.paint.A)/255, 'f', 2, 64))
	}
}

func (s *svgSurface) path(path vg.Path) {
	s.write(`<path d="`)
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			s.point("M", part.Pos)
		case vg.LineComp:
			s.point("L", part.Pos)
		case vg.ArcComp: // charts draw only whole circles, from their right edge
			for _, across := range []vg.Length{-2 * part.Radius, 2 * part.Radius} {
				s.number("a1,1 0 0 0 ", across) // SVG enlarges a radius that is too small
				s.write(",0")
			}
		case vg.CloseComp:
			s.write("Z")
		}
	}
	s.write(`"`)
}

func (s *svgSurface) Fill(path vg.Path) {
	s.path(path)
	s.style("fill")
	s.write(`"/>`)
}

func (s *svgSurface) Stroke(path vg.Path) {
	if s.width <= 0 {
		return
	}
	s.path(path)
	s.style("stroke")
	s.number(";stroke-width:", s.width)
	prefix := ";stroke-dasharray:"
	for _, dash := range s.dashes {
		s.number(prefix, dash)
		prefix = ","
	}
	s.write(`"/>`)
}

// FillString holds a text to the room that was left for it, even where a wider font stands in.
func (s *svgSurface) FillString(face font.Face, at vg.Point, text string) {
	if s.angle == 0 {
		at = s.place(at)
		s.number(`<text x="`, at.X)
		s.number(`" y="`, s.height-at.Y)
	} else {
		s.point(`<text transform="translate(`, at)
		s.number(") rotate(", vg.Length(-s.angle*180/math.Pi))
		s.write(")")
	}
	width, _, _ := labelFont.Handler.Box(text, face.Font)
	s.number(`" textLength="`, width)
	s.write(`" lengthAdjust="spacingAndGlyphs"`)
	s.style("fill")
	s.number(";font-size:", face.Font.Size)
	s.write("px")
	if face.Font.Weight == imagefont.WeightBold {
		s.write(";font-weight:bold")
	}
	s.write(`">`, html.EscapeString(text), "</text>")
}

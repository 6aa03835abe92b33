package plots

import (
	"image/color"
	"strings"
	"sync"
	"unicode"

	imagefont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/swingset/swingset/internal/shorten"
)

const lineHeight = 17

// Liberation Sans comes with gonum/plot, and covers Latin, Greek and Cyrillic.
var (
	titleFont = typeface(17, imagefont.WeightBold, ink)
	panelFont = typeface(13, imagefont.WeightBold, ink)
	labelFont = typeface(13, imagefont.WeightNormal, ink)
	noteFont  = typeface(13, imagefont.WeightNormal, muted)
	tickFont  = typeface(12, imagefont.WeightNormal, muted)
	smallFont = typeface(11.5, imagefont.WeightNormal, ink)
)

func typeface(size vg.Length, weight imagefont.Weight, c color.Color) text.Style {
	return text.Style{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size},
		Handler: measurer{text.Plain{Fonts: font.DefaultCache}},
	}
}

// A measurer remembers the size of texts: a plot measures each of its labels
// dozens of times, and a page draws the same labels in hundreds of plots.
type measurer struct{ text.Plain }

type measured struct {
	text string
	font font.Font
}

var sizes sync.Map // measured to [3]vg.Length

func (m measurer) Box(s string, f font.Font) (width, height, depth vg.Length) {
	if known, ok := sizes.Load(measured{s, f}); ok {
		size, _ := known.([3]vg.Length)
		return size[0], size[1], size[2]
	}
	width, height, depth = m.Plain.Box(s, f)
	sizes.Store(measured{s, f}, [3]vg.Length{width, height, depth})
	return width, height, depth
}

func textWidth(style text.Style, s string) vg.Length {
	width, _, _ := style.Handler.Box(s, style.Font)
	return width
}

func widest(style text.Style, texts []string) vg.Length {
	var width vg.Length
	for _, s := range texts {
		width = max(width, textWidth(style, s))
	}
	return width
}

// write draws one line of text, with the middle of its digits at height y.
func (c canvas) write(style text.Style, align draw.XAlignment, x, y vg.Length, s string) {
	if s == "" {
		return
	}
	s = printable(s)
	c.SetColor(style.Color)
	at := vg.Point{X: x + vg.Length(align)*textWidth(style, s), Y: y - 0.35*style.Font.Size}
	c.FillString(font.DefaultCache.Lookup(style.Font, style.Font.Size), at, s)
}

// printable replaces what XML forbids, and line breaks, with spaces.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, s)
}

// fitting cuts s to a width.
func fitting(style text.Style, s string, width vg.Length) string {
	return shorten.Name(printable(s), fits(style, width))
}

// allFitting cuts names to a width, and keeps them apart.
func allFitting(style text.Style, names []string, width vg.Length) []string {
	clean := make([]string, len(names))
	for i, name := range names {
		clean[i] = printable(name)
	}
	return shorten.Names(clean, fits(style, width))
}

func fits(style text.Style, width vg.Length) func(string) bool {
	return func(s string) bool { return textWidth(style, s) <= width+0.001 } // widths are added and taken away again
}

// wrap breaks s at spaces into at most limit lines that fit width.
func wrap(style text.Style, s string, width vg.Length, limit int) []string {
	var lines []string
	for _, word := range strings.Fields(printable(s)) {
		last := len(lines) - 1
		if last >= 0 && (len(lines) == limit || textWidth(style, lines[last]+" "+word) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = fitting(style, line, width)
	}
	return lines
}

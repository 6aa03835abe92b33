package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A symbol is the way that a legend shows an item.
type symbol int

const (
	lineSymbol symbol = iota
	dashSymbol
	patchSymbol
	dotSymbol
	whiskerSymbol
	tickSymbol
	contourSymbol
)

type legendItem struct {
	name   string
	symbol symbol
	paint  color.NRGBA
}

const (
	symbolWidth = 18
	titleHeight = 22
)

// A heading is a figure's title, note and legend, broken into lines.
type heading struct {
	title, note []string
	legend      [][]legendItem
}

func (f Figure) heading(width vg.Length) heading {
	h := heading{title: wrap(titleFont, f.Title, width, 8), note: wrap(noteFont, f.Note, width, 12)}
	used := width
	items := f.Chart.legend()
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.name
	}
	for i, name := range allFitting(labelFont, names, width-symbolWidth-6) {
		item := items[i]
		item.name = name
		if used+item.width() > width {
			h.legend, used = append(h.legend, nil), 0
		}
		last := len(h.legend) - 1
		h.legend[last] = append(h.legend[last], item)
		used += item.width() + 16
	}
	return h
}

func (h heading) height() vg.Length {
	height := vg.Length(titleHeight*len(h.title) + lineHeight*len(h.note) + 8)
	if len(h.legend) > 0 {
		height += vg.Length(6 + (lineHeight+2)*len(h.legend))
	}
	return height
}

func (h heading) draw(c canvas) {
	y := c.Max.Y
	for _, line := range h.title {
		c.write(titleFont, draw.XLeft, c.Min.X, y-titleHeight/2, line)
		y -= titleHeight
	}
	for _, line := range h.note {
		c.write(noteFont, draw.XLeft, c.Min.X, y-lineHeight/2, line)
		y -= lineHeight
	}
	y -= 6
	for _, row := range h.legend {
		x := c.Min.X
		for _, item := range row {
			item.draw(c, x, y-lineHeight/2)
			x += item.width() + 16
		}
		y -= lineHeight + 2
	}
}

func (item legendItem) width() vg.Length { return symbolWidth + 6 + textWidth(labelFont, item.name) }

func (item legendItem) draw(c canvas, x, y vg.Length) {
	switch item.symbol {
	case lineSymbol:
		c.StrokeLine2(solid(item.paint, 2.5), x, y, x+symbolWidth, y)
	case dashSymbol:
		c.StrokeLine2(dashed(item.paint), x, y, x+symbolWidth, y)
	case patchSymbol:
		c.fillBox(item.paint, x, y-6, x+symbolWidth, y+6)
	case dotSymbol:
		c.dot(item.paint, 4, x+symbolWidth/2, y)
	case tickSymbol:
		c.StrokeLine2(solid(item.paint, 2), x+symbolWidth/2, y-6, x+symbolWidth/2, y+6)
	case contourSymbol:
		c.fillBox(along(diverging, 0.5), x, y-6, x+symbolWidth, y+6)
		c.StrokeLine2(solid(item.paint, 2), x, y, x+symbolWidth, y)
	case whiskerSymbol:
		c.whisker(item.paint, x, x+symbolWidth, y)
	}
	c.write(labelFont, draw.XLeft, x+symbolWidth+6, y, item.name)
}

// whisker draws a horizontal interval with end caps.
func (c canvas) whisker(paint color.Color, x0, x1, y vg.Length) {
	c.StrokeLines(solid(paint, 1.5),
		[]vg.Point{{X: x0, Y: y}, {X: x1, Y: y}},
		[]vg.Point{{X: x0, Y: y - 4}, {X: x0, Y: y + 4}},
		[]vg.Point{{X: x1, Y: y - 4}, {X: x1, Y: y + 4}})
}

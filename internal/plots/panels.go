package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Panels sets charts in rows, under one legend.
type Panels struct {
	Panels     []Panel
	MaxColumns int     // 0 means 1
	MinWidth   float64 // fewer columns are used if a panel would be narrower
	X, Y       string  // titles of axes that all panels share
}

// A Panel is a chart with an optional title.
type Panel struct {
	Title string
	Chart Chart
}

const (
	panelGap   = 10
	columnGap  = 24
	panelTitle = 20
	axisTitle  = 20
)

func (ps Panels) legend() []legendItem {
	var items []legendItem
	for _, p := range ps.Panels {
		for _, item := range p.Chart.legend() {
			if !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
	}
	return items
}

// layout returns the panels by row, and the width of one.
func (ps Panels) layout(width vg.Length) ([][]Panel, vg.Length) {
	width -= roomFor(ps.Y)
	columns := max(1, min(ps.MaxColumns, int(float64(width+columnGap)/max(ps.MinWidth, 1))))
	return slices.Collect(slices.Chunk(ps.Panels, columns)), (width+columnGap)/vg.Length(columns) - columnGap
}

func roomFor(title string) vg.Length {
	if title == "" {
		return 0
	}
	return axisTitle
}

// rowHeight returns the room for a row's titles and for its charts.
func rowHeight(row []Panel, width vg.Length) (title, chart vg.Length) {
	for _, p := range row {
		chart = max(chart, p.Chart.height(width))
		if p.Title != "" {
			title = panelTitle
		}
	}
	return title, chart
}

func (ps Panels) height(width vg.Length) vg.Length {
	rows, each := ps.layout(width)
	height := roomFor(ps.X) - panelGap
	for _, row := range rows {
		title, chart := rowHeight(row, each)
		height += title + chart + panelGap
	}
	return height
}

func (ps Panels) draw(c canvas) {
	rows, each := ps.layout(c.width())
	c = c.drawAxisTitles(ps.X, ps.Y)
	var titles []string
	for _, p := range ps.Panels {
		titles = append(titles, p.Title)
	}
	titles = allFitting(panelFont, titles, each)
	top := c.Max.Y
	for _, row := range rows {
		title, chart := rowHeight(row, each)
		for i, p := range row {
			region := c
			region.Min.X = c.Min.X + vg.Length(i)*(each+columnGap)
			region.Max = vg.Point{X: region.Min.X + each, Y: top - title}
			region.Min.Y = region.Max.Y - chart
			c.write(panelFont, draw.XLeft, region.Min.X, top-panelTitle/2, titles[i])
			p.Chart.draw(region)
		}
		titles = titles[len(row):]
		top -= title + chart + panelGap
	}
}

// drawAxisTitles writes x below and y to the left, and returns the region that remains.
func (c canvas) drawAxisTitles(x, y string) canvas {
	inner := c.crop(roomFor(y), 0, roomFor(x), 0)
	c.write(labelFont, draw.XCenter, inner.Center().X, c.Min.Y+7, fitting(labelFont, x, inner.width()))
	c.writeTurned(labelFont, draw.XCenter, math.Pi/2, c.Min.X+7, inner.Center().Y, fitting(labelFont, y, c.Max.Y-c.Min.Y))
	return inner
}

// writeTurned is write, turned anticlockwise about (x, y).
func (c canvas) writeTurned(style text.Style, align draw.XAlignment, angle float64, x, y vg.Length, s string) {
	c.Push()
	defer c.Pop()
	c.Translate(vg.Point{X: x, Y: y})
	c.Rotate(angle)
	c.write(style, align, 0, 0, s)
}

package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
)

// MaxOverlaid is the most series that share one pair of axes. More get a small panel each.
const MaxOverlaid = 6

// Curves shows estimates against a number.
type Curves struct {
	X, Y   Axis
	Series []Series
	Colors []Color // of the series, if not the palette's in order
	Rules  []Rule  // horizontal
	Line   string  // the legend's name for a lone series
	Band   string  // the legend's name for the band between Low and High
	Thin   string  // the legend's name for the line to thin points
	Short  bool    // a chart that supports another
	Here   *Rule   // if set, an upright line at one value of X

	exact bool // see [Exact]
	panel bool // one of many small ones
}

// A Series is one curve, in rising order of X.
type Series struct {
	Name   string
	Points []Point
	Marks  []Mark // the most important first, since labels may not all fit
}

// A Point is an estimate with its interval.
type Point struct {
	X, Y, Low, High float64
	Jump            bool    // reached from the point before by a step, not a slope
	Thin            bool    // it rests on few of the trials: the line to it is dashed, and its interval may run off the chart
	Spread          *Spread // of single trials; may be nil
	ID              int
}

// A Spread holds percentiles of single trials.
type Spread struct{ P05, P25, P50, P75, P95 float64 }

// A Mark points out something that happens to a curve between two values of X.
type Mark struct {
	Low, High float64
	Lean      float64 // how far from the middle it is drawn, from −1 for Low to 1 for High
	Vague     bool    // it lies somewhere between them, which a whisker shows
	Label     string
	ID        int
}

func (m Mark) at() float64 { return (m.Low + m.High + m.Lean*(m.High-m.Low)) / 2 }

var (
	outerSpread = translucent(muted, 0.11)
	innerSpread = translucent(muted, 0.25) // as it looks over the outer one
)

func (cv Curves) paint(series int) color.NRGBA {
	if series < len(cv.Colors) {
		return cv.Colors[series].paint()
	}
	return Color(series).paint()
}

func (cv Curves) legend() []legendItem {
	var items []legendItem
	band := translucent(Blue.paint(), 0.3)
	switch n := len(cv.Series); {
	case n > MaxOverlaid:
		items = append(items, legendItem{cv.Line, lineSymbol, Blue.paint()})
		if slices.ContainsFunc(cv.Series, func(s Series) bool { return len(s.Marks) > 0 }) {
			items = append(items, legendItem{"breakpoint", tickSymbol, Vermilion.paint()})
		}
	case n > 1:
		for i, s := range cv.Series {
			items = append(items, legendItem{s.Name, lineSymbol, cv.paint(i)})
		}
		band = translucent(muted, 0.3)
	default:
		items = append(items, legendItem{cv.Line, lineSymbol, cv.paint(0)})
	}
	items = append(items, legendItem{cv.Thin, dashSymbol, muted}, legendItem{cv.Band, patchSymbol, band})
	if len(cv.Series) == 1 && slices.ContainsFunc(cv.Series[0].Points, func(p Point) bool { return p.Spread != nil }) {
		items = append(items,
			legendItem{"middle 50%" + ofTrials(cv.exact), patchSymbol, innerSpread},
			legendItem{"middle 90%" + ofTrials(cv.exact), patchSymbol, outerSpread})
	}
	items = slices.DeleteFunc(items, func(item legendItem) bool { return item.name == "" })
	if cv.Here != nil {
		items = append(items, legendItem{cv.Here.Name, tickSymbol, Vermilion.paint()})
	}
	return append(items, ruleLegend(cv.Rules)...)
}

func (cv Curves) height(width vg.Length) vg.Length {
	if len(cv.Series) > MaxOverlaid {
		return cv.multiples().height(width)
	}
	height := min(340, 130+width*0.3)
	switch {
	case cv.panel:
		return 130
	case cv.Short:
		height *= 0.58
	}
	return height + xAxisHeight(cv.X) + flagHeight*vg.Length(cv.lanes(width))
}

// multiples gives each series a panel, on the same scales.
func (cv Curves) multiples() Panels {
	panels := Panels{MinWidth: 160, MaxColumns: 4, X: cv.X.Title, Y: cv.Y.Title}
	x, y := cv.spans()
	small := Curves{X: cv.X, Y: cv.Y, Rules: cv.Rules, panel: true}
	small.X.Title, small.X.Include = "", []float64{x.lo, x.hi}
	small.Y.Title, small.Y.Include = "", append([]float64{y.lo, y.hi}, cv.Y.Include...)
	for _, s := range cv.Series {
		small.Series = []Series{s}
		panels.Panels = append(panels.Panels, Panel{Title: s.Name, Chart: small})
	}
	return panels
}

func (cv Curves) spans() (x, y span) {
	for _, s := range cv.Series {
		for _, p := range s.Points {
			x.add(p.X)
			y.add(p.Y)
			if !p.Thin {
				y.add(p.Low, p.High)
			}
			if p.Spread != nil && len(cv.Series) == 1 && !cv.panel {
				y.add(p.Spread.P05, p.Spread.P95)
			}
		}
	}
	for _, rule := range cv.Rules {
		y.add(rule.Value)
	}
	if cv.Here != nil {
		x.add(cv.Here.Value)
	}
	return x, y
}

// lanes returns the number of rows that the marks' labels take.
func (cv Curves) lanes(width vg.Length) int {
	if cv.panel {
		return 0
	}
	xs, _ := cv.spans()
	x := cv.X.over(xs, 0.015)
	var fractions []float64
	var texts []string
	for _, s := range cv.Series {
		for _, m := range s.Marks {
			fractions, texts = append(fractions, x.fraction(m.at())), append(texts, m.Label)
		}
	}
	return flagLanes(fractions, texts, width-90, 4)
}

func (cv Curves) draw(c canvas) {
	xs, ys := cv.spans()
	if len(cv.Series) > MaxOverlaid {
		cv.multiples().draw(c)
		return
	}
	lanes := cv.lanes(c.width())
	f := newFrame(c.crop(0, 0, 0, flagHeight*vg.Length(lanes)), cv.X.over(xs, 0.015), cv.Y.over(ys, 0.05))
	if len(cv.Series) == 1 && !cv.panel {
		f.drawSpread(cv.Series[0].Points)
	}
	for _, rule := range cv.Rules {
		f.StrokeLine2(dashed(ink), f.Min.X, f.y(rule.Value), f.Max.X, f.y(rule.Value))
	}
	if cv.Here != nil {
		f.StrokeLine2(solid(Vermilion.paint(), 1.5), f.x(cv.Here.Value), f.Min.Y, f.x(cv.Here.Value), f.Max.Y)
	}
	for i, s := range cv.Series {
		f.drawSeries(s.Points, cv.paint(i))
	}
	cv.drawMarks(f, lanes)
}

func (cv Curves) drawMarks(f frame, lanes int) {
	var flags []flag
	const radius = 5.5
	for _, s := range cv.Series {
		for _, m := range s.Marks {
			at := m.at()
			if cv.panel {
				f.StrokeLine2(solid(Vermilion.paint(), 1.2), f.x(at), f.Min.Y, f.x(at), f.Min.Y+6)
				f.spot(m.ID, f.x(at), f.Min.Y, f.x(at), f.Min.Y+6)
			} else if y, ok := heightAt(s.Points, at); ok {
				flags = append(flags, flag{f.x(at), f.y(y), m.Label})
				if left, right := f.x(m.Low), f.x(m.High); m.Vague && right-left > 4*radius {
					f.whisker(muted, left, right, f.y(y))
				}
				f.spot(m.ID, f.x(at)-radius, f.y(y)-radius, f.x(at)+radius, f.y(y)+radius)
			}
		}
	}
	f.drawFlags(flags, lanes)
	for _, fl := range flags {
		f.ring(ink, radius, fl.x, fl.y)
	}
}

// heightAt interpolates a curve, if it has values on both sides of x.
func heightAt(points []Point, x float64) (float64, bool) {
	for i, p := range points {
		switch {
		case p.X == x:
			return p.Y, known(p.Y)
		case p.X > x && i > 0:
			before := points[i-1]
			return before.Y + (p.Y-before.Y)*(x-before.X)/(p.X-before.X), known(before.Y, p.Y)
		case p.X > x:
			return 0, false
		}
	}
	return 0, false
}

func (f frame) drawSpread(points []Point) {
	points = slices.DeleteFunc(slices.Clone(points), func(p Point) bool { return p.Spread == nil && known(p.Y) })
	percentiles := func(pick func(*Spread) (float64, float64)) func(Point) (float64, float64) {
		return func(p Point) (float64, float64) {
			if p.Spread == nil {
				return p.Y, p.Y
			}
			return pick(p.Spread)
		}
	}
	f.drawBand(points, outerSpread, percentiles(func(s *Spread) (float64, float64) { return s.P05, s.P95 }))
	f.drawBand(points, translucent(muted, 0.16), percentiles(func(s *Spread) (float64, float64) { return s.P25, s.P75 }))
}

func (f frame) drawSeries(points []Point, paint color.NRGBA) {
	f.drawBand(points, translucent(paint, 0.3), func(p Point) (float64, float64) { return p.Low, p.High })
	for start, end := 0, 1; end <= len(points); end++ {
		// A stretch ends where the next point is thin and this is not, or the other way round.
		if end < len(points) && (end == start+1 || points[end].Thin == points[end-1].Thin) {
			continue
		}
		style := solid(paint, 1.8)
		if points[end-1].Thin {
			style.Dashes = []vg.Length{4, 3}
		}
		f.StrokeLines(style, f.trace(points[start:end], func(p Point) float64 { return p.Y })...)
		start = end - 1
	}
	sparse := vg.Length(len(points))*14 <= f.width()
	for i, p := range points {
		if !known(p.X, p.Y) {
			continue
		}
		x, y := f.x(p.X), f.y(p.Y)
		alone := (i == 0 || !known(points[i-1].Y)) && (i == len(points)-1 || !known(points[i+1].Y))
		if sparse || alone {
			f.dot(paint, 2.6, x, y)
		}
		f.spot(p.ID, x, y, x, y)
	}
}

func (f frame) drawBand(points []Point, paint color.Color, edges func(Point) (low, high float64)) {
	edge := func(upper bool) [][]vg.Point {
		return f.trace(points, func(p Point) float64 {
			low, high := edges(p)
			if !known(low, high) {
				return low + high
			}
			if upper {
				return min(high, f.plot.Y.Max)
			}
			return max(low, f.plot.Y.Min)
		})
	}
	lower := edge(false)
	for i, upper := range edge(true) {
		if len(upper) == 1 {
			f.fillBox(paint, upper[0].X-3, lower[i][0].Y, upper[0].X+3, upper[0].Y)
			continue
		}
		slices.Reverse(lower[i])
		f.FillPolygon(paint, append(upper, lower[i]...))
	}
}

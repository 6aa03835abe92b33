package plots

import "gonum.org/v1/plot/vg"

// Intervals shows named estimates with their intervals, a row for each: as dots, or as bars from zero.
type Intervals struct {
	X       Axis
	Rows    []Row
	Bars    bool
	Above   bool   // names stand above their rows at any width, so that several charts line up
	Keys    []Key  // what the colours mean
	Whisker string // the legend's name for an interval
	Target  string // the legend's name for the rows' targets
	Rules   []Rule // vertical

	bare bool // its intervals are too narrow to draw
}

// A Key names a colour in the legend.
type Key struct {
	Name  string
	Color Color
}

// A Row is a name and its estimates, which are drawn one under another.
type Row struct {
	Name      string
	Note      string // stands at the right: the value in figures, or a verdict
	Estimates []Estimate
	Target    *Range // shaded behind the estimates
	Group     int    // neighbours with the same positive group are shaded together, as a tie
}

// An Estimate is a value with its interval.
type Estimate struct {
	Value, Low, High float64
	Color            Color
	ID               int
}

// A Range is open at an end that is NaN or infinite.
type Range struct{ Low, High float64 }

var (
	targetPaint = translucent(Green.paint(), 0.16)
	tiePaint    = translucent(Orange.paint(), 0.2)
)

func (iv Intervals) legend() []legendItem {
	var items []legendItem
	for _, key := range iv.Keys {
		item := legendItem{key.Name, dotSymbol, key.Color.paint()}
		if iv.Bars {
			item.symbol, item.paint = patchSymbol, translucent(item.paint, 0.75)
		}
		items = append(items, item)
	}
	if iv.Whisker != "" {
		items = append(items, legendItem{iv.Whisker, whiskerSymbol, ink})
	}
	if iv.Target != "" {
		items = append(items, legendItem{iv.Target, patchSymbol, targetPaint})
	}
	for i := range iv.Rows {
		if iv.tied(i, i+1) {
			items = append(items, legendItem{iv.tieName(), patchSymbol, tiePaint})
			break
		}
	}
	return append(items, ruleLegend(iv.Rules)...)
}

func (iv Intervals) tied(i, j int) bool {
	return i >= 0 && j < len(iv.Rows) && iv.Rows[i].Group > 0 && iv.Rows[i].Group == iv.Rows[j].Group
}

const estimateHeight = 13

func (iv Intervals) layout() rowLayout {
	r := rowLayout{axis: iv.X, above: iv.Above, thickness: estimateHeight + 11}
	for _, row := range iv.Rows {
		r.names, r.notes = append(r.names, row.Name), append(r.notes, row.Note)
		r.thickness = max(r.thickness, vg.Length(estimateHeight*len(row.Estimates)+11))
	}
	return r
}

func (iv Intervals) height(width vg.Length) vg.Length { return iv.layout().height(width) }

func (iv Intervals) scale() scale {
	var xs span
	for _, row := range iv.Rows {
		for _, e := range row.Estimates {
			xs.add(e.Value, e.Low, e.High)
		}
		if row.Target != nil {
			xs.add(row.Target.Low, row.Target.High)
		}
	}
	for _, rule := range iv.Rules {
		xs.add(rule.Value)
	}
	if iv.Bars {
		xs.add(0)
	}
	return iv.X.over(xs, 0.05)
}

func (iv Intervals) draw(c canvas) {
	layout := iv.layout()
	layout.draw(c, iv.scale(), func(f frame, i int, y vg.Length) {
		row := iv.Rows[i]
		iv.shade(f, i, y, layout.thickness)
		f.drawRules(iv.Rules, y, layout.thickness)
		y += estimateHeight * vg.Length(len(row.Estimates)-1) / 2
		for _, e := range row.Estimates {
			iv.drawEstimate(f, e, y)
			f.spot(e.ID, c.Min.X, y-estimateHeight/2, c.Max.X, y+estimateHeight/2)
			y -= estimateHeight
		}
	})
}

// shade draws what lies behind row i: its tie and its target.
func (iv Intervals) shade(f frame, i int, y, thickness vg.Length) {
	above, below := iv.tied(i-1, i), iv.tied(i, i+1)
	if above || below {
		top, bottom := y+thickness/2, y-thickness/2
		if !above {
			top -= 2
		}
		if !below {
			bottom += 2
		}
		f.fillBox(tiePaint, f.Min.X, bottom, f.Max.X, top)
	}
	if target := iv.Rows[i].Target; target != nil {
		left, right := f.Min.X, f.Max.X
		if known(target.Low) {
			left = f.x(target.Low)
		}
		if known(target.High) {
			right = f.x(target.High)
		}
		f.fillBox(targetPaint, left, y-thickness/2+2, max(right, left+1), y+thickness/2-2)
	}
}

func (iv Intervals) drawEstimate(f frame, e Estimate, y vg.Length) {
	if !known(e.Value) {
		return
	}
	paint := e.Color.paint()
	if iv.Bars {
		f.fillBox(translucent(paint, 0.75), f.x(0), y-estimateHeight/2, f.x(e.Value), y+estimateHeight/2)
	}
	if known(e.Low, e.High) && !iv.bare {
		f.whisker(ink, f.x(e.Low), f.x(e.High), y)
	}
	if !iv.Bars {
		f.dot(paint, 4, f.x(e.Value), y)
	}
}

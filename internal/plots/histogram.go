package plots

import "gonum.org/v1/plot/vg"

// Histogram shows how often a metric took each value.
type Histogram struct {
	X     Axis
	Bins  []Bin
	Marks []Quantile // the most important first

	exact bool // see [Exact]
}

// A Bin is the share of trials between two values.
type Bin struct {
	Low, High, Share float64
	ID               int
}

// A Quantile is a labelled place on a histogram.
type Quantile struct {
	Value float64
	Label string
}

func (Histogram) legend() []legendItem { return nil }

func (h Histogram) scales() (x, y scale) {
	var xs, ys span
	for _, b := range h.Bins {
		xs.add(b.Low, b.High)
		ys.add(0, b.Share)
	}
	for _, m := range h.Marks {
		xs.add(m.Value)
	}
	return h.X.over(xs, 0.015), Axis{Title: "share" + ofTrials(h.exact), Percent: true}.over(ys, 0.05)
}

func (h Histogram) lanes(width vg.Length) int {
	x, _ := h.scales()
	fractions, texts := make([]float64, len(h.Marks)), make([]string, len(h.Marks))
	for i, m := range h.Marks {
		fractions[i], texts[i] = x.fraction(m.Value), m.Label
	}
	return flagLanes(fractions, texts, width-90, 4)
}

func (h Histogram) height(width vg.Length) vg.Length {
	return min(230, 110+width*0.2) + xAxisHeight(h.X) + flagHeight*vg.Length(h.lanes(width))
}

func (h Histogram) draw(c canvas) {
	lanes := h.lanes(c.width())
	x, y := h.scales()
	f := newFrame(c.crop(0, 0, 0, flagHeight*vg.Length(lanes)), x, y)
	var bars vg.Path
	for _, b := range h.Bins {
		if b.Share == 0 || !known(b.Low, b.High) {
			continue
		}
		left, right := f.x(b.Low), f.x(b.High)
		gap := min(1, (right-left)/10)
		// The rarest value stays visible.
		top := max(f.y(b.Share), f.y(0)+1)
		bars = append(bars, box(left+gap, f.y(0), max(right-gap, left+gap+1), top)...)
		f.spot(b.ID, left, f.Min.Y, right, f.Max.Y)
	}
	f.fill(translucent(Blue.paint(), 0.7), bars)
	var flags []flag
	for _, m := range h.Marks {
		if known(m.Value) {
			flags = append(flags, flag{f.x(m.Value), f.Min.Y, m.Label})
		}
	}
	f.drawFlags(flags, lanes)
}

package plots

import "gonum.org/v1/plot/vg"

// Boxes compares the spread of single trials between cases.
type Boxes struct {
	X    Axis
	Rows []Box

	exact bool // see [Exact]
}

// A Box is one case's percentiles and mean. Spread is nil for a case without values.
type Box struct {
	Name   string
	Spread *Spread
	Mean   float64
	ID     int
}

func (b Boxes) legend() []legendItem {
	return []legendItem{
		{"middle 50%" + ofTrials(b.exact), patchSymbol, innerSpread},
		{"middle 90%" + ofTrials(b.exact), whiskerSymbol, muted},
		{"median", tickSymbol, ink},
		{"mean", dotSymbol, Blue.paint()},
	}
}

func (b Boxes) layout() rowLayout {
	r := rowLayout{axis: b.X, thickness: 24}
	for _, row := range b.Rows {
		r.names = append(r.names, row.Name)
	}
	return r
}

func (b Boxes) height(width vg.Length) vg.Length { return b.layout().height(width) }

func (b Boxes) draw(c canvas) {
	var xs span
	for _, row := range b.Rows {
		if row.Spread != nil {
			xs.add(row.Spread.P05, row.Spread.P95, row.Mean)
		}
	}
	b.layout().draw(c, b.X.over(xs, 0.04), func(f frame, i int, y vg.Length) {
		row := b.Rows[i]
		f.spot(row.ID, c.Min.X, y-10, c.Max.X, y+10)
		s := row.Spread
		if s == nil || !known(s.P05, s.P95, row.Mean) {
			note := "no value"
			if b.exact && known(row.Mean) {
				note = "too many values to list"
			}
			f.write(tickFont, 0, f.Min.X+4, y, note)
			return
		}
		f.whisker(muted, f.x(s.P05), f.x(s.P95), y)
		f.fillBox(innerSpread, f.x(s.P25), y-8, f.x(s.P75), y+8)
		f.StrokeLine2(solid(ink, 2), f.x(s.P50), y-8, f.x(s.P50), y+8)
		f.dot(Blue.paint(), 3.5, f.x(row.Mean), y)
	})
}

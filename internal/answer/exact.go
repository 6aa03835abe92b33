package answer

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/plots"
)

// Resolution is the share of their size within which exact figures count as equal, if their bounds do not part them.
// Floats cannot prove that 1/6 + 1/3 is a half, but bounds that are wider than this leave a real doubt.
const Resolution = 1e-9

// Certainly returns an exact estimate that has no error.
func Certainly(value float64) Estimate {
	return Estimate{Value: value, Low: value, High: value, Exact: true}
}

// Is reports whether an exact figure equals a level, as far as floats can tell.
func (e Estimate) Is(level float64, rate bool) bool {
	slack := Resolution * math.Abs(level)
	if rate && level > 0.5 { // it is the chance of the opposite that must agree
		const rounding = 1e-13 // of a sum of rates
		slack = Resolution*(1-level) + rounding
	}
	return e.Exact && e.Side(level) == 0 && e.High-e.Low <= slack
}

// Settled returns e, or the first of some levels that it [Estimate.Is], so that comparing the two is safe from rounding.
func (e Estimate) Settled(rate bool, levels ...float64) Estimate {
	for _, level := range levels {
		if Finite(level) && e.Is(level, rate) {
			return Certainly(level)
		}
	}
	return e
}

// IsTie reports whether an exact difference is 0.
func (e Estimate) IsTie() bool { return e.Is(0, false) }

// IsOpen reports whether an exact figure's bounds leave it on no side of a level, and not on it.
func (e Estimate) IsOpen(level float64, rate bool) bool {
	return e.Exact && e.Side(level) == 0 && !e.Is(level, rate)
}

// exact returns the description of an exact answer, which has no counts of trials, and bounds for intervals.
func (d Description) exact() Description {
	for i := range d.Tables {
		d.Tables[i] = d.Tables[i].exact()
	}
	for i := range d.Sections {
		d.Sections[i] = d.Sections[i].Exact()
	}
	return d
}

// Exact returns the section as it is drawn for exact figures.
func (s Section) Exact() Section {
	view := s.View
	s.View = func(choice []int) View {
		v := view(choice)
		v.Table, v.Figure.Chart = v.Table.exact(), plots.Exact(v.Figure.Chart)
		return v
	}
	return s
}

// exact empties the table's count of trials. Scripts keep its column.
func (t Table) exact() Table {
	at := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Fields == "trials" && !c.Verbatim })
	if at < 0 {
		return t
	}
	t.Columns, t.Rows = slices.Clone(t.Columns), slices.Clone(t.Rows)
	t.Columns[at] = Column{Fields: "trials"}
	for i, row := range t.Rows {
		if at < len(row.Values) {
			t.Rows[i].Values = slices.Clone(row.Values)
			t.Rows[i].Values[at] = nil
		}
	}
	return t
}

package sheet

import (
	"slices"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
)

// Name returns the cell's name as a parameter.
func (r Ref) Name() string { return r.Stem + "." + r.RowName() + "." + r.ColumnName() }

// RowName returns the middle of the cell's name.
func (r Ref) RowName() string { return r.RowNames()[r.Row] }

// ColumnName returns the end of the cell's name.
func (r Ref) ColumnName() string { return r.Columns[r.Column].Name }

// Value returns what the cell holds.
func (r Ref) Value() any { return r.Rows[r.Row].Cells[r.Column].Value }

// IsFormula reports whether a workbook works the cell out.
func (r Ref) IsFormula() bool { return r.Rows[r.Row].Cells[r.Column].origin&fromFormula != 0 }

// Location returns where the cell is in its file.
func (r Ref) Location() Location {
	return Location{File: r.File, Tab: r.Tab, Row: r.Rows[r.Row].Number, Column: r.Columns[r.Column].Index}
}

// Param describes the cell as a parameter. One with no value has the zero of its column's kind for a default.
func (r Ref) Param() model.Param {
	p := model.Param{Name: r.Name(), Default: r.Value(), Cell: r.place(r.Rows[r.Row].Number, r.Columns[r.Column].Index)}
	p.Origin = p.Cell
	if !hasValue(p.Default) {
		p.Default, p.Doc = r.zero(), "The sheet has no value here."
	}
	return p
}

func hasValue(v any) bool {
	_, unreadable := v.(Unreadable)
	return v != nil && !unreadable
}

// zero returns the zero of the kind of value in the cell's column. An empty column takes numbers.
func (r Ref) zero() any {
	for _, row := range r.Rows {
		switch row.Cells[r.Column].Value.(type) {
		case string:
			return ""
		case bool:
			return false
		case int64, float64:
			return int64(0)
		}
	}
	return int64(0)
}

// AsStored returns a value as it would be read back from a sheet, where every whole number is an int.
func AsStored(v any) any {
	if x, isFloat := v.(float64); isFloat {
		return wholeIfPossible(x)
	}
	return v
}

// Edited returns a copy of t that has the values of those edits that are to its cells. It shares the other rows.
func (t *Table) Edited(edits []Edit) *Table {
	edited := *t
	edited.Rows = slices.Clone(t.Rows)
	for _, e := range edits {
		row, column, found := t.Locate(e.Location)
		if !found {
			continue
		}
		cells := slices.Clone(edited.Rows[row].Cells)
		cells[column].Value, cells[column].Text = e.Value, digits.Value(e.Value)
		edited.Rows[row].Cells = cells
	}
	return &edited
}

package serve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/sheet"
)

// A grid shows at most this much of a sheet. A search finds the rest.
const (
	shownRows    = 100
	shownColumns = 60
)

// A sheetForm names a sheet, whose rows the page asks for when it shows them.
type sheetForm struct {
	Stem   string `json:"stem"`
	Source string `json:"source"`
}

// A grid is the part of a sheet that a search has found.
type grid struct {
	Columns []string  `json:"columns"`
	Rows    []gridRow `json:"rows"`
	Omitted string    `json:"omitted,omitempty"` // says what else there is
}

type gridRow struct {
	Name  string    `json:"name"`
	Cells []control `json:"cells"`
}

// sheetForms lists each sheet once, though the rules may read it under several keys.
func (e *edition) sheetForms() []sheetForm {
	forms := []sheetForm{}
	for _, entry := range e.sheets.Entries {
		if !slices.ContainsFunc(forms, func(f sheetForm) bool { return f.Stem == entry.Stem }) {
			forms = append(forms, sheetForm{entry.Stem, entry.Source})
		}
	}
	return forms
}

type rowsRequest struct{ Stem, Search string }

func (s *Server) rows(_ context.Context, r rowsRequest, out stream) error {
	e, _, _ := s.files.now()
	at := slices.IndexFunc(e.sheets.Entries, func(entry *sheet.Entry) bool { return entry.Stem == r.Stem })
	if at < 0 {
		return fmt.Errorf("there is no sheet %q", r.Stem)
	}
	out.send("grid", e.gridOf(e.sheets.Entries[at], r.Search))
	return nil
}

// gridOf narrows the columns by the words that are in their names, and the rows by the other words.
func (e *edition) gridOf(entry *sheet.Entry, search string) grid {
	has := func(text, word string) bool { return strings.Contains(strings.ToLower(text), word) }
	rows, columns := make([]int, len(entry.Rows)), entry.Settable()
	for i := range rows {
		rows[i] = i
	}
	const mostWords = 8
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(search, ".", " ")))
	for _, word := range words[:min(len(words), mostWords)] {
		rowLacks := func(row int) bool { return !has(entry.RowNames()[row], word) }
		columnLacks := func(column int) bool { return !has(entry.Columns[column].Name, word) }
		namedRows, namedColumns := slices.DeleteFunc(slices.Clone(rows), rowLacks), slices.DeleteFunc(slices.Clone(columns), columnLacks)
		switch {
		case has(entry.Stem, word) && len(namedRows) == 0:
		case len(namedRows) > 0 || len(namedColumns) == 0:
			rows = namedRows
		default:
			columns = namedColumns
		}
	}
	g := grid{Columns: []string{}, Rows: []gridRow{}}
	if len(rows) > shownRows || len(columns) > shownColumns {
		g.Omitted = fmt.Sprintf("This is the start of %s and %s. Search for a name to find the others.", digits.Counted(len(rows), "row"), digits.Counted(len(columns), "column"))
	}
	rows, columns = rows[:min(len(rows), shownRows)], columns[:min(len(columns), shownColumns)]
	for _, column := range columns {
		g.Columns = append(g.Columns, entry.Columns[column].Header)
	}
	for _, row := range rows {
		line := gridRow{Name: entry.RowNames()[row], Cells: []control{}}
		for _, column := range columns {
			line.Cells = append(line.Cells, e.cellControl(sheet.Ref{Entry: entry, Row: row, Column: column}))
		}
		g.Rows = append(g.Rows, line)
	}
	return g
}

func (e *edition) cellControl(ref sheet.Ref) control {
	c := e.controlOf(ref.Param())
	c.Value, c.Doc, c.Origin = cellText(e.savedCell(ref)), c.Origin, ""
	c.Curved = c.Curved && e.isReadByRules(ref)
	if !e.isEditable(ref) {
		c.Kind, c.Curved = "fixed", false
	}
	return c
}

// savedCell is savedValue for a cell, which may be empty.
func (e *edition) savedCell(ref sheet.Ref) any {
	if value, isSet := e.plan.Set[ref.Name()]; isSet {
		return value
	}
	return ref.Value()
}

func cellText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case sheet.Unreadable:
		return "#N/A"
	default:
		return digits.Value(v)
	}
}

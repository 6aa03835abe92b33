package answer

import (
	"iter"
	"slices"
	"strings"
)

// A TextTable is a table written out for people.
type TextTable struct {
	Columns []Column
	Rows    [][]string
	Tones   []Tone // one for each row
	// More counts the rows that were past the limit.
	More int
}

// Text writes the table in one form, up to a limit of rows. In the full form, every row keeps its index.
func (t Table) Text(form Form, limit int) TextTable {
	var s TextTable
	shown := make([]bool, len(t.Columns))
	for i, column := range t.Columns {
		shown[i] = column.shownIn(form) && !t.omits(i)
		if shown[i] {
			s.Columns = append(s.Columns, column)
		}
	}
	if len(s.Columns) == 0 {
		return s
	}
	rows := t.Rows
	if form == Compact {
		rows = t.compactRows()
	}
	s.More = max(len(rows)-limit, 0)
	for _, row := range rows[:len(rows)-s.More] {
		texts := make([]string, 0, len(s.Columns))
		for i := range t.Columns {
			if shown[i] {
				texts = append(texts, text(row.value(i), form))
			}
		}
		s.Rows = append(s.Rows, texts)
		s.Tones = append(s.Tones, row.Tone)
	}
	return s
}

// omits reports whether a column is left out for want of use.
func (t Table) omits(column int) bool {
	uses := func(row Row) bool {
		value := row.value(column)
		return value != nil && value != "" && value != false
	}
	return t.Columns[column].IfUsed && !slices.ContainsFunc(t.Rows, uses)
}

func (c Column) shownIn(form Form) bool {
	return c.Only == form || c.Only == 0 && c.Title != ""
}

func (r Row) value(column int) any {
	if column >= len(r.Values) {
		return nil
	}
	return r.Values[column]
}

func (t Table) compactRows() []Row {
	var rows []Row
	for _, row := range t.Rows {
		if row.Minor {
			continue
		}
		rows = append(rows, row)
		for _, part := range row.Parts {
			rows = append(rows, Row{Values: part, Tone: row.Tone})
		}
	}
	if t.WorstFirst {
		slices.SortStableFunc(rows, func(a, b Row) int { return a.Tone.Rank() - b.Tone.Rank() })
	}
	return rows
}

// FieldNames returns the table's header for scripts.
func (t Table) FieldNames() []string {
	var names []string
	for i := range t.Columns {
		names = append(names, t.fieldNames(i)...)
	}
	return names
}

func (t Table) fieldNames(column int) []string {
	if t.Columns[column].Fields == "" || t.omits(column) {
		return nil
	}
	if t.Columns[column].Verbatim {
		return []string{t.Columns[column].Fields}
	}
	return strings.Split(t.Columns[column].Fields, ",")
}

// Fields yields each row for scripts, at full precision. A field that does not apply is nil or NaN.
func (t Table) Fields() iter.Seq[[]any] {
	widths := make([]int, len(t.Columns))
	for i := range t.Columns {
		widths[i] = len(t.fieldNames(i))
	}
	return func(yield func([]any) bool) {
		for _, row := range t.Rows {
			var line []any
			for i, width := range widths {
				all := fields(row.value(i))
				line = append(line, all[:width]...)
			}
			if !yield(line) {
				return
			}
		}
	}
}

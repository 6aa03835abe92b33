// Package sheet reads tables from CSV, TSV and xlsx files as people save them.
// Where a file could mean two things it fails, naming the row and the column.
// docs/sheets.md gives the rules.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// Limits on one sheet.
const (
	MaxBytes   = 32 << 20
	MaxCells   = 3_000_000 // rows times columns, the empty cells among them too
	maxRows    = 1_000_000
	maxColumns = 1000
)

// A Table is a sheet's header and the rows below it, without its empty rows and columns.
type Table struct {
	Source  string // the file and, in a workbook, the sheet, as messages name them
	Columns []Column
	Rows    []Row
}

// A Column is one column of a table.
type Column struct {
	Name   string // the header trimmed and lower-cased, with spaces as _
	Header string // as written
	index  int    // in the sheet, from 0
}

// A Row is one row of a table.
type Row struct {
	Number int    // as a spreadsheet shows it
	Cells  []Cell // one for each column
}

// A Cell is one value. The cells of a column are all numbers, all bools or all
// text, apart from the empty ones.
type Cell struct {
	Value any    // int64 for a whole number, float64, bool, string, or nil if empty
	Text  string // as written, trimmed
}

// totalRow matches the name of a row that sums up the others.
var totalRow = regexp.MustCompile(`^(?i)((grand )?totals?|totale|sum|summe|gesamt|average|итого?|всего|сумма|среднее) ?:?$`)

// Read parses a file's bytes; the name is for messages. tab picks a sheet of a
// workbook, and "" its first visible one.
func Read(file string, data []byte, tab string) (*Table, error) {
	g, err := readGrid(file, data, tab)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	t := &Table{Source: file}
	if g.tab != "" {
		t.Source += fmt.Sprintf(", sheet %q", g.tab)
	}
	if err := t.lay(g); err != nil {
		return nil, err
	}
	if err := t.interpret(g.separator); err != nil {
		return nil, err
	}
	if last := len(t.Rows) - 1; last > 0 && totalRow.MatchString(t.Rows[last].Cells[0].Text) {
		return nil, t.errorf(last, 0, "this looks like a row of totals, which would be read as one more entry; delete it, or rename it if it is one")
	}
	return t, nil
}

func readGrid(file string, data []byte, tab string) (*grid, error) {
	switch {
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the file is over the limit of %d MiB", MaxBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, tab)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old .xls workbook, or one with a password; save it as a plain .xlsx or as CSV")
	case strings.EqualFold(path.Ext(file), ".xlsx"):
		return nil, errors.New("this is not an xlsx workbook; save it again, or name it .csv if it is text")
	case tab != "":
		return nil, errors.New("only an xlsx workbook has sheets to choose from")
	}
	text, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return readDelimited(text)
}

// Place names a cell for a message: `units.csv, row 3, column B (hp)`. Its
// arguments are indexes into Rows and Columns.
func (t *Table) Place(row, column int) string {
	c := t.Columns[column]
	return fmt.Sprintf("%s (%s)", t.place(t.Rows[row].Number, c.index), brief(c.Name))
}

func (t *Table) place(number, index int) string {
	return fmt.Sprintf("%s, row %d, column %s", t.Source, number, letters(index))
}

func (t *Table) errorf(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s: %s", t.Place(row, column), fmt.Sprintf(format, args...))
}

// CheckNames requires the first column to give each row a name of its own.
func (t *Table) CheckNames() error {
	seen := make(map[any]int, len(t.Rows))
	for i, row := range t.Rows {
		name := row.Cells[0]
		if name.Value == nil {
			return t.errorf(i, 0, "this row has no name; the first column names the rows")
		}
		if earlier, taken := seen[name.Value]; taken {
			return t.errorf(i, 0, "%q is a duplicate: it already names row %d", brief(name.Text), earlier)
		}
		seen[name.Value] = row.Number
	}
	return nil
}

// letters names a column as a spreadsheet does: A, B, ..., Z, AA.
func letters(index int) string {
	name := string(rune('A' + index%26))
	if index < 26 {
		return name
	}
	return letters(index/26-1) + name
}

func brief(text string) string {
	const longest = 60
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "..."
}

// Package sheet reads tables from CSV, TSV and xlsx files as people keep them.
// docs/sheets.md gives the rules.
//
// A file first becomes a grid of cells (delimited.go, workbook.go). The table is then
// found in the grid: its header (header.go), its edges (beside.go), and its rows among
// the notes, totals and other tables (body.go, notes.go, totals.go). Last, each column
// gets one kind of value (values.go), unless it only looks like numbers (lookalikes.go).
//
// Nothing that could be data is dropped in silence: what is skipped or guessed is
// listed in the table's Warnings. Where a file could as well mean two things, reading
// fails, naming the row and the column.
//
// A [Catalogue] names the tables' cells as parameters. It knows which of a workbook's formulas
// an edit reaches (formulas.go) and their new results (calculate.go), and writes copies of the
// files in which nothing else has changed (patch.go).
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
)

// Limits on one sheet.
const (
	MaxBytes   = 32 << 20
	MaxCells   = 3_000_000 // rows times columns, the empty cells among them too
	maxRows    = 1_000_000
	maxColumns = 1000
)

// A Table is a sheet's header and the entries below it.
type Table struct {
	Source   string // the file and, in a workbook, the sheet, as messages name them
	File     string
	Tab      string // the workbook's sheet, or ""
	Columns  []Column
	Rows     []Row
	Key      []int    // the columns that name a row
	Warnings []string // what was skipped or guessed, for the user to see

	options   Options // that it was read with
	separator rune    // 0 in a workbook
	totalRows []int   // the numbers of the rows that were skipped as totals
}

// A Column is one column of a table.
type Column struct {
	Name   string // the header trimmed and lower-cased, with spaces as _
	Header string // as written
	Index  int    // in the sheet, from 0
}

// A Row is one row of a table.
type Row struct {
	Number int    // as a spreadsheet shows it
	Cells  []Cell // one for each column
}

// A Cell is one value. The cells of a column are all numbers, all bools or all
// text, apart from the empty and the unreadable ones.
type Cell struct {
	Value  any    // int64 for a whole number, float64, bool, string, Unreadable, or nil if empty
	Text   string // as written, trimmed
	origin origin
}

// Unreadable is the Value of a cell that has none, such as #DIV/0!, and says why.
// Whoever needs that cell must fail. Others may use the rest of the table.
type Unreadable string

// An origin is what a workbook tells of a cell besides its value.
type origin uint8

const (
	fromFormula     origin = 1 << iota
	fromAggregate          // a formula that sums up the cells above it
	fromStaleResult        // a formula's result, in a workbook that asks to be recalculated
	fromString             // stored as text
	fromTextFormat         // formatted as text, or typed after an apostrophe
	fromDate               // a number formatted as a date
	fromShortDate          // a date without its year or its day, as a spreadsheet formats a typed 2-4
)

// Options says which table to read.
type Options struct {
	Tab   string   // a workbook's sheet; "" is its first visible one
	Key   []string // the columns that name a row; none means the first
	NoKey bool     // the rows have no names
}

// Read parses a file's bytes; the name is for messages.
func Read(file string, data []byte, o Options) (*Table, error) {
	g, err := readGrid(file, data, o.Tab)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	t := &Table{Source: file, File: file, Tab: g.tab, options: o, separator: g.separator}
	if g.separator == 0 {
		t.Source += fmt.Sprintf(", sheet %q", g.tab)
	} else if warning := EncodingWarning(file, data); warning != "" {
		t.Warnings = append(t.Warnings, warning)
	}
	if err := t.lay(g, o); err != nil {
		return nil, err
	}
	if err := t.interpret(g.separator); err != nil {
		return nil, err
	}
	return t, nil
}

func readGrid(file string, data []byte, tab string) (*grid, error) {
	switch {
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the file is over the limit of %d MiB", MaxBytes>>20)
	case isWorkbook(data):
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

// Address returns a cell's name in the sheet, such as B3. Its arguments, like those
// of Place, are indexes into Rows and Columns.
func (t *Table) Address(row, column int) string {
	return address(t.Rows[row].Number, t.Columns[column].Index)
}

func address(number, index int) string { return letters(index) + strconv.Itoa(number) }

// Place names a cell for a message: `units.csv, row 3, column B (hp)`.
func (t *Table) Place(row, column int) string {
	c := t.Columns[column]
	return fmt.Sprintf("%s (%s)", t.place(t.Rows[row].Number, c.Index), brief(c.Name))
}

func (t *Table) place(number, index int) string {
	return fmt.Sprintf("%s, row %d, column %s", t.Source, number, letters(index))
}

func (t *Table) errorf(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s: %s", t.Place(row, column), fmt.Sprintf(format, args...))
}

func (t *Table) warnf(row, column int, format string, args ...any) {
	t.Warnings = append(t.Warnings, t.errorf(row, column, format, args...).Error())
}

// warnRows gives one warning about some rows, which the format names with its %s.
func (t *Table) warnRows(format string, rows []gridRow) {
	const listed = 5
	if len(rows) == 0 {
		return
	}
	var names []string
	for _, row := range rows[:min(len(rows), listed)] {
		names = append(names, fmt.Sprintf("row %d (%q)", row.Number, brief(row.label())))
	}
	if len(rows) > listed {
		names = append(names, fmt.Sprintf("%d more down to row %d", len(rows)-listed, rows[len(rows)-1].Number))
	}
	t.Warnings = append(t.Warnings, t.Source+": "+fmt.Sprintf(format, strings.Join(names, ", ")))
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

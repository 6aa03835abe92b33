package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A grid is a sheet's non-empty rows before any is known to be the header. Only
// cells that a workbook stores as numbers or bools have a Value yet.
type grid struct {
	tab       string
	separator rune // 0 in a workbook
	rows      []gridRow
	merged    []mergedRange
	cells     int
}

type gridRow struct {
	Row        // without its trailing empty cells
	fields int // in delimited text, those cells included
}

// A mergedRange is known by its first column and its last row.
type mergedRange struct {
	name        string
	column, row int
}

// An unreadable is the Value of a cell that must stop the reading if it is in the table.
type unreadable string

var errTooManyCells = fmt.Errorf("the sheet is over the limit of %d cells", MaxCells)

func (g *grid) add(number int, cells []Cell) error {
	fields := len(cells)
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	switch g.cells += len(cells); {
	case len(cells) == 0:
		return nil
	case len(cells) > maxColumns:
		return fmt.Errorf("row %d is over the limit of %d columns", number, maxColumns)
	case len(g.rows) > maxRows:
		return fmt.Errorf("the sheet is over the limit of %d rows", maxRows)
	case g.cells > MaxCells:
		return errTooManyCells
	}
	g.rows = append(g.rows, gridRow{Row{number, slices.Clone(cells)}, fields})
	return nil
}

// trim makes odd spaces plain, and drops invisible characters and the spaces around text.
func trim(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r < 0x80:
		case r == '\u200b' || r == '\ufeff' || r == '\u200e' || r == '\u200f' || r == '\u00ad':
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text))
}

func (r gridRow) filled() (n int) {
	for _, cell := range r.Cells {
		if cell.Text != "" {
			n++
		}
	}
	return n
}

// headerRow returns the index of the first row that is no title. A title has one
// cell, or else is narrower than the row after it and set apart by an empty one.
func (g *grid) headerRow() int {
	for i, row := range g.rows {
		if row.filled() < 2 {
			continue
		}
		if i+1 == len(g.rows) {
			return i
		}
		if next := g.rows[i+1]; next.Number == row.Number+1 || next.filled() <= row.filled()+1 {
			return i
		}
	}
	return 0
}

// lay finds the header, and puts the cells below it into t's columns.
func (t *Table) lay(g *grid) error {
	if len(g.rows) == 0 {
		return fmt.Errorf("%s: the sheet is empty; its first row should name the columns", t.Source)
	}
	first := g.headerRow()
	header, body := g.rows[first], g.rows[first+1:]
	if err := t.nameColumns(header, body); err != nil {
		return err
	}
	for _, merged := range g.merged {
		if merged.row > header.Number && merged.column <= t.Columns[len(t.Columns)-1].index {
			return fmt.Errorf("%s: the cells %s are merged; unmerge them and give each its own value", t.Source, merged.name)
		}
	}
	if len(body)*len(t.Columns) > MaxCells {
		return fmt.Errorf("%s: %w", t.Source, errTooManyCells)
	}
	if g.separator != 0 {
		if err := t.checkWidths(header, body, g.separator); err != nil {
			return err
		}
	}
	t.Rows = make([]Row, len(body))
	for i, row := range body {
		var err error
		if t.Rows[i], err = t.pick(row, header.Number); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) nameColumns(header gridRow, body []gridRow) error {
	if looksLikeData(header) {
		return fmt.Errorf("%s, row %d: this should be the header, which names the columns, but it holds numbers", t.Source, header.Number)
	}
	seen := map[string]int{}
	for index, cell := range header.Cells {
		if cell.Text == "" {
			continue
		}
		name := strings.ToLower(strings.Join(strings.Fields(cell.Text), "_"))
		if earlier, taken := seen[name]; taken {
			return fmt.Errorf("%s: the header %q is a duplicate of column %s", t.place(header.Number, index), brief(cell.Text), letters(earlier))
		}
		seen[name] = index
		t.Columns = append(t.Columns, Column{name, cell.Text, index})
	}
	// A table of one thing against another often leaves its corner empty.
	corner := t.Columns[0].index - 1
	if _, taken := seen["name"]; !taken && corner >= 0 && len(body) > 0 && corner < len(body[0].Cells) && body[0].Cells[corner].Text != "" {
		t.Columns = slices.Insert(t.Columns, 0, Column{Name: "name", index: corner})
	}
	return nil
}

// looksLikeData lets a header hold numbers only if they rise, as levels do.
func looksLikeData(header gridRow) bool {
	var numbers []float64
	for _, cell := range header.Cells {
		if n := parseNumber(cell.Text); n.valid() {
			numbers = append(numbers, n.size())
		}
	}
	return len(numbers) > 0 && (len(numbers) < 3 || !slices.IsSorted(numbers))
}

// checkWidths catches a separator too many or too few, which shifts the cells after it.
func (t *Table) checkWidths(header gridRow, body []gridRow, separator rune) error {
	for _, row := range body {
		var advice string
		switch {
		case row.fields < len(header.Cells):
			advice = fmt.Sprintf("write a %q for each empty cell too", separator)
		case row.fields > header.fields && (row.fields != body[0].fields || len(row.Cells) > header.fields):
			advice = fmt.Sprintf("put quotes around a cell that holds a %q, or give the column a header", separator)
		default:
			continue
		}
		return fmt.Errorf("%s: the header has %d cells but this row has %d; %s",
			t.place(row.Number, min(row.fields, header.fields)), header.fields, row.fields, advice)
	}
	return nil
}

// pick returns the cells of a row that are under a header, which must be all of them.
func (t *Table) pick(row gridRow, headerNumber int) (Row, error) {
	cells, next := make([]Cell, len(t.Columns)), 0
	for index, cell := range row.Cells {
		if cause, ok := cell.Value.(unreadable); ok {
			return Row{}, fmt.Errorf("%s: %s", t.place(row.Number, index), cause)
		}
		if next < len(cells) && t.Columns[next].index == index {
			cells[next] = cell
			next++
		} else if cell.Text != "" {
			return Row{}, fmt.Errorf("%s: %q is in a column with no header; name the column in row %d, or empty it", t.place(row.Number, index), brief(cell.Text), headerNumber)
		}
	}
	return Row{row.Number, cells}, nil
}

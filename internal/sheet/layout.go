package sheet

import (
	"cmp"
	"fmt"
	"slices"
)

// lay finds the table in a grid, and fills t's columns and rows from it.
func (t *Table) lay(g *grid, o Options) error {
	if len(g.rows) == 0 {
		return fmt.Errorf("%s: the sheet is empty; its first row should name the columns", t.Source)
	}
	first := findHeader(g.rows)
	t.warnOfTitles(g.rows[:first])
	rows := t.cutBeside(g.rows[first:], g.separator != 0)
	header, body := rows[0], rows[1:]
	if err := t.nameColumns(header, body); err != nil {
		return err
	}
	if err := t.findKey(o); err != nil {
		return err
	}
	if len(body)*len(t.Columns) > MaxCells {
		return fmt.Errorf("%s: %w", t.Source, errTooManyCells)
	}
	entries, err := t.findEntries(header, body, g.merged)
	if err != nil {
		return err
	}
	if err := t.checkMerged(entries, g.merged); err != nil {
		return err
	}
	if g.separator != 0 {
		if err := t.checkWidths(header, entries, g.separator); err != nil {
			return err
		}
	}
	t.Rows = make([]Row, len(entries))
	for i, row := range entries {
		t.Rows[i], err = t.pick(row, header.Number)
		if err != nil {
			return err
		}
	}
	return nil
}

// checkMerged refuses merged cells among the entries, since only the first of them has the value.
func (t *Table) checkMerged(entries []gridRow, merged []mergedRange) error {
	left, right := t.Columns[0].Index, t.Columns[len(t.Columns)-1].Index
	for _, m := range merged {
		i, _ := slices.BinarySearchFunc(entries, m.top, func(row gridRow, number int) int { return cmp.Compare(row.Number, number) })
		if i < len(entries) && entries[i].Number <= m.bottom && m.left <= right && m.right >= left {
			return fmt.Errorf("%s: the cells %s are merged; unmerge them and give each its own value", t.Source, m.name)
		}
	}
	return nil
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
		if next < len(cells) && t.Columns[next].Index == index {
			cells[next] = cell
			next++
		} else if cell.Text != "" {
			return Row{}, fmt.Errorf("%s: %q is in a column with no header; name the column in row %d, or empty it", t.place(row.Number, index), brief(cell.Text), headerNumber)
		}
	}
	return Row{row.Number, cells}, nil
}

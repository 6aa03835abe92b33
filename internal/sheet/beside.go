package sheet

import (
	"fmt"
	"slices"
)

// A span is the columns from left up to right, which it does not include.
type span struct{ left, right int }

func (s span) width() int { return s.right - s.left }

// of returns a row's cells in the span.
func (s span) of(row gridRow) gridRow {
	row.Cells = row.Cells[min(s.left, len(row.Cells)):min(s.right, len(row.Cells))]
	return row
}

// spans returns the runs of filled cells in a header.
func spans(header gridRow) (all []span) {
	for index, cell := range header.Cells {
		switch {
		case cell.Text == "":
		case len(all) > 0 && all[len(all)-1].right == index:
			all[len(all)-1].right++
		default:
			all = append(all, span{index, index + 1})
		}
	}
	return all
}

// cutBeside empties the notes and other tables to the left and right of the table whose
// header is the first of rows, and returns the rows that still hold something.
func (t *Table) cutBeside(rows []gridRow, delimited bool) []gridRow {
	table := t.findEdges(rows)
	headerFields := rows[0].fields
	var firstCell, firstText, lastCell string
	for i := range rows {
		row := &rows[i]
		if delimited && row.fields > headerFields {
			continue // a stray separator may have pushed its cells out, which checkWidths reports
		}
		// Cells that touch the table may be a column that lacks its header: the names on
		// the left, or numbers on the right.
		keep := span{table.left - 1, table.right}
		for row.at(keep.right).Text != "" && !row.at(keep.right).isText() {
			keep.right++
		}
		for index, cell := range row.Cells {
			if cell.Text == "" || keep.left <= index && index < keep.right {
				continue
			}
			lastCell = address(row.Number, index)
			if firstCell == "" {
				firstCell, firstText = lastCell, cell.Text
			}
			row.Cells[index] = Cell{}
		}
		for len(row.Cells) > 0 && row.Cells[len(row.Cells)-1].Text == "" {
			row.Cells = row.Cells[:len(row.Cells)-1]
		}
	}
	if firstCell != "" {
		what := fmt.Sprintf("%s (%q)", firstCell, brief(firstText))
		if lastCell != firstCell {
			what += " and the other cells up to " + lastCell
		}
		t.Warnings = append(t.Warnings, fmt.Sprintf("%s: skipped %s, beside the table", t.Source, what))
	}
	return slices.DeleteFunc(rows, func(row gridRow) bool { return len(row.Cells) == 0 })
}

// findEdges returns the table's columns. An empty column may only space them out, so what
// lies past one is left out only if it cannot belong to the table.
func (t *Table) findEdges(rows []gridRow) span {
	runs := spans(rows[0])
	block := firstBlock(rows)
	if len(runs) > 1 && isMarginNote(block, runs[0], runs[1]) {
		runs = runs[1:]
	}
	table := runs[0]
	for _, run := range runs[1:] {
		if table.width() > 1 && t.isOtherTable(block, table, run) {
			break
		}
		table.right = run.right
	}
	return table
}

// firstBlock returns the header and the rows below it, down to an empty one.
func firstBlock(rows []gridRow) []gridRow {
	const sampled = 1000
	end := min(2, len(rows))
	for end < min(len(rows), sampled) && rows[end].Number == rows[end-1].Number+1 {
		end++
	}
	return rows[:end]
}

// depth counts the rows below the header down to the last with a cell in the span.
func depth(block []gridRow, s span) int {
	last := len(block) - 1
	for last > 0 && s.of(block[last]).filled() == 0 {
		last--
	}
	return last
}

// isMarginNote reports whether a column is too empty to name the rows of the table beside it.
func isMarginNote(block []gridRow, margin, table span) bool {
	return margin.width() == 1 && table.width() > 1 && len(block) > 1 && block[1].at(table.left).isText() &&
		2*depth(block, margin) <= depth(block, table)
}

// isOtherTable reports whether a run of the header starts something that is not more of the table.
func (t *Table) isOtherTable(block []gridRow, table, run span) bool {
	header := block[0]
	if len(block) == 1 {
		return false
	}
	hasNames := block[1].at(run.left).isText()
	repeats := slices.ContainsFunc(run.of(header).Cells, func(cell Cell) bool {
		return slices.ContainsFunc(table.of(header).Cells, func(own Cell) bool { return columnName(own.Text) == columnName(cell.Text) })
	})
	isSetting := run.width() == 2 && header.at(run.left).isText() && header.at(run.left+1).isNumber() && !table.of(header).hasNumber()
	longer := depth(block, run) - depth(block, table)
	switch {
	case isSetting, longer > 1, hasNames && (longer > 0 || repeats && run.width() > 1):
		return true
	case hasNames && longer < 0 && run.width() > 1:
		t.Warnings = append(t.Warnings, fmt.Sprintf("%s: the columns from %q on are read as part of the table; if they are another, move them to a sheet of their own, and if not, delete the empty column before them",
			t.place(header.Number, run.left), brief(header.at(run.left).Text)))
	}
	return false
}

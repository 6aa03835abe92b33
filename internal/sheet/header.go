package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// findHeader returns the index of the row that names the columns.
func findHeader(rows []gridRow) int {
	const longestPreamble = 10
	first := skipTitles(rows)
	if startsTable(rows[first:]) && !aboutTheSheet.matches(rows[first].label()) {
		return first
	}
	// Notes of several cells, and headings over groups of columns, are narrower than the header below them.
	widest := rows[first].filled()
	for i := first + 1; i < min(len(rows), first+longestPreamble); i++ {
		row := rows[i]
		fillsCorner := row.filled() == widest+1 && row.first() < rows[first].first()
		if row.filled() > widest && !fillsCorner && startsTable(rows[i:]) {
			return i
		}
		widest = max(widest, row.filled())
	}
	return first
}

// skipTitles returns the index of the first row that is no title. A title has one
// cell, or else is narrower than the row after it and set apart by an empty one.
func skipTitles(rows []gridRow) int {
	for i, row := range rows {
		if row.filled() < 2 {
			continue
		}
		if i+1 == len(rows) {
			if i > 1 && row.Number > rows[i-1].Number+1 && rows[1].Number == rows[0].Number+1 {
				return 0 // a note below a table of one column
			}
			return i
		}
		next := rows[i+1]
		if next.Number == row.Number+1 || next.filled() <= row.filled()+1 {
			return i
		}
	}
	return 0
}

// aboutTheSheet matches the label of a line such as "Version | 2".
var aboutTheSheet = lazy(`^(?i)(author|owner|version|patch|date|(last )?updated|source|status|notes?|title|автор|версия|дата|.*:)$`)

// startsTable reports whether the first row is all words, with a number below one of them.
func startsTable(rows []gridRow) bool {
	if len(rows) < 2 {
		return false
	}
	headsNumber := false
	for index, cell := range rows[0].Cells {
		if cell.Text == "" {
			continue
		}
		if !isWord(cell) {
			return false
		}
		for _, below := range rows[1:min(len(rows), 4)] {
			if below.at(index).Text != "" {
				headsNumber = headsNumber || below.at(index).isNumber()
				break
			}
		}
	}
	return headsNumber
}

// placeholder matches what people write for a value that they do not have.
var placeholder = lazy(`^(?i)(n/?a|tb[acd]|todo|none|null|nan|x+|нет)$`)

// isWord reports whether a cell could head a column, as 2d6, ? and n/a could not.
func isWord(c Cell) bool {
	return c.isText() && !unicode.IsDigit(rune(c.Text[0])) && strings.ContainsFunc(c.Text, unicode.IsLetter) && !placeholder.matches(c.Text)
}

// warnOfTitles lets a few lines of one cell pass, since they can be no entries.
func (t *Table) warnOfTitles(titles []gridRow) {
	const usual = 3
	if len(titles) > usual || slices.ContainsFunc(titles, func(row gridRow) bool { return row.filled() > 1 }) {
		t.warnRows("skipped %s, above the header", titles)
	}
}

func columnName(header string) string {
	return strings.ToLower(strings.Join(strings.Fields(header), "_"))
}

func (t *Table) nameColumns(header gridRow, body []gridRow) error {
	if err := t.checkNumbersIn(header); err != nil {
		return err
	}
	seen := map[string]int{}
	for index, cell := range header.Cells {
		if cell.Text == "" {
			continue
		}
		if cause, ok := cell.Value.(Unreadable); ok && cell.origin&fromFormula != 0 {
			return fmt.Errorf("%s: %s", t.place(header.Number, index), cause)
		}
		name := columnName(cell.Text)
		if earlier, taken := seen[name]; taken {
			return fmt.Errorf("%s: the header %q is a duplicate of column %s", t.place(header.Number, index), brief(cell.Text), letters(earlier))
		}
		seen[name] = index
		t.Columns = append(t.Columns, Column{name, cell.Text, index})
	}
	// A table of one thing against another often leaves its corner empty.
	corner := t.Columns[0].Index - 1
	if _, taken := seen["name"]; !taken && len(body) > 0 && body[0].at(corner).Text != "" {
		t.Columns = slices.Insert(t.Columns, 0, Column{Name: "name", Index: corner})
	}
	return nil
}

// namesRows matches a corner that says what the rows are, and so is no row's name.
var namesRows = lazy(`^(?i)((name|id|unit|item|weapon|class|build|type|stat|skill|level|lvl|rank|tier|имя|название|уровень)s?|.*[/\\].*)$`)

// checkNumbersIn lets a header hold numbers only if they rise, as levels do. A first
// entry's numbers may rise too, so it warns unless something else marks a header.
func (t *Table) checkNumbersIn(header gridRow) error {
	var numbers []float64
	counts := true // 1, 2, 3
	for _, cell := range header.Cells {
		if x, ok := cell.size(decimalPoint); ok {
			counts = counts && x == float64(len(numbers)+1)
			numbers = append(numbers, x)
		}
	}
	switch {
	case len(numbers) == 0:
	case len(numbers) < 3 || !slices.IsSorted(numbers):
		return fmt.Errorf("%s, row %d: this should be the header, which names the columns, but it holds numbers", t.Source, header.Number)
	case counts && len(numbers) > 3, namesRows.matches(header.label()):
	default:
		t.warnRows(`%s is taken for the header, though it holds numbers; if it is an entry, put a header above it, and if not, write "name" in its corner`, []gridRow{header})
	}
	return nil
}

package sheet

import (
	"fmt"
	"slices"
	"strings"
)

// This file finds the cells that are not what they look like: dates that were typed as
// numbers or ranges, and codes and lists that would pass for numbers.

var (
	// dateInText matches a date as a spreadsheet saves one in CSV: 04-Feb, 01.май, Feb-15, 2/4/2026, 2026-02-04.
	dateInText = lazy(`^(?i)(\d\d?[-./ ] ?` + month + `|` + month + `[-./ ]\d\d|\d\d?[-./]\d\d?[-./](19|20)\d\d|(19|20)\d\d-\d\d-\d\d)$`)
	// numberPair matches a range or a fraction, such as 15-20 or 3/40.
	numberPair = lazy(`^\d+ ?[-–/] ?\d+$`)
	// aboutDates matches the name of a column in which dates are meant.
	aboutDates = lazy(`date|day|when|since|until|start|releas|added|creat|updat|chang|edit|modif|дата|datum|fecha`)
)

const month = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)\.?`

// checkDates finds the dates that a spreadsheet made of 1.5 or 2-4. They stop the reading
// if the rest of the column shows what was meant. With no other cells to go by, a date in the
// format that such a mistake gets is an error only for whoever needs it.
func (t *Table) checkDates(column int) error {
	const cause = `%q is not a number but a date, which the spreadsheet may have made of something like 1.5 or 2-4; format the column as text or as numbers and retype it`
	var dates []int
	meant, words := 0, 0
	for i, row := range t.Rows {
		switch cell := row.Cells[column]; {
		case cell.isNumber():
			meant++
		case !cell.isText():
		case cell.Value != cell.Text:
			return nil // marked as text
		case cell.origin&fromDate != 0 || cell.origin&fromString == 0 && strings.ContainsAny(cell.Text, "-./") && dateInText.matches(cell.Text):
			dates = append(dates, i)
		case numberPair.matches(cell.Text):
			meant++
		default:
			words++
		}
	}
	if len(dates) == 0 || aboutDates.matches(t.Columns[column].Name) {
		return nil
	}
	if meant > 0 && meant >= words {
		return t.errorf(dates[0], column, cause, t.Rows[dates[0]].Cells[column].Text)
	}
	for _, i := range dates {
		if cell := &t.Rows[i].Cells[column]; cell.origin&fromShortDate != 0 {
			cell.Value = Unreadable(fmt.Sprintf(cause, cell.Text) + ", or, if it is a date, show its day, month and year")
		}
	}
	return nil
}

var (
	leadingZero  = lazy(`^0\d`)
	trailingZero = lazy(`^[1-9]\d*[.,][1-9]0$`)
	otherDigits  = lazy(`^\d+[eE]\d+$|^\d{19,}$`)
	zeroFraction = lazy(`^\d+[.,]\d?0$`)
)

// holdsCodes reports whether a column is text although its cells read as numbers, because one
// of them would lose something: 007 its zeros, or version 1.10 its difference from 1.1.
func (t *Table) holdsCodes(column int) bool {
	isKey := slices.Contains(t.Key, column)
	hasStoredNumbers := slices.ContainsFunc(t.Rows, func(row Row) bool {
		return row.Cells[column].isNumber() && row.Cells[column].origin&fromString == 0
	})
	for i, row := range t.Rows {
		cell := row.Cells[column]
		stored := cell.origin&fromString != 0
		if !cell.isNumber() || !stored && !isKey {
			continue
		}
		switch {
		case isKey && leadingZero.matches(cell.Text):
			return true
		case cell.origin&fromTextFormat != 0 && (leadingZero.matches(cell.Text) || otherDigits.matches(cell.Text) || zeroFraction.matches(cell.Text) && !hasStoredNumbers):
			return true
		case stored && (leadingZero.matches(cell.Text) || !hasStoredNumbers && (trailingZero.matches(cell.Text) || otherDigits.matches(cell.Text))):
			if !isKey {
				t.warnf(i, column, "the column is read as text, since %q is stored as text and would lose something as a number; if it is a number, store it as one", cell.Text)
			}
			return true
		case trailingZero.matches(cell.Text) && t.hasText(column, strings.TrimRight(cell.Text, "0")):
			return true
		}
	}
	return false
}

func (t *Table) hasText(column int, text string) bool {
	const sampled = 1000 // no game has more versions
	return len(t.Rows) < sampled && slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Cells[column].Text == text })
}

// wholeNumbers matches one or more with commas between, none of which starts with a needless 0.
var wholeNumbers = lazy(`^[1-9]\d{0,7}(,[1-9]\d{0,7})*$`)

// checkLists finds the columns whose commas may part a list, as in "1,2" or "101,102".
// Where no spreadsheet would write numbers so, the column becomes text. Otherwise it stays numbers.
// Either way there is a warning.
func (t *Table) checkLists(separator rune) {
	var suspects []int
	decimalCommas := separator != ',' && separator != 0 // sheets that have them are saved with semicolons or tabs
	for column := range t.Columns {
		hasComma := slices.ContainsFunc(t.Rows, func(row Row) bool {
			return strings.Contains(row.Cells[column].Text, ",")
		})
		if !hasComma {
			continue
		}
		if t.lists(column) != nil {
			suspects = append(suspects, column)
		} else {
			decimalCommas = decimalCommas || slices.ContainsFunc(t.Rows, func(row Row) bool {
				n, ok := row.Cells[column].Value.(number)
				return ok && n[decimalPoint] == nil
			})
		}
	}
	for _, column := range suspects {
		row := slices.IndexFunc(t.Rows, func(row Row) bool { return strings.Contains(row.Cells[column].Text, ",") })
		text := t.Rows[row].Cells[column].Text
		switch certain, possible := judgeLists(t.lists(column), decimalCommas); {
		case certain:
			t.keepAsText(column)
			t.warnf(row, column, "the column is read as text, since %q looks like a list; if it is a number, write it with a decimal point and no thousands separator", text)
		case possible:
			t.warnf(row, column, "%q is read as one number; if it is a list, put a space after each comma, and if not, write it with a decimal point and no thousands separator", text)
		}
	}
}

// lists splits a column's cells at their commas. It returns nil unless all are wholeNumbers.
func (t *Table) lists(column int) (lists [][]string) {
	for _, row := range t.Rows {
		text := row.Cells[column].Text
		if text == "" {
			continue
		}
		if !wholeNumbers.matches(text) {
			return nil
		}
		lists = append(lists, strings.Split(text, ","))
	}
	return lists
}

// judgeLists weighs whether cells with commas are lists.
func judgeLists(lists [][]string, decimalCommas bool) (certain, possible bool) {
	lengths, places := map[int]bool{}, map[int]bool{}
	thousands, neighbours, round, padded := true, true, true, false
	for _, items := range lists {
		lengths[len(items)] = true
		last := items[len(items)-1]
		if len(items) == 1 {
			places[0] = true
			continue
		}
		if !parseNumber(strings.Join(items, ",")).valid() {
			return true, true // 1,2,3
		}
		places[len(last)] = true
		round = round && strings.HasSuffix(last, "0")
		padded = padded || strings.HasSuffix(last, "0")
		thousands = thousands && len(last) == 3
		neighbours = neighbours && len(items[0]) == 3 && items[0][0] == last[0]
	}
	if thousands {
		// Amounts are mostly round, and seldom run from hundreds to millions with groups as alike as 101 and 102.
		alike := neighbours && !round
		return alike && len(lengths) > 1, alike
	}
	// A spreadsheet gives every number of a column as many decimals, or else drops their last zeros.
	return padded && len(places) > 1 && !decimalCommas, !decimalCommas
}

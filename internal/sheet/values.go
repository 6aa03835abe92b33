package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// truths holds TRUE, FALSE, yes and no as spreadsheets and people write them.
var truths = map[string]bool{
	"true": true, "yes": true, "истина": true, "да": true, "wahr": true, "ja": true, "vrai": true, "oui": true,
	"verdadero": true, "sí": true, "vero": true, "verdadeiro": true, "prawda": true, "waar": true,
	"false": false, "no": false, "ложь": false, "нет": false, "falsch": false, "nein": false, "faux": false, "non": false,
	"falso": false, "fałsz": false, "onwaar": false,
}

// formulaError matches #DIV/0!, #NAME?, #N/A and their translations, and a number too wide to show.
var formulaError = regexp.MustCompile(`^(#[\p{Lu}/0]+[!?]|#N/A|#Н/Д|#NV|#{3,}|Err:\d{3})$`)

func savedError(text string) Unreadable {
	return Unreadable("the spreadsheet saved the error " + brief(text) + " here; mend the cell and save again")
}

// evidence records which notations some numbers could only be in.
type evidence [2]bool

func (e evidence) settled() (notation, bool) {
	if e[decimalComma] {
		return decimalComma, !e[decimalPoint]
	}
	return decimalPoint, e[decimalPoint]
}

// interpret gives each column one kind of value, and each number one notation.
func (t *Table) interpret(separator rune) error {
	var inSheet evidence
	inColumn := make([]evidence, len(t.Columns))
	t.checkLists(separator)
	for column := range t.Columns {
		if err := t.checkDates(column); err != nil {
			return err
		}
		if err := t.classify(column); err != nil {
			return err
		}
		t.checkResults(column)
		for _, row := range t.Rows {
			n, ok := row.Cells[column].Value.(number)
			for notation, other := range [...]any{n[decimalComma], n[decimalPoint]} {
				if ok && other == nil {
					inColumn[column][notation], inSheet[notation] = true, true
				}
			}
		}
	}
	for column, known := range inColumn {
		if known == (evidence{}) {
			known = inSheet
		}
		if err := t.settle(column, known, separator); err != nil {
			return err
		}
	}
	return nil
}

// A tally counts a column's cells of one kind.
type tally struct{ count, first int }

func (k *tally) add(row int) {
	k.count++
	if k.count == 1 {
		k.first = row
	}
}

// classify decides whether a column holds numbers, bools or text.
func (t *Table) classify(column int) error {
	var numbers, bools, words tally
	isKey, isText := slices.Contains(t.Key, column), t.holdsCodes(column)
	for i, row := range t.Rows {
		cell := row.Cells[column]
		switch value := cell.Value.(type) {
		case nil:
		case Unreadable:
			if isKey {
				return t.errorf(i, column, "%s", value)
			}
		case string:
			words.add(i)
			isText = isText || value != cell.Text
		case bool:
			bools.add(i)
		default:
			numbers.add(i)
		}
	}
	others := tally{words.count + bools.count, words.first}
	if words.count == 0 {
		others.first = bools.first
	}
	const advice = "or, if the column is text, put an apostrophe before one of its other cells, as in '"
	switch {
	case isText || isKey && others.count > 0:
	case others.count == 0 || numbers.count+words.count == 0:
		return nil
	case numbers.count >= others.count:
		return t.errorf(others.first, column, "%q is not a number, but the column holds numbers; correct it, empty it, %s%s",
			brief(t.Rows[others.first].Cells[column].Text), advice, t.Rows[numbers.first].Cells[column].Text)
	case bools.count >= words.count+numbers.count:
		if words.count == 0 {
			words = numbers
		}
		return t.errorf(words.first, column, "%q is not yes or no, but the column holds those; correct it, empty it, %s%s",
			brief(t.Rows[words.first].Cells[column].Text), advice, t.Rows[bools.first].Cells[column].Text)
	}
	t.keepAsText(column)
	return nil
}

// guess gives a cell the value that it would have alone.
func guess(cell *Cell) {
	if cell.Value != nil || cell.Text == "" {
		return
	}
	if (cell.Text[0] == '#' || cell.Text[0] == 'E') && formulaError.MatchString(cell.Text) {
		cell.Value = savedError(cell.Text)
		return
	}
	text, marked := strings.CutPrefix(cell.Text, "'")
	if n := parseNumber(text); n.valid() {
		cell.Value = n
		if n[decimalPoint] == n[decimalComma] {
			cell.Value = n[decimalPoint]
		}
	} else if truth, ok := truths[strings.ToLower(text)]; ok {
		cell.Value = truth
	} else {
		text, marked = cell.Text, true
	}
	if marked {
		cell.Value = text
	}
}

// checkResults warns of formulas whose saved results their writer did not vouch for.
func (t *Table) checkResults(column int) {
	for i, row := range t.Rows {
		if row.Cells[column].origin&fromStaleResult != 0 {
			t.warnf(i, column, "this formula's saved result, %s, may be out of date, since the workbook asks to be recalculated; %s", brief(row.Cells[column].Text), recalculate)
			return
		}
	}
}

func (t *Table) keepAsText(column int) {
	for _, row := range t.Rows {
		cell := &row.Cells[column]
		switch value := cell.Value.(type) {
		case nil, Unreadable:
		case string:
			cell.Text = value
		default:
			cell.Value = cell.Text
		}
	}
}

// settle reads a column's numbers in the notation that the evidence shows.
func (t *Table) settle(column int, known evidence, separator rune) error {
	notation, settled := known.settled()
	plainPoints := !known[decimalComma] && separator != ';' && !t.hasHundreds(column)
	for i, row := range t.Rows {
		cell := &row.Cells[column]
		n, ok := cell.Value.(number)
		if !ok {
			continue
		}
		// Left to itself, 1.125 is a decimal, unless something hints at thousands.
		isDecimal := plainPoints && strings.Contains(cell.Text, ".") && (separator == ',' || !strings.HasSuffix(cell.Text, "0"))
		if n.ambiguous() && !settled && !isDecimal {
			large, small := n[decimalPoint], n[decimalComma]
			if strings.Contains(cell.Text, ".") {
				large, small = small, large
			}
			return t.errorf(i, column, "%q is ambiguous: it could be %v or %v, and no other number settles it; write it without a thousands separator, or with a fourth decimal, %s",
				cell.Text, large, small, strings.Replace(cell.Text+"0", "%0", "0%", 1))
		}
		cell.Value = n.in(notation)
	}
	return nil
}

// hasHundreds reports whether a column has a whole number like 950, beside which 1.200 may be 1200.
func (t *Table) hasHundreds(column int) bool {
	for _, row := range t.Rows {
		if whole, ok := row.Cells[column].Value.(int64); ok && whole >= 100 && whole < 1000 {
			return true
		}
	}
	return false
}

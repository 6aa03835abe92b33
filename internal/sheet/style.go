package sheet

import (
	"strconv"
	"strings"
)

// A style is the way that a number is written in delimited text.
type style struct {
	mark     string // the decimal one
	grouper  string // between the thousands; may be empty
	decimals int
	percent  string // "%" or " %", or empty
	plus     bool
	minus    string
}

// notation returns the one that a column is written in, going by its numbers, then by the sheet's, and then by its separator.
func (t *Table) notation(column int) notation {
	for _, anyColumn := range []bool{false, true} {
		for _, row := range t.Rows {
			for c, cell := range row.Cells {
				n := parseNumber(cell.Text)
				if (c == column || anyColumn) && cell.isNumber() && n[decimalPoint] != n[decimalComma] {
					if n[decimalPoint] == cell.Value {
						return decimalPoint
					}
					return decimalComma
				}
			}
		}
	}
	if t.separator == ';' {
		return decimalComma
	}
	return decimalPoint
}

func styleOf(text string, n notation) style {
	s := style{mark: [...]string{".", ","}[n], minus: "-", plus: strings.HasPrefix(text, "+")}
	if strings.HasPrefix(text, "−") {
		s.minus = "−"
	}
	digits := strings.TrimRight(text, " %")
	s.percent = text[len(digits):]
	if strings.ContainsAny(digits, "eE") {
		return s
	}
	whole, fraction, _ := strings.Cut(digits, s.mark)
	s.decimals = len(fraction)
	if grouper := strings.Trim(whole, "0123456789+-−–"); grouper != "" {
		s.grouper = string([]rune(grouper)[0])
	}
	return s
}

// places returns the decimal places of the value that the style shows.
func (s style) places() int {
	if s.percent != "" {
		return s.decimals + 2
	}
	return s.decimals
}

func decimalsOf(x float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
	return len(fraction)
}

// write returns all of x's digits in the style. If plain, it is written so that no reader can mistake it.
func (s style) write(x float64, plain bool) string {
	if s.percent != "" {
		x = asShown(100 * x)
	}
	decimals := max(s.decimals, decimalsOf(x))
	if plain && decimals == 3 {
		decimals++
	}
	digits, negative := strings.CutPrefix(strconv.FormatFloat(x, 'f', decimals, 64), "-")
	whole, fraction, hasFraction := strings.Cut(digits, ".")
	for i := len(whole) - 3; i > 0 && !plain; i -= 3 {
		whole = whole[:i] + s.grouper + whole[i:]
	}
	if hasFraction {
		whole += s.mark + fraction
	}
	switch {
	case negative:
		whole = s.minus + whole
	case s.plus:
		whole = "+" + whole
	}
	return whole + s.percent
}

package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A grid is a sheet's non-empty rows before any is known to be the header. Each
// cell has the Value that it would have alone, which may be a [number].
type grid struct {
	tab       string
	separator rune // 0 in a workbook
	rows      []gridRow
	merged    []mergedRange
	cells     int
}

type gridRow struct {
	Row        // with a cell for each of the sheet's columns, up to the last that is filled
	fields int // in delimited text, the empty cells after those included
}

// A mergedRange has columns counted from 0 and rows from 1.
type mergedRange struct {
	name                     string
	left, top, right, bottom int
}

var errTooManyCells = fmt.Errorf("the sheet is over the limit of %d cells", MaxCells)

func (g *grid) add(number int, cells []Cell) error {
	fields := len(cells)
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	g.cells += len(cells)
	switch {
	case len(cells) == 0:
		return nil
	case len(cells) > maxColumns:
		return fmt.Errorf("row %d is over the limit of %d columns", number, maxColumns)
	case len(g.rows) > maxRows:
		return fmt.Errorf("the sheet is over the limit of %d rows", maxRows)
	case g.cells > MaxCells:
		return errTooManyCells
	}
	for i := range cells {
		guess(&cells[i])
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

// at returns the cell in one of the sheet's columns.
func (r gridRow) at(index int) Cell {
	if index < 0 || index >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[index]
}

// first returns the column of the first filled cell, or -1.
func (r gridRow) first() int {
	return slices.IndexFunc(r.Cells, func(c Cell) bool { return c.Text != "" })
}

// label returns the first filled cell's text.
func (r gridRow) label() string { return r.at(r.first()).Text }

func (r gridRow) hasNumber() bool { return slices.ContainsFunc(r.Cells, Cell.isNumber) }

func (r gridRow) has(o origin) bool {
	return slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.origin&o != 0 })
}

// A pattern is compiled when it is first used, to keep it out of every command's start-up.
type pattern func() *regexp.Regexp

func lazy(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p pattern) matches(text string) bool { return p().MatchString(text) }

package sheet

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// A worksheet reads one sheet of a workbook into a grid.
type worksheet struct {
	book *workbook
	grid *grid
	rich richText

	number int // of the row being read
	cells  []Cell
	cell   storedCell
	text   int // bytes in all cells, a shared string counted each time
}

// A storedCell is what the file says of one cell.
type storedCell struct {
	column            int
	kind, style, text string
	formula, hasValue bool
}

func (w *workbook) readTab(name, part string) (*grid, error) {
	s := &worksheet{book: w, grid: &grid{tab: name}}
	return s.grid, w.stream(part, s)
}

func (s *worksheet) start(element xml.StartElement) error {
	s.rich.start(element)
	switch element.Name.Local {
	case "row":
		s.number, s.cells, s.cell.column = s.number+1, s.cells[:0], -1
		if number, err := strconv.Atoi(attribute(element, "r")); err == nil {
			s.number = number
		}
	case "c":
		s.cell = storedCell{column: s.cell.column + 1, kind: attribute(element, "t"), style: attribute(element, "s")}
		if name := attribute(element, "r"); name != "" {
			s.cell.column, _ = parseCellName(name)
		}
		if s.cell.column < len(s.cells) || s.cell.column >= maxFields {
			return damaged(fmt.Errorf("row %d has a cell out of place", s.number))
		}
	case "mergeCell":
		name := attribute(element, "ref")
		first, last, _ := strings.Cut(name, ":")
		column, _ := parseCellName(first)
		_, row := parseCellName(last)
		s.grid.merged = append(s.grid.merged, mergedRange{brief(name), column, row})
	}
	return nil
}

// parseCellName turns "B3" into column 1 and row 3. The column is −1 for nonsense.
func parseCellName(name string) (column, row int) {
	for i := 0; i < 3 && name != "" && 'A' <= name[0] && name[0] <= 'Z'; i++ {
		column, name = column*26+int(name[0]-'A')+1, name[1:]
	}
	row, _ = strconv.Atoi(name)
	return column - 1, row
}

func (s *worksheet) end(name string, text []byte) error {
	s.rich.end(name, text)
	switch name {
	case "f":
		s.cell.formula = true
	case "v":
		s.rich.end("t", text)
		fallthrough
	case "is":
		s.cell.text, s.cell.hasValue = s.rich.take(), true
	case "c":
		return s.endCell()
	case "row":
		defer func() { s.cells = s.cells[:0] }()
		return s.grid.add(s.number, s.cells)
	}
	return nil
}

func (s *worksheet) endCell() error {
	cell, err := s.book.convert(s.cell)
	if err != nil {
		return damaged(fmt.Errorf("row %d: %w", s.number, err))
	}
	if s.text += len(cell.Text); s.text > maxUnpackedBytes {
		return fmt.Errorf("unpacked, the sheet's text is over the limit of %d MiB", maxUnpackedBytes>>20)
	}
	if cell.Text != "" {
		for len(s.cells) < s.cell.column {
			s.cells = append(s.cells, Cell{})
		}
		s.cells = append(s.cells, cell)
	}
	return nil
}

// convert leaves text without a Value, to be read as in a CSV file.
func (w *workbook) convert(c storedCell) (Cell, error) {
	switch {
	case c.formula && (!c.hasValue || c.text == "" && c.kind != "str"):
		return Cell{unreadable("this formula has no saved result; open the workbook in a spreadsheet program and save it again"), "="}, nil
	case c.text == "":
		return Cell{}, nil
	}
	switch c.kind {
	case "s":
		index, err := strconv.Atoi(c.text)
		if err != nil || index < 0 || index >= len(w.strings) {
			return Cell{}, fmt.Errorf("there is no text number %s", c.text)
		}
		return Cell{Text: w.strings[index]}, nil
	case "b":
		truth := c.text == "1" || c.text == "true"
		return Cell{truth, strings.ToUpper(strconv.FormatBool(truth))}, nil
	case "e":
		return Cell{savedError(c.text), c.text}, nil
	case "", "n":
		return w.convertNumber(c)
	}
	return Cell{Text: c.text}, nil
}

func (w *workbook) convertNumber(c storedCell) (Cell, error) {
	x, err := strconv.ParseFloat(c.text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return Cell{}, fmt.Errorf("%q is not a number", c.text)
	}
	if style, _ := strconv.Atoi(c.style); style >= 0 && style < len(w.isDate) && w.isDate[style] {
		text := dateText(x)
		return Cell{text, text}, nil
	}
	if c.formula {
		// A spreadsheet shows 15 digits, so its 1.1 × 70 is 77 and not a hair more.
		if shown, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64); err == nil {
			x = shown
		}
	}
	value := wholeIfPossible(x)
	return Cell{value, fmt.Sprint(value)}, nil
}

// dateText writes a count of days as the date or time that it stands for. As text
// it stops a column of numbers, where it is a "1.5" or "2-6" that was taken for a date.
func dateText(days float64) string {
	const lastDay, secondsInDay = 2_958_465, 24 * 60 * 60
	whole, part := math.Modf(max(0, min(days, lastDay)))
	moment := time.Date(1899, time.December, 30+int(whole), 0, 0, int(math.Round(part*secondsInDay)), 0, time.UTC)
	switch {
	case whole == 0:
		return moment.Format(time.TimeOnly)
	case part == 0:
		return moment.Format(time.DateOnly)
	}
	return moment.Format(time.DateTime)
}

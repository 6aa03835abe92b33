package sheet

import (
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
)

// A worksheet reads one sheet of a workbook into a grid.
type worksheet struct {
	book *workbook
	grid *grid
	rich richText

	number int // of the row being read
	cells  []Cell
	cell   storedCell
	sums   map[string]bool // whether each shared formula sums up the cells above it
	text   int             // bytes in all cells, a shared string counted each time
}

// A storedCell is what the file says of one cell.
type storedCell struct {
	column            int
	kind, style, text string
	hasValue          bool
	origin            origin
	shared            string // the number of a formula that was filled over several cells
}

func (w *workbook) readTab(name, part string) (*grid, error) {
	s := &worksheet{book: w, grid: &grid{tab: name}, sums: map[string]bool{}}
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
	case "f":
		s.cell.shared = attribute(element, "si")
	case "mergeCell":
		merged := mergedRange{name: brief(attribute(element, "ref"))}
		first, last, _ := strings.Cut(merged.name, ":")
		merged.left, merged.top = parseCellName(first)
		merged.right, merged.bottom = parseCellName(last)
		s.grid.merged = append(s.grid.merged, merged)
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
		s.endFormula(text)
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

// aggregate matches a formula that is one function of a range, such as SUM(B2:B9) or
// ROUND(AVERAGE(B$2:B$9),1), and captures the range's corners.
var aggregate = lazy(`^(?:ROUND\()?(?:_xlfn\.)?(?:SUM|SUBTOTAL|AVERAGEA?|MEDIAN|MIN|MAX|COUNTA?|STDEV[.A-Z]*)\((?:\d+, ?)?([$A-Z]+[$\d]+):([$A-Z]+[$\d]+)\)(?:, ?\d\))?$`)

func (s *worksheet) endFormula(text []byte) {
	s.cell.origin |= fromFormula
	sums := s.sums[s.cell.shared] // only the first of the cells that share a formula has its text
	if len(text) > 0 {
		sums = s.sumsUpColumn(strings.TrimPrefix(string(text), "="))
	}
	if s.cell.shared != "" {
		s.sums[s.cell.shared] = sums
	}
	if sums {
		s.cell.origin |= fromAggregate
	}
}

// sumsUpColumn reports whether a formula is an aggregate of several cells above its own.
func (s *worksheet) sumsUpColumn(formula string) bool {
	corners := aggregate().FindStringSubmatch(formula)
	if corners == nil {
		return false
	}
	left, top := parseCellName(strings.ReplaceAll(corners[1], "$", ""))
	right, bottom := parseCellName(strings.ReplaceAll(corners[2], "$", ""))
	return left == s.cell.column && right == left && top < bottom && bottom < s.number
}

func (s *worksheet) endCell() error {
	cell, err := s.book.convert(s.cell)
	if err != nil {
		return damaged(fmt.Errorf("row %d: %w", s.number, err))
	}
	cell.origin |= s.cell.origin
	s.text += len(cell.Text)
	if s.text > maxUnpackedBytes {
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

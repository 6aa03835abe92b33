package sheet

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
)

// A formula is a cell that a workbook works out, with the cells that it reads.
type formula struct {
	at    Location
	reads []area
	// readsAny is set if there is no telling what it reads, as with INDIRECT.
	readsAny bool
	// inArray is set if it is one of several results of one formula.
	inArray bool
}

// An area is a block of cells on one tab, ends included.
type area struct {
	tab        string
	first, end corner
}

// A corner is a cell as a formula names it. A part that is not fixed with $ moves when the formula is filled.
type corner struct {
	row, column           int
	fixedRow, fixedColumn bool
}

func (a area) holds(at Location) bool {
	within := func(x, a, b int) bool { return min(a, b) <= x && x <= max(a, b) }
	return within(at.Row, a.first.row, a.end.row) && within(at.Column, a.first.column, a.end.column) && strings.EqualFold(a.tab, at.Tab)
}

func (c corner) moved(rows, columns int) corner {
	if !c.fixedRow {
		c.row += rows
	}
	if !c.fixedColumn {
		c.column += columns
	}
	return c
}

// filledTo returns the formula as it reads in another cell that shares it.
func (f formula) filledTo(at Location) formula {
	filled := formula{at: at, readsAny: f.readsAny, reads: slices.Clone(f.reads)}
	rows, columns := at.Row-f.at.Row, at.Column-f.at.Column
	for i, a := range filled.reads {
		filled.reads[i] = area{a.tab, a.first.moved(rows, columns), a.end.moved(rows, columns)}
	}
	return filled
}

func (f formula) readsCell(at Location) bool {
	return f.readsAny || slices.ContainsFunc(f.reads, func(a area) bool { return a.holds(at) })
}

// parse notes what the text of a formula reads. names holds the workbook's defined names, in lower case.
func (f *formula) parse(text string, names map[string]string, depth int) {
	const deepestName = 8
	parser := efp.ExcelParser()
	for _, token := range parser.Parse(text) {
		word := strings.ToLower(token.TValue)
		switch {
		case token.TType == efp.TokenTypeFunction:
			// A colon is a range that ends at a function's result, as in A1:INDEX(…).
			f.readsAny = f.readsAny || word == "indirect" || word == "offset" || strings.Contains(word, ":")
		case token.TSubType != efp.TokenSubTypeRange:
		case names[word] != "" && depth < deepestName:
			f.parse(names[word], names, depth+1)
		default:
			a, ok := parseArea(token.TValue, f.at.Tab)
			f.reads = append(f.reads, a)
			f.readsAny = f.readsAny || !ok
		}
	}
}

var cornerPattern = lazy(`^(?:(\$?)([A-Z]{1,3}))?(?:(\$?)(\d{1,7}))?$`)

// parseArea reads B3, $B$3:C9, B:B or 3:3, perhaps after a tab's name and a !.
func parseArea(text, tab string) (area, bool) {
	if mark := strings.LastIndex(text, "!"); mark >= 0 {
		tab, text = strings.Trim(text[:mark], "'"), text[mark+1:]
	}
	first, end, isRange := strings.Cut(strings.ToUpper(text), ":")
	if !isRange {
		end = first
	}
	from, to := cornerPattern().FindStringSubmatch(first), cornerPattern().FindStringSubmatch(end)
	if from == nil || to == nil || strings.Contains(tab, ":") || !isRange && (from[2] == "" || from[4] == "") {
		return area{}, false
	}
	return area{tab, cornerOf(from, 0), cornerOf(to, math.MaxInt32)}, true
}

// cornerOf takes a match of cornerPattern. A row or a column that it lacks is at the edge.
func cornerOf(match []string, edge int) corner {
	c := corner{row: edge, column: edge, fixedRow: true, fixedColumn: true}
	if match[2] != "" {
		c.column, _ = parseCellName(match[2])
		c.fixedColumn = match[1] != ""
	}
	if match[4] != "" {
		c.row, _ = strconv.Atoi(match[4])
		c.fixedRow = match[3] != ""
	}
	return c
}

// A formulaReader collects the formulas of one tab.
type formulaReader struct {
	names map[string]string
	list  []formula

	at      Location
	element xml.StartElement // the f being read
	shared  map[string]formula
	arrays  []arrayFormula
}

// An arrayFormula fills a block of cells, of which only the first holds its text.
type arrayFormula struct {
	formula
	fills area
}

func (r *formulaReader) start(element xml.StartElement) error {
	r.at.advance(element)
	if element.Name.Local == "f" {
		r.element = element.Copy()
	}
	if element.Name.Local != "c" {
		return nil
	}
	for _, array := range r.arrays {
		if array.fills.holds(r.at) {
			array.at = r.at
			r.list = append(r.list, array.formula)
		}
	}
	return nil
}

// advance moves to the row or the cell that an element of a worksheet opens.
func (at *Location) advance(element xml.StartElement) {
	switch name := attribute(element, "r"); element.Name.Local {
	case "row":
		at.Row, at.Column = at.Row+1, -1
		if number, err := strconv.Atoi(name); err == nil {
			at.Row = number
		}
	case "c":
		at.Column++
		if name != "" {
			at.Column, _ = parseCellName(name)
		}
	}
}

func (r *formulaReader) end(name string, text []byte) error {
	if name == "sheetData" {
		r.at.Column = -1 // later elements called f belong to no cell
	}
	if name != "f" || r.at.Column < 0 {
		return nil
	}
	kind, number := attribute(r.element, "t"), attribute(r.element, "si")
	f := formula{at: r.at, readsAny: kind == "dataTable"}
	f.parse(string(text), r.names, 0)
	fills, _ := parseArea(attribute(r.element, "ref"), r.at.Tab)
	switch {
	case kind == "shared" && len(text) == 0:
		f = r.shared[number].filledTo(r.at)
	case kind == "shared":
		r.shared[number] = f
	case fills.first != fills.end:
		f.inArray = true
		r.arrays = append(r.arrays, arrayFormula{f, fills})
	}
	r.list = append(r.list, f)
	return nil
}

// readFormulas returns the formulas of every tab.
func (w *workbook) readFormulas(file string) (all []formula, err error) {
	names := map[string]string{}
	for _, defined := range w.names {
		// A name that each tab defines for itself is taken to read what any of them does.
		name := strings.ToLower(defined.Name)
		names[name] = strings.TrimPrefix(names[name]+"+"+defined.Formula, "+")
	}
	for _, tab := range w.tabs {
		reader := &formulaReader{names: names, at: Location{File: file, Tab: tab.Name}, shared: map[string]formula{}}
		if err := w.stream(w.partOf(tab), reader); err != nil {
			return nil, err
		}
		all = append(all, reader.list...)
	}
	return all, nil
}

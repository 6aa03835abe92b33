package sheet

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"
)

// A calculator works out what a workbook's formulas give once some cells are edited.
//
// Package excelize does the arithmetic. It lacks some functions and may differ from a spreadsheet
// in others, so a formula is trusted only if, before any edit, it gives the result that was saved.
type calculator struct {
	data     []byte
	formulas []formula
	inArrays map[Location]bool

	mutex   sync.Mutex
	readers map[Location][]int // the formulas that read each cell asked about
	book    *excelize.File     // nil until something is calculated
	trusted map[Location]bool
}

func isWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func newCalculator(file string, data []byte) (*calculator, error) {
	k := &calculator{data: data, inArrays: map[Location]bool{}, readers: map[Location][]int{}, trusted: map[Location]bool{}}
	if !isWorkbook(data) {
		return k, nil
	}
	w, err := openWorkbook(data)
	if err == nil {
		k.formulas, err = w.readFormulas(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, f := range k.formulas {
		if f.inArray {
			k.inArrays[f.at] = true
		}
	}
	return k, nil
}

func (c *Catalogue) calculator(file string) (*calculator, error) {
	open := sync.OnceValues(func() (*calculator, error) { return newCalculator(file, c.files[file]) })
	first, _ := c.books.LoadOrStore(file, open)
	return first.(func() (*calculator, error))()
}

// IsWorkedOut reports whether a cell is a formula, or one of the results of an array formula.
func (c *Catalogue) IsWorkedOut(r Ref) bool {
	k, err := c.calculator(r.File) // whatever needs the formulas reports a fault in them
	return r.IsFormula() || err == nil && k.inArrays[r.Location()]
}

// Dependents returns the cells whose formulas read any of the given cells, directly or through other formulas.
func (c *Catalogue) Dependents(cells ...Location) (found []Location, err error) {
	for _, own := range byFile(cells, func(at Location) string { return at.File }) {
		k, err := c.calculator(own[0].File)
		if err != nil {
			return nil, err
		}
		for _, f := range k.dependents(own) {
			found = append(found, f.at)
		}
	}
	return found, nil
}

// dependents lists the formulas in the workbook's order. One that is among the cells is left out, for its value is given.
func (k *calculator) dependents(cells []Location) (found []formula) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	seen := map[Location]bool{}
	for _, at := range cells {
		seen[at] = true
	}
	var numbers []int
	for queue := slices.Clone(cells); len(queue) > 0; queue = queue[1:] {
		for _, number := range k.readersOf(queue[0]) {
			if at := k.formulas[number].at; !seen[at] {
				seen[at] = true
				numbers, queue = append(numbers, number), append(queue, at)
			}
		}
	}
	slices.Sort(numbers)
	for _, number := range numbers {
		found = append(found, k.formulas[number])
	}
	return found
}

func (k *calculator) readersOf(at Location) []int {
	readers, known := k.readers[at]
	if !known {
		for number, f := range k.formulas {
			if f.readsCell(at) {
				readers = append(readers, number)
			}
		}
		k.readers[at] = readers
	}
	return readers
}

// Recalculate returns the new results of the formulas that depend on the edits, of those that
// wanted accepts. The result of one that cannot be worked out is [Unreadable].
func (c *Catalogue) Recalculate(edits []Edit, wanted func(Location) bool) (results []Edit, err error) {
	for _, own := range byFile(edits, func(e Edit) string { return e.File }) {
		file := own[0].File
		k, err := c.calculator(file)
		if err != nil {
			return nil, err
		}
		changed, err := k.recalculate(own, wanted)
		if err != nil {
			return nil, fmt.Errorf("%s: its formulas cannot be worked out: %w", file, err)
		}
		results = append(results, changed...)
	}
	return results, nil
}

const uncalculable = Unreadable("this formula depends on an edited cell, and only a spreadsheet program can work it out; " +
	"let the rules do that arithmetic, or edit the cell in the workbook")

func (k *calculator) recalculate(edits []Edit, wanted func(Location) bool) (results []Edit, err error) {
	cells := make([]Location, len(edits))
	for i, e := range edits {
		cells[i] = e.Location
	}
	stale := slices.DeleteFunc(k.dependents(cells), func(f formula) bool { return !wanted(f.at) })
	if len(stale) == 0 {
		return nil, nil
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.book == nil {
		k.book, err = excelize.OpenReader(bytes.NewReader(k.data), excelize.Options{
			RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes,
		})
		if err != nil {
			return nil, err
		}
	}
	for _, f := range stale {
		if _, tried := k.trusted[f.at]; !tried {
			k.trusted[f.at] = !f.inArray && k.reproduces(f.at)
		}
	}
	undo, err := k.apply(edits)
	defer undo()
	if err != nil {
		return nil, err
	}
	for _, f := range stale {
		result := Edit{f.at, uncalculable}
		if k.trusted[f.at] {
			result.Value = k.calculate(f.at)
		}
		results = append(results, result)
	}
	return results, nil
}

// apply makes the edits in the book, and returns the function that takes them back.
func (k *calculator) apply(edits []Edit) (undo func(), err error) {
	var before []Edit
	reopen := false
	undo = func() {
		for _, e := range before {
			reopen = reopen || k.book.SetCellValue(e.Tab, e.name(), e.Value) != nil
		}
		if reopen {
			k.book = nil
		}
	}
	for _, e := range edits {
		text, _ := k.book.GetCellFormula(e.Tab, e.name()) // setting the cell reports any fault
		reopen = reopen || text != ""                     // since that deletes its formula
		before = append(before, Edit{e.Location, k.saved(e.Location)})
		if err := k.book.SetCellValue(e.Tab, e.name(), e.Value); err != nil {
			return undo, err
		}
	}
	return undo, nil
}

func (at Location) name() string { return address(at.Row, at.Column) }

// saved returns the value that the book holds in a cell.
func (k *calculator) saved(at Location) any {
	text, _ := k.book.GetCellValue(at.Tab, at.name()) // a fault reads as an empty cell, which no result matches
	kind, _ := k.book.GetCellType(at.Tab, at.name())
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case text == "":
		return nil
	case kind == excelize.CellTypeBool:
		return text == "1" || strings.EqualFold(text, "true")
	case err == nil && (kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset):
		return wholeIfPossible(x)
	}
	return text
}

// calculate returns a formula's result, to the 15 digits that a spreadsheet shows.
func (k *calculator) calculate(at Location) any {
	text, err := k.book.CalcCellValue(at.Tab, at.name(), excelize.Options{RawCellValue: true})
	x, notNumber := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || formulaError.MatchString(text) || math.IsNaN(x) || math.IsInf(x, 0):
		return uncalculable
	case text == "":
		return nil
	case notNumber == nil:
		return wholeIfPossible(asShown(x))
	case text == "TRUE" || text == "FALSE":
		return text == "TRUE"
	}
	return text
}

// reproduces reports whether a formula gives its saved result.
func (k *calculator) reproduces(at Location) bool {
	saved, result := k.saved(at), k.calculate(at)
	x, isNumber := Cell{Value: saved}.size(decimalPoint)
	y, givesNumber := Cell{Value: result}.size(decimalPoint)
	if isNumber && givesNumber {
		return math.Abs(x-y) <= 1e-12*math.Abs(x)
	}
	return saved == result
}

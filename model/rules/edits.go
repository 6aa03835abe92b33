package rules

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/model"
)

// Every cell of a sheet is a parameter, and setting one means what editing the file would: its
// formulas are worked out again, and the rules are loaded again, so that all that their top level
// derives from the cell follows it. This file does just that. templates.go gets the same digits faster.

// sheets is what a model keeps for editing its tables.
type sheets struct {
	catalogue *sheet.Catalogue // nil if it reads no table, or is itself an edited copy
	declared  map[string]bool

	mutex  sync.Mutex
	copies map[string]*Model // the latest edited ones, by their edits
}

// maxCopies is how many edited copies of a model are kept, each with its programs.
const maxCopies = 16

// An edit is a value for a cell.
type edit struct {
	name string
	sheet.Edit
}

// catalogueTables is the step of loading that makes the cells parameters.
func (l *loader) catalogueTables() {
	if l.original != nil || len(l.inOrder) == 0 {
		return
	}
	l.sheets.catalogue = sheet.NewCatalogue(l.inOrder, l.sources.Files)
	l.sheets.declared = map[string]bool{}
	for _, p := range l.params {
		l.sheets.declared[p.Name] = true
	}
}

// ParamsWith implements [model.SheetReader].
func (m *Model) ParamsWith(set model.Values) ([]model.Param, error) {
	if m.sheets.catalogue == nil {
		return m.Params(), nil
	}
	edited, err := m.edited(set)
	if err != nil {
		return nil, err
	}
	return append(edited.Params(), model.Param{Sheets: m.sheets.catalogue}), nil
}

// editsIn returns the values that are for cells, in the order of their names.
func (m *Model) editsIn(values model.Values) (edits []edit, err error) {
	if m.sheets.catalogue == nil {
		return nil, nil
	}
	var names []string
	for name := range values {
		if !m.sheets.declared[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		ref, found := m.sheets.catalogue.Find(name)
		if !found {
			continue // names are the caller's to check
		}
		value, err := ref.Param().Coerce(values[name])
		if err != nil {
			return nil, err
		}
		edits = append(edits, edit{name, sheet.Edit{Location: ref.Location(), Value: sheet.AsStored(value)}})
	}
	return edits, nil
}

// edited returns the model as it loads with the cells among values edited. That is m itself if there are none.
func (m *Model) edited(values model.Values) (*Model, error) {
	edits, err := m.editsIn(values)
	if err != nil || len(edits) == 0 {
		return m, err
	}
	s := &m.sheets
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := fmt.Sprintf("%#v", edits)
	if s.copies[key] != nil {
		return s.copies[key], nil
	}
	cells, err := m.cellValues(edits, func(sheet.Location) bool { return true })
	if err != nil {
		return nil, err
	}
	edited, err := m.reload(cells)
	if err != nil {
		return nil, fmt.Errorf("with its sheets edited, %w", err)
	}
	if s.copies == nil || len(s.copies) == maxCopies {
		s.copies = map[string]*Model{}
	}
	s.copies[key] = edited
	return edited, nil
}

// cellValues returns the edits' values, and the new results of the tables' formulas that wanted accepts.
func (m *Model) cellValues(edits []edit, wanted func(sheet.Location) bool) (map[sheet.Location]starlark.Value, error) {
	catalogue := m.sheets.catalogue
	cells := map[sheet.Location]starlark.Value{}
	var changes []sheet.Edit
	for _, e := range edits {
		cells[e.Location] = fromGo(e.Value)
		// A formula that is set keeps that value, whatever becomes of the cells that it reads.
		if ref, _ := catalogue.At(e.Location); ref.Value() != e.Value || ref.IsFormula() {
			changes = append(changes, e.Edit)
		}
	}
	results, err := catalogue.Recalculate(changes, func(at sheet.Location) bool {
		_, inTable := catalogue.At(at)
		return inTable && wanted(at)
	})
	for _, result := range results {
		cells[result.Location] = fromGo(result.Value)
		if cause, ok := result.Value.(sheet.Unreadable); ok {
			ref, _ := catalogue.At(result.Location)
			cells[result.Location] = builtins.NewUnreadable(ref.Place(ref.Row, ref.Column) + ": " + string(cause))
		}
	}
	return cells, err
}

// reload runs the top levels again, with other values in some cells. Nothing is read or parsed twice.
func (m *Model) reload(cells map[sheet.Location]starlark.Value) (*Model, error) {
	copied := &Model{options: m.options, sources: Sources{m.sources.Main, maps.Clone(m.sources.Files)}, original: m}
	l := newLoader(copied, m.sources.read)
	l.editedCells = cells
	return copied, l.load()
}

// edit returns a table with some cells replaced. It shares the rows that are not.
func (t *loadedTable) edit(cells map[sheet.Location]starlark.Value) *loadedTable {
	rows := map[int][]starlark.Value{}
	for at, value := range cells {
		row, column, found := t.sheet.Locate(at)
		if !found {
			continue
		}
		if rows[row] == nil {
			rows[row] = rowValues(t.sheet, row)
		}
		rows[row][column] = value
	}
	if len(rows) == 0 {
		return t
	}
	edited := &loadedTable{sheet: t.sheet, shape: t.shape, records: slices.Clone(t.records), keys: t.keys}
	for row, values := range rows {
		edited.records[row] = t.shape.Record(values)
	}
	return edited
}

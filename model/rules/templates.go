package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/model"
)

// A search tries thousands of values in a few cells, and cannot compile for each. So the rules are
// loaded once with those cells left open (see [builtins.OpenCell]). That copy is a template: it has the
// open cells as parameters of its own, which become uniforms as any others do.
//
// If the top level reads an open cell, other values need another load. That often changes only the
// defaults of parameters, and then the first template's programs still serve. If a trial reads one in
// a way that the compiler does not follow, as str(row) does, that cell is compiled in from then on.
//
// A formula that depends on an edited cell is left open with no value, and worked out only once the rules are seen to read it.

// templates is a model's cache of them.
type templates struct {
	mutex sync.Mutex
	// first has the earliest template for each choice of open cells and values of the rest; later has any others.
	first, later map[string]*template
	separate     int    // the later ones that have programs of their own
	widest       []edit // the latest set of cells that was no part of an earlier one, unedited

	// opensText leaves cells of text open too. They are compiled in, but an edit then spares every program that has not read its cell.
	opensText bool

	compiledIn   map[sheet.Location]bool
	readFormulas map[sheet.Location]bool
}

// A template is one load of the rules with open cells.
type template struct {
	// player has the programs. It is that load, or an earlier one that is alike.
	player   *Model
	declared []model.Param // with this load's defaults
	// derivedFrom has the open cells that the top level read, with their values then.
	derivedFrom map[sheet.Location]starlark.Value
}

// openCells is what a template's player knows of its cells.
type openCells struct {
	shape *builtins.Shape // their names, in the order of their indexes
	at    []sheet.Location
	cells map[sheet.Location]*builtins.OpenCell // also those with no value
}

// maxTemplates bounds those that share programs, and so take little memory.
const maxTemplates = 4096

var errCellRead = errors.New("the compiled rules have read an open cell")

// templateFor returns a model that plays the edits, and the values to give it.
func (m *Model) templateFor(edits []edit, given model.Values) (*Model, model.Values, error) {
	ts := &m.templates
	ts.mutex.Lock()
	defer ts.mutex.Unlock()
	if ts.first == nil || len(ts.first) > maxCopies {
		ts.first, ts.later = map[string]*template{}, map[string]*template{}
	}
	if ts.compiledIn == nil {
		ts.compiledIn, ts.readFormulas = map[sheet.Location]bool{}, map[sheet.Location]bool{}
	}
	edits = m.padded(edits)
	for {
		cells, err := m.cellValues(edits, func(at sheet.Location) bool { return ts.readFormulas[at] })
		if err != nil {
			return nil, nil, err
		}
		t, err := m.findTemplate(edits, cells)
		if errors.Is(err, errCellRead) {
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		values := model.Values{}
		for _, p := range t.declared {
			values[p.Name] = p.Default
		}
		maps.Copy(values, given)
		for i, at := range t.player.open.at {
			values[openName(i)] = toGo(cells[at])
		}
		return t.player, values, nil
	}
}

// padded returns the edits with the other cells of the widest template, as they are in the sheet, if that has
// all of them. A search that names every cell that it tunes can then try its few edits on the same programs.
func (m *Model) padded(edits []edit) []edit {
	ts := &m.templates
	all := slices.Clone(ts.widest)
	for _, e := range edits {
		i, found := slices.BinarySearchFunc(all, e, func(a, b edit) int { return strings.Compare(a.name, b.name) })
		if found {
			all[i] = e
			continue
		}
		ts.widest = nil
		for _, e := range edits {
			ref, _ := m.sheets.catalogue.At(e.Location)
			if e.Value = ref.Value(); toGo(fromGo(e.Value)) != nil && !ref.IsFormula() {
				ts.widest = append(ts.widest, e)
			}
		}
		return edits
	}
	return all
}

// openName is the name of an open cell as a template's parameter. None that is declared has a dot at its start.
func openName(index int) string { return fmt.Sprint(".cell", index) }

// isOpenText reports whether the parameter at a place is an open cell that holds text.
func (m *Model) isOpenText(place int) bool {
	_, isText := m.params[place].Default.(string)
	return isText && m.open != nil && place >= len(m.params)-len(m.open.at)
}

// findTemplate returns errCellRead if it has learnt of a cell that cannot be left open. The caller holds the mutex.
func (m *Model) findTemplate(edits []edit, cells map[sheet.Location]starlark.Value) (*template, error) {
	ts := &m.templates
	open, idle, err := m.chooseOpen(edits, cells)
	if err != nil {
		return nil, err
	}
	fixed := maps.Clone(cells)
	for _, at := range open {
		delete(fixed, at)
	}
	key := fmt.Sprint(open, idle, fixed) // maps are printed in the order of their keys
	first := ts.first[key]
	if first == nil {
		first, err = m.newTemplate(cells, open, idle)
		if err == nil {
			ts.first[key] = first
		}
		return first, err
	}
	if ts.learn(first.player.open) {
		return nil, errCellRead
	}
	if first.holdsFor(cells) {
		return first, nil
	}
	key += fmt.Sprint(cells)
	if t := ts.later[key]; t != nil && ts.learn(t.player.open) {
		return nil, errCellRead
	} else if t != nil {
		return t, nil
	}
	t, err := m.newTemplate(cells, open, idle)
	if err != nil {
		return nil, err
	}
	if sameParams(t.declared, first.declared) && t.player.program.Alike(first.player.program) {
		t.player = first.player
	} else {
		ts.separate++
	}
	if len(ts.later) >= maxTemplates || ts.separate > maxCopies {
		ts.later, ts.separate = map[string]*template{}, 0
	}
	ts.later[key] = t
	return t, nil
}

// chooseOpen returns the cells to leave open, and the formulas that depend on the edits but are not known to be read.
func (m *Model) chooseOpen(edits []edit, cells map[sheet.Location]starlark.Value) (open, idle []sheet.Location, err error) {
	edited := make([]sheet.Location, len(edits))
	for i, e := range edits {
		edited[i] = e.Location
	}
	formulas, err := m.sheets.catalogue.Dependents(edited...)
	for _, at := range slices.Concat(edited, formulas) {
		ref, inTable := m.sheets.catalogue.At(at)
		if inTable && cells[at] == nil && m.templates.readFormulas[at] && toGo(fromGo(ref.Value())) != nil {
			cells[at] = fromGo(ref.Value()) // these values leave it as it is, but others will not
		}
		_, isNumber := starlark.AsFloat(cells[at])
		_, isText := cells[at].(starlark.String)
		switch {
		case (isNumber || isText && m.templates.opensText) && !m.templates.compiledIn[at]:
			open = append(open, at)
		case inTable && cells[at] == nil && !m.templates.readFormulas[at]:
			idle = append(idle, at)
		}
	}
	return open, idle, err
}

func (m *Model) newTemplate(values map[sheet.Location]starlark.Value, open, idle []sheet.Location) (*template, error) {
	own := &openCells{at: open, cells: map[sheet.Location]*builtins.OpenCell{}}
	names := make([]string, len(open))
	for i, at := range open {
		names[i], own.cells[at] = openName(i), builtins.NewOpenCell(i, values[at])
	}
	for _, at := range idle {
		own.cells[at] = builtins.NewOpenCell(-1, nil)
	}
	own.shape = builtins.NewShape("the open cells", names)
	cells := maps.Clone(values)
	for at, cell := range own.cells {
		cells[at] = cell
	}

	loaded, err := m.reload(cells)
	t := &template{player: loaded, declared: loaded.Params(), derivedFrom: map[sheet.Location]starlark.Value{}}
	for _, at := range open {
		if own.cells[at].Seal() {
			t.derivedFrom[at] = values[at]
		}
	}
	switch {
	case m.templates.learn(own):
		return nil, errCellRead
	case err != nil:
		return nil, err
	}
	loaded.open = own
	for i, at := range open {
		loaded.params = append(loaded.params, model.Param{Name: names[i], Default: toGo(values[at])})
	}
	return t, nil
}

// learn notes the cells that have been read while they had no value, and reports whether there are any.
func (ts *templates) learn(open *openCells) (learnt bool) {
	for at, cell := range open.cells {
		switch {
		case !cell.WasRead():
			continue
		case cell.Index < 0:
			ts.readFormulas[at] = true
		default:
			ts.compiledIn[at] = true
		}
		learnt = true
	}
	return learnt
}

// wereRead reports whether the template can no longer be trusted. open may be nil.
func (open *openCells) wereRead() bool {
	if open == nil {
		return false
	}
	for _, cell := range open.cells {
		if cell.WasRead() {
			return true
		}
	}
	return false
}

// record returns the open cells' values for the compiler.
func (open *openCells) record(values model.Values) *builtins.Record {
	fields := make([]starlark.Value, len(open.at))
	for i := range fields {
		fields[i] = fromGo(values[openName(i)])
	}
	return open.shape.Record(fields)
}

// holdsFor reports whether the top level would read the same with these values.
func (t *template) holdsFor(cells map[sheet.Location]starlark.Value) bool {
	for at, value := range t.derivedFrom {
		if toGo(cells[at]) != toGo(value) {
			return false
		}
	}
	return true
}

// sameParams reports whether values suit two lists of parameters alike.
func sameParams(a, b []model.Param) bool {
	return slices.EqualFunc(a, b, func(p, q model.Param) bool {
		return p.Name == q.Name && p.Whole == q.Whole && fmt.Sprintf("%T", p.Default) == fmt.Sprintf("%T", q.Default)
	})
}

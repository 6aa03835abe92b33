package sheet

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
)

// A Catalogue names the cells of some tables as parameters: STEM.ROW.COLUMN. It costs
// nothing until a name is looked up. Its methods are safe for concurrent use.
type Catalogue struct {
	Entries []*Entry
	files   map[string][]byte
	books   sync.Map // of func() (*calculator, error), by file
}

// An Entry is one table of a catalogue.
type Entry struct {
	*Table
	Stem string
	rows func() rowNames
}

type rowNames struct {
	list  []string
	index map[string]int
}

// A Ref is one cell of an entry, by its indexes into Rows and Columns.
type Ref struct {
	*Entry
	Row, Column int
}

// A Location is where a cell is in its file.
type Location struct {
	File, Tab string
	Row       int // as a spreadsheet shows it
	Column    int // from 0
}

// String returns "Units!C4", or in delimited text "C4".
func (at Location) String() string { return strings.TrimPrefix(at.Tab+"!"+at.name(), "!") }

// An Edit gives a cell a value, of a kind that a [Cell] can have.
type Edit struct {
	Location
	Value any
}

// NewCatalogue lists tables that were read from files.
func NewCatalogue(tables []*Table, files map[string][]byte) *Catalogue {
	c := &Catalogue{files: files}
	for _, t := range tables {
		c.Entries = append(c.Entries, &Entry{Table: t, Stem: stemAmong(t, tables), rows: sync.OnceValue(t.rowNames)})
	}
	return c
}

// CatalogueOf returns the catalogue behind a model's parameters, which is empty if it reads no sheet.
func CatalogueOf(params []model.Param) *Catalogue {
	_, sheets := model.Declared(params)
	if c, ok := sheets.(*Catalogue); ok {
		return c
	}
	return new(Catalogue)
}

// With returns a catalogue that has one more table, and that table's entry. The others keep their names.
// If c has the same file, under whatever name, it is still one file; if it has the same sheet, the entry is not listed again.
func (c *Catalogue) With(t *Table, data []byte) (*Catalogue, *Entry) {
	own := *t
	own.File = filepath.Base(t.File)
	added := &Entry{Table: &own, Stem: strings.TrimSuffix(own.File, path.Ext(own.File)), rows: sync.OnceValue(own.rowNames)}
	wider := &Catalogue{Entries: slices.Clone(c.Entries), files: map[string][]byte{}}
	maps.Copy(wider.files, c.files)
	for _, e := range c.Entries {
		if bytes.Equal(c.files[e.File], data) {
			own.File, added.Stem = e.File, t.Tab
			if e.Tab == t.Tab {
				return wider, added
			}
		}
	}
	const prefix = "builds"
	if other := c.files[own.File]; other != nil && !bytes.Equal(other, data) {
		own.File = prefix + "/" + own.File
	}
	if slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Stem == added.Stem }) {
		added.Stem = prefix + "/" + added.Stem
	}
	wider.Entries, wider.files[own.File] = append(wider.Entries, added), data
	return wider, added
}

// stemAmong returns the first of a table's stems that no other sheet has.
func stemAmong(t *Table, all []*Table) string {
	stems := t.stems(all)
	for level, stem := range stems {
		shares := func(other *Table) bool {
			return (other.File != t.File || other.Tab != t.Tab) && other.stems(all)[level] == stem
		}
		if !slices.ContainsFunc(all, shares) {
			return stem
		}
	}
	return stems[len(stems)-1]
}

// stems returns ever longer names for a table: "units", "data/units" and "data/units.csv".
func (t *Table) stems(all []*Table) [3]string {
	bare := strings.TrimSuffix(t.File, path.Ext(t.File))
	if slices.ContainsFunc(all, func(other *Table) bool { return other.File == t.File && other.Tab != t.Tab }) {
		return [3]string{t.Tab, bare + "." + t.Tab, t.File + "." + t.Tab}
	}
	return [3]string{path.Base(bare), bare, t.File}
}

// namingColumns returns the columns that name the rows. Rows without a key go by their
// first cell if that is text which tells them apart, and otherwise by their numbers.
func (t *Table) namingColumns() []int {
	if len(t.Key) > 0 {
		return t.Key
	}
	if len(t.Rows) > 0 && t.Rows[0].Cells[0].isText() && t.checkNames([]int{0}) == nil {
		return []int{0}
	}
	return nil
}

func (t *Table) rowNames() rowNames {
	names := rowNames{make([]string, len(t.Rows)), make(map[string]int, len(t.Rows))}
	columns := t.namingColumns()
	for i, row := range t.Rows {
		parts := make([]string, len(columns))
		for k, column := range columns {
			parts[k] = row.Cells[column].Text
		}
		name := strings.Join(parts, ".")
		if _, taken := names.index[name]; taken || columns == nil {
			name = strconv.Itoa(row.Number)
		}
		names.list[i], names.index[name] = name, i
	}
	return names
}

// RowNames returns each row's part of its cells' names. The caller must not change them.
func (e *Entry) RowNames() []string { return e.rows().list }

// Settable returns the indexes of the columns whose cells are parameters: all but the key's.
func (e *Entry) Settable() (columns []int) {
	for column := range e.Columns {
		if !slices.Contains(e.Key, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Refs yields the cells that are parameters, row by row.
func (e *Entry) Refs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		columns := e.Settable()
		for row := range e.Rows {
			for _, column := range columns {
				if !yield(Ref{e, row, column}) {
					return
				}
			}
		}
	}
}

// Find returns the cell of that name. A stem, a row's name and a column's may all hold dots.
func (c *Catalogue) Find(name string) (Ref, bool) {
	for _, e := range c.Entries {
		rest, inSheet := strings.CutPrefix(name, e.Stem+".")
		if !inSheet {
			continue
		}
		for _, column := range e.Settable() {
			rowName, inColumn := strings.CutSuffix(rest, "."+e.Columns[column].Name)
			if row, found := e.rows().index[rowName]; found && inColumn {
				return Ref{e, row, column}, true
			}
		}
	}
	return Ref{}, false
}

// At returns the cell at a location, if some table holds it.
func (c *Catalogue) At(at Location) (Ref, bool) {
	for _, e := range c.Entries {
		if row, column, found := e.Locate(at); found {
			return Ref{e, row, column}, true
		}
	}
	return Ref{}, false
}

// Locate returns the indexes of the cell at a location, if t holds it.
func (t *Table) Locate(at Location) (row, column int, found bool) {
	if t.File != at.File || t.Tab != at.Tab {
		return 0, 0, false
	}
	row, found = slices.BinarySearchFunc(t.Rows, at.Row, func(r Row, number int) int { return r.Number - number })
	column = slices.IndexFunc(t.Columns, func(c Column) bool { return c.Index == at.Column })
	return row, column, found && column >= 0
}

// Cell implements [model.Sheets].
func (c *Catalogue) Cell(name string) (p model.Param, hint string, found bool) {
	if ref, found := c.Find(name); found {
		return ref.Param(), "", true
	}
	return model.Param{}, c.Hint(name), false
}

// Hint returns the end of a message about a name that is no cell's, or "". It mends the name
// part by part, since comparing it with every cell's would be slow and would favour long stems.
func (c *Catalogue) Hint(name string) string {
	parts := strings.Split(name, ".")
	for _, e := range c.Entries {
		rest, inSheet := strings.CutPrefix(name, e.Stem+".")
		if !inSheet && len(parts) >= 3 && (nearest(parts[0], []string{e.Stem}) != "" || strings.EqualFold(parts[0], e.Tab)) {
			rest, inSheet = strings.Join(parts[1:], "."), true
		}
		if hint := e.hint(rest, inSheet); hint != "" {
			return hint
		}
	}
	return ""
}

// hint explains rest, which may be ROW.COLUMN. Unless the stem came before it, only a close match counts.
func (e *Entry) hint(rest string, inSheet bool) string {
	dot := strings.LastIndex(rest, ".")
	rowName, columnName := rest[:max(dot, 0)], rest[dot+1:]
	var settable []string
	for _, column := range e.Settable() {
		settable = append(settable, e.Columns[column].Name)
	}
	if dot < 0 && !inSheet || len(settable) == 0 || len(e.Rows) == 0 {
		return ""
	}
	row, column := nearest(rowName, e.RowNames()), nearest(columnName, settable)
	switch isKey := slices.Contains(e.Names(), columnName) && column != columnName; {
	case isKey && inSheet:
		return fmt.Sprintf("; the column %s names the rows of %s, so it cannot be set", columnName, e.Source)
	case row != "" && column != "":
		return fmt.Sprintf("; did you mean %q?", e.Stem+"."+row+"."+column)
	case !inSheet:
		return ""
	case dot < 0:
		return fmt.Sprintf("; name a row and a column, as in %q", e.Stem+"."+e.RowNames()[0]+"."+settable[0])
	case row == "":
		return fmt.Sprintf("; %s has no row %q, only %s", e.Source, brief(rowName), someOf(e.RowNames()))
	}
	return fmt.Sprintf("; %s has no column %q, only %s", e.Source, brief(columnName), someOf(settable))
}

// nearest returns the known name that is, or was probably meant by, name; or "".
func nearest(name string, known []string) string {
	if slices.Contains(known, name) || strings.Contains(name, "*") { // a wildcard is left as it is
		return name
	}
	return suggest.Nearest(name, known)
}

func someOf(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

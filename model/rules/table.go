package rules

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/sheet"
)

// A loadedTable is a sheet that the rules have read. The sheet knows the address of each of the records' fields.
type loadedTable struct {
	sheet   *sheet.Table
	shape   *builtins.Shape
	records []starlark.Value // one for each row
	keys    []starlark.Value // likewise, or nil if the rows have none
	byKey   *starlark.Dict   // made when it is first asked for
}

// table serves a call of table() in the file from. A sheet is parsed once for each key,
// and each call gets a dict or a list of its own, which the top level may add to.
func (l *loader) table(from string, call builtins.TableCall) (starlark.Value, error) {
	file, err := locate(from, call.Path)
	if err != nil {
		return nil, err
	}
	call.Path = file
	id := fmt.Sprintf("%#v", call)
	if l.tables[id] == nil && l.original != nil && l.original.tables[id] != nil {
		l.tables[id] = l.original.tables[id].edit(l.editedCells)
	}
	if l.tables[id] == nil {
		t, err := l.readTable(call)
		if err != nil {
			return nil, err
		}
		l.tables[id] = t.edit(l.editedCells)
		l.inOrder = append(l.inOrder, t.sheet)
	}
	t := l.tables[id]
	if call.NoKey {
		return l.run.CopyList(t.records)
	}
	if t.byKey == nil {
		t.byKey = starlark.NewDict(len(t.keys))
		for i, key := range t.keys {
			if err := t.byKey.SetKey(key, t.records[i]); err != nil {
				return nil, err
			}
		}
	}
	return l.run.CopyDict(t.byKey)
}

func (l *loader) readTable(call builtins.TableCall) (*loadedTable, error) {
	data, err := l.source(call.Path, sheet.MaxBytes)
	if err != nil {
		return nil, err
	}
	t, err := sheet.Read(call.Path, data, sheet.Options{Tab: call.Sheet, Key: call.Key, NoKey: call.NoKey})
	if err != nil {
		return nil, err
	}
	for _, warning := range t.Warnings {
		l.warnOnce(warning)
	}
	if err := t.CheckNames(); err != nil {
		return nil, errors.New(err.Error() + keyAdvice(t))
	}
	l.cells += len(t.Rows) * len(t.Columns)
	if l.cells > sheet.MaxCells {
		return nil, fmt.Errorf("with %s, the tables are over the limit of %d cells in all", call.Path, sheet.MaxCells)
	}
	l.noteFlags(t)

	loaded := &loadedTable{sheet: t, shape: builtins.NewShape("a row of "+call.Path, t.Names())}
	for i := range t.Rows {
		values := rowValues(t, i)
		loaded.records = append(loaded.records, loaded.shape.Record(values))
		if !call.NoKey {
			loaded.keys = append(loaded.keys, rowKey(values, t.Key, call.ByTuple))
		}
	}
	return loaded, nil
}

func rowValues(t *sheet.Table, row int) []starlark.Value {
	values := make([]starlark.Value, len(t.Columns))
	for column, cell := range t.Rows[row].Cells {
		if cause, ok := cell.Value.(sheet.Unreadable); ok {
			values[column] = builtins.NewUnreadable(t.Place(row, column) + ": " + string(cause))
		} else {
			values[column] = fromGo(cell.Value)
		}
	}
	return values
}

func rowKey(values []starlark.Value, columns []int, byTuple bool) starlark.Value {
	if !byTuple {
		return values[columns[0]]
	}
	key := make(starlark.Tuple, len(columns))
	for i, column := range columns {
		key[i] = values[column]
	}
	return key
}

// keyAdvice follows the message about a row whose name is missing or taken.
func keyAdvice(t *sheet.Table) string {
	names := t.SuggestKey()
	for i, name := range names {
		names[i] = strconv.Quote(name)
	}
	return fmt.Sprintf("; rename it, or call table with key = [%s] to look rows up by a tuple, or with key = None for a list of rows", strings.Join(names, ", "))
}

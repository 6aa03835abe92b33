package rules

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/sheet"
)

type tableKey struct{ file, sheet string }

// table serves table(name, sheet = tab) in the file from. A sheet is parsed
// once, and each call gets a dict of its own, which the top level may add to.
func (l *loader) table(from, name, tab string) (starlark.Value, error) {
	file, err := locate(from, name)
	if err != nil {
		return nil, err
	}
	key := tableKey{file, tab}
	if l.tables[key] == nil {
		if l.tables[key], err = l.readTable(key); err != nil {
			return nil, err
		}
	}
	return l.run.CopyDict(l.tables[key])
}

func (l *loader) readTable(key tableKey) (*starlark.Dict, error) {
	data, err := l.source(key.file, sheet.MaxBytes)
	if err != nil {
		return nil, err
	}
	t, err := sheet.Read(key.file, data, key.sheet)
	if err != nil {
		return nil, err
	}
	if err := t.CheckNames(); err != nil {
		return nil, err
	}
	if l.cells += len(t.Rows) * len(t.Columns); l.cells > sheet.MaxCells {
		return nil, fmt.Errorf("with %s, the tables are over the limit of %d cells in all", key.file, sheet.MaxCells)
	}
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	shape, rows := builtins.NewShape("a row of "+key.file, names), starlark.NewDict(len(t.Rows))
	for _, row := range t.Rows {
		values := make([]starlark.Value, len(row.Cells))
		for i, cell := range row.Cells {
			values[i] = fromGo(cell.Value)
		}
		if err := rows.SetKey(values[0], shape.Record(values)); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

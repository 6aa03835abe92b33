package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
)

// A table is an Arrow file whose checksum store.Open has verified. It is read without
// its lists and binary columns: the batch totals and saved state, which serve Swingset itself.
type table struct{ dir, name string }

// read calls begin with the table's schema, and then visit with each record batch.
func (t table) read(ctx context.Context, begin func(*arrow.Schema) error, visit func(arrow.Record) error) (err error) {
	path := filepath.Join(t.dir, t.name+".arrow")
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	defer func() {
		if cause := recover(); cause != nil { // Arrow reports many failures so
			err = fmt.Errorf("%s: %v", path, cause)
		}
	}()
	reader, err := ipc.NewFileReader(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer reader.Close()
	var fields []arrow.Field
	var places []int
	for i, field := range reader.Schema().Fields() {
		if id := field.Type.ID(); id != arrow.BINARY && !arrow.IsNested(id) {
			fields, places = append(fields, field), append(places, i)
		}
	}
	schema := arrow.NewSchema(fields, nil)
	if err := begin(schema); err != nil {
		return err
	}
	for i := range reader.NumRecords() {
		if err := ctx.Err(); err != nil {
			return err
		}
		record, err := reader.Record(i)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		columns := make([]arrow.Array, len(places))
		for k, place := range places {
			columns[k] = record.Column(place)
		}
		if err := visit(array.NewRecord(schema, columns, record.NumRows())); err != nil {
			return err
		}
	}
	return nil
}

func (t table) rows(ctx context.Context) (rows int64, err error) {
	err = t.read(ctx, func(*arrow.Schema) error { return nil }, func(r arrow.Record) error {
		rows += r.NumRows()
		return nil
	})
	return rows, err
}

// eachRow visits the header and then each row. A value is nil, a string, a bool, an int64 or a float64.
func (t table) eachRow(ctx context.Context, visit func(row []any) error) error {
	var row []any
	return t.read(ctx, func(schema *arrow.Schema) error {
		for _, field := range schema.Fields() {
			row = append(row, field.Name)
		}
		return visit(row)
	}, func(record arrow.Record) error {
		for i := range int(record.NumRows()) {
			for k, column := range record.Columns() {
				row[k] = value(column, i)
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		return nil
	})
}

func value(column arrow.Array, i int) any {
	if column.IsNull(i) {
		return nil
	}
	switch c := column.(type) {
	case *array.Float64:
		return c.Value(i)
	case *array.Int32:
		return int64(c.Value(i))
	case *array.Int64:
		return c.Value(i)
	case *array.Boolean:
		return c.Value(i)
	case *array.Dictionary:
		return value(c.Dictionary(), c.GetValueIndex(i))
	}
	return column.ValueStr(i)
}

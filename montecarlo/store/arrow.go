package store

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/ipc"
	"github.com/apache/arrow/go/v15/arrow/memory"

	"github.com/swingset/swingset/montecarlo"
)

// Columns are plain slices that are lent to Arrow for each record batch. Its own
// builders would allocate and clear every buffer anew.
type column interface {
	field() arrow.Field
	// take returns the values added so far, which are valid until more are added.
	take() arrow.ArrayData
}

// A table writes columns as an Arrow IPC file.
type table struct {
	columns []column
	schema  *arrow.Schema
	writer  *ipc.FileWriter
	err     error
}

func newTable(o *output, columns ...column) *table {
	fields := make([]arrow.Field, len(columns))
	for i, c := range columns {
		fields[i] = c.field()
		fields[i].Name = validText(fields[i].Name)
	}
	t := &table{columns: columns, schema: arrow.NewSchema(fields, nil)}
	t.writer, t.err = ipc.NewFileWriter(o, ipc.WithSchema(t.schema))
	return t
}

// flush writes the rows added so far as one record batch.
func (t *table) flush() error {
	arrays := make([]arrow.Array, len(t.columns))
	for i, c := range t.columns {
		arrays[i] = array.MakeFromData(c.take())
	}
	if rows := arrays[0].Len(); rows > 0 && t.err == nil {
		t.err = t.writer.Write(array.NewRecord(t.schema, arrays, int64(rows)))
	}
	return t.err
}

func (t *table) close() error {
	if err := t.flush(); err != nil {
		return err
	}
	return t.writer.Close()
}

func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func newData(kind arrow.DataType, length, nulls int, buffers ...[]byte) *array.Data {
	wrapped := make([]*memory.Buffer, len(buffers))
	for i, b := range buffers {
		if b != nil {
			wrapped[i] = memory.NewBufferBytes(b)
		}
	}
	return array.NewData(kind, length, wrapped, nil, nulls, 0)
}

// present returns the bitmap of the values that are not NaN, and the number that are.
func present(values []float64) (bitmap []byte, nulls int) {
	first := slices.IndexFunc(values, math.IsNaN)
	if first < 0 {
		return nil, 0
	}
	bitmap = slices.Repeat([]byte{0xff}, (len(values)+7)/8)
	for i := first; i < len(values); i++ {
		if math.IsNaN(values[i]) {
			bitmap[i/8] &^= 1 << (i % 8)
			values[i] = 0 // NaNs have many bit patterns, and a file should have one
			nulls++
		}
	}
	return bitmap, nulls
}

type integers[T int32 | int64] struct {
	name   string
	values []T
}

func (c *integers[T]) add(v T) { c.values = append(c.values, v) }

func (c *integers[T]) field() arrow.Field {
	return arrow.Field{Name: c.name, Type: arrow.GetDataType[T]()}
}

func (c *integers[T]) take() arrow.ArrayData {
	values := c.values
	c.values = values[:0]
	return newData(arrow.GetDataType[T](), len(values), 0, nil, arrow.GetBytes(values))
}

// counts is a column of numbers of trials. An exact result has none, so there they are null.
type counts struct {
	integers[int64]
	null bool
}

func newCounts(name string, r *montecarlo.Result) *counts {
	return &counts{integers[int64]{name: name}, r.Plan.Exact}
}

func (c *counts) field() arrow.Field {
	f := c.integers.field()
	f.Nullable = c.null
	return f
}

func (c *counts) take() arrow.ArrayData {
	if !c.null {
		return c.integers.take()
	}
	rows := len(c.values)
	c.values = c.values[:0]
	return newData(arrow.PrimitiveTypes.Int64, rows, rows, make([]byte, (rows+7)/8), make([]byte, 8*rows))
}

// unfinishedColumn holds each cell's number of unfinished trials or, in an exact result, their probability.
type unfinishedColumn struct {
	column
	add func(*montecarlo.Cell)
}

func newUnfinishedColumn(r *montecarlo.Result) unfinishedColumn {
	if r.Plan.Exact {
		shares := &floats{name: "unfinished"}
		return unfinishedColumn{shares, func(c *montecarlo.Cell) { shares.add(c.UnfinishedShare()) }}
	}
	trials := &integers[int64]{name: "unfinished"}
	return unfinishedColumn{trials, func(c *montecarlo.Cell) { trials.add(c.Unfinished) }}
}

// floats is a column of float64 in which NaN is null.
type floats struct {
	name   string
	values []float64
}

func (c *floats) add(v float64) { c.values = append(c.values, v) }

func (c *floats) field() arrow.Field {
	return arrow.Field{Name: c.name, Type: arrow.PrimitiveTypes.Float64, Nullable: true}
}

func (c *floats) drain() (values []float64, bitmap []byte, nulls int) {
	values, c.values = c.values, c.values[:0]
	bitmap, nulls = present(values)
	return values, bitmap, nulls
}

func (c *floats) take() arrow.ArrayData {
	values, bitmap, nulls := c.drain()
	return newData(arrow.PrimitiveTypes.Float64, len(values), nulls, bitmap, arrow.GetBytes(values))
}

// bools is a column of true, false or null, given as 1, 0 or NaN.
type bools struct{ floats }

func (c *bools) addBool(v bool) {
	if c.add(0); v {
		c.values[len(c.values)-1] = 1
	}
}

func (c *bools) field() arrow.Field {
	return arrow.Field{Name: c.name, Type: arrow.FixedWidthTypes.Boolean, Nullable: true}
}

func (c *bools) take() arrow.ArrayData {
	values, bitmap, nulls := c.drain()
	bits := make([]byte, (len(values)+7)/8)
	for i, v := range values {
		bits[i/8] |= byte(v) << (i % 8)
	}
	return newData(arrow.FixedWidthTypes.Boolean, len(values), nulls, bitmap, bits)
}

// categories is a dictionary column, given as indexes into a fixed list or NaN.
type categories struct {
	floats
	labels arrow.ArrayData
}

var categoryType = &arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int16, ValueType: arrow.BinaryTypes.String}

func (c *categories) field() arrow.Field {
	return arrow.Field{Name: c.name, Type: categoryType, Nullable: true}
}

func (c *categories) take() arrow.ArrayData {
	values, bitmap, nulls := c.drain()
	indexes := make([]int16, len(values))
	for i, v := range values {
		indexes[i] = int16(v)
	}
	data := newData(categoryType, len(values), nulls, bitmap, arrow.GetBytes(indexes))
	data.SetDictionary(c.labels)
	return data
}

// texts is a column of strings, or of any bytes.
type texts struct {
	name   string
	binary bool
	data   []byte
	ends   []int32
}

func (c *texts) add(text string) {
	c.data = append(c.data, text...)
	c.endRow()
}

func (c *texts) endRow() { c.ends = append(c.ends, int32(len(c.data))) }

func (c *texts) field() arrow.Field {
	if c.binary {
		return arrow.Field{Name: c.name, Type: arrow.BinaryTypes.Binary}
	}
	return arrow.Field{Name: c.name, Type: arrow.BinaryTypes.String}
}

func (c *texts) take() arrow.ArrayData {
	data := newData(c.field().Type, len(c.ends), 0, nil, arrow.GetBytes(append([]int32{0}, c.ends...)), append(c.data, 0)[:len(c.data)])
	c.data, c.ends = c.data[:0], c.ends[:0]
	return data
}

// lists is a column with a fixed number of floats in each row.
type lists struct {
	floats
	size int32
}

func (c *lists) field() arrow.Field {
	return arrow.Field{Name: c.name, Type: arrow.FixedSizeListOf(c.size, arrow.PrimitiveTypes.Float64)}
}

func (c *lists) take() arrow.ArrayData {
	items := c.floats.take()
	return array.NewData(c.field().Type, items.Len()/int(c.size), []*memory.Buffer{nil}, []arrow.ArrayData{items}, 0, 0)
}

// eachRecord calls visit with each record batch of a table, valid until it returns.
// Open has verified the checksum, without which Arrow could exhaust memory.
func (f *Folder) eachRecord(name string, visit func(arrow.Record) error) (err error) {
	file, err := os.Open(f.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(f.path(name), fmt.Errorf("it is not the table expected (%v)", cause))
		}
	}()
	reader, err := ipc.NewFileReader(file)
	if err != nil {
		return damaged(f.path(name), err)
	}
	defer reader.Close()
	for i := range reader.NumRecords() {
		record, err := reader.Record(i)
		if err != nil {
			return damaged(f.path(name), err)
		}
		if err := visit(record); err != nil {
			return err
		}
	}
	return nil
}

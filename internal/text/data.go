// Package text writes results for terminals and scripts: tables, CSV and JSON.
package text

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"math"
	"strings"

	"github.com/swingset/swingset/internal/digits"
)

// A Format is a value of --format.
type Format string

// The formats.
const (
	Table Format = "table"
	CSV   Format = "csv"
	JSON  Format = "json"
)

// Formats lists them, the default first.
var Formats = []Format{Table, CSV, JSON}

// Data is a table for scripts, at full precision. A value is a string, bool,
// int, int64, float64 or a []any of those, which CSV joins with "|". Nil and NaN
// mean that the field does not apply.
type Data struct {
	Columns []string
	Rows    iter.Seq[[]any]
}

// Write writes the data as CSV or, for [JSON], as an array with an object for each row.
func (d Data) Write(w io.Writer, format Format) error {
	if format == JSON {
		return d.writeJSON(w)
	}
	out := csv.NewWriter(bufio.NewWriterSize(w, 1<<16))
	if err := out.Write(d.Columns); err != nil {
		return err
	}
	record := make([]string, len(d.Columns))
	for row := range d.Rows {
		for i, value := range row {
			record[i] = field(value)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func field(value any) string {
	switch v := value.(type) {
	case int:
		value = int64(v)
	case []any:
		return join(v, field, "|")
	}
	return digits.Value(value)
}

func join(values []any, format func(any) string, separator string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = format(value)
	}
	return strings.Join(words, separator)
}

func (d Data) writeJSON(w io.Writer) error {
	keys := make([]string, len(d.Columns))
	for i, column := range d.Columns {
		keys[i] = jsonValue(column) + ": "
	}
	out := bufio.NewWriterSize(w, 1<<16)
	line := []byte("[")
	rows := 0
	for row := range d.Rows {
		if rows++; rows > 1 {
			line = append(line, ',')
		}
		line = append(line, "\n  {"...)
		for i, value := range row {
			if i > 0 {
				line = append(line, ", "...)
			}
			line = append(append(line, keys[i]...), jsonValue(value)...)
		}
		if _, err := out.Write(append(line, '}')); err != nil {
			return err
		}
		line = line[:0]
	}
	if _, err := out.Write(append(line, "\n]\n"...)); err != nil {
		return err
	}
	return out.Flush()
}

func jsonValue(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case []any:
		if v == nil {
			return "null"
		}
		return "[" + join(v, jsonValue, ", ") + "]"
	case json.Marshaler: // a parameter's list, or None
		encoded, _ := v.MarshalJSON() // they do not fail
		return string(encoded)
	case string:
		quoted, _ := json.Marshal(v) // any string can be encoded
		return string(quoted)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return "null"
		}
	}
	return field(value)
}

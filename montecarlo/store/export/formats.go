package export

import (
	"context"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/memory"
	"github.com/apache/arrow/go/v15/parquet"
	"github.com/apache/arrow/go/v15/parquet/compress"
	"github.com/apache/arrow/go/v15/parquet/pqarrow"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

func writeCSV(ctx context.Context, w io.Writer, t table, byteOrderMark bool) error {
	if byteOrderMark {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
	}
	out := csv.NewWriter(w)
	var fields []string
	err := t.eachRow(ctx, func(row []any) error {
		fields = fields[:0]
		for _, value := range row {
			if text, ok := value.(string); ok {
				value = asText(text)
			}
			fields = append(fields, digits.Value(value))
		}
		return out.Write(fields)
	})
	if out.Flush(); err != nil {
		return err
	}
	return out.Error()
}

var negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)

// asText puts an apostrophe before text that a spreadsheet would take for a formula.
func asText(text string) string {
	if start := strings.TrimSpace(text); start != "" && strings.ContainsRune("=+-@", rune(start[0])) && !negativeNumber.MatchString(text) {
		return "'" + text
	}
	return text
}

// needsByteOrderMark reports whether a result has text outside ASCII, which Excel garbles in a CSV file without one.
func needsByteOrderMark(r *montecarlo.Result) bool {
	texts := slices.Concat(r.Varied, r.Plan.Names)
	for _, m := range r.Metrics {
		texts = append(texts, m.Name)
	}
	for cell := range r.Cells {
		for _, name := range r.Varied {
			texts = append(texts, digits.Value(r.Value(cell, name)))
		}
	}
	return strings.ContainsFunc(strings.Join(texts, ""), func(r rune) bool { return r > unicode.MaxASCII })
}

// groupRows bounds the rows that the Parquet writer holds in memory.
const groupRows = 1 << 18

// writeParquet writes labels as plain strings, which the format packs into a dictionary of
// its own. Given Arrow's dictionary, the library panics after its first 1,024 rows.
func writeParquet(ctx context.Context, w io.Writer, t table) error {
	var out *pqarrow.FileWriter
	var plain *arrow.Schema
	begin := func(schema *arrow.Schema) (err error) {
		fields := schema.Fields()
		for i, field := range fields {
			if field.Type.ID() == arrow.DICTIONARY {
				fields[i].Type = arrow.BinaryTypes.String
			}
		}
		plain = arrow.NewSchema(fields, nil)
		settings := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Snappy), parquet.WithMaxRowGroupLength(groupRows))
		out, err = pqarrow.NewFileWriter(plain, w, settings, pqarrow.DefaultWriterProps())
		return err
	}
	err := t.read(ctx, begin, func(record arrow.Record) error {
		columns := slices.Clone(record.Columns())
		for i, column := range columns {
			if labels, ok := column.(*array.Dictionary); ok {
				columns[i] = spellOut(labels)
			}
		}
		return out.WriteBuffered(array.NewRecord(plain, columns, record.NumRows()))
	})
	if err != nil {
		return err
	}
	return out.Close()
}

func spellOut(labels *array.Dictionary) arrow.Array {
	texts := array.NewStringBuilder(memory.DefaultAllocator)
	for i := range labels.Len() {
		if labels.IsNull(i) {
			texts.AppendNull()
		} else {
			texts.Append(labels.Dictionary().ValueStr(labels.GetValueIndex(i)))
		}
	}
	return texts.NewArray()
}

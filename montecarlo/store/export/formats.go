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
			if text, ok := r.Value(cell, name).(string); ok {
				texts = append(texts, text)
			}
		}
	}
	return strings.ContainsFunc(strings.Join(texts, ""), func(r rune) bool { return r > unicode.MaxASCII })
}

// groupRows bounds the rows that the Parquet writer holds in memory.
const groupRows = 1 << 18

func writeParquet(ctx context.Context, w io.Writer, t table) error {
	var out *pqarrow.FileWriter
	err := t.read(ctx, func(schema *arrow.Schema) (err error) {
		settings := parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Snappy), parquet.WithMaxRowGroupLength(groupRows))
		out, err = pqarrow.NewFileWriter(schema, w, settings, pqarrow.DefaultWriterProps())
		return err
	}, func(record arrow.Record) error { return out.WriteBuffered(record) })
	if err != nil {
		return err
	}
	return out.Close()
}

package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/swingset/swingset/internal/digits"
)

// sheetRows is the most rows under a sheet's header.
const sheetRows = excelize.TotalRows - 1

// The widths of columns, in characters.
const (
	usualWidth = 14
	mostWidth  = 120
)

// A sheet is what to write under one tab.
type sheet struct {
	name    string
	eachRow func(ctx context.Context, visit func(row []any) error) error
	widths  []int // of the first columns; others have the usual one
}

// listSheets returns a workbook's sheets, and a warning for each of more that is too long to be one.
func listSheets(tables []table, more []Sheet) (sheets []sheet, warnings []string) {
	for _, t := range tables {
		sheets = append(sheets, sheet{name: t.name, eachRow: t.eachRow})
	}
	for _, s := range more {
		if rows := len(s.Rows) - 1; rows > sheetRows {
			warnings = append(warnings, fmt.Sprintf("the %s table has %s rows, and a sheet holds %s", s.Name, digits.Count(rows), digits.Count(sheetRows)))
			continue
		}
		sheets = append(sheets, sheet{name: s.Name, eachRow: s.eachRow, widths: s.widths()})
	}
	return sheets, warnings
}

// eachRow visits the rows, with nothing in place of a number that a spreadsheet cannot hold.
func (s Sheet) eachRow(ctx context.Context, visit func(row []any) error) error {
	for _, row := range s.Rows {
		row = slices.Clone(row)
		for i, value := range row {
			if x, ok := value.(float64); ok && (math.IsNaN(x) || math.IsInf(x, 0)) {
				row[i] = nil
			}
		}
		if err := cmp.Or(ctx.Err(), visit(row)); err != nil {
			return err
		}
	}
	return nil
}

// widths makes room for each column's text.
func (s Sheet) widths() []int {
	var widths []int
	for _, row := range s.Rows {
		for i, value := range row {
			if i == len(widths) {
				widths = append(widths, usualWidth)
			}
			text, _ := value.(string)
			widths[i] = max(widths[i], min(utf8.RuneCountInString(text)+2, mostWidth))
		}
	}
	return widths
}

func writeWorkbook(ctx context.Context, w io.Writer, sheets []sheet) error {
	book := excelize.NewFile()
	defer book.Close()
	for i, s := range sheets {
		if i == 0 {
			if err := book.SetSheetName(book.GetSheetName(0), s.name); err != nil {
				return err
			}
		}
		if err := writeSheet(ctx, book, s); err != nil {
			return err
		}
	}
	return book.Write(w)
}

// writeSheet stores text as strings, which a spreadsheet never evaluates.
func writeSheet(ctx context.Context, book *excelize.File, s sheet) error {
	if _, err := book.NewSheet(s.name); err != nil {
		return err
	}
	out, err := book.NewStreamWriter(s.name)
	if err != nil {
		return err
	}
	if err := out.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	line := 0
	err = s.eachRow(ctx, func(row []any) error {
		line++
		if line == 1 {
			if err := s.setWidths(out, len(row)); err != nil {
				return err
			}
		}
		return out.SetRow("A"+strconv.Itoa(line), row)
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func (s sheet) setWidths(out *excelize.StreamWriter, columns int) error {
	for i := range columns {
		width := usualWidth
		if i < len(s.widths) {
			width = s.widths[i]
		}
		if err := out.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	return nil
}

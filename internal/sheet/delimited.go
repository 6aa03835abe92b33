package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"
)

// separatorLine is the hint that Excel reads, perhaps padded or quoted by a later save.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([^"\n])"?[,;\t ]*(\n|$)`)

func readDelimited(text string) (*grid, error) {
	var separator rune
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		separator, _ = utf8.DecodeRuneInString(hint[1])
		text = "\n" + text[len(hint[0]):]
	} else {
		separator = guessSeparator(text)
	}
	if start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 100)])); strings.HasPrefix(start, "<!doctype") || strings.HasPrefix(start, "<html") {
		return nil, errors.New("this is a web page, not a sheet; download the sheet as CSV or xlsx")
	}
	g, err := split(text, separator)
	if errors.As(err, new(quoteError)) {
		return split(mendQuotes(text, separator), separator) // only now, since it copies the text
	}
	return g, err
}

// guessSeparator returns the one that splits the most of the first rows. A comma
// loses ties, since it is also written inside numbers.
func guessSeparator(text string) rune {
	const sampledRows, sampledBytes = 100, 1 << 16
	text = strings.TrimLeft(text, "\n")
	text = text[:min(len(text), sampledBytes)]
	best, most := ',', 0
	for _, separator := range "\t;,|" {
		count := 0
		// An error ends the sample. It is reported later if this separator wins.
		_ = eachRecord(mendQuotes(text, separator), separator, func(number int, fields []string) error {
			if number > sampledRows {
				return io.EOF
			}
			if len(fields) > 1 {
				count++
			}
			return nil
		})
		if count > most {
			best, most = separator, count
		}
	}
	return best
}

func split(text string, separator rune) (*grid, error) {
	g := &grid{separator: separator}
	var cells []Cell
	return g, eachRecord(text, separator, func(number int, fields []string) error {
		cells = cells[:0]
		for _, field := range fields {
			cells = append(cells, Cell{Text: trim(field)})
		}
		return g.add(number, cells)
	})
}

// mendQuotes rewrites what people type and encoding/csv refuses: spaces around a quoted
// cell, and a quote inside a plain one, as in 12" gun. The reader's own LazyQuotes would
// also let a quote that is never closed swallow the rest of the sheet.
func mendQuotes(text string, separator rune) string {
	var mended strings.Builder
	mended.Grow(len(text))
	ends := string(separator) + "\n"
	for text != "" {
		quoted := quotedLength(text)
		end := len(text)
		if i := strings.IndexAny(text[quoted:], ends); i >= 0 {
			end = quoted + i
		}
		switch cell := text[:end]; {
		case quoted > 0:
			mended.WriteString(trim(cell))
		case strings.Contains(cell, `"`):
			mended.WriteString(`"` + strings.ReplaceAll(cell, `"`, `""`) + `"`)
		default:
			mended.WriteString(cell)
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		mended.WriteString(text[end : end+size])
		text = text[end+size:]
	}
	return mended.String()
}

// quotedLength returns the length of the quoted text, and any spaces before it, with which
// a cell starts. That is 0 for a plain cell, and all of text if the quote is never closed.
func quotedLength(text string) int {
	rest, opens := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	if !opens {
		return 0
	}
	for doubled := true; doubled; {
		_, rest, _ = strings.Cut(rest, `"`)
		rest, doubled = strings.CutPrefix(rest, `"`)
	}
	return len(text) - len(rest)
}

// A quoteError is a quote that encoding/csv does not take.
type quoteError struct{ error }

// eachRecord numbers the records as a spreadsheet does its rows: an empty line counts,
// and a line break inside a cell does not.
func eachRecord(text string, separator rune, use func(number int, fields []string) error) error {
	limiter := &fieldLimiter{Reader: strings.NewReader(text), separator: []byte(string(separator))}
	reader := csv.NewReader(limiter)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	for innerBreaks := 0; ; {
		fields, err := reader.Read()
		if failure, ok := errors.AsType[*csv.ParseError](err); ok {
			cause := `text follows this cell's closing quote; inside quotes, write a quote as ""`
			if !pointsAtQuote(text, failure) {
				cause = "this cell opens a quote that is never closed"
			}
			return quoteError{fmt.Errorf("row %d, column %s: %s", failure.StartLine-innerBreaks, letters(len(fields)), cause)}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if err := use(line-innerBreaks, fields); err != nil {
			return err
		}
		for _, field := range fields {
			innerBreaks += strings.Count(field, "\n")
		}
		limiter.fields = 0
	}
}

// pointsAtQuote tells a quote that is out of place from one that is missing.
func pointsAtQuote(text string, failure *csv.ParseError) bool {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number == failure.Line {
			return failure.Column <= len(line) && line[failure.Column-1] == '"'
		}
	}
	return false
}

// maxFields is the width of an Excel sheet, all of which it may pad a row to.
const maxFields = 16_384

// A fieldLimiter stops a row of millions of cells, each of which the reader would keep.
type fieldLimiter struct {
	io.Reader
	separator []byte
	fields    int // since the last record ended
}

func (l *fieldLimiter) Read(buffer []byte) (int, error) {
	if l.fields > maxFields {
		return 0, fmt.Errorf("a row is over the limit of %d columns", maxColumns)
	}
	n, err := l.Reader.Read(buffer)
	l.fields += bytes.Count(buffer[:n], l.separator)
	return n, err
}

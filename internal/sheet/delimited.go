package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// separatorLine is the hint that Excel reads, perhaps padded or quoted by a later save.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([^"\n])"?[,;\t ]*(\n|$)`)

func readDelimited(text string) (*grid, error) {
	g := new(grid)
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		g.separator, _ = utf8.DecodeRuneInString(hint[1])
		text = "\n" + text[len(hint[0]):]
	} else {
		g.separator = guessSeparator(text)
	}
	if start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 100)])); strings.HasPrefix(start, "<!doctype") || strings.HasPrefix(start, "<html") {
		return nil, errors.New("this is a web page, not a sheet; download the sheet as CSV or xlsx")
	}
	for s := (scanner{rest: text, separator: string(g.separator)}); s.rest != ""; {
		if err := s.scanRow(); err != nil {
			return nil, err
		}
		if err := g.add(s.number, s.cells); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// guessSeparator returns the one that splits the most of the first rows. A comma
// loses ties, since it is also written inside numbers.
func guessSeparator(text string) rune {
	const sampled = 100
	best, most := ',', 0
	for _, separator := range "\t;,|" {
		s, split := scanner{rest: strings.TrimLeft(text, "\n"), separator: string(separator)}, 0
		for s.rest != "" && s.number < sampled && s.scanRow() == nil {
			if len(s.cells) > 1 {
				split++
			}
		}
		if split > most {
			best, most = separator, split
		}
	}
	return best
}

// A scanner splits delimited text. Unlike encoding/csv it counts empty lines as
// rows, as a spreadsheet does, and takes 12" as it stands while still refusing
// a quoted cell that never ends.
type scanner struct {
	rest, separator string
	number          int // of the latest row
	cells           []Cell
}

// maxFields is the width of an Excel sheet, all of which it may pad a row to.
const maxFields = 16_384

func (s *scanner) scanRow() error {
	s.number++
	s.cells = s.cells[:0]
	for more := true; more; {
		if len(s.cells) == maxFields {
			return fmt.Errorf("row %d is over the limit of %d columns", s.number, maxColumns)
		}
		text, err := s.scanCell()
		if err != nil {
			return fmt.Errorf("row %d, column %s: %w", s.number, letters(len(s.cells)), err)
		}
		s.cells = append(s.cells, Cell{Text: trim(text)})
		s.rest, more = strings.CutPrefix(s.rest, s.separator)
	}
	s.rest = strings.TrimPrefix(s.rest, "\n")
	return nil
}

func (s *scanner) scanCell() (string, error) {
	quoted, ok := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`)
	if !ok {
		return s.scanPlain(), nil
	}
	for end := 0; end < len(quoted); end++ {
		if quoted[end] != '"' {
			continue
		}
		if strings.HasPrefix(quoted[end+1:], `"`) {
			end++
			continue
		}
		if s.rest = quoted[end+1:]; trim(s.scanPlain()) != "" {
			return "", errors.New(`text follows this cell's closing quote; inside quotes, write a quote as ""`)
		}
		return strings.ReplaceAll(quoted[:end], `""`, `"`), nil
	}
	return "", errors.New("this cell opens a quote that is never closed")
}

// scanPlain takes the text up to the next separator or the end of the line.
func (s *scanner) scanPlain() string {
	end := 0
	for end < len(s.rest) && s.rest[end] != '\n' && (s.rest[end] != s.separator[0] || !strings.HasPrefix(s.rest[end:], s.separator)) {
		end++
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

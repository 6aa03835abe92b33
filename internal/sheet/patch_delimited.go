package sheet

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// patchDelimited replaces the text of some cells, and keeps every other byte: the encoding, the ends of lines, quotes and padding.
func patchDelimited(data []byte, rewrites []rewrite, plain bool) ([]byte, error) {
	code, err := guessEncoding(data)
	if err != nil {
		return nil, err
	}
	if code == nil {
		code = encoding.Nop
	}
	text, err := code.NewDecoder().String(string(data))
	if err != nil {
		return nil, err
	}
	byPlace := map[[2]int]rewrite{}
	for _, r := range rewrites {
		byPlace[[2]int{r.Row, r.Column}] = r
	}
	separator := string(rewrites[0].table.separator)
	rest := strings.TrimLeft(text, "\ufeff")
	var patched strings.Builder
	patched.WriteString(text[:len(text)-len(rest)])
	for row, column := 1, 0; rest != ""; {
		field, end := nextField(rest, separator)
		rest = rest[len(field)+len(end):]
		if r, ok := byPlace[[2]int{row, column}]; ok {
			field = r.replace(field, separator, plain)
		}
		patched.WriteString(field + end)
		column++
		if end != separator {
			row, column = row+1, 0
		}
	}
	return code.NewEncoder().Bytes([]byte(patched.String()))
}

// nextField returns the first cell of text as it is written, and the separator or the end of line that follows it.
func nextField(text, separator string) (field, end string) {
	quoted := quotedLength(text)
	i := strings.IndexAny(text[quoted:], separator+"\r\n")
	if i < 0 {
		return text, ""
	}
	field, rest := text[:quoted+i], text[quoted+i:]
	for _, end := range []string{"\r\r\n", "\r\n"} {
		if strings.HasPrefix(rest, end) {
			return field, end
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	return field, rest[:size]
}

// replace returns a field with the new value in place of the old.
func (r rewrite) replace(field, separator string, plain bool) string {
	if !(Cell{Value: r.Value}).isNumber() {
		text := fmt.Sprint(r.Value)
		if strings.ContainsAny(text, separator+"\"\r\n") {
			return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		return text
	}
	_, column, _ := r.table.Locate(r.Location)
	s := styleOf(r.old.Text, r.table.notation(column))
	isPadding := func(c rune) bool { return c == '"' || c == '\x1a' || unicode.IsSpace(c) }
	start := len(field) - len(strings.TrimLeftFunc(field, isPadding))
	end := max(start, len(strings.TrimRightFunc(field, isPadding)))
	if space := strings.IndexFunc(field[start:end], unicode.IsSpace); s.grouper == " " && space >= 0 {
		own, _ := utf8.DecodeRuneInString(field[start+space:]) // the cell's text has a plain one for a no-break space
		s.grouper = string(own)
	}
	x, _ := Cell{Value: r.Value}.size(decimalPoint)
	number := s.write(x, plain)
	if strings.Contains(number, separator) && !strings.Contains(field, `"`) {
		number = `"` + number + `"`
	}
	return field[:start] + number + field[end:]
}

package parse

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A quoting is how one string is written.
type quoting struct {
	at                       tree.Position
	quote                    string
	isRaw, isBytes, isFormat bool
}

const noClosingQuote = "this string has no closing quote"

// string scans from a string's opening quote. Its prefix, in lower case, began at start.
func (s *scanner) string(start int, prefix string) {
	q := quoting{
		at:       s.position(start),
		quote:    s.rest()[:1],
		isRaw:    strings.Contains(prefix, "r"),
		isBytes:  strings.Contains(prefix, "b"),
		isFormat: strings.Contains(prefix, "f"),
	}
	if triple := strings.Repeat(q.quote, 3); s.sees(triple) {
		q.quote = triple
	}
	s.next += len(q.quote)
	if q.isFormat {
		s.fstring(start, q)
		return
	}
	text := s.characters(q)
	s.next += len(q.quote)
	if q.isBytes {
		s.emit(quoted, start, "", starlark.Bytes(text))
	} else {
		s.emit(quoted, start, "", starlark.String(text))
	}
}

// characters decodes up to the closing quote, or to a brace in an f-string.
func (s *scanner) characters(q quoting) string {
	var text strings.Builder
	for !s.sees(q.quote) {
		switch {
		case s.rest() == "" || s.sees("\n") && len(q.quote) == 1:
			stop(q.at, noClosingQuote)
		case q.isFormat && (s.sees("{") || s.sees("}")):
			return text.String()
		case s.sees(`\`):
			text.WriteString(s.escape(q))
		default:
			text.WriteByte(s.Text[s.next])
			s.next++
		}
	}
	return text.String()
}

var (
	simpleEscapes = map[byte]string{
		'\n': "", '\\': `\`, '\'': "'", '"': `"`,
		'a': "\a", 'b': "\b", 'f': "\f", 'n': "\n", 'r': "\r", 't': "\t", 'v': "\v",
	}
	hexEscapeDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}
)

// escape reads from a backslash, and returns what it stands for.
func (s *scanner) escape(q quoting) string {
	s.next++
	if s.rest() == "" {
		stop(q.at, noClosingQuote)
	}
	letter := s.rest()[0]
	meaning, isSimple := simpleEscapes[letter]
	isUnicode := letter == 'u' || letter == 'U' || letter == 'N'
	switch {
	case q.isRaw && isSimple: // even here, a quote after a backslash ends nothing
		s.next++
		return `\` + string(letter)
	case q.isRaw || isUnicode && q.isBytes && s.isPython():
		return `\`
	case isSimple:
		s.next++
		return meaning
	case letter == 'N' && s.sees("N{"):
		s.refuse(q.at, `a character cannot be given by its name; paste it in, or write its number, as in "\u2192"`)
		s.next += len("N{")
		s.take(func(r rune) bool { return continuesName(r) || r == ' ' || r == '-' })
		if s.sees("}") {
			s.next++
		}
		return ""
	case hexEscapeDigits[letter] > 0:
		return s.character(q, s.hexEscape(letter), q.isBytes && !isUnicode)
	case '0' <= letter && letter <= '7':
		return s.character(q, s.octalEscape(), q.isBytes)
	}
	return `\`
}

func (s *scanner) hexEscape(letter byte) rune {
	size := hexEscapeDigits[letter]
	digits := s.rest()[1:min(1+size, len(s.rest()))]
	code, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) < size || code > unicode.MaxRune {
		stop(s.here(), fmt.Sprintf(`\%c must be followed by the %d hex digits of a character; a backslash itself is written \\`, letter, size))
	}
	s.next += 1 + size
	return rune(code)
}

func (s *scanner) octalEscape() (code rune) {
	for range 3 {
		digit, _ := utf8.DecodeRuneInString(s.rest())
		if digit < '0' || digit > '7' {
			break
		}
		code = code*8 + digit - '0'
		s.next++
	}
	return code
}

func (s *scanner) character(q quoting, code rune, isByte bool) string {
	if isByte {
		return string([]byte{byte(code)})
	}
	if utf16.IsSurrogate(code) {
		s.refuse(q.at, `a string cannot hold half of a surrogate pair; paste the character in, or write its number, as in "\U0001F3B2"`)
	}
	return string(code)
}

// fstring scans what follows an f-string's opening quote into text and fields.
func (s *scanner) fstring(start int, q quoting) {
	s.emit(fstringStart, start, "", nil)
	for s.fstringText(q); !s.sees(q.quote); s.fstringText(q) {
		switch {
		case s.sees("{{") || s.sees("}}"):
			brace := s.rest()[:1]
			s.next += 2
			s.emit(fstringText, s.next-2, "", starlark.String(brace))
		case s.sees("{"):
			s.field(q)
		default:
			stop(s.here(), "in an f-string, a brace that closes no field is written }}")
		}
	}
	s.next += len(q.quote)
	s.emit(fstringEnd, s.next-len(q.quote), "", nil)
}

func (s *scanner) fstringText(q quoting) {
	start := s.next
	if text := s.characters(q); text != "" {
		s.emit(fstringText, start, "", starlark.String(text))
	}
}

const unclosedField = "a { in this f-string is never closed; a brace itself is written {{"

// field scans {expression!conversion:spec}. Its ! and : are those outside any other bracket.
func (s *scanner) field(q quoting) {
	s.matchBracket("{")
	s.emitMark("{")
	depth := len(s.brackets)
	for {
		s.skipSpace(true)
		isOutermost := len(s.brackets) == depth
		switch {
		case s.atEnd() || s.sees(q.quote) && len(q.quote) == 1 && !s.mayStartString():
			stop(q.at, unclosedField)
		case isOutermost && s.sees("}"):
			s.matchBracket("}")
			s.emitMark("}")
			return
		case isOutermost && s.sees("!") && !s.sees("!="):
			s.emitMark("!")
		case isOutermost && s.sees(":"):
			s.emitMark(":")
			s.spec(q)
		default:
			s.token()
		}
	}
}

// mayStartString tells a quote that starts a string inside a field from one that ends the f-string too soon.
func (s *scanner) mayStartString() bool {
	at := strings.IndexAny(s.rest()[1:], "\\\n\"'")
	return at >= 0 && s.rest()[1+at] != '\n'
}

// spec scans a field's format, up to the brace that closes the field.
func (s *scanner) spec(q quoting) {
	for s.fstringText(q); s.sees("{"); s.fstringText(q) {
		s.field(q)
	}
	if !s.sees("}") {
		stop(q.at, unclosedField)
	}
}

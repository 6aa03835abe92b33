package parse

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A scanner cuts a file into tokens. Outside strings it takes the odd spaces that come
// with pasted code for plain ones, and passes over invisible characters.
type scanner struct {
	*source
	next    int // in Text
	tokens  []token
	indents []string // of the open blocks, outermost first
	// brackets holds those that are open. Any left after the scan were never closed.
	brackets []token

	// Positions are counted on from the last that was asked for.
	countedTo int
	counted   tree.Position
}

// scan returns a file's tokens, and the innermost bracket that is left open, if any.
func scan(s *source) (tokens []token, unclosed *token) {
	sc := &scanner{source: s, indents: []string{""}, counted: syntax.MakePosition(&s.Name, 1, 1)}
	mistake := catch(sc.lines)
	if mistake != nil {
		sc.tokens = append(sc.tokens, token{kind: broken, text: mistake.message, at: mistake.at})
		if mistake.message != wrongBracket {
			return sc.tokens, nil
		}
	}
	if len(sc.brackets) > 0 {
		unclosed = &sc.brackets[len(sc.brackets)-1]
	}
	return sc.tokens, unclosed
}

func (s *scanner) rest() string { return s.Text[s.next:] }

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.rest(), prefix) }

// atEnd also holds at a zero byte in Starlark, whose files end there.
func (s *scanner) atEnd() bool { return s.rest() == "" || !s.isPython() && s.sees("\x00") }

// position returns that of an offset, which is no less than the last one asked for.
func (s *scanner) position(offset int) tree.Position {
	for _, r := range s.Text[s.countedTo:offset] {
		s.counted.Col++
		if r == '\n' {
			s.counted.Line++
			s.counted.Col = 1
		}
	}
	s.countedTo = offset
	return s.counted
}

func (s *scanner) here() tree.Position { return s.position(s.next) }

// emit adds a token that runs from start to where the scanner stands.
func (s *scanner) emit(kind tokenKind, start int, text string, value starlark.Value) {
	s.tokens = append(s.tokens, token{kind, text, value, s.position(start), start, s.next})
}

func (s *scanner) emitMark(mark string) {
	s.next += len(mark)
	s.emit(symbol, s.next-len(mark), mark, nil)
}

func (s *scanner) lines() {
	for !s.atEnd() {
		indentation := s.indentation()
		s.skipSpace(false)
		if !s.atEnd() && !s.sees("\n") {
			s.indentTo(indentation)
			s.logicalLine()
		}
		if s.sees("\n") {
			s.next++
		}
	}
	s.indentTo("")
	s.emit(endOfFile, s.next, "", nil)
}

func (s *scanner) logicalLine() {
	for !s.atEnd() && !s.sees("\n") {
		s.token()
		s.skipSpace(len(s.brackets) > 0)
	}
	s.emit(newline, s.next, "", nil)
}

// indentation reads the start of a line, and returns it as tabs and plain spaces.
func (s *scanner) indentation() string {
	var plain []byte
	for {
		r, size := utf8.DecodeRuneInString(s.rest())
		switch {
		case r == '\f':
			plain = nil
		case r == '\t':
			plain = append(plain, '\t')
		case isSpace(r):
			plain = append(plain, ' ')
		case !isInvisible(r):
			return string(plain)
		}
		s.next += size
	}
}

// indentTo opens or closes blocks. Each statement's indentation must extend
// or cut back the one before, so that the width of a tab does not matter.
func (s *scanner) indentTo(indentation string) {
	current := s.indents[len(s.indents)-1]
	switch {
	case indentation == current:
	case strings.HasPrefix(indentation, current):
		s.indents = append(s.indents, indentation)
		s.emit(indent, s.next, "", nil)
	case strings.HasPrefix(current, indentation):
		for len(s.indents[len(s.indents)-1]) > len(indentation) {
			s.indents = s.indents[:len(s.indents)-1]
			s.emit(dedent, s.next, "", nil)
		}
		if s.indents[len(s.indents)-1] != indentation {
			stop(s.here(), "the indentation of this line matches none above it")
		}
	default:
		stop(s.here(), "the indentation here mixes tabs and spaces with the lines above; indent every line with spaces")
	}
}

// skipSpace passes spaces, comments and continued lines, and the ends of lines if asked.
func (s *scanner) skipSpace(acrossLines bool) {
	for {
		r, size := utf8.DecodeRuneInString(s.rest())
		switch {
		case r == '#':
			comment, _, _ := strings.Cut(s.rest(), "\n")
			s.next += len(comment)
		case s.sees("\\\n"):
			s.next += 2
		case isSpace(r) || isInvisible(r) || r == '\n' && acrossLines:
			s.next += size
		default:
			return
		}
	}
}

func isSpace(r rune) bool { return r != '\n' && unicode.IsSpace(r) }

// isInvisible holds for such as a zero-width space.
func isInvisible(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func continuesName(r rune) bool {
	if r < utf8.RuneSelf {
		return startsName(r) || isDigit(r)
	}
	return startsName(r) || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

// take reads the characters that belong, and returns them without any invisible ones between.
func (s *scanner) take(belongs func(rune) bool) string {
	size := strings.IndexFunc(s.rest(), func(r rune) bool { return !belongs(r) && !isInvisible(r) })
	if size < 0 {
		size = len(s.rest())
	}
	taken := s.rest()[:size]
	s.next += size
	return strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, taken)
}

func (s *scanner) token() {
	r, _ := utf8.DecodeRuneInString(s.rest())
	switch {
	case r == '"' || r == '\'':
		s.string(s.next, "")
	case isDigit(r) || r == '.' && len(s.rest()) > 1 && isDigit(rune(s.rest()[1])):
		s.number()
	case startsName(r):
		s.name()
	default:
		s.mark(r)
	}
}

var stringPrefixes = setOf("r u b f br rb fr rf")

func (s *scanner) name() {
	start := s.next
	word := s.take(continuesName)
	switch {
	case (s.sees(`"`) || s.sees("'")) && stringPrefixes[strings.ToLower(word)]:
		s.string(start, strings.ToLower(word))
	case keywords[word] || s.isPython() && pythonKeywords[word]:
		s.emit(symbol, start, word, nil)
	case s.isPython():
		s.emit(identifier, start, norm.NFKC.String(word), nil)
	default:
		s.emit(identifier, start, word, nil)
	}
}

func (s *scanner) mark(first rune) {
	for size := min(longestMark, len(s.rest())); size > 0; size-- {
		if mark := s.rest()[:size]; marks[mark] {
			s.matchBracket(mark)
			s.emitMark(mark)
			return
		}
	}
	switch first {
	case '!':
		stop(s.here(), "! is written not")
	case '\\':
		stop(s.here(), "a backslash continues a line only as its very last character")
	}
	stop(s.here(), fmt.Sprintf("syntax error: unexpected character %q", first))
}

const wrongBracket = "this bracket closes none that is open"

var openers = map[string]string{")": "(", "]": "[", "}": "{"}

func (s *scanner) matchBracket(mark string) {
	switch mark {
	case "(", "[", "{":
		if len(s.brackets) >= maxNesting {
			stopTooDeep(s.here())
		}
		s.brackets = append(s.brackets, token{text: mark, at: s.here()})
	case ")", "]", "}":
		last := len(s.brackets) - 1
		if last < 0 || s.brackets[last].text != openers[mark] {
			stop(s.here(), wrongBracket)
		}
		s.brackets = s.brackets[:last]
	}
}

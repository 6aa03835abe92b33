package parse

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A token is one word, mark or literal.
type token struct {
	kind       tokenKind
	text       string         // of a name or a symbol; the message of a broken token
	value      starlark.Value // of a number, a string or an f-string's text
	at         tree.Position
	start, end int // in the file's text
}

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	broken              // where the scanner gave up; nothing follows it
	newline
	indent
	dedent
	identifier
	symbol // a keyword or a mark
	number
	quoted // a string or bytes
	fstringStart
	fstringText
	fstringEnd
)

var kindNames = [...]string{
	endOfFile:    "the end of the file",
	newline:      "the end of the line",
	indent:       "an indented line",
	dedent:       "the end of the block",
	identifier:   "a name",
	number:       "a number",
	quoted:       "a string",
	fstringStart: "a string",
	fstringText:  "a string",
	fstringEnd:   "the end of the string",
}

func (t token) is(text string) bool { return t.kind == symbol && t.text == text }

func (t token) isName(text string) bool { return t.kind == identifier && t.text == text }

func (t token) String() string {
	if t.kind == identifier || t.kind == symbol {
		return "'" + t.text + "'"
	}
	return kindNames[t.kind]
}

var (
	keywords = setOf(`and as async await break class continue def del elif else except finally for
		from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	// pythonKeywords are ordinary names in Starlark.
	pythonKeywords = setOf("assert True False None")

	marks = setOf(`( ) [ ] { } , : ; . ... = := -> ~ < > <= >= == !=
		+ - * / // % ** @ & | ^ << >> += -= *= /= //= %= **= @= &= |= ^= <<= >>=`)
)

const longestMark = 3

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

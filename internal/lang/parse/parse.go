// Package parse is the front end: it turns the text of a rules file, Python or
// Starlark, into the one tree that the interpreter and the compiler both work from.
//
// [Parse] has three steps:
//
//  1. The scanner cuts the whole text into tokens. An f-string becomes a run of
//     them, so its fields are parsed like any other expression.
//  2. The parser descends CPython 3.12's grammar and never backs up. Starlark's
//     grammar is a part of that one, but for load and a few words that it does not reserve.
//  3. The resolver binds each name to its variable by Python's rules, and gives each
//     call the key from which the streams of its rolls are named.
//
// A mistake of syntax ends the parse; if a habit of another language is behind it, the
// line is shown without the habit. What is sound Python but not supported, such as try,
// is noted and replaced by something harmless, so that one run lists every such place.
package parse

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/swingset/swingset/internal/lang/tree"
)

// Names is the set of built-in names.
type Names interface {
	Has(name string) bool
	All() []string // for hints
}

// Parse reads a file, which is Python if its name ends in .py. Its mistakes are one [*tree.Error].
func Parse(name, text string, builtin Names) (*tree.File, error) {
	s := read(name, text, builtin)
	if len(s.problems) > 0 {
		return nil, report(s)
	}
	return s.File, nil
}

// A source is a file with all that has been found wrong in it.
type source struct {
	*tree.File
	problems []problem
}

func read(name, text string, builtin Names) *source {
	s := &source{File: &tree.File{Name: name, Text: plainText(text)}}
	if strings.EqualFold(path.Ext(name), ".py") {
		s.Dialect = tree.Python
	}
	p := newParser(s)
	mistake := catch(p.file)
	if mistake != nil {
		s.problems = append(s.problems, p.explain(*mistake))
		return s
	}
	mistake = catch(func() { resolve(s, p.declarations, builtin) })
	if mistake != nil {
		s.problems = append(s.problems, *mistake)
	}
	return s
}

func (s *source) isPython() bool { return s.Dialect == tree.Python }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plainText returns text as valid UTF-8 whose lines end in \n.
func plainText(text string) string {
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	return lineEnds.Replace(text)
}

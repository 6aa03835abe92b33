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
//
// [Program] parses a main file with all that it imports, and adds the checks that need them
// together: of modules and their members, of what a trial changes, and that there is a trial.
package parse

import (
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
	builtin  Names
	problems []problem
	isWhole  bool // it has been parsed and resolved to its end

	// These are of the __main__ block, which is no part of the tree.
	mainBlock []tree.Stmt // with its names unresolved
	mainLines [2]int32    // the first and the last
	mainNames map[string]bool

	lastLines   map[*tree.Def]int32
	globals     map[string]*tree.Binding
	variables   []*tree.Binding // of every scope
	origins     map[*tree.Binding]origin
	imports     []*tree.Import
	starImports []*tree.Import
	unbound     []*tree.Name // which only "import *" can define
}

// An origin is how a variable is bound.
type origin struct {
	count     int       // of the places that bind it
	statement tree.Stmt // of the first, if that is a def, a class, an import, or an assignment to the name alone
	member    string    // that an import takes
}

func read(name, text string, builtin Names) *source {
	s := &source{
		File:      &tree.File{Name: name, Text: plainText(text), Dialect: tree.DialectOf(name)},
		builtin:   builtin,
		mainNames: map[string]bool{},
		lastLines: map[*tree.Def]int32{},
		globals:   map[string]*tree.Binding{},
		origins:   map[*tree.Binding]origin{},
	}
	p := newParser(s)
	mistake := catch(p.file)
	if mistake != nil {
		s.problems = append(s.problems, p.explain(*mistake))
		return s
	}
	mistake = catch(func() { resolve(s, p.declarations) })
	if mistake != nil {
		s.problems = append(s.problems, *mistake)
	}
	s.isWhole = mistake == nil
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

package parse

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A parser builds a file's tree from its tokens. Its methods are named for what they read.
type parser struct {
	*source
	tokens   []token
	next     int
	unclosed *token
	depth    int // of the parser's own recursion
	context
	// declarations holds what the resolver must know of a function and the tree does not keep.
	declarations map[*tree.Function][]declaration
	// ownNames holds the words with a meaning in Python that a Starlark file has as variables.
	ownNames map[string]bool
}

// A context is what encloses the code being read.
type context struct {
	function    *tree.Function // the def, the class's body or the top level
	class       *tree.Class    // if function is its body
	className   string         // of the innermost class, however far out
	inDef       bool
	inLoop      bool
	inBlock     bool
	inSubscript bool
}

// A declaration says that a name is global, nonlocal, or local though it may never be set.
type declaration struct {
	keyword string // "" for a local
	name    *tree.Name
}

func newParser(s *source) *parser {
	p := &parser{source: s, declarations: map[*tree.Function][]declaration{}}
	p.tokens, p.unclosed = scan(s)
	if !s.isPython() {
		p.ownNames = starlarkNames(p.tokens)
	}
	return p
}

func (p *parser) file() {
	p.Top = &tree.Function{At: p.peek().at, Name: "<toplevel>", File: p.File}
	p.function = p.Top
	for p.peek().kind != endOfFile {
		p.Top.Body = append(p.Top.Body, p.statement()...)
	}
}

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) ahead(n int) token { return p.tokens[min(p.next+n, len(p.tokens)-1)] }

func (p *parser) sees(text string) bool { return p.peek().is(text) }

func (p *parser) here() tree.At { return tree.At{Position: p.peek().at} }

// advance passes a token, and returns its position.
func (p *parser) advance() tree.At {
	at := p.here()
	p.next++
	return at
}

// accept passes a symbol if it is next.
func (p *parser) accept(text string) bool {
	found := p.sees(text)
	if found {
		p.next++
	}
	return found
}

func (p *parser) expect(text string) tree.At {
	if !p.sees(text) {
		p.unexpected("'" + text + "'")
	}
	return p.advance()
}

func (p *parser) expectKind(kind tokenKind) token {
	t := p.peek()
	if t.kind != kind {
		p.unexpected(kindNames[kind])
	}
	p.next++
	return t
}

// unexpected stops at the next token, which is not the one wanted.
func (p *parser) unexpected(want string) {
	got := p.peek()
	message := fmt.Sprintf("syntax error: got %s, want %s", got, want)
	switch {
	case got.kind == broken:
		message = got.text
	case want == kindNames[indent]:
		message = "this line must be indented, since the one before it ends with a colon"
	case got.kind == indent:
		message = "this line is indented further than the one before it"
	case got.kind == newline && want == "':'":
		message = "this line must end with a colon"
	case got.is("else") || got.is("elif"):
		message = "this " + got.text + " belongs to no if"
	case got.kind == symbol && keywords[got.text] && (want == kindNames[identifier] || p.ahead(1).is("=")):
		message = fmt.Sprintf("%s is a word of the language, so it cannot be a name; write %[1]s_, or for a key [%[1]q]", got.text)
	}
	stop(got.at, message)
}

// enter guards each cycle of the parser's recursion. It is paired with a deferred leave.
func (p *parser) enter() {
	p.depth++
	if p.depth > maxNesting {
		stopTooDeep(p.peek().at)
	}
}

func (p *parser) leave() { p.depth-- }

// commaList reads items up to a closing symbol, and that too. A comma may follow the last.
func (p *parser) commaList(closer string, item func()) {
	for !p.sees(closer) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.expect(closer)
}

// ignore reads something that is never run, and so may hold what is not supported.
func (p *parser) ignore(read func()) {
	before := len(p.problems)
	read()
	p.problems = p.problems[:before]
}

func (p *parser) identifier() string { return p.expectKind(identifier).text }

func (p *parser) name() *tree.Name {
	at := p.here()
	return &tree.Name{At: at, Name: p.mangle(p.identifier())}
}

// mangle returns _Unit__hp for __hp inside class Unit.
func (p *parser) mangle(name string) string {
	class := strings.TrimLeft(p.className, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

func (p *parser) declare(keyword string, name *tree.Name) {
	p.declarations[p.function] = append(p.declarations[p.function], declaration{keyword, name})
}

func none(at tree.At) *tree.Literal { return &tree.Literal{At: at, Value: starlark.None} }

func stringLiteral(at tree.At, text string) *tree.Literal {
	return &tree.Literal{At: at, Value: starlark.String(text)}
}

// starlarkNames finds whether a Starlark file has assert or __name__ as a variable of its own.
func starlarkNames(tokens []token) map[string]bool {
	own := map[string]bool{}
	before, inLoad := token{kind: newline}, false
	for i, t := range tokens[:len(tokens)-1] {
		after := tokens[i+1]
		startsStatement := before.kind == newline || before.kind == indent || before.kind == dedent || before.is(";") || before.is(":")
		if startsStatement {
			inLoad = t.isName("load")
		}
		isSet := after.kind == symbol && strings.HasSuffix(after.text, "=") || after.is(",")
		switch {
		case t.isName("assert") && (isSet || !startsStatement && !before.is(".")):
			own[t.text] = true
		case t.isName("__name__") && !before.is(".") && !before.is("==") && !after.is("==") && !after.is("!="):
			own[t.text] = true
		case inLoad && t.value == starlark.String("assert"):
			own["assert"] = true
		}
		before = t
	}
	return own
}

package parse

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A template gathers the parts of a string, joining text that has no field between.
type template struct {
	at    tree.At
	parts []tree.Expr
	text  strings.Builder // since the last field
}

func (t *template) addField(field *tree.Field) {
	t.endText()
	t.parts = append(t.parts, field)
}

func (t *template) endText() {
	if t.text.Len() > 0 {
		t.parts = append(t.parts, stringLiteral(t.at, t.text.String()))
		t.text.Reset()
	}
}

// expression returns an FString, or a Literal if there is no field.
func (t *template) expression() tree.Expr {
	if t.parts == nil {
		return stringLiteral(t.at, t.text.String())
	}
	t.endText()
	return &tree.FString{At: t.at, Parts: t.parts}
}

// strings reads strings that stand side by side, and so are one.
func (p *parser) strings() tree.Expr {
	joined := &template{at: p.here()}
	_, wantBytes := p.peek().value.(starlark.Bytes)
	for p.peek().kind == quoted || p.peek().kind == fstringStart {
		t := p.peek()
		p.advance()
		if _, isBytes := t.value.(starlark.Bytes); isBytes != wantBytes {
			stop(t.at, "bytes and a string cannot be joined")
		}
		switch value := t.value.(type) {
		case starlark.Bytes:
			joined.text.WriteString(string(value))
		case starlark.String:
			joined.text.WriteString(string(value))
		default:
			p.textAndFields(joined)
			p.expectKind(fstringEnd)
		}
	}
	if wantBytes {
		return &tree.Literal{At: joined.at, Value: starlark.Bytes(joined.text.String())}
	}
	return joined.expression()
}

func (p *parser) textAndFields(into *template) {
	for {
		switch {
		case p.peek().kind == fstringText:
			into.text.WriteString(string(p.peek().value.(starlark.String)))
			p.advance()
		case p.sees("{"):
			p.field(into)
		default:
			return
		}
	}
}

var conversions = setOf("s r a")

func (p *parser) field(into *template) {
	start := p.peek().end
	field := &tree.Field{At: p.advance()}
	field.X = p.expressions()
	showsSource := p.accept("=")
	if showsSource {
		into.text.WriteString(p.Text[start:max(start, p.peek().start)])
		if p.sees("}") {
			field.Conversion = "r"
		}
	}
	if p.accept("!") {
		if !conversions[p.peek().text] {
			p.unexpected("s, r or a")
		}
		field.Conversion = p.identifier()
	}
	spec := &template{at: p.here()}
	if p.accept(":") {
		p.textAndFields(spec)
	}
	field.Spec = spec.expression()
	p.expect("}")
	into.addField(field)
}

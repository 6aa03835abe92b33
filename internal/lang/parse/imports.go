package parse

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// importModules reads "import a.b as c, d".
func (p *parser) importModules() (statements []tree.Stmt) {
	at := p.advance()
	for more := true; more; more = p.accept(",") {
		whole := &tree.Name{At: p.here(), Name: p.mangle(p.peek().text)}
		statement := &tree.Import{At: at, Module: p.dottedName(), Whole: whole}
		if p.accept("as") {
			statement.Whole, statement.Aliased = p.name(), true
		}
		statements = append(statements, statement)
	}
	return statements
}

func (p *parser) dottedName() string {
	parts := []string{p.identifier()}
	for p.accept(".") {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}

// importMembers reads "from a import b as c, d".
func (p *parser) importMembers() []tree.Stmt {
	statement := &tree.Import{At: p.advance()}
	dots := 0
	for p.sees(".") || p.sees("...") {
		dots += len(p.peek().text)
		p.advance()
	}
	if dots > 1 {
		p.refuse(statement.Position, "an import cannot reach the folder above; move that file beside this one, or below it")
	}
	if dots == 0 || !p.sees("import") {
		statement.Module = p.dottedName()
	}
	p.expect("import")

	member := func() {
		from := p.peek().text
		to := p.name()
		if p.accept("as") {
			to = p.name()
		}
		statement.Members = append(statement.Members, tree.Member{From: from, To: to})
	}
	switch {
	case p.accept("*"):
		statement.All = true
		if p.function != p.Top || statement.Module == "" {
			p.refuse(statement.Position, "import * works only at the top level, and from a named module; name what you need")
		}
	case p.accept("("):
		p.commaList(")", member)
	default:
		for more := true; more; more = p.accept(",") {
			member()
		}
	}

	switch statement.Module {
	case "__future__":
		return nil
	case "":
		return siblings(statement)
	}
	return one(statement)
}

// siblings turns "from . import a, b" into imports of those files.
func siblings(from *tree.Import) (statements []tree.Stmt) {
	for _, member := range from.Members {
		statements = append(statements, &tree.Import{At: from.At, Module: member.From, Whole: member.To, Aliased: true})
	}
	return statements
}

// load reads Starlark's load("file.star", "name", local = "name").
func (p *parser) load() tree.Stmt {
	statement := &tree.Import{At: p.advance(), IsLoad: true}
	if p.inBlock {
		p.refuse(statement.Position, "a load statement cannot be within a function, a loop or an if; move it to the top of the file")
	}
	p.expect("(")
	statement.Module = p.loadString()
	if !p.accept(",") || p.sees(")") {
		stop(statement.Position, `load must name what it takes, as in load("file.star", "name")`)
	}
	p.commaList(")", func() {
		to := &tree.Name{At: p.here()}
		if p.peek().kind == identifier && p.ahead(1).is("=") {
			to.Name = p.identifier()
			p.advance()
		}
		from := p.loadString()
		if to.Name == "" {
			to.Name = from
		}
		switch {
		case from == "":
			p.refuse(to.Position, "load: empty identifier")
		case from[0] == '_':
			p.refuse(to.Position, "load: names with leading underscores are not exported: "+from)
		}
		statement.Members = append(statement.Members, tree.Member{From: from, To: to})
	})
	return statement
}

func (p *parser) loadString() string {
	text, isString := p.peek().value.(starlark.String)
	if !isString {
		p.unexpected(`a name in quotes, as in load("file.star", "name")`)
	}
	p.advance()
	return string(text)
}

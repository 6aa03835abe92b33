package parse

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// The forms here are refused. Each still gives the code inside it, where there may be more to find.

const (
	noAsync    = "async and await are not supported; delete the word, and call the function directly"
	noComplex  = "complex numbers are not supported; keep the two parts in a tuple, (x, y)"
	noMatrices = "@ is not supported; write the sum out, as in sum(a * b for a, b in zip(xs, ys))"
)

func (p *parser) try() []tree.Stmt {
	p.refuse(p.advance().Position, "try is not supported, since an error ends the run; test first, as in: if key in table, or: if items")
	statements := p.block()
	if !p.sees("except") && !p.sees("finally") {
		p.unexpected("'except' or 'finally'")
	}
	for p.accept("except") {
		p.accept("*")
		if !p.sees(":") {
			p.ignore(func() { p.expression() })
		}
		if p.sees("as") {
			at := p.advance()
			statements = append(statements, &tree.Assign{At: at, Targets: []tree.Expr{p.name()}, X: none(at)})
		}
		statements = append(statements, p.block()...)
	}
	statements = append(statements, p.elseBlock()...)
	if p.accept("finally") {
		statements = append(statements, p.block()...)
	}
	return statements
}

func (p *parser) with() (statements []tree.Stmt) {
	at := p.advance()
	if p.peek().isName("open") {
		p.refuse(at.Position, noFiles)
	} else {
		p.refuse(at.Position, "with is not supported; call what it does before and after the block yourself")
	}
	item := func() {
		p.ignore(func() { p.named() })
		if p.accept("as") {
			statements = append(statements, &tree.Assign{At: at, Targets: []tree.Expr{p.target(p.primary())}, X: none(at)})
		}
	}
	if p.seesBracketedItems() {
		p.advance()
		p.commaList(")", item)
	} else {
		for more := true; more; more = p.accept(",") {
			item()
		}
	}
	return append(statements, p.block()...)
}

// seesBracketedItems tells "with (a as b, c):" from "with (a + b).c as d:".
func (p *parser) seesBracketedItems() bool {
	if !p.sees("(") {
		return false
	}
	for i, open := 1, 1; open > 0; i++ {
		switch t := p.ahead(i); {
		case t.kind == broken || t.kind == endOfFile:
			return false
		case t.is("as"):
			return true
		case t.is("("):
			open++
		case t.is(")"):
			open--
		}
	}
	return false
}

func (p *parser) async() []tree.Stmt {
	p.refuse(p.advance().Position, noAsync)
	if !p.sees("def") && !p.sees("for") && !p.sees("with") {
		p.unexpected("'def'")
	}
	return p.statement()
}

func (p *parser) yield() tree.Expr {
	at := p.advance()
	p.refuse(at.Position, "yield is not supported; append to a list and return it, or return a generator expression, (x for x in items)")
	p.accept("from")
	if !p.seesExpression() {
		return none(at)
	}
	return p.bareTuple(p.item)
}

// checkIdentity refuses x is 1, whose answer in CPython depends on what it happens to cache.
func (p *parser) checkIdentity(left tree.Expr, link *tree.Link) {
	if link.Op != syntax.IS || !isNumberOrString(left) && !isNumberOrString(link.Y) {
		return
	}
	if link.Negated {
		p.refuse(link.Position, "`is not` does not compare numbers or strings; write !=")
	} else {
		p.refuse(link.Position, "`is` does not compare numbers or strings; write ==")
	}
}

func isNumberOrString(x tree.Expr) bool {
	if signed, ok := x.(*tree.Unary); ok && signed.Op != syntax.NOT {
		x = signed.X
	}
	literal, ok := x.(*tree.Literal)
	if !ok {
		return false
	}
	_, isBool := literal.Value.(starlark.Bool)
	return !isBool && literal.Value != starlark.None
}

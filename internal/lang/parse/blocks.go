package parse

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// statement reads a compound statement, or a line of simple ones.
func (p *parser) statement() []tree.Stmt {
	switch t := p.peek(); {
	case t.is("if"):
		return p.ifStatement()
	case t.is("while"):
		return one(p.while())
	case t.is("for"):
		return one(p.forStatement())
	case t.is("def") || t.is("class") || t.is("@"):
		return one(p.definition())
	case t.is("try"):
		return p.try()
	case t.is("with"):
		return p.with()
	case t.is("async"):
		return p.async()
	case p.seesMatch():
		return p.match()
	}
	return p.simpleLine()
}

// block reads a colon and the statements that it introduces.
func (p *parser) block() (statements []tree.Stmt) {
	p.enter()
	defer p.leave()
	outer := p.inBlock
	p.inBlock = true
	defer func() { p.inBlock = outer }()

	p.expect(":")
	if p.peek().kind != newline {
		return p.simpleLine()
	}
	p.advance()
	p.expectKind(indent)
	for p.peek().kind != dedent {
		statements = append(statements, p.statement()...)
	}
	p.advance()
	return statements
}

func (p *parser) elseBlock() []tree.Stmt {
	if !p.accept("else") {
		return nil
	}
	return p.block()
}

// ifStatement reads from an if or an elif.
func (p *parser) ifStatement() []tree.Stmt {
	statement := &tree.If{At: p.advance()}
	statement.Cond = p.named()
	if testsForMain(statement.Cond) {
		p.skipMain()
		return p.otherwise()
	}
	statement.Then = p.block()
	statement.Else = p.otherwise()
	return one(statement)
}

func (p *parser) otherwise() []tree.Stmt {
	if !p.sees("elif") {
		return p.elseBlock()
	}
	p.enter()
	defer p.leave()
	return p.ifStatement()
}

// testsForMain holds for __name__ == "__main__", either way round.
func testsForMain(cond tree.Expr) bool {
	compare, ok := cond.(*tree.Compare)
	if !ok || len(compare.Links) != 1 || compare.Links[0].Op != syntax.EQL {
		return false
	}
	x, y := compare.X, compare.Links[0].Y
	return isString(x, moduleName) && isString(y, "__main__") || isString(x, "__main__") && isString(y, moduleName)
}

func isString(x tree.Expr, text string) bool {
	literal, ok := x.(*tree.Literal)
	return ok && literal.Value == starlark.String(text)
}

// skipMain passes the __main__ block. It need not even parse, but what it holds is of use in advice.
func (p *parser) skipMain() {
	start, outer := p.next, p.context
	if !p.inBlock {
		p.ignore(func() { catch(func() { p.mainBlock = append(p.mainBlock, p.block()...) }) })
		p.next, p.context = start, outer
	}
	p.skipBlock()
	for _, t := range p.tokens[start:p.next] {
		if t.kind == identifier {
			p.mainNames[t.text] = true
		}
		if t.kind == newline {
			p.mainLines = [2]int32{p.tokens[start].at.Line, t.at.Line}
		}
	}
}

// skipBlock passes a colon and its block by their layout alone.
func (p *parser) skipBlock() {
	p.expect(":")
	isIndented := p.peek().kind == newline
	if isIndented {
		p.advance()
		p.expectKind(indent)
	}
	for open := 1; open > 0; p.advance() {
		switch kind := p.peek().kind; {
		case kind == broken || kind == endOfFile:
			p.unexpected(kindNames[dedent])
		case kind == indent:
			open++
		case kind == dedent || kind == newline && !isIndented:
			open--
		}
	}
}

func (p *parser) while() tree.Stmt {
	loop := &tree.While{At: p.advance()}
	loop.Cond = p.named()
	loop.Body = p.loopBody()
	loop.Else = p.elseBlock()
	return loop
}

func (p *parser) forStatement() tree.Stmt {
	loop := &tree.For{At: p.advance()}
	loop.Target = p.loopTarget()
	loop.Iterable = p.expressions()
	loop.Body = p.loopBody()
	loop.Else = p.elseBlock()
	return loop
}

func (p *parser) loopBody() []tree.Stmt {
	outer := p.inLoop
	p.inLoop = true
	defer func() { p.inLoop = outer }()
	return p.block()
}

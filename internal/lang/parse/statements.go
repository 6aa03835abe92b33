package parse

import (
	"strings"

	"github.com/swingset/swingset/internal/lang/tree"
)

// simpleLine reads statements that are parted by semicolons, and the end of their line.
func (p *parser) simpleLine() []tree.Stmt {
	statements := p.simpleStatement()
	for p.accept(";") && p.peek().kind != newline {
		statements = append(statements, p.simpleStatement()...)
	}
	p.expectKind(newline)
	return statements
}

func one(statement tree.Stmt) []tree.Stmt { return []tree.Stmt{statement} }

func endsStatement(t token) bool { return t.kind == newline || t.is(";") }

// simpleStatement returns no statement for one that does nothing, and several for such as "del a, b".
func (p *parser) simpleStatement() []tree.Stmt {
	t, after := p.peek(), p.ahead(1)
	switch {
	case t.is("pass") || t.is("...") && endsStatement(after):
		p.advance()
		return nil
	case t.is("break") || t.is("continue"):
		return one(p.jump())
	case t.is("return"):
		return one(p.returnStatement())
	case t.is("raise"):
		return one(p.raise())
	case t.is("assert") || t.isName("assert") && !p.ownNames[t.text]:
		return one(p.assert())
	case t.is("del"):
		at := p.advance()
		return p.deletions(at, p.expressions())
	case t.is("global") || t.is("nonlocal"):
		p.advance()
		for more := true; more; more = p.accept(",") {
			p.declare(t.text, p.name())
		}
		return nil
	case t.is("import"):
		return p.importModules()
	case t.is("from"):
		return p.importMembers()
	case t.isName("load") && after.is("(") && !p.isPython():
		return one(p.load())
	case t.isName("type") && after.kind == identifier:
		return one(p.typeAlias())
	}
	return p.assignmentOrExpression()
}

func (p *parser) jump() tree.Stmt {
	word := p.peek().text
	at := p.advance()
	if !p.inLoop {
		p.refuse(at.Position, word+" not in a loop")
	}
	if word == "break" {
		return &tree.Break{At: at}
	}
	return &tree.Continue{At: at}
}

func (p *parser) returnStatement() tree.Stmt {
	at := p.advance()
	if !p.inDef {
		p.refuse(at.Position, "return statement not within a function")
	}
	if endsStatement(p.peek()) {
		return &tree.Return{At: at, X: none(at)}
	}
	return &tree.Return{At: at, X: p.expressions()}
}

func (p *parser) raise() tree.Stmt {
	at := p.advance()
	if endsStatement(p.peek()) {
		p.refuse(at.Position, `raise needs an error, since none can be caught; write raise ValueError("message")`)
		return &tree.Raise{At: at, X: none(at)}
	}
	raise := &tree.Raise{At: at, X: p.expression()}
	if p.accept("from") {
		p.expression() // a cause only adds to a traceback
	}
	return raise
}

func (p *parser) assert() tree.Stmt {
	assert := &tree.Assert{At: p.advance()}
	assert.Cond = p.expression()
	if p.accept(",") {
		assert.Message = p.expression()
	}
	return assert
}

func (p *parser) deletions(at tree.At, target tree.Expr) (statements []tree.Stmt) {
	switch target := target.(type) {
	case *tree.Name, *tree.Attribute, *tree.Index, *tree.Slice:
		return one(&tree.Delete{At: at, Target: target})
	case *tree.Display:
		for _, item := range target.Items {
			statements = append(statements, p.deletions(at, item)...)
		}
		return statements
	}
	stop(target.Pos(), "this cannot be deleted; only a name, an attribute or an item can")
	return nil
}

// typeAlias gives the alias its own name as a value, so that another file can import it.
func (p *parser) typeAlias() tree.Stmt {
	p.advance()
	name := p.name()
	p.typeParameters()
	at := p.expect("=")
	p.annotation()
	return &tree.Assign{At: at, Targets: []tree.Expr{name}, X: stringLiteral(at, name.Name)}
}

func (p *parser) assignmentOrExpression() []tree.Stmt {
	start := p.here()
	x := p.expressions()
	t := p.peek()
	switch {
	case t.is("="):
		assign := &tree.Assign{At: p.here(), X: x}
		for p.accept("=") {
			assign.Targets = append(assign.Targets, p.target(assign.X))
			assign.X = p.expressions()
		}
		return one(assign)
	case t.is(":"):
		return p.annotated(x)
	case t.kind == symbol && strings.HasSuffix(t.text, "=") && t.text != ":=":
		return one(p.update(x))
	}
	if _, isLiteral := x.(*tree.Literal); isLiteral { // such as a docstring
		return nil
	}
	return one(&tree.Evaluate{At: start, X: x})
}

func (p *parser) update(target tree.Expr) tree.Stmt {
	operator := strings.TrimSuffix(p.peek().text, "=")
	at := p.advance()
	switch p.target(target).(type) {
	case *tree.Slice:
		p.refuse(at.Position, "a slice cannot be updated in place; write items[a:b] = items[a:b] "+operator+" more")
	case *tree.Display:
		p.refuse(at.Position, operator+"= takes one target; update each on a line of its own")
	}
	if operator == "@" {
		p.refuse(at.Position, noMatrices)
	}
	return &tree.Update{At: at, Op: binaryOperators[operator].op, Target: target, X: p.expressions()}
}

// annotated reads what follows the target in "hp: int = 10".
func (p *parser) annotated(target tree.Expr) []tree.Stmt {
	colon := p.advance()
	if _, isSeveral := p.target(target).(*tree.Display); isSeveral {
		stop(colon.Position, "syntax error: only one name can be given a type")
	}
	text := p.annotation()
	name, isName := target.(*tree.Name)
	if isName && p.class != nil {
		p.class.Annotations = append(p.class.Annotations, tree.Annotation{Name: name.Name, Text: text})
	}
	if p.sees("=") {
		at := p.advance()
		return one(&tree.Assign{At: at, Targets: []tree.Expr{target}, X: p.expressions()})
	}
	if isName && p.inDef {
		p.declare("", name)
	}
	return nil
}

package parse

import (
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// expressions reads one expression, or a tuple of them without brackets.
func (p *parser) expressions() tree.Expr {
	if p.sees("yield") {
		return p.yield()
	}
	return p.bareTuple(p.item)
}

// bareTuple reads one item, or a tuple of them if a comma follows.
func (p *parser) bareTuple(item func() tree.Expr) tree.Expr {
	at := p.here()
	first := item()
	if !p.sees(",") {
		return p.unstarred(first)
	}
	tuple := &tree.Display{At: at, Kind: tree.Tuple, Items: []tree.Expr{first}}
	for p.accept(",") && p.seesExpression() {
		tuple.Items = append(tuple.Items, item())
	}
	return tuple
}

func (p *parser) unstarred(x tree.Expr) tree.Expr {
	if _, isStarred := x.(*tree.Starred); isStarred {
		stop(x.Pos(), "* spreads only among the items of a list, a tuple or a set, or in a call")
	}
	return x
}

var expressionStarts = setOf("( [ { - + ~ * ... not lambda await True False None")

func (p *parser) seesExpression() bool {
	switch t := p.peek(); t.kind {
	case identifier, number, quoted, fstringStart:
		return true
	default:
		return t.kind == symbol && expressionStarts[t.text]
	}
}

// item reads an item of a list, a tuple or a set.
func (p *parser) item() tree.Expr {
	if p.sees("*") {
		at := p.advance()
		return &tree.Starred{At: at, X: p.binary(0)}
	}
	return p.named()
}

// named reads an expression that may be "name := value".
func (p *parser) named() tree.Expr {
	if p.peek().kind != identifier || !p.ahead(1).is(":=") {
		return p.expression()
	}
	target := p.name()
	at := p.advance()
	return &tree.Walrus{At: at, Target: target, X: p.expression()}
}

func (p *parser) expression() tree.Expr {
	p.enter()
	defer p.leave()
	if p.sees("lambda") {
		return p.lambda(p.expression)
	}
	x := p.disjunction()
	if !p.sees("if") {
		return x
	}
	conditional := &tree.Conditional{At: p.advance(), True: x}
	conditional.Cond = p.disjunction()
	if !p.accept("else") {
		stop(conditional.Pos(), "an if inside an expression needs an else: a if test else b")
	}
	conditional.False = p.expression()
	return conditional
}

func (p *parser) disjunction() tree.Expr { return p.logical("or", syntax.OR, p.conjunction) }

func (p *parser) conjunction() tree.Expr { return p.logical("and", syntax.AND, p.negation) }

func (p *parser) logical(word string, op tree.Operator, operand func() tree.Expr) tree.Expr {
	x := operand()
	for p.sees(word) {
		at := p.advance()
		x = &tree.Logical{At: at, Op: op, X: x, Y: operand()}
	}
	return x
}

func (p *parser) negation() tree.Expr {
	if !p.sees("not") {
		return p.comparison()
	}
	p.enter()
	defer p.leave()
	at := p.advance()
	return &tree.Unary{At: at, Op: syntax.NOT, X: p.negation()}
}

var comparisons = map[string]tree.Operator{
	"==": syntax.EQL, "!=": syntax.NEQ, "<": syntax.LT, "<=": syntax.LE, ">": syntax.GT, ">=": syntax.GE,
	"in": syntax.IN, "not": syntax.IN, "is": syntax.IS,
}

func (p *parser) comparison() tree.Expr {
	first := p.binary(0)
	var links []*tree.Link
	for left := first; p.peek().kind == symbol && comparisons[p.peek().text] != 0; {
		word := p.peek().text
		link := &tree.Link{At: p.advance(), Op: comparisons[word]}
		switch word {
		case "not":
			p.expect("in")
			link.Negated = true
		case "is":
			link.Negated = p.accept("not")
		}
		link.Y = p.binary(0)
		p.checkIdentity(left, link)
		links = append(links, link)
		left = link.Y
	}
	if links == nil {
		return first
	}
	return &tree.Compare{At: links[0].At, X: first, Links: links}
}

// A binaryOperator binds the more tightly the higher its precedence.
type binaryOperator struct {
	op         tree.Operator
	precedence int
}

var binaryOperators = map[string]binaryOperator{
	"|":  {syntax.PIPE, 1},
	"^":  {syntax.CIRCUMFLEX, 2},
	"&":  {syntax.AMP, 3},
	"<<": {syntax.LTLT, 4}, ">>": {syntax.GTGT, 4},
	"+": {syntax.PLUS, 5}, "-": {syntax.MINUS, 5},
	"*": {syntax.STAR, 6}, "/": {syntax.SLASH, 6}, "//": {syntax.SLASHSLASH, 6}, "%": {syntax.PERCENT, 6}, "@": {syntax.STAR, 6},
	"**": {syntax.STARSTAR, 7}, // read by power, since it binds to the right
}

// binary reads operands joined by the operators whose precedence is above the one given.
func (p *parser) binary(above int) tree.Expr {
	x := p.unary()
	for p.peek().kind == symbol && binaryOperators[p.peek().text].precedence > above {
		operator := binaryOperators[p.peek().text]
		if p.sees("@") {
			p.refuse(p.peek().at, noMatrices)
		}
		at := p.advance()
		x = &tree.Binary{At: at, Op: operator.op, X: x, Y: p.binary(operator.precedence)}
	}
	return x
}

var unaryOperators = map[string]tree.Operator{"-": syntax.MINUS, "+": syntax.PLUS, "~": syntax.TILDE}

func (p *parser) unary() tree.Expr {
	op := unaryOperators[p.peek().text]
	if p.peek().kind != symbol || op == 0 {
		return p.power()
	}
	p.enter()
	defer p.leave()
	at := p.advance()
	return &tree.Unary{At: at, Op: op, X: p.unary()}
}

func (p *parser) power() tree.Expr {
	if p.sees("await") {
		p.refuse(p.advance().Position, noAsync)
	}
	x := p.primary()
	if !p.sees("**") {
		return x
	}
	p.enter()
	defer p.leave()
	at := p.advance()
	return &tree.Binary{At: at, Op: syntax.STARSTAR, X: x, Y: p.unary()}
}

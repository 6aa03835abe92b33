package parse

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// primary reads an atom with the attributes, subscripts and calls that follow it.
func (p *parser) primary() tree.Expr {
	x := p.atom()
	for {
		switch {
		case p.sees("."):
			x = p.attribute(x)
		case p.sees("["):
			x = p.subscript(x)
		case p.sees("("):
			at := p.advance()
			x = &tree.Call{At: at, Fn: x, Args: p.arguments(at)}
		default:
			return x
		}
	}
}

// moduleName is the value of __name__.
const moduleName = "rules"

var constants = map[string]starlark.Value{"True": starlark.True, "False": starlark.False, "None": starlark.None}

func (p *parser) atom() tree.Expr {
	t := p.peek()
	switch {
	case t.isName("__name__") && !p.ownNames[t.text]:
		return stringLiteral(p.advance(), moduleName)
	case t.kind == identifier:
		return p.name()
	case t.kind == number:
		if t.text == imaginary {
			p.refuse(t.at, noComplex)
		}
		return &tree.Literal{At: p.advance(), Value: t.value}
	case t.kind == quoted || t.kind == fstringStart:
		return p.strings()
	case t.kind == symbol && constants[t.text] != nil:
		return &tree.Literal{At: p.advance(), Value: constants[t.text]}
	case t.is("..."):
		if !p.inSubscript { // where it is part of a type, as in tuple[int, ...]
			p.refuse(t.at, "... is not a value here; write None")
		}
		return none(p.advance())
	case t.is("("):
		return p.parenthesized()
	case t.is("["):
		return p.list()
	case t.is("{"):
		return p.braced()
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) attribute(x tree.Expr) tree.Expr {
	at := p.advance()
	name := p.mangle(p.identifier())
	call, isCall := x.(*tree.Call)
	if !isCall || !p.callsSuper(call) {
		return &tree.Attribute{At: at, X: x, Name: name}
	}
	super := &tree.Super{At: at, Name: name} // the resolver fills in super()
	if len(call.Args) == 2 {
		super.Class, super.Self = call.Args[0].X, call.Args[1].X
	}
	return super
}

// callsSuper holds for super() and super(Class, self). Outside classes, Starlark may have its own super.
func (p *parser) callsSuper(call *tree.Call) bool {
	name, isName := call.Fn.(*tree.Name)
	if !isName || name.Name != "super" || !p.isPython() && p.className == "" {
		return false
	}
	isPlain := func(a tree.Argument) bool { return a.Name == "" && a.Spread == 0 }
	return len(call.Args) == 0 || len(call.Args) == 2 && isPlain(call.Args[0]) && isPlain(call.Args[1])
}

func (p *parser) subscript(x tree.Expr) tree.Expr {
	at := p.advance()
	outer := p.inSubscript
	p.inSubscript = true
	defer func() { p.inSubscript = outer }()

	first, slice := p.indexOrSlice(at)
	_, isStarred := first.(*tree.Starred)
	if !p.sees(",") && !isStarred {
		p.expect("]")
		if slice == nil {
			return &tree.Index{At: at, X: x, Y: first}
		}
		slice.X = x
		return slice
	}

	tuple := &tree.Display{At: at, Kind: tree.Tuple, Items: []tree.Expr{first}}
	hasSlice := slice != nil
	for p.accept(",") && !p.sees("]") {
		index, slice := p.indexOrSlice(at)
		tuple.Items = append(tuple.Items, index)
		hasSlice = hasSlice || slice != nil
	}
	p.expect("]")
	if hasSlice {
		p.refuse(at.Position, "a slice cannot be one of several indexes; for grid[:, 0] write [row[0] for row in grid]")
	}
	return &tree.Index{At: at, X: x, Y: tuple}
}

// indexOrSlice returns an index, or a slice without its X and the bound that starts it.
func (p *parser) indexOrSlice(at tree.At) (tree.Expr, *tree.Slice) {
	var first tree.Expr = none(at)
	if !p.sees(":") {
		first = p.item()
	}
	if !p.accept(":") {
		return first, nil
	}
	slice := &tree.Slice{At: at, Lo: p.unstarred(first), Hi: none(at), Step: none(at)}
	if p.seesExpression() {
		slice.Hi = p.expression()
	}
	if p.accept(":") && p.seesExpression() {
		slice.Step = p.expression()
	}
	return first, slice
}

// arguments reads what follows a call's opening parenthesis, and returns it in the order of evaluation.
func (p *parser) arguments(open tree.At) []tree.Argument {
	var args []tree.Argument
	named := map[string]bool{}
	afterDict := false
	p.commaList(")", func() {
		at := p.peek().at
		a := p.argument(open, len(args) == 0)
		switch {
		case a.Name != "" && named[a.Name]:
			p.refuse(at, "the argument "+a.Name+" is given twice")
		case a.Name != "":
			named[a.Name] = true
		case a.Spread == syntax.STARSTAR:
			afterDict = true
		case afterDict || a.Spread == 0 && len(named) > 0:
			p.refuse(at, "an argument without a name cannot follow a named one; name it, or move it forward")
		}
		args = append(args, a)
	})
	if p.isPython() { // f(x=1, *rest) evaluates rest first
		slices.SortStableFunc(args, func(a, b tree.Argument) int { return evaluationTurn(a) - evaluationTurn(b) })
	}
	return args
}

func evaluationTurn(a tree.Argument) int {
	if a.Name != "" || a.Spread == syntax.STARSTAR {
		return 1
	}
	return 0
}

func (p *parser) argument(open tree.At, isFirst bool) tree.Argument {
	switch {
	case p.accept("*"):
		return tree.Argument{Spread: syntax.STAR, X: p.expression()}
	case p.accept("**"):
		return tree.Argument{Spread: syntax.STARSTAR, X: p.expression()}
	case p.peek().kind == identifier && p.ahead(1).is("="):
		name := p.identifier()
		p.advance()
		return tree.Argument{Name: name, X: p.expression()}
	}
	x := p.named()
	if p.seesClause() {
		x = p.generator(open, x)
		if !isFirst || !p.sees(")") {
			stop(open.Position, "a generator beside other arguments needs its own parentheses, as in max((x for x in items), default=0)")
		}
	}
	return tree.Argument{X: x}
}

package parse

import (
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// definition reads a def or a class, with its decorators.
func (p *parser) definition() tree.Stmt {
	var decorators []tree.Expr
	for p.accept("@") {
		decorators = append(decorators, p.named())
		p.expectKind(newline)
	}
	if p.sees("class") {
		return p.classDefinition(decorators)
	}
	if p.sees("async") {
		p.refuse(p.advance().Position, noAsync)
	}
	def := &tree.Def{At: p.expect("def"), Decorators: decorators}
	def.Function = &tree.Function{At: def.Position, Name: p.peek().text, Outer: p.outer(), File: p.File}
	def.Name = p.name()
	p.typeParameters()
	p.expect("(")
	p.parameters(def.Function, ")")
	if p.accept("->") {
		p.annotation()
	}
	p.body(context{function: def.Function, className: p.className, inDef: true})
	last := p.next - 1
	for p.tokens[last].kind == dedent {
		last--
	}
	p.lastLines[def] = p.tokens[last].at.Line
	return def
}

func (p *parser) classDefinition(decorators []tree.Expr) tree.Stmt {
	class := &tree.Class{At: p.advance(), Decorators: decorators}
	class.Body = &tree.Function{At: class.Position, Name: p.peek().text, Outer: p.outer(), File: p.File}
	class.Name = p.name()
	p.typeParameters()
	if p.sees("(") {
		open := p.advance()
		for _, base := range p.arguments(open) {
			switch {
			case base.Name == "metaclass":
				p.refuse(base.X.Pos(), "a class cannot have a metaclass; delete metaclass=..., and for ABCMeta inherit from abc.ABC")
			case base.Name != "" || base.Spread == syntax.STARSTAR:
				p.refuse(base.X.Pos(), "a class takes no named arguments; set an attribute in its body instead")
			case base.Spread != 0:
				p.refuse(base.X.Pos(), "a class's bases cannot be spread with *; name each of them")
			default:
				class.Bases = append(class.Bases, base.X)
			}
		}
	}
	p.body(context{function: class.Body, class: class, className: class.Body.Name})
	return class
}

// body reads the block of the function that a context is for.
func (p *parser) body(inner context) {
	outer := p.context
	p.context = inner
	inner.function.Body = p.block()
	p.context = outer
}

func (p *parser) lambda(body func() tree.Expr) tree.Expr {
	at := p.advance()
	function := &tree.Function{At: at.Position, Name: "lambda", File: p.File}
	p.parameters(function, ":")
	result := &tree.Return{At: p.here()}
	result.X = body()
	function.Body = one(result)
	return &tree.Lambda{At: at, Function: function}
}

// parameters reads up to and past a def's closing parenthesis, or a lambda's colon.
func (p *parser) parameters(f *tree.Function, closer string) {
	variable := func() *tree.Binding {
		name := p.name()
		if closer == ")" && p.accept(":") {
			p.annotation()
		}
		return &tree.Binding{Name: name.Name, At: name.Position}
	}
	afterStar, afterDefault := false, false
	p.commaList(closer, func() {
		at := p.peek().at
		switch {
		case f.Kwargs != nil:
			stop(at, "no parameter can follow **"+f.Kwargs.Name)
		case p.sees("/") && !afterStar && f.PositionalOnly == 0 && f.Positional > 0:
			p.advance()
			f.PositionalOnly = f.Positional
		case p.accept("**"):
			f.Kwargs = variable()
		case !afterStar && p.accept("*"):
			afterStar = true
			if !p.sees(",") || p.ahead(1).kind != identifier {
				f.Varargs = variable()
			}
		default:
			parameter := tree.Parameter{Binding: variable()}
			if p.accept("=") {
				parameter.Default = p.expression()
				afterDefault = true
			} else if afterDefault && !afterStar {
				p.refuse(at, parameter.Name+" has no default, so it must come before the parameters that have one")
			}
			f.Params = append(f.Params, parameter)
			if !afterStar {
				f.Positional++
			}
		}
	})
}

// annotation reads a type, and returns its text.
func (p *parser) annotation() string {
	start := p.peek().start
	p.ignore(func() { p.item() })
	return p.Text[start:p.tokens[p.next-1].end]
}

// typeParameters passes the [T] of a generic definition, if it has one.
func (p *parser) typeParameters() {
	if !p.accept("[") {
		return
	}
	p.commaList("]", func() {
		if p.sees("*") || p.sees("**") {
			p.advance()
		}
		p.identifier()
		if p.accept(":") {
			p.annotation()
		}
	})
}

// outer returns how the qualified name of a def or a class begins at this place.
func (p *parser) outer() string {
	switch {
	case p.function == p.Top:
		return ""
	case p.class != nil:
		return p.function.Outer + p.function.Name + "."
	}
	return p.function.Outer + p.function.Name + ".<locals>."
}

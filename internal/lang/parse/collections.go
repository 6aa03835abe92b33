package parse

import "github.com/swingset/swingset/internal/lang/tree"

func (p *parser) parenthesized() tree.Expr {
	at := p.advance()
	if p.accept(")") {
		return &tree.Display{At: at, Kind: tree.Tuple}
	}
	var x tree.Expr
	if p.sees("yield") {
		x = p.yield()
	} else {
		x = p.item()
	}
	if p.sees(",") {
		return p.display(at, tree.Tuple, x, ")")
	}
	if p.seesClause() {
		x = p.generator(at, p.unstarred(x))
	}
	p.expect(")")
	return p.unstarred(x)
}

func (p *parser) list() tree.Expr {
	at := p.advance()
	if p.accept("]") {
		return &tree.Display{At: at, Kind: tree.List}
	}
	return p.restOfCollection(at, tree.List, p.item(), "]")
}

// restOfCollection reads what follows the first item of a list or a set.
func (p *parser) restOfCollection(at tree.At, kind tree.Kind, first tree.Expr, closer string) tree.Expr {
	if !p.seesClause() {
		return p.display(at, kind, first, closer)
	}
	comprehension := &tree.Comprehension{At: at, Kind: kind, Item: p.unstarred(first), Clauses: p.clauses()}
	p.expect(closer)
	return comprehension
}

func (p *parser) display(at tree.At, kind tree.Kind, first tree.Expr, closer string) tree.Expr {
	display := &tree.Display{At: at, Kind: kind, Items: []tree.Expr{first}}
	for p.accept(",") && !p.sees(closer) {
		display.Items = append(display.Items, p.item())
	}
	p.expectCloser(closer)
	return display
}

// expectCloser ends a list of items, where another item means that a comma was left out.
func (p *parser) expectCloser(closer string) {
	if p.seesExpression() {
		p.unexpected("',' or '" + closer + "'")
	}
	p.expect(closer)
}

// braced reads a dict or a set.
func (p *parser) braced() tree.Expr {
	at := p.advance()
	dict := &tree.DictDisplay{At: at}
	if p.accept("}") {
		return dict
	}
	var first *tree.Entry
	if p.sees("**") {
		first = p.entry()
	} else {
		item := p.item()
		if !p.sees(":") {
			return p.restOfCollection(at, tree.Set, item, "}")
		}
		first = p.entryOf(p.unstarred(item))
	}
	if first.Key != nil && p.seesClause() {
		comprehension := &tree.Comprehension{At: at, Kind: tree.Dict, Key: first.Key, Item: first.Value, Clauses: p.clauses()}
		p.expect("}")
		return comprehension
	}
	dict.Entries = append(dict.Entries, first)
	for p.accept(",") && !p.sees("}") {
		dict.Entries = append(dict.Entries, p.entry())
	}
	p.expectCloser("}")
	return dict
}

func (p *parser) entry() *tree.Entry {
	if !p.sees("**") {
		return p.entryOf(p.expression())
	}
	p.enter()
	defer p.leave()
	at := p.advance()
	return &tree.Entry{At: at, Value: p.binary(0)}
}

func (p *parser) entryOf(key tree.Expr) *tree.Entry {
	at := p.expect(":")
	return &tree.Entry{At: at, Key: key, Value: p.expression()}
}

func (p *parser) generator(at tree.At, item tree.Expr) tree.Expr {
	function := &tree.Function{At: at.Position, Name: "<generator>", File: p.File}
	return &tree.Generator{At: at, Function: function, Item: item, Clauses: p.clauses()}
}

func (p *parser) seesClause() bool { return p.sees("for") || p.sees("async") }

func (p *parser) clauses() (clauses []*tree.Clause) {
	for p.seesClause() {
		if p.sees("async") {
			p.refuse(p.advance().Position, noAsync)
		}
		clause := &tree.Clause{At: p.expect("for")}
		clause.Target = p.loopTarget()
		clause.Iterable = p.disjunction()
		for p.accept("if") {
			clause.Conditions = append(clause.Conditions, p.condition())
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

// condition reads what follows an if in a comprehension, where Starlark allows a lambda.
func (p *parser) condition() tree.Expr {
	if !p.sees("lambda") {
		return p.disjunction()
	}
	p.enter()
	defer p.leave()
	return p.lambda(p.condition)
}

// loopTarget reads from after a for to after its in.
func (p *parser) loopTarget() tree.Expr {
	target := p.bareTuple(func() tree.Expr {
		if !p.sees("*") {
			return p.primary()
		}
		at := p.advance()
		return &tree.Starred{At: at, X: p.primary()}
	})
	p.expect("in")
	return p.target(target)
}

// target checks that x can be assigned to.
func (p *parser) target(x tree.Expr) tree.Expr {
	switch x := x.(type) {
	case *tree.Name, *tree.Attribute, *tree.Index, *tree.Slice:
		return x
	case *tree.Display:
		if x.Kind != tree.Set {
			p.unpacking(x.Items)
			return x
		}
	}
	if isString(x, moduleName) {
		p.refuse(x.Pos(), "__name__ cannot be set; use another name")
		return x
	}
	stop(x.Pos(), "this cannot be assigned to; only a name, an attribute or an item can")
	return nil
}

func (p *parser) unpacking(targets []tree.Expr) {
	seenStar := false
	for _, target := range targets {
		if starred, ok := target.(*tree.Starred); ok {
			if seenStar {
				p.refuse(target.Pos(), "only one target can have a *")
			}
			seenStar, target = true, starred.X
		}
		p.target(target)
	}
}

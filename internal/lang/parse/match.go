package parse

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/tree"
)

// A match statement becomes an assignment to a private variable and a chain of Ifs.

// A pattern is what follows a case. With no value, items or alternatives, it matches anything.
type pattern struct {
	at           tree.At
	value        tree.Expr
	comparison   tree.Operator // with value: EQL or IS
	isSequence   bool
	items        []*pattern
	alternatives []*pattern
	captures     []*tree.Name
}

// seesMatch tells the statement from a line that starts with a variable called match.
func (p *parser) seesMatch() bool {
	if !p.peek().isName("match") {
		return false
	}
	end := 1
	for kind := p.ahead(end).kind; kind != newline && kind != broken && kind != endOfFile; kind = p.ahead(end).kind {
		end++
	}
	return p.ahead(end - 1).is(":")
}

func (p *parser) match() []tree.Stmt {
	at := p.advance()
	variable := &tree.Binding{Name: "<subject>", At: at.Position}
	subject := func() tree.Expr { return &tree.Name{At: at, Name: variable.Name, Binding: variable} }
	assign := &tree.Assign{At: at, Targets: []tree.Expr{subject()}, X: p.expressions()}
	p.expect(":")
	p.expectKind(newline)
	p.expectKind(indent)
	cases := p.cases(subject)
	p.expectKind(dedent)
	return append(one(assign), cases...)
}

func (p *parser) cases(subject func() tree.Expr) []tree.Stmt {
	p.enter()
	defer p.leave()
	if !p.peek().isName("case") {
		p.unexpected("'case'")
	}
	at := p.advance()
	var m matcher
	test := m.test(p.casePattern(), subject)
	var body []tree.Stmt
	if p.accept("if") { // a guard sees the captures
		test = both(both(test, m.captureAll(at)), p.named())
	} else {
		for _, capture := range m.captures {
			body = append(body, &tree.Assign{At: capture.At, Targets: []tree.Expr{capture.Target}, X: capture.X})
		}
	}
	body = append(body, p.block()...)

	var rest []tree.Stmt
	if p.peek().kind != dedent {
		if test == nil {
			p.refuse(at.Position, "this case matches everything, so it must be the last; to compare with a constant, write it with a dot, as in Kind.FIRE")
		}
		rest = p.cases(subject)
	}
	if test == nil {
		return append(body, rest...)
	}
	return one(&tree.If{At: at, Cond: test, Then: body, Else: rest})
}

// casePattern allows a sequence without brackets.
func (p *parser) casePattern() *pattern {
	first := p.pattern()
	if !p.sees(",") {
		return first
	}
	sequence := &pattern{at: first.at, isSequence: true, items: []*pattern{first}}
	for p.accept(",") && !p.sees(":") && !p.sees("if") {
		sequence.items = append(sequence.items, p.pattern())
	}
	return sequence
}

func (p *parser) pattern() *pattern {
	p.enter()
	defer p.leave()
	whole := p.closedPattern()
	if p.sees("|") {
		whole = &pattern{at: whole.at, alternatives: []*pattern{whole}}
		for p.accept("|") {
			whole.alternatives = append(whole.alternatives, p.closedPattern())
		}
		if capturesAny(whole) {
			p.refuse(whole.at.Position, "alternatives that capture a name are not supported; give each a case of its own")
		}
	}
	if p.accept("as") {
		whole.captures = append(whole.captures, p.name())
	}
	return whole
}

func capturesAny(whole *pattern) bool {
	found := len(whole.captures) > 0
	for _, parts := range [][]*pattern{whole.items, whole.alternatives} {
		for _, part := range parts {
			found = found || capturesAny(part)
		}
	}
	return found
}

func (p *parser) closedPattern() *pattern {
	t := p.peek()
	found := &pattern{at: p.here(), comparison: syntax.EQL}
	switch {
	case constants[t.text] != nil:
		found.value, found.comparison = &tree.Literal{At: p.advance(), Value: constants[t.text]}, syntax.IS
	case t.kind == number || t.kind == quoted || t.is("-"):
		found.value = p.binary(binaryOperators["|"].precedence)
	case t.kind == identifier:
		p.namePattern(found)
	case t.is("(") || t.is("["):
		return p.sequencePattern()
	case t.is("*") || t.is("**"):
		p.refuse(p.advance().Position, "a pattern with * is not supported; test len(items) in an if, and write first, *rest = items")
		p.namePattern(found)
	case t.is("{"):
		p.refuse(p.advance().Position, `a pattern cannot be a dict; write an if, such as: if event.get("kind") == "hit"`)
		p.refusedParts(found, ":", "}")
	default:
		p.unexpected("a pattern")
	}
	return found
}

// namePattern reads a wildcard, a capture, a dotted value or a class.
func (p *parser) namePattern(found *pattern) {
	name := p.name()
	var value tree.Expr = name
	for p.sees(".") {
		value = p.attribute(value)
	}
	switch {
	case p.accept("("):
		p.refuse(name.Position, "a pattern cannot be a class; write a guard, such as: case unit if isinstance(unit, Orc)")
		p.refusedParts(found, "=", ")")
	case value != tree.Expr(name):
		found.value = value
	case name.Name != "_":
		found.captures = []*tree.Name{name}
	}
}

// refusedParts reads the inside of a pattern that is refused, for the names that it captures.
func (p *parser) refusedParts(found *pattern, afterKey, closer string) {
	found.isSequence = true
	p.ignore(func() {
		p.commaList(closer, func() {
			part := p.pattern()
			if p.accept(afterKey) {
				part = p.pattern()
			}
			found.items = append(found.items, part)
		})
	})
}

func (p *parser) sequencePattern() *pattern {
	closer := "]"
	if p.sees("(") {
		closer = ")"
	}
	sequence := &pattern{at: p.advance(), isSequence: true}
	isGroup := false
	p.commaList(closer, func() {
		sequence.items = append(sequence.items, p.pattern())
		isGroup = len(sequence.items) == 1 && p.sees(")")
	})
	if isGroup {
		return sequence.items[0]
	}
	return sequence
}

// A matcher turns a pattern into a condition, and gathers what is to be captured once that holds.
type matcher struct{ captures []*tree.Walrus }

// test returns nil for a pattern that always matches. Subject returns a new node each time.
func (m *matcher) test(whole *pattern, subject func() tree.Expr) (test tree.Expr) {
	at := whole.at
	switch {
	case whole.value != nil:
		test = compare(at, subject(), whole.comparison, whole.value)
	case whole.isSequence:
		test = isSequenceOf(at, subject, len(whole.items))
		for i, item := range whole.items {
			element := func() tree.Expr { return &tree.Index{At: item.at, X: subject(), Y: intLiteral(item.at, i)} }
			test = both(test, m.test(item, element))
		}
	}
	for i, alternative := range whole.alternatives {
		other := m.test(alternative, subject)
		if i == 0 || other == nil {
			test = other
		} else if test != nil {
			test = &tree.Logical{At: at, Op: syntax.OR, X: test, Y: other}
		}
	}
	for _, name := range whole.captures {
		m.captures = append(m.captures, &tree.Walrus{At: name.At, Target: name, X: subject()})
	}
	return test
}

// captureAll returns a condition that holds: a tuple that is not empty, or nil.
func (m *matcher) captureAll(at tree.At) tree.Expr {
	if m.captures == nil {
		return nil
	}
	tuple := &tree.Display{At: at, Kind: tree.Tuple}
	for _, capture := range m.captures {
		tuple.Items = append(tuple.Items, capture)
	}
	return tuple
}

// isSequenceOf tests for a list, a tuple, a range or a deque of a length.
func isSequenceOf(at tree.At, subject func() tree.Expr, length int) tree.Expr {
	builtin := func(name string) tree.Expr {
		return &tree.Name{At: at, Name: name, Binding: &tree.Binding{Name: name, Scope: tree.Builtin}}
	}
	call := func(name string, args ...tree.Expr) tree.Expr {
		call := &tree.Call{At: at, Fn: builtin(name)}
		for _, x := range args {
			call.Args = append(call.Args, tree.Argument{X: x})
		}
		return call
	}
	types := &tree.Display{At: at, Kind: tree.Tuple, Items: []tree.Expr{builtin("tuple"), builtin("list"), builtin("range")}}
	isDeque := call("hasattr", subject(), stringLiteral(at, "popleft"))
	isSequence := &tree.Logical{At: at, Op: syntax.OR, X: call("isinstance", subject(), types), Y: isDeque}
	return both(isSequence, compare(at, call("len", subject()), syntax.EQL, intLiteral(at, length)))
}

// both joins two conditions, of which a nil one always holds.
func both(x, y tree.Expr) tree.Expr {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return &tree.Logical{At: tree.At{Position: y.Pos()}, Op: syntax.AND, X: x, Y: y}
}

func compare(at tree.At, x tree.Expr, op tree.Operator, y tree.Expr) tree.Expr {
	return &tree.Compare{At: at, X: x, Links: []*tree.Link{{At: at, Op: op, Y: y}}}
}

func intLiteral(at tree.At, n int) tree.Expr {
	return &tree.Literal{At: at, Value: starlark.MakeInt(n)}
}

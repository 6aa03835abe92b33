package interp

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

func (m *machine) eval(expr tree.Expr) starlark.Value {
	m.run.Thread.Steps++
	switch e := expr.(type) {
	case *tree.Name:
		return m.lookUp(e)
	case *tree.Literal:
		return e.Value
	}
	m.nesting++
	v := m.evalOperation(expr)
	m.nesting--
	return v
}

func (m *machine) evalOperation(expr tree.Expr) starlark.Value {
	f := m.frame
	switch e := expr.(type) {
	case *tree.Call:
		return m.evalCall(e)
	case *tree.Binary:
		x, y := m.eval(e.X), m.eval(e.Y)
		f.node = e
		return m.binary(e.Op, x, y)
	case *tree.Compare:
		return m.chain(e)
	case *tree.Logical:
		x := m.eval(e.X)
		if m.truth(x) == (e.Op == syntax.OR) {
			return x
		}
		return m.eval(e.Y)
	case *tree.Unary:
		if e.Op == syntax.NOT {
			return starlark.Bool(!m.test(e.X))
		}
		x := m.eval(e.X)
		f.node = e
		return m.unary(e.Op, x)
	case *tree.Conditional:
		if m.test(e.Cond) {
			return m.eval(e.True)
		}
		return m.eval(e.False)
	case *tree.Walrus:
		v := m.eval(e.X)
		m.setVariable(e.Target, v)
		return v
	case *tree.Attribute:
		x := m.eval(e.X)
		f.node = e
		return m.attribute(x, e.Name)
	case *tree.Super:
		class, self := m.eval(e.Class), m.eval(e.Self)
		f.node = e
		return m.superAttribute(class, self, e.Name)
	case *tree.Index:
		x, index := m.eval(e.X), m.eval(e.Y)
		f.node = e
		return m.index(x, index)
	case *tree.Slice:
		return m.slice(m.sliceParts(e))
	case *tree.Display:
		return m.display(e)
	case *tree.DictDisplay:
		return m.dictDisplay(e)
	case *tree.Comprehension:
		return m.comprehension(e)
	case *tree.Generator:
		return m.newGenerator(e)
	case *tree.Lambda:
		return m.newFunction(e.Function)
	case *tree.FString:
		return m.joinParts(e)
	}
	e := expr.(*tree.Field)
	x, spec := m.eval(e.X), m.eval(e.Spec)
	f.node = e
	return m.operator("field", x, starlark.String(e.Conversion), spec)
}

// test evaluates a condition. It asks each operand of "and" and "or" for its truth only once.
func (m *machine) test(expr tree.Expr) bool {
	e, ok := expr.(*tree.Logical)
	if !ok {
		return m.truth(m.eval(expr))
	}
	m.nesting++
	holds := m.test(e.X)
	if holds == (e.Op == syntax.AND) {
		holds = m.test(e.Y)
	}
	m.nesting--
	return holds
}

// evalAll evaluates items, and spreads those that are starred.
func (m *machine) evalAll(exprs []tree.Expr) []starlark.Value {
	values := make([]starlark.Value, 0, len(exprs))
	for _, e := range exprs {
		if starred, ok := e.(*tree.Starred); ok {
			x := m.eval(starred.X)
			m.frame.node = starred
			values = m.appendItems(values, x)
		} else {
			values = append(values, m.eval(e))
		}
	}
	return values
}

func (m *machine) sliceParts(e *tree.Slice) []starlark.Value {
	parts := m.evalAll([]tree.Expr{e.X, e.Lo, e.Hi, e.Step})
	m.frame.node = e
	return parts
}

func (m *machine) display(e *tree.Display) starlark.Value {
	items := m.evalAll(e.Items)
	m.frame.node = e
	switch e.Kind {
	case tree.List:
		return starlark.NewList(items)
	case tree.Tuple:
		return starlark.Tuple(items)
	}
	set := new(starlark.Set)
	for _, item := range items {
		m.check(set.Insert(m.storedKey(set, item)))
	}
	return set
}

func (m *machine) dictDisplay(e *tree.DictDisplay) starlark.Value {
	d := starlark.NewDict(len(e.Entries))
	for _, entry := range e.Entries {
		if entry.Key == nil {
			others := m.eval(entry.Value)
			m.frame.node = entry
			m.operator("merge", d, others)
			continue
		}
		key, item := m.eval(entry.Key), m.eval(entry.Value)
		m.frame.node = entry
		before := d.Len()
		m.setIndex(d, key, item)
		if d.Len() == before && !m.frame.python {
			m.fail("duplicate key: %v", key)
		}
	}
	return d
}

func (m *machine) comprehension(e *tree.Comprehension) starlark.Value {
	for _, variable := range e.Variables {
		if m.frame.python && variable.Scope == tree.Cell {
			m.frame.locals[variable.Index] = new(Cell) // what an earlier run captured stays as it was
		}
	}
	switch e.Kind {
	case tree.List:
		var items []starlark.Value
		m.clauses(e.Clauses, func() { items = append(items, m.eval(e.Item)) })
		return starlark.NewList(items)
	case tree.Set:
		set := new(starlark.Set)
		m.clauses(e.Clauses, func() { m.check(set.Insert(m.storedKey(set, m.eval(e.Item)))) })
		return set
	}
	d := new(starlark.Dict)
	m.clauses(e.Clauses, func() {
		key, item := m.eval(e.Key), m.eval(e.Item)
		m.frame.node = e
		m.setIndex(d, key, item)
	})
	return d
}

func (m *machine) clauses(rest []*tree.Clause, body func()) {
	if len(rest) == 0 {
		body()
		return
	}
	clause := rest[0]
	iterable := m.eval(clause.Iterable)
	m.frame.node = clause
	items := m.iterate(iterable, m.frame.python)
	defer items.done()
	l := m.enterLoop(clause)
	m.nesting++
	for item := items.next(); item != nil; item = items.next() {
		if m.admits(clause, l, item) {
			m.clauses(rest[1:], body)
		}
		m.frame.node = clause
	}
	m.nesting--
	m.leaveLoop(l)
}

// admits makes a pass of a clause, and reports whether the item meets its conditions.
func (m *machine) admits(clause *tree.Clause, l *loop, item starlark.Value) bool {
	m.pass(l)
	m.assign(clause.Target, item)
	for _, condition := range clause.Conditions {
		if !m.test(condition) {
			return false
		}
	}
	return true
}

func (m *machine) joinParts(e *tree.FString) starlark.Value {
	var text strings.Builder
	for _, part := range e.Parts {
		text.WriteString(string(m.eval(part).(starlark.String)))
		if text.Len() > builtins.MaxItems {
			break // it is refused below
		}
	}
	m.frame.node = e
	joined := starlark.String(text.String())
	return m.must(joined, m.run.Copy(joined))
}

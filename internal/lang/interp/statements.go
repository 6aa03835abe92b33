package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

// An exit says how a statement ended.
type exit uint8

const (
	fellThrough exit = iota
	continued
	broke
	returned
)

func (m *machine) block(stmts []tree.Stmt) exit {
	m.nesting++
	ending := fellThrough
	for i := 0; i < len(stmts) && ending == fellThrough; i++ {
		ending = m.statement(stmts[i])
	}
	m.nesting--
	return ending
}

func (m *machine) statement(stmt tree.Stmt) exit {
	f := m.frame
	f.node = stmt
	switch s := stmt.(type) {
	case *tree.Evaluate:
		m.eval(s.X)
	case *tree.Assign:
		v := m.eval(s.X)
		for _, target := range s.Targets {
			m.assign(target, v)
		}
	case *tree.Update:
		m.update(s)
	case *tree.If:
		if m.test(s.Cond) {
			return m.block(s.Then)
		}
		return m.block(s.Else)
	case *tree.While:
		return m.afterLoop(m.repeat(s, func() bool { return m.test(s.Cond) }, s.Body), s.Else)
	case *tree.For:
		return m.afterLoop(m.forLoop(s), s.Else)
	case *tree.Return:
		f.result = m.eval(s.X)
		if f.caller == nil {
			m.returned = s.Pos()
		}
		return returned
	case *tree.Break:
		return broke
	case *tree.Continue:
		return continued
	case *tree.Def:
		decorators := m.evalAll(s.Decorators)
		m.setVariable(s.Name, m.decorate(s, decorators, m.newFunction(s.Function)))
	case *tree.Class:
		decorators := m.evalAll(s.Decorators)
		m.setVariable(s.Name, m.decorate(s, decorators, m.defineClass(s)))
	case *tree.Delete:
		m.delete(s.Target)
	case *tree.Assert:
		m.assert(s)
	case *tree.Raise:
		exception := m.eval(s.X)
		f.node = s
		m.raise(exception)
	case *tree.Import:
		m.importModule(s)
	}
	return fellThrough
}

// repeat runs a loop's body for as long as another says, and returns how its last pass ended.
func (m *machine) repeat(node tree.Node, another func() bool, body []tree.Stmt) exit {
	l := m.enterLoop(node)
	ending := fellThrough
	for ending < broke && another() {
		m.frame.node = node
		m.pass(l)
		ending = m.block(body)
	}
	m.leaveLoop(l)
	return ending
}

// afterLoop runs a loop's else, unless the loop was left early. The loop no longer holds its list by then.
func (m *machine) afterLoop(ending exit, otherwise []tree.Stmt) exit {
	switch ending {
	case returned:
		return returned
	case broke:
		return fellThrough
	}
	return m.block(otherwise)
}

func (m *machine) forLoop(s *tree.For) exit {
	iterable := m.eval(s.Iterable)
	m.frame.node = s
	items := m.iterate(iterable, m.frame.python)
	defer items.done()
	return m.repeat(s, func() bool {
		m.frame.node = s
		item := items.next()
		if item != nil {
			m.assign(s.Target, item)
		}
		return item != nil
	}, s.Body)
}

func (m *machine) decorate(node tree.Node, decorators []starlark.Value, v starlark.Value) starlark.Value {
	m.frame.node = node
	for i := len(decorators) - 1; i >= 0; i-- {
		v = m.invoke(decorators[i], v)
	}
	return v
}

func (m *machine) assert(s *tree.Assert) {
	if m.test(s.Cond) {
		return
	}
	var message starlark.Value = starlark.String("this does not hold")
	if s.Message != nil {
		message = m.eval(s.Message)
	}
	m.frame.node = s
	m.fail("AssertionError: %s", m.text(message))
}

func (m *machine) raise(exception starlark.Value) {
	if class, ok := exception.(*builtins.Class); ok {
		exception = m.invoke(class)
	}
	raised, ok := exception.(*builtins.Instance)
	if !ok {
		m.fail(`TypeError: only an exception can be raised, such as ValueError("..."), not %s`, builtins.Describe(exception))
	}
	if text := m.text(raised); text != "" {
		m.fail("%s: %s", raised.Class.Name, text)
	}
	m.fail("%s", raised.Class.Name)
}

// text is Python's str.
func (m *machine) text(v starlark.Value) string {
	return string(m.operator("field", v, starlark.String("s"), starlark.String("")).(starlark.String))
}

func (m *machine) assign(target tree.Expr, v starlark.Value) {
	switch t := target.(type) {
	case *tree.Name:
		m.setVariable(t, v)
	case *tree.Attribute:
		x := m.eval(t.X)
		m.frame.node = t
		m.setAttribute(x, t.Name, v)
	case *tree.Index:
		x, index := m.eval(t.X), m.eval(t.Y)
		m.frame.node = t
		m.setIndex(x, index, v)
	case *tree.Slice:
		m.operator("set_slice", append(m.sliceParts(t), v)...)
	case *tree.Display:
		m.frame.node = t
		for i, item := range m.unpack(v, t) {
			m.assign(t.Items[i], item)
		}
	case *tree.Starred:
		m.assign(t.X, v)
	}
}

// unpack returns a value for each of the targets.
func (m *machine) unpack(v starlark.Value, targets *tree.Display) []starlark.Value {
	want, star := len(targets.Items), targets.Star()
	if !m.isIterable(v) {
		m.fail("%sgot %s in sequence assignment", m.exception("TypeError"), v.Type())
	}
	most := want + 1
	if star >= 0 {
		most = builtins.MaxItems + 1
	}
	items := m.firstItems(v, most)
	switch {
	case star < 0 && len(items) > want:
		m.fail("%stoo many values to unpack (got %d, want %d)", m.exception("ValueError"), max(len(items), starlark.Len(v)), want)
	case star < 0 && len(items) < want || len(items) < want-1:
		m.fail("%stoo few values to unpack (got %d, want %d)", m.exception("ValueError"), len(items), want)
	case star < 0:
		return items
	}
	end := len(items) - (want - 1 - star)
	rest := starlark.NewList(items[star:end:end])
	m.check(m.run.Copy(rest))
	return append(append(items[:star:star], rest), items[end:]...)
}

// update runs += and its like.
func (m *machine) update(s *tree.Update) {
	apply := func(old starlark.Value) starlark.Value {
		y := m.eval(s.X)
		m.frame.node = s
		return m.inPlace(s.Op, old, y)
	}
	switch t := s.Target.(type) {
	case *tree.Name:
		m.setVariable(t, apply(m.lookUp(t)))
	case *tree.Attribute:
		x := m.eval(t.X)
		m.frame.node = t
		m.setAttribute(x, t.Name, apply(m.attribute(x, t.Name)))
	case *tree.Index:
		x, index := m.eval(t.X), m.eval(t.Y)
		m.frame.node = t
		m.setIndex(x, index, apply(m.index(x, index)))
	}
}

func (m *machine) inPlace(op syntax.Token, x, y starlark.Value) starlark.Value {
	python := m.frame.python
	if builtins.IsPlainNumber(x) && builtins.IsPlainNumber(y) {
		return m.binary(op, x, y)
	}
	if isObject(x) || isObject(y) || python && isMutable(x) {
		return m.operator("update", starlark.String(op.String()), x, y)
	}
	if _, isList := x.(*starlark.List); isList && op == syntax.PLUS {
		y = m.asSequence(y)
	}
	if python || op == syntax.STARSTAR {
		return m.binary(op, x, y)
	}
	return m.must(m.run.Update(op, x, y))
}

func isMutable(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set, *builtins.Tally:
		return true
	}
	return false
}

func (m *machine) delete(target tree.Expr) {
	switch t := target.(type) {
	case *tree.Name:
		m.lookUp(t)
		m.setVariable(t, nil)
	case *tree.Attribute:
		x := m.eval(t.X)
		m.frame.node = t
		m.operator("delete_attribute", x, starlark.String(t.Name))
	case *tree.Index:
		x, index := m.eval(t.X), m.eval(t.Y)
		m.frame.node = t
		m.operator("delete_item", x, index)
	case *tree.Slice:
		m.operator("delete_slice", m.sliceParts(t)...)
	}
}

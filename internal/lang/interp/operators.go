package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// operator calls a function of the library's module _operators.
func (m *machine) operator(name string, args ...starlark.Value) starlark.Value {
	return m.invoke(m.library().Operator(name), args...)
}

// isObject reports whether v is an instance or a class, whose operators are the library's.
func isObject(v starlark.Value) bool {
	switch v.(type) {
	case *builtins.Instance, *builtins.Class:
		return true
	}
	return false
}

// overrides reports whether v is an instance that has a base or one of the methods.
func overrides(v starlark.Value, methods ...string) bool {
	o, ok := v.(*builtins.Instance)
	return ok && (o.Base != nil || o.Class.HasSpecial(methods...))
}

func (m *machine) truth(v starlark.Value) bool {
	if overrides(v, "__bool__", "__len__") {
		v = m.operator("truth", v)
	}
	return bool(v.Truth())
}

func (m *machine) unary(op syntax.Token, x starlark.Value) starlark.Value {
	if isObject(x) {
		return m.operator("unary", starlark.String(op.String()), x)
	}
	if m.frame.python {
		x = builtins.AsNumber(x)
	}
	return m.must(starlark.Unary(op, x))
}

func (m *machine) binary(op syntax.Token, x, y starlark.Value) starlark.Value {
	python := m.frame.python
	_, isTemplate := x.(starlark.String)
	switch {
	case syntax.PLUS <= op && op <= syntax.STAR && builtins.IsPlainNumber(x) && builtins.IsPlainNumber(y):
		return m.must(starlark.Binary(op, x, y)) // the usual case, which is the same in both dialects
	case isTemplate && op == syntax.PERCENT:
	case isObject(x) || isObject(y) || python && builtins.TableOf(x) != nil:
		return m.operator("binary", starlark.String(op.String()), x, y)
	}
	return m.must(m.run.Arithmetic(python, op, x, y))
}

// storedKey returns the key under which a dict or a set has that one, or would put it.
func (m *machine) storedKey(table, key starlark.Value) starlark.Value {
	m.check(m.run.Read(key))
	if !m.frame.python {
		return key
	}
	return m.must(builtins.StoredKey(table, key))
}

func (m *machine) index(x, index starlark.Value) starlark.Value {
	python := m.frame.python
	switch container := x.(type) {
	case *builtins.Instance, *builtins.Class:
		return m.operator("get_item", x, index)
	case *starlark.Dict:
		key := m.storedKey(container, index)
		item, found, err := container.Get(key)
		if !found && err == nil {
			err = &missingKey{container, index, python}
		}
		return m.must(item, err)
	case *builtins.Tally:
		index = m.storedKey(container, index)
	case starlark.String:
		if python {
			m.check(m.run.Read(x)) // the characters before it must be counted
		}
	}
	return m.must(builtins.Index(python, x, index))
}

func (m *machine) setIndex(x, index, item starlark.Value) {
	switch container := x.(type) {
	case *builtins.Instance, *builtins.Class:
		m.operator("set_item", x, index, item)
	case starlark.HasSetKey:
		m.check(container.SetKey(m.storedKey(container, index), item))
	default:
		m.check(builtins.SetIndex(m.frame.python, x, index, item))
	}
}

// slice takes the value and the three parts between the brackets.
func (m *machine) slice(parts []starlark.Value) starlark.Value {
	if isObject(parts[0]) {
		return m.operator("get_slice", parts...)
	}
	part := m.must(builtins.Slice(m.frame.python, parts[0], parts[1], parts[2], parts[3]))
	return m.must(part, m.run.Copy(part))
}

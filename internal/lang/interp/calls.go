package interp

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

func (m *machine) evalCall(e *tree.Call) starlark.Value {
	f := m.frame
	callee := m.eval(e.Fn)
	args := make(starlark.Tuple, 0, len(e.Args))
	var kwargs []starlark.Tuple
	for _, arg := range e.Args {
		x := m.eval(arg.X)
		f.node = e
		switch {
		case arg.Name != "":
			kwargs = append(kwargs, starlark.Tuple{starlark.String(arg.Name), x})
		case arg.Spread == syntax.STARSTAR:
			kwargs = append(kwargs, m.namedItems(callee, x)...)
		case arg.Spread != syntax.STAR:
			args = append(args, x)
		case m.isIterable(x):
			args = m.appendItems(args, x)
		default:
			m.fail("%sargument after * must be iterable, not %s", m.exception("TypeError"), x.Type())
		}
	}
	f.node = e
	path := f.path
	if !f.Module.IsLibrary {
		path = builtins.Descend(path, e.StreamKey)
	}
	return m.call(callee, args, kwargs, path)
}

// namedItems is **x in a call.
func (m *machine) namedItems(callee, x starlark.Value) []starlark.Tuple {
	if isObject(x) {
		x = m.operator("mapping", x)
	}
	mapping, ok := x.(starlark.IterableMapping)
	if !ok {
		m.fail("%sargument after ** must be a mapping, not %s", m.exception("TypeError"), x.Type())
	}
	m.check(m.run.Copy(x))
	if !builtins.IsState(callee) {
		m.check(builtins.ReadFields(x))
	}
	items := mapping.Items()
	for _, item := range items {
		if _, ok := item[0].(starlark.String); !ok {
			m.fail("%skeywords must be strings, not %s", m.exception("TypeError"), item[0].Type())
		}
	}
	return items
}

// invoke makes a call that is not written out, such as that of a property. It is no step in a stream's path.
func (m *machine) invoke(callee starlark.Value, args ...starlark.Value) starlark.Value {
	return m.call(callee, args, nil, m.frame.path)
}

func (m *machine) call(callee starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple, path uint64) starlark.Value {
	switch fn := callee.(type) {
	case *Function:
		if m.run.OnRoll != nil && fn.Module.shortName() == "random" {
			return m.tellRoll(fn, args, kwargs, path)
		}
		return m.callFunction(fn, args, kwargs, path)
	case *builtins.Bound:
		return m.call(fn.Function, withFirst(fn.Self, args), kwargs, path)
	case *starlark.Builtin:
		return m.callBuiltin(fn, args, kwargs, path)
	case *builtins.Class:
		return m.instantiate(fn, args, kwargs, path)
	case *builtins.Instance:
		if method := fn.Class.Special("__call__"); method != nil {
			return m.call(method, withFirst(fn, args), kwargs, path)
		}
	}
	return m.fail("%sinvalid call of non-function (%s)", m.exception("TypeError"), typeName(callee))
}

func withFirst(first starlark.Value, rest starlark.Tuple) starlark.Tuple {
	return append(append(make(starlark.Tuple, 0, 1+len(rest)), first), rest...)
}

func (m *machine) callBuiltin(fn *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple, path uint64) starlark.Value {
	if row := builtins.RowOf(fn); row != nil {
		if row.Purity.Has(builtins.Defers) && !m.frame.python && len(args) > 0 && (isObject(args[0]) || args[0].Type() == "generator") {
			return m.call(m.library().Builtin(row.Name), args, kwargs, path)
		}
		args, kwargs = m.adapted(row, fn.Receiver(), args, kwargs)
	}
	m.path = path
	m.check(m.run.Work(1))
	return m.must(fn.CallInternal(m.run.Thread, args, kwargs))
}

// adapted returns the arguments of a built-in as Starlark's values.
func (m *machine) adapted(row *builtins.Builtin, receiver starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Tuple, []starlark.Tuple) {
	var adapt func(starlark.Value) starlark.Value
	switch {
	case row.Iterates(len(args)):
		adapt = m.asSequence
	case !m.frame.python:
		return args, kwargs
	case row.Purity.Has(builtins.TakesKey) && len(args) > 0:
		return withFirst(m.storedKey(receiver, args[0]), args[1:]), kwargs
	case row.Purity.Has(builtins.TakesIndex) && len(args) > 0:
		return withFirst(asPlain(args[0]), args[1:]), kwargs
	case row.Purity.Has(builtins.TakesNumbers):
		adapt = asPlain
	default:
		return args, kwargs
	}
	args, kwargs = slices.Clone(args), slices.Clone(kwargs)
	for i, arg := range args {
		args[i] = adapt(arg)
	}
	for i, pair := range kwargs {
		if row.Adapts(string(pair[0].(starlark.String))) {
			kwargs[i] = starlark.Tuple{pair[0], adapt(pair[1])}
		}
	}
	return args, kwargs
}

func asPlain(v starlark.Value) starlark.Value { return builtins.AsNumber(builtins.Unwrap(v)) }

// typeName names a value's type for a message.
func typeName(v starlark.Value) string {
	if o, ok := v.(*builtins.Instance); ok {
		return o.Class.Name
	}
	return v.Type()
}

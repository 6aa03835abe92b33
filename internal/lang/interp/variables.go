package interp

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/tree"
)

// cell returns the cell of a variable that is captured, by this function or from it.
func (f *frame) cell(binding *tree.Binding) *Cell {
	if binding.Scope == tree.Free {
		return f.Free[binding.Index]
	}
	return f.locals[binding.Index].(*Cell)
}

// local returns a variable that is not a global, or nil if it has no value.
func (f *frame) local(binding *tree.Binding) starlark.Value {
	if binding.Scope == tree.Local {
		return f.locals[binding.Index]
	}
	return f.cell(binding).Value
}

func (f *frame) setLocal(binding *tree.Binding, v starlark.Value) {
	if binding.Scope == tree.Local {
		f.locals[binding.Index] = v
	} else {
		f.cell(binding).Value = v
	}
}

func (m *machine) lookUp(name *tree.Name) starlark.Value {
	f, binding := m.frame, name.Binding
	isGlobal := binding.Scope == tree.Global || binding.Scope == tree.Builtin
	var v starlark.Value
	if isGlobal {
		v = f.Module.Value(binding)
	} else {
		v = f.local(binding)
	}
	if v == nil && f.isClassBody {
		v = f.Module.named(name.Name)
	}
	if v != nil {
		return v
	}
	f.node = name
	switch {
	case binding.Scope == tree.Builtin:
		return m.fail("%s%s is not defined", m.exception("NameError"), name.Name)
	case isGlobal:
		return m.fail("%sglobal variable %s referenced before assignment", m.exception("NameError"), name.Name)
	case binding.Scope == tree.Free:
		return m.fail("%slocal variable %s referenced before assignment", m.exception("NameError"), name.Name)
	}
	return m.fail("%slocal variable %s referenced before assignment", m.exception("UnboundLocalError"), name.Name)
}

// setVariable assigns to a variable, or deletes it if v is nil.
func (m *machine) setVariable(name *tree.Name, v starlark.Value) {
	f, binding := m.frame, name.Binding
	if binding.Scope == tree.Global && f.Module.frozen || binding.Scope == tree.Free && f.cell(binding).frozen {
		f.node = name
		m.fail("cannot assign to the frozen variable %s", name.Name)
	}
	if binding.Scope == tree.Global {
		f.Module.globals[binding.Index] = v
	} else {
		f.setLocal(binding, v)
	}
}

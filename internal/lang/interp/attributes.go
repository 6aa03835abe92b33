package interp

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/suggest"
)

func (m *machine) attribute(x starlark.Value, name string) starlark.Value {
	if v := m.findAttribute(x, name); v != nil {
		return v
	}
	return m.missingAttribute(x, name)
}

// findAttribute is x.name, or nil if there is none.
func (m *machine) findAttribute(x starlark.Value, name string) starlark.Value {
	switch x := x.(type) {
	case *builtins.Instance:
		return m.instanceAttribute(x, name)
	case *builtins.Class:
		if member := x.Member(name); member.Value != nil {
			return m.bound(member, name, x, x)
		}
		if builtins.Method(x.Kind, name) != nil {
			return &builtins.Bound{Function: m.library().Operator("own_method"), Self: starlark.String(name)}
		}
		return x.Describes(name)
	}
	// Starlark's own methods come first in a .star file, and the library's in Python.
	if !m.frame.python || builtins.HasFields(x.Type()) {
		if v := m.ownAttribute(x, name); v != nil || builtins.HasFields(x.Type()) {
			return v
		}
	}
	if member := m.library().Member(x.Type(), name); member.Value != nil {
		return m.bound(member, name, x, member.Owner)
	}
	return m.ownAttribute(x, name)
}

// ownAttribute returns a field or a method that Starlark knows of, or nil.
func (m *machine) ownAttribute(x starlark.Value, name string) starlark.Value {
	holder, ok := x.(starlark.HasAttrs)
	if !ok {
		return nil
	}
	v, err := holder.Attr(name)
	if _, missing := errors.AsType[starlark.NoSuchAttrError](err); missing || v == nil && err == nil {
		return nil
	}
	return builtins.LimitMethod(m.must(v, err))
}

func (m *machine) instanceAttribute(o *builtins.Instance, name string) starlark.Value {
	member := o.Class.Member(name)
	if v := o.Field(name); v != nil && !member.Defines("__set__") {
		return v
	}
	if member.Value != nil {
		return m.bound(member, name, o, o.Class)
	}
	if name == "__class__" {
		return o.Class
	}
	if v := m.ownAttribute(o.Base, name); v != nil {
		return v
	}
	if fallback := o.Class.Special("__getattr__"); fallback != nil {
		return m.invoke(fallback, o, starlark.String(name))
	}
	return nil
}

// bound returns a member of a class as it is reached through self, which may be the class itself.
func (m *machine) bound(member builtins.Member, name string, self starlark.Value, class *builtins.Class) starlark.Value {
	_, throughClass := self.(*builtins.Class)
	if member.TakesBase(name) {
		self = builtins.Unwrap(self)
	}
	switch {
	case member.Defines("__get__"):
		if throughClass {
			self = starlark.None
		}
		return m.invoke(member.Special("__get__"), member.Value, self, class)
	case !member.IsMethod(name):
		return member.Value
	case builtins.IsClassMethod(name):
		return &builtins.Bound{Function: member.Value, Self: class}
	case !throughClass:
		return &builtins.Bound{Function: member.Value, Self: self}
	case member.TakesBase(name):
		return &builtins.Bound{Function: m.library().Operator("on_base"), Self: member.Value}
	}
	return member.Value
}

func (m *machine) superAttribute(after, self starlark.Value, name string) starlark.Value {
	ancestor, _ := after.(*builtins.Class)
	class, _ := self.(*builtins.Class)
	if o, ok := self.(*builtins.Instance); ok {
		class = o.Class
	}
	if class == nil || !class.Inherits(ancestor) {
		m.fail("TypeError: super() needs an instance of the class that it is written in")
	}
	if member := class.MemberAfter(ancestor, name); member.Value != nil {
		return m.bound(member, name, self, class)
	}
	if v := m.ownAttribute(builtins.Unwrap(self), name); v != nil {
		return v
	}
	return m.fail("AttributeError: 'super' object has no attribute '%s'", name)
}

func (m *machine) setAttribute(x starlark.Value, name string, v starlark.Value) {
	if o, ok := x.(*builtins.Instance); ok && o.Class.HasSpecial("__setattr__") {
		m.invoke(o.Class.Special("__setattr__"), o, starlark.String(name), v)
		return
	}
	m.storeAttribute(x, name, v)
}

// storeAttribute is object.__setattr__.
func (m *machine) storeAttribute(x starlark.Value, name string, v starlark.Value) {
	switch x := x.(type) {
	case *builtins.Instance:
		if member := x.Class.Member(name); member.Defines("__set__") {
			m.invoke(member.Special("__set__"), member.Value, x, v)
			return
		}
		m.check(x.Put(name, v))
	case *builtins.Class:
		m.check(x.Put(name, v))
	case starlark.HasSetField:
		m.check(x.SetField(name, v))
	default:
		m.fail("%scan't assign to .%s field of %s", m.exception("AttributeError"), name, x.Type())
	}
}

func (m *machine) missingAttribute(x starlark.Value, name string) starlark.Value {
	var known []string
	class := m.library().Types[x.Type()]
	message := m.exception("AttributeError") + x.Type() + " has no ." + name + " field or method"
	switch x := x.(type) {
	case *builtins.Instance:
		known, class = x.Fields(), x.Class
		message = "AttributeError: '" + class.Name + "' object has no attribute '" + name + "'"
	case *builtins.Class:
		class = x
		message = "AttributeError: the class " + class.Name + " has no attribute '" + name + "'"
	case starlark.HasAttrs:
		known = x.AttrNames()
		if _, err := x.Attr(name); err != nil {
			message = m.exception("AttributeError") + err.Error()
		}
	}
	if class != nil {
		for _, ancestor := range class.Order {
			known = slices.Concat(known, ancestor.Fields())
		}
	}
	return m.fail("%s%s", message, suggest.Hint(name, known))
}

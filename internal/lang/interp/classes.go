package interp

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

func (m *machine) defineClass(s *tree.Class) starlark.Value {
	bases := m.evalAll(s.Bases)
	m.frame.node = s
	class := m.newClass(s.Name.Name, bases)
	class.Outer = s.Body.Outer

	body := newFrame(m.newFunction(s.Body), m.frame.path)
	body.isClassBody = true
	m.push(body)
	m.block(s.Body.Body)
	m.pop()

	for _, binding := range s.Body.Locals {
		if binding.Name == tree.ClassCell {
			body.setLocal(binding, class)
		}
	}
	for _, binding := range s.Attributes {
		if v := body.local(binding); v != nil {
			m.check(class.Put(binding.Name, v))
		}
	}
	for _, annotation := range s.Annotations {
		m.check(class.Annotations.SetKey(starlark.String(annotation.Name), starlark.String(annotation.Text)))
	}
	m.completeClass(class)
	return class
}

// newClass returns a class with no attributes yet.
func (m *machine) newClass(name string, bases []starlark.Value) *builtins.Class {
	var parents []*builtins.Class
	for _, base := range bases {
		parent, ok := base.(*builtins.Class)
		if !ok {
			m.fail("TypeError: a class can inherit only from classes, not from %s", builtins.Describe(base))
		}
		parents = append(parents, parent)
	}
	if root := m.library().Object; len(parents) == 0 && root != nil {
		parents = append(parents, root)
	}
	class, err := builtins.NewClass(name, parents)
	m.check(err)
	if len(parents) == 0 {
		m.library().Object = class // the library's first class is object
		class.Native = true
	}
	return class
}

// completeClass does what follows a class's body in Python.
func (m *machine) completeClass(class *builtins.Class) {
	if class.Field("__eq__") != nil && class.Field("__hash__") == nil {
		m.check(class.Put("__hash__", starlark.None))
	}
	for _, name := range class.Fields() {
		if descriptor, ok := class.Field(name).(*builtins.Instance); ok && descriptor.Class.HasSpecial("__set_name__") {
			m.invoke(descriptor.Class.Special("__set_name__"), descriptor, class, starlark.String(name))
		}
	}
	if hook := class.MemberAfter(class, "__init_subclass__"); hook.Value != nil {
		m.invoke(m.bound(hook, "__init_subclass__", class, class))
	}
}

func (m *machine) instantiate(class *builtins.Class, args starlark.Tuple, kwargs []starlark.Tuple, path uint64) starlark.Value {
	var made starlark.Value = &builtins.Instance{Class: class}
	allocator, initialiser := class.Constructor("__new__"), class.Constructor("__init__")
	if allocator != nil {
		made = m.call(allocator, withFirst(class, args), kwargs, path)
	}
	o, isInstance := made.(*builtins.Instance)
	switch {
	case !isInstance || !o.Class.Inherits(class):
	case initialiser != nil:
		if m.call(initialiser, withFirst(o, args), kwargs, path) != starlark.None {
			m.fail("TypeError: __init__() should return None")
		}
	case allocator == nil && len(args)+len(kwargs) > 0:
		m.fail("TypeError: %s() takes no arguments; give it an __init__, or make it a @dataclass", class.Name)
	}
	return made
}

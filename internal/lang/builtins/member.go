package builtins

import "go.starlark.net/starlark"

// A Member is an attribute of a class, with the ancestor that holds it. The zero Member is none.
// Its methods hold the rules of attribute lookup that both engines follow.
type Member struct {
	Value starlark.Value
	Owner *Class
}

// Special returns a method of the member's own class, such as a property's __get__, or nil.
func (m Member) Special(name string) starlark.Value {
	if descriptor, ok := m.Value.(*Instance); ok {
		return descriptor.Class.Special(name)
	}
	return nil
}

// Defines reports whether the member is a descriptor with that method.
func (m Member) Defines(name string) bool { return m.Special(name) != nil }

// IsMethod reports whether the member, found under that name, takes self.
func (m Member) IsMethod(name string) bool {
	_, isBuiltin := m.Value.(*starlark.Builtin)
	return name != "__new__" && (m.Value.Type() == "function" || isBuiltin && m.Owner.Native)
}

// TakesBase reports whether the member belongs to a built-in type, and so takes an instance's base for self.
func (m Member) TakesBase(name string) bool { return m.Owner.Kind != "" && name != "__init__" }

// IsClassMethod reports whether a method of this name takes the class without being decorated so.
func IsClassMethod(name string) bool {
	return name == "__init_subclass__" || name == "__class_getitem__"
}

// HasFields reports whether the attributes of a type's values are their own, and not their type's.
func HasFields(kind string) bool { return kind == "record" || kind == "state" || kind == "module" }

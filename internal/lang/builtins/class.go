package builtins

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// A Holder is a class or an instance.
type Holder interface {
	Fields() []string
	Field(name string) starlark.Value
	Put(name string, v starlark.Value) error
}

// fields are the attributes of a class or an instance, in the order in which they were first set.
type fields struct {
	names  []string
	values []starlark.Value
	frozen bool
}

// Field returns an attribute that the value itself holds, or nil.
func (f *fields) Field(name string) starlark.Value {
	if i := slices.Index(f.names, name); i >= 0 {
		return f.values[i]
	}
	return nil
}

// Fields returns the names of the value's own attributes. The caller must not change them.
func (f *fields) Fields() []string { return f.names }

// Put sets an attribute, or deletes it if v is nil.
func (f *fields) Put(name string, v starlark.Value) error {
	i := slices.Index(f.names, name)
	switch {
	case f.frozen:
		return fmt.Errorf("cannot assign to .%s of a frozen object", name)
	case i >= 0 && v != nil:
		f.values[i] = v
	case i >= 0:
		f.names = slices.Delete(f.names, i, i+1)
		f.values = slices.Delete(f.values, i, i+1)
	case v == nil:
		return fmt.Errorf("AttributeError: there is no attribute '%s' to delete", name)
	case len(f.names) == MaxFields:
		return fmt.Errorf("this object would have over %s attributes, which is the limit; use a dict", grouped(MaxFields))
	default:
		f.names = append(f.names, name)
		f.values = append(f.values, v)
	}
	return nil
}

// A Class is what a class statement makes.
type Class struct {
	fields
	Name string
	// Outer comes before Name in its qualified name, as in "trial.<locals>.".
	Outer string
	// Order is the method resolution order: the class itself, and then its ancestors.
	Order []*Class
	// Annotations holds the text of each annotation in its body, by name.
	Annotations *starlark.Dict
	// Native marks object, and the classes that stand for built-in types. Kind is Starlark's name for such a type.
	Native bool
	Kind   string
}

// NewClass returns a class with no attributes of its own.
func NewClass(name string, bases []*Class) (*Class, error) {
	c := &Class{Name: name, Annotations: new(starlark.Dict)}
	ancestors, ok := linearise(bases)
	if !ok {
		return nil, fmt.Errorf("TypeError: the bases of %s cannot be put in one order; list each class before those that it inherits from", name)
	}
	c.Order = append([]*Class{c}, ancestors...)
	return c, nil
}

// linearise merges the orders of the bases by the C3 rule: the next class is the first head of
// a list that is in no list's tail.
func linearise(bases []*Class) (order []*Class, ok bool) {
	var lists [][]*Class
	for _, base := range bases {
		lists = append(lists, base.Order)
	}
	lists = append(lists, bases)
	for {
		lists = slices.DeleteFunc(lists, func(list []*Class) bool { return len(list) == 0 })
		if len(lists) == 0 {
			return order, true
		}
		free := slices.IndexFunc(lists, func(candidate []*Class) bool {
			return !slices.ContainsFunc(lists, func(list []*Class) bool { return slices.Contains(list[1:], candidate[0]) })
		})
		if free < 0 {
			return nil, false
		}
		next := lists[free][0]
		order = append(order, next)
		for i, list := range lists {
			if list[0] == next {
				lists[i] = list[1:]
			}
		}
	}
}

// Member finds an attribute in the class or its ancestors.
func (c *Class) Member(name string) Member { return firstMember(c.Order, name) }

// MemberAfter is Member for super: it looks only in the ancestors that follow the given one.
func (c *Class) MemberAfter(ancestor *Class, name string) Member {
	at := slices.Index(c.Order, ancestor)
	if at < 0 {
		return Member{}
	}
	return firstMember(c.Order[at+1:], name)
}

func firstMember(order []*Class, name string) Member {
	for _, class := range order {
		if v := class.Field(name); v != nil {
			return Member{v, class}
		}
	}
	return Member{}
}

// Special returns a method such as __eq__, or nil if the class leaves that operation to a built-in type.
func (c *Class) Special(name string) starlark.Value {
	member := c.Member(name)
	if member.Owner == nil || member.Owner.Native {
		return nil
	}
	return member.Value
}

// HasSpecial reports whether the class has any of the methods.
func (c *Class) HasSpecial(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return c.Special(name) != nil })
}

// Constructor returns __new__ or __init__, or nil if the class has only that of object.
func (c *Class) Constructor(name string) starlark.Value {
	member := c.Member(name)
	if member.Owner == nil || len(member.Owner.Order) == 1 {
		return nil
	}
	return member.Value
}

// Inherits reports whether the class is the other one or descends from it.
func (c *Class) Inherits(other *Class) bool { return slices.Contains(c.Order, other) }

// Describes returns an attribute that every class has, such as __name__, or nil.
func (c *Class) Describes(name string) starlark.Value {
	switch name {
	case "__name__":
		return starlark.String(c.Name)
	case "__qualname__":
		return starlark.String(c.Outer + c.Name)
	case "__annotations__":
		return c.Annotations
	case "__mro__":
		order := make(starlark.Tuple, len(c.Order))
		for i, class := range c.Order {
			order[i] = class
		}
		return order
	}
	return nil
}

// Freeze makes the attributes of the class and of its ancestors immutable.
func (c *Class) Freeze() {
	for _, class := range c.Order {
		if !class.frozen {
			class.frozen = true
			class.Annotations.Freeze()
			starlark.Tuple(class.values).Freeze()
		}
	}
}

// Hash hashes by identity.
func (c *Class) Hash() (uint32, error) { return identity(c), nil }

// Truth is always true.
func (c *Class) Truth() starlark.Bool { return true }

// Type returns "type".
func (c *Class) Type() string { return "type" }

func (c *Class) String() string {
	if c.Native {
		return "<class '" + strings.TrimPrefix(c.Name, "_") + "'>"
	}
	return "<class '__main__." + c.Outer + c.Name + "'>"
}

package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

// This file mirrors attributes.go of package interp.

// attribute compiles x.name.
func (c *compiler) attribute(x value, name string) value { return c.findAttribute(x, name, nil) }

// findAttribute compiles x.name, and gives fallback where there is none. A nil fallback traps there.
func (c *compiler) findAttribute(x value, name string, fallback value) value {
	missing := func() value { return c.alive(fallback) }
	return c.either(x, c.isObject, func(objects value) value {
		return c.groups(objects, c.lookupKey(name), func(part value, _ any) value {
			if class, ok := part.(*builtins.Class); ok {
				return c.classAttribute(class, name, missing)
			}
			return c.instanceAttribute(part, name, missing)
		})
	}, func(plain value) value { return c.plainAttribute(plain, name, fallback) })
}

// lookupKey groups the instances whose classes find the same things under a name, as those do that inherit a method.
func (c *compiler) lookupKey(name string) func(id int) any {
	type key struct {
		holder, getattr, setattr *builtins.Class
		hasBase                  bool
	}
	// Neighbours are mostly of one class, so the last answer is kept.
	var lastClass *builtins.Class
	var lastHasBase bool
	var lastKey any
	return func(id int) any {
		class, hasBase := c.classAt(id)
		if class == nil {
			return id
		}
		if class != lastClass || hasBase != lastHasBase {
			lastClass, lastHasBase = class, hasBase
			lastKey = key{class.Member(name).Owner, class.Member("__getattr__").Owner, class.Member("__setattr__").Owner, hasBase}
		}
		return lastKey
	}
}

func (c *compiler) classAttribute(class *builtins.Class, name string, missing func() value) value {
	if member := class.Member(name); member.Value != nil {
		return c.bound(member, name, class)
	}
	if builtins.Method(class.Kind, name) != nil {
		return c.newBound(interp.Standard().Operator("own_method"), starlark.String(name))
	}
	if v := class.Describes(name); v != nil {
		return v
	}
	return missing()
}

func (c *compiler) instanceAttribute(x value, name string, missing func() value) value {
	class := c.classOf(x)
	member := class.Member(name)
	inherited := func() value {
		if member.Value != nil {
			return c.bound(member, name, x)
		}
		if name == "__class__" {
			return c.typeOfInstance(x)
		}
		otherwise := missing
		if fallback := class.Special("__getattr__"); fallback != nil {
			otherwise = func() value { return c.invoke(fallback, x, starlark.String(name)) }
		}
		if !c.mayHold(x, c.overrides()) {
			return otherwise()
		}
		return c.ownAttributeOr(c.base(x), name, otherwise)
	}
	if member.Defines("__set__") {
		return inherited()
	}
	return c.ownField(x, name, inherited)
}

func (c *compiler) ownAttributeOr(x value, name string, missing func() value) value {
	return c.cases(c.hasAttribute(x, name), func(has value) value {
		if has == starlark.False {
			return missing()
		}
		return c.ownAttribute(x, name)
	})
}

// typeOfInstance returns the class of each instance that x can be, and None for any other value.
func (c *compiler) typeOfInstance(x value) value {
	return c.byClass(x, func(part value) value {
		if class := c.classOf(part); class != nil {
			return class
		}
		return starlark.None
	}, func(value) value { return starlark.None })
}

// plainAttribute is findAttribute for all but instances and classes.
func (c *compiler) plainAttribute(x value, name string, fallback value) value {
	// The usual case is a state or a row, which may be None. It needs no look at the library, which a .star file may never load.
	hasMethods := func(id int) bool { return id != ranges.NoneID && !builtins.HasFields(c.typeName(id)) }
	if f := c.factsOf(x); fallback == nil && !f.HasNumbers() && !f.Text && !slices.ContainsFunc(f.IDs, hasMethods) {
		return c.ownAttribute(x, name)
	}
	kind := c.typeOf(x)
	memberOf := func(kind string) builtins.Member {
		if builtins.HasFields(kind) || !c.frame.python && builtins.Method(kind, name) != nil {
			return builtins.Member{}
		}
		return interp.Standard().Member(kind, name)
	}
	switch f := c.factsOf(x); {
	case kind == "":
		return c.byKind(x, func(part value) value { return c.plainAttribute(part, name, fallback) })
	case kind == "number" && f.Ints.Some && f.Floats.Some:
		r := x.(*dynamic)
		as := func(f ranges.Facts) func() value {
			return func() value { return c.plainAttribute(c.narrow(*r, f), name, fallback) }
		}
		return c.choose(r.isInt, as(ranges.Facts{Ints: f.Ints}), as(ranges.Facts{Floats: f.Floats}))
	case kind == "number":
		kind = string(c.typeString(x).(starlark.String))
	}
	if member := memberOf(kind); member.Value != nil {
		return c.boundTo(member, name, x, func() value { return member.Owner })
	}
	if fallback == nil {
		return c.ownAttribute(x, name)
	}
	return c.ownAttributeOr(x, name, func() value { return fallback })
}

// byKind compiles f for each type that v can have. Ints and floats count as one.
func (c *compiler) byKind(v value, f func(part value) value) value {
	return c.groups(v, func(id int) any { return c.typeName(id) }, func(part value, key any) value {
		if key == nil {
			return c.cases(part, f) // numbers, and strings that are made from rolls
		}
		return f(part)
	})
}

// bound returns a member of a class as it is reached through self, which is an instance or a class.
func (c *compiler) bound(member builtins.Member, name string, self value) value {
	return c.boundTo(member, name, self, func() value {
		if class, ok := self.(*builtins.Class); ok {
			return class
		}
		return c.typeOfInstance(self)
	})
}

func (c *compiler) boundTo(member builtins.Member, name string, self value, class func() value) value {
	_, throughClass := self.(*builtins.Class)
	if member.TakesBase(name) {
		self = c.base(self)
	}
	switch {
	case member.Defines("__get__"):
		if throughClass {
			self = starlark.None
		}
		return c.invoke(member.Special("__get__"), member.Value, self, class())
	case !member.IsMethod(name):
		return member.Value
	case builtins.IsClassMethod(name):
		return c.newBound(member.Value, class())
	case !throughClass:
		return c.newBound(member.Value, self)
	case member.TakesBase(name):
		return c.newBound(interp.Standard().Operator("on_base"), member.Value)
	}
	return member.Value
}

func (c *compiler) newBound(function, self value) value {
	shape := shapes.Shape{Kind: shapes.Bound}
	if known, ok := function.(starlark.Callable); ok {
		shape.Class = known
	}
	return c.newObject(shape, []value{function, self})
}

func (c *compiler) superAttribute(after, self value, name string) value {
	ancestor, _ := after.(*builtins.Class)
	classAt := func(id int) *builtins.Class {
		if class, ok := c.byID[id].(*builtins.Class); ok {
			return class
		}
		class, _ := c.classAt(id)
		return class
	}
	return c.groups(self, func(id int) any {
		switch class := classAt(id); {
		case class == nil || !class.Inherits(ancestor):
			return nil
		case class == c.byID[id]:
			return id
		default:
			return class.MemberAfter(ancestor, name).Owner
		}
	}, func(part value, key any) value {
		if key == nil {
			c.fail()
		}
		if member := classAt(c.symbolsOf(part)[0]).MemberAfter(ancestor, name); member.Value != nil {
			return c.bound(member, name, part)
		}
		return c.ownAttribute(c.base(part), name)
	})
}

func (c *compiler) setAttribute(x value, name string, v value) {
	c.byLookup(x, name, func(part value, class *builtins.Class) {
		if class != nil && class.HasSpecial("__setattr__") {
			c.invoke(class.Special("__setattr__"), part, starlark.String(name), v)
		} else {
			c.storeAttribute(part, name, v)
		}
	})
}

// storeAttribute is object.__setattr__.
func (c *compiler) storeAttribute(x value, name string, v value) {
	c.byLookup(x, name, func(part value, class *builtins.Class) {
		if class == nil {
			c.setField(part, name, v)
		} else if member := class.Member(name); member.Defines("__set__") {
			c.invoke(member.Special("__set__"), member.Value, part, v)
		} else {
			c.putField(part, name, v)
		}
	})
}

// byLookup compiles f for each group of instances that treat a name alike, and with no class for other values.
func (c *compiler) byLookup(x value, name string, f func(part value, class *builtins.Class)) {
	keyOf := c.lookupKey(name)
	c.groups(x, func(id int) any {
		if class, _ := c.classAt(id); class == nil {
			return nil
		}
		return keyOf(id)
	}, func(part value, _ any) value {
		f(part, c.classOf(part))
		return starlark.None
	})
}

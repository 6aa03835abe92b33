package compile

import (
	"slices"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// Where cases.go compiles an operation for each symbol that a value can be, this file compiles it for
// each group of them. A method is thus inlined once for all the instances of a class.

// A trait says whether a symbol has some property.
type trait func(id int) bool

func itself(v value) value { return v }

func (c *compiler) ofKind(kinds ...shapes.Kind) trait {
	return func(id int) bool { return slices.Contains(kinds, shapes.Kind(c.typeName(id))) }
}

// isObject is the trait of instances and classes, whose operators are the library's.
func (c *compiler) isObject(id int) bool {
	kind := shapes.Kind(c.typeName(id))
	return kind == shapes.Instance || kind == shapes.Class
}

// classAt returns the class of a symbol that is an instance, and whether it has a base. It is nil for any other.
func (c *compiler) classAt(id int) (made *builtins.Class, hasBase bool) {
	var shape *shapes.Shape
	switch thing := c.byID[id].(type) {
	case *builtins.Instance:
		return thing.Class, thing.Base != nil
	case *object:
		shape = thing.Shape
	case *class:
		shape = &thing.Shape
	}
	if shape == nil || shape.Kind != shapes.Instance {
		return nil, false
	}
	return shape.Class.(*builtins.Class), len(shape.Names) > 0 && shape.Names[0] == shapes.BaseField
}

// classOf returns the class of the first symbol that v can be, or nil.
func (c *compiler) classOf(v value) *builtins.Class {
	ids := c.symbolsOf(v)
	if len(ids) == 0 {
		return nil
	}
	class, _ := c.classAt(ids[0])
	return class
}

// overrides is the trait of instances that have a base or one of the methods.
func (c *compiler) overrides(methods ...string) trait {
	return func(id int) bool {
		class, hasBase := c.classAt(id)
		return hasBase || class != nil && class.HasSpecial(methods...)
	}
}

// symbolsOf returns the ids of v, but gives none to a constant that no trait is about.
func (c *compiler) symbolsOf(v value) []int {
	switch v.(type) {
	case *dynamic, *object, *builtins.Instance, *builtins.Class, *builtins.Bound:
		return c.factsOf(v).IDs
	}
	return nil
}

// mayHold reports whether v can be a symbol with the trait.
func (c *compiler) mayHold(v value, has trait) bool { return slices.ContainsFunc(c.symbolsOf(v), has) }

// either compiles with for the trials in which v has the trait, and without for the rest.
func (c *compiler) either(v value, has trait, with, without func(part value) value) value {
	if !c.mayHold(v, has) {
		return without(v)
	}
	return c.groups(v, func(id int) any {
		if has(id) {
			return true
		}
		return nil
	}, func(part value, key any) value {
		if key == nil {
			return without(part)
		}
		return with(part)
	})
}

// byClass compiles object for the instances of each class and for each class itself, and plain for the rest.
func (c *compiler) byClass(v value, object, plain func(part value) value) value {
	type group struct {
		class   any
		hasBase bool
	}
	return c.either(v, c.isObject, func(objects value) value {
		return c.groups(objects, func(id int) any {
			if class, hasBase := c.classAt(id); class != nil {
				return group{class, hasBase}
			}
			return id
		}, func(part value, _ any) value { return object(part) })
	}, plain)
}

// groups compiles f for each set of v's symbols that have one key. Numbers and unknown strings have the key nil.
func (c *compiler) groups(v value, keyOf func(id int) any, f func(part value, key any) value) value {
	r, ok := v.(*dynamic)
	if !ok {
		if ids := c.symbolsOf(v); len(ids) > 0 {
			return f(v, keyOf(ids[0]))
		}
		return f(v, nil)
	}
	c.spend(len(r.IDs) / 8)
	// Mostly there is one group, as of an army's units, and that needs no sorting out.
	if len(r.IDs) > 0 && !r.HasNumbers() && !r.Text {
		key := keyOf(r.IDs[0])
		if !slices.ContainsFunc(r.IDs[1:], func(id int) bool { return keyOf(id) != key }) {
			return f(v, key)
		}
	}
	type group struct {
		key any
		ranges.Facts
	}
	rest := &group{Facts: ranges.Facts{Ints: r.Ints, Floats: r.Floats, Text: r.Text}}
	byKey := map[any]*group{nil: rest}
	all := []*group{rest}
	for _, id := range r.IDs {
		key := keyOf(id)
		if byKey[key] == nil {
			byKey[key] = &group{key: key}
			all = append(all, byKey[key])
		}
		byKey[key].IDs = append(byKey[key].IDs, id)
	}
	// The last group needs no test, so that is the one with the dearest.
	cost := func(g *group) int {
		if g.HasNumbers() || g.Text {
			return ir.MaxID
		}
		return len(g.IDs)
	}
	all = slices.DeleteFunc(all, func(g *group) bool { return cost(g) == 0 })
	if len(all) == 1 {
		return f(v, all[0].key)
	}
	slices.SortStableFunc(all, func(a, b *group) int { return cost(a) - cost(b) })
	node := c.node
	return c.firstOf(len(all), func(i int) ir.Value {
		if i == len(all)-1 {
			return ir.True
		}
		mask := ir.False
		for _, id := range all[i].IDs {
			mask = c.b.Or(mask, c.is(r, id))
		}
		return mask
	}, func(i int) value {
		c.node = node
		return f(c.narrow(*r, all[i].Facts), all[i].key)
	})
}

package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
)

// A variable is a local of a function, which may not have been assigned yet.
type variable struct {
	item, assigned slot
	key            variableKey
	// box, if set, is a state on the heap that stands in for the slots, since a function there has captured the variable.
	box value
}

// A variableKey names a variable of one inlined call.
type variableKey struct {
	context uint64
	name    *syntax.Ident
}

// A box's fields.
const (
	itemField     = "item"
	assignedField = "assigned"
)

func (c *compiler) newVariable(f *frame, binding *resolve.Binding) variable {
	key := variableKey{f.context, binding.First}
	if binding.Scope != resolve.Cell || !c.hints.boxed[key] {
		return variable{item: c.newSlot(nil), assigned: c.newSlot(starlark.False), key: key}
	}
	shape := shapes.Shape{Kind: shapes.State, Size: 2, Names: []string{assignedField, itemField}}
	site := c.site(siteKey{context: contextOf(f.context, binding.First), kind: shapes.State, names: "box"})
	return variable{key: key, box: c.newOnHeap(site, shape, []value{starlark.False})}
}

func (c *compiler) get(v *variable) value {
	if v.box != nil {
		c.require(c.truth(c.attribute(v.box, assignedField)))
		return c.attribute(v.box, itemField)
	}
	if v.assigned.merged != starlark.True {
		c.require(c.truth(c.read(&v.assigned)))
	}
	return c.read(&v.item)
}

func (c *compiler) set(v *variable, item value) {
	if v.box != nil {
		c.setField(v.box, itemField, item)
		c.setField(v.box, assignedField, starlark.True)
		return
	}
	c.write(&v.item, item)
	c.write(&v.assigned, starlark.True)
}

func (c *compiler) variable(name *syntax.Ident) *variable {
	binding := name.Binding.(*resolve.Binding)
	if binding.Scope == resolve.Free {
		return c.frame.captured[binding.Index]
	}
	return &c.frame.locals[binding.Index]
}

func (c *compiler) lookUp(name *syntax.Ident) value {
	switch binding := name.Binding.(*resolve.Binding); binding.Scope {
	case resolve.Global:
		return c.alive(c.frame.file.values[binding.Index])
	case resolve.Predeclared:
		return c.frame.sources.names[name.Name]
	case resolve.Universal:
		return starlark.Universe[name.Name]
	case resolve.Free:
		if c.frame.captured == nil || c.frame.captured[binding.Index] == nil {
			return c.alive(c.frame.free[binding.Index])
		}
	}
	return c.get(c.variable(name))
}

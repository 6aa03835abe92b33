package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/tree"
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
	binding *tree.Binding
}

// A box's fields.
const (
	itemField     = "item"
	assignedField = "assigned"
)

func (c *compiler) newVariable(f *frame, binding *tree.Binding) *variable {
	key := variableKey{f.context, binding}
	if binding.Scope != tree.Cell || !c.hints.boxed[key] {
		return &variable{item: c.newSlot(nil), assigned: c.newSlot(starlark.False), key: key}
	}
	shape := shapes.Shape{Kind: shapes.State, Size: 2, Names: []string{assignedField, itemField}}
	site := c.site(siteKey{context: c.heapContext(f, binding), kind: shapes.State, names: "box"})
	return &variable{key: key, box: c.newOnHeap(site, shape, []value{starlark.False})}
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

// unset is del.
func (c *compiler) unset(v *variable) {
	if v.box != nil {
		c.setField(v.box, assignedField, starlark.False)
	} else {
		c.write(&v.assigned, starlark.False)
	}
}

// variable returns one that the trial has made. Any other is frozen, and so traps.
func (c *compiler) variable(name *tree.Name) *variable {
	switch binding := name.Binding; {
	case binding.Scope == tree.Local || binding.Scope == tree.Cell:
		return c.frame.locals[binding.Index]
	case binding.Scope != tree.Free || c.frame.captured == nil || c.frame.captured[binding.Index] == nil:
		c.fail()
	}
	return c.frame.captured[name.Binding.Index]
}

func (c *compiler) lookUp(name *tree.Name) value {
	switch binding := name.Binding; binding.Scope {
	case tree.Global, tree.Builtin:
		return c.alive(c.frame.module.Value(binding))
	case tree.Free:
		if c.frame.captured == nil || c.frame.captured[binding.Index] == nil {
			return c.alive(c.frame.free[binding.Index])
		}
	}
	return c.get(c.variable(name))
}

package compile

import (
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/tree"
)

// A closure is a function with its surroundings. Those made in a trial capture variables.
//
// Most exist only in the compiler. One that outlives the pass of a loop that made it, such as a callback
// in a queue of events, goes to the heap. Its cells there hold the boxes of its variables, or the values
// that it takes from a function made while loading, and then its defaults. Its class says which is which.
type closure struct {
	*environment
	captured []*variable // nil for one that the environment holds
}

// newClosure makes a function inside a trial.
func (c *compiler) newClosure(node tree.Node, code *tree.Function) *object {
	outer := c.frame
	env := &environment{Function: code, module: outer.module, free: make([]value, len(code.Captures))}
	if generator, ok := node.(*tree.Generator); ok {
		env.generator, env.stream = generator, outer.stream
	}
	for _, p := range code.Params {
		var fallback value
		if p.Default != nil {
			fallback = c.eval(p.Default)
		}
		env.defaults = append(env.defaults, fallback)
	}
	made := &closure{env, make([]*variable, len(code.Captures))}
	kinds := make([]string, len(code.Captures))
	for i, binding := range code.Captures {
		switch {
		case binding.Scope != tree.Free:
			made.captured[i] = outer.locals[binding.Index]
		case outer.captured != nil && outer.captured[binding.Index] != nil:
			made.captured[i] = outer.captured[binding.Index]
		default:
			env.free[i], kinds[i] = outer.free[binding.Index], "value"
		}
	}
	c.node = node
	shape := shapes.Shape{Kind: shapes.Function, Names: kinds}
	key := c.siteKeyOf(shape)
	if !c.hints.onHeap[key] {
		fn := c.inColumns(c.site(key), shape)
		fn.closure = made
		return fn
	}
	cells := c.cellsOf(made)
	shape.Size = len(cells)
	if env.generator == nil {
		key = c.heapKey(key)
	} else {
		key.context = contextOf(key.context, env.stream) // a class has one closure, and so one stream
	}
	fn := c.newOnHeap(c.site(key), shape, cells)
	fn.class.closure = made
	return fn
}

// cellsOf returns what a closure keeps on the heap. It starts the compilation again if a variable needs a box.
func (c *compiler) cellsOf(made *closure) (cells []value) {
	allBoxed := true
	for i, v := range made.captured {
		if v == nil {
			cells = append(cells, c.alive(made.free[i]))
			continue
		}
		if v.box == nil {
			c.hints.boxed[v.key], allBoxed = true, false
		}
		cells = append(cells, v.box)
	}
	if !allBoxed {
		c.abandon(errRestart)
	}
	for _, fallback := range made.defaults {
		if fallback != nil {
			cells = append(cells, fallback)
		}
	}
	return cells
}

// closureOf returns the closure of a function that was made in the trial.
func (c *compiler) closureOf(fn *object) *closure {
	if fn.class == nil {
		return fn.closure
	}
	example := fn.class.closure
	env := new(*example.environment)
	env.free = make([]value, len(example.captured))
	env.defaults = make([]value, len(example.defaults))
	loaded := &closure{env, make([]*variable, len(example.captured))}
	for i, v := range example.captured {
		if v == nil {
			env.free[i] = c.cell(fn, i)
		} else {
			loaded.captured[i] = &variable{box: c.cell(fn, i)}
		}
	}
	next := len(example.captured)
	for i, fallback := range example.defaults {
		if fallback != nil {
			env.defaults[i] = c.cell(fn, next)
			next++
		}
	}
	return loaded
}

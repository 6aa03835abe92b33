package compile

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

func (c *compiler) block(stmts []tree.Stmt) {
	entry := c.at
	for i, s := range stmts {
		if c.at != entry {
			c.at = c.under(c.at, func() { c.block(stmts[i:]) })
			return
		}
		c.statement(s)
	}
}

func (c *compiler) statement(stmt tree.Stmt) {
	c.spend(1)
	c.node = stmt
	if !c.frame.library {
		c.moveTo(stmt.Pos())
	}
	switch s := stmt.(type) {
	case *tree.Evaluate:
		c.eval(s.X)
	case *tree.Assign:
		c.assignAll(s)
	case *tree.Update:
		c.update(s)
	case *tree.If:
		var otherwise func()
		if len(s.Else) > 0 {
			otherwise = func() { c.block(s.Else) }
		}
		c.branch(c.test(s.Cond), func() { c.block(s.Then) }, otherwise)
	case *tree.While:
		c.withElse(s.Body, s.Else, func(body func(leave func())) { c.whileLoop(s, func() { body(c.leaveLoop) }) })
	case *tree.For:
		c.forLoop(s)
	case *tree.Return:
		c.leaveFunction(c.eval(s.X))
	case *tree.Break:
		c.breakOut()
	case *tree.Continue:
		c.loop.continues = append(c.loop.continues, c.at)
		c.at = nil
	case *tree.Def:
		c.define(s)
	case *tree.Class:
		c.refuse("this class is defined while the trial runs", "move it to the top level of the file")
	case *tree.Delete:
		c.delete(s.Target)
	case *tree.Assert:
		c.require(c.test(s.Cond))
	case *tree.Raise:
		c.fail()
	case *tree.Import:
		c.importModule(s)
	}
}

func (c *compiler) forLoop(s *tree.For) {
	items := c.eval(s.Iterable)
	c.node = s
	w := c.walkHere()
	items = c.plainIterable(items)
	c.withElse(s.Body, s.Else, func(body func(leave func())) {
		c.forEach(w, items, func(item value, leave func()) {
			c.assign(s.Target, item)
			body(leave)
		})
	})
}

// withElse compiles a loop statement. Loop compiles the passes, and tells each how to leave.
func (c *compiler) withElse(body, otherwise []tree.Stmt, loop func(pass func(leave func()))) {
	broke := c.newSlot(starlark.False)
	loop(func(leave func()) {
		c.tick()
		c.breakOut = func() {
			if len(otherwise) > 0 {
				c.write(&broke, starlark.True)
			}
			leave()
		}
		c.block(body)
	})
	if len(otherwise) > 0 {
		c.at = c.under(c.at, func() {
			c.branch(c.b.Not(c.truth(c.read(&broke))), func() { c.block(otherwise) }, nil)
		})
	}
}

// tick counts a pass of a loop of the rules.
func (c *compiler) tick() {
	if !c.frame.library {
		c.b.Tick(c.at.mask)
	}
}

func (c *compiler) leaveFunction(result value) {
	if c.loopStart > c.frame.result.serial {
		result = c.promote(result, map[*object]bool{})
	}
	c.write(&c.frame.result, result)
	if c.loop != nil {
		c.write(&c.frame.returned, starlark.True)
	}
	c.frame.returns++
	c.at = nil
}

func (c *compiler) define(s *tree.Def) {
	decorators := c.evalAll(s.Decorators)
	var fn value = c.newClosure(s, s.Function)
	for i := len(decorators) - 1; i >= 0; i-- {
		c.node = s.Decorators[i]
		fn = c.invoke(decorators[i], fn)
	}
	c.assign(s.Name, fn)
}

// importModule compiles an import inside a function, which can only be of the library.
func (c *compiler) importModule(s *tree.Import) {
	module := interp.Standard().Module(s.Module)
	if module == nil || s.IsLoad || s.Module[0] == '_' && !c.frame.library || s.NamesPackage() {
		c.fail()
	}
	if s.Whole != nil {
		c.assign(s.Whole, module)
	}
	for _, member := range s.Members {
		c.assign(member.To, c.attribute(module, member.From))
	}
}

// assignAll spares "a, b = b, a" its tuple.
func (c *compiler) assignAll(s *tree.Assign) {
	left, right := fixedParts(s.Targets[0]), fixedParts(s.X)
	if len(s.Targets) == 1 && len(left) > 0 && len(left) == len(right) {
		for i, item := range c.evalAll(right) {
			c.assign(left[i], item)
		}
		return
	}
	v := c.eval(s.X)
	for _, target := range s.Targets {
		c.assign(target, v)
	}
}

// fixedParts returns the items of a tuple or a list that is written out with no star.
func fixedParts(e tree.Expr) []tree.Expr {
	if display, ok := e.(*tree.Display); ok && display.Kind != tree.Set && display.Star() < 0 {
		return display.Items
	}
	return nil
}

func (c *compiler) assign(target tree.Expr, v value) {
	switch t := target.(type) {
	case *tree.Name:
		c.set(c.variable(t), v)
	case *tree.Attribute:
		x := c.eval(t.X)
		c.node = t
		c.setAttribute(x, t.Name, v)
	case *tree.Index:
		x, index := c.eval(t.X), c.eval(t.Y)
		c.node = t
		c.setIndex(x, index, v)
	case *tree.Slice:
		c.operator("set_slice", append(c.sliceParts(t), v)...)
	case *tree.Starred:
		c.assign(t.X, v)
	case *tree.Display:
		c.node = t
		for i, item := range c.unpackTargets(c.plainIterable(v), t) {
			c.assign(t.Items[i], item)
		}
	}
}

// unpackTargets returns a value for each of the targets.
func (c *compiler) unpackTargets(iterable value, targets *tree.Display) []value {
	n, star := len(targets.Items), targets.Star()
	if star < 0 {
		return c.unpack(iterable, n)
	}
	list := c.library("builtin_list", iterable)
	after := n - 1 - star
	end := c.arithmetic(syntax.MINUS, c.length(list), integer(after))
	c.require(c.order(syntax.LE, integer(star), end))
	items := make([]value, n)
	for i := range items {
		switch {
		case i < star:
			items[i] = c.index(list, integer(i))
		case i == star:
			items[i] = c.slice(list, integer(star), end, starlark.None)
		default:
			items[i] = c.index(list, integer(i-n))
		}
	}
	return items
}

// unpack returns the items of an iterable that must have n.
func (c *compiler) unpack(iterable value, n int) []value {
	sequence := c.sequence(iterable)
	c.require(c.equal(c.length(sequence), integer(n)))
	c.spend(4 * n)
	items := make([]value, n)
	for i := range items {
		items[i] = c.index(sequence, integer(i))
	}
	return items
}

// update compiles += and its like.
func (c *compiler) update(s *tree.Update) {
	apply := func(old value) value {
		y := c.eval(s.X)
		c.node = s
		result := c.inPlace(s.Op, old, y)
		c.node = s
		c.checkOrderIsFree(s, result)
		return result
	}
	switch t := s.Target.(type) {
	case *tree.Name:
		c.assign(t, apply(c.eval(t)))
	case *tree.Attribute:
		x := c.eval(t.X)
		c.node = t
		c.setAttribute(x, t.Name, apply(c.attribute(x, t.Name)))
	case *tree.Index:
		x, index := c.eval(t.X), c.eval(t.Y)
		c.node = t
		c.setIndex(x, index, apply(c.index(x, index)))
	}
}

func (c *compiler) delete(target tree.Expr) {
	switch t := target.(type) {
	case *tree.Name:
		c.eval(t)
		c.unset(c.variable(t))
	case *tree.Attribute:
		x := c.eval(t.X)
		c.node = t
		c.operator("delete_attribute", x, starlark.String(t.Name))
	case *tree.Index:
		x, index := c.eval(t.X), c.eval(t.Y)
		c.node = t
		c.operator("delete_item", x, index)
	case *tree.Slice:
		c.operator("delete_slice", c.sliceParts(t)...)
	}
}

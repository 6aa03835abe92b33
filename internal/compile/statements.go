package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
)

func (c *compiler) block(stmts []syntax.Stmt) {
	entry := c.at
	for i, s := range stmts {
		if c.at != entry {
			c.at = c.under(c.at, func() { c.block(stmts[i:]) })
			return
		}
		c.statement(s)
	}
}

func (c *compiler) statement(stmt syntax.Stmt) {
	c.spend(1)
	c.node = stmt
	if !c.frame.library {
		c.moveTo(startOf(stmt))
	}
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		c.eval(s.X)
	case *syntax.AssignStmt:
		if s.Op == syntax.EQ {
			c.assignFrom(s.LHS, s.RHS)
		} else {
			c.update(s)
		}
	case *syntax.IfStmt:
		var otherwise func()
		if len(s.False) > 0 {
			otherwise = func() { c.block(s.False) }
		}
		c.branch(c.test(s.Cond), func() { c.block(s.True) }, otherwise)
	case *syntax.WhileStmt:
		c.whileLoop(s)
	case *syntax.ForStmt:
		items := c.eval(s.X)
		c.node = s
		c.forEach(items, func(item value) {
			c.assign(s.Vars, item)
			c.block(s.Body)
		})
	case *syntax.ReturnStmt:
		var result value = starlark.None
		if s.Result != nil {
			result = c.eval(s.Result)
		}
		c.leaveFunction(result)
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			c.leaveLoop()
		case syntax.CONTINUE:
			c.loop.continues = append(c.loop.continues, c.at)
			c.at = nil
		}
	case *syntax.DefStmt:
		c.assign(s.Name, c.newClosure(s, s.Function.(*resolve.Function)))
	}
}

// startOf returns a position on a statement's first line. It spares syntax.Start, which walks to the end of a block.
func startOf(stmt syntax.Stmt) syntax.Position {
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		return s.OpPos
	case *syntax.IfStmt:
		return s.If
	case *syntax.ForStmt:
		return s.For
	case *syntax.WhileStmt:
		return s.While
	case *syntax.ReturnStmt:
		if !s.Return.IsValid() { // it stands for a lambda's body
			return syntax.Start(s.Result)
		}
		return s.Return
	}
	return syntax.Start(stmt)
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

// targets returns the parts of a tuple or list expression.
func targets(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := unparen(e).(type) {
	case *syntax.TupleExpr:
		return e.List, true
	case *syntax.ListExpr:
		return e.List, true
	}
	return nil, false
}

func unparen(e syntax.Expr) syntax.Expr {
	for {
		paren, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// assignFrom spares "a, b = b, a" its tuple.
func (c *compiler) assignFrom(target, source syntax.Expr) {
	left, _ := targets(target)
	right, _ := targets(source)
	if len(left) == 0 || len(left) != len(right) {
		c.assign(target, c.eval(source))
		return
	}
	for i, item := range c.evalAll(right) {
		c.assign(left[i], item)
	}
}

func (c *compiler) assign(target syntax.Expr, v value) {
	switch t := unparen(target).(type) {
	case *syntax.Ident:
		c.set(c.variable(t), v)
	case *syntax.DotExpr:
		c.setField(c.eval(t.X), t.Name.Name, v)
	case *syntax.IndexExpr:
		x, index := c.eval(t.X), c.eval(t.Y)
		c.node = t
		c.setIndex(x, index, v)
	default:
		parts, _ := targets(t)
		c.node = t
		for i, item := range c.unpack(v, len(parts)) {
			c.assign(parts[i], item)
		}
	}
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
func (c *compiler) update(s *syntax.AssignStmt) {
	apply := func(old value) value {
		y := c.eval(s.RHS)
		c.node = s
		return c.inPlace(s.Op-syntax.PLUS_EQ+syntax.PLUS, old, y)
	}
	switch t := unparen(s.LHS).(type) {
	case *syntax.Ident:
		c.assign(t, apply(c.eval(t)))
	case *syntax.DotExpr:
		x := c.eval(t.X)
		c.setField(x, t.Name.Name, apply(c.attribute(x, t.Name.Name)))
	case *syntax.IndexExpr:
		x, index := c.eval(t.X), c.eval(t.Y)
		c.node = t
		c.setIndex(x, index, apply(c.index(x, index)))
	}
}

// inPlace is binary, except that += changes a list and |= a dict.
func (c *compiler) inPlace(op syntax.Token, x, y value) value {
	changed, method := shapes.List, "list_extend"
	if op == syntax.PIPE {
		changed, method = shapes.Dict, "dict_update"
	}
	if op != syntax.PLUS && op != syntax.PIPE || !c.mayBe(x, changed) {
		return c.binary(op, x, y)
	}
	return c.cases(x, func(x value) value {
		return c.cases(y, func(y value) value {
			if c.typeOf(x) != string(changed) || op == syntax.PIPE && (c.typeOf(y) != string(shapes.Dict) || asTally(x) != nil || asTally(y) != nil) {
				return c.binary(op, x, y)
			}
			c.library(method, x, y)
			return x
		})
	})
}

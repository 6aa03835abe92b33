package compile

import (
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

func (c *compiler) eval(expr syntax.Expr) value {
	c.spend(1)
	switch e := expr.(type) {
	case *syntax.Ident:
		return c.lookUp(e)
	case *syntax.Literal:
		return literal(e)
	case *syntax.ParenExpr:
		return c.eval(e.X)
	case *syntax.CallExpr:
		return c.evalCall(e)
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			return c.shortCircuit(e)
		}
		x, y := c.eval(e.X), c.eval(e.Y)
		c.node = e
		return c.binary(e.Op, x, y)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return boolean(c.test(e))
		}
		return c.unary(e.Op, c.eval(e.X))
	case *syntax.CondExpr:
		return c.choose(c.test(e.Cond), func() value { return c.eval(e.True) }, func() value { return c.eval(e.False) })
	case *syntax.DotExpr:
		x := c.eval(e.X)
		c.node = e
		return c.attribute(x, e.Name.Name)
	case *syntax.IndexExpr:
		x, index := c.eval(e.X), c.eval(e.Y)
		c.node = e
		return c.index(x, index)
	case *syntax.SliceExpr:
		parts := c.evalAll([]syntax.Expr{e.X, e.Lo, e.Hi, e.Step})
		c.node = e
		return c.slice(parts[0], parts[1], parts[2], parts[3])
	case *syntax.TupleExpr:
		items := c.evalAll(e.List)
		c.node = e
		return c.newTuple(items)
	case *syntax.ListExpr:
		items := c.evalAll(e.List)
		c.node = e
		return c.newList(items)
	case *syntax.DictExpr:
		return c.dictLiteral(e)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.LambdaExpr:
		return c.newClosure(e, e.Function.(*resolve.Function))
	}
	return starlark.None // a part of a slice that was left out
}

func (c *compiler) evalAll(exprs []syntax.Expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		values[i] = c.eval(e)
	}
	return values
}

func literal(e *syntax.Literal) value {
	switch v := e.Value.(type) {
	case int64:
		return starlark.MakeInt64(v)
	case *big.Int:
		return starlark.MakeBigInt(v)
	case float64:
		return starlark.Float(v)
	}
	if e.Token == syntax.BYTES {
		return starlark.Bytes(e.Value.(string))
	}
	return starlark.String(e.Value.(string))
}

func (c *compiler) dictLiteral(e *syntax.DictExpr) value {
	c.node = e
	d := c.newCollection(shapes.Dict)
	for _, entry := range e.List {
		entry := entry.(*syntax.DictEntry)
		key, item := c.eval(entry.Key), c.eval(entry.Value)
		c.node = entry
		if _, constant := key.(starlark.Value); constant && d.class != nil && c.allLiteralKeys(e) {
			c.storeKey(d, key, item) // distinct by inspection, which spares a load
			continue
		}
		c.require(c.b.Not(c.contains(d, key)))
		c.storeKey(d, key, item)
	}
	return d
}

// allLiteralKeys reports whether a dict's keys are all different string literals.
func (c *compiler) allLiteralKeys(e *syntax.DictExpr) bool {
	seen := map[any]bool{}
	for _, entry := range e.List {
		key, ok := entry.(*syntax.DictEntry).Key.(*syntax.Literal)
		if !ok || key.Token != syntax.STRING || seen[key.Value] {
			return false
		}
		seen[key.Value] = true
	}
	return true
}

// test returns the trials in which an expression is true.
func (c *compiler) test(expr syntax.Expr) ir.Value {
	switch e := unparen(expr).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return c.b.Not(c.test(e.X))
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			left, right := c.test(e.X), ir.False
			c.unlessDecided(e.Op, left, func() { right = c.test(e.Y) })
			return c.connect(e.Op, left, right)
		}
	}
	return c.truth(c.eval(expr))
}

// unlessDecided compiles the right side of "and" or "or" for the trials that need it.
func (c *compiler) unlessDecided(op syntax.Token, left ir.Value, right func()) (undecided *path) {
	if op == syntax.OR {
		left = c.b.Not(left)
	}
	if left == ir.True {
		right()
		return c.at
	}
	undecided, _ = c.split(left)
	c.under(undecided, right)
	return undecided
}

func (c *compiler) connect(op syntax.Token, left, right ir.Value) ir.Value {
	if op == syntax.AND {
		return c.b.And(left, right)
	}
	return c.b.Or(left, right)
}

func (c *compiler) shortCircuit(e *syntax.BinaryExpr) value {
	x := c.eval(e.X)
	left := c.truth(x)
	var y value
	undecided := c.unlessDecided(e.Op, left, func() { y = c.eval(e.Y) })
	switch {
	case undecided == c.at:
		return y
	case y == nil:
		return x
	case c.typeOf(x) == "bool" && c.typeOf(y) == "bool":
		return boolean(c.connect(e.Op, left, c.truth(y)))
	}
	// Where x is the result its truth is known, so "x or 0" is never None.
	kept := c.lift(x)
	kept.Facts = kept.Without(func(id int) bool {
		v := c.constant(id)
		return v != nil && bool(v.Truth()) == (e.Op == syntax.AND)
	})
	return c.alive(c.pick(undecided.mask, y, c.settle(&kept)))
}

// truth returns the trials in which v counts as true.
func (c *compiler) truth(v value) ir.Value {
	switch v := v.(type) {
	case starlark.Value:
		return maskOf(bool(v.Truth()))
	case *object:
		if !c.mayBe(v, shapes.List, shapes.Tuple, shapes.Dict, shapes.Set, shapes.Range) {
			return ir.True
		}
		return c.notEmpty(v)
	}
	r := v.(*dynamic)
	if r.truth != 0 {
		return r.truth
	}
	falsy := ir.False
	for _, id := range r.IDs {
		constant := c.constant(id)
		if constant == nil && c.mayBe(c.symbol(id, r.col), shapes.List, shapes.Tuple, shapes.Dict, shapes.Set, shapes.Range) {
			return c.holds(r, c.truth)
		}
		if constant != nil && !constant.Truth() {
			falsy = c.b.Or(falsy, c.is(r, id))
		}
	}
	if r.Text {
		falsy = c.b.Or(falsy, c.is(r, c.id(starlark.String(""))))
	}
	if r.Numbers().Has(0) {
		falsy = c.b.Or(falsy, c.b.Binary(ir.Equal, r.col, c.b.Constant(0)))
	}
	return c.b.Not(falsy)
}

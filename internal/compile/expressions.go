package compile

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

func (c *compiler) eval(expr tree.Expr) value {
	if c.request.Solving && !c.hints.keepsOrder {
		return c.evalForSolver(expr)
	}
	return c.evalByKind(expr)
}

func (c *compiler) evalByKind(expr tree.Expr) value {
	c.spend(1)
	switch e := expr.(type) {
	case *tree.Name:
		return c.lookUp(e)
	case *tree.Literal:
		return e.Value
	case *tree.Call:
		return c.evalCall(e)
	case *tree.Logical:
		return c.shortCircuit(e)
	case *tree.Binary:
		x, y := c.eval(e.X), c.eval(e.Y)
		c.node = e
		return c.operate(e.Op, x, y)
	case *tree.Compare:
		return c.chain(c.eval(e.X), e.Links)
	case *tree.Unary:
		if e.Op == syntax.NOT {
			return boolean(c.test(e))
		}
		x := c.eval(e.X)
		c.node = e
		return c.operateOnOne(e.Op, x)
	case *tree.Conditional:
		return c.choose(c.test(e.Cond), func() value { return c.eval(e.True) }, func() value { return c.eval(e.False) })
	case *tree.Walrus:
		v := c.eval(e.X)
		c.assign(e.Target, v)
		return v
	case *tree.Attribute:
		x := c.eval(e.X)
		c.node = e
		return c.attribute(x, e.Name)
	case *tree.Super:
		class, self := c.eval(e.Class), c.eval(e.Self)
		c.node = e
		return c.superAttribute(class, self, e.Name)
	case *tree.Index:
		x, index := c.eval(e.X), c.eval(e.Y)
		c.node = e
		return c.index(x, index)
	case *tree.Slice:
		parts := c.sliceParts(e)
		return c.slice(parts[0], parts[1], parts[2], parts[3])
	case *tree.Display:
		return c.display(e)
	case *tree.DictDisplay:
		return c.dictDisplay(e)
	case *tree.Comprehension:
		return c.comprehension(e)
	case *tree.Generator:
		return c.newGenerator(e)
	case *tree.Lambda:
		return c.newClosure(e, e.Function)
	case *tree.FString:
		return c.joinText(c.evalAll(e.Parts))
	}
	e := expr.(*tree.Field)
	x, spec := c.eval(e.X), c.eval(e.Spec)
	c.node = e
	return c.operator("field", x, starlark.String(e.Conversion), spec)
}

func (c *compiler) evalAll(exprs []tree.Expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		values[i] = c.eval(e)
	}
	return values
}

func (c *compiler) sliceParts(e *tree.Slice) []value {
	parts := c.evalAll([]tree.Expr{e.X, e.Lo, e.Hi, e.Step})
	c.node = e
	return parts
}

// joinText joins the parts of an f-string. If nothing reads the text, it is never made.
func (c *compiler) joinText(parts []value) value {
	return c.perTrial(givesText, parts, func(texts starlark.Tuple) starlark.Value {
		var joined strings.Builder
		for _, part := range texts {
			text, _ := starlark.AsString(part)
			joined.WriteString(text)
		}
		if joined.Len() > builtins.MaxItems {
			return nil
		}
		return starlark.String(joined.String())
	})
}

// test returns the trials in which an expression is true.
func (c *compiler) test(expr tree.Expr) ir.Value {
	switch e := expr.(type) {
	case *tree.Unary:
		if e.Op == syntax.NOT {
			return c.b.Not(c.test(e.X))
		}
	case *tree.Logical:
		left, right := c.test(e.X), ir.False
		c.unlessDecided(e.Op, left, func() { right = c.test(e.Y) })
		return c.connect(e.Op, left, right)
	}
	v := c.eval(expr)
	c.node = expr
	return c.truth(v)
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

func (c *compiler) shortCircuit(e *tree.Logical) value {
	x := c.eval(e.X)
	c.node = e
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
		return v != nil && v.Type() != builtins.InstanceType && bool(v.Truth()) == (e.Op == syntax.AND)
	})
	return c.alive(c.pick(undecided.mask, y, c.settle(&kept)))
}

// truth returns the trials in which v counts as true.
func (c *compiler) truth(v value) ir.Value {
	if hasOwn := c.overrides("__bool__", "__len__"); c.mayHold(v, hasOwn) {
		return c.truth(c.either(v, hasOwn, func(o value) value { return c.operator("truth", o) },
			func(plain value) value { return boolean(c.truth(plain)) }))
	}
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

package compile

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/interp"
	"github.com/swingset/swingset/internal/lang/tree"
)

// chain compiles comparisons as the rules write them, from the operand x on.
func (c *compiler) chain(x value, links []*tree.Link) value {
	y := c.eval(links[0].Y)
	c.node = links[0]
	result := c.link(links[0], x, y)
	if len(links) == 1 {
		return result
	}
	holds := c.truth(result)
	if c.typeOf(result) == "bool" {
		result = starlark.False
	}
	return c.choose(holds, func() value { return c.chain(y, links[1:]) }, func() value { return result })
}

func (c *compiler) link(link *tree.Link, x, y value) value {
	var holds ir.Value
	switch op := link.Op; {
	case op == syntax.IS:
		holds = c.isIdentical(x, y)
	case op == syntax.IN:
		holds = c.contains(y, x)
	case op != syntax.EQL && op != syntax.NEQ:
		return c.compareObjects(op, x, y)
	case c.comparesByMethod(x, y) && !c.areSortedConstants(x, y) && !c.frame.isForm():
		return c.compareObjects(op, x, y)
	default:
		return c.comparePlain(op, x, y) // which is how forms compare the items of containers
	}
	if link.Negated {
		holds = c.b.Not(holds)
	}
	return boolean(holds)
}

func (c *compiler) comparePlain(op syntax.Token, x, y value) value {
	switch op {
	case syntax.EQL:
		return boolean(c.equal(x, y))
	case syntax.NEQ:
		return boolean(c.b.Not(c.equal(x, y)))
	case syntax.GT:
		return boolean(c.order(syntax.LT, y, x))
	case syntax.GE:
		return boolean(c.order(syntax.LE, y, x))
	}
	return boolean(c.order(op, x, y))
}

// compareObjects compiles a comparison that may be up to the class of an operand.
func (c *compiler) compareObjects(op syntax.Token, x, y value) value {
	plain := func(x, y value) value { return c.comparePlain(op, x, y) }
	return c.forPairs(x, y, func(x, y value) value {
		if (op == syntax.EQL || op == syntax.NEQ) && !c.comparesByMethod(x, y) {
			return plain(x, y)
		}
		return c.operator("compare", symbolOf(op), x, y)
	}, plain)
}

// comparesByMethod reports whether == may be up to the class of an operand.
func (c *compiler) comparesByMethod(x, y value) bool {
	has := c.overrides("__eq__", "__ne__")
	return c.mayHold(x, has) || c.mayHold(y, has)
}

// hasOwnEquality is the trait of instances whose == the rules define, and which may therefore do anything.
func (c *compiler) hasOwnEquality(id int) bool {
	class, _ := c.classAt(id)
	if class == nil {
		return false
	}
	method, isFunction := class.Special("__eq__").(*interp.Function)
	return class.HasSpecial("__ne__") || class.HasSpecial("__eq__") && !(isFunction && method.Module.IsLibrary)
}

// areSortedConstants reports whether both can only be constants that equality.go can sort into classes of equals.
func (c *compiler) areSortedConstants(x, y value) bool {
	for _, v := range []value{x, y} {
		f := c.factsOf(v)
		if f.HasNumbers() || f.Text || c.mayHold(v, func(id int) bool { return c.constant(id) == nil || c.hasOwnEquality(id) }) {
			return false
		}
	}
	return true
}

// isIdentical compiles "x is y".
func (c *compiler) isIdentical(x, y value) ir.Value {
	isMadeTuple := func(id int) bool { return c.constant(id) == nil && c.typeName(id) == string(shapes.Tuple) }
	if c.mayHold(x, isMadeTuple) && c.mayBe(y, shapes.Tuple) || c.mayHold(y, isMadeTuple) && c.mayBe(x, shapes.Tuple) {
		return c.truth(c.byKind(x, func(x value) value {
			return c.byKind(y, func(y value) value {
				if c.mayBe(x, shapes.Tuple) && c.mayBe(y, shapes.Tuple) {
					return c.library("identical_tuples", x, y)
				}
				return boolean(c.isIdentical(x, y))
			})
		}))
	}
	same, a, b := c.same(x, y), c.lift(x), c.lift(y)
	if !a.HasNumbers() || !b.HasNumbers() {
		return same
	}
	typesDiffer := c.b.Merge(a.isInt, c.b.Not(b.isInt), b.isInt)
	return c.b.AndNot(same, c.b.And(c.isNumberIn(&a), typesDiffer))
}

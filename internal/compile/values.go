package compile

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/ir"
)

// A value is a starlark.Value (a constant, and frozen), a *rolled or an *object.
// Nil stands for no value at all: no lane can get there.
type value = any

// A rolled value differs between lanes.
type rolled struct {
	facts
	col    ir.Value // numbers and boxed things; 0 if truth is set
	truth  ir.Value // a bool may be just the mask of the lanes in which it is true
	isInt  ir.Value // the lanes whose number, if they hold one, is an int
	origin *origin  // set if it may still be what a loop's earlier pass left
	growth growth
}

func maskOf(yes bool) ir.Value {
	if yes {
		return ir.True
	}
	return ir.False
}

func boolean(mask ir.Value) value {
	if mask < 0 {
		return starlark.Bool(mask == ir.True)
	}
	return &rolled{facts: facts{ids: boolIDs}, truth: mask}
}

func integer(n int) value { return starlark.MakeInt(n) }

// ints returns the column as whole numbers within s.
func (c *compiler) ints(col ir.Value, s span) value {
	return c.settle(&rolled{facts: facts{ints: s}, col: col, isInt: ir.True})
}

func (c *compiler) floats(col ir.Value, s span) value {
	return c.settle(&rolled{facts: facts{floats: s}, col: col, isInt: ir.False})
}

// lift returns any value in the form of a rolled one.
func (c *compiler) lift(v value) rolled {
	switch v := v.(type) {
	case *rolled:
		return *v
	case *object:
		if v.class != nil {
			return rolled{facts: c.factsOf(v), col: v.address}
		}
		return rolled{facts: c.factsOf(v), col: c.box(v.id)}
	case starlark.Bool:
		return rolled{facts: c.factsOf(v), truth: maskOf(bool(v))}
	}
	r := rolled{facts: c.factsOf(v)}
	if r.hasNumbers() {
		r.col, r.isInt = c.b.Constant(r.numbers().lo), maskOf(r.ints.some)
	} else {
		r.col = c.box(r.ids[0])
	}
	return r
}

func (c *compiler) box(id int) ir.Value { return c.b.Constant(ir.Box(id)) }

// column returns r's column, right in the lanes of the present path.
func (c *compiler) column(r *rolled) ir.Value {
	if r.truth != 0 {
		return c.b.Merge(r.truth, c.box(trueID), c.box(falseID))
	}
	return r.col
}

// wholeColumn returns r's column, right in every lane in which r is.
func (c *compiler) wholeColumn(r *rolled) ir.Value {
	if r.truth != 0 {
		return c.b.Select(r.truth, c.box(trueID), c.box(falseID))
	}
	return r.col
}

// settle returns the simplest form of r. Operations take only settled values.
func (c *compiler) settle(r *rolled) value {
	switch {
	case r.empty():
		return nil
	case len(r.ids) == 1 && !r.hasNumbers() && !r.text:
		return c.thing(r.ids[0], r.col)
	case r.truth < 0:
		return boolean(r.truth)
	case r.truth == 0 && r.isBool():
		return boolean(c.b.Binary(ir.Same, r.col, c.box(trueID)))
	case r.hasOthers():
	case !r.floats.some && r.ints.lo == r.ints.hi:
		return starlark.MakeInt64(int64(r.ints.lo))
	case !r.ints.some && r.floats.lo == r.floats.hi && r.floats.lo != 0: // zero has two signs
		return starlark.Float(r.floats.lo)
	}
	if r.ints.some != r.floats.some && r.isInt != maskOf(r.ints.some) {
		plain := *r
		plain.isInt = maskOf(r.ints.some)
		return &plain
	}
	return r
}

// thing returns the value of the lanes in which col holds id.
func (c *compiler) thing(id int, col ir.Value) value {
	if class, ok := c.byID[id].(*class); ok {
		return &object{layout: &class.layout, id: id, class: class, address: col}
	}
	return c.byID[id]
}

// narrow returns r, given that it is known to have the facts f.
func (c *compiler) narrow(r rolled, f facts) value {
	r.facts = f
	return c.alive(c.settle(&r))
}

// alive ends the present path if there is no value.
func (c *compiler) alive(v value) value {
	if v == nil {
		c.fail()
	}
	return v
}

// identical reports whether two values are certain to be the very same.
func (c *compiler) identical(x, y value) bool {
	switch x := x.(type) {
	case starlark.Int:
		y, ok := y.(starlark.Int)
		if ok {
			order, _ := x.Cmp(y, 1)
			return order == 0
		}
		return false
	case starlark.Float:
		y, ok := y.(starlark.Float)
		return ok && math.Float64bits(float64(x)) == math.Float64bits(float64(y))
	case starlark.Tuple:
		y, ok := y.(starlark.Tuple)
		return ok && c.id(x) == c.id(y)
	}
	return x == y
}

// merge returns x in the lanes of m and old in the rest. It is not settled.
func (c *compiler) merge(m ir.Value, x, old value) value {
	switch {
	case old == nil:
		return x
	case x == nil || c.identical(x, old):
		return old
	}
	a, b := c.lift(x), c.lift(old)
	r := &rolled{facts: a.join(&b.facts), origin: a.origin.or(b.origin), growth: a.drift().join(b.drift())}
	if a.truth != 0 && b.truth != 0 {
		r.truth = c.b.Merge(m, a.truth, b.truth)
		return r
	}
	r.col = c.b.Merge(m, c.column(&a), c.wholeColumn(&b))
	switch {
	case !a.hasNumbers():
		r.isInt = b.isInt
	case !b.hasNumbers():
		r.isInt = a.isInt
	default:
		r.isInt = c.b.Merge(m, a.isInt, b.isInt)
	}
	return r
}

// settled is settle for any value.
func (c *compiler) settled(v value) value {
	if r, ok := v.(*rolled); ok {
		return c.settle(r)
	}
	return v
}

// numberLanes returns the lanes in which r is a number.
func (c *compiler) numberLanes(r *rolled) ir.Value {
	if !r.hasOthers() || !r.hasNumbers() {
		return maskOf(r.hasNumbers())
	}
	return c.b.Binary(ir.Equal, r.col, r.col)
}

// is returns the lanes in which r is the given thing.
func (c *compiler) is(r *rolled, id int) ir.Value {
	switch {
	case r.truth != 0 && id == trueID:
		return r.truth
	case r.truth != 0 && id == falseID:
		return c.b.Not(r.truth)
	case !r.has(id) && (!r.text || c.typeName(id) != "string"):
		return ir.False
	}
	if _, onHeap := c.byID[id].(*class); onHeap {
		return c.b.Binary(ir.SameID, r.col, c.box(id))
	}
	return c.b.Binary(ir.Same, r.col, c.box(id))
}

// number traps the lanes in which v is not a number.
func (c *compiler) number(v value) value {
	if isNumber(v) {
		return v
	}
	r := c.lift(v)
	c.require(c.numberLanes(&r))
	return c.narrow(r, facts{ints: r.ints, floats: r.floats})
}

// whole traps the lanes in which v is not an int.
func (c *compiler) whole(v value) value {
	r := c.lift(c.number(v))
	c.require(r.isInt)
	return c.narrow(r, facts{ints: r.ints})
}

// within traps the lanes in which a number is outside lo..hi.
func (c *compiler) within(v value, lo, hi float64) value {
	r := c.lift(v)
	if r.numbers().within(lo, hi) {
		return v
	}
	c.b.Check(c.at.mask, r.col, lo, hi)
	return c.narrow(r, facts{ints: r.ints.clip(lo, hi), floats: r.floats.clip(lo, hi)})
}

func (c *compiler) finite(v value) value {
	return c.within(c.number(v), -math.MaxFloat64, math.MaxFloat64)
}

// spanOf returns the range of a value's numbers.
func (c *compiler) spanOf(v value) span {
	f := c.factsOf(v)
	return f.numbers()
}

// smallInt returns a constant int.
func smallInt(v value) (int, bool) {
	_, isInt := v.(starlark.Int)
	x, ok := plainNumber(v)
	return int(x), isInt && ok
}

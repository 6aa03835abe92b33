package compile

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/ir"
)

// A value is a starlark.Value (a constant, and frozen), a *dynamic or an *object.
// Nil stands for no value at all: no trial can get there.
type value = any

// A dynamic value differs between trials.
type dynamic struct {
	ranges.Facts
	col    ir.Value // numbers and boxed symbols; 0 if truth is set
	truth  ir.Value // a bool may be just the mask of the trials in which it is true
	isInt  ir.Value // the trials whose number, if they hold one, is an int
	origin *origin  // set if it may still be what a loop's earlier pass left
	growth ranges.Growth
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
	return &dynamic{Facts: ranges.Facts{IDs: ranges.BoolIDs}, truth: mask}
}

func integer(n int) value { return starlark.MakeInt(n) }

// ints returns the column as whole numbers within s.
func (c *compiler) ints(col ir.Value, s ranges.Interval) value {
	return c.settle(&dynamic{Facts: ranges.Facts{Ints: s}, col: col, isInt: ir.True})
}

func (c *compiler) floats(col ir.Value, s ranges.Interval) value {
	return c.settle(&dynamic{Facts: ranges.Facts{Floats: s}, col: col, isInt: ir.False})
}

// lift returns any value in the form of a dynamic one.
func (c *compiler) lift(v value) dynamic {
	switch v := v.(type) {
	case *dynamic:
		return *v
	case *object:
		if v.class != nil {
			return dynamic{Facts: c.factsOf(v), col: v.address}
		}
		return dynamic{Facts: c.factsOf(v), col: c.box(v.id)}
	case starlark.Bool:
		return dynamic{Facts: c.factsOf(v), truth: maskOf(bool(v))}
	}
	r := dynamic{Facts: c.factsOf(v)}
	if r.HasNumbers() {
		r.col = c.b.Constant(r.Numbers().Lo)
		r.isInt = maskOf(r.Ints.Some)
	} else {
		r.col = c.box(r.IDs[0])
	}
	return r
}

func (c *compiler) box(id int) ir.Value { return c.b.Constant(ir.Box(id)) }

// column returns r's column, right in the trials of the present path.
func (c *compiler) column(r *dynamic) ir.Value {
	if r.truth != 0 {
		return c.b.Merge(r.truth, c.box(ranges.TrueID), c.box(ranges.FalseID))
	}
	return r.col
}

// wholeColumn returns r's column, right in every trial in which r is.
func (c *compiler) wholeColumn(r *dynamic) ir.Value {
	if r.truth != 0 {
		return c.b.Select(r.truth, c.box(ranges.TrueID), c.box(ranges.FalseID))
	}
	return r.col
}

// settle returns the simplest form of r. Operations take only settled values.
func (c *compiler) settle(r *dynamic) value {
	switch {
	case r.Empty():
		return nil
	case len(r.IDs) == 1 && !r.HasNumbers() && !r.Text:
		return c.symbol(r.IDs[0], r.col)
	case r.truth < 0:
		return boolean(r.truth)
	case r.truth == 0 && r.IsBool():
		return boolean(c.b.Binary(ir.Same, r.col, c.box(ranges.TrueID)))
	case r.HasSymbols():
	case !r.Floats.Some && r.Ints.Lo == r.Ints.Hi:
		return starlark.MakeInt64(int64(r.Ints.Lo))
	case !r.Ints.Some && r.Floats.Lo == r.Floats.Hi && r.Floats.Lo != 0: // zero has two signs
		return starlark.Float(r.Floats.Lo)
	}
	if r.Ints.Some != r.Floats.Some && r.isInt != maskOf(r.Ints.Some) {
		plain := *r
		plain.isInt = maskOf(r.Ints.Some)
		return &plain
	}
	return r
}

// symbol returns the value of the trials in which col holds id.
func (c *compiler) symbol(id int, col ir.Value) value {
	if class, ok := c.byID[id].(*class); ok {
		return &object{Shape: &class.Shape, id: id, class: class, address: col}
	}
	return c.byID[id]
}

// narrow returns r, given that it is known to have the facts f.
func (c *compiler) narrow(r dynamic, f ranges.Facts) value {
	r.Facts = f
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

// merge returns x in the trials of m and old in the rest. It is not settled.
func (c *compiler) merge(m ir.Value, x, old value) value {
	switch {
	case old == nil:
		return x
	case x == nil || c.identical(x, old):
		return old
	}
	a, b := c.lift(x), c.lift(old)
	r := &dynamic{Facts: a.Join(&b.Facts), origin: a.origin.or(b.origin), growth: a.knownGrowth().Join(b.knownGrowth())}
	if len(r.IDs) > max(len(a.IDs), len(b.IDs)) {
		c.spend(len(r.IDs) / 4) // a set that grows by one with each merge takes memory by the square
	}
	if a.truth != 0 && b.truth != 0 {
		r.truth = c.b.Merge(m, a.truth, b.truth)
		return r
	}
	r.col = c.b.Merge(m, c.column(&a), c.wholeColumn(&b))
	switch {
	case !a.HasNumbers():
		r.isInt = b.isInt
	case !b.HasNumbers():
		r.isInt = a.isInt
	default:
		r.isInt = c.b.Merge(m, a.isInt, b.isInt)
	}
	return r
}

// settled is settle for any value.
func (c *compiler) settled(v value) value {
	if r, ok := v.(*dynamic); ok {
		return c.settle(r)
	}
	return v
}

// isNumberIn returns the trials in which r is a number.
func (c *compiler) isNumberIn(r *dynamic) ir.Value {
	if !r.HasSymbols() || !r.HasNumbers() {
		return maskOf(r.HasNumbers())
	}
	return c.b.Binary(ir.Equal, r.col, r.col)
}

// is returns the trials in which r is the given symbol.
func (c *compiler) is(r *dynamic, id int) ir.Value {
	switch {
	case r.truth != 0 && id == ranges.TrueID:
		return r.truth
	case r.truth != 0 && id == ranges.FalseID:
		return c.b.Not(r.truth)
	case !r.Has(id) && (!r.Text || c.typeName(id) != "string"):
		return ir.False
	}
	if _, onHeap := c.byID[id].(*class); onHeap {
		return c.b.Binary(ir.SameID, r.col, c.box(id))
	}
	return c.b.Binary(ir.Same, r.col, c.box(id))
}

// number traps the trials in which v is not a number.
func (c *compiler) number(v value) value {
	if isNumber(v) {
		return v
	}
	r := c.lift(v)
	c.require(c.isNumberIn(&r))
	return c.narrow(r, ranges.Facts{Ints: r.Ints, Floats: r.Floats})
}

// whole traps the trials in which v is not an int.
func (c *compiler) whole(v value) value {
	r := c.lift(c.number(v))
	c.require(r.isInt)
	return c.narrow(r, ranges.Facts{Ints: r.Ints})
}

// within traps the trials in which a number is outside lo..hi.
func (c *compiler) within(v value, lo, hi float64) value {
	r := c.lift(v)
	if r.Numbers().Within(lo, hi) {
		return v
	}
	c.b.Check(c.at.mask, r.col, lo, hi)
	return c.narrow(r, ranges.Facts{Ints: r.Ints.Clip(lo, hi), Floats: r.Floats.Clip(lo, hi)})
}

func (c *compiler) finite(v value) value {
	return c.within(c.number(v), -math.MaxFloat64, math.MaxFloat64)
}

// rangeOf returns the range of a value's numbers.
func (c *compiler) rangeOf(v value) ranges.Interval {
	f := c.factsOf(v)
	return f.Numbers()
}

// smallInt returns a constant int.
func smallInt(v value) (int, bool) {
	_, isInt := v.(starlark.Int)
	x, ok := plainNumber(v)
	return int(x), isInt && ok
}

// knownGrowth returns what is known of r's growth. Any int is bounded by its range.
func (r *dynamic) knownGrowth() ranges.Growth {
	if r.growth.Known || !r.Ints.Some {
		return r.growth
	}
	return ranges.Growth{Known: true, Step: r.Ints.Magnitude()}
}

// sumGrowth describes a + b or a − b.
func sumGrowth(a, b *dynamic) ranges.Growth {
	size := func(r *dynamic) float64 { return r.Ints.Magnitude() }
	if size(a) < size(b) {
		a, b = b, a
	}
	g := a.growth
	if g.Base == nil || !a.Ints.Some || !b.Ints.Some {
		return ranges.Growth{}
	}
	g.Step += size(b)
	return g
}

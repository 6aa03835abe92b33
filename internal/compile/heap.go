package compile

import (
	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// Objects on the heap: the classes that say what their cells can hold, and the loads and stores that rely on that.

// A class is all the objects that one site puts on the heap. What their cells
// can hold is gathered over the whole program, which is compiled again until it is stable.
type class struct {
	shapes.Shape
	key   siteKey
	id    int
	facts []ranges.Facts // for each cell; a list has one for all its items
	read  []bool
	// mayLack marks the attributes that an instance may be without when they are read.
	mayLack map[string]bool
	closure *closure // of a function: one of them, which shows what the cells are
}

func (c *compiler) newOnHeap(s *site, l shapes.Shape, items []value) *object {
	if s.class == nil {
		s.class = &class{Shape: l, key: s.key, mayLack: map[string]bool{}}
		s.class.id = c.add(s.class)
	}
	class := s.class
	o := c.symbol(class.id, c.b.New(c.at.mask, class.id, class.Size)).(*object)
	for i, item := range items {
		c.setCell(o, i, item)
	}
	return o
}

// factsAt returns the facts of a class's cell, which start empty.
func (class *class) factsAt(i int) *ranges.Facts {
	for len(class.facts) <= i {
		class.facts = append(class.facts, ranges.Facts{})
		class.read = append(class.read, false)
	}
	return &class.facts[i]
}

// fieldOf returns the IR's name for a cell of a class that does not grow.
func (c *compiler) fieldOf(class *class, i int) ir.Field {
	key := [2]int{class.id, i}
	if c.fields[key] == 0 {
		c.fields[key] = int32(len(c.fields) + 1)
	}
	return ir.Field{Index: i, Number: c.fields[key]}
}

// loadField reads cell i of an object on the heap that does not grow.
func (c *compiler) loadField(o *object, i int) value {
	r := &dynamic{Facts: c.loadable(o.class, i)}
	if len(r.IDs) == 1 && !r.HasNumbers() && !r.Text && c.constant(r.IDs[0]) != nil {
		return c.constant(r.IDs[0])
	}
	r.col, r.isInt = c.b.LoadField(c.at.mask, o.address, c.fieldOf(o.class, i))
	return c.alive(c.settle(r))
}

// loadItem reads a list on the heap, and traps an index that is out of range.
func (c *compiler) loadItem(o *object, index value) value {
	r := &dynamic{Facts: c.loadable(o.class, 0)}
	r.col, r.isInt = c.b.Load(c.at.mask, o.address, c.lift(index).col)
	return c.alive(c.settle(r))
}

// loadable returns what a class's cell can hold at this point, where some objects are yet to be made.
func (c *compiler) loadable(class *class, i int) ranges.Facts {
	f := class.factsAt(i).Without(func(id int) bool { return c.byID[id] == nil })
	class.read[i] = true
	return f
}

// admit prepares v for storing in a class's cell i.
func (c *compiler) admit(class *class, i int, v value) (col, isInt ir.Value) {
	v = c.storable(class, i, v)
	if r, ok := v.(*dynamic); ok {
		v = c.confine(r, class.factsAt(i), false)
	}
	r := c.lift(v)
	c.allow(class, i, &r.Facts)
	if !r.HasNumbers() {
		return c.column(&r), ir.False
	}
	return r.col, r.isInt
}

// allow adds to what a class's cell can hold.
func (c *compiler) allow(class *class, i int, f *ranges.Facts) {
	for _, id := range f.IDs {
		if o, ok := c.byID[id].(*object); ok && o.inLoop {
			c.moveToHeap(o.site)
		}
	}
	known := class.factsAt(i)
	if known.Text || c.round >= textRound && !ranges.Subset(f.IDs, known.IDs) {
		f = new(c.asText(f, known))
	}
	switch {
	case known.Covers(f):
	case !class.read[i]:
		*known = known.Join(f)
	default:
		*known, c.outdated = c.widen(known, f), true
	}
}

// asText replaces the strings in f by "any string", unless all of them are known already.
func (c *compiler) asText(f, known *ranges.Facts) ranges.Facts {
	strings := f.Without(func(id int) bool { return c.byID[id] == nil || c.typeName(id) != "string" })
	if ranges.Subset(strings.IDs, known.IDs) {
		return *f
	}
	g := f.Without(strings.Has)
	g.Text = true
	return g
}

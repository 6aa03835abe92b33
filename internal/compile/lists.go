package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

const (
	// maxPlaces is how many items of a list in columns a rolled index may choose between.
	maxPlaces = 24
	// maxCells is the length past which a list goes to the heap.
	maxCells = 4096
)

// reshape gives a list in columns other cells.
func (c *compiler) reshape(o *object, cells []*cell) {
	if o.serial < c.marked {
		c.changes = append(c.changes, change{object: o, cells: o.cells})
	}
	o.cells = cells
}

// ownsShape reports whether a change to o's length here happens exactly once in every trial that has o.
func (c *compiler) ownsShape(o *object) bool { return o.serial > c.loopStart && c.at.covers(o.birth) }

func (c *compiler) push(o *object, item value) {
	c.pushes++
	if o.class != nil {
		col, isInt := c.admit(o.class, 0, item)
		c.b.Push(c.at.mask, o.address, col, isInt)
		return
	}
	limit := maxCells
	if _, constant := item.(starlark.Value); constant || c.isUniform(item) {
		limit = maxRows // it costs a trial nothing
	}
	if o.serial < c.loopStart || len(o.cells) >= limit {
		c.moveToHeap(o.site)
	}
	added := &cell{slot: c.newSlot(item)}
	if !c.ownsShape(o) {
		o.sparse, added.present = true, &o.newCell(starlark.False).slot
		c.write(added.present, starlark.True)
	}
	c.reshape(o, append(o.cells, added))
}

func (c *compiler) insert(o *object, index, item value) {
	at, fixed := smallInt(index)
	switch {
	case o.class != nil:
		col, isInt := c.admit(o.class, 0, item)
		c.b.Insert(c.at.mask, o.address, c.lift(index).col, col, isInt)
	case fixed && !o.sparse && c.ownsShape(o):
		if at < 0 {
			at += len(o.cells)
		}
		c.reshape(o, slices.Insert(slices.Clone(o.cells), min(max(at, 0), len(o.cells)), o.newCell(item)))
	default:
		c.library("insert_by_shifting", o, index, item)
	}
}

func (c *compiler) extend(o *object, iterable value) {
	c.forCases(c.sequence(iterable), func(source value) {
		from, ok := source.(*object)
		switch {
		case ok && from.class != nil && from.Grows:
			c.copyOnHeap(o, from, integer(0), integer(ir.MaxItems))
		case from == o:
			copied := c.newObject(shapes.Shape{Kind: shapes.Tuple, Grows: true, Names: []string{"copy"}}, nil)
			c.extend(copied, o)
			c.extend(o, copied)
		default:
			c.pushAll(o, source)
		}
	})
}

func (c *compiler) pushAll(o *object, sequence value) {
	if from, ok := sequence.(*object); ok && o.class != nil && from.Kind != shapes.Range {
		if constants, ok := c.constantItems(from); ok {
			sequence = constants
		}
	}
	if items, ok := sequence.(starlark.Indexable); ok && items.Len() <= ir.MaxItems {
		c.spend(items.Len())
		if o.class != nil && !c.copiesTuples(o.class, items) {
			c.fill(o, items)
			return
		}
		for k := range items.Len() {
			c.push(o, items.Index(k))
		}
		return
	}
	c.each(sequence, func(item value) { c.push(o, item) })
}

// fill appends constants to a list on the heap.
func (c *compiler) fill(o *object, items starlark.Indexable) {
	constants := make([]starlark.Value, items.Len())
	values := make([]float64, items.Len())
	isInt := make([]bool, items.Len())
	for k := range constants {
		constants[k] = items.Index(k)
		values[k] = c.encode(constants[k])
		_, isInt[k] = smallInt(constants[k])
	}
	all := c.factsOfAll(constants)
	c.allow(o.class, 0, &all)
	c.b.Fill(c.at.mask, o.address, ir.List{Items: values, IsInt: isInt})
}

// copyOnHeap appends source[from:to] to o, which must then be on the heap too.
func (c *compiler) copyOnHeap(o, source *object, from, to value) {
	if o.class == nil {
		c.moveToHeap(o.site)
	}
	items := c.loadable(source.class, 0)
	c.allow(o.class, 0, &items)
	c.b.Extend(c.at.mask, o.address, source.address, c.lift(from).col, c.lift(to).col)
}

// fromStart turns an index that may count from the end into one that does not, and traps it if it is out of range.
func (c *compiler) fromStart(sequence, index value) value {
	n := c.length(sequence)
	if negative := c.less(index, integer(0)); negative != ir.False {
		index = c.pick(negative, c.arithmetic(syntax.PLUS, index, n), index)
	}
	if _, fixed := smallInt(n); !fixed {
		c.require(c.less(index, n))
	}
	return c.within(index, 0, c.rangeOf(n).Hi-1)
}

// atIndex compiles f for each cell of a list in columns that can be at an index, which must be in range.
func (c *compiler) atIndex(o *object, index value, f func(item *cell) value) value {
	cells, present, packed := c.places(o)
	s := c.rangeOf(index).Clip(0, float64(len(cells)-1))
	if !s.Some {
		c.fail()
	}
	first, n := int(s.Lo), int(s.Hi-s.Lo)+1
	cond := func(k int) ir.Value { return c.same(index, integer(first+k)) }
	if !packed {
		first, n = 0, len(cells)
		before := integer(0)
		cond = func(k int) ir.Value {
			here := c.b.And(present(k), c.same(index, before))
			before = c.countIf(before, present(k))
			return here
		}
	}
	if n > maxPlaces && o.Grows {
		c.moveToHeap(o.site)
	}
	return c.switchOn(n, cond, func(k int) value { return f(cells[first+k]) })
}

// itemAt returns the item of one sequence at an index that it is known to have.
func (c *compiler) itemAt(sequence, index value) value {
	if c.mayBe(sequence, shapes.Range) {
		return c.rangeItem(sequence, index)
	}
	o, ok := sequence.(*object)
	if !ok {
		return c.constantAt(sequence.(starlark.Indexable), index)
	}
	if o.class != nil && o.Grows {
		return c.loadItem(o, index)
	}
	if o.class != nil {
		return c.firstOf(o.Size, func(k int) ir.Value { return c.same(index, integer(k)) }, func(k int) value { return c.cell(o, k) })
	}
	if _, mixed := index.(*dynamic); mixed {
		if constants, ok := c.constantItems(o); ok {
			return c.constantAt(constants, index)
		}
	}
	return c.atIndex(o, index, func(item *cell) value { return c.read(&item.slot) })
}

func (c *compiler) constantAt(items starlark.Indexable, index value) value {
	r := c.lift(index)
	index = c.narrow(r, ranges.Facts{Ints: r.Ints.Clip(0, float64(items.Len()-1))})
	v, _ := c.tabulate(index, items.Len(), func(k starlark.Value) starlark.Value {
		at, _ := smallInt(k)
		return items.Index(at)
	})
	return v
}

// fixedItems returns the items of a list or a tuple whose length does not depend on rolls.
func (c *compiler) fixedItems(sequence value) ([]value, bool) {
	v, ok := c.view(sequence)
	if !ok || v.n > builtins.MaxItems {
		return nil, false
	}
	c.spend(v.n / 4)
	items := make([]value, v.n)
	for k := range items {
		if v.present(k) != ir.True {
			return nil, false
		}
		items[k] = v.item(k)
	}
	return items, true
}

func (c *compiler) constantItems(o *object) (starlark.Tuple, bool) {
	if items, ok := c.fixedItems(o); ok {
		return allConstant(items)
	}
	return nil, false
}

func (c *compiler) setItem(o *object, index, item value) {
	if o.class != nil {
		col, isInt := c.admit(o.class, 0, item)
		c.b.Store(c.at.mask, o.address, c.lift(index).col, col, isInt)
		return
	}
	c.atIndex(o, c.fromStart(o, index), func(place *cell) value {
		c.write(&place.slot, item)
		return starlark.None
	})
}

func (c *compiler) pop(o *object, index value) value {
	if o.class != nil {
		item := c.loadItem(o, index)
		c.b.Remove(c.at.mask, o.address, c.lift(index).col)
		return item
	}
	return c.atIndex(o, c.fromStart(o, index), func(place *cell) value {
		item := c.read(&place.slot)
		c.discard(o, place)
		return item
	})
}

func (c *compiler) discard(o *object, item *cell) {
	if c.ownsShape(o) {
		c.spend(len(o.cells) / 16)
		c.reshape(o, slices.DeleteFunc(slices.Clone(o.cells), func(other *cell) bool { return other == item }))
		return
	}
	if item.present == nil {
		item.present = &o.newCell(starlark.True).slot
	}
	o.sparse, o.hasHoles = true, true
	c.write(item.present, starlark.False)
	if c.request.Solving {
		c.forget(item)
	}
}

func (c *compiler) clearList(o *object) {
	if o.class != nil {
		c.library("clear_by_popping", o)
		return
	}
	for _, item := range o.cells {
		c.discard(o, item)
	}
}

// tupleOf returns an iterable's items as a tuple.
func (c *compiler) tupleOf(iterable value) value {
	if o, ok := iterable.(*object); ok && o.Kind == shapes.List && o.class == nil {
		if items, ok := c.fixedItems(o); ok {
			return c.newTuple(items)
		}
	}
	tuple := c.newCollection(shapes.Tuple)
	c.extend(tuple, iterable)
	return tuple
}

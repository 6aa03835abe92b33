package compile

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// An object is made during a trial. Most exist only in the compiler, as a slot
// for each cell. The rest live on the heap, and have a class.
type object struct {
	*shapes.Shape
	id int

	site     *site
	birth    *path
	serial   int
	inLoop   bool // it is made anew in each pass of a run-time loop
	cells    []*cell
	sparse   bool     // whether a list has items that some trials lack
	hasHoles bool     // whether any of those was removed, not just never added
	closure  *closure // of a function

	class   *class
	address ir.Value
}

type cell struct {
	slot
	present *slot // for an item of a list; nil if every trial has it
}

// A siteKey names an operation that makes objects.
type siteKey struct {
	context uint64
	kind    shapes.Kind
	size    int
	names   string
}

// A site is the objects that one operation has made, or their class.
type site struct {
	key   siteKey
	ids   []int // reused when the compiler goes back, so that facts keep their meaning
	used  int
	class *class
}

// A class is all the objects that one site puts on the heap. What their cells
// can hold is gathered over the whole program, which is compiled again until it is stable.
type class struct {
	shapes.Shape
	id      int
	facts   []ranges.Facts // for each cell; a list has one for all its items
	read    []bool
	closure *closure // of a function: one of them, which shows what the cells are
}

// moveToHeap starts the compilation again, with the objects of these sites on the heap.
func (c *compiler) moveToHeap(sites ...*site) {
	for _, s := range sites {
		c.hints.onHeap[s.key] = true
	}
	if len(sites) > 0 {
		c.abandon(errRestart)
	}
}

func (c *compiler) newObject(l shapes.Shape, items []value) *object {
	l.Size = len(items)
	key := c.siteKeyOf(l)
	if c.hints.onHeap[key] {
		return c.newOnHeap(c.site(key), l, items)
	}
	o := c.inColumns(c.site(key), l)
	for _, item := range items {
		o.cells = append(o.cells, o.newCell(item))
	}
	return o
}

func (c *compiler) siteKeyOf(l shapes.Shape) siteKey {
	key := siteKey{c.contextHere(), l.Kind, l.Size, strings.Join(l.Names, " ")}
	if l.Grows {
		key.size = -1
	}
	return key
}

func (c *compiler) site(key siteKey) *site {
	if c.full() {
		c.refuse("the trial makes too many objects", "make fewer lists, tuples and states")
	}
	if c.sites[key] == nil {
		c.sites[key] = &site{key: key}
	}
	return c.sites[key]
}

// inColumns makes an object with no cells yet.
func (c *compiler) inColumns(s *site, l shapes.Shape) *object {
	if s.used == len(s.ids) {
		s.ids = append(s.ids, c.add(nil))
	}
	c.serial++
	o := &object{Shape: &l, id: s.ids[s.used], site: s, birth: c.at, serial: c.serial, inLoop: c.loopStart != 0}
	s.used++
	c.byID[o.id], c.objects = o, append(c.objects, o)
	return o
}

// newCell returns a cell that has been there since the object was made.
func (o *object) newCell(first value) *cell {
	return &cell{slot: slot{content{merged: first}, o.birth, o.serial}}
}

func (c *compiler) newOnHeap(s *site, l shapes.Shape, items []value) *object {
	if s.class == nil {
		s.class = &class{Shape: l}
		s.class.id = c.add(s.class)
	}
	class := s.class
	o := c.symbol(class.id, c.b.New(c.at.mask, class.id, class.Size)).(*object)
	for i, item := range items {
		c.setCell(o, i, item)
	}
	return o
}

func (c *compiler) cell(o *object, i int) value {
	if o.class == nil {
		return c.read(&o.cells[i].slot)
	}
	return c.load(o, i, integer(i))
}

func (c *compiler) setCell(o *object, i int, v value) {
	if o.class == nil {
		c.write(&o.cells[i].slot, v)
		return
	}
	col, isInt := c.admit(o.class, i, v)
	c.b.Store(c.at.mask, o.address, c.b.Constant(float64(i)), col, isInt)
}

// factsAt returns the facts of a class's cell, which start empty.
func (class *class) factsAt(i int) *ranges.Facts {
	for len(class.facts) <= i {
		class.facts, class.read = append(class.facts, ranges.Facts{}), append(class.read, false)
	}
	return &class.facts[i]
}

// load reads an object on the heap at index, which holds what the class's cell i can.
func (c *compiler) load(o *object, i int, index value) value {
	r := &dynamic{Facts: c.loadable(o.class, i)}
	if constant := len(r.IDs) == 1 && !r.HasNumbers() && !r.Text && c.constant(r.IDs[0]) != nil; constant && !o.Grows {
		return c.constant(r.IDs[0])
	}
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

func (c *compiler) newTuple(items []value) value {
	if constants, ok := allConstant(items); ok {
		c.spendOn(constants)
		return constants
	}
	return c.newObject(shapes.Shape{Kind: shapes.Tuple}, items)
}

func allConstant(items []value) (starlark.Tuple, bool) {
	if slices.ContainsFunc(items, func(v value) bool { _, ok := v.(starlark.Value); return !ok }) {
		return nil, false
	}
	constants := make(starlark.Tuple, len(items))
	for i, item := range items {
		constants[i] = item.(starlark.Value)
	}
	return constants, true
}

// newCollection returns an empty list, dict or set, or a tuple to be built like a list.
func (c *compiler) newCollection(k shapes.Kind) *object {
	if k == shapes.Dict || k == shapes.Set {
		return c.newObject(shapes.Shape{Kind: k, Keys: new(shapes.Keys)}, []value{shapes.CountCell: integer(0), shapes.ShuffledCell: starlark.False})
	}
	return c.newObject(shapes.Shape{Kind: k, Grows: true}, nil)
}

func (c *compiler) newList(items []value) *object {
	list := c.newCollection(shapes.List)
	if constants, ok := allConstant(items); ok && len(items) > 0 {
		c.pushAll(list, constants)
		return list
	}
	for _, item := range items {
		c.push(list, item)
	}
	return list
}

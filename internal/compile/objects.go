package compile

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/ir"
)

// A kind is the name of a type.
type kind string

const (
	listKind     kind = "list"
	tupleKind    kind = "tuple"
	dictKind     kind = "dict"
	setKind      kind = "set"
	stateKind    kind = "state"
	ratioKind    kind = "ratio"
	rangeKind    kind = "range"
	recordKind   kind = "record" // a constant, or a group of parameters that holds a uniform
	functionKind kind = "function"
	methodKind   kind = "builtin_function_or_method"
)

// A layout says what an object's cells mean.
type layout struct {
	kind    kind
	grows   bool     // a list, or a tuple that was built like one
	size    int      // of one that does not grow; of a dict, so far
	names   []string // a state's fields, or a method's name
	keys    *keys    // of a dict or a set
	closure *closure // of a function
}

// An object is made during a trial. Most exist only in the compiler, as a slot
// for each cell. The rest live on the machine's heap, and have a class.
type object struct {
	*layout
	id int

	site   *site
	birth  *path
	serial int
	inLoop bool // it is made anew in each pass of a run-time loop
	cells  []*cell
	sparse bool // whether a list has items that some lanes lack
	holed  bool // whether any of those was removed, not just never added

	class   *class
	address ir.Value
}

type cell struct {
	slot
	present *slot // for an item of a list; nil if every lane has it
}

// A siteKey names an operation that makes objects.
type siteKey struct {
	context uint64
	kind    kind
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
	layout
	id    int
	facts []facts // for each cell; a list has one for all its items
	read  []bool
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

func (c *compiler) newObject(l layout, items []value) *object {
	l.size = len(items)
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

func (c *compiler) siteKeyOf(l layout) siteKey {
	key := siteKey{c.contextHere(), l.kind, l.size, strings.Join(l.names, " ")}
	if l.grows {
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
func (c *compiler) inColumns(s *site, l layout) *object {
	if s.used == len(s.ids) {
		s.ids = append(s.ids, c.add(nil))
	}
	c.serial++
	o := &object{layout: &l, id: s.ids[s.used], site: s, birth: c.at, serial: c.serial, inLoop: c.rolledSince != 0}
	s.used++
	c.byID[o.id], c.objects = o, append(c.objects, o)
	return o
}

// newCell returns a cell that has been there since the object was made.
func (o *object) newCell(first value) *cell {
	return &cell{slot: slot{content{merged: first}, o.birth, o.serial}}
}

func (c *compiler) newOnHeap(s *site, l layout, items []value) *object {
	if s.class == nil {
		s.class = &class{layout: l}
		s.class.id = c.add(s.class)
	}
	class := s.class
	o := c.thing(class.id, c.b.New(c.at.mask, class.id, class.size)).(*object)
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
func (class *class) factsAt(i int) *facts {
	for len(class.facts) <= i {
		class.facts, class.read = append(class.facts, facts{}), append(class.read, false)
	}
	return &class.facts[i]
}

// load reads an object on the heap at index, which holds what the class's cell i can.
func (c *compiler) load(o *object, i int, index value) value {
	r := &rolled{facts: c.loadable(o.class, i)}
	if constant := len(r.ids) == 1 && !r.hasNumbers() && !r.text && c.constant(r.ids[0]) != nil; constant && !o.grows {
		return c.constant(r.ids[0])
	}
	r.col, r.isInt = c.b.Load(c.at.mask, o.address, c.lift(index).col)
	return c.alive(c.settle(r))
}

// loadable returns what a class's cell can hold at this point, where some objects are yet to be made.
func (c *compiler) loadable(class *class, i int) facts {
	f := class.factsAt(i).without(func(id int) bool { return c.byID[id] == nil })
	class.read[i] = true
	return f
}

// admit prepares v for storing in a class's cell i.
func (c *compiler) admit(class *class, i int, v value) (col, isInt ir.Value) {
	if r, ok := v.(*rolled); ok {
		v = c.confine(r, class.factsAt(i), false)
	}
	r := c.lift(v)
	c.allow(class, i, &r.facts)
	if !r.hasNumbers() {
		return c.column(&r), ir.False
	}
	return r.col, r.isInt
}

// allow adds to what a class's cell can hold.
func (c *compiler) allow(class *class, i int, f *facts) {
	for _, id := range f.ids {
		if o, ok := c.byID[id].(*object); ok && o.inLoop {
			c.moveToHeap(o.site)
		}
	}
	known := class.factsAt(i)
	if known.text || c.round >= textRound && !subset(f.ids, known.ids) {
		f = new(c.asText(f, known))
	}
	switch {
	case known.covers(f):
	case !class.read[i]:
		*known = known.join(f)
	default:
		*known, c.outdated = c.widen(known, f), true
	}
}

// asText replaces the strings in f by "any string", unless all of them are known already.
func (c *compiler) asText(f, known *facts) facts {
	strings := f.without(func(id int) bool { return c.byID[id] == nil || c.typeName(id) != "string" })
	if subset(strings.ids, known.ids) {
		return *f
	}
	g := f.without(strings.has)
	g.text = true
	return g
}

func (c *compiler) newTuple(items []value) value {
	if constants, ok := allConstant(items); ok {
		c.spendOn(constants)
		return constants
	}
	return c.newObject(layout{kind: tupleKind}, items)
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
func (c *compiler) newCollection(k kind) *object {
	if k == dictKind || k == setKind {
		return c.newObject(layout{kind: k, keys: new(keys)}, []value{countCell: integer(0), shuffledCell: starlark.False})
	}
	return c.newObject(layout{kind: k, grows: true}, nil)
}

func (c *compiler) newList(items []value) *object {
	list := c.newCollection(listKind)
	if constants, ok := allConstant(items); ok && len(items) > 0 {
		c.pushAll(list, constants)
		return list
	}
	for _, item := range items {
		c.push(list, item)
	}
	return list
}

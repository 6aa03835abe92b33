package compile

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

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
	class   starlark.Value // of an instance, or the function of a method
}

// A site is the objects that one operation has made, or their class.
type site struct {
	key   siteKey
	ids   []int // reused when the compiler goes back, so that facts keep their meaning
	used  int
	class *class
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
		return c.newOnHeap(c.site(c.hints.classOf(c.heapKey(key))), l, items)
	}
	o := c.inColumns(c.site(key), l)
	for _, item := range items {
		o.cells = append(o.cells, o.newCell(item))
	}
	return o
}

func (c *compiler) siteKeyOf(l shapes.Shape) siteKey {
	key := siteKey{c.contextHere(), l.Kind, l.Size, strings.Join(l.Names, " "), l.Class}
	if l.Grows {
		key.size = -1
	}
	return key
}

// heapKey names the class that a site's objects have on the heap. What a line of the rules makes is one class however the
// line was reached, and so are all the instances of a Python class: code that meets several classes is compiled for each.
func (c *compiler) heapKey(key siteKey) siteKey {
	key.context = 0
	if key.class == nil {
		key.context = c.heapContext(c.frame, c.node)
	}
	return key
}

// heapContext names a part of a function's code. The library's code makes too many different things to leave out its callers.
func (c *compiler) heapContext(f *frame, part any) uint64 {
	context := contextOf(0, part)
	for ; f.library && f.caller != nil; f = f.caller {
		context = contextOf(context, f.call)
	}
	return context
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
	c.byID[o.id] = o
	c.objects = append(c.objects, o)
	return o
}

// newCell returns a cell that has been there since the object was made.
func (o *object) newCell(first value) *cell {
	return &cell{slot: slot{content{merged: first}, o.birth, o.serial}}
}

func (c *compiler) cell(o *object, i int) value {
	if o.class == nil {
		return c.read(&o.cells[i].slot)
	}
	return c.loadField(o, i)
}

func (c *compiler) setCell(o *object, i int, v value) {
	if o.class == nil {
		c.write(&o.cells[i].slot, v)
		return
	}
	col, isInt := c.admit(o.class, i, v)
	c.b.StoreField(c.at.mask, o.address, c.fieldOf(o.class, i), col, isInt)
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
		return c.newTable(shapes.Shape{Kind: k})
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

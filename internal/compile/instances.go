package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// An instance is a state that gains a field whenever an attribute is first set. Until then the field holds unset.
//
// On the heap, all that a cell is ever given counts as what it can hold, so one unset would cost every read a
// test. But nearly every attribute is set by __init__ before anything reads it. The compiler watches each
// construction for that, and stores unset only in the attributes that fail the test.

// unset is in a field that has no value. Rules never get hold of it.
var unset starlark.Value = builtins.NewState(nil, nil)

// A construction is an instance on the heap that is being made.
type construction struct {
	instance *object
	assigned map[string]*slot
}

func (c *compiler) instantiate(class *builtins.Class, args arguments) value {
	allocator, initialiser := class.Constructor("__new__"), class.Constructor("__init__")
	initialise := func(o value) value {
		if initialiser != nil {
			c.require(c.same(c.call(initialiser, args.withFirst(o)), starlark.None))
		}
		return o
	}
	if allocator != nil {
		return c.either(c.call(allocator, args.withFirst(class)), func(id int) bool {
			made, _ := c.classAt(id)
			return made != nil && made.Inherits(class)
		}, initialise, itself)
	}
	if initialiser == nil && len(args.positional)+len(args.named) > 0 {
		c.fail()
	}
	f, earlier := c.frame, len(c.frame.building)
	defer func() { f.building = f.building[:earlier] }() // also if every trial fails in __init__
	o := initialise(c.newInstance(class, nil, f))
	for _, made := range f.building[earlier:] {
		c.complete(made)
	}
	return o
}

// newInstance makes an instance, whose base may be nil. The frame must complete its construction.
func (c *compiler) newInstance(class *builtins.Class, base value, builder *frame) *object {
	shape := shapes.Shape{Kind: shapes.Instance, Class: class}
	var cells []value
	if base != nil {
		shape.Names, cells = []string{shapes.BaseField}, []value{base}
	}
	o := c.newObject(shape, cells)
	if o.class == nil {
		return o
	}
	made := &construction{o, map[string]*slot{}}
	for i, name := range o.Names {
		made.assigned[name] = new(c.newSlot(starlark.Bool(i < len(cells))))
		if o.class.mayLack[name] {
			c.setCell(o, i, unset)
		}
	}
	builder.building = append(builder.building, made)
	return o
}

func (made *construction) has(name string) bool {
	return made.assigned[name] != nil && made.assigned[name].merged == starlark.True
}

// complete ends a construction, after which any of the attributes may be read.
func (c *compiler) complete(made *construction) {
	for _, name := range made.instance.Names {
		if !made.has(name) {
			c.allowLack(made.instance.class, name)
		}
	}
}

func (c *compiler) allowLack(class *class, name string) {
	if !class.mayLack[name] {
		class.mayLack[name], c.outdated = true, true
	}
}

// constructionsOf returns the unfinished instances that o may be. It is certain to be the first if exact.
func (c *compiler) constructionsOf(o *object) (all []*construction, exact bool) {
	for f := c.frame; f != nil; f = f.caller {
		for _, made := range f.building {
			if made.instance.address == o.address {
				return []*construction{made}, true
			}
			if made.instance.class == o.class {
				all = append(all, made)
			}
		}
	}
	return all, false
}

// mayHaveField reports whether any of the instances that x can be has a place for the attribute.
func (c *compiler) mayHaveField(x value, name string) bool {
	return c.mayHold(x, func(id int) bool { return slices.Contains(c.fieldsAt(id), name) })
}

func (c *compiler) fieldsAt(id int) []string {
	switch thing := c.byID[id].(type) {
	case *builtins.Instance:
		return thing.Fields()
	case *builtins.Class:
		return thing.Fields()
	case *object:
		return thing.Names
	case *class:
		return thing.Names
	}
	return nil
}

// ownField returns an attribute that an instance or a class holds itself, or compiles missing where it has none.
func (c *compiler) ownField(x value, name string, missing func() value) value {
	if !c.mayHaveField(x, name) {
		return missing()
	}
	v := c.either(x, func(id int) bool { return c.constant(id) != nil }, func(constants value) value {
		v, ok := c.tabulate(constants, maxRows, func(holder starlark.Value) starlark.Value { return fieldOfConstant(holder, name) })
		if !ok {
			c.fail()
		}
		return v
	}, func(objects value) value { return c.fieldOfObjects(objects, name) })
	r, isMixed := v.(*dynamic)
	switch {
	case v == unset:
		return missing()
	case !isMixed || !r.Has(c.id(unset)):
		return v
	}
	present := func() value { return c.narrow(*r, r.Without(func(id int) bool { return id == c.id(unset) })) }
	return c.choose(c.is(r, c.id(unset)), missing, present)
}

func fieldOfConstant(holder starlark.Value, name string) starlark.Value {
	if v := holder.(builtins.Holder).Field(name); v != nil {
		return v
	}
	return unset
}

// fieldOfObjects reads a field of whichever instance x is. Among those in columns that takes no branches, since reading does nothing.
func (c *compiler) fieldOfObjects(x value, name string) value {
	r, isMixed := x.(*dynamic)
	needsBranch := func(id int) bool {
		o, inColumns := c.byID[id].(*object)
		return !inColumns || !o.birth.covers(c.at)
	}
	if !isMixed || c.mayHold(r, needsBranch) {
		return c.cases(x, func(part value) value { return c.fieldOfObject(part.(*object), name) })
	}
	c.moveCrowdsToHeap(r.IDs)
	c.spend(len(r.IDs))
	var merged value
	for _, id := range r.IDs {
		field := c.fieldOfObject(c.byID[id].(*object), name)
		if merged == nil || c.identical(field, merged) {
			merged = field
		} else {
			merged = c.merge(c.is(r, id), field, merged)
		}
	}
	return c.alive(c.settled(merged))
}

func (c *compiler) fieldOfObject(o *object, name string) value {
	c.noteRead(o, name)
	i := slices.Index(o.Names, name)
	if i < 0 {
		return unset
	}
	if o.class != nil {
		unfinished, _ := c.constructionsOf(o)
		for _, made := range unfinished {
			if made.assigned[name] == nil || c.read(made.assigned[name]) != starlark.True {
				c.allowLack(o.class, name)
			}
		}
	}
	return c.cell(o, i)
}

// putField sets an attribute of the instances that x can be. A constant is frozen, and so traps.
func (c *compiler) putField(x value, name string, v value) {
	c.forCases(x, func(part value) {
		o, ok := part.(*object)
		if !ok || o.Kind != shapes.Instance {
			c.fail()
		}
		i := slices.Index(o.Names, name)
		if i < 0 {
			i = c.addField(o, name)
		} else {
			c.noteStore(o, i)
		}
		c.noteOrder(o, i)
		c.setCell(o, i, v)
		if o.class == nil {
			return
		}
		if unfinished, exact := c.constructionsOf(o); exact && unfinished[0].assigned[name] != nil {
			c.write(unfinished[0].assigned[name], starlark.True)
		}
		if v == unset {
			c.allowLack(o.class, name)
		}
	})
}

func (c *compiler) addField(o *object, name string) int {
	if len(o.Names) == builtins.MaxFields {
		c.fail()
	}
	o.Names = append(slices.Clip(o.Names), name)
	o.Size++
	if o.class == nil {
		o.cells = append(o.cells, o.newCell(unset))
	} else {
		c.outdated = true
	}
	return o.Size - 1
}

// noteOrder marks an instance whose i-th field may now be set for the first time, but after a later one.
func (c *compiler) noteOrder(o *object, i int) {
	if o.Disordered || i == len(o.Names)-1 {
		return
	}
	mayLack, mayHave := c.knownFields(o)
	for later := i + 1; later < len(o.Names) && mayLack(i); later++ {
		if mayHave(later) {
			o.Disordered, c.outdated = true, c.outdated || o.class != nil
		}
	}
}

func (c *compiler) knownFields(o *object) (mayLack, mayHave func(i int) bool) {
	if o.class == nil {
		facts := func(i int) ranges.Facts { return c.factsOf(c.peek(&o.cells[i].slot)) }
		return func(i int) bool { return slices.Contains(facts(i).IDs, c.id(unset)) },
			func(i int) bool { return c.peek(&o.cells[i].slot) != unset }
	}
	unfinished, exact := c.constructionsOf(o)
	if !exact {
		return func(i int) bool { return o.class.mayLack[o.Names[i]] }, func(int) bool { return true }
	}
	made := unfinished[0]
	return func(i int) bool { return !made.has(o.Names[i]) }, func(i int) bool {
		assigned := made.assigned[o.Names[i]]
		return assigned != nil && assigned.merged != starlark.False
	}
}

// base returns an instance's base, and any other value as it is.
func (c *compiler) base(v value) value {
	return c.either(v, c.overrides(), func(based value) value {
		if bases, ok := c.tabulate(based, maxRows, builtins.Unwrap); ok {
			return bases
		}
		return c.cases(based, func(part value) value {
			if o, ok := part.(*object); ok {
				return c.cell(o, 0)
			}
			return builtins.Unwrap(part.(starlark.Value))
		})
	}, itself)
}

// plain returns a value as arithmetic takes it in Python.
func (c *compiler) plain(v value) value { return c.countBool(c.base(v)) }

func (c *compiler) plainInPython(v value) value {
	if c.frame.python {
		return c.plain(v)
	}
	return v
}

package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
)

// Some keys cannot be foreseen, such as the units that a trial makes. A dict or a set that is given one is
// listed instead: it is a list of keys and a list of items, in the order of insertion, and a lookup is a search.

// newTable returns an empty dict or set.
func (c *compiler) newTable(shape shapes.Shape) *object {
	shape.Keys = new(shapes.Keys)
	cells := []value{shapes.CountCell: integer(0), shapes.ShuffledCell: starlark.False}
	shape.Size = len(cells)
	if key := c.siteKeyOf(shape); c.hints.listed[key] || c.hints.listed[c.heapKey(key)] {
		shape.Listed = true
		for cell, name := range []string{shapes.KeysCell: "listed keys", shapes.ItemsCell: "listed items"} {
			cells[cell] = c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{name}}, nil)
		}
	}
	return c.newObject(shape, cells)
}

// list starts the compilation again, with the dicts or sets that are made where o was listed.
func (c *compiler) list(o *object) {
	switch {
	case o.class != nil:
		c.hints.listed[o.class.key] = true
	case c.hints.listed[o.site.key]:
		c.moveToHeap(o.site) // it is a copy that promote made, and now will not
	default:
		c.hints.listed[o.site.key] = true
	}
	c.abandon(errForget)
}

// atListedKey compiles found with the place of a key, or missing.
func (c *compiler) atListedKey(o *object, key value, found func(place value) value, missing func() value) value {
	c.requireHashable(key)
	place := c.library("place_of", c.cell(o, shapes.KeysCell), key)
	present := func() value { return found(c.within(place, 0, c.rangeOf(place).Hi)) }
	return c.choose(c.less(place, integer(0)), missing, present)
}

func (c *compiler) listedValue(o *object, key value, missing func() value) value {
	return c.atListedKey(o, key, func(place value) value { return c.index(c.cell(o, shapes.ItemsCell), place) }, missing)
}

func (c *compiler) storeListed(o *object, key, item value) {
	c.atListedKey(o, key, func(place value) value {
		c.setIndex(c.cell(o, shapes.ItemsCell), place, item)
		return starlark.None
	}, func() value {
		c.touch(o)
		c.library("list_append", c.cell(o, shapes.KeysCell), key)
		return c.library("list_append", c.cell(o, shapes.ItemsCell), item)
	})
}

func (c *compiler) removeListed(o *object, key value) {
	c.atListedKey(o, key, func(place value) value {
		c.touch(o)
		c.library("list_pop", c.cell(o, shapes.KeysCell), place)
		c.library("list_pop", c.cell(o, shapes.ItemsCell), place)
		return starlark.None
	}, func() value { return starlark.None })
}

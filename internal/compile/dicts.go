package compile

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

const maxKeys = 4096

// equalByIdentity lists the objects that equal only themselves, and so can be keys.
var equalByIdentity = []shapes.Kind{shapes.State, shapes.Record, shapes.Function, shapes.Generator}

// key returns a dict's k-th key, or nil for an object that does not exist at this point.
func (c *compiler) key(o *object, k int) value {
	if id, ok := o.Keys.All[k].(int); ok {
		return c.byID[id]
	}
	return o.Keys.All[k]
}

// findKey returns the place of a constant or an object among a dict's keys, or -1.
func (c *compiler) findKey(o *object, key value) int {
	if thing, ok := key.(*object); ok {
		key = thing.id
	}
	k, err := o.Keys.Find(key, c.frame.python)
	if err != nil {
		c.fail()
	}
	return k
}

// spelling returns a key as a constant mapping has it.
func spelling(python bool, mapping, key starlark.Value) starlark.Value {
	if !python {
		return key
	}
	stored, err := builtins.StoredKey(mapping, key)
	if err != nil {
		return key // looking it up fails in the same way
	}
	return stored
}

func (c *compiler) addKey(o *object, key value) int {
	if len(o.Keys.All) == maxKeys {
		c.refuse("this dict or set can have too many different keys", "use a list")
	}
	if thing, ok := key.(*object); ok {
		key = thing.id
	}
	if _, isName := key.(starlark.String); isName {
		c.newNames++
	}
	k := o.AddKey(key)
	if o.class == nil {
		o.cells = append(o.cells, o.newCell(integer(0)), o.newCell(nil))
	} else {
		*o.class.factsAt(shapes.RankCell(k)) = ranges.Facts{Ints: ranges.Between(0, 0)}
		c.outdated = true
	}
	return k
}

func (c *compiler) hasKeyAt(o *object, k int) ir.Value {
	if k < 0 {
		return ir.False
	}
	return c.less(integer(0), c.cell(o, shapes.RankCell(k)))
}

// requireHashable traps the trials whose value cannot be a key.
func (c *compiler) requireHashable(key value) {
	if !c.mayBe(key, shapes.List, shapes.Dict, shapes.Set, shapes.Ratio, shapes.Range, shapes.Tuple, shapes.Tally, shapes.Series, shapes.Timeline, shapes.Instance, "module", "param") {
		return
	}
	c.forCases(key, func(part value) {
		switch part := part.(type) {
		case starlark.Value:
			if _, err := part.Hash(); err != nil {
				c.fail()
			}
		case *object:
			if part.Kind == shapes.Tuple {
				c.each(part, c.requireHashable)
			} else if part.Kind == shapes.Instance {
				c.operator("require_hashable", part)
				c.requireSteadyHash(part)
			} else if !c.mayBe(part, equalByIdentity...) {
				c.fail()
			}
		}
	})
}

// atKey compiles found for each of a dict's keys that the given one can be, and missing for the other trials.
func (c *compiler) atKey(o *object, key value, found func(k int) value, missing func() value) value {
	if _, constant := key.(starlark.Value); constant {
		k := c.findKey(o, key)
		return c.choose(c.hasKeyAt(o, k), func() value { return found(k) }, missing)
	}
	if r, ok := key.(*dynamic); ok && c.mayBe(r, shapes.Tuple) {
		return c.cases(r, func(key value) value { return c.atKey(o, key, found, missing) })
	}
	c.requireHashable(key)
	n, equals := len(o.Keys.All), c.matcher(key)
	c.spend(n)
	return c.firstOf(n+1, func(k int) ir.Value {
		if k == n {
			return ir.True
		} else if c.key(o, k) == nil {
			return ir.False
		}
		if matches := equals(c.key(o, k)); matches != ir.False {
			return c.b.And(matches, c.hasKeyAt(o, k))
		}
		return ir.False
	}, func(k int) value {
		if k == n {
			return missing()
		}
		return found(k)
	})
}

// valueAt returns a dict's or a record's item, or missing's result where it has no such key.
func (c *compiler) valueAt(mapping, key, missing value) value {
	otherwise := func() value { return c.alive(missing) }
	if o, ok := mapping.(*object); ok && o.Kind == shapes.Record {
		return c.fieldAt(o, key, otherwise)
	}
	if o, ok := mapping.(*object); ok && o.Listed {
		return c.listedValue(o, key, otherwise)
	}
	if o, ok := mapping.(*object); ok {
		return c.atKey(o, key, func(k int) value { return c.cell(o, shapes.ItemCell(k)) }, otherwise)
	}
	constant := mapping.(starlark.IterableMapping)
	c.requireHashable(key)
	python := c.frame.python
	if fallback, ok := missing.(starlark.Value); ok || missing == nil {
		if v, ok := c.tabulate(key, max(maxSmallTable, 4*starlark.Len(constant)), func(key starlark.Value) starlark.Value {
			if item := storedItem(python, constant, key); item != nil {
				return item
			}
			return fallback
		}); ok {
			return c.fillOpenCells(v)
		}
	}
	pairs, equals := constant.Items(), c.matcher(key)
	c.spend(len(pairs))
	return c.firstOf(len(pairs)+1, func(k int) ir.Value {
		if k == len(pairs) {
			return ir.True
		}
		return equals(pairs[k][0])
	}, func(k int) value {
		if k == len(pairs) {
			return otherwise()
		}
		return c.readable(c.fillOpenCells(pairs[k][1]))
	})
}

func (c *compiler) hasKey(container, key value) ir.Value {
	if o, ok := container.(*object); ok && o.Listed {
		container = c.cell(o, shapes.KeysCell)
	} else if ok && o.Keys != nil {
		return c.truth(c.atKey(o, key, func(int) value { return starlark.True }, func() value { return starlark.False }))
	}
	c.requireHashable(key)
	return c.holds(c.sequence(container), func(keys value) ir.Value { return c.listHas(keys, key) })
}

// storeKey compiles o[key] = item.
func (c *compiler) storeKey(o *object, key, item value) {
	c.pushes++
	if o.Listed {
		c.storeListed(o, key, item)
		return
	}
	c.eachKey(o, false, KeySite(c.contextHere()), key, func(key value) {
		// Its id may be among the keys already, from a try at writing the loop out.
		if thing, ok := key.(*object); ok && thing.inLoop && (o.class != nil || o.serial < c.loopStart) {
			c.list(o) // the key is made in a loop and kept beyond its pass
		}
		k := c.findKey(o, key)
		if k < 0 {
			k = c.addKey(o, key)
		}
		_, absent := c.split(c.hasKeyAt(o, k))
		c.under(absent, func() {
			if !c.identical(key, c.key(o, k)) {
				c.fail() // 1 and 1.0 are one key, which keeps the type that came first
			}
			c.touch(o)
			c.rank(o, k)
		})
		if o.Kind == shapes.Dict {
			c.setCell(o, shapes.ItemCell(k), item)
		}
	})
}

// rank puts a key after all the others.
func (c *compiler) rank(o *object, k int) {
	for later := k + 1; later < len(o.Keys.All); later++ {
		if o.class != nil || c.hasKeyAt(o, later) != ir.False {
			c.setCell(o, shapes.ShuffledCell, starlark.True)
			break
		}
	}
	if !c.ranksKeys(o) {
		c.setCell(o, shapes.RankCell(k), integer(1))
		return
	}
	next := c.lift(c.arithmetic(syntax.PLUS, c.cell(o, shapes.CountCell), integer(1)))
	// Ranks are only compared, so one that outgrew its range would still be right, and needs no check.
	count := c.narrow(next, ranges.Facts{Ints: next.Ints.Clip(1, c.limits.StoredInt)})
	c.setCell(o, shapes.CountCell, count)
	c.setCell(o, shapes.RankCell(k), count)
}

func (c *compiler) removeKey(o *object, key value) {
	if o.Listed {
		c.removeListed(o, key)
		return
	}
	c.atKey(o, key, func(k int) value {
		c.touch(o)
		c.setCell(o, shapes.RankCell(k), integer(0))
		return starlark.None
	}, func() value { return starlark.None })
}

func (c *compiler) keyCount(o *object) value {
	if o.Listed {
		return c.length(c.cell(o, shapes.KeysCell))
	}
	total := integer(0)
	for k := range o.Keys.All {
		total = c.countIf(total, c.hasKeyAt(o, k))
	}
	return total
}

// eachEntry compiles f for each key that a dict may have, in the trials that have it.
func (c *compiler) eachEntry(o *object, f func(k int)) {
	if o.Listed {
		c.refuse("this dict is reported, and has keys that are made while the trial runs", "use names or numbers as its keys")
	}
	c.spend(len(o.Keys.All))
	for k := range o.Keys.All {
		if c.key(o, k) != nil {
			yes, _ := c.split(c.hasKeyAt(o, k))
			c.under(yes, func() { f(k) })
		}
	}
}

// keyList returns a dict's keys in the order of their insertion.
func (c *compiler) keyList(o *object) value {
	keys := c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"keys"}}, nil)
	if o.Listed {
		c.extend(keys, c.cell(o, shapes.KeysCell))
		return keys
	}
	c.eachEntry(o, func(k int) { c.push(keys, c.key(o, k)) })
	if c.cell(o, shapes.ShuffledCell) == starlark.False {
		return keys
	}
	c.needRanks(o)
	ranks := c.newObject(shapes.Shape{Kind: shapes.List, Grows: true, Names: []string{"ranks"}}, nil)
	c.eachEntry(o, func(k int) { c.push(ranks, c.cell(o, shapes.RankCell(k))) })
	return c.sort(keys, ranks, false)
}

package compile

import (
	"github.com/swingset/swingset/internal/ir"
)

// A slot is a variable, or one cell of an object in columns.
type slot struct {
	content
	birth  *path // it means nothing in other trials
	serial int
}

type content struct {
	merged value // what each trial holds
	// last leads back through the writes, so that a branch reads what it wrote
	// itself, a constant perhaps, and not the mixture.
	last  *write
	carry *carry // set inside a run-time loop that changes it
}

type write struct {
	path         *path // nil for what was there before all the others
	item, merged value
	earlier      *write
	count        int
}

// maxWrites bounds the time of a read.
const maxWrites = 48

func (c *compiler) newSlot(first value) slot {
	c.serial++
	return slot{content{merged: first}, c.at, c.serial}
}

// peek returns what s holds in the trials of the present path, not settled.
func (c *compiler) peek(s *slot) value {
	if _, mixed := s.merged.(*dynamic); !mixed || s.last == nil {
		return s.merged
	}
	newest := s.last
	for newest.path.excludes(c.at) {
		newest = newest.earlier
	}
	if newest.path.covers(c.at) {
		return newest.item
	}
	oldest := newest
	for !oldest.path.covers(c.at) {
		oldest = oldest.earlier
	}
	if oldest.path == nil {
		return newest.merged
	}
	var items []value
	for w := newest; w != oldest.earlier; w = w.earlier {
		items = append(items, w.item)
	}
	return c.oneOf(newest.merged, items...)
}

// oneOf returns merged, for trials that are known to hold one of the items.
func (c *compiler) oneOf(merged value, items ...value) value {
	mixture, mixed := merged.(*dynamic)
	if !mixed {
		return merged
	}
	r := dynamic{col: mixture.col, truth: mixture.truth, isInt: mixture.isInt}
	for _, v := range items {
		item := c.lift(v)
		r.Facts = r.Join(&item.Facts)
		r.origin = r.origin.or(item.origin)
		r.growth = r.growth.Join(item.knownGrowth())
	}
	return &r
}

// read returns what s holds in the trials of the present path.
func (c *compiler) read(s *slot) value {
	v := c.peek(s)
	if r, ok := v.(*dynamic); ok {
		c.use(r.origin)
		v = c.settle(r)
	}
	return c.alive(v)
}

// write sets s in the trials of the present path.
func (c *compiler) write(s *slot, item value) {
	if c.identical(item, s.merged) {
		return
	}
	if s.serial < c.watched {
		c.keepOrders()
	}
	if s.carry != nil {
		item = c.confineCarried(s.carry, item)
	}
	c.remember(s)
	at, last := c.at, s.last
	if at.covers(s.birth) {
		s.merged, s.last = item, nil
		return
	}
	if last == nil {
		last = &write{item: s.merged, merged: s.merged}
	}
	merged := c.merge(at.mask, item, s.merged)
	if r, ok := item.(*dynamic); ok && s.carry != nil && s.carry.origin.used && r.col > 0 {
		// The merge is needed anyway. If later code reads that, the operation and the merge become one.
		r = new(*r)
		r.col, item = c.lift(merged).col, r
	}
	for {
		for last.path != nil && at.covers(last.path) {
			last = last.earlier
		}
		if at.sibling == nil || last.path != at.sibling {
			break
		}
		// Both sides of a branch have written, which hides all that came before.
		switch {
		case last.earlier.merged == nil:
			item = merged
		case at == c.at:
			item = c.merge(at.mask, item, last.item)
		case !c.identical(item, last.item):
			// A merge for more trials than the present path's would be skipped with it.
			item = c.oneOf(merged, item, last.item)
		}
		at = at.parent
		if at.covers(s.birth) {
			s.merged, s.last = item, nil
			return
		}
	}
	if last.count >= maxWrites {
		last = &write{item: last.merged, merged: last.merged}
	}
	s.merged, s.last = merged, &write{at, item, merged, last, last.count + 1}
}

// A change records how to undo a write to a slot, or to the list of an object's cells.
type change struct {
	slot    *slot
	content content
	object  *object
	cells   []*cell
}

// A mark is a point to which the compiler can go back.
type mark struct {
	code                     ir.Mark
	changes, objects, serial int
	outer                    int // the serial of the mark before it
}

// setMark must be followed by dropMark.
func (c *compiler) setMark() mark {
	c.serial++
	m := mark{c.b.Mark(), len(c.changes), len(c.objects), c.serial, c.marked}
	c.marked = c.serial
	return m
}

func (c *compiler) dropMark(m mark) {
	c.marked = m.outer
	if c.marked == 0 {
		c.changes = c.changes[:0]
	}
}

func (c *compiler) remember(s *slot) {
	if s.serial < c.marked {
		c.changes = append(c.changes, change{slot: s, content: s.content})
	}
}

// undo takes back the writes and the objects made since m, but not the code.
func (c *compiler) undo(m mark) {
	for i := len(c.changes) - 1; i >= m.changes; i-- {
		if change := &c.changes[i]; change.slot != nil {
			change.slot.content = change.content
		} else {
			change.object.cells = change.cells
		}
	}
	kept := c.objects[:m.objects]
	for _, o := range c.objects[m.objects:] {
		if o.serial < m.serial {
			kept = append(kept, o) // a copy, which counts as older
			continue
		}
		c.byID[o.id] = nil
		o.site.used--
	}
	c.changes, c.objects = c.changes[:m.changes], kept
}

func (c *compiler) rewind(m mark) {
	c.undo(m)
	c.b.Rewind(m.code)
}

package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
)

// An object that a function returns from inside a run-time loop would lose its
// columns with the pass, and so need the heap. But a trial returns only once, so
// the object can be copied to one that is as old as the call.

// promote returns v with copies in place of the objects made in this frame's run-time loops.
func (c *compiler) promote(v value, copied map[*object]bool) value {
	young := func(id int) bool {
		o, ok := c.byID[id].(*object)
		return ok && o.serial > c.frame.loopsSince && o.Kind != shapes.Function
	}
	if f := c.factsOf(v); !slices.ContainsFunc(f.IDs, young) {
		return v
	}
	// With a choice of objects, one that is met twice might be copied in only some of its trials.
	o, ok := v.(*object)
	if !ok {
		return v
	}
	older := c.olderCopy(o)
	if older == nil {
		return v
	}
	if !copied[o] {
		copied[o] = true
		c.copyCells(older, o, copied)
	}
	return older
}

// olderCopy returns the copy of o, or nil if an object of another shape has had it.
func (c *compiler) olderCopy(o *object) *object {
	f := c.frame
	if older := f.copies[o.id]; older != nil {
		if len(older.cells) != len(o.cells) || !slices.Equal(older.Names, o.Names) || older.sparse != o.sparse ||
			o.Keys != nil && !slices.EqualFunc(older.Keys.All, o.Keys.All, c.identical) {
			return nil
		}
		older.Disordered = older.Disordered || o.Disordered
		return older
	}
	if o.Keys != nil && slices.ContainsFunc(o.Keys.All, func(key any) bool { _, isState := key.(int); return isState }) {
		return nil
	}
	if o.Listed {
		return nil
	}
	key := o.site.key
	key.names += " copy"
	if c.hints.onHeap[key] {
		return nil
	}
	older := c.inColumns(c.site(key), *o.Shape)
	older.birth = f.result.birth
	older.serial = f.result.serial
	older.inLoop = f.inLoop
	older.sparse, older.hasHoles = o.sparse, true
	for range o.cells {
		added := older.newCell(nil)
		if o.sparse {
			added.present = &older.newCell(starlark.False).slot
		}
		older.cells = append(older.cells, added)
	}
	if o.Keys != nil {
		older.Keys = o.Keys.Clone()
	}
	if f.copies == nil {
		f.copies = map[int]*object{}
	}
	f.copies[o.id] = older
	return older
}

func (c *compiler) copyCells(older, o *object, copied map[*object]bool) {
	for i, from := range o.cells {
		to := older.cells[i]
		if from.present != nil {
			c.write(to.present, c.read(from.present))
		} else if o.sparse {
			c.write(to.present, starlark.True)
		}
		if c.settled(c.peek(&from.slot)) != nil {
			c.write(&to.slot, c.promote(c.read(&from.slot), copied))
		}
	}
}

package compile

import (
	"slices"

	"go.starlark.net/starlark"
)

// An object that a function returns from inside a run-time loop would lose its
// columns with the pass, and so need the heap. But a lane returns only once, so
// the object can be copied to a twin that is as old as the call.

// promote returns v with twins in place of the objects made in this frame's run-time loops.
func (c *compiler) promote(v value, copied map[*object]bool) value {
	young := func(id int) bool {
		o, ok := c.byID[id].(*object)
		return ok && o.serial > c.frame.loopsSince && o.kind != functionKind
	}
	if f := c.factsOf(v); !slices.ContainsFunc(f.ids, young) {
		return v
	}
	// With a choice of objects, one that is met twice might be copied in only some of its lanes.
	o, ok := v.(*object)
	if !ok {
		return v
	}
	twin := c.twin(o)
	if twin == nil {
		return v
	}
	if !copied[o] {
		copied[o] = true
		c.copyCells(twin, o, copied)
	}
	return twin
}

// twin returns o's twin, or nil if an object of another shape has had it.
func (c *compiler) twin(o *object) *object {
	f := c.frame
	if twin := f.twins[o.id]; twin != nil {
		if len(twin.cells) != len(o.cells) || twin.sparse != o.sparse ||
			o.keys != nil && !slices.EqualFunc(twin.keys.all, o.keys.all, c.identical) {
			return nil
		}
		return twin
	}
	if o.keys != nil && slices.ContainsFunc(o.keys.all, func(key any) bool { _, isState := key.(int); return isState }) {
		return nil
	}
	key := o.site.key
	key.names += " twin"
	if c.hints.onHeap[key] {
		return nil
	}
	twin := c.inColumns(c.site(key), *o.layout)
	twin.birth, twin.serial, twin.inLoop = f.result.birth, f.result.serial, f.inLoop
	twin.sparse, twin.holed = o.sparse, true
	for range o.cells {
		added := twin.newCell(nil)
		if o.sparse {
			added.present = &twin.newCell(starlark.False).slot
		}
		twin.cells = append(twin.cells, added)
	}
	if o.keys != nil {
		twin.keys = o.keys.clone()
	}
	if f.twins == nil {
		f.twins = map[int]*object{}
	}
	f.twins[o.id] = twin
	return twin
}

func (c *compiler) copyCells(twin, o *object, copied map[*object]bool) {
	for i, from := range o.cells {
		to := twin.cells[i]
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

package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

func (c *compiler) slice(x, from, to, step value) value {
	if c.mayHold(x, c.isObject) {
		return c.byClass(x, func(o value) value { return c.operator("get_slice", o, from, to, step) },
			func(x value) value { return c.slice(x, from, to, step) })
	}
	from, to, step = c.plainInPython(from), c.plainInPython(to), c.plainInPython(step)
	sliceOfConstants := c.slicer()
	if c.typeOf(x) == "string" {
		return c.perTrial(resultKind{text: true}, []value{x, from, to, step}, sliceOfConstants)
	}
	return c.cases(x, func(x value) value {
		if args, ok := allConstant([]value{x, from, to, step}); ok {
			return c.fresh(c.folded(sliceOfConstants(args), nil))
		}
		k := shapes.Kind(c.typeOf(x))
		if k == "string" {
			return c.slice(x, from, to, step)
		} else if k != shapes.List && k != shapes.Tuple && k != shapes.Range {
			c.fail()
		}
		// Starlark takes only 32-bit ints here.
		bound := func(v, none value) value {
			return c.cases(v, func(v value) value {
				if v == starlark.None {
					return none
				}
				return c.within(c.whole(v), -1<<31, 1<<31-1)
			})
		}
		if o, ok := x.(*object); ok && o.class != nil && o.Grows && step == starlark.None {
			return c.sliceOnHeap(o, bound(from, integer(0)), bound(to, integer(ir.MaxItems)))
		}
		if k == shapes.Range {
			part := c.library("sliced_range", x, bound(from, starlark.None), bound(to, starlark.None), bound(step, integer(1)))
			c.within(c.length(part), 0, builtins.MaxItems)
			return part
		}
		part := c.library("sliced", x, bound(from, starlark.None), bound(to, starlark.None), bound(step, integer(1)))
		if k == shapes.Tuple {
			return c.tupleOf(part)
		}
		return part
	})
}

// maxShortSlice is the longest slice that is taken off the heap.
const maxShortSlice = 16

// sliceOnHeap returns list[from:to]. A few places, such as a hand of cards, come out in columns, and cost no more than variables.
func (c *compiler) sliceOnHeap(list *object, from, to value) value {
	start, fixedStart := smallInt(from)
	end, fixedEnd := smallInt(to)
	if list.Kind == shapes.List && fixedStart && fixedEnd && 0 <= start && start < end && end-start <= maxShortSlice {
		return c.library("short_slice", list, from, to)
	}
	part := c.newCollection(list.Kind)
	c.copyOnHeap(part, list, from, to)
	return part
}

// slicer returns x[from:to:step] of four constants in the present dialect. It gives nil for an error.
func (c *compiler) slicer() func(starlark.Tuple) starlark.Value {
	python := c.frame.python
	return func(args starlark.Tuple) starlark.Value {
		v, err := builtins.Slice(python, args[0], args[1], args[2], args[3])
		if err != nil || starlark.Len(v) > builtins.MaxItems {
			return nil // the limit holds for a slice of a range too
		}
		return v
	}
}

package compile

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// A view shows a sequence as n places, each of which some trials may lack.
type view struct {
	n       int
	present func(k int) ir.Value
	item    func(k int) value // only where it is present
	packed  bool              // a trial that lacks one place lacks all the later ones
}

func everywhere(int) ir.Value { return ir.True }

// sequence returns an iterable as a list, a tuple or a range.
func (c *compiler) sequence(iterable value) value {
	switch shapes.Kind(c.typeOf(iterable)) {
	case shapes.List, shapes.Tuple, shapes.Range:
		return iterable
	}
	return c.cases(iterable, func(part value) value {
		switch shapes.Kind(c.typeOf(part)) {
		case shapes.List, shapes.Tuple, shapes.Range:
			return part
		}
		if o, ok := part.(*object); ok && o.Kind == shapes.Generator {
			return c.collect(o)
		}
		if o, ok := part.(*object); ok && o.Keys != nil {
			return c.keyList(o)
		}
		if o, ok := part.(*object); ok && o.Kind == shapes.Record {
			return fieldNames(o)
		}
		items, ok := part.(starlark.Iterable)
		if !ok {
			c.fail()
		}
		constants := starlark.Tuple(slices.Collect(starlark.Elements(items)))
		c.spendOn(constants)
		return constants
	})
}

// view reports false for a sequence whose length has no bound.
func (c *compiler) view(sequence value) (view, bool) {
	switch s := sequence.(type) {
	case starlark.Indexable:
		return view{s.Len(), everywhere, func(k int) value { return s.Index(k) }, true}, true
	case *dynamic:
		return c.viewOfAny(s)
	}
	switch o := sequence.(*object); {
	case o.Kind == shapes.Range:
		n := c.cell(o, shapes.LengthCell)
		present := func(k int) ir.Value { return c.less(integer(k), n) }
		return view{int(c.rangeOf(n).Hi), present, func(k int) value { return c.itemAt(o, integer(k)) }, true}, c.rangeOf(n).Hi <= maxTable
	case o.class != nil && o.Grows:
		return view{}, false
	case o.class != nil:
		return view{o.Size, everywhere, func(k int) value { return c.cell(o, k) }, true}, true
	default:
		cells, present, packed := c.places(o)
		return view{len(cells), present, func(k int) value { return c.read(&cells[k].slot) }, packed}, true
	}
}

// places returns the cells of a list in columns that some trial of the present path may have.
func (c *compiler) places(o *object) (cells []*cell, present func(k int) ir.Value, packed bool) {
	if !o.sparse {
		return o.cells, everywhere, true
	}
	c.spend(len(o.cells))
	var masks []ir.Value
	packed = true
	for _, item := range o.cells {
		mask := ir.True
		if item.present != nil {
			mask = c.truth(c.read(item.present))
		}
		if mask == ir.False {
			continue
		}
		if last := len(cells) - 1; last >= 0 && masks[last] != ir.True {
			packed = packed && !o.hasHoles && mask != ir.True && cells[last].birth.covers(item.birth)
		}
		cells = append(cells, item)
		masks = append(masks, mask)
	}
	return cells, func(k int) ir.Value { return masks[k] }, packed
}

// viewOfAny lays the sequences that r can be over one another.
func (c *compiler) viewOfAny(r *dynamic) (view, bool) {
	c.moveCrowdsToHeap(r.IDs)
	views := map[int]view{}
	all := view{packed: true}
	for _, id := range r.IDs {
		part := c.symbol(id, r.col)
		if o, ok := part.(*object); ok && o.class != nil && (o.Grows || o.Kind == shapes.Range) {
			return view{}, false
		}
		v, ok := view{}, true
		// An object that no trial here can have shows as empty.
		if o, isObject := part.(*object); !isObject || o.class != nil || !o.birth.excludes(c.at) {
			v, ok = c.view(part)
		}
		if !ok {
			return view{}, false
		}
		views[id], all.n, all.packed = v, max(all.n, v.n), all.packed && (v.packed || v.n == 0)
	}
	at := func(k int, missing func() value, found func(view) value) value {
		return c.cases(r, func(part value) value {
			if v := views[c.factsOf(part).IDs[0]]; k < v.n {
				return found(v)
			}
			return missing()
		})
	}
	all.present = func(k int) ir.Value {
		return c.truth(at(k, func() value { return starlark.False }, func(v view) value { return boolean(v.present(k)) }))
	}
	all.item = func(k int) value { return at(k, c.fail, func(v view) value { return v.item(k) }) }
	return all, true
}

// countIf adds 1 to total in the trials of mask.
func (c *compiler) countIf(total value, mask ir.Value) value {
	if mask == ir.False {
		return total
	}
	return c.pick(mask, c.arithmetic(syntax.PLUS, total, integer(1)), total)
}

func (c *compiler) length(v value) value {
	if n, ok := c.tabulate(v, maxTable, lengthOfConstant); ok {
		return n
	}
	return c.cases(v, func(part value) value {
		o, ok := part.(*object)
		switch {
		case !ok && c.typeOf(part) == "string":
			return c.perTrial(givesInt, []value{part}, func(args starlark.Tuple) starlark.Value { return lengthOfConstant(args[0]) })
		case !ok:
			constant, _ := part.(starlark.Value)
			return c.alive(lengthOfConstant(constant))
		case o.Keys != nil:
			return c.keyCount(o)
		case o.Kind == shapes.Range:
			return c.cell(o, shapes.LengthCell)
		case o.Kind == shapes.Record:
			return integer(o.Size)
		case o.Kind != shapes.List && o.Kind != shapes.Tuple:
			return c.fail()
		case o.class != nil && o.Grows:
			return c.ints(c.b.Length(c.at.mask, o.address), ranges.Between(0, ir.MaxItems))
		}
		items, _ := c.view(o)
		if !o.sparse {
			return integer(items.n)
		}
		total := integer(0)
		for k := range items.n {
			total = c.countIf(total, items.present(k))
		}
		return total
	})
}

func lengthOfConstant(v starlark.Value) starlark.Value {
	if n := starlark.Len(v); n >= 0 {
		return starlark.MakeInt(n)
	}
	return nil
}

func (c *compiler) notEmpty(o *object) ir.Value {
	if !o.sparse {
		return c.less(integer(0), c.length(o))
	}
	items, _ := c.view(o)
	some := ir.False
	for k := range items.n {
		some = c.b.Or(some, items.present(k))
	}
	return some
}

// newRange makes range(start, stop, step).
func (c *compiler) newRange(start, stop, step value) value {
	start = c.whole(start)
	stop = c.whole(stop)
	step = c.whole(step)
	// The length is ceil((stop − start) / step), or 0.
	var n value
	switch by, _ := smallInt(step); by {
	case 1:
		n = c.arithmetic(syntax.MINUS, stop, start)
	case -1:
		n = c.arithmetic(syntax.MINUS, start, stop)
	default:
		n = c.unary(syntax.MINUS, c.arithmetic(syntax.SLASHSLASH, c.arithmetic(syntax.MINUS, start, stop), step))
	}
	c.noteUse(n, usedAsSize)
	cells := []value{shapes.StartCell: start, shapes.StepCell: step, shapes.LengthCell: c.extreme(ir.Max, n, integer(0))}
	return c.newObject(shapes.Shape{Kind: shapes.Range}, cells)
}

// rangeItem returns the item of a range at an index that it is known to have.
func (c *compiler) rangeItem(r, index value) value {
	var start, step value
	if o, ok := r.(*object); ok {
		start = c.cell(o, shapes.StartCell)
		step = c.cell(o, shapes.StepCell)
	} else if constant := r.(starlark.Indexable); constant.Len() > 0 {
		start = constant.Index(0)
		step = c.binary(syntax.MINUS, constant.Index(min(1, constant.Len()-1)), start)
	} else {
		c.fail()
	}
	if by, _ := smallInt(step); by == -1 {
		return c.binary(syntax.MINUS, start, index)
	}
	return c.binary(syntax.PLUS, start, c.binary(syntax.STAR, index, step))
}

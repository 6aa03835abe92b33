package compile

import (
	"encoding/binary"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/ir"
)

// An outcome says what a function that is called lane by lane returns.
type outcome struct {
	text, bools, ints, floats bool
	// byTypes says that whether it fails depends only on its arguments' types and
	// ranges. A line for the log, which nothing reads, then costs nothing.
	byTypes bool
}

var (
	givesText  = outcome{text: true, byTypes: true}
	givesBool  = outcome{bools: true}
	givesInt   = outcome{ints: true}
	givesFloat = outcome{floats: true}
)

const maxMemo = 1 << 14

// A stencil rebuilds values from one lane of their columns.
type stencil struct {
	columns []ir.Value
	samples [][]float64 // for each column, one value of each type and each end of its range
	opaque  bool        // a part is not in the columns, and has a stand-in
}

type rebuild func(t *things, lane []float64) starlark.Value

// perLane applies the interpreter's own f, which gives nil for an error, in each lane.
func (c *compiler) perLane(gives outcome, args []value, f func(starlark.Tuple) starlark.Value) value {
	if v, ok := c.tabulateCall(args, f); ok {
		return v
	}
	s := new(stencil)
	build := c.stencilOfAll(s, args)
	apply := func(t *things, lane []float64) starlark.Value { return f(build(t, lane)) }
	if len(s.columns) == 0 && !s.opaque {
		result := c.folded(apply(c.things, nil), nil)
		c.spendOn(result)
		return result
	}
	r := &rolled{facts: facts{text: gives.text}, isInt: maskOf(gives.ints)}
	switch {
	case gives.bools:
		r.ids = boolIDs
	case gives.ints:
		r.ints = between(-c.reach.computedInt, c.reach.computedInt)
	case gives.floats:
		r.floats = between(-c.reach.computedFloat, c.reach.computedFloat)
	}
	allowed := r.facts
	fn := ir.Func{
		Name:           "interpreted",
		Bind:           func(env ir.Env) ir.Apply { return memoised(env.(*Env).own(), allowed, apply) },
		MayFail:        !gives.byTypes || s.mayFail(c.things, apply),
		SeesSignedZero: true,
	}
	if s.opaque {
		fn.Refusal = c.refusal("this needs the text of a list, dict or state that depends on rolls", "format its parts one by one")
	}
	r.col = c.b.Call(c.at.mask, fn, s.columns...)
	return c.settle(r)
}

// tabulateCall works f out ahead of time if just one argument is rolled, and it has few possible values.
func (c *compiler) tabulateCall(args []value, f func(starlark.Tuple) starlark.Value) (value, bool) {
	at := slices.IndexFunc(args, func(v value) bool { _, ok := v.(*rolled); return ok })
	if at < 0 {
		return nil, false
	}
	constants, ok := allConstant(slices.Replace(slices.Clone(args), at, at+1, value(starlark.None)))
	if !ok {
		return nil, false
	}
	return c.tabulate(args[at], maxSmallTable, func(v starlark.Value) starlark.Value {
		constants[at] = v
		result := f(constants)
		c.spendOn(result)
		return result
	})
}

// memoised returns apply as the machine calls it. A result outside the facts traps.
func memoised(t *things, allowed facts, apply rebuild) ir.Apply {
	type answer struct {
		x  float64
		ok bool
	}
	memo := map[string]answer{}
	var key []byte
	return func(lane []float64) (float64, bool) {
		key = key[:0]
		for _, x := range lane {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
		}
		known, ok := memo[string(key)]
		if ok || t.full() {
			return known.x, known.ok
		}
		if result := apply(t, lane); result != nil {
			_, isText := result.(starlark.String)
			f := t.factsOf(result)
			known = answer{t.encode(result), allowed.covers(&f) || isText && allowed.text}
		}
		if len(memo) < maxMemo {
			memo[string(key)] = known
		}
		return known.x, known.ok
	}
}

// mayFail tries each column's samples in turn.
func (s *stencil) mayFail(t *things, apply rebuild) bool {
	lane := make([]float64, len(s.samples))
	for i, samples := range s.samples {
		lane[i] = samples[0]
	}
	for i, samples := range s.samples {
		for _, lane[i] = range samples[1:] {
			if apply(t, lane) == nil {
				return true
			}
		}
		lane[i] = samples[0]
	}
	return apply(t, lane) == nil
}

func (s *stencil) add(col ir.Value, samples ...float64) int {
	s.columns, s.samples = append(s.columns, col), append(s.samples, samples)
	return len(s.columns) - 1
}

func (c *compiler) stencilOfAll(s *stencil, values []value) func(*things, []float64) starlark.Tuple {
	parts := make([]rebuild, len(values))
	for i, v := range values {
		parts[i] = c.stencilOf(s, v)
	}
	return func(t *things, lane []float64) starlark.Tuple {
		built := make(starlark.Tuple, len(parts))
		for i, part := range parts {
			built[i] = part(t, lane)
		}
		return built
	}
}

func (c *compiler) stencilOf(s *stencil, v value) rebuild {
	c.spend(1)
	standIn := starlark.Value(starlark.None)
	switch v := v.(type) {
	case starlark.Value:
		return func(*things, []float64) starlark.Value { return v }
	case *rolled:
		if !slices.ContainsFunc(v.ids, func(id int) bool { return c.constant(id) == nil }) {
			return c.stencilOfColumn(s, v)
		}
		if c.mayBe(v, tupleKind) {
			standIn = starlark.Tuple{} // so that "%s" % v is not taken to be safe
		}
	case *object:
		if build := c.stencilOfObject(s, v); build != nil {
			return build
		} else if v.kind == tupleKind {
			standIn = starlark.Tuple{}
		}
	}
	s.opaque = true
	return func(*things, []float64) starlark.Value { return standIn }
}

func (c *compiler) stencilOfColumn(s *stencil, r *rolled) rebuild {
	var samples []float64
	if numbers := r.numbers(); numbers.some {
		samples = append(samples, numbers.lo, numbers.hi)
	}
	if r.text {
		samples = append(samples, c.encode(starlark.String("")), c.encode(starlark.String("%")))
	}
	for _, id := range r.ids {
		samples = append(samples, ir.Box(id))
	}
	at := s.add(c.column(r), samples...)
	if !r.ints.some || !r.floats.some {
		isInt := r.ints.some
		return func(t *things, lane []float64) starlark.Value { return t.decode(lane[at], isInt) }
	}
	flag := s.add(c.b.Merge(r.isInt, c.b.Constant(1), c.b.Constant(0)), 0, 1)
	return func(t *things, lane []float64) starlark.Value { return t.decode(lane[at], lane[flag] == 1) }
}

// stencilOfObject returns nil unless o is a list, a tuple or a dict of a fixed shape.
func (c *compiler) stencilOfObject(s *stencil, o *object) rebuild {
	if c.nesting++; c.nesting > 8 {
		c.refuse("this needs the text of a deeply nested value", "format its parts one by one")
	}
	defer func() { c.nesting-- }()
	sequence := o
	if o.kind == dictKind {
		sequence, _ = c.library("dict_items", o).(*object)
	} else if o.kind != listKind && o.kind != tupleKind {
		return nil
	}
	items, fixed := c.fixedItems(sequence)
	if !fixed {
		return nil
	}
	build, kind := c.stencilOfAll(s, items), o.kind
	return func(t *things, lane []float64) starlark.Value {
		switch built := build(t, lane); kind {
		case listKind:
			return starlark.NewList(built)
		case dictKind:
			return callConstant(starlark.Universe["dict"], starlark.Tuple{built}, nil)
		default:
			return built
		}
	}
}

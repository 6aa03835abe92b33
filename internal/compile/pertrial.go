package compile

import (
	"encoding/binary"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// A resultKind says what a function that is called trial by trial returns.
type resultKind struct {
	text, bools, ints, floats bool
	// byTypes says that whether it fails depends only on its arguments' types and
	// ranges. A line for the log, which nothing reads, then costs nothing.
	byTypes bool
}

var (
	givesText  = resultKind{text: true, byTypes: true}
	givesBool  = resultKind{bools: true}
	givesInt   = resultKind{ints: true}
	givesFloat = resultKind{floats: true}
)

const maxMemo = 1 << 14

// A template rebuilds values from one trial of their columns.
type template struct {
	rolled  []*dynamic // the parts that are not constants
	columns []ir.Value
	samples [][]float64 // for each column, one value of each type and each end of its range
	opaque  bool        // a part is not in the columns, and has a stand-in
}

type rebuild func(t *symbolTable, numbers []float64) starlark.Value

// perTrial applies the interpreter's own f, which gives nil for an error, in each trial.
func (c *compiler) perTrial(gives resultKind, args []value, f func(starlark.Tuple) starlark.Value) value {
	s, apply := c.templateOfCall(args, f)
	if len(s.columns) == 0 && !s.opaque {
		result := c.folded(apply(c.symbolTable, nil), nil)
		c.spendOn(result)
		return result
	}
	if v, ok := c.tabulateTemplate(s, apply); ok {
		return v
	}
	r := &dynamic{Facts: ranges.Facts{Text: gives.text}, isInt: maskOf(gives.ints)}
	switch {
	case gives.bools:
		r.IDs = ranges.BoolIDs
	case gives.ints:
		r.Ints = ranges.Between(-c.limits.ComputedInt, c.limits.ComputedInt)
	case gives.floats:
		r.Floats = ranges.Between(-c.limits.ComputedFloat, c.limits.ComputedFloat)
	}
	allowed := r.Facts
	fn := ir.Func{
		Name:           "interpreted",
		Bind:           func(env ir.Env) ir.Apply { return memoised(env.(*Env).own(), allowed, apply) },
		MayFail:        !gives.byTypes || s.mayFail(c.symbolTable, apply),
		SeesSignedZero: true,
	}
	if s.opaque {
		fn.Refusal = c.refusal("this needs the text of a list, dict or state that depends on rolls", "format its parts one by one")
	}
	r.col = c.b.Call(c.at.mask, fn, s.columns...)
	return c.settle(r)
}

// memoised returns apply as the engine calls it. A result outside the facts traps.
func memoised(t *symbolTable, allowed ranges.Facts, apply rebuild) ir.Apply {
	type answer struct {
		x  float64
		ok bool
	}
	memo := map[string]answer{}
	var key []byte
	return func(numbers []float64) (float64, bool) {
		key = key[:0]
		for _, x := range numbers {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
		}
		known, ok := memo[string(key)]
		if ok || t.full() {
			return known.x, known.ok
		}
		if result := apply(t, numbers); result != nil {
			_, isText := result.(starlark.String)
			f := t.factsOf(result)
			known = answer{t.encode(result), allowed.Covers(&f) || isText && allowed.Text}
		}
		if len(memo) < maxMemo {
			memo[string(key)] = known
		}
		return known.x, known.ok
	}
}

// mayFail tries each column's samples in turn.
func (s *template) mayFail(t *symbolTable, apply rebuild) bool {
	numbers := make([]float64, len(s.samples))
	for i, samples := range s.samples {
		numbers[i] = samples[0]
	}
	for i, samples := range s.samples {
		for _, numbers[i] = range samples[1:] {
			if apply(t, numbers) == nil {
				return true
			}
		}
		numbers[i] = samples[0]
	}
	return apply(t, numbers) == nil
}

func (s *template) add(col ir.Value, samples ...float64) int {
	s.columns = append(s.columns, col)
	s.samples = append(s.samples, samples)
	return len(s.columns) - 1
}

// templateOfCall returns the template of a call's arguments, and f as a function of its columns.
func (c *compiler) templateOfCall(args []value, f func(starlark.Tuple) starlark.Value) (*template, rebuild) {
	s := new(template)
	build := c.templateOfAll(s, args)
	return s, func(t *symbolTable, numbers []float64) starlark.Value { return f(build(t, numbers)) }
}

func (c *compiler) templateOfAll(s *template, values []value) func(*symbolTable, []float64) starlark.Tuple {
	parts := make([]rebuild, len(values))
	for i, v := range values {
		parts[i] = c.templateOf(s, v)
	}
	return func(t *symbolTable, numbers []float64) starlark.Tuple {
		built := make(starlark.Tuple, len(parts))
		for i, part := range parts {
			built[i] = part(t, numbers)
		}
		return built
	}
}

func (c *compiler) templateOf(s *template, v value) rebuild {
	c.spend(1)
	standIn := starlark.Value(starlark.None)
	switch v := v.(type) {
	case starlark.Value:
		return func(*symbolTable, []float64) starlark.Value { return v }
	case *dynamic:
		if !slices.ContainsFunc(v.IDs, func(id int) bool { return c.constant(id) == nil }) {
			return c.templateOfColumn(s, v)
		}
		if c.mayBe(v, shapes.Tuple) {
			standIn = starlark.Tuple{} // so that "%s" % v is not taken to be safe
		}
	case *object:
		if build := c.templateOfObject(s, v); build != nil {
			return build
		} else if v.Kind == shapes.Tuple {
			standIn = starlark.Tuple{}
		}
	}
	s.opaque = true
	return func(*symbolTable, []float64) starlark.Value { return standIn }
}

func (c *compiler) templateOfColumn(s *template, r *dynamic) rebuild {
	var samples []float64
	if numbers := r.Numbers(); numbers.Some {
		samples = append(samples, numbers.Lo, numbers.Hi)
	}
	if r.Text {
		samples = append(samples, c.encode(starlark.String("")), c.encode(starlark.String("%")))
	}
	for _, id := range r.IDs {
		samples = append(samples, ir.Box(id))
	}
	s.rolled = append(s.rolled, r)
	at := s.add(c.column(r), samples...)
	if !r.Ints.Some || !r.Floats.Some {
		isInt := r.Ints.Some
		return func(t *symbolTable, numbers []float64) starlark.Value { return t.decode(numbers[at], isInt) }
	}
	flag := s.add(c.b.Merge(r.isInt, c.b.Constant(1), c.b.Constant(0)), 0, 1)
	return func(t *symbolTable, numbers []float64) starlark.Value {
		return t.decode(numbers[at], numbers[flag] == 1)
	}
}

// templateOfObject returns nil unless o is a list, a tuple or a dict of a fixed shape.
func (c *compiler) templateOfObject(s *template, o *object) rebuild {
	c.nesting++
	if c.nesting > 8 {
		c.refuse("this needs the text of a deeply nested value", "format its parts one by one")
	}
	defer func() { c.nesting-- }()
	sequence := o
	if o.Kind == shapes.Dict && !o.Tally {
		sequence, _ = c.library("dict_items", o).(*object)
	} else if o.Kind != shapes.List && o.Kind != shapes.Tuple {
		return nil
	}
	items, fixed := c.fixedItems(sequence)
	if !fixed {
		return nil
	}
	build, kind := c.templateOfAll(s, items), o.Kind
	return func(t *symbolTable, numbers []float64) starlark.Value {
		switch built := build(t, numbers); kind {
		case shapes.List:
			return starlark.NewList(built)
		case shapes.Dict:
			return callConstant(starlark.Universe["dict"], starlark.Tuple{built}, nil)
		default:
			return built
		}
	}
}

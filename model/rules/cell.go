package rules

import (
	"math"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// A cell is one set of parameter values, split into what a program must be specialised on and what it may take as uniforms.
type cell struct {
	params   *builtins.Record // what trial is given
	maxSteps int
	// shape spells the step limit, the strings and the bools, and says which numbers are ints.
	shape string
	// numbers and isInt have an entry for each of the model's parameters; 0 for one that is part of the shape.
	numbers []float64
	isInt   []bool
}

// maxUniform is the largest number that is not part of a cell's shape. It leaves room to widen a range.
const maxUniform = 1 << 40

func (m *Model) newCell(values model.Values, maxSteps int) (*cell, error) {
	params, err := m.parameters(values)
	if err != nil {
		return nil, err
	}
	if maxSteps <= 0 {
		maxSteps = model.DefaultMaxSteps
	}
	c := &cell{params: params, maxSteps: maxSteps}
	c.shape = string(c.split(params, strconv.AppendInt(nil, int64(maxSteps), 10)))
	return c, nil
}

// split notes a group's numbers, and appends the rest to shape. Its order is that of the model's parameters.
func (c *cell) split(group *builtins.Record, shape []byte) []byte {
	for i := range group.Len() {
		field := group.Field(i)
		if inner, ok := field.(*builtins.Record); ok {
			shape = c.split(inner, shape)
			continue
		}
		x, isNumber := starlark.AsFloat(field)
		_, isInt := field.(starlark.Int)
		switch {
		case !isNumber || math.Abs(x) > maxUniform:
			x = 0
			shape = append(append(shape, ' '), field.String()...)
		case isInt:
			shape = append(shape, " i"...)
		default:
			shape = append(shape, " f"...)
		}
		c.numbers = append(c.numbers, x)
		c.isInt = append(c.isInt, isInt)
	}
	return shape
}

// A box is a range for each of a cell's numbers.
type box struct{ lo, hi []float64 }

func (c *cell) box() box { return box{c.numbers, c.numbers} }

func (b box) holds(c *cell) bool {
	for i, x := range c.numbers {
		if x < b.lo[i] || x > b.hi[i] {
			return false
		}
	}
	return true
}

// including returns the smallest box that holds both b and c.
func (b box) including(c *cell) box {
	if b.holds(c) {
		return b
	}
	wider := box{make([]float64, len(b.lo)), make([]float64, len(b.lo))}
	for i, x := range c.numbers {
		wider.lo[i], wider.hi[i] = min(b.lo[i], x), max(b.hi[i], x)
	}
	return wider
}

// headroom is how many times wider than the values seen so far a uniform's range is, so that an axis needs few programs.
const headroom = 64

// uniforms returns a uniform for each number that varies within b. A range keeps its sign and
// the parameter's own bounds where the values do, since those spare the program most of its checks.
func (m *Model) uniforms(b box, c *cell) (uniforms []compile.Uniform) {
	for i, p := range m.params {
		if b.lo[i] == b.hi[i] {
			continue
		}
		lo, hi := -stretched(-b.lo[i]), stretched(b.hi[i])
		if p.Min != nil && *p.Min <= b.lo[i] {
			lo = max(lo, *p.Min)
		}
		if p.Max != nil && *p.Max >= b.hi[i] {
			hi = min(hi, *p.Max)
		}
		if c.isInt[i] {
			lo, hi = math.Ceil(lo), math.Floor(hi)
		}
		uniforms = append(uniforms, compile.Uniform{Name: p.Name, IsInt: c.isInt[i], Lo: lo + 0, Hi: hi + 0, Value: c.numbers[i]})
	}
	return uniforms
}

// stretched moves an upper bound up, but not across zero.
func stretched(bound float64) float64 {
	if bound < 0 {
		return bound / headroom
	}
	return bound * headroom
}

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
	open     *builtins.Record // the values of a template's open cells, or nil
	maxSteps int
	// outline spells the step limit and any value that no uniform can take, and says which numbers are ints.
	outline string
	// shape spells the strings and the bools too.
	shape string
	// numbers and isInt have an entry for each of the model's parameters. That of a string or a
	// bool is its place among its options, and that of a value which the outline spells is 0.
	numbers []float64
	isInt   []bool
	// hasVastNumber says that the outline spells a number, for being too large to be a uniform.
	hasVastNumber bool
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
	s := spelling{outline: strconv.AppendInt(nil, int64(maxSteps), 10)}
	m.split(c, params, &s)
	if m.open != nil {
		c.open = m.open.record(values)
		m.split(c, c.open, &s)
	}
	c.outline = string(s.outline)
	c.shape = c.outline + string(s.choices)
	return c, nil
}

// A spelling is a cell's shape in the making.
type spelling struct{ outline, choices []byte }

// split notes a group's numbers in c, and spells the rest. Its order is that of the model's parameters.
func (m *Model) split(c *cell, group *builtins.Record, s *spelling) {
	for i := range group.Len() {
		field := group.Field(i)
		if inner, ok := field.(*builtins.Record); ok {
			m.split(c, inner, s)
			continue
		}
		x, isNumber := starlark.AsFloat(field)
		_, isInt := field.(starlark.Int)
		place := -1
		switch field.(type) {
		case starlark.String, starlark.Bool:
			// One that defaults to None may be a number in other cells, so its strings are spelt out.
			if p := m.params[len(c.numbers)]; p.Default != model.None {
				place = m.choices.placeOf(p, field)
			}
		}
		switch {
		case place >= 0 && m.isOpenText(len(c.numbers)): // no part of the shape, since few programs read it
			x = float64(place)
			s.outline = append(s.outline, " t"...)
		case place >= 0:
			x = float64(place)
			s.outline = append(s.outline, " c"...)
			s.choices = strconv.AppendInt(append(s.choices, ' '), int64(place), 10)
		case !isNumber || math.Abs(x) > maxUniform:
			x = 0
			c.hasVastNumber = c.hasVastNumber || isNumber
			s.outline = append(append(s.outline, ' '), field.String()...)
		case isInt:
			s.outline = append(s.outline, " i"...)
		default:
			s.outline = append(s.outline, " f"...)
		}
		c.numbers = append(c.numbers, x)
		c.isInt = append(c.isInt, isInt)
	}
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

// uniforms returns a uniform for each value that varies within b. A range keeps its sign and
// the parameter's own bounds where the values do, since those spare the program most of its checks.
func (m *Model) uniforms(b box, c *cell) (uniforms []compile.Uniform) {
	for i, p := range m.params {
		// An open cell is being tuned, so its number will vary even if it has not yet.
		isTuned := m.open != nil && i >= len(m.params)-len(m.open.at) && b.lo[i] != 0
		if b.lo[i] == b.hi[i] && !isTuned || m.isOpenText(i) {
			continue
		}
		if choice, ok := m.choices.uniform(p.Name); ok {
			uniforms = append(uniforms, choice)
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

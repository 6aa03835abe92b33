package compile

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// A Uniform is a parameter that a program takes when it is run, so that
// it serves every cell in which the parameter is from Lo to Hi.
type Uniform struct {
	Name   string // "a.hp"
	IsInt  bool
	Lo, Hi float64
	// Value is its value in the cell at hand, which says only whether it is worth specialising on.
	Value float64
	// Options, if set, are the values of a parameter that is no number. The program takes a place in this list.
	Options []starlark.Value
}

// IsChoice reports whether u stands for a string or a bool.
func (u Uniform) IsChoice() bool { return u.Options != nil }

// A parameterUse says that a parameter does more than take part in arithmetic.
type parameterUse uint8

const (
	// A short loop that is written out keeps its lists off the heap, so a small size is worth a program of its own.
	usedAsSize parameterUse = 1 << iota
	usedAsKey
)

const maxSpecialisedSize = 24

func (h *hints) specialisesOn(u Uniform) bool {
	use := h.uses[u.Name]
	if u.IsChoice() {
		return use != 0
	}
	return use&usedAsKey != 0 || use&usedAsSize != 0 && u.IsInt && math.Abs(u.Value) <= maxSpecialisedSize
}

// isUniform reports whether v follows from uniforms alone.
func (c *compiler) isUniform(v value) bool {
	r, ok := v.(*dynamic)
	return ok && c.b.Sources(r.col).IsUniform()
}

// noteUse starts the compilation again if v follows from uniforms that are better specialised on.
func (c *compiler) noteUse(v value, use parameterUse) {
	if !c.isUniform(v) {
		return
	}
	for number, u := range c.uniforms {
		if c.b.Sources(v.(*dynamic).col)&ir.SourceOf(number) != 0 {
			c.hints.uses[u.Name] |= use
		}
	}
	if slices.ContainsFunc(c.uniforms, c.hints.specialisesOn) {
		c.abandon(errForget)
	}
}

// parameters returns p, or a group within it. One that holds a uniform is an object, and any other a constant.
func (c *compiler) parameters(prefix string, group *builtins.Record) value {
	if !slices.ContainsFunc(c.request.Uniforms, func(u Uniform) bool { return strings.HasPrefix(u.Name, prefix) }) {
		return group
	}
	fields := make([]value, group.Len())
	for i, name := range group.Fields() {
		fields[i] = c.parameter(prefix+name, group.Field(i))
	}
	return c.newObject(shapes.Shape{Kind: shapes.Record, Names: group.Fields()}, fields)
}

func (c *compiler) parameter(name string, given starlark.Value) value {
	if group, ok := given.(*builtins.Record); ok {
		return c.parameters(name+".", group)
	}
	at := slices.IndexFunc(c.request.Uniforms, func(u Uniform) bool { return u.Name == name })
	if at < 0 {
		return given
	}
	u := c.request.Uniforms[at]
	c.uniforms = append(c.uniforms, u)
	if u.IsChoice() {
		place := c.ints(c.b.Uniform(name), ranges.Between(u.Lo, u.Hi))
		option, _ := c.tabulate(place, len(u.Options), func(place starlark.Value) starlark.Value {
			return indexOfConstant(false, starlark.Tuple(u.Options), place)
		})
		return option
	}
	if u.IsInt {
		return c.ints(c.b.Uniform(name), ranges.Between(u.Lo, u.Hi))
	}
	return c.floats(c.b.Uniform(name), ranges.Between(u.Lo, u.Hi))
}

// fieldNames returns the keys of a record that is an object.
func fieldNames(record *object) starlark.Tuple {
	names := make(starlark.Tuple, len(record.Names))
	for i, name := range record.Names {
		names[i] = starlark.String(name)
	}
	return names
}

// fieldAt is valueAt for a record that is an object.
func (c *compiler) fieldAt(record *object, key value, missing func() value) value {
	if name, ok := key.(starlark.String); ok {
		if at := slices.Index(record.Names, string(name)); at >= 0 {
			return c.cell(record, at)
		}
		return missing()
	}
	names := fieldNames(record)
	return c.firstOf(len(names)+1, func(k int) ir.Value {
		if k == len(names) {
			return ir.True
		}
		return c.same(key, names[k])
	}, func(k int) value {
		if k == len(names) {
			return missing()
		}
		return c.cell(record, k)
	})
}

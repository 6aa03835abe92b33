package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// spreadItem returns what **x passes under one name. Only state(**row) takes a
// sheet's unreadable cell without reading it.
func (c *compiler) spreadItem(x value, name starlark.String, callee value) value {
	if fn, ok := callee.(starlark.Value); ok && builtins.IsState(fn) && c.typeOf(x) == string(shapes.Record) {
		stored := func(row starlark.Value) starlark.Value { return builtins.StoredField(row, string(name)) }
		if v, ok := c.tabulate(x, maxTable, stored); ok {
			return c.fillOpenCells(v)
		}
	}
	return c.index(x, name)
}

// readable returns a state's field, and traps the trials where it is an unreadable cell.
func (c *compiler) readable(field value) value {
	isUnreadable := func(v value) bool {
		if cell, ok := v.(*builtins.OpenCell); ok {
			cell.Miss() // state(**row) has carried along one that has no value
			return true
		}
		_, ok := v.(*builtins.Unreadable)
		return ok
	}
	r, ok := field.(*dynamic)
	if ok && slices.ContainsFunc(r.IDs, func(id int) bool { return isUnreadable(c.constant(id)) }) {
		return c.cases(field, func(part value) value {
			if isUnreadable(part) {
				c.fail()
			}
			return part
		})
	}
	if isUnreadable(field) {
		c.fail()
	}
	return field
}

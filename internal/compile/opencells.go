package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// A sheet's row is a constant, but some of its fields may be open cells, whose values come with the
// request. A field that is read by its name gets that value, which may be a uniform. Any other
// way to read one fails, and the cell itself remembers that, so nothing need be done about it here.

// declareOpenCells gives each open cell its value or its uniform.
func (c *compiler) declareOpenCells() {
	c.openCells = nil
	if cells := c.request.OpenCells; cells != nil {
		c.cellsRead = make([]bool, cells.Len())
		for i, name := range cells.Fields() {
			c.openCells = append(c.openCells, c.parameter(name, cells.Field(i)))
		}
	}
}

// openCellIn returns a field of a record or a state if it is an open cell with a value, and otherwise nil.
func openCellIn(x, name starlark.Value) starlark.Value {
	text, _ := name.(starlark.String)
	if cell, ok := builtins.StoredField(x, string(text)).(*builtins.OpenCell); ok && cell.Index >= 0 {
		return cell
	}
	return nil
}

// storedAttribute is attributeOfConstant, but leaves an open cell unread.
func storedAttribute(x starlark.Value, name string) starlark.Value {
	if cell := openCellIn(x, starlark.String(name)); cell != nil {
		return cell
	}
	return attributeOfConstant(x, name)
}

// storedItem is indexOfConstant, but leaves an open cell unread.
func storedItem(python bool, x, index starlark.Value) starlark.Value {
	if _, isRecord := x.(*builtins.Record); isRecord {
		if cell := openCellIn(x, index); cell != nil {
			return cell
		}
	}
	return indexOfConstant(python, x, index)
}

// fillOpenCells replaces the open cells that v can be with their values.
func (c *compiler) fillOpenCells(v value) value {
	isOpen := func(id int) bool {
		_, ok := c.constant(id).(*builtins.OpenCell)
		return ok
	}
	if r, ok := v.(*dynamic); ok && len(c.openCells) > 0 && slices.ContainsFunc(r.IDs, isOpen) {
		return c.cases(v, c.fillOpenCells)
	}
	if cell, ok := v.(*builtins.OpenCell); ok && cell.Index >= 0 {
		c.cellsRead[cell.Index] = true
		return c.openCells[cell.Index]
	}
	return v
}

// holdsOpenCell reports whether v is a row with an open cell. Calls that take it are then compiled, and not worked out on the spot.
func holdsOpenCell(v value) bool {
	row, ok := v.(*builtins.Record)
	return ok && slices.ContainsFunc(row.Fields(), func(name string) bool { return openCellIn(row, starlark.String(name)) != nil })
}

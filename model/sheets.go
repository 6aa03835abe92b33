package model

import (
	"maps"
	"slices"
)

// Sheets offers the cells of a model's sheets as parameters. They may be millions, so they are
// not listed: one [Param] stands for them all, and [Find] looks inside it.
type Sheets interface {
	// Cell returns the parameter of that name. If there is none, hint may end the message that says so.
	Cell(name string) (p Param, hint string, found bool)
}

// A SheetReader is a model whose sheets' cells are parameters too.
type SheetReader interface {
	// ParamsWith returns the declared parameters as they are once the cells in set have
	// been edited, since a default may be worked out from a cell, and then the entry for the sheets.
	ParamsWith(set Values) ([]Param, error)
}

// ParamsOf returns all that can be set in a model whose fixed overrides are set.
func ParamsOf(m Model, set Values) ([]Param, error) {
	if reader, ok := m.(SheetReader); ok {
		return reader.ParamsWith(set)
	}
	return m.Params(), nil
}

// Declared returns params without the entry for the sheets, and that entry's sheets or nil.
func Declared(params []Param) ([]Param, Sheets) {
	last := len(params) - 1
	if last < 0 || params[last].Sheets == nil {
		return params, nil
	}
	return params[:last:last], params[last].Sheets
}

// WithCells returns params with the cells that names holds in place of the entry for the sheets.
// A name that is neither declared nor a cell's is an error.
func WithCells(params []Param, names map[string]bool) ([]Param, error) {
	listed, sheets := Declared(params)
	if sheets == nil {
		return params, nil
	}
	names = maps.Clone(names)
	for _, p := range listed {
		delete(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		cell, err := Find(params, name)
		if err != nil {
			return nil, err
		}
		listed = append(listed, cell)
	}
	return listed, nil
}

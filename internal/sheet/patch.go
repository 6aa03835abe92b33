package sheet

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Patched is a copy of a file with some cells changed.
type Patched struct {
	File string
	Data []byte
	// Unworked lists the formulas that depend on the edits, and that only a spreadsheet program can work out.
	Unworked []Location
}

// Patch returns a copy of each file that the edits touch. An edit gives a number, a bool or text to a table's cell that is no
// formula. All else stays as it is, apart from the formulas' results and any typed totals, which follow the edits.
func (c *Catalogue) Patch(edits []Edit) (copies []Patched, err error) {
	for _, own := range byFile(edits, func(e Edit) string { return e.File }) {
		patched, err := c.patchFile(own[0].File, own)
		if err != nil {
			return nil, err
		}
		copies = append(copies, patched)
	}
	return copies, nil
}

// byFile groups items by their files, in the order in which those first come.
func byFile[T any](items []T, fileOf func(T) string) (groups [][]T) {
	for _, item := range items {
		i := slices.IndexFunc(groups, func(group []T) bool { return fileOf(group[0]) == fileOf(item) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// A rewrite is an edit, with the text that its cell had and the table that it is in or under.
type rewrite struct {
	Edit
	old   Cell
	table *Table
}

func (c *Catalogue) patchFile(file string, edits []Edit) (Patched, error) {
	patched, data := Patched{File: file}, c.files[file]
	rewrites, err := c.rewrites(edits)
	if err != nil {
		return patched, err
	}
	if !isWorkbook(data) {
		// In its cell's own style a number may be ambiguous, as 1,125 is. A plainer one is the second try.
		for _, plain := range []bool{false, true} {
			patched.Data, err = patchDelimited(data, rewrites, plain)
			if err == nil {
				err = c.verify(patched, edits)
			}
			if err == nil {
				break
			}
		}
		return patched, err
	}
	var typed []Edit
	for _, r := range rewrites {
		typed = append(typed, r.Edit)
	}
	results, err := c.Recalculate(typed, func(Location) bool { return true })
	if err != nil {
		return patched, err
	}
	for _, result := range results {
		if result.Value == uncalculable {
			patched.Unworked = append(patched.Unworked, result.Location)
		}
	}
	patched.Data, err = patchWorkbook(data, typed, results)
	if err != nil {
		return patched, fmt.Errorf("%s: %w", file, err)
	}
	return patched, c.verify(patched, slices.Concat(edits, results))
}

// rewrites returns the edits, and those of the totals under them.
func (c *Catalogue) rewrites(edits []Edit) (all []rewrite, err error) {
	var tables []*Table
	for _, e := range edits {
		ref, found := c.At(e.Location)
		if !found || !hasValue(e.Value) {
			return nil, fmt.Errorf("%s: cannot write %v to %s", e.File, e.Value, e.name())
		}
		if c.IsWorkedOut(ref) {
			return nil, ref.errorf(ref.Row, ref.Column, "this cell is a formula, and will not be overwritten")
		}
		if text, isText := e.Value.(string); isText && ref.separator != 0 && strings.IndexAny(text, "=+-@") == 0 {
			return nil, ref.errorf(ref.Row, ref.Column, "a spreadsheet program would take %q for a formula", brief(text))
		}
		all = append(all, rewrite{e, ref.Rows[ref.Row].Cells[ref.Column], ref.Table})
		if !slices.Contains(tables, ref.Table) {
			tables = append(tables, ref.Table)
		}
	}
	for _, t := range tables {
		g, err := readGrid(t.File, c.files[t.File], t.Tab)
		if err != nil {
			return nil, err
		}
		all = append(all, t.newTotals(g, edits)...)
	}
	return all, nil
}

// summaries are the figures that people type under a column.
var summaries = []func(sorted []float64) float64{
	total,
	func(xs []float64) float64 { return total(xs) / float64(len(xs)) },
	func(xs []float64) float64 { return (xs[len(xs)/2] + xs[(len(xs)-1)/2]) / 2 },
	slices.Min[[]float64],
	slices.Max[[]float64],
}

func total(xs []float64) (sum float64) {
	for _, x := range xs {
		sum += x
	}
	return sum
}

// newTotals brings up to date the typed numbers, in rows that were skipped as totals, that sum up an
// edited column. Left as they were, they would mislead, and their row might be read as an entry.
func (t *Table) newTotals(g *grid, edits []Edit) (totals []rewrite) {
	for column, header := range t.Columns {
		before, after := t.numbersIn(column, nil), t.numbersIn(column, edits)
		if slices.Equal(before, after) || len(before) == 0 {
			continue
		}
		mark := t.notation(column)
		for _, row := range g.rows {
			cell := row.at(header.Index)
			x, isNumber := cell.size(mark)
			if !isNumber || cell.origin&fromFormula != 0 || !slices.Contains(t.totalRows, row.Number) {
				continue
			}
			scale := math.Pow10(styleOf(cell.Text, mark).places())
			for _, summary := range summaries {
				if math.Abs(summary(before)-x)*scale <= 0.5+1e-9 {
					at := Location{t.File, t.Tab, row.Number, header.Index}
					value := asShown(summary(after))
					if asShown(summary(before)) != x || decimalsOf(value) > 6 { // it is rounded
						value = asShown(math.Round(value*scale) / scale)
					}
					totals = append(totals, rewrite{Edit{at, wholeIfPossible(value)}, cell, t})
					break
				}
			}
		}
	}
	return totals
}

// numbersIn returns a column's numbers after the edits, in rising order.
func (t *Table) numbersIn(column int, edits []Edit) (numbers []float64) {
	edited := map[int]any{}
	for _, e := range edits {
		if row, c, found := t.Locate(e.Location); found && c == column {
			edited[row] = e.Value
		}
	}
	for i, row := range t.Rows {
		cell := row.Cells[column]
		if value, ok := edited[i]; ok {
			cell.Value = value
		}
		if x, ok := cell.size(decimalPoint); ok {
			numbers = append(numbers, x)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// verify reads a patched file, and requires its tables to differ from the original's by the edits alone.
func (c *Catalogue) verify(patched Patched, edits []Edit) error {
	edited := map[Location]any{}
	for _, e := range edits {
		edited[e.Location] = AsStored(e.Value)
	}
	for _, e := range c.Entries {
		if e.File != patched.File {
			continue
		}
		t, err := Read(e.File, patched.Data, e.options)
		if err != nil {
			return fmt.Errorf("the patched copy would be refused: %w", err)
		}
		if len(t.Rows) != len(e.Rows) || len(t.Columns) != len(e.Columns) {
			return fmt.Errorf("%s: the patched copy would be read with other rows or columns: %s", e.Source, strings.Join(t.Warnings, "; "))
		}
		for row := range t.Rows {
			for column, cell := range t.Rows[row].Cells {
				original := Ref{e, row, column}
				want, isEdited := edited[original.Location()]
				if !isEdited {
					want = original.Value()
				}
				if cell.Value != want && !original.IsFormula() {
					return t.errorf(row, column, "the patched copy would be read as %v here, not %v", cell.Value, want)
				}
			}
		}
	}
	return nil
}

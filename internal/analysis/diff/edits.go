package diff

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// edits returns what differs between two runs: cells of sheets, values of builds, parameters, and any other files.
func edits(before, after Run) []Edit {
	cells, explained := cellEdits(before, after)
	found := slices.Concat(cells, buildEdits(before.Result, after.Result), parameterEdits(before.Result, after.Result, explained))
	files := map[string][]byte{}
	maps.Copy(files, before.Files)
	maps.Copy(files, after.Files)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !bytes.Equal(before.Files[name], after.Files[name]) && !explained[name] {
			found = append(found, Edit{Name: name})
		}
	}
	return found
}

// spell writes a value for an edit, where having none is empty.
func spell(value any) string {
	if _, unreadable := value.(sheet.Unreadable); unreadable || value == nil {
		return ""
	}
	return digits.Value(value)
}

// parameterEdits leaves out the cells that have been compared already.
func parameterEdits(was, is *montecarlo.Result, compared map[string]bool) (found []Edit) {
	seen := map[string]bool{}
	for _, p := range slices.Concat(is.Params, was.Params) {
		if seen[p.Name] || compared[p.Name] || slices.Contains(was.Varied, p.Name) || slices.Contains(is.Varied, p.Name) {
			continue
		}
		seen[p.Name] = true
		valueIn := func(r *montecarlo.Result) string {
			if r.Value(0, p.Name) == nil && p.Cell != "" {
				return spell(p.Default) // a run lists only the cells that it sets
			}
			return spell(r.Value(0, p.Name))
		}
		if valueIn(was) != valueIn(is) {
			found = append(found, Edit{Name: p.Name, Old: valueIn(was), New: valueIn(is)})
		}
	}
	return found
}

// buildEdits returns the values that differ between builds of the same name, as "Knight.hp".
func buildEdits(was, is *montecarlo.Result) (found []Edit) {
	_, old := buildsIn(was)
	names, now := buildsIn(is)
	for _, name := range names {
		if old[name] == nil {
			continue
		}
		keys := maps.Clone(old[name])
		maps.Copy(keys, now[name])
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			if from, to := spell(old[name][key]), spell(now[name][key]); from != to {
				found = append(found, Edit{Name: name + "." + key, Old: from, New: to})
			}
		}
	}
	return found
}

func buildsIn(r *montecarlo.Result) (names []string, values map[string]model.Values) {
	values = map[string]model.Values{}
	names = matchups.BuildsIn(r)
	for i, name := range names {
		values[name] = model.Values{}
		for key, value := range r.Plan.Cells[i*len(names)+i] {
			if inSeat, ok := strings.CutPrefix(key, "a."); ok {
				values[name][inSeat] = value
			}
		}
	}
	if names != nil {
		return names, values
	}
	for i, name := range r.Plan.Names {
		values[name] = r.Plan.Cells[i]
	}
	return r.Plan.Names, values
}

func sheetsOf(run Run) *sheet.Catalogue {
	if run.Model == nil {
		return new(sheet.Catalogue)
	}
	params, _ := model.ParamsOf(run.Model, nil) // with nothing set, it cannot fail
	return sheet.CatalogueOf(params)
}

// cellEdits compares the runs' sheets by the names of their rows and columns, so moving those is no edit.
// explained has the names of the cells that either run sets, and of the files in which edits were found.
func cellEdits(before, after Run) (found []Edit, explained map[string]bool) {
	explained = map[string]bool{}
	old, now := sheetsOf(before), sheetsOf(after)
	seen := map[sheet.Location]bool{}
	for i, is := range now.Entries {
		at := slices.IndexFunc(old.Entries, func(e *sheet.Entry) bool { return e.Stem == is.Stem && slices.Equal(e.Key, is.Key) })
		if at < 0 && len(old.Entries) == len(now.Entries) {
			at = i // the file has been saved under another name
		}
		if at < 0 || seen[sheet.Location{File: is.File, Tab: is.Tab}] {
			continue
		}
		seen[sheet.Location{File: is.File, Tab: is.Tab}] = true
		was := old.Entries[at]
		own := compareSheets(side{was, before.Result}, side{is, after.Result}, now, explained)
		if len(own) > 0 {
			explained[was.File], explained[is.File] = true, true
		}
		found = append(found, own...)
	}
	return found, explained
}

// A side is a sheet as one run played it.
type side struct {
	*sheet.Entry
	result *montecarlo.Result
}

// value returns a cell as the run had it, and whether the run varied it. It notes one that the run set.
func (s side) value(ref sheet.Ref, set map[string]bool) (text string, varied bool) {
	if len(s.result.Params) == 0 || s.result.Params[len(s.result.Params)-1].Cell == "" {
		return spell(ref.Value()), false
	}
	name := ref.Name()
	if value := s.result.Value(0, name); value != nil {
		set[name] = true
		return spell(value), slices.Contains(s.result.Varied, name)
	}
	return spell(ref.Value()), false
}

// compareSheets leaves out the formulas that only follow the other edits.
func compareSheets(was, is side, now *sheet.Catalogue, set map[string]bool) (found []Edit) {
	oldRows, oldColumns := places(was.RowNames()), places(was.Names())
	rows, columns := places(is.RowNames()), places(is.Names())
	var typed []sheet.Location
	var formulas []sheet.Ref
	results := map[sheet.Location]Edit{}
	for ref := range is.Refs() {
		row, hadRow := oldRows[ref.RowName()]
		column, hadColumn := oldColumns[ref.ColumnName()]
		if !hadRow || !hadColumn {
			continue
		}
		from, wasVaried := was.value(sheet.Ref{Entry: was.Entry, Row: row, Column: column}, set)
		to, isVaried := is.value(ref, set)
		switch {
		case from == to || wasVaried || isVaried:
		case ref.IsFormula() && !set[ref.Name()]:
			formulas, results[ref.Location()] = append(formulas, ref), Edit{Name: ref.Name(), Old: from, New: to}
		default:
			found, typed = append(found, Edit{Name: ref.Name(), Old: from, New: to}), append(typed, ref.Location())
		}
	}
	if len(formulas) > 0 {
		following, _ := now.Dependents(typed...) // if the formulas cannot be read, all are listed
		for _, at := range following {
			delete(results, at)
		}
	}
	for _, ref := range formulas {
		if edit, ok := results[ref.Location()]; ok {
			found = append(found, edit)
		}
	}
	lacking := func(names []string, other map[string]int, prefix string, edit Edit) {
		for _, name := range names {
			if _, shared := other[name]; !shared {
				edit.Name = is.Stem + prefix + name
				found = append(found, edit)
			}
		}
	}
	lacking(is.RowNames(), oldRows, ".", Edit{Part: added})
	lacking(was.RowNames(), rows, ".", Edit{Part: removed})
	lacking(is.Names(), oldColumns, ".*.", Edit{Part: added})
	lacking(was.Names(), columns, ".*.", Edit{Part: removed})
	return found
}

func places(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}

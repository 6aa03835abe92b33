package serve

import (
	"fmt"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// recalculate works out the formulas as they would be if the study were run on the patched sheets.
func (sc *scene) recalculate() (err error) {
	sc.results, err = sc.sheets.Recalculate(sc.edits, within(sc.sheets))
	if err != nil {
		return err
	}
	saved := sc.studyEdits()
	if len(saved) == 0 {
		sc.played = slices.DeleteFunc(slices.Clone(sc.results), sc.isUnseen)
	} else if sc.played, err = sc.sheets.Recalculate(slices.Concat(saved, sc.edits), within(sc.rulesSheets)); err != nil {
		return err
	}
	if !slices.ContainsFunc(sc.edits, sc.isUnseen) {
		return nil
	}
	return sc.holdUnseen()
}

// within returns a test of whether a cell is in one of those tables.
func within(tables *sheet.Catalogue) func(sheet.Location) bool {
	return func(at sheet.Location) bool {
		_, found := tables.At(at)
		return found
	}
}

// isUnseen reports whether a cell is in no table that the rules read.
func (sc *scene) isUnseen(e sheet.Edit) bool { return !within(sc.rulesSheets)(e.Location) }

// studyEdits returns the cells that the study or the flags set, and the page does not.
func (sc *scene) studyEdits() (edits []sheet.Edit) {
	for _, name := range slices.Sorted(maps.Keys(sc.plan.Set)) {
		ref, isCell := sc.cell(name)
		if isCell && !slices.ContainsFunc(sc.changes, func(c change) bool { return c.Name == name }) {
			edits = append(edits, sheet.Edit{Location: ref.Location(), Value: sheet.AsStored(sc.plan.Set[name])})
		}
	}
	return edits
}

// holdUnseen sets the rules' formulas that read an edited cell of the builds' sheet, which the rules cannot
// see. It leaves them to work out the others, since a formula that is set follows no cell along a curve.
func (sc *scene) holdUnseen() error {
	var unseen []sheet.Location
	for _, e := range sc.edits {
		if sc.isUnseen(e) {
			unseen = append(unseen, e.Location)
		}
	}
	reached, err := sc.sheets.Dependents(unseen...)
	if err != nil {
		return err
	}
	for _, result := range sc.played {
		if result.Value == nil || !slices.Contains(reached, result.Location) {
			continue
		}
		ref, _ := sc.rulesSheets.At(result.Location)
		if cause, unreadable := result.Value.(sheet.Unreadable); unreadable {
			return fmt.Errorf("%s: %s", ref.Place(ref.Row, ref.Column), cause)
		}
		sc.settings = append(sc.settings, study.Setting{Name: ref.Name(), Text: digits.Value(result.Value), Where: changedHere})
		sc.held = append(sc.held, result.Location)
	}
	return nil
}

// feedsHeld reports whether a parameter is a cell that a held formula reads, so that a curve along it would be wrong.
func (sc *scene) feedsHeld(name string) bool {
	ref, isCell := sc.cell(name)
	if !isCell || len(sc.held) == 0 {
		return false
	}
	reached, _ := sc.sheets.Dependents(ref.Location()) // the formulas have been read
	return slices.ContainsFunc(reached, func(at sheet.Location) bool { return slices.Contains(sc.held, at) })
}

// followers returns the values that follow from the edits, by name: the results of formulas, and defaults that the rules work out.
func (sc *scene) followers() map[string]string {
	values := map[string]string{}
	for _, result := range slices.Concat(sc.results, sc.played) {
		ref, _ := sc.sheets.At(result.Location)
		values[ref.Name()] = cellText(result.Value)
	}
	declared, _ := model.Declared(sc.params)
	for _, p := range declared {
		saved, err := model.Find(sc.declared(), p.Name)
		if err == nil && sc.savedValue(p) != sc.savedValue(saved) {
			values[p.Name] = digits.Value(p.Default)
		}
	}
	return values
}

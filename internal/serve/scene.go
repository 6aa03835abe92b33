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

// A state is all that a page's address holds.
type state struct {
	Set      map[string]string // the values that the user has given, by name
	Along    string            // the parameter last touched
	Metric   string            // the one last chosen
	Exact    *bool             // nil leaves that to the study
	Baseline *baseline
}

// A baseline is what was pinned.
type baseline struct {
	Edition string
	Set     map[string]string
}

// A scene is an edition with a state's values applied.
type scene struct {
	*edition
	changes  []change
	settings []study.Setting  // for the rules
	edits    []sheet.Edit     // that the user has made to cells
	results  []sheet.Edit     // of the formulas that those reach
	played   []sheet.Edit     // of the rules' formulas, which also follow the cells that the study sets
	held     []sheet.Location // the formulas among those that are given to the rules as settings
	params   []model.Param    // with the defaults that follow from the edits
}

// A change is one of a state's values, as the server has understood it.
type change struct {
	Name   string `json:"name"`
	Old    string `json:"old"`
	New    string `json:"new"`
	IsCell bool   `json:"isCell"`
}

// changedHere stands where a message would name a flag or a study's line.
const changedHere = "on this page"

func newScene(e *edition, set map[string]string) (*scene, error) {
	sc := &scene{edition: e, changes: []change{}}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if err := sc.apply(name, set[name]); err != nil {
			return nil, settingError{err, name}
		}
	}
	if err := sc.recalculate(); err != nil {
		return nil, err
	}
	var err error
	sc.params, err = sc.asked(nil).ParamsOf(e.rules)
	return sc, err
}

func (sc *scene) apply(name, text string) error {
	ref, isCell := sc.cell(name)
	p, err := model.Find(append(slices.Clone(sc.declared()), model.Param{Sheets: sc.sheets}), name)
	if err != nil {
		return err
	}
	value, err := study.ParseValue(p, text)
	if err != nil {
		return err
	}
	c := change{Name: name, Old: digits.Value(sc.savedValue(p)), New: digits.Value(value), IsCell: isCell}
	if isCell {
		if !sc.isEditable(ref) {
			return fmt.Errorf("%s is a formula; change the cells that it reads", name)
		}
		c.Old = cellText(sc.savedCell(ref))
		sc.edits = append(sc.edits, sheet.Edit{Location: ref.Location(), Value: sheet.AsStored(value)})
	}
	if !isCell || sc.isReadByRules(ref) {
		sc.settings = append(sc.settings, study.Setting{Name: name, Text: text, Where: changedHere})
	}
	sc.changes = append(sc.changes, c)
	return nil
}

// asked returns the study with the scene's edits, and its settings but for those that omit names. omit may be nil.
func (sc *scene) asked(omit func(name string) bool) *study.Study {
	omitted := func(s study.Setting) bool { return omit != nil && omit(s.Name) }
	s := sc.study.With(slices.DeleteFunc(slices.Clone(sc.settings), omitted)...)
	if sc.roster.sheet != nil && len(sc.edits) > 0 {
		s = s.WithBuilds(sc.roster.sheet.Edited(slices.Concat(sc.edits, sc.results)), sc.roster.data)
	}
	return s
}

// keyOf tells what [scene.asked] returns from all that any other scene's does.
func (sc *scene) keyOf(omit func(name string) bool) string {
	omitted := func(c change) bool { return omit != nil && omit(c.Name) }
	return fmt.Sprintf("%s %t %#v", sc.id, sc.plan.Exact, slices.DeleteFunc(slices.Clone(sc.changes), omitted))
}

// picksFight reports whether a parameter only chooses among the study's cells: its builds set it, or it
// varies it. The page's value is then for the one fight, and the matchups and the gate keep their own.
func (sc *scene) picksFight(name string) bool {
	return sc.roster.overrides(name) || slices.ContainsFunc(sc.study.Vary, func(v study.Variation) bool { return v.Name == name })
}

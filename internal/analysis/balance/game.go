package balance

import (
	"fmt"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

// A game is a gate, and the numbers that may change to pass it.
type game struct {
	sim          analysis.Simulator
	roster       check.Roster
	expectations []check.Expectation
	survey       *check.Survey
	knobs        knobs

	rulesSheets *sheet.Catalogue // those that the rules read
	sheets      *sheet.Catalogue // and that of the builds
	// buildCells says what each cell of the builds' sheet gives to its build.
	buildCells map[sheet.Location]buildValue
}

// A buildValue is one of a build's values.
type buildValue struct {
	build int
	key   string
}

func newGame(r analysis.Request) (*game, error) {
	g := &game{rulesSheets: sheet.CatalogueOf(r.Params), buildCells: map[sheet.Location]buildValue{}}
	var err error
	g.sim, g.roster, g.expectations, err = check.Read(r)
	if err != nil {
		return nil, err
	}
	g.survey, err = check.NewSurvey(g.sim, g.roster, g.expectations)
	if err != nil {
		return nil, err
	}
	g.sheets = g.rulesSheets
	if len(g.roster.Builds) > 0 {
		table, data, err := r.Study.BuildsSheet()
		if err != nil {
			return nil, err
		}
		var own *sheet.Entry
		g.sheets, own = g.rulesSheets.With(table, data)
		for row, build := range g.roster.Builds {
			for key, column := range build.Columns {
				g.buildCells[sheet.Ref{Entry: own, Row: row, Column: column}.Location()] = buildValue{row, key}
			}
		}
	}
	return g, g.chooseKnobs(r.Study, r.Warn)
}

// filledBy returns the parameters that a cell of the builds' sheet fills.
func (g *game) filledBy(at sheet.Location) (params []model.Param) {
	fills, found := g.buildCells[at]
	if !found {
		return nil
	}
	names := []string{fills.key}
	if g.roster.Paired {
		names = []string{"a." + fills.key, "b." + fills.key}
	}
	for _, name := range names {
		p, _ := model.Find(g.sim.Params, name) // the builds were read for it
		params = append(params, p)
	}
	return params
}

// cellEdits returns the edits of a patch that are to cells.
func (g *game) cellEdits(p patch) (edits []sheet.Edit) {
	for _, i := range g.knobs.edits(p) {
		if k := g.knobs[i]; k.cell != nil {
			edits = append(edits, sheet.Edit{Location: k.cell.Location(), Value: sheet.AsStored(k.value(p[i]))})
		}
	}
	return edits
}

// apply returns the parameters that a patch sets, and the builds as its sheets would give them.
func (g *game) apply(p patch) (set model.Values, builds []study.Build, err error) {
	set = model.Values{}
	rulesKnow := true // of every edit, and so can work out their own formulas
	for _, i := range g.knobs.edits(p) {
		k := g.knobs[i]
		if k.inRules {
			set[k.name] = sheet.AsStored(k.value(p[i]))
		}
		rulesKnow = rulesKnow && k.inRules
	}
	edits := g.cellEdits(p)
	results, err := g.sheets.Recalculate(edits, func(at sheet.Location) bool {
		_, fillsBuild := g.buildCells[at]
		_, inRules := g.rulesSheets.At(at)
		return fillsBuild || inRules && !rulesKnow
	})
	if err != nil {
		return nil, nil, err
	}
	for _, result := range results {
		ref, _ := g.sheets.At(result.Location)
		if cause, unreadable := result.Value.(sheet.Unreadable); unreadable {
			return nil, nil, fmt.Errorf("%s: %s", ref.Place(ref.Row, ref.Column), cause)
		}
		if own, inRules := g.rulesSheets.At(result.Location); inRules && !rulesKnow && result.Value != nil {
			set[own.Name()] = result.Value
		}
	}
	builds = slices.Clone(g.roster.Builds)
	for _, e := range slices.Concat(edits, results) {
		if fills, found := g.buildCells[e.Location]; found {
			values := maps.Clone(builds[fills.build].Values)
			values[fills.key] = e.Value
			maps.DeleteFunc(values, func(_ string, value any) bool { return value == nil })
			builds[fills.build].Values = values
		}
	}
	return set, builds, nil
}

// valuesIn returns all that a patch and one of the gate's cells set. It names every tuned cell
// of the rules' sheets, edited or not, so that one compiled program serves every patch.
func (g *game) valuesIn(cell int, p patch) (model.Values, error) {
	values, builds, err := g.apply(p)
	if err != nil {
		return nil, err
	}
	for i, k := range g.knobs {
		if k.cell != nil && k.inRules && p[i] == k.home {
			values[k.name] = k.cell.Value()
		}
	}
	maps.Copy(values, g.survey.Values(cell, builds))
	return values, nil
}

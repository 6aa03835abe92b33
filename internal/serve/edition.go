package serve

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/job"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// An edition is the target as its files were at one moment. It never reads them again.
type edition struct {
	id     string // a hash of the files
	study  *study.Study
	rules  *rules.Model
	engine string
	player model.Model // the rules, prepared for dragging
	params []model.Param
	plan   montecarlo.Plan // the study's, without its grid
	roster roster

	rulesSheets *sheet.Catalogue // those that the rules read
	sheets      *sheet.Catalogue // and that of the builds

	notices *notices
	orders  *recent[string, []string] // see [edition.ordered]
}

// maxPreparedCells is the most cells of sheets that are all made uniforms before any is edited.
const maxPreparedCells = 1000

func loadEdition(ctx context.Context, o Options) (*edition, error) {
	heard := &notices{also: o.Warn}
	j, err := job.Open(ctx, o.Target, o.Job, heard)
	if err != nil {
		return nil, err
	}
	j.Reads("serve", "trials", "vary", "precision", check.ExpectKey.Name(), "baseline", study.Builds.Name(), study.Sheet.Name(),
		study.As.Name(), study.Metric.Name(), study.Minimize.Name(), study.Tune.Name(), study.Lock.Name(), study.Exact.Name())
	e := &edition{study: j.Study, rules: j.Model, engine: o.Job.Engine, params: j.Params, notices: heard, orders: newRecent[string, []string](16)}
	e.plan, err = e.study.BasePlan(e.params)
	if err != nil {
		return nil, err
	}
	e.rulesSheets = sheet.CatalogueOf(e.params)
	e.sheets = e.rulesSheets
	if err := e.readRoster(); err != nil {
		return nil, err
	}
	e.player = e.rules.Prepared(e.cellsToPrepare())

	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q", e.study.Text(), e.rules.Sources().Files, e.roster.data) // maps are printed in the order of their keys
	e.id = fmt.Sprintf("%.6x", hash.Sum(nil))
	return e, nil
}

// cellsToPrepare returns every cell of the rules' sheets, if there are builds. Each build or pair has a
// program of its own, and compiling them all again at a cell's first edit would take seconds.
func (e *edition) cellsToPrepare() model.Values {
	if len(e.roster.builds) == 0 {
		return nil
	}
	cells := model.Values{}
	for _, entry := range e.rulesSheets.Entries {
		if len(cells)+len(entry.Rows)*len(entry.Columns) > maxPreparedCells {
			continue
		}
		for ref := range entry.Refs() {
			_, unreadable := ref.Value().(sheet.Unreadable)
			if ref.Value() != nil && !unreadable && e.isEditable(ref) {
				cells[ref.Name()] = ref.Value()
			}
		}
	}
	return cells
}

// solving returns the edition with the page's switch in place of the study's exact. A nil switch was not touched.
func (e *edition) solving(exact *bool) *edition {
	if exact == nil || *exact == e.plan.Exact {
		return e
	}
	// Neither call can fail, since the study has been planned once.
	switched := *e
	switched.study = e.study.With()
	_ = switched.study.Override(study.Flags{Declared: map[string][]string{study.Exact.Name(): {strconv.FormatBool(*exact)}}})
	switched.plan, _ = switched.study.BasePlan(e.params)
	return &switched
}

// question returns the first paragraph of the study's comment.
func (e *edition) question() string {
	question, _, _ := strings.Cut(strings.ReplaceAll(e.study.Question, "`", ""), "\n\n")
	return question
}

func (e *edition) hasGate() bool { return e.study.Has(check.ExpectKey) }

func (e *edition) canBalance() bool { return e.hasGate() && e.study.Has(study.Tune) }

func (e *edition) declared() []model.Param {
	declared, _ := model.Declared(e.params)
	return declared
}

func (e *edition) isDeclared(name string) bool {
	return slices.ContainsFunc(e.declared(), func(p model.Param) bool { return p.Name == name })
}

// cell finds the cell of that name, unless a declared parameter hides it.
func (e *edition) cell(name string) (sheet.Ref, bool) {
	ref, found := e.sheets.Find(name)
	return ref, found && !e.isDeclared(name)
}

func (e *edition) isEditable(ref sheet.Ref) bool {
	return !e.sheets.IsWorkedOut(ref) && !e.isDeclared(ref.Name())
}

func (e *edition) isReadByRules(ref sheet.Ref) bool {
	_, found := e.rulesSheets.At(ref.Location())
	return found
}

// savedValue returns the value that the files and the flags give a parameter.
func (e *edition) savedValue(p model.Param) any {
	if value, isSet := e.plan.Set[p.Name]; isSet {
		return value
	}
	return p.Default
}

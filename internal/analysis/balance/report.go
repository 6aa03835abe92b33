package balance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/sheet"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo/store"
)

// report makes the answer, with the patched copies of the sheets.
func (s *search) report(ctx context.Context, o outcome) (*answer.Answer, error) {
	p := &Patch{Verdict: o.verdict(), Tuned: len(s.knobs), Edits: []Edit{}}
	ans := &answer.Answer{Question: Name, Detail: p, Undecided: p.Verdict == answer.Undecided, Warnings: o.gate.Warnings}
	trials := min(2*s.probeTrials, s.sim.Base.Trials)
	before, err := s.measure(ctx, upTo(len(s.goals)), s.knobs.unedited(), trials)
	if err != nil {
		return nil, err
	}
	for target, c := range o.gate.Detail.(*check.Gate).Checks {
		p.Checks = append(p.Checks, Check{c, s.estimate(target, before[target])})
	}
	edited := s.knobs.edits(o.patch)
	for _, k := range edited {
		e := s.edit(k, o, p.Checks)
		if len(edited) > 1 {
			without, err := s.measure(ctx, []int{e.Check}, o.patch.with(k, s.knobs[k].home), trials)
			if err != nil {
				return nil, err
			}
			e.Without = new(s.estimate(e.Check, without[0]))
		}
		p.Edits = append(p.Edits, e)
	}
	// The largest fault comes first.
	slices.SortStableFunc(p.Edits, func(a, b Edit) int { return cmp.Compare(s.gain(b.Check, p.Checks), s.gain(a.Check, p.Checks)) })
	if p.Verdict == answer.Fail && s.model != nil {
		p.Obstacles, err = s.obstacles(ctx, o.patch, p.Checks)
		if err != nil {
			return nil, err
		}
	}
	s.addCopies(ans, p, s.cellEdits(o.patch))
	ans.Findings, ans.Trials = p.findings(), s.spent
	ans.Warnings = append(ans.Warnings, p.doubts()...)
	return ans, nil
}

// gain returns how much nearer to the middle of its band the patch has brought a target.
func (s *search) gain(target int, checks []Check) float64 {
	g, c := s.goals[target], checks[target]
	return (g.slack(c.Observed.Value) - g.slack(c.Before.Value)) / g.scale
}

func (s *search) edit(k int, o outcome, checks []Check) Edit {
	tuned := s.knobs[k]
	e := Edit{Parameter: tuned.name, Label: tuned.name, Old: tuned.old, New: tuned.value(o.patch[k]), Cost: tuned.cost}
	if tuned.cell != nil {
		e.Cell, e.Label = tuned.cell.Param().Cell, strings.Join(tuned.parts[1:], " ")
		if slices.ContainsFunc(s.knobs, func(other *knob) bool { return other.cell != nil && other.cell.Stem != tuned.cell.Stem }) {
			e.Label = tuned.cell.Stem + " " + e.Label
		}
	}
	if j, tried := o.undone[k]; tried && o.verdict() == answer.Pass {
		worst := s.worst(j)
		e.Undone = &Undone{worst, s.estimate(worst, j.readings[worst]), j.verdict}
	}
	e.Check = s.served(k, o.patch, checks)
	return e
}

// served returns the target that an edit does most for: of those named after the same build, if
// there are any, the one that the surrogate expects to lose most without it.
func (s *search) served(k int, p patch, checks []Check) (best int) {
	with := slices.Clone(s.model.predict(p))
	without := s.model.predict(p.with(k, s.knobs[k].home))
	most := math.Inf(-1)
	for target, g := range s.goals {
		loss := g.miss(without[target], g.aim) - g.miss(with[target], g.aim)
		where := checks[target].Where
		if len(where) > 0 && slices.Contains(s.knobs[k].parts, where[0].Value) && without[target] != with[target] {
			loss += 1e9
		}
		if loss > most {
			best, most = target, loss
		}
	}
	return best
}

// addCopies adds the patched sheets to the answer. One that cannot be written costs only a warning, since the edits are still good.
func (s *search) addCopies(ans *answer.Answer, p *Patch, edits []sheet.Edit) {
	copies, err := s.sheets.Patch(edits)
	if err != nil {
		ans.Warnings = append(ans.Warnings, "No patched copy was written, so make the edits by hand: "+err.Error()+".")
		return
	}
	ans.Files = map[string][]byte{}
	for _, patched := range copies {
		name := store.PatchedDir + "/" + strings.TrimPrefix(patched.File, "@")
		ans.Files[name], p.Files = patched.Data, append(p.Files, name)
		if len(patched.Unworked) > 0 {
			ans.Warnings = append(ans.Warnings, fmt.Sprintf(
				"In %s, only a spreadsheet program can work out %s, which the edits change. The copy asks for that when it is opened; open it and save it.",
				name, answer.List(addresses(patched.Unworked))))
		}
	}
	for _, e := range edits {
		if fed := s.formulasRead(e.Location); len(fed) > 0 {
			ref, _ := s.sheets.At(e.Location)
			ans.Warnings = append(ans.Warnings, fmt.Sprintf("%s feeds a formula that the game reads, %s. It was worked out again for every value tried, and is in the patched copy.",
				ref.Name(), answer.List(fed)))
		}
	}
}

func addresses(cells []sheet.Location) (names []string) {
	for _, at := range cells {
		names = append(names, at.String())
	}
	return names
}

// formulasRead returns the names of the formulas that depend on a cell, and that fill a build or are in a column which the rules name.
func (s *search) formulasRead(at sheet.Location) (names []string) {
	formulas, _ := s.sheets.Dependents(at) // the patch has just been through them
	for _, formula := range formulas {
		_, fillsBuild := s.buildCells[formula]
		own, inRules := s.rulesSheets.At(formula)
		if fillsBuild || inRules && s.rulesName(own) {
			ref, _ := s.sheets.At(formula)
			names = append(names, ref.Name())
		}
	}
	return names
}

// rulesName reports whether the text of the rules has a cell's column as a field or a string.
func (s *search) rulesName(ref sheet.Ref) bool {
	m, isRules := s.sim.Model.(*rules.Model)
	if !isRules {
		return false
	}
	column := regexp.MustCompile(`[.'"(,]\s*` + regexp.QuoteMeta(ref.ColumnName()) + `(\W|$)`)
	for file, text := range m.Sources().Files {
		isSheet := slices.ContainsFunc(s.rulesSheets.Entries, func(e *sheet.Entry) bool { return e.File == file })
		if !isSheet && column.Match(text) {
			return true
		}
	}
	return false
}

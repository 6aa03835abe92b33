package balance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// mostNotes is how many edits get a sentence. The table has them all.
const mostNotes = 20

func (p *Patch) findings() []string {
	findings := []string{p.opening()}
	for _, o := range p.Obstacles {
		findings = append(findings, p.explain(o))
	}
	const mostChecks = 4
	shown := 0
	for _, verdict := range []answer.Verdict{answer.Fail, answer.Undecided} {
		for _, c := range p.Checks {
			if c.Verdict == verdict && shown < mostChecks {
				findings = append(findings, answer.Note(len(p.Edits) > 0, "With the patch, ")+c.Finding)
				shown++
			}
		}
	}
	for _, e := range p.Edits[:min(len(p.Edits), mostNotes)] {
		findings = append(findings, p.note(e))
	}
	if len(p.Edits) > mostNotes {
		findings = append(findings, fmt.Sprintf("There are %s.", digits.Counted(len(p.Edits)-mostNotes, "more edit")))
	}
	if len(p.Edits) > 1 && !slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Undone == nil || e.Undone.Verdict != answer.Fail }) {
		findings = append(findings, "Every edit is needed: with any one taken back, the gate fails.")
	}
	if settings := p.settings(); settings != "" && p.Verdict == answer.Pass {
		findings = append(findings, "No sheet holds "+settings+".")
	}
	return findings
}

func (p *Patch) count(verdict answer.Verdict) (n int) {
	for _, c := range p.Checks {
		if c.Verdict == verdict {
			n++
		}
	}
	return n
}

func onFreshTrials(exact bool) string { return answer.Note(!exact, " on fresh trials") }

func (p *Patch) opening() string {
	edits, checks := digits.Counted(len(p.Edits), "edit"), digits.Counted(len(p.Checks), "check")
	all, fresh := "all "+checks, onFreshTrials(p.Checks[0].Before.Exact)
	if len(p.Checks) == 1 {
		all = "its one check"
	}
	switch {
	case p.Verdict == answer.Pass && len(p.Edits) == 0:
		return fmt.Sprintf("No edit is needed: the gate passes %s as it is.", all)
	case p.Verdict == answer.Pass:
		return fmt.Sprintf("With %s, the gate passes %s%s.", edits, all, fresh)
	case p.Verdict == answer.Fail && len(p.Edits) == 0:
		return fmt.Sprintf("The goal is out of reach: the gate fails on %s of %s, and no edit that was tried brings it nearer.", digits.Count(p.count(answer.Fail)), checks)
	case p.Verdict == answer.Fail:
		return fmt.Sprintf("The goal is out of reach: the nearest patch found, of %s, fails on %s of %s.", edits, digits.Count(p.count(answer.Fail)), checks)
	}
	return fmt.Sprintf("Undecided: with %s, no check fails%s, but %s of %s cannot be shown to pass.", edits, fresh, digits.Count(p.count(answer.Undecided)), checks)
}

// note returns a line of patch notes: "Ogre hp 120 → 78: score 95% → 51%." Other edits
// move the same check, so where there are any, both figures have them applied.
func (p *Patch) note(e Edit) string {
	c := p.Checks[e.Check]
	subject := c.subject()
	if len(c.Where) > 0 && strings.HasPrefix(e.Label, c.Where[0].Value+" ") {
		c.Where = c.Where[1:]
		subject = c.subject()
	}
	from := c.Before
	if e.Without != nil {
		from, subject = *e.Without, "on top of the other edits, "+subject
	}
	return fmt.Sprintf("%s %s → %s: %s %s → %s.", e.Label, digits.Full(e.Old), digits.Full(e.New), subject, c.round(from), c.round(c.Observed))
}

// subject returns what is checked: "Ogre's score", "Ogre's rounds against Orc" or "win with armour=plate".
func (c Check) subject() string {
	owner, opponent := "", ""
	if len(c.Where) > 0 && c.Where[0].Name == "build" {
		owner, c.Where = c.Where[0].Value+"'s ", c.Where[1:]
	}
	if len(c.Where) > 0 && c.Where[0].Name == "opponent" {
		opponent, c.Where = " against "+c.Where[0].Value, c.Where[1:]
	}
	clause := c.Where.Clause()
	c.Where = nil
	return owner + c.Subject() + opponent + clause
}

// round writes a figure as patch notes do: in few digits, but enough to show which side of a limit it is on.
func (c Check) round(e answer.Estimate) string {
	if !answer.Finite(e.Value) {
		return "no value"
	}
	short := answer.TileText(e, c.Rate)
	for _, limit := range []*float64{c.Min, c.Max} {
		if limit != nil && short == answer.TileText(movedTo(*limit, e), c.Rate) {
			return e.Brief(c.Rate)
		}
	}
	if strings.ContainsAny(short, "<>") {
		return e.Brief(c.Rate)
	}
	return short
}

// movedTo returns an estimate as sure as e, at another value.
func movedTo(value float64, e answer.Estimate) answer.Estimate {
	moved := answer.Around(value, e.High-e.Value)
	moved.Exact = e.Exact
	return moved
}

// settings says what to do about edits to declared parameters, or returns "".
func (p *Patch) settings() string {
	var names, flags []string
	for _, e := range p.Edits {
		if e.Cell == "" {
			names, flags = append(names, e.Parameter), append(flags, e.Parameter+": "+digits.Full(e.New))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%s: change the rules, or give the study set: {%s}", answer.List(names), strings.Join(flags, ", "))
}

func (p *Patch) explain(o Obstacle) string {
	var names, bounds []string
	for _, target := range o.Checks {
		names = append(names, fmt.Sprintf("%s (%s)", p.Checks[target].subject(), p.Checks[target].Band()))
	}
	for _, b := range o.Bounds {
		bounds = append(bounds, fmt.Sprintf("%s at its %s bound of %s", b.Parameter, map[bool]string{false: "lower", true: "upper"}[b.Upper], digits.Full(b.Value)))
	}
	first := p.Checks[o.Checks[0]]
	switch {
	case o.Best == nil && len(bounds) > 0:
		return fmt.Sprintf("These checks conflict, though each could be met alone: %s. They hold %s.", answer.List(names), answer.List(bounds))
	case o.Best == nil:
		return fmt.Sprintf("These checks conflict, though each could be met alone: %s. No bound is in the way, so loosen one or tune something else.", answer.List(names))
	case o.Unmoved:
		return fmt.Sprintf("None of the tuned numbers was seen to move %s from %s; tune something that does.", names[0], o.Best.Text(first.Rate))
	case len(bounds) > 0:
		return fmt.Sprintf("Even alone, %s gets no nearer than %s, with %s.", names[0], o.Best.Text(first.Rate), answer.List(bounds))
	}
	return fmt.Sprintf("Even alone, %s got no nearer than %s. No bound is in the way, so try smaller steps or tune something else.", names[0], o.Best.Text(first.Rate))
}

// doubts warns of edits that could be shown neither to be needed nor to be needless.
func (p *Patch) doubts() (warnings []string) {
	for _, e := range p.Edits {
		if e.Undone != nil && e.Undone.Verdict == answer.Undecided {
			c := p.Checks[e.Undone.Check]
			warnings = append(warnings, fmt.Sprintf("The edit to %s may not be needed: without it, %s is %s, too close to call (expected %s).",
				e.Parameter, c.subject(), e.Undone.Observed.Text(c.Rate), c.Band()))
		}
	}
	return warnings
}

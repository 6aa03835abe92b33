package diff

import (
	"cmp"
	"slices"

	"github.com/swingset/swingset/internal/answer"
)

// Describe returns the changes, the breakpoints that moved and the edits.
func (d *Diff) Describe() answer.Description {
	moves, edits := d.movesTable(), d.editsTable()
	about := answer.Description{Tables: []answer.Table{d.dataTable(), table(d.digest(), "where", Change.whereText), moves, edits}, Sections: d.changeSections()}
	if len(d.Moves) > 0 {
		about.Sections = append(about.Sections, answer.Fixed("Breakpoints that moved", answer.View{Table: moves}))
	}
	if len(d.Edits) > 0 {
		about.Sections = append(about.Sections, answer.Fixed("What was edited", answer.View{Table: edits}))
	}
	return about
}

// dataTable has a row for each change, for scripts.
func (d *Diff) dataTable() answer.Table {
	t := answer.Table{Name: "changes", Columns: []answer.Column{
		{Fields: "metric"},
		{Fields: "where"},
		{Fields: "old"},
		{Fields: "new"},
		{Fields: "difference,ci_low,ci_high"},
		{Fields: "clear"},
		{Fields: "paired"},
		answer.FinishedAlone,
	}}
	for _, c := range d.Changes {
		t.Add(c.Metric, c.Where.String(), c.Old.Value, c.New.Value, answer.AsChange(c.Difference, c.Rate), c.Clear, d.Paired, c.FinishedAlone)
	}
	return t
}

// digest orders the changes for a table that is cut short: metric by metric, the largest
// few of each before any of the rest or of a split. It leaves out what did not move at all, and most points of a series.
func (d *Diff) digest() []Change {
	const rows, leastEach = 30, 3
	groups := d.byMetric()
	each := max(leastEach, rows/max(len(groups), 1))
	var largest, rest []Change
	for _, changes := range groups {
		changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Size == 0 })
		cut := min(each, len(changes))
		if cut > 0 && changes[0].Point != nil {
			changes = changes[:min(leastEach, len(changes))] // neighbouring points say the same
			cut = len(changes)
		}
		if cut > 0 && changes[0].Split != "" {
			rest = append(rest, changes...)
			continue
		}
		if len(changes) > 0 && changes[0].Metric == scoreMetric {
			cut = len(changes)
		}
		largest, rest = append(largest, changes[:cut]...), append(rest, changes[cut:]...)
	}
	return append(largest, rest...)
}

// table has a row for each of the changes, for people. What tells them apart has the given title.
func table(changes []Change, title string, name func(Change) string) answer.Table {
	t := answer.Table{Secondary: true, Columns: []answer.Column{
		{Title: "metric", Only: answer.Compact},
		{Title: title},
		{Title: "before", Figures: true},
		{Title: "after", Figures: true},
		{Title: "change", Figures: true},
		{Only: answer.Compact},
		{Title: "verdict", Only: answer.Full},
		{Title: "counting", IfUsed: true},
	}}
	for _, c := range changes {
		note, verdict := "too close", "no clear change"
		if c.Clear {
			note, verdict = "", "changed"
		} else if c.Undecided {
			note, verdict = "undecided", "undecided"
		} else if c.Difference.IsTie() {
			note, verdict = "the same", "no change"
		}
		t.Add(c.Metric, name(c), answer.Rounded(c.Old, c.Rate), answer.Rounded(c.New, c.Rate),
			answer.AsChange(c.Difference, c.Rate), note, verdict, answer.Note(c.FinishedAlone, "finished trials alone"))
	}
	return t
}

// TableOf has a row for each of the changes in one cell, named by its metric.
func TableOf(changes []Change) answer.Table {
	return table(changes, "metric", func(c Change) string { return c.Metric })
}

func (c Change) whereText() string { return c.Where.String() }

func (d *Diff) movesTable() answer.Table {
	t := answer.Table{Name: "moves", Secondary: true, Columns: []answer.Column{
		{Title: "what happened", Fields: "finding", Only: answer.Full},
	}}
	for _, m := range d.Moves {
		t.Add(m.Finding)
	}
	return t
}

func (d *Diff) editsTable() answer.Table {
	t := answer.Table{Name: "edits", Secondary: true, Columns: []answer.Column{
		{Title: "parameter or file", Fields: "name", Only: answer.Full},
		{Title: "before", Fields: "old", Only: answer.Full},
		{Title: "after", Fields: "new", Only: answer.Full},
	}}
	for _, e := range d.Edits {
		if e.Old == e.New {
			e.New = cmp.Or(e.Part, "edited")
		}
		t.Add(e.Name, e.Old, e.New)
	}
	return t
}

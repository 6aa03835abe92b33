package diff

import "github.com/swingset/swingset/internal/answer"

// Describe returns the changes, the breakpoints that moved and the edits.
func (d *Diff) Describe() answer.Description {
	moves, edits := d.movesTable(), d.editsTable()
	about := answer.Description{Tables: []answer.Table{d.table(d.Changes), moves, edits}, Sections: d.changeSections()}
	if len(d.Moves) > 0 {
		about.Sections = append(about.Sections, answer.Fixed("Breakpoints that moved", answer.View{Table: moves}))
	}
	if len(d.Edits) > 0 {
		about.Sections = append(about.Sections, answer.Fixed("What was edited", answer.View{Table: edits}))
	}
	return about
}

// table has a row for each change. The compact form leaves out what did not move at all.
func (d *Diff) table(changes []Change) answer.Table {
	t := answer.Table{Name: "changes", Columns: []answer.Column{
		{Title: "metric", Fields: "metric", Only: answer.Compact},
		{Title: "where", Fields: "where"},
		{Title: "old", Fields: "old", Figures: true},
		{Title: "new", Fields: "new", Figures: true},
		{Title: "change", Fields: "difference,ci_low,ci_high", Figures: true},
		{Fields: "clear"},
		{Fields: "paired"},
		{Only: answer.Compact},
		{Title: "verdict", Only: answer.Full},
		{Title: "counting", IfUsed: true},
		answer.FinishedAlone,
	}}
	for _, c := range changes {
		note, verdict := "too close", "no clear change"
		if c.Clear {
			note, verdict = "", "changed"
		} else if c.Undecided {
			note, verdict = "undecided", "undecided"
		}
		t.Add(c.Metric, c.Where.String(), answer.Rounded(c.Old, c.Rate), answer.Rounded(c.New, c.Rate),
			answer.AsChange(c.Difference, c.Rate), c.Clear, d.Paired, note, verdict,
			answer.Note(c.FinishedAlone, "finished trials alone"), c.FinishedAlone)
		t.Last().Minor = c.Size == 0
	}
	return t
}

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
		{Title: "before: " + d.Old, Fields: "old", Only: answer.Full},
		{Title: "after: " + d.New, Fields: "new", Only: answer.Full},
	}}
	for _, e := range d.Edits {
		if e.Old == e.New {
			e.New = "edited"
		}
		t.Add(e.Name, e.Old, e.New)
	}
	return t
}

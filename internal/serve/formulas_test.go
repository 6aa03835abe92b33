package serve

import (
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"
)

// serveArmoury serves a workbook with a tab of builds and a tab for the rules. A sword's
// price is twice its edge, and its reach is its length and the Imp's might.
func serveArmoury(t *testing.T, more string) *served {
	book := excelize.NewFile()
	_, err := book.NewSheet("gear")
	must(t, err)
	for i, row := range [][]any{{"name", "might"}, {"Imp", 1}, {"Troll", 5}} {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(t, book.SetSheetRow("gear", "A1", &[]any{"item", "edge", "length", "price", "reach"}))
	must(t, book.SetSheetRow("gear", "A2", &[]any{"sword", 3, 4, 6, 5}))
	must(t, book.SetCellFormula("gear", "D2", "2*B2"))
	must(t, book.SetCellFormula("gear", "E2", "C2+Sheet1!B2"))
	const rules = "GEAR = table('book.xlsx', sheet='gear')\nparams = {'might': 1}\n" +
		"def trial(p):\n    return {'price': GEAR['sword'].price, 'reach': GEAR['sword'].reach}\n"
	study := "rules: r.py\nbuilds: book.xlsx\nsheet: Sheet1\ntrials: 64\n" + more
	return serveFiles(t, "s.yaml", map[string]string{"r.py": rules, "book.xlsx": string(saved(t, book)), "s.yaml": study})
}

func TestACurveFollowsFormulasAfterAnEditToTheBuilds(t *testing.T) {
	s := serveArmoury(t, "")
	st := setting("Sheet1.Imp.might=2", "book.sword.edge=4")
	st.Along, st.Metric = "book.sword.edge", "price"
	got := s.settled(st)
	wantText(t, "the fight", got.cards["fight"], "price:8 reach:6")
	wantText(t, "the curve", got.panels["curve"].Findings, "from 0 ", "to 20 ")

	st.Along, st.Metric = "book.sword.length", "reach"
	if curve, drawn := s.settled(st).panels["curve"]; drawn {
		t.Errorf("reach is held, yet its curve says %q", curve.Findings)
	}
}

func TestFormulasFollowTheCellsThatTheStudySets(t *testing.T) {
	s := serveArmoury(t, "set: {book.sword.edge: 7, book.sword.length: 10}\n")
	wantText(t, "the grid", s.settled(state{}).Scene.Followers, "book.sword.price:14 book.sword.reach:11")
	st := setting("Sheet1.Imp.might=2", "book.sword.edge=8")
	got := s.settled(st)
	wantText(t, "the edited grid", got.Scene.Followers, "book.sword.price:16 book.sword.reach:12")
	wantText(t, "the fight", got.cards["fight"], "price:16 reach:12")
	wantText(t, "the workbook's note", s.post("download", downloadRequest{st, "sheets"}).File.Note, "take out its value for book.sword.edge.")
}

package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/internal/text"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// testdata/answers1.zip was written by the first release. It has a folder for each question, without
// its report, and beside each the CSV that the release printed. The manifests give the commands.
var releasedAnswers = map[string]struct {
	sheet   string // the one that holds the CSV's table
	section string // a heading of the page
	figure  string // a file in plots/
}{
	"breakpoints": {"breakpoints", "Breakpoints", "curve-a-level-win"},
	"check":       {"checks", "Verdicts", "check-win"},
	"compare":     {"ranking", "Ranking", "ranking-win"},
	"diff":        {sheet: "changes"},
	"matchups":    {"matchups", "Wins, draws and losses", "standings"},
	"sensitivity": {"sensitivity", "Sensitivity", "sensitivity-win"},
	"solve":       {"solution", "Solution", "solve-a-level"},
	"weights":     {"weights", "Weights", "weights-win"},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestReleasedAnswersAreDrawnByEveryOutput(t *testing.T) {
	archive := must(zip.OpenReader("testdata/answers1.zip"))
	defer archive.Close()
	root := t.TempDir()
	if err := os.CopyFS(root, archive); err != nil {
		t.Fatal(err)
	}
	for question, want := range releasedAnswers {
		t.Run(question, func(t *testing.T) {
			dir := filepath.Join(root, question)
			saved := must(os.ReadFile(filepath.Join(dir, answer.File)))
			printed := must(os.ReadFile(dir + ".csv"))
			a := must(answer.Decode(saved))
			if again := must(a.Encode()); !bytes.Equal(again, saved) {
				t.Errorf("the JSON was:\n%s\nand is now:\n%s", saved, again)
			}
			var now bytes.Buffer
			if err := text.WriteAnswer(&now, a, text.CSV); err != nil {
				t.Fatal(err)
			}
			released := must(csv.NewReader(bytes.NewReader(printed)).ReadAll())
			wantRows(t, "the CSV", must(csv.NewReader(&now).ReadAll()), released, 0)

			wantOutput(t, report(t, "export", dir, "--to", "xlsx"), 0, "result.xlsx")
			book := must(excelize.OpenFile(filepath.Join(dir, "export", "result.xlsx")))
			defer book.Close()
			wantRows(t, "the sheet", sheetAsCSV(book, want.sheet), released, 1e-14) // a spreadsheet reads 15 digits
			if findings := sheetAsCSV(book, "findings"); !slices.ContainsFunc(findings, func(row []string) bool { return row[1] == a.Findings[0] }) {
				t.Errorf("the workbook's findings are %q", findings)
			}
			if want.section == "" {
				return // a diff has no result of its own
			}
			if first := book.GetSheetName(0); first != "summary" {
				t.Errorf("the first sheet, which scripts read by default, is %s", first)
			}

			wantOutput(t, report(t, dir), 0, "report.html")
			if html := must(os.ReadFile(filepath.Join(dir, "report.html"))); !bytes.Contains(html, []byte("<h2>"+want.section+"</h2>")) {
				t.Errorf("the page has no section %q", want.section)
			}
			if _, err := os.Stat(filepath.Join(dir, "plots", want.figure+".png")); err != nil {
				t.Error(err)
			}
		})
	}
}

// wantRows allows new columns after the released ones, and that relative error in a number.
func wantRows(t *testing.T, what string, got, released [][]string, tolerance float64) {
	t.Helper()
	same := func(a, b string) bool {
		x, errA := strconv.ParseFloat(a, 64)
		y, errB := strconv.ParseFloat(b, 64)
		return a == b || errA == nil && errB == nil && math.Abs(x-y) < tolerance*math.Abs(y)
	}
	if len(got) != len(released) {
		t.Fatalf("%s has %d rows, not %d", what, len(got), len(released))
	}
	for i, want := range released {
		if row := got[i][:min(len(got[i]), len(want))]; !slices.EqualFunc(row, want, same) {
			t.Errorf("row %d of %s is\n%q, not\n%q", i, what, row, want)
		}
	}
}

// sheetAsCSV spells a sheet's cells as CSV does.
func sheetAsCSV(book *excelize.File, sheet string) [][]string {
	rows := must(book.GetRows(sheet, excelize.Options{RawCellValue: true}))
	for r := range rows {
		for c, value := range rows[r] {
			cell := must(excelize.CoordinatesToCellName(c+1, r+1))
			if must(book.GetCellType(sheet, cell)) == excelize.CellTypeBool {
				rows[r][c] = strconv.FormatBool(value == "1")
			}
		}
		rows[r] = append(rows[r], make([]string, len(rows[0])-len(rows[r]))...)
	}
	return rows
}

func TestAWorkbookKeepsARunsHeadlineWithItsWarnings(t *testing.T) {
	m := model.Func(nil, func(model.Values) func(*model.Trial) {
		return func(t *model.Trial) { t.Number("gold", 50) }
	})
	result := must(montecarlo.Run(t.Context(), m, montecarlo.Plan{Trials: 16}, montecarlo.Options{}))
	lead := headline.Answer{Metric: "gold", Findings: []string{"=gold is 50."}}
	files := map[string][]byte{headline.File: must(lead.Encode()), page.WarningsFile: []byte("A jackpot is unseen.\n")}
	dir := filepath.Join(t.TempDir(), "result")
	if err := store.Save(dir, result, store.Info{Files: files}); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, report(t, "export", dir, "--to", "xlsx"), 0, "result.xlsx")
	book := must(excelize.OpenFile(filepath.Join(dir, "export", "result.xlsx")))
	defer book.Close()
	want := [][]string{{"kind", "sentence"}, {"finding", "=gold is 50."}, {"warning", "A jackpot is unseen."}}
	wantRows(t, "the findings", sheetAsCSV(book, "findings"), want, 0)
}

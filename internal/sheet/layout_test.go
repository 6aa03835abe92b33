package sheet

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// A reading is what a sheet should give.
type reading struct {
	rows    string // the entries' values, as show writes them
	warning string // parts of the warnings, with & between them; "" for none
}

// show writes the entries as `"orc" 30 6; "elf" 22 8`.
func show(t *Table) string {
	var rows []string
	for _, row := range contents(t)[1:] {
		var cells []string
		for _, value := range row {
			if _, ok := value.(Unreadable); ok {
				cells = append(cells, "!")
			} else {
				cells = append(cells, strings.ReplaceAll(fmt.Sprintf("%#v", value), "<nil>", "-"))
			}
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, "; ")
}

func wantReading(t *testing.T, file string, data []byte, want reading) {
	t.Helper()
	table, err := readNamed(file, data, "")
	if err != nil {
		t.Fatal(err)
	}
	if got := show(table); got != want.rows {
		t.Errorf("got  %s\nwant %s", got, want.rows)
	}
	warnings := strings.Join(table.Warnings, "\n")
	for part := range strings.SplitSeq(want.warning, " & ") {
		if !strings.Contains(warnings, part) || part == "" && warnings != "" {
			t.Errorf("the warnings are %q, want %q", warnings, part)
		}
	}
}

const (
	army     = "Unit,HP,Damage\norc,30,6\nelf,22,8\n"
	armyRows = `"orc" 30 6; "elf" 22 8`
)

func sample(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return data
}

func TestSavedSamples(t *testing.T) {
	for name, want := range map[string]reading{
		"builds.csv":              {`"orc" 80 8; "elf" 70 9`, `skipped row 5 ("* values from patch 2"), taken for a note`},
		"note-below.xlsx":         {armyRows, `skipped row 5 ("* values from patch 2")`},
		"merged-note.xlsx":        {armyRows, `skipped row 5 ("Notes: patch 2")`},
		"two-tables.xlsx":         {armyRows, `skipped row 5 ("Bosses"), row 6 ("dragon"), taken for another table`},
		"total-note.xlsx":         {armyRows, `row 4 ("Total"), taken for totals & row 6 ("patch 2"), taken for a note`},
		"avg-row.xlsx":            {armyRows, `row 5 ("Avg"), taken for totals`},
		"xlsxwriter-formula.xlsx": {`"orc" 30 !; "elf" 22 !`, ""},
		"duration.xlsx":           {`"hut" "01:30:00"; "keep" "36:00:00"`, ""},
		"date1904.xlsx":           {`"a" "2026-02-04"`, ""},
		"list.csv":                {`"orc" "1,2" 1; "elf" "3,10" 2; "imp" "4" 3`, "row 2, column B (drops): the column is read as text"},
		"list2.csv":               {`"orc" "101,102" 1 0.5; "elf" "103,104,105" 2 0.1; "imp" "106" 3 0.2`, "looks like a list"},
		"textcode.xlsx":           {`"a" "007" "1.10"; "b" "1e3" "1.20"`, ""},
		"keys.xlsx":               {`"1.1" 3; "1.10" 4; "1.2" 5`, ""},
		"nohdr-rising.xlsx":       {`"elf" 4 8 22`, `row 1 ("orc") is taken for the header, though it holds numbers`},
		"pl.csv":                  {`"£ucznik" 30; "¯o³nierz" 22`, `as Windows-1252 it has "£ucznik" & save it as UTF-8`},
	} {
		t.Run(name, func(t *testing.T) { wantReading(t, name, sample(t, name), want) })
	}
	for name, want := range map[string]string{
		"xlsxwriter-formula.xlsx": "this formula's result was never worked out",
		"unused-formula.xlsx":     "row 4, column J (hp/cost): this formula has no saved result",
		"range-date.xlsx":         `row 2, column C (damage): "2026-02-04" is not a number but a date`,
		"decimal-date.xlsx":       `row 2, column C (speed): "2026-05-01" is not a number but a date`,
	} {
		wantRefusal(t, name, sample(t, name), "", want)
	}
}

func TestCellsKeepTheirAddresses(t *testing.T) {
	table, err := readNamed("u.xlsx", sample(t, "unused-formula.xlsx"), "")
	must(t, err)
	// The Troll's hit points, in the last row above the averages.
	last := len(table.Rows) - 1
	if got := fmt.Sprintln(table.Tab, table.Address(last, 2), table.Rows[last].Cells[2].Value); got != "Units C15 100\n" {
		t.Errorf("got %s", got)
	}
	table, err = readNamed("u.csv", []byte("Units\n\n,name,,note\n,orc,,\"big\nand green\"\n\n,elf,,small\n"), "")
	must(t, err)
	if got := table.Address(1, 1); got != "D6" {
		t.Errorf("got %s, want D6", got)
	}
}

// asSaved returns the workbook in which a spreadsheet would keep some lines of plain CSV.
func asSaved(t *testing.T, text string, change func(*excelize.File)) []byte {
	var rows [][]any
	for line := range strings.Lines(text) {
		var row []any
		for field := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), ",") {
			if n := parseNumber(field); n.valid() {
				row = append(row, n.in(decimalPoint))
			} else {
				row = append(row, field)
			}
		}
		rows = append(rows, row)
	}
	return written(t, rows, change)
}

// padded gives every line as many cells, as a spreadsheet does when it saves CSV.
func padded(text string) []byte {
	widest := 0
	for line := range strings.Lines(text) {
		widest = max(widest, strings.Count(line, ","))
	}
	var saved []byte
	for line := range strings.Lines(text) {
		saved = fmt.Appendln(saved, strings.TrimSuffix(line, "\n")+strings.Repeat(",", widest-strings.Count(line, ",")))
	}
	return saved
}

func wantReadings(t *testing.T, cases map[string]reading) {
	for text, want := range cases {
		t.Run(text, func(t *testing.T) {
			wantReading(t, "u.csv", padded(text), want)
			wantReading(t, "u.xlsx", asSaved(t, text, nil), want)
		})
	}
}

func TestWhatSurroundsATableIsSkipped(t *testing.T) {
	wantReadings(t, map[string]reading{
		"Units\nDraft\n\n" + army:            {armyRows, ""},
		"Author,Ann\nVersion,2\n\n" + army:   {armyRows, `row 1 ("Author"), row 2 ("Version"), above the header`},
		"Updated:,today\n" + army:            {armyRows, "above the header"},
		"Who,Stats\n" + army:                 {armyRows, "above the header"},
		army + "* from patch 2":              {armyRows, "row 4"},
		army + "Note: ask the lead":          {armyRows, "row 4"},
		army + "all values are from patch 2": {armyRows, "row 4"},
		army + "\nfirst\nsecond\n\nthird":    {armyRows, `row 5 ("first"), row 6 ("second"), row 8 ("third")`},
		army + "\n,,see the wiki":            {armyRows, "row 5"},
		army + "\nSource,the wiki":           {armyRows, "row 5"},
		army + "\nVersion,2":                 {armyRows, "row 5"},
		army + "\n# bosses\ndragon,300,60":   {armyRows + `; "dragon" 300 60`, `row 5 ("# bosses")`},
		"Unit\norc\nelf\n\n* or more":        {`"orc"; "elf"`, "row 5"},

		"Unit,HP,Damage\nFoot\norc,30,6\n\nBows\nelf,22,8": {armyRows, `row 2 ("Foot"), row 5 ("Bows")`},

		army + "\nBoss,HP,Damage\ndragon,300,60":             {armyRows, `row 5 ("Boss"), row 6 ("dragon"), taken for another table`},
		army + "\nWeapons\nName,Cost,Hands,Kg\naxe,3,1,2":    {armyRows, "another table"},
		army + "Total,52,14\nSpell,Mana\nfire,3":             {armyRows, "another table & totals"},
		"Unit,Kind\norc,foot\n\nBoss,Kind\ndragon,wing":      {`"orc" "foot"`, "another table"},
		"Unit,HP,Damage\norc,30,6,too strong\nelf,22,8":      {armyRows, `skipped D2 ("too strong"), beside the table`},
		"Unit,HP,Damage\norc,30,6,,5\nelf,22,8,,x":           {armyRows, `skipped E2 ("5") and the other cells up to E3`},
		"Unit,HP,Damage,,Crit,2\norc,30,6\nelf,22,8":         {armyRows, `E1 ("Crit")`},
		"Draft,,Unit,HP,Damage\n,,orc,30,6\n,,elf,22,8":      {armyRows, `A1 ("Draft")`},
		"Unit,HP,Damage,,Boss,HP\norc,30,6,,ent,9\nelf,22,8": {armyRows, `E1 ("Boss")`},

		"Unit,HP,Damage,,Spell,Mana\norc,30,6,,fire,1\nelf,22,8,,ice,2\n,,,,wind,3": {armyRows, "up to F4"},
		"Units,,,,Spells\nUnit,HP,Damage,,Spell,HP\norc,30,6,,fire,1\nelf,22,8":     {armyRows, "beside the table"},
	})
}

func TestTotalsAreSkipped(t *testing.T) {
	cases := map[string]reading{
		"Unit,HP\norc,30\nelf,22\nSubtotal,52\nimp,5\nent,9\nSubtotal,14\nTotal,66": {`"orc" 30; "elf" 22; "imp" 5; "ent" 9`, "row 4 & row 7 & row 8"},
		"Unit,Crit\norc,10%\nelf,5%\nimp,5%\nMean,6.7%":                             {`"orc" 0.1; "elf" 0.05; "imp" 0.05`, "totals"},
	}
	for _, below := range []string{
		"Total,52,14", "TOTALS:,52,", "Итого,52,14", "Razem,52,14", "Total cost,52,14", "All units,52,14", "Overall,26,7", "Mean,26,7",
		",52,14", "\nTotal,50,10", "\nArmy,52,14", "\nMin,22,6\nMax,30,8", "Sum,52,14\nAvg.,26,7\nCount,2,2", "\nSummary\nMean,26,7",
	} {
		cases[army+below] = reading{armyRows, "taken for totals"}
	}
	wantReadings(t, cases)

	formulas := asSaved(t, army+"Whole army", func(f *excelize.File) {
		shared := excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new("B4:C4")}
		must(t, f.SetCellFormula("Sheet1", "B4", "SUM(B$2:B3)", shared))
	})
	wantReading(t, "u.xlsx", formulas, reading{armyRows, `row 4 ("Whole army"), taken for totals`})
}

func TestRealRowsAreKept(t *testing.T) {
	wantReadings(t, map[string]reading{
		army + "\nimp,5,1":                     {armyRows + `; "imp" 5 1`, ""},
		army + "\nimp,5":                       {armyRows + `; "imp" 5 -`, ""},
		army + "\nbaseline\nimp,5,1":           {armyRows + `; "baseline" - -; "imp" 5 1`, ""},
		army + "ghost":                         {armyRows + `; "ghost" - -`, `row 4 ("ghost") has only a name`},
		army + "Sword of the Fallen King":      {armyRows + `; "Sword of the Fallen King" - -`, "has only a name"},
		army + "Total,9,9\nimp,5,1":            {armyRows + `; "Total" 9 9; "imp" 5 1`, ""},
		army + "All rounder,26,7":              {armyRows + `; "All rounder" 26 7`, "looks like totals"},
		army + "\nMax Power,30,8":              {armyRows + `; "Max Power" 30 8`, "looks like totals"},
		"n,x,y\nMin,1,5\nAverage,2,5\nMax,3,5": {`"Min" 1 5; "Average" 2 5; "Max" 3 5`, ""},
		army + "Max,30,8":                      {armyRows + `; "Max" 30 8`, ""},
		army + "Total War,70,3":                {armyRows + `; "Total War" 70 3`, ""},
		army + "\nMax,90,9":                    {armyRows + `; "Max" 90 9`, "looks like totals"},
		army + "Chimera,52,14":                 {armyRows + `; "Chimera" 52 14`, "looks like totals"},
		army + "#1,5,1\n*imp,4,1":              {armyRows + `; "#1" 5 1; "*imp" 4 1`, ""},
		"n,x\nweak,1\naverage,2\nstrong,3":     {`"weak" 1; "average" 2; "strong" 3`, ""},
		"n,x,y\nS,1,10\nM,2,20\n\nL,3,30":      {`"S" 1 10; "M" 2 20; "L" 3 30`, ""},
		"n,x,y\naxe,5,0\nmail,0,5\nall,5,5":    {`"axe" 5 0; "mail" 0 5; "all" 5 5`, ""},
		"level,xp\n1,10\n2,20\n\n3":            {"1 10; 2 20; 3 -", ""},
		"n,x\n\norc,1\n\nimp\n\nelf,2":         {`"orc" 1; "imp" -; "elf" 2`, "has only a name"},
		"Unit\norc\n\nelf":                     {`"orc"; "elf"`, ""},
		"n,kind,x\norc,foot,1\n\nimp,wing":     {`"orc" "foot" 1; "imp" "wing" -`, ""},
		"n,x,,cost,kg\norc,1,,2,3\nelf,2":      {`"orc" 1 2 3; "elf" 2 - -`, ""},
		"n,x,,arm,kg\norc,1,,axe,3\nelf,2":     {`"orc" 1 "axe" 3; "elf" 2 - -`, `the columns from "arm" on are read as part of the table`},
		"level,5,10,30\nxp,4,8,22\nhp,1,2,3":   {`"xp" 4 8 22; "hp" 1 2 3`, ""},
	})
}

const (
	roster     = army + "imp,11,1\n" // sums 63 and 15, means 21 and 5, medians 22 and 6
	rosterRows = armyRows + `; "imp" 11 1`
)

func TestNotesRightUnderTheEntriesAreSkipped(t *testing.T) {
	cases := map[string]reading{
		"Unit,HP,Damage\n--- Foot ---\norc,30,6\nBOWS:\nelf,22,8":      {armyRows, "row 2 & row 4"},
		"Unit,HP,Damage\nall values at level 10\norc,30,6\nelf,22,8":   {armyRows, "row 2"},
		"Unit,HP,Damage\norc,30,6\nthe next is from patch 2\nelf,22,8": {armyRows, "row 3"},
		"Unit,HP,Damage\norc,30,6\nNote:,too strong\nelf,22,8":         {armyRows, "row 3"},
		"build,hp\npatch 1\npatch 2,30\npatch 3,40":                    {`"patch 1" -; "patch 2" 30; "patch 3" 40`, "has only a name"},
		roster + "no shield":             {rosterRows + `; "no shield" - -`, ""},
		roster + "Patch,4,5":             {rosterRows + `; "Patch" 4 5`, ""},
		roster + "\nLevel cap,60":        {rosterRows + `; "Level cap" 60 -`, "looks like a note"},
		roster + "\nNotes\nLevel cap,60": {rosterRows, "another table"},
		"Unit,HP\norc,30\n\nVersion,2":   {`"orc" 30; "Version" 2`, "looks like a note"},
		"Unit\norc\nelf\n\nfrom patch 2": {`"orc"; "elf"; "from patch 2"`, "looks like a note"},
	}
	for _, below := range []string{
		"patch 2", "v1.2", "Updated 2026-02-04", "2026-02-04", "Balance pass pending.", "See Wiki", "(draft)", "TODO", "Note - elf is WIP",
		"Notes\nelf is too strong", "https://wiki.example/units", "- elf is WIP", "=====", "END", "数值来自补丁2。",
		"No data for bosses yet", "\nNo bosses yet.", "Source: wiki,2024", "Note:,elf is strong", "Version,2", "\n2026",
	} {
		cases[roster+below] = reading{rosterRows, "taken for a note"}
	}
	wantReadings(t, cases)
}

func TestOtherFiguresAreSkipped(t *testing.T) {
	const header, units = "Unit,HP,Damage\n", "orc,30,6\nelf,22,8\nimp,11,1"
	cases := map[string]reading{
		header + "Total,63,15\n" + units:    {rosterRows, `row 2 ("Total"), taken for totals`},
		header + "Average,21,5\n\n" + units: {rosterRows, `row 2 ("Average"), taken for totals`},
		header + "Average,21,5\n" + units:   {`"Average" 21 5; ` + rosterRows, "looks like totals"},
		header + "Total,9,9\n" + units:      {`"Total" 9 9; ` + rosterRows, ""},
		roster + "Keskiarvo,21,5":           {rosterRows + `; "Keskiarvo" 21 5`, "looks like totals"},
		roster + "Average,21,5\nent,9,9":    {rosterRows + `; "Average" 21 5; "ent" 9 9`, "looks like totals"},
		roster + "Median,90,6":              {rosterRows + `; "Median" 90 6`, ""},
	}
	for _, below := range []string{
		"Roster average,21,5", "Avg per unit,21,5", "Average HP,21,", "В среднем,21,5", "Median,22,6", "Min,11,1\nMax,30,8", "\nStd dev,9.5,3.6",
		"Average,21,5\nRange,19,7", "Total,63,15\nper unit,21,5", "Total,63,15\nAverage,21,5\nMedian,22,6\nStd dev,9.5,3.6\nMin,11,1\nMax,30,8",
	} {
		cases[roster+below] = reading{rosterRows, "taken for totals"}
	}
	wantReadings(t, cases)
}

func TestDoubtfulLayoutsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		army + "Total,70,3":           "row 4, column A (unit): this looks like a row of totals, but its numbers do not sum up",
		army + "imp,5,1,7":            `row 4, column D: "7" is in a column with no header`,
		army + "\nimp,n/a,?\nent,1,2": `"n/a" is not a number`,
		army + ",5,1":                 "this row has no name",
	} {
		wantRefusal(t, "u.csv", padded(text), "", want)
	}
}

func TestShippedSheetsGiveNoWarnings(t *testing.T) {
	for _, folder := range []string{"../../model/games", "../../experiments", "../../cmd/sweep/starter"} {
		must(t, filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(file) != ".csv" || strings.Contains(file, "testdata") {
				return err
			}
			data, err := os.ReadFile(file)
			must(t, err)
			table, err := Read(file, data, Options{})
			must(t, err)
			if len(table.Warnings) > 0 {
				t.Error(table.Warnings)
			}
			return nil
		}))
	}
}

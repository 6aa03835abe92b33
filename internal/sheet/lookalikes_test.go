package sheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// oneColumn returns a workbook whose column x has the given values and number format, in rows called 1, 2, ...
func oneColumn(t *testing.T, header, format string, values ...any) []byte {
	rows := [][]any{{"n", header}}
	for i, value := range values {
		rows = append(rows, []any{i + 1, value})
	}
	return written(t, rows, func(f *excelize.File) {
		style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
		must(t, err, f.SetCellStyle("Sheet1", "B2", fmt.Sprint("B", len(rows)), style))
	})
}

func TestStoredDatesTimesAndCodes(t *testing.T) {
	const february4 = 46057 // in 2026
	for _, c := range []struct {
		header, format string
		values         []any
		want           reading
	}{
		{"x", "yyyy-mm-dd", []any{february4, "never"}, reading{`1 "2026-02-04"; 2 "never"`, ""}},
		{"x", "m/d/yy h:mm AM/PM", []any{february4 + 0.75}, reading{`1 "2026-02-04 18:00:00"`, ""}},
		{"x", "d-mmm", []any{february4}, reading{`1 !`, ""}},
		{"Release date", "d-mmm", []any{february4}, reading{`1 "2026-02-04"`, ""}},
		{"x", "[mm]:ss", []any{2.25, -0.5}, reading{`1 "54:00:00"; 2 "-12:00:00"`, ""}},
		{"x", "h:mm", []any{0.25, 1.25}, reading{`1 "06:00:00"; 2 "30:00:00"`, ""}},
		{"x", "@", []any{"12", "0.5"}, reading{`1 12; 2 0.5`, ""}},
		{"x", "@", []any{"1.0", "2.0"}, reading{`1 "1.0"; 2 "2.0"`, ""}},
		{"x", "General", []any{"10.0", "0.50"}, reading{`1 10; 2 0.5`, ""}},
		{"x", "General", []any{"2.50", 3.5}, reading{`1 2.5; 2 3.5`, ""}},
		{"x", "General", []any{"007", 12}, reading{`1 "007"; 2 "12"`, "is stored as text"}},
		{"x", "General", []any{"1.9", "1.10"}, reading{`1 "1.9"; 2 "1.10"`, "is stored as text"}},
	} {
		t.Run(fmt.Sprint(c.format, c.values), func(t *testing.T) {
			wantReading(t, "u.xlsx", oneColumn(t, c.header, c.format, c.values...), c.want)
		})
	}
}

func TestDatesInText(t *testing.T) {
	for _, cells := range []string{"04-Feb|15-20|03-Jan", "01.май|02.май|3", "2/4/2026|15/40", "Jan-15|20-30"} {
		wantRefusal(t, "u.csv", lastColumn(";", strings.Split(cells, "|")...), "", "row 2, column B (x)", "but a date")
	}
}

func TestCommasThatMayPartAList(t *testing.T) {
	for _, c := range []struct{ separator, cells, values, warning string }{
		{",", "1,2,3|4|5", `"1,2,3" "4" "5"`, "looks like a list"},
		{",", "1,2|3,4", `1.2 3.4`, "is read as one number; if it is a list"},
		{",", "1,5|0,25", `1.5 0.25`, ""},
		{";", "1,5|2,50|4", `1.5 2.5 4`, ""},
		{",", "950|125,500|1,250,000", `950 125500 1250000`, ""},
	} {
		var rows []string
		for i, value := range strings.Fields(c.values) {
			rows = append(rows, fmt.Sprintf(`"row%d" %s`, i, value))
		}
		t.Run(c.cells, func(t *testing.T) {
			wantReading(t, "u.csv", lastColumn(c.separator, strings.Split(c.cells, "|")...), reading{strings.Join(rows, "; "), c.warning})
		})
	}
	wantReading(t, "u.csv", []byte("patch,hp\n1.1,3\n1.10,4\n"), reading{`"1.1" 3; "1.10" 4`, ""})
}

func TestResultsThatAwaitRecalculationAreWarnedOf(t *testing.T) {
	data := oneColumn(t, "x", "General", 60)
	f, err := excelize.OpenReader(strings.NewReader(string(data)))
	must(t, err)
	must(t, f.SetCellFormula("Sheet1", "B2", "A2*60"), f.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	saved, err := f.WriteToBuffer()
	must(t, err, f.Close())
	wantReading(t, "u.xlsx", saved.Bytes(), reading{"1 60", "saved result, 60, may be out of date"})
}

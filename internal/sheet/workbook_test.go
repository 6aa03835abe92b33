package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// written returns a workbook that an independent library made from rows, and then changed.
func written(t testing.TB, rows [][]any, change func(*excelize.File)) []byte {
	f := excelize.NewFile()
	defer f.Close()
	for i, row := range rows {
		must(t, f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	if change != nil {
		change(f)
	}
	data, err := f.WriteToBuffer()
	must(t, err)
	return data.Bytes()
}

func asWorkbook(t testing.TB, text []byte) []byte {
	table, err := Read("u.csv", text, Options{})
	must(t, err)
	return written(t, contents(table), nil)
}

// packed returns the smallest workbook around the XML of some rows.
func packed(t testing.TB, rows string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"xl/workbook.xml":            `<workbook xmlns:r="r"><sheets><sheet name="Units" r:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Target="/xl/s.xml"/></Relationships>`,
		"xl/s.xml":                   "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	} {
		part, err := archive.Create(name)
		must(t, err)
		_, err = part.Write([]byte(text))
		must(t, err)
	}
	must(t, archive.Close())
	return data.Bytes()
}

// oneCell returns rows in which the only value is the given cell.
func oneCell(cell string) string {
	text := func(s string) string { return `<c t="inlineStr"><is><t>` + s + `</t></is></c>` }
	return "<row>" + text("name") + text("x") + "</row><row>" + text("orc") + cell + "</row>"
}

func TestWorkbooks(t *testing.T) {
	style := func(f *excelize.File, first, last string, s excelize.Style) {
		id, err := f.NewStyle(&s)
		must(t, err, f.SetCellStyle("Sheet1", first, last, id))
	}
	for name, change := range map[string]func(*excelize.File){
		"clean": nil,
		"formats hide nothing": func(f *excelize.File) {
			style(f, "B2", "B3", excelize.Style{CustomNumFmt: new(`[Red]#,##0 "hp each"`)})
			style(f, "C2", "C3", excelize.Style{NumFmt: 1})
		},
		"numbers as text": func(f *excelize.File) {
			must(t, f.SetSheetRow("Sheet1", "B2", &[]any{"1 200", "25%", "no"}))
		},
		"merged title and margins": func(f *excelize.File) {
			must(t, f.InsertRows("Sheet1", 1, 2), f.InsertCols("Sheet1", "A", 1), f.InsertCols("Sheet1", "D", 1),
				f.SetCellValue("Sheet1", "A1", "Units"), f.MergeCell("Sheet1", "A1", "F1"))
		},
		"rich text": func(f *excelize.File) {
			must(t, f.SetCellRichText("Sheet1", "B1", []excelize.RichTextRun{{Text: "Hit ", Font: &excelize.Font{Bold: true}}, {Text: "Points"}}))
		},
	} {
		t.Run(name, func(t *testing.T) { wantContents(t, "u.xlsx", written(t, units, change), "", units) })
	}
}

func TestChoosingASheet(t *testing.T) {
	data := written(t, [][]any{{"secret"}}, func(f *excelize.File) {
		for _, name := range []string{"Orcs", "Эльфы"} {
			index, err := f.NewSheet(name)
			must(t, err, f.SetSheetCol(name, "A1", &[]any{"name", name}))
			f.SetActiveSheet(index)
		}
		must(t, f.SetSheetVisible("Sheet1", false))
	})
	wantContents(t, "u.xlsx", data, "", [][]any{{"name"}, {"Orcs"}})
	wantContents(t, "u.xlsx", data, "эльфы", [][]any{{"name"}, {"Эльфы"}})
	wantRefusal(t, "u.xlsx", data, "Orks", `did you mean "Orcs"?`)
}

func TestStoredCells(t *testing.T) {
	for cell, want := range map[string]any{
		`<c><f>1.1*70</f><v>77.000000000000014</v></c>`:             int64(77),
		`<c><v>8.474409185231699E-2</v></c>`:                        0.08474409185231699,
		`<c><v>1.125</v></c>`:                                       1.125,
		`<c t="str"><f>A2</f><v>big_x000D_</v></c>`:                 "big",
		`<c t="str"><f>""</f><v></v></c>`:                           nil,
		`<c t="b"><f>1=1</f><v>1</v></c>`:                           true,
		`<c t="inlineStr"><is><t>a</t><rPh><t>b</t></rPh></is></c>`: "a",
	} {
		wantContents(t, "u.xlsx", packed(t, oneCell(cell)), "", [][]any{{"name", "x"}, {"orc", want}})
	}
}

func TestWorkbookRefusals(t *testing.T) {
	for want, data := range map[string][]byte{
		`sheet "Sheet1", row 2, column B (hit_points): this formula has no saved result`: written(t, units, func(f *excelize.File) {
			must(t, f.SetCellValue("Sheet1", "B2", nil), f.SetCellFormula("Sheet1", "B2", "B3*15"))
		}),
		`row 3, column C (crit): "2024-05-01" is not a number`: written(t, units, func(f *excelize.File) {
			must(t, f.SetCellValue("Sheet1", "C3", time.Date(2024, 5, 1, 0, 0, 0, 0, time.UTC)))
		}),
		"B2:B3 are merged":      written(t, units, func(f *excelize.File) { must(t, f.MergeCell("Sheet1", "B2", "B3")) }),
		"no saved result":       packed(t, oneCell(`<c><f>1+1</f><v/></c>`)),
		"saved the error #REF!": packed(t, oneCell(`<c t="e"><v>#REF!</v></c>`)),
		"ambiguous":             packed(t, oneCell(`<c t="str"><v>1,200</v></c>`)),
		"no text number 5":      packed(t, oneCell(`<c t="s"><v>5</v></c>`)),
		"out of place":          packed(t, oneCell(`<c r="A2"><v>5</v></c>`)),
		"1000 columns":          packed(t, oneCell(`<c r="XFD2"><v>5</v></c>`)),
		"a tag is too long":     packed(t, "<row"+strings.Repeat(` a="1"`, 200_000)+"/>"),
		"over the limit of 96":  packed(t, strings.Repeat(" ", maxUnpackedBytes)),
		"damaged":               written(t, units, nil)[:2000],
		"not an xlsx workbook":  []byte(cleanUnits),
	} {
		wantRefusal(t, "u.xlsx", data, "", want)
	}
}

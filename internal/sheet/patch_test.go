package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func catalogue(t testing.TB, file string, data []byte) *Catalogue {
	t.Helper()
	table, err := Read(file, data, Options{})
	must(t, err)
	return NewCatalogue([]*Table{table}, map[string][]byte{file: data})
}

func patched(t testing.TB, c *Catalogue, values map[string]any) (Patched, error) {
	t.Helper()
	var edits []Edit
	for name, value := range values {
		ref, found := c.Find(name)
		if !found {
			t.Fatalf("there is no cell %s", name)
		}
		edits = append(edits, Edit{ref.Location(), value})
	}
	copies, err := c.Patch(edits)
	if err != nil {
		return Patched{}, err
	}
	return copies[0], nil
}

func TestPatchedTextKeepsAllElse(t *testing.T) {
	inUTF16 := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	in1251 := func(text string) string {
		text, _ = charmap.Windows1251.NewEncoder().String(text)
		return text
	}
	for _, c := range []struct {
		name, before string
		value        any
		after        string
	}{
		{"plain", "u,hp\nelf,5\norc,120", int64(78), "u,hp\nelf,5\norc,78"},
		{"title and gaps", "\ufeffUnits\r\n\r\nu,hp,note\r\nelf,5,\"a\r\nb\"\r\n\r\norc, 120 ,x\r\n", int64(78), "\ufeffUnits\r\n\r\nu,hp,note\r\nelf,5,\"a\r\nb\"\r\n\r\norc, 78 ,x\r\n"},
		{"old Mac", "u,hp\relf,5\rorc,120\r\x1a", int64(78), "u,hp\relf,5\rorc,78\r\x1a"},
		{"quotes", "\"u\",\"n\",\"hp\"\n\"orc\",\"a,\"\"b\",\"120\"\n", int64(78), "\"u\",\"n\",\"hp\"\n\"orc\",\"a,\"\"b\",\"78\"\n"},
		{"inches", "u,n,hp\norc,12\" gun,120\n", int64(78), "u,n,hp\norc,12\" gun,78\n"},
		{"hint", "sep=|\nu|hp\norc|120\n", int64(78), "sep=|\nu|hp\norc|78\n"},
		{"per cent", "u;hp\norc;7,5 %\n", 0.081, "u;hp\norc;8,1 %\n"},
		{"whole per cent", "u,hp\norc,30%\n", 0.29, "u,hp\norc,29%\n"},
		{"decimals", "u,hp\norc,1.50\n", int64(2), "u,hp\norc,2.00\n"},
		{"mark from the column", "u\thp\nelf\t0,5\norc\t2\n", 2.25, "u\thp\nelf\t0,5\norc\t2,25\n"},
		{"mark that is the separator", "u,hp\nelf,\"0,5\"\norc,2\n", 2.5, "u,hp\nelf,\"0,5\"\norc,\"2,5\"\n"},
		{"groups", "u;hp\norc;1\u00a0200\n", int64(12500), "u;hp\norc;12\u00a0500\n"},
		{"ambiguous decimal", "u;hp\norc;1,5\n", 1.125, "u;hp\norc;1,1250\n"},
		{"ambiguous group", "u,hp\norc,\"1,200,000\"\n", int64(900000), "u,hp\norc,\"900000\"\n"},
		{"signs", "u,hp\norc,+2\n", int64(3), "u,hp\norc,+3\n"},
		{"totals", "u,hp,n\nelf,5,1\norc,120,2\nimp,1,4\nTotal,126,7\nAverage,42.0,2.3\n", int64(79), "u,hp,n\nelf,5,1\norc,79,2\nimp,1,4\nTotal,85,7\nAverage,28.3,2.3\n"},
		{"UTF-16", inUTF16("u\thp\r\nэльф\t5\r\norc\t120\r\n"), int64(78), inUTF16("u\thp\r\nэльф\t5\r\norc\t78\r\n")},
		{"Windows-1251", in1251("u;hp\nэльф;5\norc;120\n"), int64(78), in1251("u;hp\nэльф;5\norc;78\n")},
	} {
		got, err := patched(t, catalogue(t, "u.csv", []byte(c.before)), map[string]any{"u.orc.hp": c.value})
		if err != nil || string(got.Data) != c.after {
			t.Errorf("%s: got %q, %v\nwant %q", c.name, got.Data, err, c.after)
		}
	}
}

func TestTextAndBoolsArePatchedAsText(t *testing.T) {
	c := catalogue(t, "u.csv", []byte("u,damage,flies\nelf,1d4,true\norc,2d6,false\n"))
	got, err := patched(t, c, map[string]any{"u.orc.damage": `3d6, "keen"`, "u.orc.flies": true})
	if want := "u,damage,flies\nelf,1d4,true\norc,\"3d6, \"\"keen\"\"\",true\n"; err != nil || string(got.Data) != want {
		t.Errorf("got %q, %v\nwant %q", got.Data, err, want)
	}
	if _, err := patched(t, c, map[string]any{"u.orc.damage": "=1+1"}); err == nil || !strings.Contains(err.Error(), "for a formula") {
		t.Errorf("text that reads as a formula gave %v", err)
	}
}

func TestAPatchThatWouldBeMisreadIsRefused(t *testing.T) {
	// The orc's 0,5 is all that says what the elf's 1,200 means.
	c := catalogue(t, "u.csv", []byte("u;hp\nelf;1,200\norc;0,5\n"))
	got, err := patched(t, c, map[string]any{"u.orc.hp": int64(1)})
	if err != nil || string(got.Data) != "u;hp\nelf;1,200\norc;1,0\n" {
		t.Errorf("got %q, %v", got.Data, err)
	}
	c = catalogue(t, "u.csv", []byte("u;hp\nelf;1,200\norc;1,5E+00\n"))
	if _, err := patched(t, c, map[string]any{"u.orc.hp": int64(1)}); err == nil || !strings.Contains(err.Error(), "ambiguous") {
		t.Errorf("got %v", err)
	}
}

// withFormulas has, for an elf and an orc, typed numbers in B and C, and formulas that read them in every way.
func withFormulas(t testing.TB, extra string) []byte {
	text := func(at, s string) string { return fmt.Sprintf(`<c r="%s" t="inlineStr"><is><t>%s</t></is></c>`, at, s) }
	cell := func(at, attributes, formula, value string) string {
		return fmt.Sprintf(`<c r="%s"%s>%s<v>%s</v></c>`, at, attributes, formula, value)
	}
	header := ""
	for i, name := range []string{"unit", "hp", "cost", "ratio", "double", "tier", "tough", "share", "odd"} {
		header += text(address(1, i), name)
	}
	units := `<row r="1">` + header + `</row><row r="2">` + text("A2", "elf") + cell("B2", "", "", "30") + cell("C2", "", "", "2") +
		cell("D2", "", `<f t="shared" ref="D2:D3" si="0">B2/C2</f>`, "15") + `</row><row r="3">` + text("A3", "orc") +
		cell("B3", ` s="1" t="n"`, "", "120") + cell("C3", "", "", "6") + cell("D3", "", `<f t="shared" si="0"/>`, "20") +
		cell("E3", "", `<f>D3*2</f>`, "40") + cell("F3", ` t="str"`, `<f>IF(B3&gt;100,"big","a&lt;b")</f>`, "big") +
		cell("G3", ` t="b"`, `<f>B3&gt;100</f>`, "1") + cell("H3", "", `<f>ROUND(120/Sum,3)</f>`, "0.8") + extra + `</row>`
	totals := `<row r="1">` + cell("A1", "", `<f>SUM('My units'!B:B)</f>`, "150") + `</row>`

	f := excelize.NewFile()
	defer f.Close()
	must(t, f.SetSheetName("Sheet1", "My units"))
	_, err := f.NewSheet("Totals")
	_, styleErr := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	must(t, err, styleErr, f.SetDefinedName(&excelize.DefinedName{Name: "Sum", RefersTo: "Totals!$A$1"}))
	empty, err := f.WriteToBuffer()
	must(t, err)
	all := parts(t, empty.Bytes())
	const sheet = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>%s</sheetData></worksheet>`
	all["xl/worksheets/sheet1.xml"], all["xl/worksheets/sheet2.xml"] = fmt.Sprintf(sheet, units), fmt.Sprintf(sheet, totals)
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range all {
		w, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(w, content)
		must(t, err)
	}
	must(t, archive.Close())
	return data.Bytes()
}

func parts(t testing.TB, data []byte) map[string]string {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	all := map[string]string{}
	for _, part := range archive.File {
		r, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(r)
		must(t, err)
		all[part.Name] = string(content)
	}
	return all
}

func TestPatchedWorkbookHasFreshResultsAndNothingElseNew(t *testing.T) {
	data := withFormulas(t, "")
	got, err := patched(t, catalogue(t, "u.xlsx", data), map[string]any{"u.orc.hp": int64(75)})
	must(t, err)
	want := parts(t, data)
	want["xl/worksheets/sheet1.xml"] = strings.NewReplacer(
		` s="1" t="n"><v>120<`, ` s="1"><v>75<`, "<v>20<", "<v>12.5<", "<v>40<", "<v>25<", "<v>big<", "<v>a&lt;b<",
		"<v>1<", "<v>0<", "<v>0.8<", "<v>1.143<").Replace(want["xl/worksheets/sheet1.xml"])
	want["xl/worksheets/sheet2.xml"] = strings.Replace(want["xl/worksheets/sheet2.xml"], "150", "105", 1)
	for name, content := range parts(t, got.Data) {
		if content != want[name] {
			t.Errorf("%s is\n%s\nwant\n%s", name, content, want[name])
		}
	}
	if len(got.Unworked) > 0 || len(parts(t, got.Data)) != len(want) {
		t.Errorf("unworked: %v; %d parts", got.Unworked, len(parts(t, got.Data)))
	}
}

func TestAFormulaIsNeverOverwritten(t *testing.T) {
	array := `<c r="I3"><f t="array" ref="I3:J3">B3:C3</f><v>120</v></c>`
	c := catalogue(t, "u.xlsx", withFormulas(t, array))
	for _, name := range []string{"u.orc.ratio", "u.orc.odd"} {
		if _, err := patched(t, c, map[string]any{name: int64(1)}); err == nil || !strings.Contains(err.Error(), "is a formula") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Package excelize has no REGEX, which is LibreOffice's own.
const beyondExcelize = `<c r="I3"><f>VALUE(_xlfn.ORG.LIBREOFFICE.REGEX(B3&amp;"","$","0"))</f><v>1200</v></c>`

func TestAResultThatCannotBeWorkedOutIsNotLeftStale(t *testing.T) {
	wronglySaved := `<c r="I3"><f>B3+1</f><v>7</v></c>`
	for _, formula := range []string{beyondExcelize, wronglySaved} {
		got, err := patched(t, catalogue(t, "u.xlsx", withFormulas(t, formula)), map[string]any{"u.orc.hp": int64(75)})
		must(t, err)
		odd, _ := catalogue(t, "u.xlsx", got.Data).Find("u.orc.odd")
		if _, unreadable := odd.Value().(Unreadable); !unreadable || len(got.Unworked) != 1 || !strings.Contains(parts(t, got.Data)["xl/workbook.xml"], `fullCalcOnLoad="1"`) {
			t.Errorf("%s: it reads as %v; unworked: %v", formula, odd.Value(), got.Unworked)
		}
	}
}

func TestLibreOfficeReadsAPatchedWorkbook(t *testing.T) {
	office, err := exec.LookPath("soffice")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("LibreOffice is not installed")
	}
	must(t, err)
	got, err := patched(t, catalogue(t, "u.xlsx", withFormulas(t, beyondExcelize)), map[string]any{"u.orc.hp": int64(75)})
	dir := t.TempDir()
	must(t, err, os.WriteFile(filepath.Join(dir, "u.xlsx"), got.Data, 0o666))
	convert := exec.CommandContext(t.Context(), office, "-env:UserInstallation=file://"+filepath.ToSlash(dir)+"/profile", "--headless", "--convert-to", "csv", "u.xlsx")
	convert.Dir = dir
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	text, err := os.ReadFile(filepath.Join(dir, "u.csv"))
	must(t, err)
	if want := "orc,75,6,12.5,25,a<b,FALSE,1.143,750"; !strings.Contains(string(text), want) {
		t.Errorf("LibreOffice shows\n%s\nwant %s", text, want)
	}
}

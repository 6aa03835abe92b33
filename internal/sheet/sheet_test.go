package sheet

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// contents returns the columns' names, then each row's values.
func contents(t *Table) [][]any {
	rows := make([][]any, 1+len(t.Rows))
	for i, column := range t.Columns {
		rows[0] = append(rows[0], column.Name)
		for j, row := range t.Rows {
			rows[1+j] = append(rows[1+j], row.Cells[i].Value)
		}
	}
	return rows
}

func readNamed(file string, data []byte, tab string) (*Table, error) {
	t, err := Read(file, data, Options{Tab: tab})
	if err != nil {
		return nil, err
	}
	return t, t.CheckNames()
}

func wantContents(t *testing.T, file string, data []byte, tab string, want [][]any) {
	t.Helper()
	table, err := readNamed(file, data, tab)
	if err != nil {
		t.Errorf("%.200q: %v", data, err)
	} else if got := contents(table); !reflect.DeepEqual(got, want) {
		t.Errorf("%.200q:\n got %#v\nwant %#v", data, got, want)
	}
}

// wantRefusal expects an error in reading the table, or else in reading one of its cells.
func wantRefusal(t *testing.T, file string, data []byte, tab string, parts ...string) {
	t.Helper()
	table, err := readNamed(file, data, tab)
	if err == nil {
		err = firstUnreadable(table)
	}
	for _, part := range append(parts, file) {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%.100q: got %v, want an error with %q", data, err, part)
		}
	}
}

func firstUnreadable(t *Table) error {
	for i, row := range t.Rows {
		for column, cell := range row.Cells {
			if cause, ok := cell.Value.(Unreadable); ok {
				return t.errorf(i, column, "%s", cause)
			}
		}
	}
	return nil
}

func encode(t testing.TB, e encoding.Encoding, text string) string {
	encoded, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

const cleanUnits = "name,hit_points,crit,flies\norc,1200,0.25,false\nwyvern,80,0.07,true\n"

var units = [][]any{{"name", "hit_points", "crit", "flies"}, {"orc", int64(1200), 0.25, false}, {"wyvern", int64(80), 0.07, true}}

func savedUnits(t testing.TB) map[string]string {
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanUnits) }
	return map[string]string{
		"clean":               cleanUnits,
		"BOM":                 "\ufeff" + cleanUnits,
		"CRLF":                change("\n", "\r\n"),
		"CR":                  change("\n", "\r"),
		"no last line end":    strings.TrimSpace(cleanUnits),
		"UTF-16":              encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), change(",", "\t", "\n", "\r\n")),
		"UTF-16 big-endian":   encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), cleanUnits),
		"UTF-16 without BOM":  encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), cleanUnits),
		"tabs":                change(",", "\t"),
		"semicolons":          change(",", ";"),
		"decimal commas":      change(",", ";", ".", ","),
		"quoted commas":       change("0.25", `"0,25"`, "0.07", `"0,07"`),
		"sep line":            "sep=;\r\n" + change(",", ";", ".", ","),
		"odd sep":             "\ufeffSEP=^\n" + change(",", "^"),
		"thousands comma":     change("1200", `"1,200"`),
		"thousands point":     change(",", ";", ".", ",", "1200", "1.200"),
		"thousands space":     change(",", ";", ".", ",", "1200", "1\u00a0200,00"),
		"thousands narrow":    change("1200", "1\u202f200"),
		"thousands Swiss":     change("1200", "1'200"),
		"exponents":           change("1200", "1.2E+03", "0.07", "7e-2"),
		"per cent":            change("0.25", "25%", "0.07", "7.00 %"),
		"upper-case bools":    change("true", "TRUE", "false", "FALSE"),
		"yes and no":          change("true", "Yes", "false", "no"),
		"Russian bools":       encode(t, charmap.Windows1251, change("true", "ИСТИНА", "false", "ЛОЖЬ")),
		"loose headers":       change("name", " Name ", "hit_points", "\"Hit\u00a0\nPoints\"", "crit", "CRIT"),
		"spaces":              change(",", " , "),
		"all quoted":          `"` + strings.TrimSuffix(change(",", `", "`, "\n", "\"\n\""), `"`),
		"title":               "Units\n" + cleanUnits,
		"padded titles":       "Units, patch 2;;;\nDraft;;;\n;;;\n" + change(",", ";", ".", ","),
		"title of two cells":  "Version,2\n\n" + cleanUnits,
		"empty rows":          "\n" + change("\n", "\n,,,\n\n"),
		"empty columns":       "," + strings.TrimSuffix(change(",", ",,", "\n", ",\n,"), ","),
		"separator ends rows": change("false", "false,", "true", "true,"),
		"empty corner":        change("name", ""),
	}
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	for name, saved := range savedUnits(t) {
		t.Run(name, func(t *testing.T) { wantContents(t, "units.csv", []byte(saved), "", units) })
	}
}

func TestCodePages(t *testing.T) {
	for page, texts := range map[*charmap.Charmap][]string{
		charmap.Windows1251: {"Орк", "ёж", "я", "Меч «Лёд» №2", "Orc (орк)", "Лучник – ветеран"},
		charmap.Windows1252: {"Épée", "Bogenschütze", "Größe", "créée", "fléau à pointes", "à", "señor – “jefe”", "2 × 3 €"},
	} {
		for _, text := range texts {
			wantContents(t, "u.csv", []byte(encode(t, page, "name;hp\n"+text+";1\n")), "", [][]any{{"name", "hp"}, {text, int64(1)}})
		}
	}
	wantRefusal(t, "u.csv", []byte(encode(t, charmap.CodePage866, "имя;сила\nгоблин;1\n")), "", "save it as UTF-8")
	wantRefusal(t, "u.csv", []byte("имя;сила\nгоблин;1\n\xee\xf0\xea;2"), "", "line 3")
}

// lastColumn returns a sheet with a row for each of cells.
func lastColumn(separator string, cells ...string) []byte {
	text := "name" + separator + "x\n"
	for i, cell := range cells {
		text += fmt.Sprintf("row%d%s\"%s\"\n", i, separator, cell)
	}
	return []byte(text)
}

func TestColumnValues(t *testing.T) {
	for _, c := range []struct{ separator, cells, want string }{
		{",", "1.125|2", "1.125 2"},
		{"\t", "1.125", "1.125"},
		{",", "0,125|1,200", "0.125 1.2"},
		{";", "1,200|2,5", "1.2 2.5"},
		{";", "1.200|2.5", "1.2 2.5"},
		{",", "1,200|1,000,000", "1200 1000000"},
		{";", "1.200|1.234,5", "1200 1234.5"},
		{",", "−5|+5|.5|5.|010|-0.0|100%", "-5 5 0.5 5 10 0 1"},
		{",", "9007199254740993||1e30", "9007199254740993 <nil> 1e+30"},
		{",", "1d6|2d4|5", `"1d6" "2d4" "5"`},
		{",", "'5|6|all", `"5" "6" "all"`},
		{",", "'tis|no|half", `"'tis" "no" "half"`},
		{",", `12"" gun|nan|inf|0x10|1-2|1,2,3`, `"12\" gun" "nan" "inf" "0x10" "1-2" "1,2,3"`},
	} {
		table, err := Read("u.csv", lastColumn(c.separator, strings.Split(c.cells, "|")...), Options{})
		if err != nil {
			t.Errorf("%s: %v", c.cells, err)
			continue
		}
		var got []string
		for _, row := range table.Rows {
			got = append(got, fmt.Sprintf("%#v", row.Cells[1].Value))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.cells, got, c.want)
		}
	}
}

func TestNamesAndHeaders(t *testing.T) {
	wantContents(t, "u.csv", []byte("id\n007\n7\n"), "", [][]any{{"id"}, {"007"}, {"7"}})
	wantContents(t, "u.csv", []byte("gun,1,2,3\n300,5,6,7\nno,,,\n12\" gun,,,"), "",
		[][]any{{"gun", "1", "2", "3"}, {"300", int64(5), int64(6), int64(7)}, {"no", nil, nil, nil}, {`12" gun`, nil, nil, nil}})
}

func TestAmbiguousSheetsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"name,hp\norc,\"1,200\"":                      `row 2, column B (hp): "1,200" is ambiguous: it could be 1200 or 1.2`,
		"name;hp\norc;1,200":                          "ambiguous",
		"name;hp\norc;1.200":                          "ambiguous",
		"name\thp\norc\t1.200":                        "ambiguous",
		"name,hp\norc,1.250\nelf,950":                 "ambiguous",
		"name;a;b;hp\norc;0.5;0,5;1,200":              "column D (hp)",
		"sep=,\nTitle\n\nname,hp\norc,1\n\norc,2":     `row 7, column A (name): "orc" is a duplicate: it already names row 5`,
		"name,hp\norc,1\nelf,2\nИтого:,9":             "row 4, column A (name): this looks like a row of totals",
		"name,hp\norc,1\n,2":                          "row 3, column A (name): this row has no name",
		"name,HP,hp \norc,1,2":                        "row 1, column C: the header \"hp\" is a duplicate of column B",
		"name,hp\norc,1\nelf,many\nimp,3":             `row 3, column B (hp): "many" is not a number`,
		"name,hp\norc,1\nelf,-":                       `"-" is not a number`,
		"name;hp\norc;2,5\nelf;01.май":                `"01.май" is not a number`,
		"name,flies\norc,no\nelf,yse\nimp,yes":        `row 3, column B (flies): "yse" is not yes or no`,
		"name,hp\norc,#DIV/0!":                        "row 2, column B (hp): the spreadsheet saved the error #DIV/0!",
		"name,hp\n#DIV/0!,1":                          "row 2, column A (name): the spreadsheet saved the error #DIV/0!",
		"name,hp\n#ЗНАЧ!,1":                           "saved the error",
		"name,crit\norc,0,25":                         "row 2, column C: the header has 2 cells but this row has 3",
		"name,crit,note\nelf,1,\norc,0,25,":           "row 3, column D: the header has 3 cells but this row has 4",
		"name,hp,crit\norc,0.25":                      "the header has 3 cells but this row has 2",
		"name,,hp\norc,5,1":                           `row 2, column B: "5" is in a column with no header`,
		"orc,12,0.25\nelf,8,0.1":                      "row 1: this should be the header",
		"name,note\norc,\"big\nelf,small":             "row 2, column B: this cell opens a quote",
		"name,note\norc,\"big\nelf,\"small\"":         "row 2, column B: text follows",
		"\n,,\n":                                      "empty",
		"<!DOCTYPE html><html>":                       "web page",
		"\xd0\xcf\x11\xe0\xa1\xb1":                    ".xls",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00": "not a text file",
	} {
		wantRefusal(t, "u.csv", []byte(text), "", want)
	}
}

func TestLimits(t *testing.T) {
	header := "name"
	for i := range maxColumns - 1 {
		header += fmt.Sprint(",c", i)
	}
	wantRefusal(t, "u.csv", make([]byte, MaxBytes+1), "", "32 MiB")
	wantRefusal(t, "u.csv", []byte(header+",more"), "", "1000 columns")
	wantRefusal(t, "u.csv", []byte(strings.Repeat(",", 100_000)), "", "1000 columns")
	wantRefusal(t, "u.csv", []byte(header+strings.Repeat("\na", 3001)), "", "3000000 cells")
	wantRefusal(t, "u.csv", []byte(strings.Repeat("a\n", maxRows+2)), "", "1000000 rows")
}

func bigSheet(rows int) []byte {
	text := []byte("name;kind;hp;attack;defence;speed;crit;cost;flies;note\n")
	for i := range rows {
		text = fmt.Appendf(text, "unit %d;infantry;%d;%d;%d;1,%d;%d%%;1 %03d;yes;plain\n", i, i%900, i%70, i%50, i%10, i%100, i%1000)
	}
	return text
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		for _, format := range []string{"csv", "xlsx"} {
			b.Run(fmt.Sprint(format, "/", rows), func(b *testing.B) {
				data := bigSheet(rows)
				if format == "xlsx" {
					data = asWorkbook(b, data)
				}
				b.ReportAllocs()
				for b.Loop() {
					if _, err := readNamed("u."+format, data, ""); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

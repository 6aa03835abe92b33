package sheet

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

// FuzzRead takes its input both as a file and as the rows of a workbook, since
// changes to a zip archive only break its checksum.
func FuzzRead(f *testing.F) {
	for _, saved := range savedUnits(f) {
		f.Add([]byte(saved))
	}
	f.Add(written(f, units, nil))
	f.Add([]byte(oneCell(`<c r="B2" s="0"><f>1</f><v>1.5</v></c>`) + `<mergeCell ref="A1:B1"/>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkRead(t, data)
		if bytes.Contains(data, []byte("<row")) {
			checkRead(t, packed(t, string(data)))
		}
	})
}

func checkRead(t *testing.T, data []byte) {
	table, err := readNamed("u.csv", data, "")
	if err != nil {
		if !strings.HasPrefix(err.Error(), "u.csv") {
			t.Errorf("the error names no file: %v", err)
		}
		return
	}
	for i := range table.Columns {
		kinds := map[string]bool{}
		for _, row := range table.Rows {
			switch v := row.Cells[i].Value.(type) {
			case nil, Unreadable:
			case int64:
				kinds["number"] = true
			case float64:
				if kinds["number"] = true; math.IsNaN(v) || math.IsInf(v, 0) {
					t.Errorf("a cell is %v", v)
				}
			case bool, string:
				kinds[fmt.Sprintf("%T", v)] = true
			default:
				t.Errorf("a cell is a %T", v)
			}
		}
		if len(kinds) > 1 {
			t.Errorf("column %d mixes %v", i, kinds)
		}
	}
}

// FuzzMendQuotes holds that mending changes no cell of text that needed none.
func FuzzMendQuotes(f *testing.F) {
	f.Add("a,\"b\"\"\n\",\n1,2,3")
	f.Fuzz(func(t *testing.T, text string) {
		want, err := split(text, ',')
		if err != nil || strings.Contains(text, "\r") {
			return
		}
		got, err := split(mendQuotes(text, ','), ',')
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}

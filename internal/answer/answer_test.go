package answer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

type tally struct {
	Goal string `json:"goal"`
}

func (*tally) Describe() Description { return Description{} }

func TestTheDetailIsSavedLastUnderItsKey(t *testing.T) {
	Register[*tally]("count", "tally")
	const want = "{\n  \"question\": \"count\",\n  \"findings\": null,\n  \"tally\": {\n    \"goal\": \"x<=1\"\n  }\n}\n"
	data, err := (&Answer{Question: "count", Detail: &tally{"x<=1"}}).Encode()
	if err != nil || string(data) != want {
		t.Fatalf("got %s, %v", data, err)
	}
	if back, err := Decode(data); err != nil || back.Detail.(*tally).Goal != "x<=1" {
		t.Errorf("got %+v, %v", back, err)
	}
}

func TestDecodingWhatIsNotOurs(t *testing.T) {
	Register[*tally]("count", "tally")
	later, err := Decode([]byte(`{"question": "divine", "findings": ["So it is."], "omens": [1]}`))
	if err != nil || len(later.Findings) != 1 || later.Describe().Tables != nil {
		t.Errorf("a later version's answer gives %+v, %v", later, err)
	}
	for data, want := range map[string]string{
		`{}`:                                  "names no question",
		`{"question": "count"}`:               `lacks "tally"`,
		`{"question": "count", "tally": [1]}`: "answer.json: ",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", data, err, want)
		}
	}
}

func TestATableInItsThreeForms(t *testing.T) {
	table := Table{WorstFirst: true, Columns: []Column{
		{Title: "build", Fields: "name"},
		{Title: "win", Fields: "mean,low,high"},
		{Fields: "gap"},
		{Title: "trials", Only: Full},
	}}
	win := Rounded(Estimate{Value: 0.5, Low: 0.47, High: 0.53}, true)
	table.Add("axe", win, AsChange(Estimate{Value: 2, Low: 1, High: 3}, false), 1000)
	table.Add("bow", nil, nil, 2000)
	table.Last().Minor = true
	table.Add("club", win, nil, 3000)
	table.Last().Tone = Bad
	table.Last().Parts = [][]any{{"  its head"}}

	compact := table.Text(Compact, 2)
	for got, want := range map[string]string{
		fmt.Sprintf("%q %d", compact.Rows, compact.More):               `[["club" "50%"] ["  its head" ""]] 1`,
		fmt.Sprintf("%q", table.Text(Full, 9).Rows):                    `[["axe" "50% ± 3%" "1,000"] ["bow" "" "2,000"] ["club" "50% ± 3%" "3,000"]]`,
		fmt.Sprintf("%q", table.Hiding("win").Text(Full, 1).Rows):      `[["axe" "1,000"]]`,
		fmt.Sprint(table.FieldNames(), slices.Collect(table.Fields())): `[name mean low high gap] [[axe 0.5 0.47 0.53 2] [bow <nil> <nil> <nil> <nil>] [club 0.5 0.47 0.53 <nil>]]`,
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

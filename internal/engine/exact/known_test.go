package exact_test

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
)

// rowsOf reads a table of figures that were worked out independently. Each row names its source.
func rowsOf(t *testing.T, file string) (rows [][]string) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func number(t *testing.T, text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func overridesOf(t *testing.T, text string) model.Values {
	values := model.Values{}
	for override := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		name, value, _ := strings.Cut(override, "=")
		values[name] = number(t, value)
	}
	return values
}

func checkRow(t *testing.T, folder string, row []string) {
	t.Run(row[0]+"/"+row[1]+"/"+row[2], func(t *testing.T) {
		answer := mustSolve(t, open(t, folder+row[0]+".star"), overridesOf(t, row[1]))
		got, mean := metric(t, answer.Metrics, row[2]), number(t, row[3])
		wantNear(t, "the mean", got.Mean.Value, mean, 1e-10)
		wantNear(t, "the deviation", math.Sqrt(got.Variance), number(t, row[4]), 1e-6)
		if !(got.Mean.Low <= mean*(1+1e-11) && mean*(1-1e-11) <= got.Mean.High && got.Mean.High-got.Mean.Low < 2e-9*mean) {
			t.Errorf("its bounds are %v, around %v", got.Mean, mean)
		}
	})
}

func TestKnownAnswers(t *testing.T) {
	for _, row := range rowsOf(t, "testdata/answers.tsv") {
		checkRow(t, "testdata/", row)
	}
}

const examples, examplesAnswers = "../../../examples/", "../../../model/rules/testdata/"

func TestExamples(t *testing.T) {
	for _, row := range rowsOf(t, examplesAnswers+"answers.tsv") {
		if !slices.Contains([]string{"osrs_melee", "mtg_land_drops"}, row[0]) {
			checkRow(t, examples, row)
		}
	}
}

func TestKnownQuantiles(t *testing.T) {
	for _, row := range rowsOf(t, examplesAnswers+"quantiles.tsv") {
		answer := mustSolve(t, open(t, examples+row[0]+".star"), overridesOf(t, row[1]))
		if got, ok := metric(t, answer.Metrics, row[2]).Quantile(number(t, row[3])); !ok || got != number(t, row[4]) {
			t.Errorf("%v: got %v, %v", row[:5], got, ok)
		}
	}
}

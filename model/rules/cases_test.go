package rules_test

import (
	"flag"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

var caseTrials = flag.Int("trials", 0, "trials for each row of the tables of known answers")

// A knownAnswer is a row of a table in testdata: a figure that was worked out
// without simulation, beside the published one and its source.
type knownAnswer struct {
	example, overrides, metric string
	first, second              float64
}

func knownAnswers(t *testing.T, file string, rows int) (answers []knownAnswer) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		answers = append(answers, knownAnswer{fields[0], fields[1], fields[2], parseFloat(t, fields[3]), parseFloat(t, fields[4])})
	}
	if len(answers) != rows {
		t.Fatalf("%s has %d rows, want %d", file, len(answers), rows)
	}
	return answers
}

func parseFloat(t *testing.T, text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// sample plays an example, with far fewer trials if it is interpreted.
func (a knownAnswer) sample(t *testing.T, compiled, interpreted int) []float64 {
	fellBack := false
	m, err := rules.Open("../../examples/"+a.example+".star", rules.Options{Warn: func(string) { fellBack = true }})
	if err != nil {
		t.Fatal(err)
	}
	batch := model.Batch{Values: model.Values{}, Count: 1}
	for override := range strings.FieldsFuncSeq(a.overrides, func(r rune) bool { return r == ',' }) {
		if name, text, _ := strings.Cut(override, "="); text == "False" {
			batch.Values[name] = false
		} else {
			batch.Values[name] = parseFloat(t, text)
		}
	}
	mustPlay(t, m, batch)
	switch {
	case *caseTrials > 0:
		batch.Count = *caseTrials
	case fellBack || m.Engine() == "interpreter":
		batch.Count = interpreted
	default:
		batch.Count = compiled
	}
	return column(t, mustPlay(t, m, batch), a.metric).Values
}

func mean(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total / float64(len(values))
}

func checkMeans(t *testing.T, answers []knownAnswer, compiled, interpreted int) {
	for _, a := range answers {
		values, exact, sd := a.sample(t, compiled, interpreted), a.first, a.second
		n := float64(len(values))
		// The 1/n allows for one hit of a rate too rare for the normal approximation.
		if got := mean(values); !(math.Abs(got-exact) <= 4.5*sd/math.Sqrt(n)+1/n) {
			t.Errorf("%s %s: %s is %v over %v trials, want %v", a.example, a.overrides, a.metric, got, n, exact)
		}
	}
}

func TestKnownMeans(t *testing.T) { checkMeans(t, knownAnswers(t, "answers.tsv", 20), 50_000, 1000) }

func TestRiskTable(t *testing.T) { checkMeans(t, knownAnswers(t, "risk_grid.tsv", 100), 20_000, 300) }

func TestKnownQuantiles(t *testing.T) {
	for _, a := range knownAnswers(t, "quantiles.tsv", 3) {
		values, level, exact := a.sample(t, 200_000, 1000), a.first, a.second
		slices.Sort(values)
		n := float64(len(values))
		// A small sample can only bracket a quantile, between two ranks.
		slack := 0.0
		if n < 100_000 {
			slack = 4.5 * math.Sqrt(n*level*(1-level))
		}
		low, high := values[int(math.Ceil(n*level-slack))-1], values[int(min(n, math.Ceil(n*level+slack)))-1]
		if exact < low || exact > high {
			t.Errorf("%s: quantile %v of %s is %v to %v, want %v", a.example, level, a.metric, low, high, exact)
		}
	}
}

package rules_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

// The table holds means and standard errors that bench/baseline/cpython.py printed for each script, in CPython 3.12.
func TestPythonScriptsAgreeWithCPython(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays many long trials")
	}
	table, err := os.ReadFile("testdata/python/cpython.tsv")
	if err != nil {
		t.Fatal(err)
	}
	played := map[string]*model.Outcomes{}
	for line := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		script, metric, want, wantError := fields[0], fields[1], parseFloat(t, fields[2]), parseFloat(t, fields[3])
		if played[script] == nil {
			m, err := rules.Open("testdata/python/"+script, rules.Options{Engine: "lanes"})
			if err != nil {
				t.Fatal(err)
			}
			played[script] = mustPlay(t, m, model.Batch{Count: max(*caseTrials, 4000)})
		}
		values := valuesOf(played[script], metric)
		mean, deviation := stat.MeanStdDev(values, nil)
		// CPython's figures are printed to six digits.
		margin := 4.5*math.Hypot(wantError, deviation/math.Sqrt(float64(len(values)))) + 1e-5*math.Abs(want)
		if !(math.Abs(mean-want) <= margin) {
			t.Errorf("%s: %s is %v, but %v ± %v in CPython", script, metric, mean, want, wantError)
		}
	}
}

// valuesOf returns a metric's values, where "name=label" is a rate and a tally's missing key is 0.
func valuesOf(out *model.Outcomes, metric string) (values []float64) {
	name, label, isLabel := strings.Cut(metric, "=")
	for _, column := range out.Columns {
		if column.Name != name {
			continue
		}
		for _, x := range column.Values {
			switch {
			case isLabel && column.Labels[int(x)] == label:
				values = append(values, 1)
			case isLabel || math.IsNaN(x) && column.Part.Shape == model.Tally:
				values = append(values, 0)
			case !math.IsNaN(x):
				values = append(values, x)
			}
		}
	}
	return values
}

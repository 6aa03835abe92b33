package exact_test

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

func open(t testing.TB, file string) *rules.Model {
	t.Helper()
	m, err := rules.Open(file, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// python loads a file that imports random and math on line 1, and has the given text from line 2 on.
func python(t testing.TB, text string) *rules.Model {
	t.Helper()
	return load(t, "r.py", "import random, math; from collections import Counter, defaultdict\n"+strings.TrimPrefix(text, "\n"))
}

func load(t testing.TB, name, text string) *rules.Model {
	t.Helper()
	m, err := rules.Load(fstest.MapFS{name: {Data: []byte(text)}}, name, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func solve(t testing.TB, m *rules.Model, overrides model.Values, by ...string) (*odds.Answer, error) {
	t.Helper()
	values, err := model.Resolve(m.Params(), overrides)
	if err != nil {
		t.Fatal(err)
	}
	return m.Solve(t.Context(), odds.Question{Values: values, By: by})
}

func mustSolve(t testing.TB, m *rules.Model, overrides model.Values, by ...string) *odds.Answer {
	t.Helper()
	answer, err := solve(t, m, overrides, by...)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func metric(t testing.TB, all []odds.Metric, name string) *odds.Metric {
	t.Helper()
	for i := range all {
		if all[i].Name == name {
			return &all[i]
		}
	}
	t.Fatalf("there is no metric %q", name)
	return nil
}

func wantNear(t testing.TB, what string, got, want, relative float64) {
	t.Helper()
	if !(math.Abs(got-want) <= relative*math.Abs(want)) {
		t.Errorf("%s is %.13g, want %.13g", what, got, want)
	}
}

// wantMean checks a figure to 11 digits, and that its bounds hold it.
func wantMean(t testing.TB, what string, got odds.Bounded, want float64) {
	t.Helper()
	wantNear(t, what, got.Value, want, 1e-11)
	if rounding := 1e-14 * math.Abs(want); !(got.Low <= want+rounding && want-rounding <= got.High) {
		t.Errorf("%s is bounded by %.17g and %.17g, which leave out %.17g", what, got.Low, got.High, want)
	}
}

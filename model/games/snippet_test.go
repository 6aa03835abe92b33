package games_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

// A snippet is the top of a user's rules file: loads from the built-in games,
// and any definitions. Its methods evaluate an expression inside trial(p), on
// the interpreter. It may define params.
type snippet string

func (s snippet) model(metrics string) (*rules.Model, error) {
	source := string(s)
	if !strings.Contains("\n"+source, "\nparams = ") {
		source += "\nparams = {}"
	}
	source += fmt.Sprintf("\ndef trial(p):\n    return %s\n", metrics)
	files := fstest.MapFS{"snippet.star": {Data: []byte(source)}}
	return rules.Load(files, "snippet.star", rules.Options{Library: games.FS, Engine: slowEngine})
}

// load returns the model of an expression that gives a dict of metrics, to be run with many settings.
func (s snippet) load(t testing.TB, metrics string) *rules.Model {
	t.Helper()
	m, err := s.model(metrics)
	if err != nil {
		t.Fatalf("%s: %v", metrics, err)
	}
	return m
}

func (s snippet) run(metrics string, trials int) (results, error) {
	m, err := s.model(metrics)
	if err != nil {
		return results{}, err
	}
	return run(m, trials, nil)
}

// sample plays an expression that gives a dict of metrics.
func (s snippet) sample(t testing.TB, metrics string, trials int) results {
	t.Helper()
	r, err := s.run(metrics, trials)
	if err != nil {
		t.Fatalf("%s: %v", metrics, err)
	}
	return r
}

// equal checks the expression's text, as str gives it: "3", "3.0", "True", "[1, 2]".
func (s snippet) equal(t testing.TB, expression, want string) {
	t.Helper()
	r := s.sample(t, `{"text": "<" + str(`+expression+`) + ">"}`, 1)
	if got := r.trial(0)[0].label; got != "<"+want+">" {
		t.Errorf("%s = %s, want <%s>", expression, got, want)
	}
}

// number returns the value of an expression that gives a number or a bool.
func (s snippet) number(t testing.TB, expression string) float64 {
	t.Helper()
	return s.sample(t, `{"value": `+expression+`}`, 1).mean(t, "value")
}

// is checks a number, allowing only for rounding error.
func (s snippet) is(t testing.TB, expression string, want float64) {
	t.Helper()
	s.within(t, expression, want, slack(want))
}

// within checks a number against a figure that was published rounded.
func (s snippet) within(t testing.TB, expression string, want, margin float64) {
	t.Helper()
	if got := s.number(t, expression); math.Abs(got-want) > margin {
		t.Errorf("%s = %v, want %v", expression, got, want)
	}
}

// fails checks that the expression is refused with a message that holds want.
func (s snippet) fails(t testing.TB, expression, want string) {
	t.Helper()
	if _, err := s.run(`{"text": str(`+expression+`)}`, 1); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got error %v, want one with %q", expression, err, want)
	}
}

package rules_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

// files holds texts by name. The rules are in "r.star".
type files map[string]string

func (f files) fs() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range f {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

var testLibrary = files{
	"game/damage.star": "load('bonus.star', 'BONUS')\ndef damage(x): return x + BONUS",
	"game/bonus.star":  "BONUS = table('bonus.csv')['sword'].bonus",
	"game/bonus.csv":   "weapon,bonus\nsword,7\n",
	"game/duel.star":   "params = {'hp': 3}\ndef trial(p): return {'hp': p.hp}",
}.fs()

func (f files) load(engine string) (*rules.Model, error) {
	return rules.Load(f.fs(), "r.star", rules.Options{Library: testLibrary, Engine: engine})
}

func mustLoad(t testing.TB, f files) *rules.Model {
	t.Helper()
	m, err := f.load("interpreter")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// inTrial returns rules whose trial has the given lines, starting on line 3.
func inTrial(lines ...string) files {
	return files{"r.star": "params = {'hp': 10}\ndef trial(p):\n    " + strings.Join(lines, "\n    ") + "\n"}
}

// play fills in the batch's parameters, and its seed if that is 0.
func play(t testing.TB, m *rules.Model, batch model.Batch) (*model.Outcomes, error) {
	t.Helper()
	var err error
	if batch.Values, err = model.Resolve(m.Params(), batch.Values); err != nil {
		t.Fatal(err)
	}
	batch.Seed = max(batch.Seed, 1)
	out := new(model.Outcomes)
	return out, m.NewPlayer().Play(t.Context(), batch, out)
}

func mustPlay(t testing.TB, m *rules.Model, batch model.Batch) *model.Outcomes {
	t.Helper()
	out, err := play(t, m, batch)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func column(t testing.TB, out *model.Outcomes, name string) *model.Column {
	t.Helper()
	for _, c := range out.Columns {
		if c.Name == name {
			return c
		}
	}
	t.Fatalf("there is no metric %q", name)
	return nil
}

// failure returns the error of loading f or else of its first trials.
func failure(t testing.TB, f files, engine string, trials int) error {
	t.Helper()
	m, err := f.load(engine)
	if err == nil {
		_, err = play(t, m, model.Batch{Count: trials})
	}
	return err
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want one with %q", parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, err)
		}
	}
	if strings.Contains(err.Error(), "$") {
		t.Errorf("the error shows a hidden name:\n%v", err)
	}
}

func wantEqual[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

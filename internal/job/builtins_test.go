package job

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/model/rules"
)

func TestAResultOutlivesChangesToBuiltInRules(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "mine.star")
	const source = "load('@uo/shield.star', 'SURE_SIZE')\ndef trial(p):\n    return {'size': SURE_SIZE}\n"
	check(os.WriteFile(file, []byte(source), 0o666))
	open := func(trials int64, l *listener) *Job {
		j, err := Open(t.Context(), file, Options{Out: filepath.Join(dir, "result"), Resume: true, Workers: 1}, l)
		check(err)
		j.Study.Trials = trials
		return j
	}

	earlier := open(10, &listener{})
	sources := earlier.Model.Sources()
	sources.Files = maps.Clone(sources.Files)
	sources.Files["@uo/shield.star"] = []byte("SURE_SIZE = 3\n")
	var err error
	earlier.Model, err = sources.Load(rules.Options{})
	check(err)
	_, err = earlier.Run(t.Context())
	check(err)

	l := &listener{}
	o, err := open(30, l).Run(t.Context())
	check(err)
	if cell := o.Result.Cells[0]; cell.Trials != 30 || cell.Metric("size").Estimate().Value != 3 {
		t.Errorf("got %d trials of size %v, want 30 of size 3", cell.Trials, cell.Metric("size").Estimate().Value)
	}
	if said := strings.Join(l.said, "\n"); !strings.Contains(said, "the built-in rules have changed") || !strings.Contains(said, "resuming after 10 trials") {
		t.Errorf("said %q", said)
	}

	check(os.WriteFile(file, []byte(source+"# edited\n"), 0o666))
	if _, err := open(50, &listener{}).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "the rules have changed") {
		t.Errorf("with the user's own file edited, got %v", err)
	}
}

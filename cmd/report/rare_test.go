package main

import (
	"path/filepath"
	"testing"

	"github.com/swingset/swingset/internal/page"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

func TestDiffNamesTheRollThatCouldHideAChange(t *testing.T) {
	m, err := rules.Open("../../internal/analysis/check/testdata/gold.star", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var dirs []string
	for _, rate := range []float64{0, 0.00002} {
		dir := filepath.Join(t.TempDir(), "result")
		result, err := montecarlo.Run(t.Context(), m, montecarlo.Plan{Set: model.Values{"rate": rate}, Trials: 4096, Seed: 1}, montecarlo.Options{})
		if err == nil {
			err = store.Save(dir, result, store.Info{Name: "gold", Rules: m.Sources().Main, Sources: m.Sources().Files})
		}
		if err != nil {
			t.Fatal(err)
		}
		dirs = append(dirs, dir)
	}
	wantOutput(t, report(t, "diff", dirs[0], dirs[1]), 0, "No change shows in 1 figure so far", "the roll at gold.star:4")
}

// "Nothing stands out" is no surer than the run that it is about.
func TestBreakpointsRepeatTheWarningsOfTheirRun(t *testing.T) {
	m, err := rules.Open("../../internal/analysis/check/testdata/gold.star", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const warning = "A rare roll could move gold"
	dir := filepath.Join(t.TempDir(), "result")
	result, err := montecarlo.Run(t.Context(), m, montecarlo.Plan{Trials: 64, Seed: 1}, montecarlo.Options{})
	if err == nil {
		err = store.Save(dir, result, store.Info{Name: "gold", Files: map[string][]byte{page.WarningsFile: []byte(warning + "\n")}})
	}
	if err != nil {
		t.Fatal(err)
	}
	wantOutput(t, report(t, "breakpoints", dir), 0, warning)
}

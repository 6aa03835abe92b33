package store_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

var resume = store.Tracking{Resume: true}

func interrupted(t *testing.T, keep bool) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "result")
	check(t, (&attempt{plan: grid(20_000), stopAfter: 20_000, Tracking: store.Tracking{KeepTrials: keep}}).run(dir))
	return dir
}

func TestResumeGivesTheBytesOfAnUnbrokenRun(t *testing.T) {
	for _, keep := range []bool{false, true} {
		dir := interrupted(t, keep)
		_, err := store.Open(dir)
		wantError(t, err, "--resume")
		last := attempt{plan: grid(20_000), Tracking: resume}
		check(t, last.run(dir))
		if sameFiles(t, dir, saved(t, grid(20_000), keep)); last.played >= 60_000 || !strings.HasPrefix(last.notes[0], "resuming after") {
			t.Errorf("played %d again, and said %q", last.played, last.notes)
		}
	}
}

func TestResumeExtendsAFinishedResult(t *testing.T) {
	for _, keep := range []bool{false, true} {
		dir, longer := saved(t, grid(1001), keep), attempt{plan: grid(5000), Tracking: resume}
		check(t, longer.run(dir))
		if sameFiles(t, dir, saved(t, grid(5000), keep)); longer.played != 3*3999 {
			t.Errorf("played %d", longer.played)
		}
	}
}

func TestResumeToAFinerPrecision(t *testing.T) {
	coarse, fine := grid(100_000), grid(100_000)
	coarse.Precision, fine.Precision = map[string]float64{"swings": 0.3}, map[string]float64{"swings": 0.15}
	dir := saved(t, coarse, false)
	check(t, (&attempt{plan: fine, Tracking: resume}).run(dir))
	sameFiles(t, dir, saved(t, fine, false))
	wantError(t, (&attempt{plan: coarse, Tracking: resume}).run(dir), "finer precision")
}

func TestKeepingTrialsLatePlaysThemAgain(t *testing.T) {
	dir := saved(t, grid(500), false)
	check(t, (&attempt{plan: grid(900), Tracking: store.Tracking{Resume: true, KeepTrials: true}}).run(dir))
	sameFiles(t, dir, saved(t, grid(900), true))
}

func TestResumeWithNothingSavedStarts(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "result")
	check(t, (&attempt{plan: grid(100), Tracking: resume}).run(dir))
	sameFiles(t, dir, saved(t, grid(100), false))
}

func TestResumeRefusesAnotherRun(t *testing.T) {
	edited := info
	edited.Sources = maps.Clone(info.Sources)
	edited.Sources["@uo/weapons.csv"] = []byte("name\nbow\n")
	for _, dir := range []string{interrupted(t, false), saved(t, grid(2000), false)} {
		before := snapshot(filepath.Dir(dir))
		for want, change := range map[string]func(*attempt){
			"seed 7, not 8":           func(a *attempt) { a.plan.Seed = 8 },
			"step limit of 5, not 6":  func(a *attempt) { a.plan.MaxSteps = 6 },
			"crit=1 in cell 0, not 2": func(a *attempt) { a.plan.Set = model.Values{"crit": 2} },
			"hp=20 in cell 1, not 21": func(a *attempt) { a.plan.Vary[0].Values[1] = 21 },
			"3 cells, not 1":          func(a *attempt) { a.plan.Vary = nil },
			"more than the 10 asked":  func(a *attempt) { a.plan.Trials = 10 },
			"@uo/weapons.csv differs": func(a *attempt) { a.info = &edited },
			"precision or for none":   func(a *attempt) { a.plan.Precision = map[string]float64{"win": 0.1} },
		} {
			a := attempt{plan: grid(20_000), Tracking: resume}
			change(&a)
			if wantError(t, a.run(dir), want); !maps.Equal(before, snapshot(filepath.Dir(dir))) {
				t.Fatalf("the refusal %q changed files", want)
			}
		}
	}
}

func TestForgettingResumeLosesNothing(t *testing.T) {
	dir, other := interrupted(t, true), attempt{plan: grid(20_000), stopAfter: 5000}
	other.plan.Seed++
	check(t, other.run(dir))
	last := attempt{plan: grid(20_000), Tracking: resume}
	check(t, last.run(dir))
	if sameFiles(t, dir, saved(t, grid(20_000), true)); last.played >= 60_000 || len(other.notes) != 1 {
		t.Errorf("played %d again, after the notes %q", last.played, other.notes)
	}
}

// A crash or a power cut can leave any tail of either log missing or wrong.
func TestResumeSurvivesDamagedProgress(t *testing.T) {
	want, random := saved(t, grid(20_000), true), rand.New(rand.NewPCG(1, 2))
	for round := range 8 {
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			dir := interrupted(t, true)
			path := filepath.Join(dir+".partial", "progress", []string{"cells.log", "trials.log"}[round%2])
			data := must(os.ReadFile(path))
			switch at := random.IntN(len(data)); round / 2 {
			case 0:
				data[at] ^= 1
			case 1:
				clear(data[at:])
			default:
				data = data[:at]
			}
			check(t, os.WriteFile(path, data, 0o666))
			check(t, (&attempt{plan: grid(20_000), Tracking: store.Tracking{Resume: true, KeepTrials: true}}).run(dir))
			sameFiles(t, dir, want)
		})
	}
}

func TestTheJournalDoesNotGrowWithTime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "result")
	r := must(montecarlo.Run(t.Context(), skirmish, grid(2000), montecarlo.Options{}))
	w := must(store.Create(dir))
	o := must(w.Track(skirmish.Params(), grid(2000), info, store.Tracking{}))
	check(t, o.Checkpoint(map[int]*montecarlo.Cell{0: r.Cells[0], 2: r.Cells[2]}))
	for range 1000 { // about 7 MB in all
		check(t, o.Checkpoint(map[int]*montecarlo.Cell{1: r.Cells[1]}))
	}
	check(t, w.Close())
	if size := must(os.Stat(filepath.Join(dir+".partial", "progress", "cells.log"))).Size(); size > 2<<20 {
		t.Errorf("the journal has %d bytes", size)
	}
	last := attempt{plan: grid(2000), Tracking: resume}
	if check(t, last.run(dir)); last.played != 0 {
		t.Errorf("played %d again", last.played)
	}
}

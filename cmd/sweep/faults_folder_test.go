package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// copyOfFormat1 returns a copy of the folder that every version must read. Never remake it.
func copyOfFormat1(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "format1")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(repository, "montecarlo/store/testdata/format1"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFormat1StillReplaysAndExtends(t *testing.T) {
	dir := copyOfFormat1(t)
	// This trial's row of trials.arrow.
	row := "swings = 5\nseconds = 8.659523467521772\nquick = false\noverkill = 9\ndps = ratio(49, 8.659523467521772)\nzone = head\n"
	if out := mustSweep(t, "replay", dir, "--cell", "3", "--trial", "max:seconds"); !strings.Contains(out, "trial 118") || !strings.Contains(out, row) {
		t.Errorf("the replay differs from the trial that was saved:\n%s", out)
	}
	rules := filepath.Join(copyOfFormat1(t), "rules", "skirmish.star")
	args := []string{"run", rules, "--vary", "weapon=dagger,меч", "--vary", "crit=0,0.25", "--max-steps", "20", "--trials", "400", "--format", "csv", "--out"}
	extended := sweep(t, append(args, dir, "--resume")...)
	if !strings.Contains(extended.stderr, "resuming after 1,200 trials") || extended.stdout != mustSweep(t, append(args, t.TempDir())...) {
		t.Errorf("extending it gives other digits than one run:\n%s", extended.stderr)
	}
}

func TestReplayExplainsADamagedFolder(t *testing.T) {
	for _, c := range []struct{ file, from, to, want string }{
		{"manifest.json", `"format": 1`, `"format": 1000`, "newer"},
		{"manifest.json", `"seed": 1`, `"seed": 2`, "manifest.json is damaged"},
		{"cells.arrow", "ARROW1", "", "cells.arrow is damaged"},
		{"trials.arrow", "swings", "swinge", "trials.arrow is damaged"},
		{"rules/skirmish.star", "40", "41", "skirmish.star is damaged"},
	} {
		dir := copyOfFormat1(t)
		data, _ := os.ReadFile(filepath.Join(dir, c.file))
		putFile(t, filepath.Join(dir, c.file), strings.Replace(string(data), c.from, c.to, 1))
		if out := sweep(t, "replay", dir, "--cell", "0", "--trial", "0"); out.code != 2 || !strings.Contains(out.stderr, c.want) {
			t.Errorf("with %s changed: %+v", c.file, out)
		}
	}
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func copyOfFormat1(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "format1")
	if err := os.CopyFS(dir, os.DirFS("../../montecarlo/store/testdata/format1")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFormat1StillReports(t *testing.T) {
	dir := copyOfFormat1(t)
	for _, args := range [][]string{{dir}, {"export", dir}} {
		if out := report(t, args...); out.code != 0 {
			t.Fatalf("%q: %+v", args, out)
		}
	}
	for name, want := range map[string]string{"report.html": "overkill", "export/summary.csv": "\n0,dagger,0,overkill,258,5.2015"} {
		if data, err := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}

func TestEveryTruncatedFileIsNamed(t *testing.T) {
	for _, name := range []string{"manifest.json", "summary.arrow", "histograms.arrow", "cells.arrow", "trials.arrow", "rules/weapons.csv"} {
		dir := copyOfFormat1(t)
		if err := os.Truncate(filepath.Join(dir, name), 30); err != nil {
			t.Fatal(err)
		}
		if out := report(t, dir); out.code != 2 || !strings.Contains(out.stderr, filepath.Base(name)+" is damaged") {
			t.Errorf("with %s cut short: %+v", name, out)
		}
	}
}

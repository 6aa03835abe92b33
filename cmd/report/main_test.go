package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func savedDice(t *testing.T) string {
	dice := model.Func(nil, func(model.Values) func(*model.Trial) {
		return func(t *model.Trial) { t.Number("total", float64(t.Stream.Dice(2, 6))) }
	})
	return saved(t, dice, montecarlo.Plan{Trials: 10_000, Seed: 7})
}

func TestReportAndExportWriteInsideTheFolder(t *testing.T) {
	dir := savedDice(t)
	for _, args := range [][]string{{dir}, {"export", dir}, {"export", dir, "--to", "xlsx"}, {"export", dir, "--to", "parquet"}, {dir}} {
		if out := report(t, args...); out.code != 0 || out.stderr != "" || !strings.HasPrefix(out.stdout, dir) {
			t.Fatalf("%q: %+v", args, out)
		}
	}
	for name, wanted := range map[string][]string{
		"report.html":                  {"Its median is 7, and nine trials in ten give 3 to 11.", "seed 7", "sweep run test.star"},
		"plots/distribution-total.png": {"\x89PNG"},
		"plots/distribution-total.svg": {"Distribution of total"},
		"export/summary.csv":           {"cell,metric,n,mean,", "\n0,total,10000,"},
		"export/result.xlsx":           {"PK"},
		"export/summary.parquet":       {"PAR1"},
	} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		for _, want := range wanted {
			if !strings.Contains(string(data), want) {
				t.Errorf("%s lacks %q (%v)", name, want, err)
			}
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	dir := savedDice(t)
	blocked := filepath.Join(dir, "plots")
	if err := os.WriteFile(blocked, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		code int
		want string
		args []string
	}{
		{2, "DIR is missing", nil},
		{2, "no such folder", []string{dir + "-gone"}},
		{2, "not a result folder", []string{t.TempDir()}},
		{2, "did you mean", []string{"exprot", dir}},
		{2, "did you mean", []string{dir, "--metric", "totl"}},
		{2, "no cell 1", []string{dir, "--cell", "1"}},
		{2, "did you mean", []string{"export", dir, "--to", "xls"}},
		{1, "cannot write the report", []string{dir}},
		{1, "cannot write", []string{"export", dir, "--out", blocked}},
	} {
		if out := report(t, c.args...); out.code != c.code || !strings.Contains(out.stderr, c.want) || out.stdout != "" {
			t.Errorf("%q: got %+v, want %d and %q", c.args, out, c.code, c.want)
		}
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for _, cmd := range append(commands(), newRoot()) {
		if !strings.Contains(cmd.Example, "report ") {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
	for want, args := range map[string][]string{
		"report ":         {"--version"},
		"bash completion": {"completion", "bash"},
		"total\n":         {"__complete", savedDice(t), "--metric", ""},
	} {
		if out := report(t, args...); out.code != 0 || !strings.Contains(out.stdout, want) {
			t.Errorf("%q: %+v", args, out)
		}
	}
}

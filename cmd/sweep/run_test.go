package main

import (
	"encoding/csv"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/text"
)

var duelFile = filepath.Join(repository, "bench", "duel.star")

func TestDigitsDependOnNeitherEngineNorWorkers(t *testing.T) {
	run := func(t *testing.T, trials, engine, workers string) output {
		return sweep(t, "run", duelFile, "--vary", "crit=0.25,0.3", "--trials", trials, "--format", "csv",
			"--engine", engine, "--workers", workers, "--out", filepath.Join(t.TempDir(), "duel"))
	}
	const few, many = "4099", "300007" // neither fills its last block
	want := run(t, few, "interpreter", "1")
	if want.code != 0 || strings.Count(want.stdout, "\n") != 5 {
		t.Fatalf("the interpreter gives %+v", want)
	}
	var wantOfMany output
	for _, engine := range engines {
		t.Run(engine, func(t *testing.T) {
			for _, workers := range []string{"1", "2", "7"} {
				got := run(t, few, engine, workers)
				if strings.HasPrefix(engine, "avx") && strings.Contains(got.stderr, "processor") {
					t.Skip(got.stderr)
				}
				if got.code != 0 || got.stdout != want.stdout {
					t.Fatalf("%s workers give\n%s%s\nand the interpreter\n%s", workers, got.stdout, got.stderr, want.stdout)
				}
				if engine == "interpreter" || engine == "auto" {
					continue
				}
				if got = run(t, many, engine, workers); wantOfMany.stdout == "" {
					wantOfMany = got
				}
				if got.code != 0 || got.stdout != wantOfMany.stdout {
					t.Fatalf("%s workers give\n%s%s\nand the first vector run\n%s", workers, got.stdout, got.stderr, wantOfMany.stdout)
				}
			}
		})
	}
}

func TestCSVHoldsTheKnownAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "die.star", "params = {'n': 6}\ndef trial(p):\n    face = randint(1, p.n)\n    return {'face': face, 'top': face == p.n}\n")
	rows, err := csv.NewReader(strings.NewReader(mustSweep(t, "run", "die.star", "--vary", "n=6,20", "--trials", "2e4", "--format", "csv"))).ReadAll()
	if err != nil || len(rows) != 5 {
		t.Fatalf("%q, %v", rows, err)
	}
	if got, want := strings.Join(rows[0], ","), "cell,param.n,metric,n,mean,ci_low,ci_high,sd,min,p05,p25,p50,p75,p95,p99,max,unfinished"; got != want {
		t.Errorf("the header is %s", got)
	}
	for i, want := range []struct {
		start    string
		mean, sd float64
		max      string
	}{
		{"0,6,face,20000", 3.5, math.Sqrt(35.0 / 12), "6"}, {"0,6,top,20000", 1.0 / 6, math.Sqrt(5) / 6, ""},
		{"1,20,face,20000", 10.5, math.Sqrt(399.0 / 12), "20"}, {"1,20,top,20000", 0.05, math.Sqrt(19) / 20, ""},
	} {
		row := rows[i+1]
		mean, _ := strconv.ParseFloat(row[4], 64)
		if strings.Join(row[:4], ",") != want.start || row[15] != want.max || math.Abs(mean-want.mean) > 4*want.sd/math.Sqrt(2e4) {
			t.Errorf("got %q, want %+v", row, want)
		}
	}
}

func TestEverythingListedRuns(t *testing.T) {
	all, err := builtIns()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d built in, %v", len(all), err)
	}
	for _, b := range all {
		t.Run(b.name, func(t *testing.T) {
			if b.about == "" {
				t.Error("it has no opening comment for the list")
			}
			t.Parallel()
			args := []string{b.command, b.name, "--trials", "2"}
			if cmd, _, _ := newRoot().Find(args); cmd.Flag("out") != nil {
				args = append(args, "--out", filepath.Join(t.TempDir(), "r"))
			}
			switch {
			case b.command == "sensitivity":
				args = append(args, "--samples", "64")
			case b.command == "optimize":
				args = append(args, "--trials", "64") // the fewest that it takes
			case b.command == "run" && b.kind == "study":
				args = append(args, "--trials", "1")
			}
			// So few trials may leave a question undecided.
			out := sweep(t, args...)
			if out.code != 0 && out.code != cli.Undecided || out.stdout == "" {
				t.Errorf("%+v", out)
			}
			for line := range strings.Lines(out.stdout) {
				if len([]rune(line)) > text.Width+1 && !strings.HasPrefix(line, "Results: ") {
					t.Errorf("too wide: %s", line)
				}
			}
		})
	}
}

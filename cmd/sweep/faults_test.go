//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swingset/swingset/montecarlo/store"
)

const everyKindOfMetric = `params = {"hp": 5}
def trial(p):
    blow = uniform(0, 10)
    return {"blow": blow, "kill": blow > p.hp, "dps": ratio(blow, randint(1, 3)), "zone": choice(["head", "leg"])}
`

func faultArgs(trials int, more ...string) []string {
	return slices.Concat([]string{"run", "blow.star", "--engine", "interpreter", "--vary", "hp=1:4", "--keep-trials", "--format", "csv", "--trials", fmt.Sprint(trials)}, more)
}

func sameTables(t *testing.T, got, want string) {
	t.Helper()
	for _, name := range []string{"summary.arrow", "histograms.arrow", "cells.arrow", "trials.arrow"} {
		a, errA := os.ReadFile(filepath.Join(got, name))
		b, errB := os.ReadFile(filepath.Join(want, name))
		if errA != nil || errB != nil || !bytes.Equal(a, b) {
			t.Fatalf("%s differs from %s's (%v, %v)", name, want, errA, errB)
		}
	}
}

// killAfter starts sweep and kills it, and reports whether it had finished by then.
func killAfter(t *testing.T, wait func(), args ...string) (finished bool) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sweep", args...)
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	wait()
	_ = cmd.Process.Kill() // it may have ended
	code := exitCode(cmd.Wait())
	if code > 0 {
		t.Fatalf("after a kill, sweep exits %d:\n%s", code, &stderr)
	}
	return code == 0
}

// A short run spends most of its time starting, writing tables and swapping folders.
// Each one here extends the last, and is killed at a random point of that time.
func TestKillsWhileAResultIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "blow.star", everyKindOfMetric)
	mustSweep(t, faultArgs(10)...)
	putFile(t, "results/blow/notes.txt", "mine")
	random, span := rand.New(rand.NewPCG(1, 2)), 20*time.Millisecond
	trials := 10
	for kills := 0; kills < 60; {
		trials += 7
		if killAfter(t, func() { time.Sleep(time.Duration(float64(span) * (0.3 + random.Float64()))) }, faultArgs(trials, "--resume")...) {
			span = span * 7 / 10
		} else {
			span, kills = span*108/100, kills+1
		}
		if _, err := os.Stat("results/blow"); err == nil {
			if _, err := store.Open("results/blow"); err != nil {
				t.Fatalf("after %d kills, the folder is neither whole nor absent: %v", kills, err)
			}
		}
	}
	if mustSweep(t, faultArgs(trials, "--resume")...) != mustSweep(t, faultArgs(trials, "--out", "unbroken")...) {
		t.Error("the digits differ from an unbroken run's")
	}
	sameTables(t, "results/blow", "unbroken")
	if _, err := os.Stat("results/blow/notes.txt"); err != nil {
		t.Error(err)
	}
	if left, _ := os.ReadDir("results"); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
}

func TestKillsWhileTrialsArePlayed(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "blow.star", strings.Replace(everyKindOfMetric, "    blow =", "    for _ in range(300):\n        pass\n    blow =", 1))
	random, saved := rand.New(rand.NewPCG(3, 4)), 0
	size := func() int64 {
		info, err := os.Stat("results/blow.partial/progress/cells.log")
		if err != nil {
			return 0
		}
		return info.Size()
	}
	args := func(trials int, more ...string) []string {
		all := faultArgs(trials, more...)
		all[slices.Index(all, "hp=1:4")] = "hp=5" // one cell, which both workers share
		return append(all, "--workers", "2")
	}
	for range 3 {
		before := size()
		killAfter(t, func() {
			for waited := 0; size() <= before*3/2 && waited < 6000; waited++ {
				time.Sleep(10 * time.Millisecond)
			}
			time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
		}, args(1e8, "--resume")...)
		// A refusal to play fewer trials tells how many were saved.
		_, refusal, _ := strings.Cut(sweep(t, args(1, "--resume")...).stderr, "has played ")
		was := saved
		if _, err := fmt.Sscan(strings.ReplaceAll(refusal, ",", ""), &saved); err != nil || saved <= was {
			t.Fatalf("%d trials were saved before the kill, and now %q", was, refusal)
		}
	}
	if resumed := sweep(t, args(saved+500, "--resume")...); !strings.Contains(resumed.stderr, "\n500 trials in ") {
		t.Errorf("the resumed run did not play just the rest:\n%s", resumed.stderr)
	}
	mustSweep(t, args(saved+500, "--out", "unbroken")...)
	sameTables(t, "results/blow", "unbroken")
}

// A limit on the size of files fails a write part-way, as a full disk does.
func TestRunningOutOfRoomLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "blow.star", everyKindOfMetric)
	mustSweep(t, faultArgs(10, "--out", "earlier")...)
	mustSweep(t, faultArgs(3000, "--out", "unbroken")...)
	for stage, blocks := range map[string]int{"playing": 100, "writing the tables": 700} {
		mustSweep(t, faultArgs(10)...)
		script := fmt.Sprintf(`ulimit -f %d && exec sweep "$@"`, blocks)
		out, err := exec.CommandContext(t.Context(), "sh", append([]string{"-c", script, "sh"}, faultArgs(3000)...)...).CombinedOutput()
		if exitCode(err) != 1 || !bytes.Contains(out, []byte("cannot write results/blow: file too large")) {
			t.Fatalf("while %s: %v\n%s", stage, err, out)
		}
		sameTables(t, "results/blow", "earlier")
		mustSweep(t, faultArgs(3000, "--resume")...)
		sameTables(t, "results/blow", "unbroken")
	}
}

//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestCtrlCSavesProgressAndSaysHowToResume(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "die.star", "params = {}\ndef trial(p):\n    return {'face': uniform(0, 6)}\n")
	args := []string{"run", "die.star", "--engine", "interpreter", "--workers", "1", "--format", "csv", "--trials"}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sweep", append(args, "1e11")...)
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	waitForCheckpoint(t, "results/die.partial")
	if out := sweep(t, append(args, "10")...); out.code == 0 || !strings.Contains(out.stderr, "another run") {
		t.Errorf("a second run of the same folder gives %+v", out)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	advice := "\n  sweep " + strings.Join(args, " ") + " 1e11 --resume\n"
	if code := exitCode(cmd.Wait()); code != 130 || !strings.HasSuffix(stderr.String(), advice) {
		t.Fatalf("exit code %d, and:\n%s", code, &stderr)
	}
	if _, err := os.Stat("results/die"); err == nil {
		t.Error("the interrupted run left a result")
	}

	// A refusal to play fewer trials tells how many were saved.
	refusal := sweep(t, append(args, "1", "--resume")...).stderr
	count := regexp.MustCompile(`played ([\d,]+) trials`).FindStringSubmatch(refusal)
	if count == nil {
		t.Fatal(refusal)
	}
	saved, _ := strconv.Atoi(strings.ReplaceAll(count[1], ",", ""))
	args = append(args, strconv.Itoa(saved+1000))
	resumed := sweep(t, append(args, "--resume")...)
	if !strings.Contains(resumed.stderr, "\n1,000 trials in ") {
		t.Errorf("the resumed run did not play just the rest:\n%s", resumed.stderr)
	}
	if unbroken := mustSweep(t, append(args, "--out", "unbroken")...); resumed.stdout != unbroken {
		t.Errorf("resumed:\n%sunbroken:\n%s", resumed.stdout, unbroken)
	}
}

// waitForCheckpoint returns once a run's journal has something in it.
func waitForCheckpoint(t *testing.T, partial string) {
	for range 6000 {
		if info, err := os.Stat(partial + "/progress/cells.log"); err == nil && info.Size() > 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatal("the run saved no progress")
}

// The race is between equal builds, so it would go on to its last trial.
func TestAnAnalysisSurvivesCtrlCAndAKill(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "die.star", "params = {'hat': 0}\ndef trial(p):\n    return {'face': uniform(0, 6)}\n")
	putFile(t, "hats.csv", "name,hat\nred,1\nblue,2\n")
	args := []string{"compare", "die.star", "--builds", "hats.csv", "--metric", "face", "--workers", "1", "--format", "json"}
	endless := slices.Concat(args, []string{"--engine", "interpreter", "--trials", "1e11"})
	size := func() (total int64) {
		files, _ := filepath.Glob("results/die-compare.partial/scratch/*.log")
		for _, file := range files {
			if info, err := os.Stat(file); err == nil {
				total += info.Size()
			}
		}
		return total
	}
	waitForMore := func() {
		before := size()
		for waited := 0; size() <= before+1000 && waited < 6000; waited++ {
			time.Sleep(10 * time.Millisecond)
		}
	}
	killAfter(t, waitForMore, endless...)

	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sweep", append(endless, "--resume")...)
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	waitForMore()
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	advice := "To carry on:\n  sweep " + strings.Join(endless, " ") + " --resume\n"
	if code := exitCode(cmd.Wait()); code != 130 || !strings.HasPrefix(stderr.String(), "resuming after") || !strings.HasSuffix(stderr.String(), advice) {
		t.Fatalf("exit code %d, and:\n%s", code, &stderr)
	}

	args = append(args, "--trials", "2e6")
	resumed, unbroken := sweep(t, append(args, "--resume")...), sweep(t, append(args, "--out", "unbroken")...)
	played := regexp.MustCompile(`[\d,]+ trials in `)
	if resumed.stdout != unbroken.stdout || played.FindString(resumed.stderr) == played.FindString(unbroken.stderr) {
		t.Errorf("resumed: %+v\nunbroken: %+v", resumed, unbroken)
	}
}

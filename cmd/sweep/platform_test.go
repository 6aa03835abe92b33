package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/cli"
)

func TestAClosedPipeLosesNoReport(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "die.star", "def trial(p):\n    return {'face': randint(1, 6)}\n")
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	cmd := exec.CommandContext(t.Context(), "sweep", "run", "die.star", "--trials", "100", "--report")
	cmd.Stdout, cmd.Stderr = writer, writer
	if err := cmd.Run(); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat("results/die/report.html"); err != nil {
		t.Error(err)
	}
}

// A squatter takes a result's folder once a run has claimed it, at the run's next message.
type squatter struct{ t *testing.T }

func (s squatter) Write(message []byte) (int, error) {
	if _, err := os.Stat("out.partial"); err == nil {
		putFile(s.t, "out/thesis.txt", "mine")
	}
	return len(message), nil
}

func TestAGateThatCannotSaveItsFolderStillWritesJUnit(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "die.star", "def trial(p):\n    return {'face': randint(1, 6)}\n")
	putFile(t, "gate.yaml", "rules: die.star\nexpect:\n  - {metric: face, min: 3, max: 4}\n")
	args := []string{"check", "gate.yaml", "--resume", "--out", "out", "--junit", "gate.xml"}
	code := cli.Run(t.Context(), newRoot(), args, io.Discard, squatter{t})
	junit, err := os.ReadFile("gate.xml")
	if code != cli.Failed || !strings.Contains(string(junit), `failures="0"`) {
		t.Errorf("exit code %d, and %s (%v)", code, junit, err)
	}
}

func TestAWindowsCloneGetsTheSameBytes(t *testing.T) {
	for _, file := range []string{"model/games/uo/duel.star", "model/games/uo/weapons.csv", "experiments/uo-weapons.yaml"} {
		git := exec.CommandContext(t.Context(), "git", "-C", repository, "-c", "core.autocrlf=true", "cat-file", "--filters", "HEAD:"+file)
		checkedOut, err := git.Output()
		if err != nil && os.Getenv("CI") != "true" {
			t.Skip("needs git, and a clone:", err)
		}
		if err != nil || strings.Contains(string(checkedOut), "\r") {
			t.Errorf("%s would be checked out with CRLF (%v)", file, err)
		}
	}
}

func TestSetUpAdviceIsCurrent(t *testing.T) {
	for file, wanted := range map[string][]string{
		"balance.yml": {"actions/checkout@v5", "actions/setup-go@v6", "actions/upload-artifact@v6", "token: ${{ secrets.SWINGSET_TOKEN"},
		"install.md":  {"compinit"},
		"guard.md":    {"benchstat -ignore engine"},
	} {
		text, err := os.ReadFile(filepath.Join(repository, "docs", file))
		for _, part := range wanted {
			if !strings.Contains(string(text), part) {
				t.Errorf("%s lacks %q (%v)", file, part, err)
			}
		}
	}
}

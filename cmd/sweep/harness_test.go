package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/swingset/swingset/internal/cli"
	"github.com/swingset/swingset/internal/shell"
)

// repository is the checkout's root, found before any test changes folder.
var repository, _ = filepath.Abs("../..")

// TestMain puts this binary on the PATH as sweep, for the tests that need a process.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sweep": main})
}

type output struct {
	code           int
	stdout, stderr string
}

// sweep runs the command in this process.
func sweep(t *testing.T, args ...string) output {
	t.Helper()
	var stdout, stderr strings.Builder
	code := cli.Run(t.Context(), newRoot(), args, &stdout, &stderr)
	return output{code, stdout.String(), stderr.String()}
}

// mustSweep returns the standard output of a command that has to succeed.
func mustSweep(t *testing.T, args ...string) string {
	t.Helper()
	out := sweep(t, args...)
	if out.code != 0 {
		t.Fatalf("sweep %s exits %d:\n%s", shell.Quote(args...), out.code, out.stderr)
	}
	return out.stdout
}

// TestScripts runs testdata/script, in which "exit 2 sweep ..." requires that exit code.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exit": requireExit},
	})
}

func requireExit(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exit CODE COMMAND...")
	}
	if code := exitCode(ts.Exec(args[1], args[2:]...)); strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("the command printed a stack trace")
	}
}

// exitCode returns -1 for a process that did not start, or that a signal ended.
func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func putFile(t *testing.T, file, contents string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(contents), 0o666)); err != nil {
		t.Fatal(err)
	}
}

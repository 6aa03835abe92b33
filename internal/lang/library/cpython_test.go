package library_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

var (
	programs  = flag.Int("programs", 300, "how many random programs to compare with CPython")
	firstSeed = flag.Int("first", 0, "the seed of the first of them")
	show      = flag.Bool("show", false, "log the whole text of a program that differs")
)

// An outcome is what a program printed, and the error that ended it.
type outcome struct {
	Printed []string
	Error   string // the name of the exception
	Line    int
	Message string
}

// cpython returns the command of CPython 3.12, whose meaning rules have.
func cpython(t *testing.T) string {
	command, err := exec.LookPath("python3.12")
	if err == nil {
		err = exec.Command(command, "-c", "").Run()
	}
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		t.Fatalf("python3.12: %v", err)
	default:
		t.Skipf("this needs python3.12: %v", err)
	}
	return command
}

// inCPython runs all the programs in one process.
func inCPython(t *testing.T, sources []string) []outcome {
	var input bytes.Buffer
	for _, source := range sources {
		if err := json.NewEncoder(&input).Encode(source); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), cpython(t), "-I", "testdata/run_programs.py")
	command.Stdin, command.Stderr = &input, os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v in program %d of this batch", err, bytes.Count(output, []byte("\n")))
	}
	decoder := json.NewDecoder(bytes.NewReader(output))
	outcomes := make([]outcome, len(sources))
	for i := range outcomes {
		if err := decoder.Decode(&outcomes[i]); err != nil {
			t.Fatal(err)
		}
	}
	return outcomes
}

var errorStart = regexp.MustCompile(`^program\.py:(\d+)[:\d]* (?:([A-Z]\w+)(?::|\n|$))?`)

// interpreted runs a program's top level.
func interpreted(source string) (o outcome) {
	run := builtins.NewRun()
	run.Thread.Print = func(_ *starlark.Thread, line string) { o.Printed = append(o.Printed, line) }
	files := interp.Files{
		Locate: func(_, name string) (string, error) { return name, nil },
		Exists: func(string) bool { return false },
		Read:   func(string) (string, error) { return source, nil },
	}
	parsed, err := files.Parse("program.py")
	if err == nil {
		_, err = interp.Load(run, files, parsed, "program.py", 0)
	}
	if err != nil {
		o.Error, o.Message = "no exception of Python's", err.Error()
		if start := errorStart.FindStringSubmatch(o.Message); start != nil && start[2] != "" {
			o.Line, _ = strconv.Atoi(start[1])
			o.Error = start[2]
		}
	}
	return o
}

// difference says how an outcome differs from CPython's, or returns "".
func difference(source string, got, want outcome) string {
	for i := range min(len(got.Printed), len(want.Printed)) {
		if got.Printed[i] != want.Printed[i] {
			return fmt.Sprintf("print %d gives\n\t%s\nbut CPython gives\n\t%s", i, got.Printed[i], want.Printed[i])
		}
	}
	if got.Error == want.Error && got.Line == want.Line && slices.Equal(got.Printed, want.Printed) {
		return ""
	}
	ending := fmt.Sprintf("after %d prints it ends with %q\nbut after %d CPython ends with %q", len(got.Printed), got.Message, len(want.Printed), want.Error+": "+want.Message)
	if want.Line > 0 {
		ending += fmt.Sprintf(" at line %d: %s", want.Line, strings.TrimSpace(strings.Split(source, "\n")[want.Line-1]))
	}
	return ending
}

func TestRandomProgramsMeanWhatTheyDoInCPython(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs hundreds of programs on the interpreter")
	}
	const batch = 1000
	g := readGrammar(t)
	endings, prints := map[string]int{}, 0
	for first, end := *firstSeed, *firstSeed+*programs; first < end; first += batch {
		sources := make([]string, min(batch, end-first))
		for i := range sources {
			sources[i] = g.program(first + i)
		}
		for i, want := range inCPython(t, sources) {
			endings[want.Error]++
			prints += len(want.Printed)
			if d := difference(sources[i], interpreted(sources[i]), want); d != "" {
				t.Errorf("seed %d: %s", first+i, d)
				if *show {
					t.Log(sources[i])
				}
			}
		}
	}
	t.Logf("%d programs made %d prints, and ended so: %v", *programs, prints, endings)
	if *programs >= 100 && (endings[""] < *programs/2 || endings["SyntaxError"] > 0) {
		t.Error("the grammar's programs must all parse, and most must run to their end")
	}
}

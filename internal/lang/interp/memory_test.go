package interp

import (
	"runtime"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// playWithLittleMemory plays a trial under a limit of 16 MiB, and calls onPrint whenever it prints.
func playWithLittleMemory(t *testing.T, source string, onPrint func()) error {
	heavy, most := heavyGrowth, maxGrowth
	t.Cleanup(func() { heavyGrowth, maxGrowth = heavy, most })
	files := Files{Read: func(string) (string, error) { return source, nil }}
	parsed, err := files.Parse("rules.star")
	if err != nil {
		t.Fatal(err)
	}
	program, err := Load(builtins.NewRun(), files, parsed, "rules.star", 0)
	if err != nil {
		t.Fatal(err)
	}
	heavyGrowth, maxGrowth = 6<<20, 16<<20
	player := program.NewPlayer()
	player.machine.run.Thread.Print = func(*starlark.Thread, string) { onPrint() }
	var out model.Outcomes
	out.Reset(1)
	return player.PlayOne(t.Context(), model.Batch{MaxSteps: 2_000_000}, starlark.None, 0, &out)
}

func TestATrialIsNotBlamedForTheMemoryOfOtherWork(t *testing.T) {
	const source = `
def trial(p):
    for i in range(400000):
        if i == 200000:
            print("half way")
    return {"done": True}
`
	var others []byte
	prints := 0
	err := playWithLittleMemory(t, source, func() {
		prints++
		if others == nil {
			others = make([]byte, 64<<20)
		}
	})
	runtime.KeepAlive(others)
	if err != nil || prints != 2 {
		t.Errorf("played %d times, with the error %v; want a second try that ends well", prints, err)
	}
}

func TestATrialIsRefusedAtOnceForMemoryOfItsOwn(t *testing.T) {
	const source = `
def trial(p):
    print("begun")
    return {"kept": len([{} for i in range(1000000)])}
`
	prints := 0
	err := playWithLittleMemory(t, source, func() { prints++ })
	if err == nil || !strings.Contains(err.Error(), "of memory") || prints != 1 {
		t.Errorf("played %d times, with the error %v; want one try, refused for its memory", prints, err)
	}
}

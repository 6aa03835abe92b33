package rules

import (
	"strings"
	"syscall"
	"testing"

	"github.com/swingset/swingset/internal/engine/native"
	"github.com/swingset/swingset/internal/ir"
)

func TestPortableMachinePlaysWhereCodeCannotBeMapped(t *testing.T) {
	if len(native.Available()) == 0 {
		t.Skip("this processor has no back end")
	}
	compileNative = func(*ir.Program, int, ...native.BackEnd) (*native.Program, error) { return nil, syscall.EACCES }
	t.Cleanup(func() { compileNative = native.Compile })
	var warnings []string
	m, err := Open("../../bench/duel.star", Options{Warn: func(w string) { warnings = append(warnings, w) }})
	if err != nil {
		t.Fatal(err)
	}
	batch := defaultBatch(t, m, 100)
	if d := difference(transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
		t.Error(d)
	}
	if m.Engine() != "portable" || len(warnings) != 1 || !strings.Contains(warnings[0], syscall.EACCES.Error()) {
		t.Errorf("engine %s warns %q", m.Engine(), warnings)
	}
}

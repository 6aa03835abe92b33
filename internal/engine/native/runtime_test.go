package native

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/engine/native/llvmtest"
	"github.com/swingset/swingset/internal/ir"
)

func compiled(t *testing.T, p *ir.Program, maxSteps int) *Program {
	t.Helper()
	if len(Fastest()) == 0 {
		t.Skip("this processor has no back end")
	}
	program, err := Compile(p, maxSteps, Fastest()...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// slowShuffles has no loop, and takes seconds.
func slowShuffles() *ir.Program {
	s := newScript()
	list := s.New(ir.Root, 5, 100_000)
	s.Roll(ir.Expand, ir.Root, s.Stream(1))
	for range 200 {
		s.Shuffle(ir.Root, list)
	}
	return s.finish(s.Length(ir.Root, list))
}

// The collector must stop every goroutine, so this hangs if the code does not yield. The profiler's signals arrive in it.
func TestEndlessCodeYields(t *testing.T) {
	if err := pprof.StartCPUProfile(io.Discard); err == nil {
		defer pprof.StopCPUProfile()
	}
	for _, p := range []*ir.Program{endless(), slowShuffles()} {
		a := analyse(p, math.MaxInt)
		for _, s := range everyShape(t, a) {
			m := machineIn(t, a, s)
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(10*time.Millisecond, func() {
				runtime.GC()
				cancel()
			})
			if _, err := m.Run(ctx, batchFor(p, 1000)); !errors.Is(err, context.Canceled) {
				t.Errorf("%+v: got %v", s, err)
			}
		}
	}
}

// searches goes through a list of so many items in each pass.
func searches(items int, passes float64) *ir.Program {
	s := newScript()
	list := s.New(ir.Root, 5, items)
	return s.finish(s.times(s.Constant(passes), func(active, _ ir.Value) {
		s.Tick(active)
		s.Store(active, list, s.Constant(1), s.Find(active, list, s.Constant(0)), ir.True)
	}))
}

// Whether one fuel would always run out in the list depends on its length.
func TestLongListsDoNotHideTheStepLimit(t *testing.T) {
	for items := 100; items <= 2000; items += 100 {
		if got := requireSame(t, searches(items, math.Inf(1)), 1, 2000); got[0] != "unfinished" {
			t.Errorf("with %d items the trial gives %s", items, got[0])
		}
	}
}

func TestLongListsAreNotTakenForEndlessLoops(t *testing.T) {
	p := searches(200_000, 20_000)
	a := analyse(p, 20_000)
	for _, s := range everyShape(t, a) {
		batch := batchFor(p, 2)
		found, err := machineIn(t, a, s).Run(t.Context(), batch)
		if got := linesOf(batch, found); err != nil || got[0] != "[20000]" {
			t.Errorf("%+v: got %v, %v", s, got, err)
		}
	}
}

func TestLoopThatCountsNoStepsIsTrapped(t *testing.T) {
	s := newScript()
	p := s.finish(s.times(s.Constant(math.Inf(1)), func(_, _ ir.Value) {}))
	var m Machine
	m.Load(compiled(t, p, 100), nil)
	found, err := m.Run(t.Context(), batchFor(p, 1))
	if err != nil || len(found.Trapped) != 1 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestUnusedCodeIsFreed(t *testing.T) {
	p := coinTosses()
	kept := compiled(t, p, 100)
	one := int64(len(mustTranslate(t, kept).Code))
	for range 300 {
		compiled(t, p, 100)
	}
	for deadline := time.Now().Add(time.Minute); mappedBytes.Load() > one; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d bytes are still mapped, where one program has %d", mappedBytes.Load(), one)
		}
		runtime.GC()
	}
	var m Machine
	m.Load(kept, nil)
	if _, err := m.Run(t.Context(), batchFor(p, 10)); err != nil {
		t.Error(err)
	}
}

func TestCodeIsNotWritable(t *testing.T) {
	p := compiled(t, coinTosses(), 100)
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Skip("this system does not list its mappings")
	}
	address := uint64(p.best.Load().mapping.address)
	found := false
	for line := range strings.Lines(string(maps)) {
		var from, to uint64
		var rights string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &rights); err == nil && from <= address && address < to {
			found = rights == "r-xp"
		}
	}
	if !found {
		t.Errorf("%#x is not just readable and executable in\n%s", address, maps)
	}
	runtime.KeepAlive(p)
}

func TestTuningChangesNoDigit(t *testing.T) {
	p := coinTosses()
	program := compiled(t, p, 1000)
	var m Machine
	m.Load(program, nil)
	want := evaluated(p, batchFor(p, 700), 1000)
	for runs := 0; len(program.tuner.untried) > 0 || program.tuner.challenger != nil; runs++ {
		if runs > 200 {
			t.Fatalf("tuning has not ended: %+v", program.tuner)
		}
		program.credit.Store(math.MaxInt64 / 2)
		batch := batchFor(p, 700)
		found, err := m.Run(t.Context(), batch)
		if err != nil || !slices.Equal(linesOf(batch, found), want) || len(slices.Compact(slices.Clone(found.Trapped))) != len(found.Trapped) {
			t.Fatalf("run %d differs from the evaluator: %+v, %v", runs, found, err)
		}
	}
}

func TestShortRunIsNotTuned(t *testing.T) {
	p := coinTosses()
	program := compiled(t, p, 1000)
	var m Machine
	m.Load(program, nil)
	if _, err := m.Run(t.Context(), batchFor(p, 1000)); err != nil || program.tuner.tried > 0 {
		t.Errorf("%d shapes were tried: %v", program.tuner.tried, err)
	}
}

// Go's runtime counts on its own registers when a signal arrives, and each back end on the features that it asks for.
func TestCodeKeepsToItsInstructionsAndRegisters(t *testing.T) {
	forbidden := map[BackEnd]string{
		scalarSSE4: `^v|^popcnt|^tzcnt|`,
		Scalar:     `[yz]mm|^k|^popcnt|^tzcnt|`,
		AVX2:       `zmm|^k|mm(1[6-9]|[23]\d)|`,
	}
	for _, p := range []*ir.Program{coinTosses(), everyArithmetic(), changesToLists(1), changesToLists(2)} {
		a := analyse(p, 100)
		for _, s := range everyShape(t, a) {
			if s.parts > 1 {
				continue
			}
			pattern := regexp.MustCompile(forbidden[s.backEnd] + `^v?fn?m(add|sub)|^(push|pop|call|bl)\b|\b([re]?[sb]p|r14d?|[xw](18|28|29|30))\b`)
			_, object, err := translate(a, s, nil, false)
			if err != nil {
				t.Fatal(err)
			}
			lines := llvmtest.Disassemble(t, runtime.GOARCH, object.Code)
			if i := slices.IndexFunc(lines, pattern.MatchString); i >= 0 || len(lines) < 50 {
				t.Fatalf("%+v has %q", s, lines[max(i, 0)])
			}
		}
	}
}

func mustTranslate(t *testing.T, p *Program) *lir.Object {
	t.Helper()
	_, object, err := translate(p.analysis, p.best.Load().shape, nil, false)
	if err != nil {
		t.Fatal(err)
	}
	return object
}

package guard

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/swingset/swingset/internal/engine/native"
	"github.com/swingset/swingset/model"
)

// The duel's swing deals 0.85 × (0.65 × 30 + 0.2 × 60 + 0.15 × 310/21 − 5) on average.
func TestReferencePlaysTheSwing(t *testing.T) {
	const steps, want, sd = 1_000_000, 0.85 * (0.65*30 + 0.2*60 + 0.15*310/21 - 5), 18
	if got := float64(reference(steps)) / steps; math.Abs(got-want) > 4.5*sd/math.Sqrt(steps) {
		t.Errorf("the mean damage is %v, not %v", got, want)
	}
}

// A machine is a simulated clock. Its rate differs from run to run, a neighbour shares
// its core nine tenths of the time, and it often loses the processor altogether.
type machine struct {
	model.Model
	*rand.Rand
	now             time.Duration
	rate, trialTime float64
}

func (m *machine) spend(nanoseconds, whenShared float64) {
	if m.now/(7*time.Millisecond)%10 != 0 {
		nanoseconds *= whenShared
	}
	m.now += time.Duration(nanoseconds / m.rate * (1 + 0.03*m.ExpFloat64()))
	if m.Float64() < nanoseconds/1e7 {
		m.now += 10 * time.Millisecond
	}
}

func (m *machine) NewPlayer() model.Player { return m }

func (m *machine) Play(_ context.Context, batch model.Batch, _ *model.Outcomes) error {
	m.spend(m.trialTime*float64(batch.Count), 1.2)
	return nil
}

// simulate measures trials that cost a known number of 10 ns reference steps.
func simulate(t *testing.T, seed uint64, cost float64) Record {
	m := &machine{Rand: rand.New(rand.NewPCG(seed, 0)), rate: 1 + float64(seed%4)/3, trialTime: 10 * cost}
	done := false
	timed := &timer{
		Model: m, total: 3 * time.Second, stop: func() { done = true },
		now: func() time.Duration { return m.now }, reference: func(steps int) { m.spend(10*float64(steps), 1.7) },
	}
	for player := timed.NewPlayer(); !done; {
		if err := player.Play(t.Context(), model.Batch{Count: 8192}, nil); err != nil {
			t.Fatal(err)
		}
	}
	return Record{"Trial/duel", "cpu", "avx2", summarise(timed.turns)}
}

func TestNoiseHidesNoSlowdownAndInventsNone(t *testing.T) {
	saved := Baselines{simulate(t, 0, 12)}
	if cost := saved[0].Cost(); math.Abs(cost/12-1) > 0.02 {
		t.Errorf("a cost of 12 is measured as %v", cost)
	}
	for seed := range uint64(20) {
		for factor, want := range map[float64]bool{0.5: false, 1: false, 1.05: false, 1.25: true} {
			if v := saved.Judge(simulate(t, seed+1, 12*factor), DefaultTolerance); v.Slower != want {
				t.Errorf("%v times the cost: %+v", factor, v)
			}
		}
	}
}

func record(name, processor, engine string, costs ...float64) Record {
	r := Record{Name: name, Processor: processor, Engine: engine}
	for _, cost := range costs {
		r.Samples = append(r.Samples, Sample{1000, 8 * cost, cost})
	}
	return r
}

// onMachineWithout stands in for a machine that has every back end but the given one.
func onMachineWithout(t *testing.T, hidden native.BackEnd) {
	usual := canRun
	t.Cleanup(func() { canRun = usual })
	canRun = func(backEnd native.BackEnd) bool { return backEnd != hidden }
}

func TestHiddenInstructionsAreNoSlowdown(t *testing.T) {
	file := filepath.Join(t.TempDir(), "baselines.txt")
	save := func(r Record) Baselines {
		t.Helper()
		if err := Save(file, r); err != nil {
			t.Fatal(err)
		}
		saved, err := Read(file)
		if err != nil {
			t.Fatal(err)
		}
		return saved
	}
	onMachineWithout(t, native.AVX512)
	saved := save(record("Trial/a", "epyc", "avx512", 10))
	unchanged := record("Trial/a", "epyc", "avx2", 15.7)
	if v := saved.Judge(unchanged, DefaultTolerance); v.Slower || !strings.Contains(v.Text, "with the engine avx2, so only a floor") {
		t.Errorf("unchanged rules: %+v", v)
	}
	if v := saved.Judge(record("Trial/a", "epyc", "interpreter", 3000), DefaultTolerance); !v.Slower {
		t.Errorf("interpreted rules: %+v", v)
	}
	saved = save(unchanged)
	if v := saved.Judge(record("Trial/a", "epyc", "avx2", 20), DefaultTolerance); len(saved) != 2 || !v.Slower {
		t.Errorf("with %d baselines, slower rules: %+v", len(saved), v)
	}
}

func TestVerdicts(t *testing.T) {
	onMachineWithout(t, "none")
	saved := Baselines{
		record("Trial/a", "old", "avx2", 20), record("Trial/b", "old", "avx2", 900),
		record("Trial/a", "new", "avx512", 8, 9, 9, 10, 10, 10, 10, 11, 11, 12),
	}
	for _, c := range []struct {
		now    Record
		slower bool
		text   string
	}{
		{record("Trial/a", "new", "avx512", 5, 6, 7, 8, 13, 13, 14, 15, 16, 17), false, "+30.0%"},
		{record("Trial/a", "new", "interpreter", 90, 91, 92, 93, 94, 95), true, "was avx512, and is now interpreter"},
		{record("Trial/a", "old", "avx2", 30), true, "+50.0%"},
		{record("Trial/a", "other", "avx512", 29), false, "no baseline for this processor, other"},
		{record("Trial/a", "other", "avx512", 31), true, "3.10 times"},
		{record("Trial/a", "other", "portable", 390), false, "may take 20"},
		{record("Trial/a", "other", "interpreter", 3000), true, "150.00 times"},
	} {
		if v := saved.Judge(c.now, DefaultTolerance); v.Slower != c.slower || !strings.Contains(v.Text, c.text) {
			t.Errorf("%v: %+v", c.now, v)
		}
	}
}

func TestABusyMachineWidensTheTolerance(t *testing.T) {
	saved := Baselines{record("Trial/a", "cpu", "avx2", 10)} // with 8 ns steps
	busy := Record{"Trial/a", "cpu", "avx2", []Sample{{1000, 12 * 12, 12}}}
	if v := saved.Judge(busy, DefaultTolerance); v.Slower || !v.Busy || !strings.Contains(v.Text, "tolerance 25%") {
		t.Errorf("12 ns steps: %+v", v)
	}
	busy.Samples = Pool(busy.Samples, []Sample{{500, 8 * 12.5, 12.5}})
	if v := saved.Judge(busy, DefaultTolerance); !v.Slower || v.Busy || busy.Samples[0] != (Sample{1500, 100, 12.5}) {
		t.Errorf("pooled with a quiet spell: %+v, %v", v, busy.Samples)
	}
}

func TestSaveKeepsOtherBaselines(t *testing.T) {
	file := filepath.Join(t.TempDir(), "baselines.txt")
	odd := Name("my\tgame", []string{"x=b c", "a=1"})
	want := Baselines{record("Trial/a", "new", "avx512", 4, 5), record("Trial/my_game/a=1/x=b_c", "new", "portable", 3e7), record("Trial/a", "old", "avx2", 2)}
	for _, r := range []Record{record("Trial/a", "new", "avx512", 1), want[2], record(odd, "new", "portable", 3e7), want[0]} {
		if err := Save(file, r); err != nil {
			t.Fatal(err)
		}
	}
	text, _ := os.ReadFile(file)
	if err := os.WriteFile(file, []byte("\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	got, err := Read(file)
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %v, %v", got, err)
	}
	for i := range want {
		if got[i].String() != want[i].String() {
			t.Errorf("got\n%vwant\n%v", got[i], want[i])
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	for text, want := range map[string]string{
		"rules: duel.star\n":                                   ":1:",
		"cpu: x\nBenchmarkTrial/a 1 5 ns/op\n":                 ":2: a baseline needs",
		"cpu: x\nBenchmarkTrial/a 1 5 ns/op NaN refs/op\n":     ":2: a baseline needs",
		"cpu: x\n\nBenchmarkTrial/a 1 5 ns/op five refs/op\n":  ":3:",
		"BenchmarkTrial/a 1 5 ns/op 1 refs/op\n<<<<<<< HEAD\n": ":2:",
	} {
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		err := Save(file, record("Trial/a", "x", "avx2", 1))
		if after, _ := os.ReadFile(file); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestProcessorNames(t *testing.T) {
	for info, want := range map[string]string{
		"cpu family\t: 25\nmodel\t\t: 17\nmodel name\t: AMD EPYC\n\ncpu family\t: 1\n": "AMD EPYC (family 25, model 17)",
		"processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c\n":                 "Arm (implementer 0x41, part 0xd0c)",
	} {
		if got := processorIn(info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

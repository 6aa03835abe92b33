package rules

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/model"
)

var (
	programCount = flag.Int("programs", 400, "how many random programs to compare the engines on")
	firstProgram = flag.Int("first", 0, "the seed of the first of them")
)

// A tally counts what a comparison met, so that a test can tell that it was not empty.
type tally struct{ programs, refused, compiled, unfinished, failed, replayed int }

// A machinePlayer gives what the machine alone makes of a batch. A trapped trial has no values.
type machinePlayer struct {
	*lanesPlayer
	trapped []int
}

func (p *machinePlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	out.Reset(batch.Count)
	found, err := p.machine.Run(ctx, lanes.Batch{
		Seed: batch.Seed, First: batch.First, Count: batch.Count, Outputs: p.outputs.begin(p.program, out),
	})
	if !p.outputs.finish(p.program, found, out) {
		return errors.New("the metrics clash")
	}
	p.trapped, out.Unfinished = found.Trapped, found.Unfinished
	return err
}

// compareEngines plays enough trials to refill the lanes, and holds a sample of
// them against the interpreter, also alone, when every branch not taken is skipped.
// It then compares a short batch whole, errors included.
func compareEngines(source string, variant int, seen *tally) error {
	m, err := Load(fstest.MapFS{"r.star": {Data: []byte(source)}}, "r.star", Options{})
	if err != nil {
		return err
	}
	seen.programs++
	values, _ := model.Resolve(m.Params(), nil)
	batch := model.Batch{Values: values, Seed: uint64(variant), First: 5, Count: 100, MaxSteps: 400}
	kernels := lanes.Available()
	player := onKernels(m, kernels[variant%len(kernels)])
	player.request.Cautious = variant%7 == 0
	var refusal *compile.Refusal
	if err := player.prepare(context.Background(), batch); errors.As(err, &refusal) && !strings.Contains(refusal.Reason, "fault") {
		seen.refused++
		return nil
	} else if err != nil {
		return err
	}
	machine, alone := &machinePlayer{lanesPlayer: player}, &machinePlayer{lanesPlayer: player}
	got := transcript(machine, batch)
	for k := 0; k < batch.Count && len(got) > 1; k += 9 {
		one := batch
		one.First, one.Count = batch.First+int64(k), 1
		switch want := transcript(player.interpreter, one); {
		case slices.Contains(machine.trapped, k) && len(want) == 1:
			seen.failed++
		case slices.Contains(machine.trapped, k):
			seen.replayed++
		case got[k] != want[0]:
			return fmt.Errorf("%s: trial %d gives\n\t%s\nbut the interpreter gives\n\t%s", m.Engine(), one.First, got[k], want[0])
		// Alone, a trial may get from the step limit to an error before the machine looks, and be trapped.
		case transcript(alone, one)[0] != want[0] && (want[0] != "unfinished" || len(alone.trapped) == 0):
			return fmt.Errorf("%s: trial %d alone gives\n\t%s\nbut the interpreter gives\n\t%s", m.Engine(), one.First, transcript(alone, one)[0], want[0])
		case want[0] == "unfinished":
			seen.unfinished++
		default:
			seen.compiled++
		}
	}
	batch.Count = 3
	if d := difference(transcript(player, batch), transcript(m.newInterpreter(), batch)); d != "" && !strings.Contains(d, "cannot take") {
		return errors.New(d)
	}
	return nil
}

func TestRandomPrograms(t *testing.T) {
	var seen tally
	for seed, failures := *firstProgram, 0; seed < *firstProgram+*programCount && failures < 5; seed++ {
		source := randomProgram(rand.New(rand.NewPCG(uint64(seed), 1)).IntN)
		if err := compareEngines(source, seed, &seen); err != nil {
			failures++
			t.Errorf("program %d: %v\n%s", seed, err, strings.TrimPrefix(source, programStart))
		}
	}
	t.Logf("%+v", seen)
	if seen.programs < 400 {
		return
	}
	if seen.refused*50 > seen.programs || seen.replayed*30 > seen.compiled {
		t.Error("too much was left to the interpreter")
	}
	if seen.unfinished == 0 || seen.failed == 0 || seen.compiled < 6*seen.programs {
		t.Error("the programs do not cover finished, unfinished and failed trials")
	}
}

func FuzzEngines(f *testing.F) {
	random := rand.NewChaCha8([32]byte{})
	for range 8 {
		choices := make([]byte, 300)
		_, _ = random.Read(choices)
		f.Add(choices)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		variant := len(choices)
		source := randomProgram(func(n int) (choice int) {
			if len(choices) > 0 {
				choice, choices = int(choices[0])%n, choices[1:]
			}
			return choice
		})
		if err := compareEngines(source, variant, new(tally)); err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
	})
}

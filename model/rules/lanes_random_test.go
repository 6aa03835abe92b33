package rules

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/model"
)

var (
	programCount = flag.Int("programs", 400, "how many random programs to compare the engines on")
	firstProgram = flag.Int("first", 0, "the seed of the first of them")
)

// A tally counts what a comparison met, so that a test can tell that it was not empty.
type tally struct {
	programs, general, withChoices, refused, compiled, unfinished, failed, replayed int
	reasons                                                                         map[string]int // of the refusals
}

func (seen *tally) note(reason string) {
	if seen.reasons == nil {
		seen.reasons = map[string]int{}
	}
	seen.reasons[reason]++
}

// A machinePlayer gives what the machine alone makes of a batch. A trapped trial has no values.
type machinePlayer struct {
	*lanesPlayer
	trapped []int
}

func (p *machinePlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	found, err := p.run(ctx, batch, out)
	if !p.outputs.finish(p.env, found, out) {
		return errors.New("the metrics clash")
	}
	p.trapped, out.Unfinished = found.Trapped, found.Unfinished
	return err
}

// An evaluatorPlayer does the same for the IR's own evaluator.
type evaluatorPlayer struct {
	*lanesPlayer
	closed  *ir.Program
	trapped bool
}

func (p *evaluatorPlayer) Play(_ context.Context, batch model.Batch, out *model.Outcomes) error {
	env := p.program.NewEnv()
	e := ir.NewEvaluator(p.closed, env)
	e.Enter(p.program.uniformsOf(p.cell))
	ending, _ := e.Play(batch.Seed, batch.First, batch.MaxSteps)
	out.Reset(1)
	job := p.outputs.begin(batch, out)
	for i, output := range p.closed.Outputs {
		if !output.IsList {
			job.Outputs[i][0] = e.Get(output.Value)
			continue
		}
		job.Lists[i].Reset(1)
		if ending == ir.Finished {
			job.Lists[i].Set(0, e.Items(output))
		}
	}
	var found lanes.Exceptions
	if p.trapped = ending == ir.Trapped; p.trapped {
		found.Trapped = []int{0}
	} else if ending == ir.Unfinished {
		found.Unfinished, out.Unfinished = []int{0}, []int{0}
	}
	if !p.outputs.finish(env, found, out) {
		return errors.New("the metrics clash")
	}
	return nil
}

// cellsOf returns the cells that a random program is played in. Every third has just the defaults,
// and every third differs in its strings and bools too.
func cellsOf(m *Model, variant int) (cells []model.Values) {
	overrides := []model.Values{nil}
	if variant%3 != 0 {
		r := rand.New(rand.NewPCG(uint64(variant), 2))
		for range 2 {
			overrides = append(overrides, model.Values{
				"n": r.IntN(14) - variant%2*3, "f": float64(r.IntN(9)-variant%2*2) / 6,
				"big": 25 + r.IntN(20), "side.hp": 1 + r.IntN(12), "side.power": r.Float64() * 3,
			})
			if variant%3 == 2 {
				kinds := []string{"orc", "elf", "imp"}
				maps.Copy(overrides[len(overrides)-1], model.Values{"kind": kinds[r.IntN(3)], "side.name": kinds[r.IntN(3)], "on": r.IntN(2) == 0})
			}
		}
	}
	for _, set := range overrides {
		values, err := model.Resolve(m.Params(), set)
		if err != nil {
			panic(err)
		}
		cells = append(cells, values)
	}
	return cells
}

// shareOneProgram puts into m's cache a general program for all the cells, and has no player leave it.
func shareOneProgram(m *Model, cells []model.Values, maxSteps int) {
	ps := m.engine.programs
	ps.now = func() time.Time { return time.Time{} }
	ps.compiled = firstSpecials
	for _, values := range cells {
		c, _ := m.newCell(values, maxSteps)
		ps.enrol(c)
		if all := ps.outlines[c.outline]; all.shapes > 1 {
			all.shapes += firstShapes
		}
	}
}

// compareEngines compares the engines on a program's cells, which share their code.
func compareEngines(file, source string, variant int, seen *tally) error {
	m, err := Load(fstest.MapFS{file: {Data: []byte(source)}}, file, Options{})
	if err != nil {
		return err
	}
	seen.programs++
	const maxSteps = 400
	kernels, cells := lanes.Available(), cellsOf(m, variant/3)
	player := onKernels(m, kernels[variant%len(kernels)])
	m.engine.programs.tuning.cautious = variant%7 == 0
	shareOneProgram(m, cells, maxSteps)
	var batch model.Batch
	for i, values := range cells {
		batch = model.Batch{Values: values, Seed: uint64(variant), First: 5, Count: 100, MaxSteps: maxSteps}
		err := player.prepare(context.Background(), batch)
		if refusal, ok := errors.AsType[*compile.Refusal](err); ok && !strings.Contains(refusal.Reason, "fault") {
			seen.refused++
			seen.note(refusal.Reason)
			return nil
		}
		if err == nil {
			err = compareCell(player, batch, i, len(cells), seen)
		}
		if err != nil {
			return fmt.Errorf("with %v: %w", values, err)
		}
	}
	if faulty := faultInCache(m); faulty != nil {
		return faulty
	}
	// A short batch is compared whole, errors included.
	batch.Count = 3
	if d := difference(transcript(player, batch), transcript(m.newInterpreter(), batch)); d != "" && !strings.Contains(d, "cannot take") {
		return errors.New(d)
	}
	return nil
}

// faultInCache finds a fault of the compiler's that falling back to a special program has hidden.
func faultInCache(m *Model) error {
	ps := m.engine.programs
	for _, f := range slices.AppendSeq(slices.Collect(maps.Values(ps.families)), maps.Values(ps.outlines)) {
		for _, e := range f.general {
			if e.err != nil && strings.Contains(e.err.Error(), "fault") {
				return e.err
			}
		}
	}
	return nil
}

// compareCell plays enough trials to refill the lanes, and holds its share of a sample of them against
// the interpreter. It also plays them alone and on the evaluator, which skip every branch not taken.
func compareCell(player *lanesPlayer, batch model.Batch, share, shares int, seen *tally) error {
	if player.program.isGeneral() {
		seen.general++
	}
	if player.program.takesChoices() {
		seen.withChoices++
	}
	machine, alone := &machinePlayer{lanesPlayer: player}, &machinePlayer{lanesPlayer: player}
	evaluator := &evaluatorPlayer{lanesPlayer: player, closed: ir.Run(player.program.IR, ir.CloseBranches)}
	got := transcript(machine, batch)
	for k := 9 * share; k < batch.Count && len(got) > 1; k += 9 * shares {
		one := batch
		one.First, one.Count = batch.First+int64(k), 1
		want := transcript(player.interpreter, one)
		differs := func(how, got string) error {
			return fmt.Errorf("%s: trial %d%s gives\n\t%s\nbut the interpreter gives\n\t%s", player.model.Engine(), one.First, how, got, want[0])
		}
		switch {
		case slices.Contains(machine.trapped, k) && len(want) == 1:
			seen.failed++
		case slices.Contains(machine.trapped, k):
			seen.replayed++
		case got[k] != want[0]:
			return differs("", got[k])
		// Alone, a trial may get from the step limit to an error before the machine looks, and be trapped.
		case transcript(alone, one)[0] != want[0] && (want[0] != "unfinished" || len(alone.trapped) == 0):
			return differs(" alone", transcript(alone, one)[0])
		case transcript(evaluator, one)[0] != want[0] && (want[0] != "unfinished" || !evaluator.trapped):
			return differs(" on the evaluator", transcript(evaluator, one)[0])
		case want[0] == "unfinished":
			seen.unfinished++
		default:
			seen.compiled++
		}
	}
	return nil
}

func TestRandomPrograms(t *testing.T) {
	var seen tally
	count := *programCount
	if testing.Short() {
		count /= 4 // the race detector and qemu are ten times slower
	}
	for seed, failures := *firstProgram, 0; seed < *firstProgram+count && failures < 5; seed++ {
		d := dialects[seed%len(dialects)]
		source := randomProgram(d, rand.New(rand.NewPCG(uint64(seed), 1)).IntN)
		if err := compareEngines(d.file, source, seed, &seen); err != nil {
			failures++
			t.Errorf("program %d: %v\n%s", seed, err, strings.TrimPrefix(source, d.start))
		}
	}
	t.Logf("%+v", seen)
	if seen.programs < 400 {
		return
	}
	if seen.refused*50 > seen.programs || seen.replayed*30 > seen.compiled {
		t.Error("too much was left to the interpreter")
	}
	if seen.general < seen.programs || seen.withChoices*2 < seen.programs {
		t.Error("too few cells shared a program")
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
		d := dialects[variant%len(dialects)]
		source := randomProgram(d, func(n int) (choice int) {
			if len(choices) > 0 {
				choice, choices = int(choices[0])%n, choices[1:]
			}
			return choice
		})
		if err := compareEngines(d.file, source, variant, new(tally)); err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
	})
}

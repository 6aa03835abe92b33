package rules

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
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

var errMetricsClash = errors.New("the metrics clash")

// A machinePlayer gives what the machine alone makes of a batch. A trapped trial has no values.
type machinePlayer struct {
	*lanesPlayer
	trapped []int
}

func (p *machinePlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	found, err := p.run(ctx, batch, out)
	if !p.outputs.finish(p.env, found, out) {
		return errMetricsClash
	}
	p.trapped, out.Unfinished = found.Trapped, found.Unfinished
	return err
}

// An evaluatorPlayer does the same for the IR's own evaluator.
type evaluatorPlayer struct {
	*lanesPlayer
	closed  *ir.Program
	trapped bool
	isFull  bool // the trap was for want of room, which a back end may have had
}

func (p *evaluatorPlayer) Play(_ context.Context, batch model.Batch, out *model.Outcomes) error {
	env := p.program.NewEnv()
	e := ir.NewEvaluator(p.closed, env)
	e.Enter(p.program.uniformsOf(p.cell))
	ending, _ := e.Play(batch.Seed, batch.First, batch.MaxSteps)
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
	p.isFull = e.IsHeapFull()
	if p.trapped = ending == ir.Trapped; p.trapped {
		found.Trapped = []int{0}
	} else if ending == ir.Unfinished {
		found.Unfinished, out.Unfinished = []int{0}, []int{0}
	}
	if !p.outputs.finish(env, found, out) {
		return errMetricsClash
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
	cells := cellsOf(m, variant/3)
	players := playersOnEveryBackEnd(m)
	m.engine.programs.tuning.cautious = variant%7 == 0
	shareOneProgram(m, cells, maxSteps)
	var batch model.Batch
	for i, values := range cells {
		batch = model.Batch{Values: values, Seed: uint64(variant), First: 5, Count: 100, MaxSteps: maxSteps}
		err := compareCell(players, batch, i, len(cells), seen)
		if refusal, ok := errors.AsType[*compile.Refusal](err); ok && !strings.Contains(refusal.Reason, "fault") {
			seen.refused++
			seen.note(refusal.Reason)
			return nil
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
	player := players[variant%len(players)]
	if d := difference(transcript(player, batch), transcript(m.newInterpreter(), batch)); d != "" && !strings.Contains(d, "cannot take") {
		return errors.New(d)
	}
	return nil
}

// A namedPlayer plays on one back end.
type namedPlayer struct {
	*lanesPlayer
	name string
}

func playersOnEveryBackEnd(m *Model) (players []namedPlayer) {
	for _, backEnds := range everyBackEnd() {
		players = append(players, namedPlayer{onBackEnd(m, backEnds), nameOf(backEnds)})
	}
	return players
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

// A sample is one of a batch's trials, as the interpreter plays it.
type sample struct {
	position int
	alone    model.Batch
	want     string
	failed   bool // want is an error
}

func (s sample) differs(how, got string) error {
	return fmt.Errorf("trial %d %s gives\n\t%s\nbut the interpreter gives\n\t%s", s.alone.First, how, got, s.want)
}

// compareCell holds its share of a sample of a batch against the interpreter, on each back end and on the evaluator.
func compareCell(players []namedPlayer, batch model.Batch, share, shares int, seen *tally) error {
	for _, player := range players {
		if err := player.prepare(context.Background(), batch); err != nil {
			return err
		}
		// Tuning would come to other code only after far more trials. One program in five keeps its first.
		if p := player.machine.loaded.native; p != nil && share == 0 && batch.Seed%5 > 0 {
			if err := p.Vary(batch.Seed); err != nil {
				return err
			}
		}
	}
	first := players[0].lanesPlayer
	if first.program.isGeneral() {
		seen.general++
	}
	if first.program.takesChoices() {
		seen.withChoices++
	}
	var samples []sample
	for k := 9 * share; k < batch.Count; k += 9 * shares {
		one := batch
		one.First, one.Count = batch.First+int64(k), 1
		lines := transcript(first.interpreter, one)
		samples = append(samples, sample{position: k, alone: one, want: lines[0], failed: len(lines) == 1})
	}
	for i, player := range players {
		counts := seen
		if i > 0 {
			counts = new(tally) // each trial counts once
		}
		agreed, err := compareBackEnd(player, batch, samples, counts)
		if err == nil && i == 0 {
			err = compareEvaluator(first, agreed)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// compareBackEnd plays enough trials to refill the lanes. It also plays the samples alone,
// which skips every branch not taken. It returns those that were not trapped.
func compareBackEnd(player namedPlayer, batch model.Batch, samples []sample, seen *tally) (agreed []sample, _ error) {
	machine, alone := &machinePlayer{lanesPlayer: player.lanesPlayer}, &machinePlayer{lanesPlayer: player.lanesPlayer}
	out, err := outcomesOf(machine, batch)
	if errors.Is(err, errMetricsClash) {
		return nil, nil // an error in the rules, which the short batch compares
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", player.name, err)
	}
	for _, s := range samples {
		if slices.Contains(machine.trapped, s.position) {
			if s.failed {
				seen.failed++
			} else {
				seen.replayed++
			}
			continue
		}
		if got := lineOf(out, s.position); got != s.want {
			return nil, s.differs("on "+player.name, got)
		}
		// Alone, a trial may get from the step limit to an error before the machine looks, and be trapped.
		got := transcript(alone, s.alone)[0]
		if got != s.want && (s.want != "unfinished" || len(alone.trapped) == 0) {
			return nil, s.differs("alone on "+player.name, got)
		}
		if s.want == "unfinished" {
			seen.unfinished++
		} else {
			seen.compiled++
		}
		agreed = append(agreed, s)
	}
	return agreed, nil
}

func compareEvaluator(player *lanesPlayer, samples []sample) error {
	evaluator := &evaluatorPlayer{lanesPlayer: player, closed: ir.Run(player.program.IR, ir.CloseBranches)}
	for _, s := range samples {
		got := transcript(evaluator, s.alone)[0]
		if got != s.want && (!evaluator.trapped || s.want != "unfinished" && !evaluator.isFull) {
			return s.differs("on the evaluator", got)
		}
	}
	return nil
}

func TestRandomPrograms(t *testing.T) {
	// The heap is tiny and the garbage great, so by default a third of the time goes to collecting it.
	defer debug.SetGCPercent(debug.SetGCPercent(1000))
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

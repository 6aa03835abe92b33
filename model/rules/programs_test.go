package rules

import (
	"context"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/swingset/swingset/model"
)

// loadWithClock loads rules on a clock by which a compilation and a batch each take a millisecond.
func loadWithClock(t *testing.T, source string) (*Model, *[]string) {
	t.Helper()
	warnings := new([]string)
	m, err := Load(fstest.MapFS{"r.star": {Data: []byte(source)}}, "r.star", Options{Warn: func(w string) { *warnings = append(*warnings, w) }})
	if err != nil {
		t.Fatal(err)
	}
	var ticks atomic.Int64
	m.engine.programs.now = func() time.Time { return time.UnixMilli(ticks.Add(1)) }
	return m, warnings
}

// playCell holds a short batch against the interpreter.
func playCell(t *testing.T, m *Model, player model.Player, values model.Values) {
	t.Helper()
	batch := model.Batch{Values: values, Seed: 3, Count: 4}
	if d := difference(transcript(player, batch), transcript(m.newInterpreter(), batch)); d != "" {
		t.Errorf("with %v, %s", values, d)
	}
}

const gridRules = `params = {"hp": 100, "crit": 0.1, "weapon": "axe"}
def trial(p):
    hp, blows = p.hp, 0
    while hp > 0:
        hp -= randint(5, 9) * (2 if chance(p.crit) else 1) + len(p.weapon)
        blows += 1
    return {"blows": blows}
`

func TestAGridIsCompiledAFewTimesForAllItsPlayers(t *testing.T) {
	m, _ := loadWithClock(t, gridRules)
	m.engine.programs.now = func() time.Time { return time.Time{} } // a clock that players share would count one another's time
	var players sync.WaitGroup
	for worker := range 4 {
		players.Go(func() {
			player := m.NewPlayer()
			for i := range 100 {
				playCell(t, m, player, model.Values{"hp": int64(100 + 4*i + worker), "crit": 0.1 + float64(i)/200, "weapon": []string{"axe", "sword"}[i%2]})
			}
		})
	}
	players.Wait()
	// Three special programs come first. The second weapon may need one too, and each needs a general one or two.
	if compiled := m.engine.programs.compiled; compiled > firstSpecials+5 {
		t.Errorf("400 cells took %d programs", compiled)
	}
}

func TestACellThatIsPlayedAtLengthGetsItsOwnProgramOnce(t *testing.T) {
	m, _ := loadWithClock(t, gridRules)
	player := m.newLanesPlayer()
	for hp := range int64(10) {
		playCell(t, m, player, model.Values{"hp": 100 + hp})
	}
	if !player.program.isGeneral() {
		t.Fatal("short cells do not share a program")
	}
	for range 2 * compileShare {
		playCell(t, m, player, model.Values{"hp": int64(109)})
	}
	compiled, other := m.engine.programs.compiled, m.newLanesPlayer()
	playCell(t, m, other, model.Values{"hp": int64(109)})
	if player.program.isGeneral() || other.program != player.program || m.engine.programs.compiled != compiled {
		t.Error("a long cell has no program of its own that all players share")
	}
}

func TestSmallSizesAndKeysAreSpecialisedOn(t *testing.T) {
	m, warnings := loadWithClock(t, `params = {"n": 1, "key": 0, "bonus": 0}
def trial(p):
    rolls = [randint(1, 6) + p.bonus for _ in range(p.n)]
    return {"total": sum(rolls), "keyed": len({p.key: 1, -1: 2})}
`)
	player := m.newLanesPlayer()
	for n := range int64(60) {
		playCell(t, m, player, model.Values{"n": n, "key": n % 2, "bonus": n})
		names := ""
		for _, u := range player.program.Uniforms {
			names += u.Name + " "
		}
		if want := map[int64]string{20: "bonus ", 59: "n bonus "}[n]; want != "" && names != want {
			t.Errorf("with n = %d the uniforms are %q", n, names)
		}
	}
	if len(*warnings) > 0 {
		t.Error(*warnings)
	}
}

func TestACellThatAGeneralProgramCannotPlayGetsItsOwn(t *testing.T) {
	for name, line := range map[string]string{
		"refused":  `text = str(p)`,
		"trapped":  `text = bytes("x" * p.n)`,
		"prologue": `text = "x" * ((1 << p.n) >> p.n)`,
	} {
		t.Run(name, func(t *testing.T) {
			m, warnings := loadWithClock(t, "params = {'n': 0}\ndef trial(p):\n    "+line+"\n    return {'x': len(text) + randint(0, p.n)}")
			player := m.NewPlayer()
			for n := range int64(70) {
				playCell(t, m, player, model.Values{"n": n})
			}
			if len(*warnings) > 0 || strings.Contains(m.Engine(), interpreterName) {
				t.Errorf("engine %s, with warnings %q", m.Engine(), *warnings)
			}
		})
	}
}

func TestOneRefusedCellLeavesTheOthersCompiled(t *testing.T) {
	m, warnings := loadWithClock(t, `params = {"n": 0}
def trial(p):
    faces = roll(randint(2, 12), 6)
    return {"best": max(*faces) if p.n == 1 else max(faces)}
`)
	player := m.NewPlayer()
	for n := range int64(10) {
		playCell(t, m, player, model.Values{"n": n})
	}
	if interpreted := m.engine.interpreted.Load(); interpreted != 4 || m.Engine() != nameOf(m.engine.backEnds)+"+interpreter" {
		t.Errorf("engine %s interpreted %d trials, not one cell's 4", m.Engine(), interpreted)
	}
	if len(*warnings) != 1 || !strings.HasPrefix((*warnings)[0], "r.star:4: ") {
		t.Errorf("warnings: %q", *warnings)
	}
}

func TestWhatFallsBackNamesItsLineAndCause(t *testing.T) {
	for want, body := range map[string][]string{
		"r.star:5: the lanes engine cannot take this: this splits a string": {
			"text = choice(['a b c', 'd e'])", "cuts = randint(1, 2)", "words = lambda: text.split(' ', cuts)", "return {'words': len(words())}",
		},
		"r.star:4: about 100% of trials .* too many different keys":    {"seen = {}", "seen[uniform(0, 1)] = 1", "return {'n': len(seen)}"},
		"r.star:4: about 100% of trials .* a number here is too large": {"n = randint(1, 9)", "big = n * 1000000007 * 1000000009", "return {'last': big % 10}"},
		"r.star:3: about 100% of trials .* no form for":                {"names = bytes([randint(1, 2)])", "return {'n': len(names)}"},
	} {
		m, warnings := loadTrial(t, "auto", body...)
		transcript(m.NewPlayer(), defaultBatch(t, m, 200))
		if len(*warnings) != 1 || !regexp.MustCompile("^"+want).MatchString((*warnings)[0]) || m.Engine() != interpreterName {
			t.Errorf("engine %s warns %q, want %q", m.Engine(), *warnings, want)
		}
	}
}

func TestAnInterruptedCompilationIsNotRemembered(t *testing.T) {
	m, _ := loadWithClock(t, gridRules)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	player := m.NewPlayer()
	if err := player.Play(ctx, model.Batch{Count: 4}, new(model.Outcomes)); err == nil {
		t.Error("it played on")
	}
	playCell(t, m, player, nil)
}

// Sensitivity varies many numbers at once, and a sweep any one of them.
func TestTheGamesCompileWithEveryNumberAsAUniform(t *testing.T) {
	library := os.DirFS("../games")
	files, _ := fs.Glob(library, "*/*.star")
	scenarios := 0
	for _, file := range files {
		if source, _ := fs.ReadFile(library, file); !strings.Contains(string(source), "\ndef trial(") {
			continue
		}
		scenarios++
		t.Run(file, func(t *testing.T) {
			m, err := Load(nil, "@"+file, Options{Library: library})
			if err != nil {
				t.Fatal(err)
			}
			batch := defaultBatch(t, m, 2)
			batch.MaxSteps = model.DefaultMaxSteps
			shareOneProgram(m, []model.Values{batch.Values}, batch.MaxSteps)
			for _, f := range m.engine.programs.families {
				f.seen.hi = slices.Clone(f.seen.hi)
				for i, p := range m.params {
					switch p.Default.(type) {
					case int64, float64:
						f.seen.hi[i]++
					}
				}
			}
			player := m.newLanesPlayer()
			if err := player.prepare(context.Background(), batch); err != nil {
				t.Fatal(err)
			}
			for _, f := range m.engine.programs.families {
				for _, e := range f.general {
					if e.err != nil {
						t.Fatal(e.err)
					}
					if e.program != player.program {
						t.Fatalf("its prologue traps:\n%.2000s", e.program)
					}
				}
			}
			if positions := exceptions(player, batch).Trapped; len(positions) > 0 {
				t.Fatal(trapped{player.program, player.cell, batch, positions}.explain(m.program.Trial))
			}
			if d := difference(transcript(player, batch), transcript(m.newInterpreter(), batch)); d != "" || !player.program.isGeneral() {
				t.Errorf("it has %d uniforms; %s", len(player.program.Uniforms), d)
			}
		})
	}
	if scenarios < 11 {
		t.Errorf("found %d scenarios", scenarios)
	}
}

func TestSlowRefusalsAreNotRepeatedForEveryCell(t *testing.T) {
	m, _ := loadWithClock(t, "params = {'n': 0}\ndef trial(p):\n    return {'best': p.n + max(*roll(randint(2, 12), 6))}")
	player := m.NewPlayer()
	playCell(t, m, player, model.Values{"n": int64(0)})
	m.engine.programs.refusing = maxRefusing + 10*time.Millisecond // as long as ten batches take
	for n := range int64(11) {
		playCell(t, m, player, model.Values{"n": 1 + n})
	}
	if compiled := m.engine.programs.compiled; compiled != 2 {
		t.Errorf("it tried %d times, not once at first and once after ten batches", compiled)
	}
}

func TestAGroupOfParametersIsAKeyInAGeneralProgram(t *testing.T) {
	m, _ := loadWithClock(t, `params = {"a": {"hit": 1}, "b": {"hit": 5}}
def trial(p):
    dealt = {p.a: 0, p.b: 0}
    for _ in range(4):
        side = choice([p.a, p.b])
        dealt[side] += side.hit
    return {"a": dealt[p.a], "b": dealt[p.b], "known": p in dealt}
`)
	player := m.newLanesPlayer()
	for hit := range int64(10) {
		playCell(t, m, player, model.Values{"a.hit": hit})
	}
	if !player.program.isGeneral() {
		t.Error("each cell has its own program")
	}
}

func TestEveryCellMayTeachNewKeys(t *testing.T) {
	m, warnings := loadWithClock(t, `params = {"scale": 1.0}
def trial(p):
    return {"n": len({randint(1, 2) * p.scale: 1})}
`)
	player := m.NewPlayer()
	for i := range 2 * maxLessons {
		playCell(t, m, player, model.Values{"scale": 0.5 + float64(i)})
	}
	if len(*warnings) > 0 || strings.Contains(m.Engine(), interpreterName) {
		t.Errorf("engine %s, with warnings %q", m.Engine(), *warnings)
	}
}

func TestTheCacheCountsTablesAndForgetsWhenFull(t *testing.T) {
	m, _ := loadWithClock(t, `params = {"zone": "cave"}
LOOT = [{"gold": i} for i in range(5000)]
def trial(p):
    return {p.zone: choice(LOOT)["gold"]}
`)
	cache, player := m.engine.programs, m.NewPlayer()
	playCell(t, m, player, nil)
	// It has a table of the rows, one of their gold, and a pointer and a type for each row.
	if least := 5000 * (8 + 8 + 16); cache.bytes < least {
		t.Errorf("it counts %d bytes, but keeps over %d", cache.bytes, least)
	}
	cache.bytes += maxCachedBytes
	playCell(t, m, player, model.Values{"zone": "swamp"})
	if len(cache.families) != 1 || cache.bytes > maxCachedBytes {
		t.Errorf("it keeps %d shapes in %d bytes", len(cache.families), cache.bytes)
	}
}

func TestAVariableThatMayBeAnyOfCountlessObjectsIsRefusedInLittleMemory(t *testing.T) {
	m, _ := loadTrial(t, "lanes", "best, eight = None, range(8)",
		"for a in eight:", "  for b in eight:", "    for c in eight:", "      for d in eight:", "        for e in eight:",
		"          if chance(0.5): best = state(n = e)",
		"return {'found': best != None}")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := transcript(m.NewPlayer(), defaultBatch(t, m, 1))
	runtime.ReadMemStats(&after)
	// The 32,768 sets of up to as many ids would take 4 GB.
	if made := after.TotalAlloc - before.TotalAlloc; made > 1<<30 || !strings.Contains(got[0], "too large") {
		t.Errorf("it made %d MB, and gave %q", made>>20, got)
	}
}

package rules

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// loadTrial loads a trial with the given body, which starts on line 3, and collects its warnings.
func loadTrial(t *testing.T, engine string, body ...string) (*Model, *[]string) {
	t.Helper()
	source := "params = {}\ndef trial(p):\n    " + strings.Join(body, "\n    ")
	warnings := new([]string)
	options := Options{Engine: engine, Warn: func(message string) { *warnings = append(*warnings, message) }}
	m, err := Load(fstest.MapFS{"r.star": {Data: []byte(source)}}, "r.star", options)
	if err != nil {
		t.Fatal(err)
	}
	return m, warnings
}

var beyondTheCompiler = []string{"faces = roll(randint(2, 12), 6)", "best = max(*faces)", "return {'best': best}"}

func TestAutoFallsBackWithOneWarning(t *testing.T) {
	m, warnings := loadTrial(t, "auto", beyondTheCompiler...)
	batch := defaultBatch(t, m, 50)
	for range 2 {
		if d := difference(transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
			t.Error(d)
		}
	}
	if len(*warnings) != 1 || !strings.HasPrefix((*warnings)[0], "r.star:4: ") || !strings.Contains((*warnings)[0], "pass the list") {
		t.Errorf("warnings: %q", *warnings)
	}
	if m.Engine() != "interpreter" {
		t.Errorf("the engine is given as %s", m.Engine())
	}
}

func TestOnlyAutoFallsBack(t *testing.T) {
	for _, engine := range []string{"lanes", "portable"} {
		m, _ := loadTrial(t, engine, beyondTheCompiler...)
		if got := transcript(m.NewPlayer(), defaultBatch(t, m, 5)); len(got) != 1 || !strings.HasPrefix(got[0], "r.star:4: the lanes engine cannot") {
			t.Errorf("%s: %q", engine, got)
		}
	}
}

func TestCommonTrapsNameTheirLine(t *testing.T) {
	m, warnings := loadTrial(t, "lanes", "n = randint(1, 9)", "big = n * 1000000007 * 1000000009", "return {'last': big % 10}")
	batch := defaultBatch(t, m, 200)
	if d := difference(transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
		t.Error(d)
	}
	if len(*warnings) != 1 || !strings.HasPrefix((*warnings)[0], "r.star:4: about 100% of trials") {
		t.Errorf("warnings: %q", *warnings)
	}
}

func TestLargeValuesRecompileInsteadOfTrapping(t *testing.T) {
	for name, body := range map[string][]string{
		"int":   {"gold = 1", "for _ in range(randint(40, 50)): gold = gold * 2 + randint(0, 1)", "return {'gold': gold}"},
		"float": {"x = 1.0", "while chance(0.9): x *= uniform(1e9, 1e10)", "return {'x': min(x, 1e300)}"},
		"key":   {"seen, n = {0: 0}, 0", "while chance(0.9): n += 1; seen[n] = n", "return {'n': len(seen)}"},
	} {
		m, _ := loadTrial(t, "lanes", body...)
		t.Run(name, func(t *testing.T) { requireCompiled(t, m, 300) })
	}
}

func TestClashingMetricsBlameTheSameTrial(t *testing.T) {
	for _, metrics := range []string{
		"{'x': 1 if chance(0.99) else True}",
		"{'x': '%d' % randint(1, 400)}",
		"{'a.b': 1, 'a': {'b': 2 if chance(0.01) else None}}",
		"{'x': 'y' * randint(490, 501)}",
		"{'x': 1 / randint(0, 200)}",
		"{'x': len('y' * (2000001 if chance(0.01) else randint(0, 99)) + str(uniform(0, 1)))}",
		"{'x': math.inf if chance(0.01) else 0}",
	} {
		m, _ := loadTrial(t, "lanes", "return "+metrics)
		batch := defaultBatch(t, m, 2000)
		if got, want := transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch); len(want) != 1 || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want the error %q", metrics, got[0], want[0])
		}
	}
}

func TestATrialAloneEqualsTheTrialInABatch(t *testing.T) {
	m, err := Open("../../bench/duel.star", Options{Engine: "lanes"})
	if err != nil {
		t.Fatal(err)
	}
	player, batch := m.NewPlayer(), defaultBatch(t, m, 1000)
	together := transcript(player, batch)
	for k := 0; k < batch.Count; k += 7 {
		one := batch
		one.First, one.Count = batch.First+int64(k), 1
		if alone := transcript(player, one)[0]; alone != together[k] {
			t.Fatalf("trial %d: %s alone, %s in a batch", one.First, alone, together[k])
		}
	}
}

// The machine counts no passes until a trial has run for long, which here only a few do.
func TestLongTrialsAreCounted(t *testing.T) {
	m, _ := loadTrial(t, "lanes", "for _ in range(randint(4998, 5003) if chance(0.02) else 3): pass", "return {'done': True}")
	batch := defaultBatch(t, m, 1000)
	batch.MaxSteps = 5000
	want := transcript(m.newInterpreter(), batch)
	if d := difference(transcript(m.NewPlayer(), batch), want); d != "" || !slices.Contains(want, "unfinished") {
		t.Errorf("no unfinished trial, or %s", d)
	}
}

func TestTheStepLimitIsExact(t *testing.T) {
	for _, loop := range []string{"for _ in range(randint(8, 12)): pass", "x = [0 for _ in range(randint(995, 1005)) if chance(0.5)]", "while chance(0.9): pass"} {
		m, _ := loadTrial(t, "lanes", loop, "return {'done': True}")
		for _, steps := range []int{10, 1000} {
			batch := defaultBatch(t, m, 100)
			batch.MaxSteps = steps
			if d := difference(transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
				t.Errorf("%s, %d steps: %s", loop, steps, d)
			}
		}
	}
}

func TestCornersGiveTheInterpretersValues(t *testing.T) {
	for _, body := range [][]string{
		{"d = {(r - 2) * 0.0: 1}", "return {'key': str(d.keys()[0])}"},
		{"d = {0.0: 1}", "d.pop(0)", "d[(r - 2) * 0.0] = 1", "return {'key': str(d.keys()[0])}"},
		{"d = {((r - 2) * 0.0, 1): 1}", "return {'key': str(d.keys()[0][0])}"},
		{"return {'x': range(1 << 35)[r:][1]}"},
		{"return {'x': range(1 << 35)[1:][r]}"},
		{"return {'x': len(dict(**([] if r == 3 else {})))}"},
		{"return {'x': len(dict(a = 1, **choice([{'b': 1}, {'a': 2}])))}"},
		{"return {'x': max(*roll(r, 6))}"},
		{"xs = roll(r, 6)", "for _ in xs: pass", "else: xs.append(1)", "return {'x': len(xs)}"},
	} {
		m, _ := loadTrial(t, "auto", append([]string{"r = randint(0, 3)"}, body...)...)
		batch := defaultBatch(t, m, 40)
		if d := difference(transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
			t.Errorf("%q: %s", body, d)
		}
	}
}

package rules

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// loadWithClass loads Python rules with a class U, whose trial has a die that always shows 3 in k.
func loadWithClass(t *testing.T, class, body string) *Model {
	t.Helper()
	source := "import random\nfrom dataclasses import dataclass, field\n" + class +
		"\ndef trial(p):\n    k = 3 if random.random() < 2 - random.random() else 4\n    " + body + "\n"
	m, err := Load(fstest.MapFS{"r.py": {Data: []byte(source)}}, "r.py", Options{Engine: "auto", Warn: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const unitClass = "@dataclass\nclass U:\n    hp: int\n    tag: int = field(default=0, compare=False)\n    "

// The counts are CPython's.
func TestKeysAreFoundByTheirHashes(t *testing.T) {
	const twins = "return {'n': len({U(k, 1), U(3, 2)})}"
	for _, c := range []struct{ hash, body, want string }{
		{"__hash__ = object.__hash__", twins, "n=2"},
		{"def __hash__(self): return super().__hash__()", twins, "n=2"},
		{"def __hash__(self): return self.tag", twins, "n=2"},
		{"def __hash__(self): return self.hp", twins, "n=1"},
		{"def __hash__(self): return self.hp", "u = U(k); s = {u}; u.hp = 9; s.add(U(9)); return {'n': len(s)}", "n=2"},
	} {
		m := loadWithClass(t, unitClass+c.hash, c.body)
		batch := defaultBatch(t, m, 1)
		interpreted, auto := transcript(m.newInterpreter(), batch)[0], transcript(m.NewPlayer(), batch)[0]
		if !strings.HasPrefix(interpreted, c.want) || auto != interpreted {
			t.Errorf("%s: the interpreter gives %s and the default engine %s, want %s", c.hash, interpreted, auto, c.want)
		}
	}
}

// The compiler first tries to write such a loop out, and gives up on one whose body is large.
func TestEachPassOfALoopMakesANewKey(t *testing.T) {
	for _, dice := range []string{"1", "20"} {
		for _, table := range []string{"d = {}\n    for _ in range(250): d[U()] = %s", "d = set()\n    for _ in range(250): d.add(U()); k += %s"} {
			body := fmt.Sprintf(table, "sum([randint(1, 6) for _ in range("+dice+")])") + "\n    return {'n': len(d)}"
			m := loadWithClass(t, "class U: pass", body)
			if got := transcript(m.NewPlayer(), defaultBatch(t, m, 1))[0]; !strings.HasPrefix(got, "n=250") {
				t.Errorf("%s\ngives %s", body, got)
			}
		}
	}
}

// The values are CPython's.
func TestCopiesOfARolledInstanceAreThemselves(t *testing.T) {
	const class = "import copy\nclass U: pass\nKINDS = [U(), U()]"
	for body, want := range map[string]string{
		"return {'n': int(bool(copy.copy(random.choice(KINDS))))}":                                          "n=1",
		"return {'n': len({copy.copy(random.choice(KINDS)) for _ in range(3)})}":                            "n=3",
		"army = [copy.deepcopy(random.choice(KINDS)) for _ in range(3)]; return {'n': army.index(army[2])}": "n=2",
	} {
		m := loadWithClass(t, class, body)
		if got := transcript(m.NewPlayer(), defaultBatch(t, m, 1))[0]; !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s, want %s", body, got, want)
		}
	}
}

func TestWhatLoopsLeaveBehindIsAsInterpreted(t *testing.T) {
	for body, top := range map[string]string{
		"return {'first': list(vars(make()))[0]}": `
class U: pass
def make():
    while True:
        o = U()
        if random.randint(0, 1):
            o.a = 1; o.b = 2
            if random.randint(0, 1): return o
        else:
            o.b = 1; o.a = 2
        if random.randint(0, 1): return o`,
		"return {'n': sum([wave for g in (waves(), waves()) for wave in g][0])}": `
def waves():
    return ((random.randint(1, 6) for _ in range(2)) for _ in range(random.randint(1, 400)))`,
	} {
		m := loadWithClass(t, top, body)
		batch := defaultBatch(t, m, 20)
		if d := difference(transcript(m.NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
			t.Errorf("%s: %s", body, d)
		}
	}
}

func TestSteadyHashesCompile(t *testing.T) {
	const class = "@dataclass\nclass U:\n    name: str\n    hp: int\n    def __hash__(self): return hash((self.name, 1))"
	const body = "u = U('a', k); d = {u: 1, U('b', k): 2}; u.hp -= dice(1, 6); return {'n': d[u]}"
	requireCompiled(t, loadWithClass(t, class, body), 6)
}

func TestEndlessHashesAreErrors(t *testing.T) {
	for hash, want := range map[string]string{
		"def __hash__(self): return hash((1, self))":    "RecursionError: U.__hash__",
		"def __hash__(self):\n        while True: pass": "the loop at r.py:8 does not end",
	} {
		m := loadWithClass(t, unitClass+hash, "return {'n': len({U(k)})}")
		if got := transcript(m.newInterpreter(), defaultBatch(t, m, 1))[0]; !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", hash, got, want)
		}
	}
}

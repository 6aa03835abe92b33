package parse

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/lang/tree"
)

type files map[string]string

var testLibrary = map[string]someNames{
	"random":      {"random", "randint", "choice", "shuffle", "seed"},
	"math":        {"sqrt", "floor"},
	"heapq":       {"heappush", "heappop"},
	"collections": {"Counter", "deque"},
}

func (f files) program(main string) (map[string]*tree.File, error) {
	return Program(main, World{
		Builtin: func(tree.Dialect) Names {
			return append(someNames{"type", "isinstance", "property", "int"}, fewNames...)
		},
		Module: func(name string) Names {
			if members, ok := testLibrary[name]; ok {
				return members
			}
			return nil
		},
		Locate: func(_ string, statement *tree.Import) string {
			for _, name := range []string{statement.Module, statement.Module + ".py"} {
				if _, ok := f[name]; ok {
					return name
				}
			}
			return ""
		},
		Read: func(name string) (string, error) {
			if f[name] == "unreadable" {
				return "", errors.New("cannot read")
			}
			return f[name], nil
		},
	})
}

var listedPlace = regexp.MustCompile(`(?m)^(\w+\.\w+:\d+): (.*)`)

// wantListed requires that exactly the lines with a "### text" comment are refused, with each such text.
func wantListed(t *testing.T, f files, main string) {
	t.Helper()
	_, err := f.program(main)
	got := map[string]string{}
	for _, match := range listedPlace.FindAllStringSubmatch(fmt.Sprint(err), -1) {
		got[match[1]] += match[2] + "\n"
	}
	for name, text := range f {
		for i, line := range strings.Split(text, "\n") {
			place, wants := fmt.Sprint(name, ":", i+1), strings.Split(line, "### ")[1:]
			if len(wants) == 0 && got[place] != "" {
				t.Errorf("%s: %s\nis refused: %s", place, line, got[place])
			}
			for _, want := range wants {
				if !strings.Contains(got[place], strings.TrimSpace(want)) || !strings.Contains(err.Error(), "\n    "+strings.TrimSpace(line)[:10]) {
					t.Errorf("%s: %s\ngot: %s", place, line, got[place])
				}
			}
		}
	}
}

func TestEveryUnsupportedPlaceIsListed(t *testing.T) {
	wantListed(t, files{"r.py": `
import numpy as np  ### the module numpy is not supported; use lists
import sys, random  ### the module sys
import os.path  ### the module os.path is not supported; read a sheet
import randon  ### did you mean "random"?
import matplotlib.pyplot as plt
from math import sqrt, sqr  ### math.sqr is not supported; did you mean "sqrt"?
from units import Unit, Unti  ### units.py does not define Unti; did you mean "Unit"?
from collections import *
random.seed(1)
N = int(sys.argv[1])  ### sys.argv is not supported; put each setting in params
os.path.join("a")  ### os.path.join is not supported
with open("units.csv") as sheet:  ### rules cannot open files
    rows = sheet.read()
with (lock as a, other as b):  ### with is not supported
    name = input(a + b)  ### input is not supported
class Meta(metaclass=type): pass  ### metaclass
def waves():
    yield 1  ### yield is not supported
    x = yield from wavs()  ### yield ### wavs is not defined; did you mean "waves"?
async def tick():  ### async and await
    await tick()  ### async and await
def trial(p):
    try:  ### try is not supported
        x = np.random.randint(1, 7)  ### write random.randrange(lo, hi)
    except (KeyError, np.Error) as e:
        print(e, Counter(), Countr())  ### Countr is not defined
        raise  ### raise needs an error
    finally:
        eval("1j")  ### eval is not supported
    z = 2j @ x  ### complex numbers ### @ is not supported
    x[1:, 0] = ...  ### several indexes ### write None
    if x is 1 or x is not "a" or x is None:  ### write == ### write !=
        parent = super()  ### only as super().name
    super().f()  ### only in a method
    random.foo()  ### random.foo is not supported; write it out yourself, or use one of random, randint
    random.seed(p.seed)  ### give sweep --seed
    print(LATER)  ### the __main__ block is skipped
    return dataclass  ### write from dataclasses import dataclass
if __name__ == "__main__":
    LATER = 1
    try: plt.show(open(sys.argv[1]))
    except: pass
`, "units.py": `
import r, pandas  ### the module pandas
class Unit:
    def items(self):
        yield self.hp  ### yield
        match self.hp:
            case Unit(hp=a): return a  ### cannot be a class
            case {"k": b, **c}: return b, c  ### cannot be a dict
            case [d, *e]: return d, e  ### with * is not supported
            case (f, 1) | (1, f): return f  ### alternatives that capture
            case FIRE: return FIRE  ### must be the last
            case _: pass
`}, "r.py")
}

func TestWhatATrialChangesIsListed(t *testing.T) {
	wantListed(t, files{"r.py": `
import heapq, random, state
from random import shuffle
from state import LOG, bump
TABLE, QUEUE = {}, []
SEEN = {1}
ROWS = [0] * 3
def fill(key):
    global filled
    filled = TABLE[key] = 1
    LOG.append(key)
fill(1)
SIZE = fill(2)
class Vector:
    ALL = []
    def __init__(self): Vector.ALL.append(self)
    def add(self, other): return other
    def register(self): LOG.append(self)
    @property
    def fresh(self): return []
ORIGIN = Vector()
class Base:
    def __init__(self, tags=[], notes=[]):
        Base.count += 1  ### an attribute of a class
class Unit(Base):
    items = []
    own = []
    def act(self):
        self.items.append(1)  ### Unit.items, which all instances share
        self.own = []
        self.own.append(1)
        self.hp = 1
        type(self).count += 1  ### an attribute of a class
        self.__class__.count = 0  ### an attribute of a class
    @classmethod
    def make(cls):
        cls.count += 1  ### an attribute of a class
def on_hit():
    del TABLE["a"]  ### the global TABLE
HANDLERS = {"hit": on_hit}
def note(x, log=[], given=[]):
    log.append(x)  ### the default value of log
    given.append(x)
def trial(p):
    global total
    total = 0  ### cannot change the global total
    TABLE["a"]["b"], x = 1, 2  ### the global TABLE
    LOG.append(x)  ### copy.deepcopy(LOG)
    state.LOG.clear()  ### the module state
    SEEN.add(1)  ### the global SEEN
    ORIGIN.add(Vector.ALL).fresh.append(1)
    ORIGIN.fresh.append(1)
    random.shuffle(ROWS)  ### the global ROWS
    shuffle(ROWS)  ### the global ROWS
    heapq.heappush(QUEUE, 1)  ### the global QUEUE
    p.deck.pop()  ### its parameters
    row = TABLE["a"]
    row["hp"] -= 1  ### row is no copy, so on line 57
    mine = ROWS[:]
    mine.sort()
    either = ROWS
    either = list(either)
    either.sort()
    note(1, given=mine), bump(), HANDLERS["hit"]()
    Unit.make(), Unit().act()
`, "state.py": `
LOG = []
def bump():
    global count
    import math, r  ### a trial cannot import r;
    count += 1  ### the global count
`}, "r.py")
}

func TestStarlarkMayHoldAChangeThatItNeverMakes(t *testing.T) {
	wantListed(t, files{"r.star": "LOG = []\ndef trial(p):\n  if p.debug: LOG.append(1)"}, "r.star")
}

func TestAProgramHoldsTheFilesThatCanBeRead(t *testing.T) {
	parsed, err := files{
		"r.star": "load('a.star', 'trial')\nload('lost.star', 'x')\nload('bad.star', 'y')",
		"a.star": "from b import *\ntrial = play", "b.py": "def play(p): pass", "bad.star": "unreadable", "other.py": "(",
	}.program("r.star")
	if got := slices.Sorted(maps.Keys(parsed)); err != nil || !slices.Equal(got, []string{"a.star", "b.py", "r.star"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWhatOnlyTheMainBlockUsesIsSkipped(t *testing.T) {
	const text = `
import sys, pylab
def plot(): pylab.show()
def shared(): pass
def main():
    import numpy
    if shared():
        try: plot()
        except: open("x")
def trial(p): shared()
if __name__ == "__main__": main(trial, sys.argv)
`
	parsed, err := files{"r.py": text}.program("r.py")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := (printer{}).all(parsed["r.py"].Top.Body), "(def shared () {}) (def trial (p) {(call shared)})"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantListed(t, files{"r.py": strings.NewReplacer("(p): shared()", "(p): plot(); input()  ### input", "pylab\n", "pylab  ### pylab\n", "show()", "show()  ### pylab.show").Replace(text)}, "r.py")
}

func TestAScriptIsToldHowToBecomeRules(t *testing.T) {
	const start = "import random\ndef cost(n): return n\ndef fight(hp):\n    while hp > 0: hp -= random.randint(1, 6)\nXP = [cost(i) for i in range(200)]\n"
	for text, wants := range map[string][]string{
		"N = 10_000\nfor _ in range(N):\n    print(fight(cost(3)))": {
			"r.py:7: there is no function trial(p): the script plays its own trials, in this loop, which calls fight\n    for _ in range(N):",
			`return {"result": fight(cost(3))}`, "delete the loop",
		},
		"def rate(hp, n):\n    return sum(fight(hp) for _ in range(n))\nfor hp in range(10, 20):\n    print(rate(hp, 500))": {
			"r.py:7: ", "in this loop of rate, which calls fight", "the call on line 9",
		},
		"if __name__ == '__main__':\n    import sys\n    wins = [fight(9) for i in range(int(sys.argv[1]) * 1000)]": {
			"r.py:8: ", "which calls fight", "can stay",
		},
		"for i in range(1000):\n    hp = 9\n    while hp: hp -= fight(1)\nopen('x')": {
			"r.py:6: ", "Make the loop's body a function", "r.py:9: open is not supported",
		},
		"def play():\n    XP.append(fight(1))\nfor _ in range(1000): play()": {"r.py:7: a trial cannot change the global XP", "which calls play"},
		"print(fight(30))":                   {"r.py:4: ", "rolls as it loads", `{"result": fight(30)}`},
		"hp = 9\nwhile hp: hp -= fight(1)":   {"r.py:7: ", "which calls fight", "this loop, and what sets it up"},
		"def trial(): return 1\nx = trial()": {"r.py:6: trial must take the parameters"},
		"x = input()":                        {"r.py:1: there is no function trial(p); define one", "r.py:6: input"},
	} {
		_, err := files{"r.py": start + text}.program("r.py")
		for _, want := range wants {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
			}
		}
	}
}

func TestMistakesOfSyntax(t *testing.T) {
	for text, want := range map[string]string{
		"if x\n  y":                  "1: this line must end with a colon\n    if x",
		"if x:\ny":                   "2: this line must be indented",
		"x\n  y":                     "2: this line is indented further",
		"if x:\n    y\n  z":          "3: the indentation of this line matches none",
		"if x:\n    y\n\tz":          "3: the indentation here mixes tabs and spaces",
		"x = f(1,\ny = 2\nz = 3":     "1: a bracket opened on this line is never closed",
		"x = [(1,\n2]":               "1: a bracket opened on this line is never closed",
		"x = 1)":                     "1: this bracket closes none",
		"x = [\n1\n2]":               "3: syntax error: got a number, want ',' or ']'",
		"\nx = 'a\ny = 1":            "2: this string has no closing quote",
		"x = '''a\n\n":               "1: this string has no closing quote",
		"x = f'''\n{1 +}'''":         "2: syntax error: got '}', want an expression",
		"x = f'{a'":                  "1: a { in this f-string is never closed",
		"x = f'a}'":                  "1: in an f-string, a brace",
		"x = “a”":                    "1: these curly quotes come from a word processor; retype them as straight ones, \"like this\"\n    x = “a”\n  write it as\n    x = \"a\"",
		"if a && '&&': pass":         "write it as\n    if a and '&&': pass",
		"x = 2d6":                    "dice(\"2d6\")",
		"x = 012":                    "cannot start with 0",
		"x = 1__0":                   "not well formed",
		"if !x: pass":                "! is written not",
		"if x = 1: pass":             "= assigns",
		"print 'a'":                  "print is a function",
		"f() = 1":                    "cannot be assigned to",
		"x.class = 1":                "class is a word of the language",
		"f(x for x in y, 1)":         "its own parentheses",
		"f(a=1, a=2)":                "a is given twice",
		"def f(a=1, b): pass":        "b has no default",
		"def f(a, a): pass":          "duplicate parameter",
		"def f():\n  nonlocal a":     "2: a is declared nonlocal",
		"while x:\n  def f(): break": "2: break not in a loop",
		"class A: return":            "not within a function",
		"[i := 1 for i in x]":        "the variable of this loop",
	} {
		if _, err := Parse("r.py", text, anyName); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const n = 20 * maxNesting
	for _, text := range []string{
		strings.Repeat("(", n), strings.Repeat("-", n) + "1", strings.Repeat("not ", n) + "1", strings.Repeat("lambda: ", n) + "1",
		"1" + strings.Repeat("+1", n), "1" + strings.Repeat("**1", n), "x" + strings.Repeat(".x()", n), strings.Repeat("1 if 1 else ", n) + "1",
		strings.Repeat(`f"{`, n), `f"` + strings.Repeat("{x:", n), "[1 " + strings.Repeat("for x in x ", n) + "]",
		"if x: x" + strings.Repeat("\nelif x: x", n), "match x:" + strings.Repeat("\n case 1: x", n),
		"match x:\n case " + strings.Repeat("1,", n) + ": x",
	} {
		if _, err := Parse("r.py", text, anyName); !strings.HasSuffix(fmt.Sprint(err), tooDeep) {
			t.Errorf("%.20s: got %.200v", text, err)
		}
	}
	if _, err := Parse("r.py", strings.Repeat("9", maxDigits+1), anyName); fmt.Sprint(err) != "r.py:1: "+tooLong {
		t.Errorf("got %.200v", err)
	}
	if _, err := Parse("r.py", strings.Repeat("lost\n", n), fewNames); !strings.HasSuffix(fmt.Sprint(err), fmt.Sprint("\nand ", n-maxListed, " more")) {
		t.Errorf("got %.200v", err)
	}
}

package exact_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/odds"
)

// Each of these rules looks as if one of the solver's shortcuts would do, and it would not.

// solveX solves the lines of a trial, and returns its metric x.
func solveX(t *testing.T, lines ...string) *odds.Metric {
	t.Helper()
	return metric(t, mustSolve(t, python(t, "def trial(p):\n    "+strings.Join(lines, "\n    ")), nil).Metrics, "x")
}

func TestFractionsAreComparedAsFloatsAddThem(t *testing.T) {
	for _, c := range []struct {
		step, test string
		want       float64 // 0.8 to the power of the first count that passes
	}{
		{"1", "n / 3 >= 1", math.Pow(0.8, 3)},
		{"1", "int(n / 3) > 1", math.Pow(0.8, 6)},
		{"1", "n * 0.1 * 10 > 3", math.Pow(0.8, 3)}, // 3.0000000000000004
		{"1 / 3", "n >= 1", math.Pow(0.8, 3)},
		{"0.1", "n >= 1", math.Pow(0.8, 11)}, // ten make 0.9999999999999999
		{"0.1", "n > 0.3", math.Pow(0.8, 3)}, // 0.30000000000000004
	} {
		x := solveX(t, "n = 0", "while chance(0.8): n += "+c.step, "return {'x': "+c.test+"}")
		wantMean(t, c.step+", "+c.test, x.Mean, c.want)
	}
	half := solveX(t, "hits = 0", "for _ in range(300): hits += chance(0.5)", "return {'x': hits / 300 >= 0.5}")
	wantNear(t, "at least half of 300", half.Mean.Value, 0.5+choose(300, 150)/math.Pow(2, 301), 1e-11)
}

func TestReportedFractionsDoNotDrift(t *testing.T) {
	for step, want := range map[string]float64{"1 / 3": 1, "1 / 7": 3.0 / 7} {
		x := solveX(t, "x, hp = 0.0, 30", "while hp > 0: hp, x = hp - randint(10, 11), x + "+step, "return {'x': x}")
		if x.Mean.Low > want || x.Mean.High < want || x.Variance != 0 {
			t.Errorf("three steps of %s have the mean %v and the variance %v", step, x.Mean, x.Variance)
		}
	}
	share := solveX(t, "hits = 0", "for _ in range(300): hits += chance(0.5)", "return {'x': hits / 300}")
	if median, _ := share.Quantile(0.5); median != 0.5 {
		t.Errorf("the median share is %v", median)
	}
}

func TestARollBeforeALoopIsNotOneInsideIt(t *testing.T) {
	answer := mustSolve(t, python(t, `
def once():
    d, total = dice(1, 6), 0
    while chance(0.5): total += d
    return total
def each():
    total = 0
    while chance(0.5): total += dice(1, 6)
    return total
def trial(p):
    return {"once": once() == 2, "each": each() == 2}`), nil)
	wantMean(t, "once", metric(t, answer.Metrics, "once").Mean, 1.0/4/6+1.0/8/6)
	wantMean(t, "each", metric(t, answer.Metrics, "each").Mean, 1.0/4/6+1.0/8/36)
}

func TestLikeLoopsKeepTheirOwnLines(t *testing.T) {
	for line, chances := range map[string]string{"r.py:5": "chance(0.1), chance(1e-9)", "r.py:6": "chance(1e-9), chance(0.1)"} {
		answer := mustSolve(t, python(t, `
def trial(p):
    a, b = `+chances+`
    n = m = 0
    while a or chance(0.5): n = 1 - n
    while b or chance(0.5): m = 1 - m
    return {"n": n, "m": m, "a": a, "b": b}`), nil)
		if answer.EndlessAt != line {
			t.Errorf("with %s it is endless at %s", chances, answer.EndlessAt)
		}
	}
}

func TestOrderThatTheTextDoesNotShow(t *testing.T) {
	overFourDice := func(f func(dice []int) int) float64 { return overThrows(4, 6, f) }
	for name, c := range map[string]struct {
		lines []string
		want  float64
	}{
		"a tie between lists": {[]string{
			"a, b = [1], [1]", "team = [b, a]", "while chance(0.3) and len(team) < 4: team.append([0])",
			"max(team).append(5)", "return {'x': len(a)}",
		}, 1},
		"a defaultdict": {[]string{
			"seen = defaultdict(int)", "n = sum(seen[d] for d in roll(4, 6))", "return {'x': list(seen)[0]}",
		}, 3.5},
		"a defaultdict in a loop": {[]string{
			"seen, x = defaultdict(int), 0", "for d in roll(4, 6): x += (seen[d] + d) * len(seen)", "return {'x': x}",
		}, overFourDice(func(dice []int) (x int) {
			for i, d := range dice {
				x += d * len(slices.Compact(sorted(dice[:i+1])))
			}
			return x
		})},
		"an iterator": {[]string{
			"rest = iter([1, 2, 3, 4, 5, 6])", "return {'x': sum(d in rest for d in roll(4, 6))}",
		}, overFourDice(func(dice []int) (found int) {
			for found < 4 && (found == 0 || dice[found] > dice[found-1]) {
				found++
			}
			return found
		})},
		"an error that any never comes to": {[]string{
			"xs = [5]", "while chance(0.5) and len(xs) < 4: xs.append(0)", "return {'x': any(10 // d > 1 for d in xs)}",
		}, 1},
	} {
		wantMean(t, name, solveX(t, c.lines...).Mean, c.want)
	}
	answer := mustSolve(t, python(t, `
class Foe:
    def __init__(self): self.blows = 0
    @property
    def armour(self):
        self.blows += 1
        return self.blows
def trial(p):
    foe = Foe()
    return {"x": sum(max(d - foe.armour, 0) for d in roll(4, 6))}`), nil)
	wantMean(t, "a property", metric(t, answer.Metrics, "x").Mean, (15+10+6+3)/6.0)
}

func TestNearCertaintiesKeepTheirDecimals(t *testing.T) {
	for _, test := range []string{"not chance(0.999999)", "random.random() >= 0.999999"} {
		wantNear(t, test, solveX(t, "return {'x': "+test+"}").Mean.Value, 1e-6, 1e-14)
	}
	wantMean(t, "a power of two", solveX(t, "return {'x': not chance(1 - 2**-37)}").Mean, 0x1p-37)
	wait := solveX(t, "x = 1", "while uniform(0, 100) < 100 - 2**-20: x += 1", "return {'x': x}")
	if want := 100.0 * (1 << 20); wait.Mean.Low > want || wait.Mean.High < want {
		t.Errorf("a wait of %v is bounded by %v", want, wait.Mean)
	}
}

func TestLargeSumsKeepTheirDeviation(t *testing.T) {
	for _, lines := range [][]string{
		{"x = 10**9", "while chance(0.5): x += 1"},
		{"x, step = 0, 10**9", "while True:", "    x, step = x + step, 1", "    if chance(0.5): break"},
	} {
		wantNear(t, lines[0], solveX(t, append(lines, "return {'x': x}")...).Variance, 2, 1e-9)
	}
}

func TestWhatIsTooRareForAFloatCanStillHappen(t *testing.T) {
	lines := []string{"hits = 0", "for _ in range(300): hits += chance(0.95)"}
	if hits := solveX(t, append(lines, "return {'x': hits}")...); hits.Min != 0 || hits.Max != 300 {
		t.Errorf("300 blows make from %v to %v hits", hits.Min, hits.Max)
	}
	if none := solveX(t, append(lines, "return {'x': hits == 0}")...); !(none.Mean.High > 0) {
		t.Errorf("missing them all has the bounds %v", none.Mean)
	}
}

// The check of the deck's length reads both what the first loop makes and what follows from it.
func TestAPartDoesNotWaitForItself(t *testing.T) {
	answer := mustSolve(t, python(t, `
def is_full():
    n = 0
    while chance(0.5): n += 0.5
    return n >= 1
def trial(p):
    deck, odd = [1, 2, 2, 3], 0
    for _ in range(12):
        if is_full(): break
        if deck: deck.pop()
        odd = 1 - odd
    if chance(0.5): deck.insert(0, 2)
    return {"odd": odd}`), nil)
	wantMean(t, "odd", metric(t, answer.Metrics, "odd").Mean, 3.0/7*(1-math.Pow(0.75, 12)))
}

func TestLoopsOverOtherPoolsAreOtherParts(t *testing.T) {
	answer := mustSolve(t, python(t, `
def reroll(spec):
    while True:
        d = dice(spec)
        if d > 1: return d
def keep(lands):
    while True:
        n = sum(random.sample([1] * lands + [0] * (40 - lands), 7))
        if n: return n
def trial(p):
    return {"high": reroll("2d20kh1"), "low": reroll("2d20kl1"), "many": keep(17), "few": keep(12)}`), nil)
	for name, want := range (means{
		"high": (13.825 - 1.0/400) / (399.0 / 400),
		"low":  (7.175 - 39.0/400) / (361.0 / 400),
		"many": 7 * 17.0 / 40 / (1 - choose(23, 7)/choose(40, 7)),
		"few":  7 * 12.0 / 40 / (1 - choose(28, 7)/choose(40, 7)),
	}) {
		wantMean(t, name, metric(t, answer.Metrics, name).Mean, want)
	}
}

func TestWhatStartsAsNoNumberIsNoCounter(t *testing.T) {
	for _, start := range []string{"None", "'nothing'", "math.inf", "choice([None, 7])", "choice([math.inf, 7])"} {
		x := solveX(t, "first = "+start, "while chance(0.8):", "    if chance(0.3):", "        first = 5", "        break", "return {'x': first == 5}")
		wantMean(t, start, x.Mean, 0.24/0.44)
	}
}

func TestAnAssertReadsTheTrialsOwnRolls(t *testing.T) {
	win := solveX(t, "n = 0", "while chance(0.5): n += 1", "win = n >= 2", "if not win: assert n < 2", "return {'x': win}")
	wantMean(t, "win", win.Mean, 0.25)
	answer := mustSolve(t, python(t, `
def trial(p):
    stuck, n = chance(0.25), 0
    while stuck or chance(0.5): n = 1 - n
    assert n * n <= n
    return {"n": n}`), nil)
	wantNear(t, "the chance of no end", answer.Endless, 0.25, 1e-13)
}

func TestEqualInstancesAreRemovedInOrder(t *testing.T) {
	answer := mustSolve(t, python(t, `
class Card:
    def __init__(self, pips): self.pips = pips
    def __eq__(self, other): return self.pips % 2 == other.pips % 2
CARDS = [Card(i) for i in range(7)]
def trial(p):
    hand = [CARDS[d] for d in roll(4, 6)]
    if CARDS[0] in hand: hand.remove(CARDS[0])
    return {"x": sum(card.pips for card in hand)}`), nil)
	wantMean(t, "the rest", metric(t, answer.Metrics, "x").Mean, 14-4*15.0/16) // the first even die, if there is one, averages 4
}

func TestASeriesMayComeFromListsOfBothKinds(t *testing.T) {
	answer := mustSolve(t, python(t, `
def trial(p):
    if chance(0.5): return {"h": [1, 2]}
    h = []
    while len(h) < 3 and chance(0.7): h.append(dice(1, 4))
    return {"h": h}`), nil)
	wantMean(t, "the first point", metric(t, answer.Metrics, "h[0]").Mean, (0.5+0.35*2.5)/0.85)
}

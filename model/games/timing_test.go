package games_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// facts gives the value of each expression: a number, a bool, a string, or a list of them.
type facts map[string]any

// list is an expected list or tuple.
type list []any

// holds checks many expressions with one load of the snippet.
func (s snippet) holds(t testing.TB, f facts) {
	t.Helper()
	expressions := slices.Sorted(maps.Keys(f))
	var metrics []string
	for i, e := range expressions {
		metrics = append(metrics, fmt.Sprintf(`"%d": "=" + flat(%s)`, i, e))
	}
	const flat = `
def flat(v):
    return " ".join([str(x) for x in v]) if type(v) in ["list", "tuple"] else str(v)`
	for _, got := range (s + flat).sample(t, "{"+strings.Join(metrics, ", ")+"}", 1).trial(0) {
		i, _ := strconv.Atoi(got.metric)
		want, isList := f[expressions[i]].(list)
		if !isList {
			want = list{f[expressions[i]]}
		}
		if !slices.EqualFunc(strings.Fields(got.label[1:]), want, reads) {
			t.Errorf("%s %s, want %v", expressions[i], got.label, want)
		}
	}
}

// reads reports whether Starlark's text for a value is that of want.
func reads(text string, want any) bool {
	switch want.(type) {
	case int, float64:
		got, err := strconv.ParseFloat(text, 64)
		number, _ := strconv.ParseFloat(fmt.Sprint(want), 64)
		return err == nil && math.Abs(got-number) <= slack(number)
	default:
		return strings.EqualFold(text, fmt.Sprint(want))
	}
}

const timing snippet = `
load("@timing/clock.star", "NEVER", "later", "next_actor", "next_event")
load("@timing/effects.star", "amount", "effect", "is_on", "start", "start_if_stronger", "start_ticking", "stop", "tick", "ticker")
load("@common/figures.star", "one_of")
def started(*steps):
    e = effect()
    for change, arguments in steps:
        change(e, *arguments)
    return e
def ticks(count, times):
    t = ticker()
    start_ticking(t, 2, 1.5, count, 7)
    return [tick(t, now) for now in times]
def first(*times):
    return next_actor([state(name = "abcd"[i], at = at) for i, at in enumerate(times)], lambda actor: actor.at).name
`

func TestTimingClock(t *testing.T) {
	timing.holds(t, facts{
		"later(0.1, 0.2) == 0.3":           true,
		"later(1, 0.0004)":                 1,
		"next_event(2, [1, 5, 2, 3.5])":    3.5,
		"next_event(2, [1, 2]) == NEVER":   true,
		"next_event(2, []) == NEVER":       true,
		"first(3, 1, 2)":                   "b",
		"first(3, 3, 2)":                   "c",
		"first(NEVER, NEVER)":              "a",
		`one_of("x", ["x", "y"], "a row")`: "x",
	})
	timing.fails(t, `one_of("z", ["x", "y"], "unknown letter")`, `unknown letter "z"; the choices are x, y`)
}

func TestTimingTiesAreDrawnByLot(t *testing.T) {
	r := timing.sample(t, `{"first": first(1, 2, 1, 1)}`, 3000)
	for _, name := range []string{"a", "c", "d"} {
		r.near(t, "first="+name, 1.0/3)
	}
	r.always(t, "first=b", 0)
}

func TestTimingEffects(t *testing.T) {
	const on = "started((start, (1, 4, 0.3))"
	timing.holds(t, facts{
		"is_on(effect(), 0)": false,
		"[is_on(" + on + "), now) for now in [1, 4.999, 5]]":               list{true, true, false},
		"[amount(" + on + "), now) for now in [4, 5]]":                     list{0.3, 0},
		on + ", (start, (2, 1))).until":                                    3,
		on + ", (stop, (2,))).until":                                       2,
		on + ", (stop, (9,))).until":                                       5,
		on + ", (start_if_stronger, (2, 9, 0.2))).until":                   5,
		on + ", (start_if_stronger, (2, 9, 0.3))).until":                   11,
		on + ", (start_if_stronger, (5, 9, 0.2))).until":                   14,
		"amount(" + on + ", (start_if_stronger, (2, 1, 0.4))), 2)":         0.4,
		"ticks(3, [1.9, 2, 2, 3.5, 4.9, 5, 6.5, 99]) + ticks(0, [2, 3.5])": list{0, 7, 0, 7, 0, 7, 0, 0, 0, 0},
	})
}

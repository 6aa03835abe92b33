package exact_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
)

func TestSplits(t *testing.T) {
	answer := mustSolve(t, python(t, `
def trial(p):
    first, throws = randint(1, 4), 1
    while (last := randint(1, 6)) > first:
        throws += 1
    return {"first": first, "throws": throws, "kind": "one" if last == 1 else "more"}`), nil, "kind", "first")
	if len(answer.Groups) != 6 || answer.Groups[0].Label != "more" || answer.Groups[4].Value != 3 {
		t.Fatalf("the groups are %+v", answer.Groups)
	}
	one := answer.Groups[1]
	wantNear(t, "the share of ones", one.Probability, 25.0/48, 1e-13)
	wantMean(t, "first, given a one", metric(t, one.Metrics, "first").Mean, 48.0/25)
	wantMean(t, "throws, given a one", metric(t, one.Metrics, "throws").Mean, 1.5*(1+1.0/4+1.0/9+1.0/16)*48/25)
	throws := metric(t, answer.Groups[4].Metrics, "throws")
	wantNear(t, "three throws, given a three", throws.Points[2].Probability, 0.125, 1e-13)
	wantNear(t, "their variance", throws.Variance, 2, 1e-12)
}

func TestTrialsThatNeverEnd(t *testing.T) {
	answer := mustSolve(t, python(t, `
def trial(p):
    armour, swings = 4 if chance(1e-9) else 3, 1
    while randint(1, 4) <= armour:
        swings += 1
    return {"swings": swings, "armour": armour}`), nil)
	wantNear(t, "the chance of no end", answer.Endless, 1e-9, 1e-12)
	wantMean(t, "swings", metric(t, answer.Metrics, "swings").Mean, 4)
	if armour := metric(t, answer.Metrics, "armour"); answer.EndlessAt != "r.py:4" || armour.Max != 3 {
		t.Errorf("it is endless at %s, and the armour is %+v", answer.EndlessAt, armour)
	}
	if answer := mustSolve(t, python(t, "def trial(p):\n    x = 0\n    while x >= 0:\n        x += 1\n    return {'x': x}"), nil); answer.Endless != 1 {
		t.Errorf("a loop with no way out gives %+v", answer)
	}
}

func TestNoFalseCertainty(t *testing.T) {
	answer := mustSolve(t, python(t, `
def trial(p):
    pot = 2
    while chance(0.5):
        pot *= 2
    return {"pot": pot, "log": math.log(pot), "big": pot > 1000}`), nil)
	for _, name := range []string{"pot", "log"} {
		if m := metric(t, answer.Metrics, name); !math.IsInf(m.Mean.High, 1) || !math.IsNaN(m.Max) || !math.IsNaN(m.Variance) {
			t.Errorf("%s has the mean %v, the greatest value %v and the variance %v", name, m.Mean, m.Max, m.Variance)
		}
	}
	if pot, log := metric(t, answer.Metrics, "pot").Mean, metric(t, answer.Metrics, "log").Mean; !math.IsNaN(pot.Value) || !(math.Abs(log.Value-2*math.Ln2) < 1e-12) {
		t.Errorf("the pot has no mean and its logarithm has, but they are %v and %v", pot, log)
	}
	wantMean(t, "big", metric(t, answer.Metrics, "big").Mean, 1.0/512)

	never := mustSolve(t, python(t, "def trial(p):\n    return {'all': chance(1e-200) and chance(1e-200)}"), nil)
	if all := metric(t, never.Metrics, "all"); !(all.Mean.High > 0) {
		t.Errorf("an event too rare for a float has the bounds %v", all.Mean)
	}
}

func TestRareErrors(t *testing.T) {
	for count, probability := range map[string]float64{
		"sum(random.random() < 0.1 for _ in range(12))": 1e-12,
		"sum(roll(12, 6)) / 6":                          math.Pow(6, -12),
		"12 * chance(1e-20)":                            1e-20,
	} {
		_, err := solve(t, python(t, "def trial(p):\n    return {'x': 1 / (12 - "+count+")}"), nil)
		failure, ok := errors.AsType[*odds.Failure](err)
		if !ok || !strings.Contains(err.Error(), "r.py:3: ZeroDivisionError") {
			t.Fatalf("%s gives %v", count, err)
		}
		wantNear(t, count, failure.Probability, probability, 1e-12)
	}
}

func TestRefusals(t *testing.T) {
	for body, want := range map[string]string{
		"return {'x': normal(0, 1) > 1}":                                                      "r.py:3: no exact answer: this is a continuous roll",
		"u = uniform(0, 1)\n    return {'x': 3 * u}":                                          "r.py:3: no exact answer: this is a continuous roll",
		"return {'x': random.random() < random.random()}":                                     "r.py:3: no exact answer: this is a continuous roll",
		"return {'x': randint(1, 10**9)}":                                                     "r.py:3: no exact answer: too many states",
		"return {'x': dice(100000, 6)}":                                                       "r.py:3: no exact answer: too many states",
		"x = 1\n    while x:\n        x += choice([-1, 1])\n    return {}":                    "r.py:5: no exact answer: too many states",
		"x = 1\n    while chance(0.99):\n        x *= 9\n    return {'x': x}":                 "r.py:5: no exact answer: with a probability of 0.8",
		"x, n = 0, 5\n    while n > 0: x, n = x + 1e308, n - dice(1, 3)\n    return {'x': x}": "r.py:2: no exact answer: x grows too large for a float",
		"class Unit: pass\n    return {}":                                                     "r.py:3: no exact answer: this class is defined while the trial runs",
	} {
		_, err := python(t, "def trial(p):\n    "+body).Solve(t.Context(), odds.Question{Values: model.Values{}, Glance: true})
		if _, ok := errors.AsType[*odds.Refusal](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v", body, err)
		}
	}
}

func TestContextStopsIt(t *testing.T) {
	m := open(t, "../../../bench/duel.star")
	values, _ := model.Resolve(m.Params(), nil)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := m.Solve(ctx, odds.Question{Values: values}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestDuel(t *testing.T) {
	if testing.Short() {
		t.Skip("it has half a million states")
	}
	answer := mustSolve(t, open(t, "../../../bench/duel.star"), nil)
	rounds := metric(t, answer.Metrics, "rounds")
	wantNear(t, "win", metric(t, answer.Metrics, "win").Mean.Value, 0.54227637, 1e-8)
	wantNear(t, "rounds", rounds.Mean.Value, 19.350315, 3e-8)
	wantNear(t, "their deviation", math.Sqrt(rounds.Variance), 2.60383, 2e-6)
}

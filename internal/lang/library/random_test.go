package library_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// Each draw's mean and variance are the textbook's. Both engines must give the same values.
func TestRandomHasTheRightMoments(t *testing.T) {
	const trials, interpretedTrials = 40_000, 100
	// The modified Bessel functions I₀, I₁ and I₂ at 2 (Abramowitz and Stegun, table 9.8).
	const i0, i1, i2 = 2.2795853023, 1.5906368546, 0.6889484477
	ofChance := func(p float64) [2]float64 { return [2]float64{p, p * (1 - p)} }
	ofDie := func(first, step, faces float64) [2]float64 {
		return [2]float64{first + step*(faces-1)/2, step * step * (faces*faces - 1) / 12}
	}
	for draw, want := range map[string][2]float64{
		"random()":                          {0.5, 1.0 / 12},
		"uniform(5, 2)":                     {3.5, 9.0 / 12},
		"randint(-1, 4)":                    ofDie(-1, 1, 6),
		"randrange(5)":                      ofDie(0, 1, 5),
		"randrange(2, 9, 3)":                ofDie(2, 3, 3),
		"randrange(10, 0, -2)":              ofDie(10, -2, 5),
		"getrandbits(3)":                    ofDie(0, 1, 8),
		"getrandbits(40)":                   ofDie(0, 1, 1<<40),
		"Random(7).randint(1, 6)":           ofDie(1, 1, 6),
		"choice([1, 3, 5])":                 ofDie(1, 2, 3),
		"ord(choice('abcd'))":               ofDie(97, 1, 4),
		"choice(deque([1, 2]))":             ofDie(1, 1, 2),
		"sum(choices([0, 1], k=3))":         {1.5, 0.75},
		"sum(choices([0, 1], [3, 1], k=4))": {1, 0.75},
		"choices('abc', cum_weights=[1, 3, 10])[0] == 'b'": ofChance(0.2),
		"choices([0, 1, 2], [True, False, True])[0]":       {1, 1},
		"shuffled([0, 1, 2, 3]) == [2, 0, 3, 1]":           ofChance(1.0 / 24),
		"shuffled(deque([0, 1, 2]))[0]":                    ofDie(0, 1, 3),
		"sample([0, 1, 2, 3], 3) == [2, 0, 3]":             ofChance(1.0 / 24),
		"sample(range(10**9), 3)[2]":                       ofDie(0, 1, 1e9),
		"sum(sample(range(10), 4))":                        {18, 4 * 99.0 / 12 * 6 / 9},
		"sum(sample(range(20), 15))":                       {142.5, 15 * 399.0 / 12 * 5 / 19},
		"sum(sample([0, 1], 3, counts=[6, 4]))":            {1.2, 3 * 0.24 * 7 / 9},
		"binomialvariate(10, 0.3)":                         {3, 2.1},
		"gauss(10, 2)":                                     {10, 4},
		"normalvariate()":                                  {0, 1},
		"lognormvariate(1, 0.5)":                           {math.Exp(1.125), (math.Exp(0.25) - 1) * math.Exp(2.25)},
		"expovariate(4)":                                   {0.25, 1.0 / 16},
		"expovariate(-2)":                                  {-0.5, 0.25},
		"paretovariate(9)":                                 {9.0 / 8, 9.0 / (64 * 7)},
		"weibullvariate(3, 2)":                             {3 * math.Sqrt(math.Pi) / 2, 9 * (1 - math.Pi/4)},
		"triangular()":                                     {0.5, 1.0 / 24},
		"triangular(0, 10, 2)":                             {4, (100 + 4 - 20) / 18.0},
		"triangular(10, 0, 2)":                             {4, (100 + 4 - 20) / 18.0},
		"gammavariate(3, 2)":                               {6, 12},
		"gammavariate(1, 2)":                               {2, 4},
		"gammavariate(0.3, 2)":                             {0.6, 1.2},
		"betavariate(2, 5)":                                {2.0 / 7, 10.0 / (49 * 8)},
		"betavariate(0.5, 0.5)":                            {0.5, 0.125},
		"vonmisesvariate(0, 0)":                            {math.Pi, math.Pi * math.Pi / 3},
		"math.cos(vonmisesvariate(1, 2) - 1)":              {i1 / i0, (1+i2/i0)/2 - i1*i1/(i0*i0)},
		"math.sin(vonmisesvariate(1, 2) - 1)":              {0, (1 - i2/i0) / 2},
	} {
		source := fmt.Sprintf(`
import math
from collections import deque
from random import *
def shuffled(items):
    shuffle(items)
    return items
def trial(p):
    return {"x": %s}
`, draw)
		compiled, err := play(t, "rules.py", source, "lanes", trials)
		if err != nil {
			t.Errorf("%s: %v", draw, err)
			continue
		}
		xs := compiled.Columns[0].Values
		slow, err := play(t, "rules.py", source, "interpreter", interpretedTrials)
		if err != nil || !slices.Equal(slow.Columns[0].Values, xs[:interpretedTrials]) {
			t.Errorf("%s: the engines differ: %v", draw, err)
		}
		squares := make([]float64, trials)
		for i, x := range xs {
			squares[i] = (x - want[0]) * (x - want[0])
		}
		for i, values := range [][]float64{xs, squares} {
			mean, sd := stat.MeanStdDev(values, nil)
			if math.Abs(mean-want[i]) > 4.5*stat.StdErr(sd, trials) {
				t.Errorf("%s: moment %d is %g, want %g", draw, i+1, mean, want[i])
			}
		}
	}
}

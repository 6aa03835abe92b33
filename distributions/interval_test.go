package distributions_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/swingset/swingset/distributions"
)

func TestCriticalValues(t *testing.T) {
	// From any table of Student's t.
	for df, want := range map[float64]float64{1: 12.706, 2: 4.303, 10: 2.228, 30: 2.042, 120: 1.980, math.Inf(1): 1.960} {
		if got := distributions.Critical(0.95, df); math.Abs(got-want) > 0.0005 {
			t.Errorf("%v degrees: got %v, want %v", df, got, want)
		}
	}
	for _, confidence := range []float64{0.5, 0.95, 0.9999} {
		for _, df := range []float64{99, 100, 1000, 1e5} {
			if got, want := distributions.Critical(confidence, df), (distuv.StudentsT{Sigma: 1, Nu: df}).Quantile((1+confidence)/2); !near(got, want, 1e-7) {
				t.Errorf("%v at %v degrees: got %v, want %v", confidence, df, got, want)
			}
		}
	}
}

// Wilson's bounds are the rates from which the one seen is exactly z standard errors away.
func TestWilsonSolvesTheScoreEquation(t *testing.T) {
	for _, c := range [][2]int64{{81, 263}, {0, 20}, {1, 29}, {1000, 1000}, {3, 1e12}} {
		low, high := distributions.Wilson(c[0], c[1], 0.95)
		n, seen := float64(c[1]), float64(c[0])/float64(c[1])
		for _, p := range []float64{low, high} {
			if !near(math.Abs(seen-p), 1.959963985*math.Sqrt(p*(1-p)/n), 1e-8) || !(low <= seen && seen <= high && low < high) {
				t.Errorf("%v: got %v to %v", c, low, high)
			}
		}
	}
}

// Counts are whole, so the coverage of a rare rate swings about 95% as the rate changes.
func TestWilsonCoversRareRatesOnAverage(t *testing.T) {
	const n, steps = 1000, 200
	mean := 0.0
	for step := range steps {
		rate, coverage := 0.001+0.0001*float64(step), 0.0
		for hits := range int64(100) {
			if low, high := distributions.Wilson(hits, n, 0.95); low <= rate && rate <= high {
				coverage += distuv.Binomial{N: n, P: rate}.Prob(float64(hits))
			}
		}
		if mean += coverage / steps; coverage < 0.9 {
			t.Errorf("a rate of %v is covered %v of the time", rate, coverage)
		}
	}
	if math.Abs(mean-0.95) > 0.005 {
		t.Errorf("mean coverage %v", mean)
	}
}

func draws(n int, draw func() float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = draw()
	}
	return values
}

func coin(r *rand.Rand, p float64) func() float64 {
	return func() float64 { return math.Floor(r.Float64() + p) }
}

func bounds(e distributions.Estimate) (low, high float64) { return e.Low, e.High }

func TestIntervalsCoverTheTruth(t *testing.T) {
	// Of 2,000 runs at 95%, the share covered has a standard error of 0.5%.
	const runs, least, most = 2000, 0.933, 0.967
	for _, c := range []struct {
		name     string
		truth    float64
		cautious bool // it may cover more often
		interval func(r *rand.Rand) (low, high float64)
	}{
		{"mean of 5 normals", 0, false, func(r *rand.Rand) (_, _ float64) { return bounds(numbers(0, draws(5, r.NormFloat64)).Estimate()) }},
		{"mean of a die", 2.5, false, func(r *rand.Rand) (_, _ float64) {
			return bounds(numbers(0, draws(300, func() float64 { return float64(r.IntN(6)) })).Estimate())
		}},
		{"skewed mean", 1, false, func(r *rand.Rand) (_, _ float64) { return bounds(numbers(0, draws(600, r.ExpFloat64)).Estimate()) }},
		{"rate", 0.3, false, func(r *rand.Rand) (_, _ float64) { return bounds(rates(draws(500, coin(r, 0.3))).Estimate()) }},
		{"ratio of related parts", 3.5, false, func(r *rand.Rand) (_, _ float64) {
			seconds := draws(400, func() float64 { return 1 + 2*r.Float64() })
			damage := draws(400, r.ExpFloat64)
			for i, s := range seconds {
				damage[i] += 3 * s
			}
			return bounds(ratios(damage, seconds).Estimate())
		}},
		{"median", math.Ln2, true, func(r *rand.Rand) (_, _ float64) {
			return numbers(0, draws(250, r.ExpFloat64)).QuantileInterval(0.5, 0.95)
		}},
		{"difference under shared luck", -0.05, false, func(r *rand.Rand) (_, _ float64) {
			a, b := sharedLuck(r, 2048, 0.5, 0.55)
			return bounds(distributions.Difference(a, b))
		}},
		{"difference of unequal runs", 0.1, false, func(r *rand.Rand) (_, _ float64) {
			return bounds(distributions.Difference(rates(draws(700, coin(r, 0.5))), rates(draws(1500, coin(r, 0.4)))))
		}},
		{"difference on thin evidence", -0.001, true, func(r *rand.Rand) (_, _ float64) {
			a, b := sharedLuck(r, 1024, 0.5, 0.501)
			return bounds(distributions.Difference(a, b))
		}},
		{"difference of 6 trials", 0, true, func(r *rand.Rand) (_, _ float64) {
			return bounds(distributions.Difference(numbers(0, draws(6, r.NormFloat64)), numbers(0, draws(6, r.NormFloat64))))
		}},
		{"quotient of means", 2, false, func(r *rand.Rand) (_, _ float64) {
			a, b := sharedLuck(r, 1024, 0.6, 0.3)
			return bounds(distributions.Jackknife(func(m []float64) float64 { return m[0] / m[1] }, a, b))
		}},
	} {
		r, covered := rand.New(rand.NewPCG(5, 6)), 0.0
		for range runs {
			if low, high := c.interval(r); low <= c.truth && c.truth <= high {
				covered++
			}
		}
		if t.Logf("%s: %.1f%%", c.name, 100*covered/runs); covered/runs < least || covered/runs > most && !c.cautious {
			t.Errorf("%s: covered %v of the time", c.name, covered/runs)
		}
	}
}

// sharedLuck returns two rates that are decided by the same rolls.
func sharedLuck(r *rand.Rand, n int, p, q float64) (a, b *distributions.Summary) {
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		u := r.Float64()
		x[i], y[i] = math.Floor(u+p), math.Floor(u+q)
	}
	return rates(x), rates(y)
}

func TestSharedLuckCancels(t *testing.T) {
	a, b := sharedLuck(rand.New(rand.NewPCG(7, 8)), 100_000, 0.5, 0.49)
	// The trials differ with chance 0.01, and 64 batches tell an error to about 9%.
	if e := distributions.Difference(a, b); !near(e.StdErr, math.Sqrt(0.01*0.99/100_000), 0.3) || e.Thin {
		t.Errorf("got %+v", e)
	}
}

func TestNoDifferenceSeenIsNotCertainty(t *testing.T) {
	a, b := sharedLuck(rand.New(rand.NewPCG(7, 8)), 1000, 0.5, 0.5)
	// By the rule of three, a difference in 3 trials of 1,000 could have gone unseen.
	if e := distributions.Difference(a, b); e.Value != 0 || !e.Thin || e.High < 0.003 || e.High > 0.005 || e.Low != -e.High {
		t.Errorf("got %+v", e)
	}
}

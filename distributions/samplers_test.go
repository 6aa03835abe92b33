package distributions_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/swingset/swingset/distributions"
)

type stream = distributions.Stream

const samplerDraws = 40_000

// A samplerCase pairs a sampler with its distribution function.
type samplerCase struct {
	draw func(*stream) float64
	cdf  func(float64) float64
}

func weightedCDF(first float64, weights ...float64) func(float64) float64 {
	law := distuv.NewCategorical(weights, nil)
	return func(x float64) float64 { return law.CDF(x - first) }
}

func samplerCases() map[string]samplerCase {
	cases := map[string]samplerCase{
		"Float64": {(*stream).Float64, distuv.UnitUniform.CDF},
		"Uniform": {func(s *stream) float64 { return s.Uniform(-2, 6) }, distuv.Uniform{Min: -2, Max: 6}.CDF},
		"Normal":  {func(s *stream) float64 { return s.Normal(10, 3) }, distuv.Normal{Mu: 10, Sigma: 3}.CDF},
		"Int":     {func(s *stream) float64 { return float64(s.Int(-2, 2)) }, weightedCDF(-2, 1, 1, 1, 1, 1)},
		"Round":   {func(s *stream) float64 { return s.Round(-1.9) }, weightedCDF(-2, 9, 1)},
		"Dice":    {func(s *stream) float64 { return float64(s.Dice(2, 6)) }, weightedCDF(2, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)},
		"Weighted": {
			func(s *stream) float64 { return float64(s.Weighted([]float64{0, 1, 0, 2.5, 4, 0})) },
			weightedCDF(0, 0, 1, 0, 2.5, 4, 0),
		},
		"Chance": {func(s *stream) float64 {
			if s.Chance(0.3) {
				return 1
			}
			return 0
		}, distuv.Bernoulli{P: 0.3}.CDF},
		"Roll": {func(s *stream) float64 {
			var faces [2]int
			s.Roll(faces[:], 3)
			return float64(3*faces[0] + faces[1])
		}, weightedCDF(4, slices.Repeat([]float64{1}, 9)...)},
		"Shuffle": {func(s *stream) float64 {
			items := []byte("abc")
			s.Shuffle(3, func(i, j int) { items[i], items[j] = items[j], items[i] })
			return float64(slices.Index([]string{"abc", "acb", "bac", "bca", "cab", "cba"}, string(items)))
		}, weightedCDF(0, 1, 1, 1, 1, 1, 1)},
	}
	// Both methods, each side of where they meet, mirrored and not.
	for _, law := range []distuv.Binomial{{N: 1, P: 0.5}, {N: 10, P: 0.9}, {N: 59, P: 0.5}, {N: 60, P: 0.5}, {N: 1000, P: 0.031}, {N: 5000, P: 0.8}, {N: 1e6, P: 1e-5}} {
		cases[fmt.Sprint("Binomial ", law.N, law.P)] = samplerCase{func(s *stream) float64 { return float64(s.Binomial(int(law.N), law.P)) }, law.CDF}
	}
	cases["Binomial, nearly Poisson"] = samplerCase{func(s *stream) float64 { return float64(s.Binomial(1e14, 5e-13)) }, distuv.Poisson{Lambda: 50}.CDF}
	cases["Binomial, nearly normal"] = samplerCase{func(s *stream) float64 { return float64(s.Binomial(1e14, 0.5)) }, distuv.Normal{Mu: 5e13, Sigma: 5e6}.CDF}
	return cases
}

// Kolmogorov's distance exceeds 2.3/√n once in 20,000 samples, or less often for whole numbers.
func TestSamplersFitTheirDistributions(t *testing.T) {
	for name, c := range samplerCases() {
		values := make([]float64, samplerDraws)
		for i := range values {
			s := distributions.NewStream(1, int64(i))
			values[i] = c.draw(&s)
		}
		slices.Sort(values)
		distance := 0.0
		for i, v := range values {
			if i == 0 || v != values[i-1] {
				distance = max(distance, math.Abs(float64(i)/samplerDraws-c.cdf(v-1e-9)))
			}
			if i+1 == samplerDraws || v != values[i+1] {
				distance = max(distance, math.Abs(float64(i+1)/samplerDraws-c.cdf(v)))
			}
		}
		if !(distance < 2.3/math.Sqrt(samplerDraws)) {
			t.Errorf("%s is %v from its distribution", name, distance)
		}
	}
}

func TestSamplersAdvanceExactlyOnce(t *testing.T) {
	cases := samplerCases()
	cases["certain"] = samplerCase{draw: func(s *stream) float64 { return float64(s.Binomial(0, 1)) }}
	cases["no dice"] = samplerCase{draw: func(s *stream) float64 { return float64(s.Dice(0, 6)) }}
	for name, c := range cases {
		got, want := distributions.NewStream(1, 0), distributions.NewStream(1, 0)
		c.draw(&got)
		if want.Uint64(); got != want {
			t.Errorf("%s does not advance its stream exactly once", name)
		}
	}
}

func TestNormalQuantileMatchesGonum(t *testing.T) {
	for p := 1e-300; p < 0.5; p *= 1.1 {
		for _, p := range []float64{p, 1 - max(p, 1e-15)} {
			if got, want := distributions.NormalQuantile(p), distuv.UnitNormal.Quantile(p); math.Abs(got-want) > 1e-13*math.Abs(want) {
				t.Fatalf("NormalQuantile(%v) = %v, want %v", p, got, want)
			}
		}
	}
}

// Each pair must be uncorrelated and must fill a 16 × 16 grid evenly.
func TestNeighbouringStreamsAreIndependent(t *testing.T) {
	of := distributions.NewStream
	for name, pair := range map[string]func(i int64) (stream, stream){
		"trials":              func(i int64) (stream, stream) { return of(1, 2*i), of(1, 2*i+1) },
		"trials a block away": func(i int64) (stream, stream) { return of(1, i), of(1, i+1<<16) },
		"seeds 1 and 2":       func(i int64) (stream, stream) { return of(1, i), of(2, i) },
		"successive seeds":    func(i int64) (stream, stream) { return of(uint64(2*i), 0), of(uint64(2*i+1), 0) },
		"seed against trial":  func(i int64) (stream, stream) { return of(1, i+1), of(2, i) },
		"branches":            func(i int64) (stream, stream) { return of(1, i).Branch(0), of(1, i).Branch(1) },
		"branch and root":     func(i int64) (stream, stream) { return of(1, i), of(1, i).Branch(0) },
		"branch against trial": func(i int64) (stream, stream) {
			return of(1, i+1).Branch(0), of(1, i).Branch(1)
		},
		"successive draws": func(i int64) (stream, stream) {
			s := of(1, i)
			s.Uint64()
			return of(1, i), s
		},
		"expansion and parent": func(i int64) (stream, stream) {
			s := of(1, i)
			return of(1, i), s.Expand()
		},
	} {
		x, y, counts := make([]float64, samplerDraws), make([]float64, samplerDraws), make([]float64, 256)
		for i := range x {
			a, b := pair(int64(i))
			x[i], y[i] = a.Float64(), b.Float64()
			counts[int(x[i]*16)*16+int(y[i]*16)]++
		}
		r := stat.Correlation(x, y, nil)
		p := distuv.ChiSquared{K: 255}.Survival(stat.ChiSquare(counts, slices.Repeat([]float64{samplerDraws / 256.0}, 256)))
		if math.Abs(r) > 4/math.Sqrt(samplerDraws) || p < 1e-4 || p > 1-1e-4 {
			t.Errorf("%s: correlation %v, and p = %v for evenness", name, r, p)
		}
	}
}

func TestSeedsShareNoTrials(t *testing.T) {
	seen := map[stream]bool{}
	for seed := range uint64(100) {
		for trial := range int64(1000) {
			seen[distributions.NewStream(seed, trial)] = true
		}
	}
	if len(seen) != 100_000 {
		t.Errorf("only %d distinct streams", len(seen))
	}
}

// Scaled from 52 bits, 33.85% of the values below 3 × 2^46 would be multiples of 3.
func TestAWideRangeFavoursNoValue(t *testing.T) {
	const draws = 2_000_000
	for divisor, n := range map[int]int{3: 3 << 46, 5: 5 << 45, 7: 7 << 45} {
		s, multiples := distributions.NewStream(1, 0), 0.0
		for range draws {
			if s.Int(0, n-1)%divisor == 0 {
				multiples++
			}
		}
		want := 1 / float64(divisor)
		if got := multiples / draws; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/draws) {
			t.Errorf("%v of the values are multiples of %d", got, divisor)
		}
	}
}

func TestRangesThatWereEvenKeepTheirValues(t *testing.T) {
	for _, n := range []int{6, 1e12, 1 << 40, 1 << 44, 1 << 48} {
		s, twin := distributions.NewStream(1, 0), distributions.NewStream(1, 0)
		for range 1000 {
			if got, want := s.Int(0, n-1), int(twin.Float64()*float64(n)); got != want {
				t.Fatalf("under %d, got %d, want %d", n, got, want)
			}
		}
	}
}

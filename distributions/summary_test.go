package distributions_test

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/swingset/swingset/distributions"
)

// shapes are the kinds of data that take different paths through an accumulator.
var shapes = map[string]func(r *rand.Rand) float64{
	"constant":  func(*rand.Rand) float64 { return 7 },
	"dice":      func(r *rand.Rand) float64 { return float64(r.IntN(6) + r.IntN(6) - 4) },
	"wide":      func(r *rand.Rand) float64 { return float64(r.IntN(60_000)) },
	"sparse":    func(r *rand.Rand) float64 { return float64(r.IntN(900)) * 1e9 },
	"near 2^31": func(r *rand.Rand) float64 { return float64(1<<31 - 5 + r.IntN(8)) },
	"far":       func(r *rand.Rand) float64 { return float64(-2e9 + r.IntN(50)) },
	"ticks":     func(r *rand.Rand) float64 { return float64(r.IntN(40)) * 1.25 },
	"tenths":    func(r *rand.Rand) float64 { return float64(r.IntN(200)-50) / 10 },
	"256 or so": func(r *rand.Rand) float64 { return float64(r.IntN(257)) / 3 },
	"normal":    func(r *rand.Rand) float64 { return r.NormFloat64() },
	"offset":    func(r *rand.Rand) float64 { return 1e12 + r.Float64() },
	"any size":  func(r *rand.Rand) float64 { return math.Ldexp(r.Float64()-0.5, r.IntN(1800)-900) },
	"rare half": func(r *rand.Rand) float64 { return float64(r.IntN(20)) + float64(r.IntN(2000)/1999)/2 },
	"rare huge": func(r *rand.Rand) float64 { return float64(r.IntN(1000)/999) * 1e18 },
	"tiny":      func(r *rand.Rand) float64 { return math.Ldexp(r.Float64(), -400-r.IntN(3)*20) },
	"huge":      func(r *rand.Rand) float64 { return math.Ldexp(r.Float64(), 380+r.IntN(2000)/1990*59) },
	"rare dust": func(r *rand.Rand) float64 { return math.Ldexp(r.Float64(), -200*(r.IntN(600)/599)) },
	"limb edge": func(r *rand.Rand) float64 { return float64(1-2*r.IntN(2)) * (1<<21 - 0.5*float64(r.IntN(3))) },
	"coin":      func(r *rand.Rand) float64 { return float64(r.IntN(2)) },
	"or zero":   func(r *rand.Rand) float64 { return max(r.NormFloat64(), 0) },
}

// sample draws n values, of which a share are missing.
func sample(shape func(*rand.Rand) float64, n int, missing float64) []float64 {
	r, values := rand.New(rand.NewPCG(uint64(n), 1)), make([]float64, n)
	for i := range values {
		if values[i] = shape(r); r.Float64() < missing {
			values[i] = math.NaN()
		}
	}
	return values
}

func numbers(first int64, values []float64) *distributions.Summary {
	var a distributions.Accumulator
	a.AddNumbers(first, values)
	return a.Finish()
}

func rates(values []float64) *distributions.Summary {
	var a distributions.Accumulator
	a.AddRates(0, values)
	return a.Finish()
}

func ratios(numerators, denominators []float64) *distributions.Summary {
	var a distributions.Accumulator
	a.AddRatios(0, numerators, denominators)
	return a.Finish()
}

func near(got, want, relative float64) bool {
	return math.Abs(got-want) <= relative*math.Abs(want) || math.IsNaN(got) && math.IsNaN(want)
}

func long(v float64) *big.Float { return new(big.Float).SetPrec(4500).SetFloat64(v) }

func short(x *big.Float) float64 {
	v, _ := x.Float64()
	return v
}

// The reference takes two passes in 4,500-bit arithmetic, and sorts.
func TestNumbersAgainstAPlainCalculation(t *testing.T) {
	const first = 1_000_003
	for name, shape := range shapes {
		for _, missing := range []float64{0, 0.3} {
			values := sample(shape, 3001, missing)
			s, sorted := numbers(first, values), slices.DeleteFunc(slices.Sorted(slices.Values(values)), math.IsNaN)
			n, total, squares := float64(len(sorted)), long(0), long(0)
			for _, v := range sorted {
				total.Add(total, long(v))
			}
			mean := long(0).Quo(total, long(n))
			for _, v := range sorted {
				deviation := long(0).Sub(long(v), mean)
				squares.Add(squares, deviation.Mul(deviation, deviation))
			}
			sd := short(squares.Sqrt(squares.Quo(squares, long(n-1))))
			if s.N() != int64(n) || s.Mean() != short(mean) || !near(s.SD(), sd, 1e-15) {
				t.Errorf("%s: n %d, mean %v, sd %v; want %v, %v, %v", name, s.N(), s.Mean(), s.SD(), n, short(mean), sd)
			}
			low, high := sorted[0], sorted[len(sorted)-1]
			if s.Min() != low || s.Max() != high || s.MinTrial() != first+int64(slices.Index(values, low)) || s.MaxTrial() != first+int64(slices.Index(values, high)) {
				t.Errorf("%s: %v in trial %d to %v in trial %d", name, s.Min(), s.MinTrial(), s.Max(), s.MaxTrial())
			}
			if s.Batches() != batchTotals(first, values) {
				t.Errorf("%s: the batch totals differ", name)
			}
			checkQuantiles(t, name, s, sorted)
		}
	}
}

// Few values are sorted, and more are counted in a table.
func TestQuantilesOfSmallCells(t *testing.T) {
	for name, shape := range shapes {
		for _, n := range []int{2, 64, 256, 257, 1024, 1025} {
			values := sample(shape, n, 0)
			checkQuantiles(t, name, numbers(0, values), slices.Sorted(slices.Values(values)))
		}
	}
}

func batchTotals(first int, values []float64) (b distributions.Batches) {
	var totals [distributions.BatchCount]big.Float
	for i, v := range values {
		if batch := (first + i) / 8 % 64; !math.IsNaN(v) {
			totals[batch].Add(&totals[batch], long(v))
			b.Numerators[batch] = short(&totals[batch])
			b.Denominators[batch]++
		}
	}
	return b
}

func checkQuantiles(t *testing.T, name string, s *distributions.Summary, sorted []float64) {
	t.Helper()
	distinct, limit := len(slices.Compact(slices.Clone(sorted))), 65_536
	if slices.ContainsFunc(sorted, func(v float64) bool { return v != math.Trunc(v) || math.Abs(v) > 1<<53 }) {
		limit = 256
	}
	tolerance := 0.0
	if distinct > limit {
		tolerance = 0.005
	}
	if s.Exact() != (distinct <= limit) {
		t.Errorf("%s: exact is %v with %d distinct values", name, s.Exact(), distinct)
	}
	for percent := 0; percent <= 100; percent++ {
		want := sorted[max((percent*len(sorted)+99)/100, 1)-1]
		if got := s.Quantile(float64(percent) / 100); !near(got, want, tolerance) {
			t.Errorf("%s: p%d is %v, want %v", name, percent, got, want)
		}
	}
	for _, bin := range s.Bins() {
		if bin.Count > int64(len(sorted)) || sorted[0] < bin.Low || sorted[bin.Count-1] > bin.High {
			t.Fatalf("%s: the bin %v does not hold the next values", name, bin)
		}
		sorted = sorted[bin.Count:]
	}
	if len(sorted) > 0 {
		t.Errorf("%s: %d values are in no bin", name, len(sorted))
	}
}

func TestWholeNumbersAreExactUpTo65536Values(t *testing.T) {
	for _, step := range []float64{1, 1001} {
		for _, distinct := range []int{65_536, 65_537} {
			sorted := make([]float64, distinct)
			for i := range sorted {
				sorted[i] = float64(i-100) * step
			}
			values := slices.Clone(sorted)
			rand.New(rand.NewPCG(1, 1)).Shuffle(distinct, func(i, k int) { values[i], values[k] = values[k], values[i] })
			checkQuantiles(t, "at once", numbers(0, values), sorted)
			checkQuantiles(t, "merged", distributions.Merge(numbers(0, values[:30_000]), numbers(30_000, values[30_000:])), sorted)
		}
	}
}

func TestQuantilesAtTheEdgeOfARank(t *testing.T) {
	values := make([]float64, 100)
	for i := range values {
		values[i] = float64(i + 1)
	}
	checkQuantiles(t, "1 to 100", numbers(0, values), values)
}

func TestNoSplitChangesABit(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var a distributions.Accumulator // reused, as a worker's is
	for name, shape := range shapes {
		for kind := range 4 {
			const n = 70_001
			values, others := sample(shape, n, 0.1*float64(len(name)%2)), sample(shapes["dice"], n+1, 0)
			for i, v := range values {
				if kind >= 2 && !math.IsNaN(v) {
					values[i] = float64(math.Float64bits(v) % 7 % uint64(kind))
				}
			}
			add := func(from, to int) {
				switch kind {
				case 0:
					a.AddNumbers(int64(from), values[from:to])
				case 1:
					a.AddRatios(int64(from), values[from:to], others[from:to])
				case 2:
					a.AddRates(int64(from), values[from:to])
				case 3:
					a.AddLabels(int64(from), values[from:to], []string{"b", "a", "c", "unused"})
				}
			}
			add(0, n)
			whole, merged := a.Finish(), new(distributions.Summary)
			var pieces []*distributions.Summary
			for from := 0; from < n; {
				to := min(from+1+r.IntN(1<<r.IntN(16)), n)
				if add(from, to); r.IntN(3) == 0 || to == n {
					pieces = append(pieces, a.Finish())
				}
				from = to
			}
			for _, i := range r.Perm(len(pieces)) {
				merged = distributions.Merge(merged, reread(t, pieces[i]))
			}
			if !bytes.Equal(packed(merged), packed(whole)) || !near(merged.Mean(), whole.Mean(), 0) || !near(merged.Estimate().Low, whole.Estimate().Low, 0) && !math.IsInf(whole.Estimate().Low, 0) {
				t.Errorf("%s, kind %d: %v in pieces, %v at once", name, kind, merged.Estimate(), whole.Estimate())
			}
		}
	}
}

func packed(s *distributions.Summary) []byte {
	b, _ := s.AppendBinary(nil)
	return b
}

func reread(t *testing.T, s *distributions.Summary) *distributions.Summary {
	t.Helper()
	again := new(distributions.Summary)
	if err := again.UnmarshalBinary(packed(s)); err != nil {
		t.Fatal(err)
	}
	return again
}

func TestMemoryDoesNotGrowWithTrials(t *testing.T) {
	few, many := numbers(0, sample(shapes["normal"], 50_000, 0)), numbers(0, sample(shapes["normal"], 1_000_000, 0))
	if a, b := len(packed(few)), len(packed(many)); b > 2*a {
		t.Errorf("%d bytes, and %d for twenty times the trials", a, b)
	}
}

func TestFewOrNoValues(t *testing.T) {
	none, one := numbers(0, []float64{math.NaN()}), numbers(5, []float64{math.NaN(), 2.5})
	for _, v := range []float64{none.Mean(), none.Min(), none.Quantile(0.5), none.Estimate().High, one.SD(), one.Estimate().Low} {
		if !math.IsNaN(v) {
			t.Errorf("got %v where nothing can be told", v)
		}
	}
	if none.N() != 0 || none.MaxTrial() != -1 || one.Mean() != 2.5 || one.FirstTrial() != 6 || one.Quantile(0.99) != 2.5 {
		t.Errorf("got %+v and %+v", none, one)
	}
}

func TestRatiosAreTotalOverTotal(t *testing.T) {
	s := ratios([]float64{10, 30, math.NaN(), 5}, []float64{1, 4, 99, 0})
	// r = 45/5, the residuals x − r y are 1, −6 and 5, and the error is √(3 × 62 / 2) / 5.
	if e := s.Estimate(); s.N() != 3 || e.Value != 9 || !near(e.StdErr, math.Sqrt(93)/5, 1e-15) || s.Min() != 7.5 || s.MaxTrial() != 0 {
		t.Errorf("got %+v from %v to %v", e, s.Min(), s.Max())
	}
	if s := ratios([]float64{1, 2}, []float64{0, 0}); !math.IsNaN(s.Mean()) {
		t.Errorf("3 over 0 is %v", s.Mean())
	}
}

func TestRatiosAgainstAPlainCalculation(t *testing.T) {
	for _, pair := range [][2]string{{"wide", "dice"}, {"dice", "ticks"}, {"normal", "tenths"}, {"far", "near 2^31"}, {"rare dust", "normal"}, {"limb edge", "rare dust"}, {"or zero", "rare half"}} {
		x, y := sample(shapes[pair[0]], 3000, 0.1), sample(shapes[pair[1]], 3001, 0)[:3000]
		top, bottom, squares, n := long(0), long(0), long(0), 0.0
		var quotients []float64
		for i := range x {
			if math.IsNaN(x[i]) {
				continue
			}
			top, bottom, n = top.Add(top, long(x[i])), bottom.Add(bottom, long(y[i])), n+1
			if y[i] != 0 {
				quotients = append(quotients, x[i]/y[i])
			}
		}
		ratio := long(0).Quo(top, bottom)
		for i := range x {
			if !math.IsNaN(x[i]) {
				residual := long(0).Sub(long(x[i]), long(0).Mul(ratio, long(y[i])))
				squares.Add(squares, residual.Mul(residual, residual))
			}
		}
		s, stdErr := ratios(x, y), math.Sqrt(short(squares)*n/(n-1))/math.Abs(short(bottom))
		if e := s.Estimate(); e.Value != short(ratio) || !near(e.StdErr, stdErr, 1e-14) {
			t.Errorf("%v: %v with error %v, want %v and %v", pair, e.Value, e.StdErr, short(ratio), stdErr)
		}
		checkQuantiles(t, pair[0], s, slices.Sorted(slices.Values(quotients)))
	}
}

func TestALabelsShareIsARate(t *testing.T) {
	checkShares(t, []string{"win", "loss", "draw", "never"})
	checkShares(t, []string{"1", "2", "3", "4", "5", "6", "7", "8", "9", "never"})
}

func checkShares(t *testing.T, names []string) {
	indexes := sample(func(r *rand.Rand) float64 { return float64(r.IntN(len(names) - 1)) }, 5003, 0.2)
	var a distributions.Accumulator
	a.AddLabels(0, indexes, names)
	label := a.Finish()
	for index, name := range names {
		hits := slices.Clone(indexes)
		for i, v := range hits {
			hits[i] = 1 - min(math.Abs(v-float64(index)), 1)
		}
		if got, want := label.Share(name), rates(hits); !bytes.Equal(packed(got), packed(want)) {
			t.Errorf("%s: got %+v, want %+v", name, got.Estimate(), want.Estimate())
		}
	}
}

func FuzzDamagedSummary(f *testing.F) {
	var a distributions.Accumulator
	a.AddLabels(0, []float64{0, 1}, []string{"a", "b"})
	for _, s := range []*distributions.Summary{a.Finish(), rates([]float64{0, 1}), numbers(0, sample(shapes["normal"], 20, 0)), ratios([]float64{0.1, 2}, []float64{3, 4})} {
		f.Add(packed(s))
		f.Add(packed(s)[:100])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var s distributions.Summary
		if s.UnmarshalBinary(data) != nil {
			return
		}
		s.Quantiles(0.5)
		s.Bins()
		s.Share("a").Estimate()
		distributions.Difference(&s, &s)
		if !bytes.Equal(packed(&s), data) {
			t.Error("it reads back differently")
		}
	})
}

func BenchmarkAdd(b *testing.B) {
	const n = 8192
	dice, ticks, normal := sample(shapes["dice"], n, 0), sample(shapes["ticks"], n, 0), sample(shapes["normal"], n, 0)
	gaps, tenths, wide := sample(shapes["dice"], n, 0.4), sample(shapes["tenths"], n, 0), sample(shapes["wide"], n, 0)
	coin := sample(func(r *rand.Rand) float64 { return float64(r.IntN(2)) }, n, 0)
	for _, c := range []struct {
		name string
		add  func(a *distributions.Accumulator, first int64)
	}{
		{"whole", func(a *distributions.Accumulator, first int64) { a.AddNumbers(first, dice) }},
		{"missing", func(a *distributions.Accumulator, first int64) { a.AddNumbers(first, gaps) }},
		{"rate", func(a *distributions.Accumulator, first int64) { a.AddRates(first, coin) }},
		{"label", func(a *distributions.Accumulator, first int64) { a.AddLabels(first, coin, []string{"a", "b"}) }},
		{"ticks", func(a *distributions.Accumulator, first int64) { a.AddNumbers(first, ticks) }},
		{"tenths", func(a *distributions.Accumulator, first int64) { a.AddNumbers(first, tenths) }},
		{"normal", func(a *distributions.Accumulator, first int64) { a.AddNumbers(first, normal) }},
		{"ratio", func(a *distributions.Accumulator, first int64) { a.AddRatios(first, wide, ticks) }},
		{"dps", func(a *distributions.Accumulator, first int64) { a.AddRatios(first, dice, coin) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var a distributions.Accumulator
			for first := int64(0); b.Loop(); first += n {
				c.add(&a, first)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/value")
		})
	}
}

// Few labels are counted in packed bytes, which a long call with one common label would overflow.
func TestLabelsAreCountedWhateverTheirNumber(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, labels := range []int{1, 2, 9, 16, 17} {
		names, want := make([]string, labels), make([]float64, labels)
		for i := range names {
			names[i] = fmt.Sprint("label ", i)
		}
		indexes, present := make([]float64, 50_001), 0.0
		for i := range indexes {
			if r.IntN(50) == 0 {
				indexes[i] = math.NaN()
				continue
			}
			index := min(r.IntN(20*labels), labels-1)
			indexes[i] = float64(index)
			want[index]++
			present++
		}
		var a distributions.Accumulator
		a.AddLabels(3, indexes, names)
		summary := a.Finish()
		for i, name := range names {
			if got := summary.Share(name).Mean(); got != want[i]/present {
				t.Errorf("%s of %d has a share of %v, not %v", name, labels, got, want[i]/present)
			}
		}
	}
}

package page

import (
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
)

// mostBins is about the most bars in a histogram.
const mostBins = 80

// A bar counts the trials from first to last, and is drawn from left to right.
type bar struct {
	first, last, left, right float64
	count                    float64 // or, of an exact summary, their probability
}

// A bin is a [distributions.Bin], or one value of an exact summary with its probability.
type bin struct{ Low, High, Count float64 }

func binsOf(s *distributions.Summary) (bins []bin) {
	for _, b := range s.Bins() {
		bins = append(bins, bin{b.Low, b.High, float64(b.Count)})
	}
	return bins
}

func (b bar) name() string {
	if b.first == b.last {
		return digits.Number(b.first)
	}
	return digits.Number(b.first) + " to " + digits.Number(b.last)
}

// binned returns a summary's histogram: a bar for each value if they are few, and otherwise
// bars of one round width. With whole numbers, each bar then spans equally many.
func binned(s *distributions.Summary) []bar {
	bins, lowest, highest := binsOf(s), s.Min(), s.Max()
	if s.Law() != nil {
		bins = bodyOf(s.Law())
		lowest, highest = bins[0].Low, bins[len(bins)-1].High
	}
	extent := highest - lowest
	if s.Exact() && (len(bins) <= mostBins/2 || extent <= mostBins*leastGap(bins)) || !answer.Finite(extent) || extent == 0 {
		return barForEach(bins, s.Whole())
	}
	// Bars that are a multiple of the values' spacing hold equally many values, and so show no false comb.
	spacing, least := commonSpacing(s, bins), extent/mostBins
	for _, b := range bins {
		least = max(least, b.High-b.Low) // the summary knows no finer
	}
	width := roundWidth(least)
	start := math.Floor(lowest/width) * width
	if spacing > 0 {
		width = spacing * roundWidth(max(1, least/spacing))
		start = lowest - spacing*math.Floor((lowest-math.Floor(lowest/width)*width)/spacing+1e-6)
	}
	bars := make([]bar, int((highest+spacing/2-start)/width)+1)
	for i := range bars {
		first := start + float64(i)*width
		bars[i] = bar{first: first, last: first + width - spacing, left: first - spacing/2, right: first + width - spacing/2}
	}
	for _, b := range bins {
		pour(bars, b, spacing)
	}
	return bars
}

// pour shares a bin's count among the bars that it overlaps, in proportion.
func pour(bars []bar, b bin, spacing float64) {
	low, high := b.Low-spacing/2, b.High+spacing/2
	place := func(x float64) int {
		return min(max(int((x-bars[0].left)/(bars[0].right-bars[0].left)+1e-9), 0), len(bars)-1)
	}
	poured, last := 0.0, place(b.High)
	for i := place(b.Low); i < last; i++ {
		upTo := max(poured, math.Round(b.Count*min(1, (bars[i].right-low)/(high-low))))
		bars[i].count, poured = bars[i].count+upTo-poured, upTo
	}
	bars[last].count += b.Count - poured
}

func barForEach(bins []bin, whole bool) []bar {
	width := leastGap(bins)
	switch extent := bins[len(bins)-1].High - bins[0].Low; {
	case len(bins) == 1 && whole:
		width = 1
	case len(bins) == 1:
		width = math.Abs(bins[0].Low) / 20
	case !whole || width > 1:
		width = min(width, extent/20) // a wide bar would claim values that never came up
	}
	bars := make([]bar, len(bins))
	for i, b := range bins {
		bars[i] = bar{b.Low, b.High, b.Low - width/2, b.High + width/2, b.Count}
	}
	return bars
}

func leastGap(bins []bin) float64 {
	gap := math.Inf(1)
	for i := 1; i < len(bins); i++ {
		gap = min(gap, bins[i].Low-bins[i-1].Low)
	}
	return gap
}

// commonSpacing returns a length of which every gap between values is a multiple, or 0 if it sees none.
func commonSpacing(s *distributions.Summary, bins []bin) float64 {
	if gap := leastGap(bins); s.Exact() && !slices.ContainsFunc(bins, func(b bin) bool {
		return math.Abs(math.Remainder(b.Low-bins[0].Low, gap)) > gap*1e-6
	}) {
		return gap
	}
	if s.Whole() {
		return 1
	}
	return 0
}

// roundWidth returns the first of 1, 2, 5, 10, 20, … or their tenths that reaches least.
func roundWidth(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, lead := range []float64{1, 2, 5} {
		if lead*power >= least {
			return lead * power
		}
	}
	return 10 * power
}

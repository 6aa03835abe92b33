package distributions

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// A Law is the distribution of a metric, worked out and not sampled. What is not known is NaN.
type Law struct {
	// Present is the probability that a trial has a value. All that follows is given that it has one.
	Present float64
	// Low and High bound the true mean, allowing for rounding and for trials too unlikely to follow.
	Mean, Low, High float64
	SD, Min, Max    float64
	// Points lists the values in rising order. Tail is the probability of those that it leaves out, none of which is below TailFrom.
	Points         []Point
	Tail, TailFrom float64
	// Labels has a label's values, in sorted order.
	Labels []LabelShare
}

// A Point is one value of a [Law].
type Point struct{ Value, Probability float64 }

// A LabelShare is the probability of one value of a label, with its bounds.
type LabelShare struct {
	Text             string
	Share, Low, High float64
}

// Summary returns the law as a summary, which counts as one trial that holds every outcome.
// It has no batches or bins, and cannot be merged. The law must not change afterwards.
func (l *Law) Summary() *Summary {
	s := &Summary{kind: numberKind, n: 1, mean: l.Mean, sd: l.SD, extremes: extremes{min: l.Min, max: l.Max}, law: l}
	hasFraction := func(p Point) bool { return !isWhole(p.Value) }
	s.form.fractional = slices.ContainsFunc(l.Points, hasFraction)
	return s
}

// Law returns what the summary was made from, or nil if it is of sampled trials. It is read-only.
func (s *Summary) Law() *Law { return s.law }

func (l *Law) estimate() Estimate {
	return Estimate{Value: l.Mean, Low: l.Low, High: l.High, DF: math.Inf(1), Exact: true}
}

// share returns the law of whether a label takes one value.
func (l *Law) share(text string) *Law {
	var own LabelShare
	at, found := slices.BinarySearchFunc(l.Labels, text, func(s LabelShare, text string) int { return strings.Compare(s.Text, text) })
	if found {
		own = l.Labels[at]
	} else {
		own.High = l.Tail
	}
	rate := &Law{Present: l.Present, Mean: own.Share, Low: own.Low, High: own.High, SD: math.Sqrt(max(own.Share*(1-own.Share), 0))}
	if !found || len(l.Labels) > 1 {
		rate.Points = append(rate.Points, Point{0, 1 - own.Share})
		nearlyOne := math.Nextafter(1, 0) // the others may be too unlikely to show in a float
		rate.Mean, rate.Low, rate.High = min(rate.Mean, nearlyOne), min(rate.Low, nearlyOne), min(rate.High, nearlyOne)
	}
	if found {
		rate.Points = append(rate.Points, Point{1, own.Share})
	}
	rate.Min, rate.Max = rate.Points[0].Value, rate.Points[len(rate.Points)-1].Value
	return rate
}

// zeros returns the law of a number that is 0 wherever l has a value.
func (l *Law) zeros() *Law { return &Law{Present: l.Present, Points: []Point{{0, 1}}} }

// quantile bounds the least value whose cumulative probability reaches level. The ends differ only if the tail could move it.
func (l *Law) quantile(level float64) (low, high float64) {
	const rounding = 1e-12 // so that a half, added up from parts, is a half
	goal := level * (1 - rounding)
	tail := l.Tail
	if tail <= level*rounding {
		tail = 0
	}
	// The quantile is lowest if the whole tail lies at TailFrom, and highest if it lies above every point.
	low, high = math.Inf(1), math.Inf(1)
	below := 0.0
	for _, p := range l.Points {
		if tail > 0 && below+tail >= goal {
			low = min(low, l.TailFrom)
		}
		below += p.Probability
		if below+tail >= goal {
			low = min(low, max(p.Value, l.TailFrom))
		}
		if below >= goal {
			return min(low, p.Value), p.Value
		}
	}
	if len(l.Points) == 0 && tail == 0 {
		return math.NaN(), math.NaN()
	}
	return min(low, l.TailFrom), high
}

// quantiles returns the quantile at each level, or NaN where the tail hides it.
func (l *Law) quantiles(levels []float64) []float64 {
	quantiles := make([]float64, len(levels))
	for i, level := range levels {
		low, high := l.quantile(level)
		quantiles[i] = high
		if low != high || math.IsInf(high, 0) {
			quantiles[i] = math.NaN()
		}
	}
	return quantiles
}

// propagate bounds a smooth function of exact means, by adding up how far each one's bounds move it.
func propagate(f func(means []float64) float64, of []*Summary) Estimate {
	means := make([]float64, len(of))
	for i, s := range of {
		means[i] = s.Mean()
	}
	value := f(means)
	e := Estimate{Value: value, Low: value, High: value, DF: math.Inf(1), Exact: true}
	for i, s := range of {
		own := s.Estimate()
		means[i] = own.Low
		atLow := f(means) - value
		means[i] = own.High
		atHigh := f(means) - value
		means[i] = own.Value
		e.Low += min(atLow, atHigh, 0)
		e.High += max(atLow, atHigh, 0)
	}
	return e
}

// A law is stored as lawMark, which no tally starts with; its figures; the number of its points and then
// those; and each label's text and figures. Counts and lengths are varints, and floats are 8 bytes, little-endian.
const lawMark = 0x80

func (l *Law) figures() []*float64 {
	return []*float64{&l.Present, &l.Mean, &l.Low, &l.High, &l.SD, &l.Min, &l.Max, &l.Tail, &l.TailFrom}
}

func appendFloats(b []byte, values ...float64) []byte {
	for _, v := range values {
		if math.IsNaN(v) {
			v = math.NaN() // NaNs have many bit patterns, and a file should have one
		}
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
	}
	return b
}

func (l *Law) pack(b []byte) []byte {
	b = append(b, lawMark)
	for _, figure := range l.figures() {
		b = appendFloats(b, *figure)
	}
	b = binary.AppendUvarint(b, uint64(len(l.Points)))
	for _, p := range l.Points {
		b = appendFloats(b, p.Value, p.Probability)
	}
	for _, label := range l.Labels {
		b = append(binary.AppendUvarint(b, uint64(len(label.Text))), label.Text...)
		b = appendFloats(b, label.Share, label.Low, label.High)
	}
	return b
}

func (s *Summary) unpackLaw(data []byte) error {
	l, u := new(Law), unpacker{rest: data[1:]}
	for _, figure := range l.figures() {
		*figure = u.float()
	}
	for left := u.count(); left > 0 && !u.failed; left-- {
		l.Points = append(l.Points, Point{u.float(), u.float()})
	}
	for len(u.rest) > 0 && !u.failed {
		l.Labels = append(l.Labels, LabelShare{string(u.bytes(u.count())), u.float(), u.float(), u.float()})
	}
	if u.failed {
		return errDamaged
	}
	*s = *l.Summary()
	return nil
}

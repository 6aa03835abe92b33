package plots

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// An Axis says what a direction measures.
type Axis struct {
	Title   string
	Percent bool      // 0.25 reads 25%
	Whole   bool      // ticks fall on whole numbers
	Log     bool      // ignored unless every value is positive
	Include []float64 // values that the range must reach, besides the data
}

// A span is a range of values. The zero value is empty.
type span struct {
	lo, hi float64
	filled bool
}

// known reports whether values can be drawn: none is NaN, or too large to subtract.
func known(values ...float64) bool {
	for _, v := range values {
		if !(math.Abs(v) < 1e300) {
			return false
		}
	}
	return true
}

func (s *span) add(values ...float64) {
	for _, v := range values {
		switch {
		case !known(v):
		case s.filled:
			s.lo, s.hi = min(s.lo, v), max(s.hi, v)
		default:
			*s = span{v, v, true}
		}
	}
}

// A scale is an axis with its range.
type scale struct {
	Axis
	span
}

// over returns the axis stretched over data, with a share of its length to spare
// at each end. The spare room never crosses zero, nor 100%.
func (a Axis) over(data span, spare float64) scale {
	data.add(a.Include...)
	a.Log = a.Log && data.lo > 0 && data.hi > data.lo
	if a.Log {
		room := math.Pow(data.hi/data.lo, spare)
		return scale{a, span{data.lo / room, data.hi * room, true}}
	}
	room := (data.hi - data.lo) * spare
	if size := max(math.Abs(data.lo), math.Abs(data.hi)); data.hi-data.lo <= max(1e-11*size, 1e-290) {
		room = a.roomAroundConstant(size)
	}
	s := span{data.lo - room, data.hi + room, true}
	if data.lo >= 0 {
		s.lo = max(s.lo, 0)
	}
	if a.Percent && data.hi <= 1 {
		s.hi = min(s.hi, 1)
	}
	return scale{a, s}
}

func (a Axis) roomAroundConstant(size float64) float64 {
	switch {
	case a.Percent:
		return max(0.1, size/10)
	case a.Whole || size < 1e-280:
		return max(1, size/10)
	}
	return size / 10
}

// ticks returns round values whose labels fit side by side along length.
func (s scale) ticks(length vg.Length, horizontal bool) []plot.Tick {
	gap := vg.Length(42)
	if horizontal {
		gap = 64
	}
	for count := max(2, float64(length/gap)); ; count *= 0.8 {
		ticks := s.roundTicks(count)
		if !horizontal || len(ticks) <= 2 || vg.Length(len(ticks))*(widest(tickFont, labels(ticks))+10) <= length {
			return ticks
		}
	}
}

func (s scale) roundTicks(count float64) []plot.Tick {
	if s.Log && s.hi/s.lo >= 10 {
		return s.logTicks(count)
	}
	rough := (s.hi - s.lo) / count
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	switch lead := rough / step; {
	case lead > 7:
		step *= 10
	case lead > 3.2:
		step *= 5
	case lead > 1.4:
		step *= 2
	}
	if s.Whole {
		step = max(step, 1)
	}
	var ticks []plot.Tick
	for i := math.Ceil(s.lo/step - 1e-9); i <= s.hi/step+1e-9; i++ {
		ticks = append(ticks, plot.Tick{Value: min(max(i*step, s.lo), s.hi), Label: s.label(i*step, step)})
	}
	return ticks
}

func (s scale) logTicks(count float64) []plot.Tick {
	decades := math.Log10(s.hi) - math.Log10(s.lo)
	leads := []float64{1}
	if 3*decades <= count+2 {
		leads = []float64{1, 2, 5}
	}
	var ticks []plot.Tick
	for power := math.Floor(math.Log10(s.lo)); power <= math.Log10(s.hi)+1e-9; power += math.Ceil(decades / count) {
		for _, lead := range leads {
			if v := lead * math.Pow(10, power); v >= s.lo && v <= s.hi {
				ticks = append(ticks, plot.Tick{Value: v, Label: s.label(v, v)})
			}
		}
	}
	return ticks
}

// label writes v with as many decimals as the step between ticks has.
func (s scale) label(v, step float64) string {
	unit := ""
	switch {
	case s.Percent:
		v, step, unit = v*100, step*100, "%"
	case step >= 1e12:
	case step >= 1e6 || step >= 1e5 && !s.Log && max(-s.lo, s.hi) >= 1e6:
		v, step, unit = v/1e6, step/1e6, "M"
	}
	decimals := max(0, int(-math.Floor(math.Log10(step)+1e-9)))
	var digits string
	switch size := math.Abs(v); {
	case size < step/1e6 && s.Percent:
		return "0%"
	case size < step/1e6:
		return "0"
	case step >= 1e12 || decimals > 7 && size < 1e-4:
		digits = strconv.FormatFloat(size, 'g', 2+int(math.Log10(size/step)), 64)
	default:
		digits = groupThousands(strconv.FormatFloat(size, 'f', decimals, 64))
	}
	if v < 0 {
		return "−" + digits + unit
	}
	return digits + unit
}

func groupThousands(digits string) string {
	whole, _, _ := strings.Cut(digits, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func labels(ticks []plot.Tick) []string {
	texts := make([]string, len(ticks))
	for i, tick := range ticks {
		texts[i] = tick.Label
	}
	return texts
}

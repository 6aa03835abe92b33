package distributions

import "math"

// The kernels work on whole runs of 8 trials, and lanes has an entry for each run.
// All their arithmetic is exact but the quotient, so any version gives the same bits.

// A lanes holds one batch's total in four parts, as a vector register does.
type lanes [4]float64

func (l *lanes) sum() int64 { return int64(l[0] + l[1] + l[2] + l[3]) }

// rounder, added and then taken away, rounds a number under 2^51 to a whole one.
const rounder = 3 << 51

// scanGo copies values to clean with 0 for NaN, counts the others by run, and
// returns their extremes and their number.
func scanGo(values, clean []float64, counts []lanes) (low, high, present float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for run := range counts {
		count := 0.0
		for i := run * batchRun; i < (run+1)*batchRun; i++ {
			v := values[i]
			if math.IsNaN(v) {
				clean[i] = 0
				continue
			}
			if clean[i], count = v, count+1; v < low {
				low = v
			}
			if v > high {
				high = v
			}
		}
		counts[run][0] += count
		present += count
	}
	return low, high, present
}

// peelGo moves the nearest multiple of unit out of each of rest and into limb, as a
// whole number of units. It adds those up by run, and reports whether any rest is left.
func peelGo(rest, limb []float64, totals []lanes, unit float64) (left bool) {
	inverse, bits := 1/unit, uint64(0)
	for run := range totals {
		total := 0.0
		for i := run * batchRun; i < (run+1)*batchRun; i++ {
			units := rest[i]*inverse + rounder - rounder
			limb[i], rest[i], total = units, rest[i]-units*unit, total+units
			bits |= math.Float64bits(rest[i])
		}
		totals[run][0] += total
	}
	return bits<<1 != 0
}

func dotGo(a, b []float64) float64 {
	var even, odd float64
	for i := 1; i < len(a); i += 2 {
		even, odd = even+a[i-1]*b[i-1], odd+a[i]*b[i]
	}
	return even + odd
}

// countTwoGo counts the values that are x, and those that are y.
func countTwoGo(values []float64, x, y float64) (xs, ys int) {
	for _, v := range values {
		if v == x {
			xs++
		}
		if v == y {
			ys++
		}
	}
	return xs, ys
}

// divideGo sets quotients to x / y, or NaN where that is not finite, and gated to
// y, or NaN where x is.
func divideGo(x, y, quotients, gated []float64) {
	for i, v := range x {
		q := v / y[i]
		quotients[i], gated[i] = q+float64(q*0), y[i]+float64(v*0)
		if quotients[i] == 0 {
			quotients[i] = 0 // not −0
		}
	}
}

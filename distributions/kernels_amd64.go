package distributions

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func scan(values, clean []float64, counts []lanes) (low, high, present float64) {
	if !hasAVX2 {
		return scanGo(values, clean, counts)
	}
	return scanAVX2(&values[0], &clean[0], &counts[0], len(counts))
}

func peel(rest, limb []float64, totals []lanes, unit float64) (left bool) {
	if !hasAVX2 {
		return peelGo(rest, limb, totals, unit)
	}
	return peelAVX2(&rest[0], &limb[0], &totals[0], len(totals), unit, 1/unit)
}

func dot(a, b []float64) float64 {
	if !hasAVX2 {
		return dotGo(a, b)
	}
	return dotAVX2(&a[0], &b[0], len(a)/batchRun)
}

func countTwo(values []float64, x, y float64) (xs, ys int) {
	if !hasAVX2 {
		return countTwoGo(values, x, y)
	}
	return countTwoAVX2(&values[0], len(values)/batchRun, x, y)
}

func divide(x, y, quotients, gated []float64) {
	if !hasAVX2 {
		divideGo(x, y, quotients, gated)
		return
	}
	divideAVX2(&x[0], &y[0], &quotients[0], &gated[0], len(x)/batchRun)
}

//go:noescape
func scanAVX2(values, clean *float64, counts *lanes, runs int) (low, high, present float64)

//go:noescape
func peelAVX2(rest, limb *float64, totals *lanes, runs int, unit, inverse float64) (left bool)

//go:noescape
func dotAVX2(a, b *float64, runs int) float64

//go:noescape
func countTwoAVX2(values *float64, runs int, x, y float64) (xs, ys int)

//go:noescape
func divideAVX2(x, y, quotients, gated *float64, runs int)

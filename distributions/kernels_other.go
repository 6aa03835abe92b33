//go:build !amd64

package distributions

func scan(values, clean []float64, counts []lanes) (low, high, present float64) {
	return scanGo(values, clean, counts)
}

func peel(rest, limb []float64, totals []lanes, unit float64) (left bool) {
	return peelGo(rest, limb, totals, unit)
}

func dot(a, b []float64) float64 { return dotGo(a, b) }

func countTwo(values []float64, x, y float64) (xs, ys int) { return countTwoGo(values, x, y) }

func divide(x, y, quotients, gated []float64) { divideGo(x, y, quotients, gated) }

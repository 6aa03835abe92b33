package sensitivity

import (
	"math/big"

	"github.com/swingset/swingset/distributions"
)

// haltonPoints returns points that fill the unit cube more evenly than random ones. A coordinate is
// the point's number written backwards in a prime base, each place with its digits shuffled,
// which makes every point uniform.
func haltonPoints(count, dimensions int, stream *distributions.Stream) [][]float64 {
	points := make([][]float64, count)
	for i := range points {
		points[i] = make([]float64, dimensions)
	}
	base := 1
	for d := range dimensions {
		base = nextPrime(base)
		place := 1
		for ; place < count; place *= base {
			shuffled := make([]int, base)
			for digit := range shuffled {
				shuffled[digit] = digit
			}
			stream.Shuffle(base, func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			for i, point := range points {
				point[d] += float64(shuffled[i/place%base]) / float64(place*base)
			}
		}
		for _, point := range points {
			point[d] += stream.Float64() / float64(place)
		}
	}
	return points
}

func nextPrime(after int) int {
	for n := after + 1; ; n++ {
		if big.NewInt(int64(n)).ProbablyPrime(0) {
			return n
		}
	}
}

package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/odds"
)

// A distribution is what a column holds in a view. Its figures are weighted by probability, and not yet divided by mass.
type distribution struct {
	mass, sum, magnitude, squares float64
	points                        map[uint64]*total // by their bits
	// tail is the probability of the values that points lacks. They lie between tailFrom and tailTo.
	tail, tailFrom, tailTo float64
	// isRounded says that points are sums of fractions, to 14 digits.
	isRounded bool
	// spread is the sum of the squares about the mean, where there is a tail. It is NaN if rounding has swamped it.
	spread float64
}

func newDistribution() *distribution {
	return &distribution{points: map[uint64]*total{}, tailFrom: math.Inf(1), tailTo: math.Inf(-1)}
}

func (d *distribution) addPoint(x, probability float64) {
	bits := math.Float64bits(either(x == 0, 0, x))
	if d.points[bits] == nil {
		d.points[bits] = new(total)
	}
	d.points[bits].add(probability)
}

func (d *distribution) sorted() []odds.Point {
	points := make([]odds.Point, 0, len(d.points))
	for bits, probability := range d.points {
		points = append(points, odds.Point{Value: math.Float64frombits(bits), Probability: probability.value()})
	}
	slices.SortFunc(points, func(a, b odds.Point) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(math.Float64bits(a.Value), math.Float64bits(b.Value)))
	})
	return points
}

// addUp works out the moments from the points.
func (d *distribution) addUp() {
	var mass, sum, magnitude, squares total
	for _, p := range d.sorted() {
		mass.add(p.Probability)
		sum.add(p.Probability * p.Value)
		magnitude.add(p.Probability * math.Abs(p.Value))
		squares.add(p.Probability * p.Value * p.Value)
	}
	d.mass, d.sum, d.magnitude, d.squares = mass.value(), sum.value(), magnitude.value(), squares.value()
}

func (d *distribution) addTail(probability, from, to float64) {
	if probability > 0 {
		d.tail, d.tailFrom, d.tailTo = d.tail+probability, min(d.tailFrom, from), max(d.tailTo, to)
	}
}

package distributions

import (
	"math"
	"math/bits"
)

// Floats are summed exactly by cutting each into limbs: whole numbers of units, the
// unit of place k being 2^(22k). Limbs are so small that a round's totals and products
// never round in a float64, and most metrics need only one.

const (
	limbBits = 22
	// A round whose limbs would not fit these is summed value by value instead.
	maxPlace = 20
	maxLimbs = 12

	// round is the number of trials that pass once through all the batches.
	round = batchRun * BatchCount
	// maxPending keeps sums of limbs' products within 64 bits.
	maxPending = 1 << 15
)

// A splitter holds the limbs of some consecutive runs of one round.
type splitter struct {
	rest  *[round]float64 // the values, until split uses them up
	limbs [][]float64     // from the highest place down
	top   int             // the place of the first
	spare [maxLimbs]*[round]float64
}

// limbSums gathers up to maxPending trials' batch totals and sum of squares.
type limbSums struct {
	totals  [2 * maxPlace]*[BatchCount]lanes // by place + maxPlace
	used    uint64                           // a bit for each of those
	squares limbProducts
}

// limbProducts holds sums of products by the sum of their places, + 2 × maxPlace.
type limbProducts [4 * maxPlace]int64

// prepare allocates rest on its own, which aligns it for vectors.
func (s *splitter) prepare() {
	if s.rest == nil {
		s.rest = new([round]float64)
	}
}

// split cuts the values in rest, of the runs from one batch on and none beyond ±bound,
// and adds their totals and squares to sums. It does nothing if they span too many places.
func (s *splitter) split(batch, runs int, bound float64, sums *limbSums) bool {
	rest := s.rest[:runs*batchRun]
	exponent := int(math.Float64bits(bound)>>fractionBits&exponentMask) - 1022 // bound < 2^exponent
	s.top, s.limbs = (exponent+maxPlace*limbBits)/limbBits-maxPlace, s.limbs[:0]
	if bound == 0 {
		return true
	} else if s.top >= maxPlace {
		return false
	}
	for place, left := s.top, true; left; place-- {
		n := len(s.limbs)
		if n == maxLimbs || place < -maxPlace {
			s.undo(batch, sums)
			return false
		}
		if s.spare[n] == nil {
			s.spare[n] = new([round]float64)
		}
		s.limbs = append(s.limbs, s.spare[n][:len(rest)])
		left = peel(rest, s.limbs[n], sums.at(place)[batch:batch+runs], math.Float64frombits(uint64(1023+place*limbBits)<<fractionBits))
	}
	for i, a := range s.limbs {
		square := 2*(s.top+maxPlace) - 2*i
		sums.squares[square] += int64(dot(a, a))
		for k, b := range s.limbs[i+1:] {
			sums.squares[square-k-1] += 2 * int64(dot(a, b))
		}
	}
	return true
}

func (s *splitter) undo(batch int, sums *limbSums) {
	for n, limb := range s.limbs {
		totals := sums.at(s.top - n)
		for i, units := range limb {
			totals[batch+i/batchRun][0] -= units
		}
	}
}

// whole reports whether the values that were split are all whole numbers.
func (s *splitter) whole() bool { return len(s.limbs) == 0 || s.top-len(s.limbs) >= -1 }

func (s *limbSums) at(place int) *[BatchCount]lanes {
	i := place + maxPlace
	if s.used |= 1 << i; s.totals[i] == nil {
		s.totals[i] = new([BatchCount]lanes)
	}
	return s.totals[i]
}

// flush moves everything gathered into to, two places at a time.
func (s *limbSums) flush(to *sums) {
	if s.used == 0 {
		return
	}
	for s.used != 0 {
		place := bits.TrailingZeros64(s.used)&^1 - maxPlace
		low, high := s.at(place), s.at(place+1)
		for batch := range to.totals {
			to.totals[batch].addScaled(widen(low[batch].sum()+high[batch].sum()<<limbBits), place*limbBits)
		}
		clear(low[:])
		clear(high[:])
		s.used &^= 3 << (place + maxPlace)
	}
	s.squares.flush(&to.squares)
}

// add adds the products of two splitters' values.
func (p *limbProducts) add(x, y *splitter) {
	for i, a := range x.limbs {
		for k, b := range y.limbs {
			p[x.top-i+y.top-k+2*maxPlace] += int64(dot(a, b))
		}
	}
}

func (p *limbProducts) flush(to *exact) {
	for i, sum := range p {
		to.addScaled(widen(sum), (i-2*maxPlace)*limbBits)
	}
	clear(p[:])
}

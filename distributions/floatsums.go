package distributions

import (
	"math"
	"math/big"
	"math/bits"
)

// Floats are summed exactly by adding their mantissas as integers, apart for
// each sign and exponent (after Neal, 2015, arXiv:1505.05571).

const (
	fractionBits = 52
	fractionMask = 1<<fractionBits - 1
	exponentMask = 0x7ff
	signKey      = 0x800 // the sign, in a float's leading 12 bits

	// maxPending keeps a batch's sum of 53-bit mantissas within 64 bits.
	maxPending = 1 << 16
)

// A wide is an unsigned 128-bit integer.
type wide struct{ high, low uint64 }

func (w *wide) addProduct(x, y uint64) {
	high, low := bits.Mul64(x, y)
	var carry uint64
	w.low, carry = bits.Add64(w.low, low, 0)
	w.high, _ = bits.Add64(w.high, high, carry)
}

// split returns v's sign and exponent bits, and its mantissa as an integer.
func split(v float64) (key, mantissa uint64) {
	b := math.Float64bits(v)
	key = b >> fractionBits
	leadingBit := (key&exponentMask + exponentMask) & signKey << (fractionBits - 11) // absent from zero and subnormals
	return key, b&fractionMask | leadingBit
}

// scale returns the power of two by which a key's mantissas are multiplied.
func scale(key uint64) int { return max(int(key&exponentMask), 1) - 1075 }

// pages holds a T for each of the few keys in use.
type pages[T any] struct {
	slots *[1 << 13]uint16 // by key: 1 + its place in items, or 0
	keys  []uint64
	items []T
}

func (p *pages[T]) prepare() {
	if p.slots == nil {
		p.slots = new([1 << 13]uint16)
	}
}

func (p *pages[T]) open(key uint64) uint16 {
	var empty T
	p.keys, p.items = append(p.keys, key), append(p.items, empty)
	p.slots[key] = uint16(len(p.items))
	return p.slots[key]
}

func (p *pages[T]) reset() {
	for _, key := range p.keys {
		p.slots[key] = 0
	}
	p.keys, p.items = p.keys[:0], p.items[:0]
}

// floatSums gathers up to maxPending trials' batch totals and sum of squares.
type floatSums struct{ pages[sumPage] }

type sumPage struct {
	totals  [BatchCount]uint64
	squares wide
}

// add takes values of consecutive trials. NaNs fall on a page that flush ignores.
func (s *floatSums) add(first int64, values []float64) {
	s.prepare()
	slots, items := s.slots, s.items
	for i, v := range values {
		key, mantissa := split(v)
		slot := slots[key]
		if slot == 0 {
			slot = s.open(key)
			items = s.items
		}
		page := &items[slot-1]
		page.totals[batchOf(first+int64(i))] += mantissa
		page.squares.addProduct(mantissa, mantissa)
	}
}

// flush moves everything gathered into to. Pages of like scale are joined in
// 128 bits first, since an addition to an exact costs twenty times as much.
func (s *floatSums) flush(to *sums, scratch *big.Int) {
	const span = 48 // exponents joined at once
	var joined [2][BatchCount]wide
	top := math.MinInt
	for _, key := range s.keys {
		if key&exponentMask != exponentMask {
			top = max(top, scale(key))
		}
	}
	for i, key := range s.keys {
		if key&exponentMask == exponentMask {
			continue
		}
		page, shift := &s.items[i], scale(key)-(top-span)
		to.squares.addWide(page.squares, false, 2*scale(key), scratch)
		for batch, total := range &page.totals {
			if shift >= 0 {
				joined[key/signKey][batch].addProduct(total, 1<<shift)
			} else if total != 0 {
				to.totals[batch].addWide(wide{low: total}, key&signKey != 0, scale(key), scratch)
			}
		}
	}
	for sign := range joined {
		for batch, total := range &joined[sign] {
			to.totals[batch].addWide(total, sign == 1, top-span, scratch)
		}
	}
	s.reset()
}

// productSum gathers up to maxPending products of two floats.
type productSum struct{ pages[wide] }

const (
	negativeProduct = 1 << 12
	productBias     = 2 * 1074
)

func (s *productSum) add(x, y float64) {
	xKey, xMantissa := split(x)
	yKey, yMantissa := split(y)
	key := uint64(scale(xKey)+scale(yKey)+productBias) | (xKey^yKey)/signKey*negativeProduct
	slot := s.slots[key]
	if slot == 0 {
		slot = s.open(key)
	}
	s.items[slot-1].addProduct(xMantissa, yMantissa)
}

func (s *productSum) flush(to *exact, scratch *big.Int) {
	for i, key := range s.keys {
		to.addWide(s.items[i], key&negativeProduct != 0, int(key%negativeProduct)-productBias, scratch)
	}
	s.reset()
}
